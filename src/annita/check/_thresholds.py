"""From a mean score to a mark, by the thresholds that a teacher sets."""

import math
from collections.abc import Mapping
from itertools import pairwise

from annita.check.marks import must_be_a_scale, number
from annita.errors import InputError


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
