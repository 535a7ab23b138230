"""The audit of walking agents."""

import re
from functools import cache

import pytest

import walkers
from annita.check import audit_agent
from annita.errors import InputError
from annita.walk import RULE_SETS, Cave, replay, walk

CAVES = 40


def climber(percept):
    return "climb"


def lemming(percept):
    return "left" if percept.bump else "forward"


@cache
def audited(agent, rules="textbook"):
    return audit_agent(agent, CAVES, rules=rules)


def kinds(report):
    return [fault.kind for fault in report.faults]


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("agent", ["complete", "bold", walkers.Sound])
def test_sound_agents_pass(agent, rules):
    report = audited(agent, rules)
    assert (kinds(report), report.worlds_passed) == ([], CAVES)
    assert report.mark == 1 if isinstance(agent, str) else report.mark > 0.99


def test_an_agent_may_count_on_the_size_of_its_course():
    assert audited(walkers.Presuming, "holder").passed
    assert kinds(audited(walkers.Presuming, "uci"))[0] == "left-early"


@pytest.mark.parametrize(
    ("agent", "dearest", "others"),
    [
        (walkers.Reckless, "gamble", {"bad-odds", "unused-arrow", "deadly"}),
        (walkers.Desperate, "bad-odds", {"deadly", "unused-arrow"}),
        (walkers.Timid, "left-early", {"unused-arrow"}),
        (walkers.Unarmed, "unused-arrow", set()),
        (walkers.Jubilant, "wasted-shot", set()),
        (walkers.Blind, "missed-gold", set()),
        (walkers.Homeless, "lost", set()),
        (walkers.Dizzy, "detour", set()),
        (walkers.Brittle, "error", set()),
    ],
)
def test_one_bug_is_named_and_shown(agent, dearest, others):
    report = audited(agent)
    first = report.faults[0]
    assert first.kind == dearest
    assert set(kinds(report)) <= {dearest, *others}
    assert first.cost_interval[0] < first.cost < first.cost_interval[1]
    assert first.cost > 0
    assert first.hint
    assert first.run.actions == walk(first.world, agent).actions
    assert dearest in kinds(audit_agent(agent, [first.world]))
    assert report.mark < 1


@pytest.mark.parametrize("agent", [walkers.Jubilant, walkers.Homeless, walkers.Dizzy])
def test_the_cost_is_what_the_bug_loses(agent):
    """These walk as the sound agent does until they have the gold."""
    report = audited(agent)
    assert report.faults[0].cost == pytest.approx(audited(walkers.Sound).mean - report.mean, abs=1)


def test_no_point_is_counted_twice():
    report = audited(climber)
    assert sum(fault.cost for fault in report.faults) == pytest.approx(report.par - report.mean)
    assert sum(fault.caves for fault in report.faults) == CAVES - report.worlds_passed


def test_a_lucky_gamble_is_a_fault_that_cost_nothing():
    cave = Cave(4, wumpus=(4, 4), gold=(2, 1), pits=[(1, 2)])
    actions = iter(replay(cave, "FGLLFC").steps)
    [fault] = audit_agent(lambda percept: next(actions, None).action, [cave]).faults
    assert (fault.kind, fault.step, fault.caves) == ("bad-odds", 0, 1)
    assert fault.toll == "It happened in 1 cave, where by luck it did not lower the total score."


def test_marks_order_agents_as_a_teacher_would():
    order = [walkers.Sound, walkers.Dizzy, walkers.Unarmed, walkers.Timid, lemming, climber]
    marks = [audited(agent).mark for agent in order]
    assert marks == sorted(set(marks), reverse=True)
    assert marks[2] > 0.6 > 0.4 > marks[3] > 0.15 > marks[4]


@pytest.mark.parametrize(
    "agent", [walkers.Sound, walkers.Timid, walkers.Dizzy, walkers.Brittle, lemming, climber]
)
def test_each_lost_point_traces_to_a_listed_fault(agent):
    report = audited(agent)
    whys = report.points_lost
    assert str(report).count("Points lost on") == len(whys)
    assert set(whys) == {skill for skill, share in report.skills.items() if share < 1}
    for skill in set(whys) - {"score"}:
        named = set(re.findall(r"`([\w-]+)`", whys[skill]))
        assert named
        assert named <= set(kinds(report))
    assert (report.mark == 1) == report.passed


def test_safety_is_full_without_a_risk_and_clearly_less_with_a_rare_one():
    assert audited(walkers.Timid).skills["safety"] == 1
    easy, risky = (Cave(3, wumpus=(3, 3), gold=(2, 1), pits=p) for p in ([], [(2, 1)]))
    report = audit_agent(walkers.Desperate, [easy] * 19 + [risky])
    assert report.skills["safety"] == pytest.approx(0.95 * 0.8)


def test_climbing_out_earns_no_score_where_no_cave_pays():
    report = audit_agent(climber, 5)
    assert (report.mean > report.par, report.skills["score"], report.mark) == (True, 0, 0)


def test_a_fault_is_never_both_costly_and_free():
    [fault] = audit_agent(climber, 5).faults
    assert "did not lower" in fault.toll
    assert "that cost" not in fault.message


def test_a_cave_shrinks_only_to_a_size_that_was_played():
    large = Cave((7, 6), wumpus=(7, 6), gold=(2, 1), pits=[(5, 5), (4, 4), (3, 4)])
    hopeless = Cave((4, 5), wumpus=(4, 4), gold=(4, 4), pits=[(2, 1)])
    [fault] = audit_agent(walkers.Blind, [large, hopeless], rules="uci").faults
    assert fault.world == Cave((4, 5), wumpus=(4, 5), gold=(2, 1))


def test_a_large_cave_loses_its_pits_quickly():
    pits = [(x, y) for x in range(4, 31) for y in range(4, 31)]
    cave = Cave(30, wumpus=(1, 2), gold=(2, 1), pits=pits)
    fault = audit_agent(lemming, [cave]).faults[0]
    assert not fault.world.pits


def test_among_caves_of_several_sizes_the_size_is_not_known():
    corridor = Cave((3, 1), wumpus=(3, 1), gold=(3, 1))
    assert kinds(audit_agent(lemming, [corridor])) == ["deadly"]
    assert "deadly" not in kinds(audit_agent(lemming, [corridor, Cave.random(seed=0)]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"caves": 0}, "at least one cave"),
        ({"caves": 10**9}, "up to 100,000"),
        ({"caves": [], "size": 5}, "size is for random caves"),
        ({"weights": {"answer": 1}}, "unknown skill 'answer'"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        audit_agent(climber, **arguments)
