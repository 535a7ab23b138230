"""The exercise's agent in Python, held to a Prolog one move by move. Run it with pytest."""

from itertools import product

import pytest

from annita import testing
from annita.wumpus import Agent, Cell, Grid

PROLOG_AGENT = Agent(testing.PROLOG / "examples" / "solution.pl")  # or your own file


def search(grid: Grid) -> Cell | None:
    """The exercise's method. None stands for failing."""
    no_pit, no_wumpus = beside((0, 0)), beside((0, 0))
    unqueried = [(row, column) for row, column in product(range(grid.size), repeat=2)]
    has_arrow = True
    while True:
        safe = [cell for cell in unqueried if cell in no_pit and cell in no_wumpus]
        targets = [cell for cell in unqueried if cell in no_pit and cell != (0, 0)]
        if safe:
            cell = safe[0]
        elif has_arrow and targets:
            cell, has_arrow = targets[0], False
            grid.shoot(cell)
        else:
            return None
        unqueried.remove(cell)
        readings = grid.query(cell)
        if readings is None:
            return None
        if "glitter" in readings:
            return cell
        if "breeze" not in readings:
            no_pit |= beside(cell)
        if "stench" not in readings:
            no_wumpus |= beside(cell)
        if "wumpus" in readings:
            no_wumpus.update(unqueried)


def beside(cell: Cell) -> set[Cell]:
    row, column = cell
    return {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}


@pytest.mark.parametrize("fixture", testing.worlds(), ids=str)
def test_both_agents_make_the_expected_moves(fixture: testing.WorldFixture) -> None:
    grid = Grid(fixture.world)
    in_python = grid.finish(search(grid))
    in_prolog = PROLOG_AGENT.search(fixture.world)
    expected = fixture.runs["exercise"]
    assert in_python.steps == in_prolog.steps
    assert (in_python.moves, in_python.outcome, in_python.gold) == expected
    assert in_python.missteps == in_prolog.missteps == ()
