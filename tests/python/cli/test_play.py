import os
import re

import pexpect
import pytest

from annita.draw import board_text
from annita.wumpus import World, replay
from fixtures import in_terminal


@pytest.fixture
def world(tmp_path):
    path = tmp_path / "cave.grid"
    World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3)).write(path)
    return path


@pytest.fixture
def play(annita, world):
    def game(*lines, options=()):
        result = annita("play", world, *options, input="".join(f"{line}\n" for line in lines))
        return result.exit_code, " ".join(result.stdout.split())

    return game


@pytest.fixture
def terminal(world, tmp_path):
    env = {"PATH": os.environ["PATH"], "TERM": "xterm", "LANG": "C.UTF-8"}
    arguments = ["-m", "annita", "play", str(world), "--html", str(tmp_path / "game.html")]
    child = in_terminal(arguments, env=env, encoding="utf-8", timeout=30)
    child.expect_exact("\n> ")
    yield child
    child.close(force=True)


def say(terminal, line):
    terminal.sendline(line)
    terminal.expect_exact(["\n> ", pexpect.EOF])
    return terminal.before


def test_a_person_wins_at_a_terminal(terminal):
    assert "\x1b[" in terminal.before
    assert "perhaps you meant hint" in say(terminal, "hnit")
    assert "Query (0,1)." in say(terminal, "hint")
    assert "★" not in say(terminal, "0 1")
    assert "(0,2) is safe" in say(terminal, "why 0,2")
    ending = say(terminal, "0,3")
    assert "You found the gold at (0,3) in 2 steps." in ending
    assert "★" in ending
    assert terminal.wait() == 0


@pytest.mark.parametrize(
    ("key", "text", "status"), [("d", "You stopped after 0 steps.", 1), ("c", "interrupted", 130)]
)
def test_control_keys_end_the_game_without_a_traceback(terminal, key, text, status):
    terminal.sendcontrol(key)
    ending = terminal.read()
    assert text in ending
    assert "Traceback" not in ending
    assert terminal.wait() == status


def test_an_interrupted_game_is_saved_and_says_so(terminal, tmp_path):
    say(terminal, "0,1")
    terminal.sendcontrol("c")
    assert f"your game so far is in {tmp_path / 'game.html'}" in terminal.read()
    assert "Stopped after 1 step." in (tmp_path / "game.html").read_text("utf-8")


@pytest.mark.parametrize(
    "line",
    ["0,3", " 0  3 ", "(0, 3)", "Q 0;3", "query((0,3)).", "[0,3]", "０，３", "\ufeff0,3\r", "0.3"],
)
def test_a_cell_may_be_typed_in_many_ways(play, line):
    status, text = play(line)
    assert status == 0
    assert "You found the gold at (0,3) in 1 step." in text


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("22", "Give a row and a column"),
        ("2,2,2", "Give a row and a column"),
        ("shoot", "as in shoot 2,1"),
        ("soot 2,2", "perhaps you meant shoot"),
        ("xyzzy", "type help for the list"),
        ("4,0", "(4,0) is off the 4x4 board"),
        ("why -1,0", "(-1,0) is off the 4x4 board"),
        ("hint 2,2", "Type hint by itself"),
        ("9" * 5000 + ",1", "Give a row and a column"),
    ],
    ids=lambda value: value[:12],
)
def test_a_typo_is_explained_and_is_no_move(play, line, answer):
    _, text = play(line, "", "quit", "0,3")
    assert answer in text
    assert "You stopped after 0 steps." in text


def test_the_world_stays_hidden_until_the_end(play):
    _, text = play("0,1", "0,2", "1,0", "1,1", "2,0", "2,1", "board", "help", "shoot 1,2", "q")
    during, after = text.split("You stopped")
    assert not re.search(r"\b([PWG]|ok)\b", during)
    assert "No guesses" in after
    assert "P pit w dead wumpus G gold" in after


def test_a_second_shot_is_no_move_and_a_hit_clears_the_way(play):
    _, text = play("shoot at 1,2", "s 3,3", "1,2")
    assert "There is no second arrow." in text
    assert "(1,2) has a breeze and the dead wumpus." in text
    assert "You stopped after 2 steps." in text


def test_the_debrief_names_the_guesses_and_ranks_the_agents(play):
    status, text = play("0,1", "3,3", "2,2", "0,3")
    assert status == 1
    assert "You died at (2,2) after 3 steps." in text
    assert re.findall(r"step (\d): \((\d,\d)\) is a guess", text) == [("2", "3,3"), ("3", "2,2")]
    assert "A safe move was to query" in text
    assert "exercise found the gold at (0,3) in 12 steps. complete found" in text


def test_a_guess_that_could_not_be_helped_is_told_apart(play, world):
    World(3, wumpus=(2, 2), pits=[(1, 1)], gold=(0, 2)).write(world, overwrite=True)
    _, text = play("0,1", "1,0", "0,2")
    assert "There was no safe move." in text
    assert "Only a gamble could have found the gold." in text


def test_a_random_world_can_be_played_again(annita):
    first = annita("play", "--size", 5, "--needs", "arrow", input="").stdout
    again = first.splitlines()[-1].split()[1:]
    assert annita(*again, input="").stdout == first


def test_why_not_shows_a_world_that_fits_and_not_the_true_one(play, world):
    _, text = play("0,1", "1,1", "why 2,1?")
    shown = text.split("the world is this one:")[1].split("You stopped")[0]
    assert "2 . W" in shown
    assert " ".join(board_text(World.read(world)).split()) not in shown


def test_the_game_can_be_saved_as_a_page_but_not_over_a_file(play, tmp_path):
    page = tmp_path / "game.html"
    play("0,3", options=["--html", page])
    assert "Found the gold at (0,3) in 1 step." in page.read_text("utf-8")
    assert play("0,3", options=["--html", page]) == (2, "")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-"], "WORLD must be a file"),
        (["x.grid", "--seed", 1], "--seed is for a random world"),
        (["missing.grid"], "missing.grid: cannot be read"),
        (["--size", 1], "2x2"),
    ],
)
def test_bad_arguments_are_refused(annita, arguments, message):
    result = annita("play", *arguments, input="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_move_sends_no_more_however_long_the_game(play, monkeypatch):
    lengths = []

    def spy(world, moves, **options):
        lengths.append(len(moves))
        return replay(world, moves, **options)

    monkeypatch.setattr("annita.wumpus._grid.replay", spy)
    monkeypatch.setattr("annita.cli.game.replay", spy)
    play("shoot 1,2", *["0,1"] * 30, "1,2")
    *for_moves, for_the_debrief = lengths
    assert (max(for_moves), len(for_moves), for_the_debrief) == (2, 33, 32)
