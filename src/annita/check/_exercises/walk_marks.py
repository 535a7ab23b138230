"""The skills of a walking agent. Each one below 100% comes with the faults that lowered it."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from annita._base.text import counted
from annita._core.intervals import mean_interval
from annita.check._exercises.walk_trials import Trial
from annita.check._result import Fault
from annita.walk import Rules

WEIGHTS = {"score": 0.5, "safety": 0.15, "exploring": 0.15, "arrow": 0.1, "routes": 0.1}

# An agent that seldom gets as far as a skill cannot earn it in a few caves.
_LEAST_TESTED = 0.4
# As in the other exercises, a rare fault must show in the mark if it can kill.
_MOST_IF_UNSAFE = 0.8


class Skill(NamedTuple):
    share: float
    why: str = ""


def skills_of(trials: list[Trial], faults: Sequence[Fault], rules: Rules) -> dict[str, Skill]:
    score = _score(trials, faults, rules)
    return {name: score if name == "score" else _skill(name, trials, score) for name in WEIGHTS}


def _score(trials: list[Trial], faults: Sequence[Fault], rules: Rules) -> Skill:
    """From 0 for climbing out at once to 1 for the mean of `complete`. Bad luck costs nothing."""
    if faults and not any("F" in actions for trial in trials for actions in trial.play.actions):
        return Skill(0.0, "it never leaves the start")
    gaps = [trial.par - trial.play.score for trial in trials]
    lost, cause = min(fmean(gaps), sum(fault.cost or 0 for fault in faults)), "its faults"
    if rules.tries > 1 and (faults or mean_interval(gaps)[0] > 0):
        lost, cause = fmean(gaps), "its faults and its later tries"
    if lost <= 0:
        return Skill(1.0)
    at_stake = max(0, fmean(trial.par for trial in trials) + rules.action_cost)
    return Skill(
        max(0.0, 1 - lost / at_stake) if at_stake else 0.0,
        f"{cause} put it {lost:.1f} points a cave behind `complete`, which gains {at_stake:.1f} "
        "over climbing out at once",
    )


def _skill(name: str, trials: list[Trial], score: Skill) -> Skill:
    """A trial's result is "shown", "untested", or the kind of fault by which the skill failed."""
    results = Counter(trial.skills[name] for trial in trials if name in trial.skills)
    if not (called := results.total()):
        return Skill(score.share, "no cave called for it, so it follows `score`")
    shown, untested = results.pop("shown", 0), results.pop("untested", 0)
    tested, whys = called - untested, []
    if results:
        kinds, caves = " or ".join(f"`{kind}`" for kind in results), counted(tested, "cave")
        whys.append(f"{kinds} in {results.total():,} of the {caves} that tested it")
    untried = (trial for trial in trials if trial.skills.get(name) == "untested")
    stops = Counter(key[0] for trial in untried for key, _ in trial.keyed_faults()[-1:])
    needed = _LEAST_TESTED * called if stops else 0
    if tested < needed:
        whys.append(
            f"faults such as `{stops.most_common()[0][0]}` kept it from getting that far in "
            f"{untested:,} of the {counted(called, 'cave')} that called for it"
        )
    share = shown / max(tested, needed) if tested or needed else 1.0
    if name == "safety" and results:
        share *= _MOST_IF_UNSAFE
        whys.append(f"any such fault also costs {1 - _MOST_IF_UNSAFE:.0%} of what is left")
    return Skill(share, "; ".join(whys))
