"""The strategies, their reasons, and tournaments."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from annita import InputError
from annita.walk import RULE_SETS, STRATEGIES, Cave, Rules, replay, tournament, walk
from fixtures import GRIDS, PROLOG, swipl

TEXTBOOK = GRIDS / "walk" / "textbook.grid"
SIZES = [None, (2, 5), (3, 3), (9, 2), (10, 10)]


def some_caves(rules, count=30):
    """Most contradict what UCI's prior expects."""
    chance = [0.2, 0.05]
    return [
        Cave.random(
            SIZES[seed % 5],
            seed=seed,
            rules=Rules(rules if seed % 5 == 0 else "textbook", pit_probability=chance[seed % 2]),
        )
        for seed in range(count)
    ]


def test_exact_scores_lie_between_the_targets_and_the_limits():
    result = tournament(exact=True)
    assert 338.0 <= result["complete"].mean <= 338.411
    assert 344.5 <= result["bold"].mean <= 345.674
    assert result["complete"].death_rate == 0


@pytest.mark.parametrize("rules", RULE_SETS)
def test_complete_enters_only_cells_that_are_proved_safe(rules):
    for cave in some_caves(rules):
        run = walk(cave, rules=rules)
        assert run.outcome in ("gold", "left")
        judged = replay(cave, run.actions, rules=rules)
        assert "guess" not in {step.reason.kind for step in judged.steps}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_bold_dies_only_of_a_gamble_that_it_expected_to_pay(rules):
    for cave in some_caves(rules):
        run = walk(cave, "bold", rules=rules)
        last = [step.reason for step in run.steps if step.reason.kind != "on_route"][-1]
        assert last.kind == {"died": "gamble", "gold": "home", "left": "leave"}[run.outcome]
        if run.outcome != "died":
            assert last.text.endswith(f"scores {run.score}.")


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_same_percepts_give_the_same_actions(rules, strategy):
    after = {}
    for seed in range(80):
        run = walk(Cave.random(seed=seed, rules=rules), strategy, rules=rules)
        percepts = (run.percept,)
        for step in run.steps:
            assert after.setdefault(percepts, step.action) == step.action
            percepts += (step.percept,)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("rules", ["uci", "holder"])
def test_walls_are_learnt_in_a_cave_larger_than_any_expected(rules, strategy):
    cave = Cave((11, 9), wumpus=(11, 9), gold=(10, 8))
    run = walk(cave, strategy, rules=rules)
    assert run.outcome == "gold"
    assert sum(step.percept.bump for step in run.steps) <= 2


@pytest.mark.parametrize("limit", [1, 2, 7, 8, 20, 33, 60])
def test_they_are_home_before_the_limit(limit):
    for rules in (Rules(max_actions=limit), Rules("uci", min_score=-limit, pit_probability=0.05)):
        caves = [Cave.random(6, seed=seed, rules=Rules(pit_probability=0.05)) for seed in range(12)]
        for standing in tournament(caves=caves, rules=rules):
            assert "limit" not in standing.outcomes


def test_a_huge_cave_is_worth_it_only_for_a_larger_prize():
    cave = Cave(100, wumpus=(50, 50), gold=(100, 30))
    assert walk(cave).actions == "C"
    run = walk(cave, rules=Rules(gold_reward=10**6))
    assert run.actions.startswith("F" * 99 + "L" + "F" * 29 + "G")
    # Back is 128 cells and three turns.
    assert run.score == 10**6 - 130 - 131 - 1


def test_a_reward_for_the_kill_is_taken():
    cave = Cave(3, wumpus=(3, 1), gold=(2, 1))
    assert "S" not in walk(cave).actions
    run = walk(cave, rules=Rules("holder", kill_reward=500, shot_cost=1))
    assert ("S" in run.actions, run.outcome, run.steps[2].reason.kind) == (True, "gold", "hunt")


