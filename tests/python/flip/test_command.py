import io
import json
import os
import signal
import subprocess
import sys

import numpy as np
import pexpect
import pytest
from PIL import Image

import fixtures
from annita.flip import read_table
from annita.flip.picture import _DIFFERENT, _FLIPPED, _SAME, Differences, png_picture
from flip.oracles import flipped, random_table


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.txt").write_text("1 1 1\n-1 -1 -1\n1 -1 1\n")
    (tmp_path / "stuck.txt").write_text("+-\n-+\n")
    np.save("large.npy", random_table(100, 100))
    return tmp_path


def in_terminal(*arguments, **variables):
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "LC_ALL": "C.UTF-8"} | variables
    command = ["-m", "annita", "flip", *arguments]
    return fixtures.in_terminal(command, env=environment, encoding="utf-8", timeout=60)


def test_the_report_shows_flips_scores_and_picture(annita):
    result = annita("flip", "a.txt")
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "table:        3 x 3",
        "flip rows:    1",
        "flip columns: none",
        "score:        4 -> 1 (greedy; --best may find a lower one)",
        "",
        "  before    after",
        "  . . .     . . .",
        "> # # #     . . .",
        "  . # .     . # .",
        "",
        "  # differs   . equal   > v flipped",
    ]


def test_best_beats_the_greedy_and_marks_its_column(annita):
    assert "2 -> 2 (greedy" in annita("flip", "stuck.txt").stdout
    report = annita("flip", "stuck.txt", "--best").stdout
    assert "2 -> 0 (proved optimal)" in report
    assert "    v\n  . #       . .\n> # .       . .\n" in report


def test_json_with_a_target_from_standard_input(annita):
    expected = {"shape": [3, 3], "score_before": 3, "score": 0, "rows": [], "columns": [2]}
    arguments, target = ("flip", "a.txt", "-", "--json"), "++-\n--+\n+--\n"
    assert json.loads(annita(*arguments, input=target).stdout) == expected
    proved = json.loads(annita(*arguments, "--best", input=target).stdout)
    assert proved == expected | {"optimal": True, "lower_bound": 0}


def test_a_large_table_gets_a_short_report_that_claims_no_proof(annita):
    result = annita("flip", "large.npy", "--best", "--time-limit", 0)
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) == 4
    assert "in all; --json lists them" in result.stdout
    assert "(out of time; no score is below" in result.stdout


@pytest.mark.parametrize("name", ["out.txt", "out.csv", "out.tsv", "out.NPY"])
def test_the_saved_table_reads_back(annita, name):
    assert annita("flip", "a.txt", "--output", name).exit_code == 0
    assert read_table(name).tolist() == [[1, 1, 1], [1, 1, 1], [1, -1, 1]]


def test_a_saved_csv_is_plain(annita, folder):
    annita("flip", "a.txt", "--output", "out.csv")
    assert (folder / "out.csv").read_text() == "1,1,1\n1,1,1\n1,-1,1\n"


@pytest.mark.parametrize("option", ["--output", "--png"])
def test_only_force_overwrites(annita, folder, option):
    (folder / "mine").write_text("work")
    refused = annita("flip", "a.txt", option, "mine")
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "mine: already exists" in refused.stderr
    assert (folder / "mine").read_text() == "work"
    assert annita("flip", "a.txt", option, "mine", "--force").exit_code == 0
    assert (folder / "mine").read_bytes() != b"work"


def colour_runs(pixels):
    """The cell colours and marks met along a line of pixels, a letter for each."""
    letters = {_DIFFERENT: "#", _SAME: ".", _FLIPPED: ">"}
    line = "".join(letters.get(tuple(pixel), " ") for pixel in pixels.tolist())
    return "".join(run[0] for run in line.split() if len(run) > 3)


def test_the_png_shows_each_cell_before_and_after(annita):
    annita("flip", "a.txt", "--png", "a.png")
    with Image.open("a.png") as image:
        lines = {colour_runs(pixels) for pixels in np.asarray(image)}
    assert {"......", ">###...", ".#..#."} <= lines


@pytest.mark.parametrize("shape", [(1, 1), (2, 50_000), (50_000, 2), (1100, 1100)])
def test_any_shape_gives_a_png_of_moderate_size(shape):
    before = np.ones(shape, bool)
    with Image.open(io.BytesIO(png_picture(Differences(before, ~before, [0], [])))) as image:
        areas = {colour: count for count, colour in image.getcolors(2**16)}
        assert max(image.size) < 2000
    assert areas[_DIFFERENT] == areas[_SAME] > 1000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: cannot be read"),
        (["a.txt", "stuck.txt"], "a.txt is 3 x 3 and stuck.txt is 2 x 2"),
        (["-", "-"], "Only one of A and B"),
        (["a.txt", "--seed", "1"], "--seed goes with --best"),
        (["a.txt", "--best", "--time-limit", "nan"], "must be 0 or more seconds"),
        (["a.txt", "--png", "x", "--output", "./x"], "is named twice, as --output and as --png"),
        (["a.txt", "--output", "-"], "need the name of a file"),
        (["a.txt", "--png", "no/a.png"], "there is no folder"),
    ],
)
def test_bad_input_has_status_2(annita, arguments, message):
    result = annita("flip", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_ctrl_c_prints_and_saves_the_best_so_far():
    child = in_terminal("large.npy", "--best", "--time-limit", "600", "--json", "--output", "o.npy")
    child.expect(r"Searching.*\d%")  # the percentage shows once the search reports
    child.kill(signal.SIGINT)
    child.expect(r'\{"shape".*\}')
    record = json.loads(child.after)
    child.expect("interrupted; this is the best so far")
    child.expect(pexpect.EOF)
    assert child.wait() == 130
    table = flipped(np.load("large.npy"), record["rows"], record["columns"])
    assert (table == np.load("o.npy")).all()
    assert record["score_before"] > (table != 1).sum() == record["score"] > record["lower_bound"]


@pytest.mark.parametrize(
    ("variables", "plain"), [({}, False), ({"NO_COLOR": "1"}, True), ({"LC_ALL": "C"}, True)]
)
def test_a_terminal_gets_colour_unless_it_declines(variables, plain):
    shown = in_terminal("a.txt", **variables).read()
    assert ("> # # #" in shown) == shown.isascii() == ("\x1b" not in shown) == plain


def test_flips_need_no_prolog():
    code = (
        "import sys; sys.modules['pyswip'] = None; from annita import losOp, score, volgende;"
        "print(score(losOp([[-1, 1]], [[1, 1]]), [[1, 1]]))"
    )
    environment = os.environ | {"PATH": ""}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).strip() == b"0"


def test_two_tables_in_one_file_are_warned_of(annita, folder):
    (folder / "two.txt").write_text("++\n+-\n\n++\n-+\n")
    assert "two.txt:4: a second table may start here" in annita("flip", "two.txt").stderr
