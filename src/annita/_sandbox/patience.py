"""When to hurry a program that keeps breaking down, and when to give up on it."""

import math
from dataclasses import dataclass

from annita._sandbox.session import Breakdown

_FIRST_PLAYS = 10


def hurried_limit(limit: float, slowest: float = 0) -> float:
    """The seconds for a program in a hurry, whose `slowest` sound play is known."""
    return min(limit, max(limit / 10, 10 * slowest, 0.2))


@dataclass
class Patience:
    """Counts a program's plays, which have `limit` seconds each.

    After `hurry_after` hangs it gets less time, so that it holds up no class. It is played no
    further after `most_hangs` hangs or `most_restarts` new processes, or if each of its first
    plays has cost it its process.
    """

    limit: float
    hurry_after: int
    most_hangs: float = math.inf
    most_restarts: float = math.inf
    plays: int = 0
    hangs: int = 0
    restarts: int = 0
    seconds: float = 0.0
    slowest: float = 0.0

    @property
    def is_hurried(self) -> bool:
        return self.hangs >= self.hurry_after

    @property
    def allowed(self) -> float:
        """The seconds for the next play."""
        return hurried_limit(self.limit, self.slowest) if self.is_hurried else self.limit

    def charge(self, seconds: float, *, is_sound: bool = True) -> None:
        self.seconds += seconds
        if is_sound:
            self.slowest = max(self.slowest, seconds)

    def count_play(self, breakdown: Breakdown | None) -> None:
        self.plays += 1
        if breakdown:
            self.hangs += breakdown.kind == "timeout"
            self.restarts += breakdown.ended

    @property
    def never_played(self) -> bool:
        return self.restarts == self.plays == _FIRST_PLAYS

    @property
    def is_exhausted(self) -> bool:
        is_over = self.hangs >= self.most_hangs or self.restarts >= self.most_restarts
        return is_over or self.never_played