def test_later_tries_use_what_was_learnt():
    rules = Rules("holder", tries=3)
    assert walk(Cave.read(TEXTBOOK), rules=rules).scores == (978, 988, 988)
    hopeless = Cave(4, wumpus=(4, 4), gold=(3, 3), pits=[(3, 3)])
    assert walk(hopeless, rules=rules).scores[1:] == (-1, -1)
    under_the_wumpus = Cave((2, 1), wumpus=(2, 1), gold=(2, 1))
    assert walk(under_the_wumpus, rules=rules).scores == (984, 984, 984)
    [standing] = tournament("complete", [Cave.read(TEXTBOOK)], rules=rules)
    assert standing.mean == pytest.approx((978 + 2 * 988) / 3)


def test_reasons():
    run = walk(Cave.read(TEXTBOOK))
    reason = run.steps[6].reason
    assert (reason.kind, reason.cells) == ("explore", ((1, 2), (2, 1)))
    # From (1,2) after 6 actions: 13 cells may hold the gold, and there and out is 2 + 8 actions.
    assert reason.text == (
        "(2,2) is safe: (1,2) had no breeze, and (2,1) had no stench. "
        "This cell alone makes going on worth 62.8; leaving scores -10."
    )
    [climb] = walk(Cave.read(GRIDS / "walk" / "breezy-start.grid")).steps
    assert "a gamble on (1,2) (pit 56%, wumpus 0%), for an expected -" in climb.reason.text


def test_a_counter_world_gives_the_same_percepts_and_has_the_hazard():
    checked = 0
    for seed in range(25):
        run = walk(Cave.random(seed=seed, rules="uci"), rules="uci")
        odds = run.odds()
        for cell in [cell for cell in odds.pit if sum(cell) < 6]:
            counter = run.why(cell).counter_world
            assert (counter is None) == (odds.pit[cell] + odds.wumpus[cell] == 0)
            if counter is not None:
                Cave(counter.size, wumpus=counter.wumpus, gold=counter.gold, pits=counter.pits)
                assert replay(counter, run.actions, rules="uci").steps == run.steps
                assert cell in {counter.wumpus, *counter.pits}
                checked += 1
    assert checked > 50


def test_following_the_hints_plays_like_bold():
    cave, actions = Cave.random(seed=46, rules="uci"), []
    while hint := replay(cave, actions, rules="uci").hint():
        actions.append(hint.action)
    assert replay(cave, actions, rules="uci").score == walk(cave, "bold", rules="uci").score


def test_a_tournament_plays_the_seeded_caves_however_it_is_spread():
    heard = []
    result = tournament(caves=40, rules="uci", seed=5, progress=lambda *pair: heard.append(pair))
    caves = [Cave.random(seed=seed, rules="uci") for seed in range(5, 45)]
    assert result["bold"].scores == tuple(walk(cave, "bold", rules="uci").score for cave in caves)
    with ThreadPoolExecutor(3) as pool:
        assert tournament(caves=caves, rules="uci", executor=pool) == result
    assert heard == sorted(heard)
    assert heard[-1][0] == heard[-1][1]
    first, second = result
    assert result.leads[0].mean == pytest.approx(first.mean - second.mean)
    assert first.lead_over(first).interval == (0, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"agents": ["exercise"]}, "unknown strategy 'exercise'"),
        ({"agents": []}, "at least one agent"),
        ({"caves": 0}, "must be from 1"),
        ({"exact": True, "size": 5}, "at most 16 cells"),
        ({"exact": True, "caves": []}, "exact is for random caves"),
    ],
)
def test_tournament_refusals(options, cause):
    with pytest.raises(InputError, match=cause):
        tournament(**options)


def test_the_example_agent_wins_some_and_never_dies():
    goal = """start(S), walk_mean(200, Mean, [rules(uci), agent(step, S)]), Mean > 100,
              forall(( between(1, 100, Seed), random_cave(Cave, [seed(Seed)]) ),
                     ( walk_run(Cave, run(_, End, _, _), [agent(step, S)]),
                       memberchk(End, [gold, left]) ))"""
    setup = f"asserta(user:file_search_path(library, '{PROLOG.as_posix()}'))"
    result = swipl(f"{setup}, consult('{PROLOG.as_posix()}/examples/walker.pl'), {goal}")
    assert (result.returncode, result.stderr) == (0, "")
