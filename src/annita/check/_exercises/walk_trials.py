"""A walking agent's plays with their verdicts, and the smallest cave that shows a fault."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from annita._engine import Term, ask
from annita._sandbox.patience import Patience
from annita.check._result import Fault
from annita.walk import Cave, Failure, Rules
from annita.walk._agents.referee import Play
from annita.walk._cave import cave_from_json, cave_term
from annita.walk._rules import rule_terms
from annita.walk._run import world_term

_GAME = "walk_audit"
_BATCH = 100
_MAX_ACTIONS_ASTRAY = 50_000
_MAX_SHRINKING_PLAYS = 60

# What counts as the same fault: its kind, and for a crash the file and line.
Key = tuple[str, str | None, int | None]


class WalkFault(NamedTuple):
    """One fault in one walk, after `step` actions. The kind "failure" is the agent's breakdown."""

    kind: str
    step: int
    cost: float
    message: str
    hint: str


class Trial(NamedTuple):
    """A `play`, with the verdict of `walk/audit.pl` on its first try.

    `par` is the `score` of `complete`. `skills` is as in `walk/skills.pl`.
    """

    cave: Cave
    luck: int
    play: Play
    faults: list[WalkFault]
    score: int
    par: float
    skills: Mapping[str, str]

    def keyed_faults(self) -> list[tuple[Key, WalkFault]]:
        judged = (fault for fault in self.faults if fault.kind != "failure")
        found: list[tuple[Key, WalkFault]] = [((fault.kind, None, None), fault) for fault in judged]
        if failure := self.play.failure:
            # The failure may have come after the first try.
            lost = self.score - self.play.score
            later = WalkFault("failure", len(self.play.actions[0]), lost, "", "")
            fault = next((f for f in self.faults if f.kind == "failure"), later)
            found.append((key_of(failure), fault))
        return found


def key_of(failure: Failure | Fault) -> Key:
    """A loop is stopped at any of its lines."""
    if failure.kind == "timeout":
        return failure.kind, None, None
    return failure.kind, failure.file, failure.line


class Example(NamedTuple):
    trial: Trial
    fault: WalkFault

    def bulk(self) -> tuple[int, int]:
        cave = self.trial.cave
        return cave.width * cave.height, len(cave.pits) + self.fault.step


@dataclass(frozen=True)
class Examiner:
    """Lets an agent `play`, and has it judged by `rules`. `patience` counts those plays."""

    play: Callable[[Cave, int], Play]
    rules: Rules
    patience: Patience
    tries: int = 1

    def clock(self) -> float:
        """How many of its time limits for a whole cave the agent has used up."""
        return self.patience.seconds / (self.patience.limit * self.tries)

    def trials(self, caves: Iterable[tuple[Cave, int]], until: float = math.inf) -> list[Trial]:
        """Ends early for an agent that does not load, or often hangs or never ends its walk.

        So it does, like a tournament, if each of the first caves costs the agent its process.
        """
        played, astray = [], 0
        for cave, luck in caves:
            play = self.play(cave, luck)
            played.append((cave, luck, play))
            kind = play.failure and play.failure.kind
            astray += len(play.actions[0]) if play.outcome == "limit" else 0
            if kind == "load-error" or astray >= _MAX_ACTIONS_ASTRAY:
                break
            if self.clock() > until or self.patience.is_exhausted:
                break
        parts = (played[first : first + _BATCH] for first in range(0, len(played), _BATCH))
        return [trial for part in parts for trial in self._judged(part)]

    def _judged(self, played: list[tuple[Cave, int, Play]]) -> Iterable[Trial]:
        terms = [
            Term("play", cave_term(c), p.actions[0], Term("failed" if p.failure else "unfinished"))
            for c, _, p in played
        ]
        verdicts = ask(_GAME, "audit", rule_terms(self.rules), terms)
        for each, verdict in zip(played, verdicts, strict=True):
            yield Trial(*each, [WalkFault(*fault) for fault in verdict.pop("faults")], **verdict)

    def smallest(
        self, key: Key, examples: Sequence[Example], sizes: Sequence[tuple[int, int]], until: float
    ) -> Example:
        """It costs at least half the usual, so that the replay shows what there was to lose."""
        if key[0] in ("timeout", "load-error"):
            return examples[0]
        usual = sum(example.fault.cost for example in examples) / len(examples)
        least_cost = min(usual / 2, usual)  # a lucky fault has a negative cost
        best = min((e for e in examples if e.fault.cost >= least_cost), key=Example.bulk)
        plays_left, size_terms = _MAX_SHRINKING_PLAYS, [Term("size", *size) for size in sizes]
        while plays_left and self.clock() <= until:
            world = world_term(best.trial.cave, self.rules)
            for cave in map(cave_from_json, ask(_GAME, "smaller", world, size_terms, plays_left)):
                plays_left -= 1
                [trial] = self.trials([(cave, best.trial.luck)])
                if trial.play.failure and trial.play.failure.kind == "timeout":
                    return best
                shown = (
                    Example(trial, fault) for other, fault in trial.keyed_faults() if other == key
                )
                found = next((e for e in shown if e.fault.cost >= least_cost), None)
                if found and found.bulk() < best.bulk():
                    best = found
                    break
                if self.clock() > until:
                    return best
            else:
                break
        return best
