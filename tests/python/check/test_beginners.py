"""A beginner's slip gets words that name it."""

import pytest

from annita.check import Fault, Report, check
from annita.draw import report_page
from annita.wumpus import named_worlds, replay
from fixtures import PROLOG, SOLUTION, swipl


def test_a_search_needs_a_world_or_an_agent(annita):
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


@pytest.mark.parametrize(("guess", "shown"), [((0, 3), True), ((1, 2), False)])
def test_only_a_lucky_guess_needs_a_world_in_which_it_kills(guess, shown):
    run = replay(named_worlds()["example"], [("query", cell) for cell in [(0, 1), (0, 2), guess]])
    fault = Fault("unsafe", "", "", run, 2, counter_world=run.why(guess, after=2).counter_world)
    report = Report("mine.pl", 1, 0, (fault,))
    for view in (str(report), report._repr_html_(), report_page([report])):
        assert ("there the move kills" in view) == shown
    assert report._repr_html_().count("<img") == 1 + shown
