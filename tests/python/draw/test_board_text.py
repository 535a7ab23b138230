import os

import click
import pytest

from annita.draw import board_text
from annita.errors import InputError
from annita.wumpus import Run, World, replay, search
from fixtures import in_terminal


def test_a_world_shows_what_each_cell_holds():
    world = World(3, wumpus=(2, 2), pits=[(2, 2), (1, 1)], gold=(2, 2))
    assert board_text(world).splitlines() == [
        "    0   1   2",
        "0   .   .   .",
        "1   .   P   .",
        "2   .   .  PWG",
        "",
        "P pit   W wumpus   G gold",
    ]


def test_a_run_shows_what_was_known_beside_the_world_and_marks_the_next_move(run):
    text = board_text(run, after=7)
    assert text.splitlines()[:6] == [
        "  Known after 7 steps      The true world",
        "    0   1   2   3            0   1   2   3",
        "0   .   .   s   ok       0   .   .   .   G",
        "1   .   s   W!  #        1   .   .   W   .",
        "2   .   b   P?  #        2   .   .   P   .",
        "3 [ ok] P?  #   #        3 [ . ] .   .   .",
    ]
    assert text.endswith("[ ] next: query (3,0)")


def test_a_shot_beside_a_safe_cell_is_explained(run):
    assert "uses only the neighbour" in board_text(run, after=10)
    assert "uses only the neighbour" not in board_text(run, after=9)


def test_the_dead_wumpus_the_arrow_and_a_death_show(example):
    text = board_text(replay(example, [("shoot", (1, 2)), ("query", (1, 2)), ("query", (2, 2))]))
    rows = [line.split() for line in text.splitlines()[2:6]]
    assert (rows[1][3], rows[2][3]) == ("bw", "X")
    assert "arrow shot at (1,2)" in text


@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize(("size", "width"), [(2, 40), (4, 30), (9, 80), (19, 80), (20, 80)])
def test_no_line_is_wider_than_the_screen(size, width, color):
    run = search(World.random(size, seed=1, pit_probability=0.1))
    text = board_text(run, after=len(run.steps) // 2, width=width, color=color)
    assert max(map(len, click.unstyle(text).splitlines())) <= width
    assert ("too large" in text) == (size == 20)
    assert text.isascii() != color


def test_a_large_board_is_summarised_without_deducing_every_cell(monkeypatch):
    world = World(300, wumpus=(200, 7), pits=[(250, 250), (9, 9)], gold=(1, 120))
    monkeypatch.delattr(Run, "moment")
    text = board_text(search(world))
    summary = " ".join(text.split())
    assert "It has 2 pits, the wumpus at (200,7) and the gold at (1,120)." in summary
    assert "Shown: rows 0-7, columns 116-123." in summary
    assert len(text.splitlines()) < 20


@pytest.mark.parametrize("after", [-1, 13, 1.5])
def test_a_point_outside_the_run_is_refused(run, after):
    with pytest.raises(InputError, match="after"):
        board_text(run, after=after)


def test_only_a_run_has_steps_and_only_worlds_and_runs_have_boards(example):
    with pytest.raises(InputError, match="needs a run"):
        board_text(example, after=1)
    with pytest.raises(TypeError, match="a World or a Run, not str"):
        board_text("example.grid")


PROBE = """
import os
from annita.draw import board_text
from annita.wumpus import World
world = World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))
usual = dict(os.environ)
for name, value in [("NO_COLOR", ""), ("NO_COLOR", "1"), ("TERM", "dumb"), ("LC_ALL", "POSIX")]:
    os.environ.update({name: value})
    text = board_text(world)
    print("colour" if "\\x1b[" in text and "\\u2605" in text else "plain" * text.isascii())
    os.environ.clear()
    os.environ.update(usual)
print("short" if "too large" in board_text(World(15, wumpus=(1, 2), pits=[(2, 2)])) else "tall")
"""


@pytest.mark.parametrize(
    ("locale", "lines", "expected"),
    [("C.UTF-8", 12, "colour plain plain plain short"), ("C", 40, "plain plain plain plain tall")],
)
def test_a_terminal_gets_colour_unless_it_cannot_show_it(locale, lines, expected):
    env = {"PATH": os.environ["PATH"], "TERM": "xterm", "LANG": locale}
    child = in_terminal(["-c", PROBE], env=env, dimensions=(lines, 80))
    assert child.read().decode().split() == expected.split()
    child.close()
