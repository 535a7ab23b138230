import csv
import json
import os
import shlex
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from annita._base.spreadsheet import csv_text
from annita.wumpus import World, read_worlds
from fixtures import AGENTS, GRIDS, NAMED, SOLUTION, TRANSCRIPT, swipl

EXAMPLE = GRIDS / "example.grid"
BAD = GRIDS / "malformed" / "no-pit.grid"
UNSAFE = AGENTS / "faulty" / "unsafe.pl"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_search_prints_the_transcript_and_then_the_gold(annita):
    result = annita("search", EXAMPLE)
    assert result.exit_code == 0
    assert result.stdout.startswith(TRANSCRIPT)
    assert "found the gold at (0,3)" in result.stdout


def test_search_statuses_and_one_line_an_input(annita):
    assert annita("search", EXAMPLE, GRIDS / "walled-in.grid").exit_code == 1
    result = annita(
        "search", "--json", BAD, "-", GRIDS / "needs-luck.grid", "none", input=". .\nG PW"
    )
    assert result.exit_code == 2
    invalid, found, stuck, missing = records(result)
    assert (invalid["world"], invalid["outcome"], invalid["gold"]) == (str(BAD), "invalid", None)
    assert (found["gold"], [step["cell"] for step in found["steps"]]) == ([1, 0], [[0, 1], [1, 0]])
    assert (stuck["outcome"], stuck["verdict"]["kind"]) == ("stuck", "only_a_gamble")
    assert missing["error"] == "none: cannot be read: no such file or directory"
    assert f"annita: {BAD}:2: no pit" in result.stderr


def test_search_explains(annita):
    options = ["--why", "--cell", "(1, 2)", "--odds", "--after", 3]
    text = annita("search", EXAMPLE, *options).stdout
    assert "Pang! You shot at 0,3\nwhy: The neighbour rule shows no safe cell." in text
    assert "(1,2) is not proved safe" in text
    [record] = records(annita("search", EXAMPLE, "--json", *options))
    assert record["steps"][0]["reason"]["term"] == "first_safe(no_breeze((0,0)),no_stench((0,0)))"
    assert World(**record["cells"][0]["counter_world"]).wumpus == (1, 2)
    assert record["odds"]["wumpus"][1][2] == 0.5


def test_search_with_an_agent(annita):
    assert annita("search", EXAMPLE, "--agent", SOLUTION).stdout.startswith(TRANSCRIPT)
    result = annita("search", GRIDS / "hit.grid", "--agent", UNSAFE, "--why")
    assert result.exit_code == 1
    assert "why: (0,2) is a guess" in result.stdout
    assert "unsafe: It queried (0,2) and died." in result.stdout
    second = annita(
        "search",
        GRIDS / "miss-then-stuck.grid",
        "--why",
        "--agent",
        AGENTS / "faulty/second-shot.pl",
    )
    assert "why: There is no second arrow." in second.stdout
    broken = annita("search", EXAMPLE, "--agent", AGENTS / "faulty" / "load-error.pl")
    assert (broken.exit_code, "load-error.pl:5: Syntax error" in broken.stderr) == (2, True)


def test_generate_heads_a_map_with_the_command_for_it(annita):
    first = annita("generate", "--size", 5, "--needs", "arrow").stdout
    assert annita(*first.splitlines()[0].split()[2:]).stdout == first
    assert World.parse(first).needs == "arrow"


def test_generate_to_files(annita, tmp_path):
    expected = [World.random(seed=seed) for seed in (9, 10, 11)]
    options = ["generate", "--seed", 9, "-n", 3, "-o", tmp_path / "new"]
    lines = records(annita(*options, "--json"))
    assert [
        World(**{k: r[k] for k in ("size", "wumpus", "gold", "pits")}) for r in lines
    ] == expected
    assert list(read_worlds(tmp_path / "new")) == expected
    options += ["-p", 0.1]
    assert (annita(*options).exit_code, annita(*options, "--force").exit_code) == (2, 0)


def test_evaluate_sweeps_and_saves(annita, tmp_path):
    files = ["--csv", tmp_path / "t.csv", "--plot", tmp_path / "p.png"]
    options = ["evaluate", "--strategy", "exercise,complete", "--size", "3,5", "-n", 40, *files]
    lines = records(annita(*options, "--json"))
    assert [(r["strategy"], r["size"], r["worlds"], r["death_rate"]) for r in lines] == [
        (strategy, size, 40, 0) for size in (3, 5) for strategy in ("exercise", "complete")
    ]
    with (tmp_path / "t.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [[float(r["win_low"]), float(r["win_high"])] for r in rows] == [
        r["win_interval"] for r in lines
    ]
    with Image.open(tmp_path / "p.png") as plot:
        assert {(0, 114, 178), (230, 159, 0)} <= {
            c for _, c in plot.convert("RGB").getcolors(10**6)
        }
    assert "already exists" in annita(*options).stderr


def test_evaluate_exactly(annita):
    assert " 51.2563 " in annita("evaluate", "--exact", "--strategy", "exercise").stdout


