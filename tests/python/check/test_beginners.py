"""A beginner's slip gets words that name it."""

import pytest

from annita.check import check
from fixtures import PROLOG, SOLUTION, swipl


def test_an_agent_without_a_world_plays_the_example(annita):
    result = annita("search", "--agent", SOLUTION, "-q")
    assert (result.exit_code, result.stdout) == (
        0,
        "example: found the gold at (0,3) in 12 steps.\n",
    )
    result = annita("search")
    assert (result.exit_code, "name a WORLD" in result.stderr) == (2, True)


def test_an_agent_in_the_place_of_a_world(annita):
    result = annita("search", SOLUTION)
    assert (result.exit_code, "put --agent before it" in result.stderr) == (2, True)
    assert "--agent" not in annita("search", "missing.grid").stderr


@pytest.mark.parametrize(("wrong", "right"), [("<=", "=<"), ("!=", "\\=")])
def test_an_operator_of_another_language(tmp_path, wrong, right):
    (tmp_path / "mine.pl").write_text(f"search(N, _) :-\n    N {wrong} 3.\n")
    hints = [fault.hint for fault in check(tmp_path / "mine.pl").faults]
    assert f"Prolog has no {wrong}: write {right} instead." in hints


def test_a_loop_on_the_gold_is_told_apart(annita, tmp_path):
    (tmp_path / "mine.pl").write_text(
        "search(N, (X,Y)) :- grid:query((0,1), R), (member(glitter(X,Y), R), ! ; search(N, (X,Y)))."
    )
    options = ["--agent", tmp_path / "mine.pl", "--time-limit", 0.1, "-q"]
    said = annita("search", "-", *options, input=". G\n. PW").output
    assert "It queried the gold at (0,1) again and again." in said


def test_a_cell_off_the_board_at_the_prompt():
    said = swipl("grid:query((4,1), _)", PROLOG / "grid.pl").stderr
    assert "(4,1) is no cell of this 4x4 board: rows and columns are integers from 0 to 3" in said
