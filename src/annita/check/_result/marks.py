"""The arithmetic of marks, and how their numbers are written."""

import math
from collections.abc import Mapping
from itertools import pairwise

from annita.errors import InputError


def chosen_weights(
    defaults: Mapping[str, float], changes: Mapping[str, float] | None
) -> dict[str, float]:
    """Each skill's share of the mark. A skill that is not in `changes` keeps its default."""
    by_lower_case = {skill.lower(): skill for skill in defaults}
    weights = dict(defaults)
    for skill, weight in (changes or {}).items():
        weights[by_lower_case.get(skill, skill)] = weight
    for skill, weight in weights.items():
        if skill not in defaults:
            raise InputError(f"unknown skill {skill!r}; choose from {', '.join(defaults)}")
        if not 0 <= weight < 1e9:
            raise InputError(f"the weight of {skill} is {weight:g}; it must be 0 or more")
    total = sum(weights.values())
    if not total:
        raise InputError("every weight is 0; at least one skill must count")
    return {skill: weight / total for skill, weight in weights.items()}


def must_be_a_scale(out_of: float) -> float:
    if not 0 < out_of < math.inf:
        raise InputError(f"a mark cannot be out of {out_of:g}; name a number above 0")
    return out_of


def points(mark: float, out_of: float) -> float:
    """To two decimals, as the platforms keep them."""
    return min(math.floor(mark * out_of * 100 + 0.5 + 1e-6) / 100, out_of)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def mark_text(mark: float | None, out_of: float) -> str:
    return "" if mark is None else number(points(mark, out_of))


def cost_text(cost: float) -> str:
    """Small costs get a second decimal, and none reads as -0."""
    return f"{round(cost, 2) + 0.0:,.{2 if abs(cost) < 0.095 else 1}f}"


def share_text(share: float) -> str:
    """Only a skill without a fault reads as 100 %."""
    return f"{min(round(100 * share), 99 if share < 1 else 100)}%"


class Thresholds:
    """`marks` has the mark that each mean score earns, by default `out_of` the highest."""

    def __init__(self, marks: Mapping[float, float], out_of: float | None = None) -> None:
        self.steps = sorted((float(score), float(mark)) for score, mark in marks.items())
        for score, mark in self.steps:
            if not (math.isfinite(score) and 0 <= mark < math.inf):
                raise InputError(
                    f"a score of {score:g} cannot earn {mark:g}; a mark is a number from 0 up"
                )
        for (low, better), (high, worse) in pairwise(self.steps):
            if worse < better:
                raise InputError(
                    f"a score of {high:g} would earn {worse:g}, and the lower {low:g} would earn "
                    f"{better:g}; write each threshold as SCORE=MARK"
                )
        top = self.steps[-1][1] if self.steps else 0
        if not top:
            raise InputError("no threshold earns a mark above 0")
        self.out_of = must_be_a_scale(top if out_of is None else out_of)
        if top > self.out_of:
            raise InputError(f"a mark of {top:g} cannot be given out of {self.out_of:g}")

    def share(self, mean: float) -> float:
        """From 0 to 1. A mean on a threshold reaches it, however its sum was rounded."""
        reached = (mark for score, mark in self.steps if mean >= score - 1e-9)
        return max(reached, default=0) / self.out_of

    def __str__(self) -> str:
        steps = (f"{number(mark)} from {score:g}" for score, mark in reversed(self.steps))
        return f"Marks out of {number(self.out_of)}, by mean score: {', '.join(steps)}, else 0."