def test_evaluate_goes_on_past_bad_files(annita):
    agents = ["--agent", AGENTS / "faulty" / "load-error.pl", "--agent", "none.pl"]
    result = annita("evaluate", GRIDS, BAD, "--strategy", "complete", *agents, "--json")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 3)
    *dropped, played = records(result)
    assert (played["worlds"], played["size"]) == (len(NAMED), None)
    assert [(r["strategy"], r["worlds"]) for r in dropped] == [(str(a), None) for a in agents[1::2]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["evaluate", "--exact", "--size", 5], "limited to boards from 2x2 to 4x4"),
        (["evaluate", "--exact", "--agent", SOLUTION], "--agent does not go with --exact"),
        (["evaluate", EXAMPLE, "--size", 5], "--size does not go with WORLD files"),
        (["evaluate", "--size", "4,x"], "'x' is not a valid integer"),
        (["evaluate", "--plot", "wins.bmp"], "must end in .png, .svg or .pdf"),
        (["generate", "--size", 2001], "outside the limit"),
        (["search", EXAMPLE, "--cell", "9,9"], "(9,9) is off the 4x4 board"),
        (["check", SOLUTION, "--time-limit", 0], "annita: the time limit is 0; it must"),
    ],
)
def test_refusals(annita, arguments, message):
    result = annita(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_ctrl_c_stops_an_evaluation():
    code = """
import _thread, threading
from annita.cli import main
from annita.wumpus import World
World.random()
threading.Timer(0.5, _thread.interrupt_main).start()
main(["evaluate", "--size", "2000", "-p", "0.001", "-n", "100000"])
"""
    command = [sys.executable, "-c", code]
    child = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (child.returncode, child.stdout, child.stderr) == (130, "", "annita: interrupted\n")


@pytest.mark.usefixtures("short_suite")
def test_check_a_class(annita, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SOLUTION, "ann.pl")
    escape = "" if sys.platform == "win32" else "\x1b"  # no file has it in its name there
    formula = f"=1+1;@x{escape}[2J.pl"
    (tmp_path / formula).write_text("search(_, P) :- grid:query((1,1), _), P = (1,1).")
    result = annita("check", ".", "--csv", "c.csv", "--html", "r.html", "--save", "out")
    assert result.exit_code == 1
    assert "1 of 2 passed." in result.stdout
    assert "\x1b" not in result.stdout
    with (tmp_path / "c.csv").open(newline="") as file:
        rows = [(row["agent"], row["passed"], row["faults"]) for row in csv.DictReader(file)]
    assert rows == [
        (f"'=1+1;'@x{repr(escape)[1:-1]}[2J.pl", "no", "unsafe wrong-answer"),
        ("ann.pl", "yes", ""),
    ]
    assert "wrong-answer" in (tmp_path / "r.html").read_text("utf-8")
    [fatal] = (tmp_path / "out").glob("*-unsafe-fatal.grid")
    assert "\x1b" not in fatal.read_text()
    arguments = fatal.read_text().splitlines()[1].removeprefix("# annita ")
    if sys.platform == "win32":
        command = shlex.split(arguments.replace(os.sep, "/"))
    else:
        words = subprocess.check_output(["bash", "-c", f"printf '%s\\n' {arguments}"], text=True)
        command = words.splitlines()
    assert records(annita(*command, "--json"))[0]["outcome"] == "died"


@pytest.mark.usefixtures("short_suite")
def test_check_json(annita):
    result = annita("check", "--json", UNSAFE, "none.pl")
    checked, missing = records(result)
    [fault] = checked["faults"]
    assert (checked["agent"], checked["passed"], fault["kind"]) == (str(UNSAFE), False, "unsafe")
    assert World(**fault["counter_world"]).wumpus == tuple(fault["steps"][fault["step"]]["cell"])
    assert (result.exit_code, missing["agent"], missing["passed"]) == (2, "none.pl", False)


@pytest.mark.parametrize("text", ["=A1", "+1", "-1", "@A1", " =A1", "\t=A1", '"=A1', "＝A1"])
def test_no_text_becomes_a_formula(text):
    [[_], [cell]] = csv.reader(csv_text(["name"], [[text]]).splitlines())
    assert cell.startswith("'")


def test_export_for_swipl(annita, tmp_path):
    for what in ("grid", "worlds", "library"):
        assert annita("export", what, tmp_path / what).exit_code == 0
    assert len(list(read_worlds(tmp_path / "worlds"))) == len(NAMED)
    assert swipl("query((0,1), _)", "grid.pl", cwd=tmp_path / "grid").returncode == 0
    goal = "load_world('grids/example.grid'), search(4, _)"
    assert swipl(goal, "prolog/wumpus.pl", cwd=tmp_path / "library").stdout == TRANSCRIPT
    goal = "once(fixture(malformed_cave, _, _)), once(tile_example(tiles, _, _, 273))"
    assert swipl(goal, "prolog/wumpus_testing.pl", cwd=tmp_path / "library").returncode == 0
    (tmp_path / "grid" / "grid.pl").write_text("% mine")
    assert annita("export", "grid", tmp_path / "grid").exit_code == 2


def test_doctor(annita):
    [record] = records(annita("doctor", "--json"))
    assert (record["ok"], record["found"]["search"]) == (True, "found in 12 steps")


def test_generate_repeats_several_needs(annita):
    first = annita("generate", "--needs", "arrow, luck", "--needs", "reasoning").stdout
    assert " --needs arrow,luck,reasoning " in first
    assert annita(*first.splitlines()[0].split()[2:]).stdout == first
