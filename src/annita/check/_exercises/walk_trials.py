"""A walking agent's plays with their verdicts, and the smallest cave that shows a fault."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from annita.walk import Cave, Failure, Rules
from annita.walk._agents.referee import Play
from annita.walk._audit import Slip, Verdict, smaller_caves, verdicts
from annita.walk._tournament.batches import LOSSES_TO_GIVE_UP

_MAX_HANGS = 12
_MAX_ACTIONS_ASTRAY = 50_000
_MAX_SHRINKING_PLAYS = 60

# What counts as the same fault: its kind, and for a crash the file and line.
Key = tuple[str, str | None, int | None]


class Trial(NamedTuple):
    cave: Cave
    luck: int
    play: Play
    verdict: Verdict

    def slips(self) -> list[tuple[Key, Slip]]:
        judged = (slip for slip in self.verdict.slips if slip.kind != "failure")
        found: list[tuple[Key, Slip]] = [((slip.kind, None, None), slip) for slip in judged]
        if failure := self.play.failure:
            # The verdict is on the first try, and the failure may have come after that.
            lost = self.verdict.score - self.play.score
            later = Slip("failure", len(self.play.actions[0]), lost, "", "")
            slip = next((s for s in self.verdict.slips if s.kind == "failure"), later)
            found.append((_key(failure), slip))
        return found


def _key(failure: Failure) -> Key:
    """A loop is stopped at any of its lines."""
    if failure.kind == "timeout":
        return failure.kind, None, None
    return failure.kind, failure.file, failure.line


class Example(NamedTuple):
    trial: Trial
    slip: Slip

    def bulk(self) -> tuple[int, int]:
        cave = self.trial.cave
        return cave.width * cave.height, len(cave.pits) + self.slip.step


@dataclass(frozen=True)
class Examiner:
    """Lets an agent `play`, and has it judged by `rules`.

    Its `clock` tells how many of its time limits the agent has used up so far, and
    `losses` how often a failure has cost it its process.
    """

    play: Callable[[Cave, int], Play]
    rules: Rules
    clock: Callable[[], float]
    losses: Callable[[], int]

    def trials(self, caves: Iterable[tuple[Cave, int]], until: float = math.inf) -> list[Trial]:
        """Ends early for an agent that does not load, or often hangs or never ends its walk.

        So it does, like a tournament, if each of the first caves costs the agent its process.
        """
        played, hangs, astray = [], 0, 0
        for cave, luck in caves:
            play = self.play(cave, luck)
            played.append((cave, luck, play))
            kind = play.failure and play.failure.kind
            hangs += kind == "timeout"
            astray += len(play.actions[0]) * (play.outcome == "limit")
            if kind == "load-error" or hangs == _MAX_HANGS or astray >= _MAX_ACTIONS_ASTRAY:
                break
            if self.clock() > until or self.losses() == len(played) == LOSSES_TO_GIVE_UP:
                break
        walks = [(cave, play.actions[0], bool(play.failure)) for cave, _, play in played]
        judged = verdicts(self.rules, walks)
        return [Trial(*each, verdict) for each, verdict in zip(played, judged, strict=True)]

    def smallest(
        self, key: Key, examples: Sequence[Example], sizes: Sequence[tuple[int, int]], until: float
    ) -> Example:
        """It costs at least half the usual, so that the replay shows what there was to lose."""
        if key[0] in ("timeout", "load-error"):
            return examples[0]
        usual = sum(example.slip.cost for example in examples) / len(examples)
        least_cost = min(usual / 2, usual)
        best = min((e for e in examples if e.slip.cost >= least_cost), key=Example.bulk)
        plays_left = _MAX_SHRINKING_PLAYS
        while plays_left and self.clock() <= until:
            for cave in smaller_caves(best.trial.cave, self.rules, sizes, plays_left):
                plays_left -= 1
                [trial] = self.trials([(cave, best.trial.luck)])
                if trial.play.failure and trial.play.failure.kind == "timeout":
                    return best
                shown = (Example(trial, slip) for other, slip in trial.slips() if other == key)
                found = next((e for e in shown if e.slip.cost >= least_cost), None)
                if found and found.bulk() < best.bulk():
                    best = found
                    break
                if self.clock() > until:
                    return best
            else:
                break
        return best
