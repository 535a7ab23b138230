"""The agent, its odds and its explanations against the oracle, on seeded worlds."""

import pickle
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import oracle
from annita import InputError
from annita.wumpus import STRATEGIES, World, named_worlds, replay, search


def worlds(max_size):
    def draw(size, seed, p, with_gold):
        world = World.random(size, seed=seed, pit_probability=p)
        return world if with_gold else replace(world, gold=None)

    sizes, seeds = st.integers(2, max_size), st.integers(0, 10**6)
    return st.builds(draw, sizes, seeds, st.sampled_from([0.03, 0.1, 0.2, 0.4]), st.booleans())


@st.composite
def points(draw, max_size):
    """A run, by a strategy or by random moves that avoid death, and a point in it."""
    world = draw(worlds(max_size))
    if draw(st.booleans()):
        run = search(world, draw(st.sampled_from(STRATEGIES)))
    else:
        cells = st.sampled_from(oracle.board(world.size))
        target = draw(st.one_of(cells, st.just(world.wumpus)))
        moves = [("query", c) for c in draw(st.lists(cells, max_size=12)) if c != world.wumpus]
        at = draw(st.integers(0, len(moves)))
        moves[at:at] = [("shoot", target), ("query", target)][: draw(st.integers(0, 2))]
        run = replay(world, [(a, c) for a, c in moves if a == "shoot" or c not in world.pits])
    return run, draw(st.integers(0, len(run.steps)))


@pytest.mark.parametrize("strategy", ["exercise", "complete"])
def test_careful_strategies_match_the_oracle_and_never_die(strategy):
    for seed in range(400):
        world = World.random(2 + seed % 7, seed=seed, pit_probability=(0.04, 0.1, 0.2)[seed % 3])
        run = search(world, strategy)
        assert ([(s.action, s.cell) for s in run.steps], run.gold) == oracle.play(world, strategy)
        assert run.outcome != "died"
        for step in run.steps:
            if step.action == "query":
                assert step.readings == oracle.readings(world, step.cell)
            elif strategy == "complete":
                assert step.cell == world.wumpus


@given(worlds(7))
def test_bold_plays_complete_and_then_gambles_until_nothing_is_left(world):
    careful, bold = search(world, "complete"), search(world, "bold")
    assert bold.steps[: len(careful.steps)] == careful.steps
    assert all(step.succeeded for step in bold.steps[:-1])
    if len(bold.steps) > len(careful.steps):
        assert bold.steps[len(careful.steps)].reason.kind in ("gamble", "covering_shot")
    if bold.outcome == "stuck":
        odds, queried = bold.odds(), {step.cell for step in bold.steps if step.action == "query"}
        for row, column in set(oracle.board(world.size)[1:]) - queried:
            assert 1 in (odds.pit[row][column], odds.wumpus[row][column])


@given(points(4), st.sampled_from([0.01, 0.2, 0.7]))
def test_odds_match_brute_force(point, p):
    run, after = point
    odds = replace(run, pit_probability=p).odds(after=after)
    pit, wumpus = oracle.odds(run.world.size, run.steps[:after], p)
    assert {(r, c): odds.pit[r][c] for r, c in pit} == pytest.approx(pit)
    assert {(r, c): odds.wumpus[r][c] for r, c in wumpus} == pytest.approx(wumpus)
    assert not odds.estimated


def tangle(size):
    """Every other cell measured, each with a breeze: the widest frontier that there is."""
    cells = [cell for cell in oracle.board(size) if sum(cell) > 1]
    world = World(size, wumpus=(0, 3), pits=[cell for cell in cells if sum(cell) % 2])
    return replay(world, [("query", cell) for cell in cells if sum(cell) % 2 == 0])


def test_a_part_too_wide_to_count_is_marked_as_an_estimate():
    exact, estimated = tangle(14).odds(), tangle(16).odds()
    assert not exact.estimated
    assert (7, 6) in estimated.estimated
    assert 0.2 < estimated.pit[7][6] == pytest.approx(exact.pit[7][6], abs=0.17)


@given(points(5))
def test_a_cell_is_safe_or_has_a_counter_world(point):
    run, after = point
    moves = [(step.action, step.cell) for step in run.steps[:after] if step.succeeded]
    odds = run.odds(after=after)
    for cell in oracle.board(run.world.size):
        safety = run.why(cell, after=after)
        assert safety.safe == (odds.pit[cell[0]][cell[1]] + odds.wumpus[cell[0]][cell[1]] == 0)
        if not safety.safe:
            there = replay(safety.counter_world, [*moves, ("query", cell)])
            assert there.steps[:-1] == tuple(s for s in run.steps[:after] if s.succeeded)
            assert (there.outcome, there.steps[-1].cell) == ("died", cell)


@given(worlds(6), st.sampled_from(STRATEGIES))
def test_reasons_cite_only_what_was_measured_before(world, strategy):
    measured = {(0, 0)}
    for step in search(world, strategy).steps:
        assert set(step.reason.cells) <= measured
        assert step.reason.cells or step.reason.kind in ("gamble", "covering_shot")
        if step.action == "query":
            measured.add(step.cell)


@given(points(6))
@example((tangle(6), 0))
def test_changes_add_up_to_each_moment(point):
    def facts(standing):
        return standing.state, round(standing.pit, 9), round(standing.wumpus, 9), standing.exact

    run, _ = point
    shown = {}
    for after, change in enumerate(run.changes()):
        shown.update(change.cells)
        moment = run.moment(after=after)
        for cell in oracle.board(run.world.size):
            assert facts(shown.get(cell, change.elsewhere)) == facts(moment[cell])


def test_hints_and_verdicts():
    stuck = search(named_worlds()["needs-reasoning"])
    assert stuck.verdict.kind == "better_reasoning"
    assert (stuck.hint().action, stuck.hint().cell) == ("query", (2, 1))
    found = search(named_worlds()["example"])
    assert (found.verdict, found.hint(), found.hint(after=11).cell) == (None, None, (0, 3))
    with pytest.raises(TypeError):
        list(found.moment())
    assert search(named_worlds()["smallest-without-gold"]).hint() is None


def test_odds_of_a_huge_board_are_refused():
    run = replay(World(1001, wumpus=(5, 5), pits=[(6, 6)]), [])
    with pytest.raises(InputError, match="limited to boards of 1000x1000"):
        run.odds()


def test_a_run_survives_pickling():
    run = search(named_worlds()["example"])
    again = pickle.loads(pickle.dumps(run))
    assert again == run
    assert again.steps[-1].reason == run.steps[-1].reason


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda run: run.why((4, 0)), r"\(4,0\) is off the 4x4 board"),
        (lambda run: run.odds(after=13), "no point after 13 steps"),
        (lambda run: search(run.world, "brave"), "unknown strategy 'brave'"),
        (lambda run: replay(run.world, [("halt", (0, 0))]), "unknown action"),
        (lambda run: replay(run.world, ["query"]), "a move must be like"),
        (lambda run: replay(run.world, [("shoot", (0, -1))]), r"\(0,-1\) is off the 4x4 board"),
        (lambda run: replay(run.world, [], pit_probability=2), "the pit probability is 2"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(InputError, match=message):
        ask(search(named_worlds()["example"]))


def test_own_moves_are_unfinished_and_no_strategy_whatever_their_name():
    world = named_worlds()["walled-in"]
    ours, mine = search(world), replay(world, [("query", (0, 1))], name="exercise")
    assert (ours.ending, ours.player.kind) == ("stuck", "strategy")
    assert (mine.outcome, mine.ending, mine.player.kind) == ("stuck", "unfinished", "moves")
