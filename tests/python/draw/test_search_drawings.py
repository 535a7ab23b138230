import json
from pathlib import Path

import pytest

from annita.draw import board_svg, board_text, replay_page
from annita.wumpus import World, search


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, example):
    monkeypatch.chdir(tmp_path)
    example.write("a.grid")
    return tmp_path


def files(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def test_search_begins_with_the_transcript_and_ends_with_the_board(annita, run):
    for options, after in [((), None), (("--after", 4, "--odds"), 4)]:
        out = annita("search", "a.grid", *options).stdout
        assert out.startswith(run.transcript)
        assert out.endswith(f"\n\n{board_text(run, after=after)}\n")


def test_quiet_and_json_have_no_board_but_still_draw(annita):
    quiet = annita("search", "a.grid", "-q", "--svg", "a.svg").stdout
    assert quiet == "a.grid: found the gold at (0,3) in 12 steps.\n"
    assert json.loads(annita("search", "a.grid", "--json", "--html", "a.html").stdout)["gold"]
    assert files() == ["a.grid", "a.html", "a.svg"]


def test_after_and_odds_reach_the_drawings(annita):
    annita("search", "a.grid", "--after", 4, "--odds", "--svg", "a.svg", "--html", "a.html")
    run = search(World.read("a.grid"))
    views = ["knowledge", "world", "pit", "wumpus"]
    assert Path("a.svg").read_text("utf-8") == board_svg(run, after=4, views=views)
    assert Path("a.html").read_text("utf-8") == replay_page(run, after=4)


def test_a_file_in_the_way_is_refused_before_any_work_unless_forced(annita):
    Path("mine.html").write_text("mine")
    result = annita("search", "a.grid", "--svg", "new.svg", "--html", "mine.html")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "mine.html: already exists" in result.stderr
    assert (files(), Path("mine.html").read_text()) == (["a.grid", "mine.html"], "mine")
    assert annita("search", "a.grid", "--html", "mine.html", "--force").exit_code == 0
    assert Path("mine.html").read_text("utf-8").startswith("<!doctype html>")


def test_several_worlds_fill_a_folder_and_a_bad_one_stops_no_other(annita, example):
    example.write("A.txt")
    Path("bad.grid").write_text("nonsense")
    command = ("search", "a.grid", "bad.grid", "A.txt", "--svg", "out", "--html", "out")
    assert annita(*command).exit_code == 2
    assert files("out") == ["A-2.html", "A-2.svg", "a.html", "a.svg"]
    Path("out/a.svg").unlink()
    Path("out/A-2.svg").write_text("mine")
    assert "A-2.svg: already exists" in annita(*command).stderr
    assert "a.svg" not in files("out")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.grid", "--svg", "both.svg"], "one file cannot show several worlds"),
        (["--svg", "same", "--html", "./same"], "cannot be both the picture and the page"),
        (["--svg", "-"], "name a file"),
        (["--html", "no/such.html"], "there is no folder no"),
        (["--svg", "a.svg", "--after", 13], "a.grid: there is no point after 13 steps"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(annita, arguments, message):
    result = annita("search", "a.grid", *arguments)
    assert (result.exit_code, result.stdout, files()) == (2, "", ["a.grid"])
    assert message in result.stderr


def test_a_board_past_the_limit_is_refused_without_a_search(annita, monkeypatch):
    World(201, wumpus=(5, 5), pits=[(7, 7)]).write("big.grid")
    monkeypatch.setattr("annita.cli.search.search", lambda *_, **__: pytest.fail("it searched"))
    result = annita("search", "big.grid", "--html", "big.html")
    assert result.exit_code == 2
    assert "big.grid: the board is 201x201, past the limit of 200x200" in result.stderr
