"""What is refused is refused before the work, in one line, and in JSON if that was asked for."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from annita import InputError
from annita._engine import _bridge as bridge
from annita.wumpus import World, evaluate
from fixtures import AGENTS, GRIDS, SOLUTION

PLACES = {
    "world": GRIDS / "example.grid",
    "cave": GRIDS / "walk" / "textbook.grid",
    "agent": SOLUTION,
    "broken": AGENTS / "faulty" / "load-error.pl",
    "tiles": GRIDS / "tiles" / "tiles.txt",
}
TO_A_FILE = [
    "search {world} --svg",
    "search {world} --html",
    "walk {cave} --html",
    "play {world} --html",
    "generate -o",
    "evaluate --csv",
    "evaluate --plot",
    "tournament --csv",
    "check {agent} --csv",
    "check {agent} --html",
    "flip table -o",
    "flip table --png",
    "tiles {tiles} --png",
]
TO_A_FOLDER = [
    "search {world} {world} --svg",
    "generate -n 2 -o",
    "check {agent} --save",
    "check {agent} --feedback",
    "export dodona",
]
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")


def words(command):
    return [word.format(**PLACES) for word in command.split()]


@pytest.fixture
def requests(tmp_path, monkeypatch):
    """What Prolog is asked, in a folder that has a file and a folder."""
    monkeypatch.chdir(tmp_path)
    Path("table").write_text("1 -1\n-1 -1\n")
    Path("folder.png").mkdir()
    asked, exchange = [], bridge._bridge.exchange
    monkeypatch.setattr(bridge._bridge, "exchange", lambda t: asked.append(t) or exchange(t))
    return asked


@pytest.fixture
def refused(annita, requests):
    def run(command, cause):
        before = sorted(Path().rglob("*"))
        result = annita(*words(command))
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
        assert cause in result.stderr
        assert [text for text in requests if "'read_" not in text and "'check_" not in text] == []
        assert sorted(Path().rglob("*")) == before

    return run


@pytest.mark.parametrize("command", TO_A_FILE)
def test_a_file_that_cannot_be_written(refused, command):
    Path("taken.png").touch()
    refused(f"{command} taken.png", "already exists")
    refused(f"{command} missing/out.png", "there is no folder missing")
    if sys.platform == "linux":
        refused(f"{command} /proc/out.png", "cannot be written")  # not even by root
    elif sys.platform == "win32":
        refused(f"{command} what?.png", "cannot be written")
    refused(f"{command} {'x' * 300}.png", "name too long")
    if not command.startswith(("search", "walk", "generate")):
        refused(f"{command} folder.png", "is a folder")


@pytest.mark.parametrize("command", TO_A_FOLDER)
def test_a_folder_that_cannot_be_filled(refused, command):
    refused(f"{command} table/ --force", "is a file")
    refused(f"{command} table/inside", "table is a file")
    refused(f"{command} new/{'x' * 300}", "name too long")
    if sys.platform == "linux":
        refused(f"{command} /proc/", "cannot be written")
        refused(f"{command} /proc/new/folder", "cannot be written")


@pytest.mark.parametrize(
    "command",
    [
        "evaluate --csv out.png --plot ./out.png",
        "flip table -o out --png folder.png/../out",
        "check {agent} --csv out --save out",
        "evaluate table --csv link --force",
        "evaluate --agent table --csv table --force",
        "search table --svg table --force",
        "tournament --worlds table --csv table --force",
        "tiles table --png table --force",
    ],
)
def test_a_file_that_is_named_twice(refused, command):
    os.link("table", "link")
    refused(command, "is named twice")


def test_what_may_be_named_twice(annita, requests):
    assert annita("flip", "table", "-o", "table", "--force").exit_code == 0
    assert annita("flip", "table", "-o", os.devnull, "--png", os.devnull).exit_code == 0
    assert annita(*words("search {world} {world} -q --svg out --html out")).exit_code == 0
    assert len(list(Path("out").iterdir())) == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 4,2001", "the size is 2001"),
        ("--exact --size 3,4,5", "not size 5"),
        ("-p 0.2,2", "pit probability is 2"),
    ],
)
def test_evaluate_checks_each_setting_first(refused, options, cause):
    refused(f"evaluate {options}", cause)


def test_play_draws_no_world_that_its_page_cannot_show(refused):
    refused("play --size 2000 --html out", "past the limit of 200x200")


def test_a_cell_off_the_cave_is_refused_before_the_walk(annita, requests):
    assert "off the 4x4 board" in annita(*words("walk {cave} --cell 9,9")).stderr
    assert not any("'complete'" in text for text in requests)


def test_evaluate_loads_each_agent_first(annita, requests):
    result = annita(*words("evaluate -n 1 --strategy bold --agent {broken} --json"))
    refusal, played = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, refusal["file"]) == (2, str(PLACES["broken"]))
    assert (played["strategy"], refusal["win_rate"]) == ("bold", None)
    assert ["'bold'" in text for text in requests if "'tally'" in text] == [False, True]


def test_generate_finds_a_file_in_the_way_after_one_draw(annita, requests):
    Path("folder.png", "world-4x4-99.grid").touch()
    result = annita("generate", "--seed=0", "-n", 100, "-o", "folder.png")
    assert "already exists" in result.stderr
    assert sum("'random_world'" in text for text in requests) == 1


@pytest.mark.parametrize("options", [{"size": 9}, {"seed": 1}, {"needs": "luck"}])
def test_options_for_random_worlds_do_not_go_with_given_ones(options):
    with pytest.raises(InputError, match=f"^{next(iter(options))} is for random worlds"):
        evaluate("bold", [World.random(5, seed=0)], **options)


def test_the_size_of_the_given_worlds_may_be_named():
    assert evaluate("bold", [World.random(5, seed=0)], size=5).size == 5


@pytest.mark.parametrize(
    "command", ["flip {world}", "flip missing", "evaluate missing", "evaluate {world} --csv table"]
)
def test_a_refusal_has_a_json_line(annita, requests, command):
    result = annita(*words(command), "--json")
    record = json.loads(result.stdout)
    assert (result.exit_code, record["file"]) == (2, words(command)[-1])
    assert result.stderr == f"annita: {record['error']}\n"


@needs_linux
@pytest.mark.parametrize("command", ["--help", "flip table -o saved", "evaluate -n 1 --csv saved"])
def test_output_that_cannot_be_written(requests, command):
    with Path("/dev/full").open("w") as full:
        child = subprocess.run(
            [sys.executable, "-m", "annita", *words(command)], stdout=full, stderr=subprocess.PIPE
        )
    said = b"annita: the output cannot be written: no space left on device\n"
    assert (child.returncode, child.stderr) == (2, said)
    assert Path("saved").exists() == ("saved" in command)
