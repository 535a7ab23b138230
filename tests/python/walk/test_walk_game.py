"""The two physics, held to the fixtures, to real simulators' traces, and to each other."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError, testing
from annita._engine import Term, ask
from annita.walk import ACTIONS, RULE_SETS, Cave, Game, Rules, read_caves, replay, walk
from annita.walk._run import world_term

# Played in UCI's and Holder's own simulators. A percept comes before each action.
with gzip.open(Path(__file__).with_name("traces.jsonl.gz")) as lines:
    TRACES = list(map(json.loads, lines))


def bits(run):
    percepts = [run.percept, *(step.percept for step in run.steps)]
    return ["".join(str(int(sign)) for sign in percept) for percept in percepts]


def assert_prolog_agrees(run, actions):
    def signs(percept):
        return ["yes" if sign else "no" for sign in percept]

    reply = ask("walk", "turns", world_term(run.cave, run.rules), list(map(Term, actions)))
    assert reply["first"] == signs(run.percept)
    assert [turn[:5] for turn in reply["turns"]] == [
        [*step.cell, step.heading, signs(step.percept), step.score] for step in run.steps
    ]
    assert reply["turns"][-1][5] == run.outcome


@pytest.mark.parametrize("fixture", testing.caves(), ids=str)
def test_fixtures(fixture):
    assert fixture.plays
    for play in fixture.plays:
        run = replay(fixture.cave, play.actions, rules=play.rules)
        percepts = (run.percept, *(step.percept for step in run.steps))
        assert (run.outcome, run.score, percepts) == (play.outcome, play.score, play.percepts)
    for (strategy, rules), result in fixture.results.items():
        run = walk(fixture.cave, strategy, rules=rules)
        assert (run.outcome, run.score) == result


@pytest.mark.parametrize("fixture", testing.malformed_caves(), ids=str)
def test_an_illegal_file_gets_its_line_and_cause(fixture):
    with pytest.raises(InputError) as refusal:
        Cave.read(fixture.path)
    assert str(refusal.value).startswith(f"{fixture.path}:{fixture.line}: {fixture.cause}")


def test_traces():
    assert len(TRACES) == 408
    for trace in TRACES:
        things = {key: trace[key] for key in ("wumpus", "gold", "pits")}
        cave = Cave((trace["width"], trace["height"]), **things)
        run = replay(cave, trace["actions"], rules=trace["rules"])
        assert (run.actions, bits(run)[:-1]) == (trace["actions"], trace["percepts"])
        assert run.score == trace["score"]
        assert_prolog_agrees(run, [step.action for step in run.steps])


RULES = st.builds(
    Rules,
    st.sampled_from(RULE_SETS),
    action_cost=st.integers(1, 3),
    shot_cost=st.integers(0, 20),
    death_cost=st.integers(0, 10_000),
    gold_reward=st.integers(0, 2000),
    kill_reward=st.sampled_from([0, 500]),
    max_actions=st.integers(1, 128),
    min_score=st.none() | st.integers(-100, 0),
    pit_probability=st.sampled_from([0.02, 0.2]),
)


@given(RULES, st.integers(1, 5), st.integers(2, 5), st.randoms(use_true_random=True))
def test_the_twins_agree(rules, width, height, rng):
    cave = Cave.random((width, height), seed=rng.randrange(10**6), rules=rules)
    # A strategy's start leads on to the gold, the kill and the dead wumpus's cell.
    known = [step.action for step in walk(cave, rules=rules).steps]
    actions = known[: rng.randrange(len(known))] + rng.choices(ACTIONS, [5, 2, 2, 1, 1, 1], k=60)
    assert_prolog_agrees(replay(cave, actions, rules=rules), actions)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_twins_have_the_same_rule_sets(name):
    assert walk(Cave.random(seed=0), rules=name).rules == Rules(name)


def test_limits():
    cave = Cave(3, wumpus=(3, 3), gold=(2, 1))
    for rules, actions in (("textbook", 1000), ("holder", 1000), ("uci", 1001)):
        run = replay(cave, "FG" + "L" * 2000, rules=rules)
        assert (run.outcome, run.score, len(run.steps)) == ("limit", -actions, actions)
    game = Game(cave)
    game.act("climb")
    with pytest.raises(InputError, match="the game is over"):
        game.act("left")


def test_a_seed_keeps_its_cave():
    assert Cave.random(seed=1) == Cave(
        (4, 4), wumpus=(1, 4), gold=(4, 4), pits=[(1, 3), (2, 4), (3, 2), (4, 1)]
    )
    assert Cave.random(seed=1, rules="uci") == Cave(
        (4, 4), wumpus=(4, 4), gold=(3, 4), pits=[(1, 2), (2, 3), (3, 1), (3, 4)]
    )


def test_uci_caves():
    caves = [Cave.random(seed=seed, rules="uci") for seed in range(600)]
    assert len({cave.size for cave in caves}) == 16
    assert 120 < sum(cave.size == (4, 4) for cave in caves) < 180
    assert all(max(pit) <= min(cave.size) for cave in caves for pit in cave.pits)


def test_a_size_that_rests_on_blank_cells_is_told(caplog):
    Cave.parse(".,.,G\n.,W,.", name="sure.csv")
    Cave.parse(",,G\n,W,", name="a.csv")
    [note] = caplog.messages
    assert note.startswith("annita: a.csv: read as a cave 3 wide and 2 high; if that is wrong")


def test_json_that_may_count_from_one_is_not_shifted_in_silence(caplog):
    text = '{{"size": {}, "wumpus": [1, 3], "gold": [2, {}], "pits": []}}'
    assert Cave.parse(text.format([4, 4], 3)).gold == (2, 3)
    assert Cave.parse(text.format(4, 0)).gold == (1, 3)
    assert not caplog.messages
    assert Cave.parse(text.format(4, 3)).gold == (4, 3)
    assert 'from 1, write "size": [4, 4]' in caplog.text
    with pytest.raises(InputError, match='give "size" two numbers'):
        Cave.parse(text.format(4, 4))


def test_the_corner_of_a_map():
    assert Cave.parse("G .\n. W").gold == (1, 2)
    assert Cave.parse("G .\n. W", start="top-right").gold == (2, 1)
    marked = Cave.parse("G .\nW A", start="top-right")
    assert (marked.gold, marked.wumpus, marked.unmarked) == ((2, 2), (2, 1), False)


@pytest.mark.parametrize("size", [(1, 2), (2, 1), (1, 6), (6, 1), (3, 2), (100, 100)])
def test_a_saved_cave_reads_back(size, tmp_path):
    for seed in range(1 if size == (100, 100) else 12):
        cave = Cave.random(size, seed=seed, rules=Rules(pit_probability=0.4))
        cave.write(tmp_path / "cave.grid", overwrite=True)
        assert list(read_caves(tmp_path)) == [cave]


def test_actions_as_people_type_them():
    cave = Cave(3, wumpus=(3, 3), gold=(2, 1))
    run = replay(cave, "FGLLFC")
    for typed in ("fgllfc\n", "F, G, LL F;C", "forward grab left left Forward climb"):
        assert replay(cave, typed) == run
    assert replace(run, score=0) != run


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Cave(1, wumpus=(1, 1), gold=(1, 1)), "at least 2 cells"),
        (lambda: Cave(3, wumpus=(1, 1), gold=(2, 1)), "start must be empty, but has the wumpus"),
        (lambda: Cave((3, 2), wumpus=(2, 2), gold=(2, 3)), r"gold at \(2,3\) is outside the 3x2"),
        (lambda: Cave(3, wumpus=(2, 2), gold=None), r"must be an \(x, y\) pair"),
        (lambda: Rules("aima"), "unknown rules 'aima'"),
        (lambda: Rules(arrow=1), "unknown rule 'arrow'"),
        (lambda: Rules(death_cost=-1000), "death_cost is -1000; it must be"),
        (lambda: Rules("uci", action_cost=0), "need never end"),
        (lambda: replay(Cave.random(), "FFX"), "'X' in 'FFX' is no action"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


@pytest.mark.parametrize(
    "text",
    [
        "wumpus(4,3).\ngold(1,3).\npit(3,1).\n",
        "NEW 4\nW 4 3\nG 1 3\nP 3 1\nEND\n",
        "4\n3\t2\n0\t2\n1\n2\t0\n",
        "4\n-.-.-.S\nG.-.S.W\n-.-.B.S\nA.B.P.B\n",
        "X,X,X,X\nG,X,X,W\nX,X,X,X\nX,X,P,X\n",
        "0 0 0 0\n0 W 0 0\n0 0 P 0\n0 G 0 0\n",
    ],
)
def test_another_notation_is_refused_with_the_forms_that_are_read(text):
    with pytest.raises(InputError, match=r"no map found, nor a .* a Holder or UCI file"):
        Cave.parse(text)
