"""A game that is played from Python, against the same moves in plain swipl."""

import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annita import InputError
from annita._engine import _bridge as bridge
from annita._engine._terms import Term, encode
from annita.draw import board_svg, replay_page
from annita.wumpus import Grid, World, replay, search
from annita.wumpus._world import world_term
from fixtures import swipl

EXAMPLE = World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))
CELLS = st.tuples(st.integers(0, 3), st.integers(0, 3))
MOVES = st.lists(st.tuples(st.sampled_from(["query", "query", "shoot"]), CELLS), max_size=12)
IN_SWIPL = """
    forall(member(Move, {moves}),
           (   Move = shoot(Cell) -> ( shoot(Cell) -> writeln(true) ; writeln(false) )
           ;   Move = query(Cell), query(Cell, All)
           ->  findall(Text, ( member(Sign, [breeze, stench, glitter, wumpus]), member(One, All),
                               functor(One, Sign, 1), atom_string(Sign, Text) ), Texts),
               print(Texts), nl
           ;   writeln(null)
           ))"""


def play(grid, moves):
    return [getattr(grid, action)(cell) for action, cell in moves]


@settings(max_examples=20)
@given(st.integers(0, 999), MOVES)
def test_every_answer_is_that_of_grid_pl(seed, moves):
    world = World.random(4, seed=seed, pit_probability=0.1)
    goal = IN_SWIPL.format(moves=encode([Term(*move) for move in moves]))
    plain = swipl(f"grid:with_world({encode(world_term(world))}, ({goal}), [])", "prolog/grid.pl")
    grid = Grid(world)
    assert json.loads(json.dumps(play(grid, moves))) == list(
        map(json.loads, plain.stdout.splitlines())
    )
    assert grid.run().steps == replay(world, moves).steps


def test_the_shot_wumpus_and_death():
    moves = [("query", (0, 1)), ("shoot", (1, 2)), ("shoot", (1, 2)), ("query", (1, 2))]
    moves += [("query", (2, 2)), ("query", (0, 1))]
    assert play(Grid(EXAMPLE), moves) == [(), True, False, ("breeze", "wumpus"), None, None]


def test_games_do_not_disturb_each_other_and_can_be_copied():
    one, other = Grid(EXAMPLE), Grid(EXAMPLE)
    one.shoot((1, 2))
    copy = pickle.loads(pickle.dumps(one))
    assert (other.query((1, 2)), one.query((2, 2))) == (None, None)
    assert copy.query(np.array([1, 2])) == ("breeze", "wumpus")


@pytest.mark.parametrize("cell", [(4, 0), (0, -1), (10**30, 0), (0.5, 1), "0,1", None, (1, 1, 1)])
@pytest.mark.parametrize("action", ["query", "shoot"])
def test_what_is_no_cell_is_refused_and_is_no_move(action, cell):
    grid = Grid(EXAMPLE)
    with pytest.raises(InputError):
        play(grid, [(action, cell)])
    assert (grid.run().moves, grid.shoot((0, 1))) == ((), True)


def test_the_run_explains_draws_and_names_its_faults():
    grid = Grid(EXAMPLE, name="mine")
    play(grid, [("query", (0, 1)), ("query", (3, 3)), ("shoot", (0, 3))])
    run = grid.run()
    assert (run.ending, [step.reason.kind for step in run.steps]) == (
        "unfinished",
        ["safe", "guess", "free_shot"],
    )
    faults = [(misstep.kind, misstep.step) for misstep in run.missteps]
    assert faults == [("unsafe", 1), ("early-shot", 2), ("wrong-target", 2)]
    assert all(misstep.message in str(run) for misstep in run.missteps)
    assert "mine" in replay_page(run)
    assert board_svg(run).startswith("<svg")


@pytest.mark.parametrize(
    ("count", "answer", "ending", "faults"),
    [
        (12, (0, 3), "found", []),
        (12, (3, 0), "wrong-answer", ["wrong-answer"]),
        (3, None, "gave-up", ["gave-up"]),
    ],
)
def test_the_answer_is_judged(count, answer, ending, faults):
    grid = Grid(EXAMPLE)
    play(grid, search(EXAMPLE).moves[:count])
    run = grid.finish(answer)
    assert (run.ending, [misstep.kind for misstep in run.missteps]) == (ending, faults)


def test_a_move_sends_little_in_a_long_game_and_a_large_world(monkeypatch):
    grid = Grid(World(60, wumpus=(59, 59), pits=[(r, c) for r in range(9, 60) for c in range(60)]))
    play(grid, [("query", (row, column)) for row in range(5) for column in range(60)])
    sent, exchange = [], bridge._bridge.exchange
    monkeypatch.setattr(
        bridge._bridge, "exchange", lambda text: sent.append(text) or exchange(text)
    )
    assert grid.query((8, 30)) == ("breeze",)
    assert 0 < len("".join(sent)) < 400
