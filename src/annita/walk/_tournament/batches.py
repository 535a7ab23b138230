"""One player on one batch of caves. The batches are the same for any number of workers."""

import time
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from sys import intern
from typing import Any

from annita._core.tally import strategy_batch, tally
from annita._engine import Term
from annita.walk._agents.agent import Agent, Failure, OwnObject
from annita.walk._agents.referee import Play, referee_for
from annita.walk._cave import GAME, Cave
from annita.walk._game import Outcome, luck_of
from annita.walk._rules import Rules
from annita.walk._tournament.journal import Records

_MOST_FAILURES = 20
_SECONDS_BETWEEN_RECORDS = 0.25


@dataclass(frozen=True)
class Plays:
    """A player's `scores` and `outcomes`, cave by cave. `resumed` counts those from a journal.

    `failures` has the first of each kind and place, with the index of its cave.
    """

    scores: Sequence[float]
    outcomes: Sequence[Outcome]
    failures: Sequence[tuple[int, Failure]] = ()
    seconds: float = 0.0
    resumed: int = 0

    @property
    def is_hopeless(self) -> bool:
        """Whether the first cave shows that the file does not load, or it was given up on."""
        return any(
            failure.kind == "abandoned" or (failure.kind, index) == ("load-error", 0)
            for index, failure in self.failures
        )


def batches_of(count: int) -> list[range]:
    # Long enough to pay for a new process, and short enough to keep the cores busy to the end.
    length = min(max(500, -(-count // 8)), 2000)
    return [range(start, min(start + length, count)) for start in range(0, count, length)]


def play_strategy(name: str, rules: Rules, records: Records, batch: tuple[int, Term]) -> Plays:
    number, caves = batch
    if record := records.read(number):
        return _from_record(record)
    played = tally([strategy_batch(GAME, name, [], caves)])
    scores = [total / rules.tries for total in played.counts]
    return _record(records, number, Plays(scores, played.outcomes, (), played.seconds))


def play_agent(
    agent: Agent | OwnObject,
    rules: Rules,
    caves: Sequence[Cave],
    seed: int,
    first: int,
    records: Records,
) -> Plays:
    """`first` is the index of the first of `caves`. The games are recorded as they finish.

    It stops early for an agent that hangs or dies in each of the tournament's first caves.
    """
    parts: list[Plays] = []
    latest: list[Play] = []
    since = time.perf_counter()
    with referee_for(agent, rules, caves) as referee:
        for index, cave in enumerate(caves, first):
            played = referee(cave, luck_of(seed, index))
            losses = referee.patience.restarts
            gives_up = first == 0 and referee.patience.never_played
            if played.failure and gives_up:
                did = "hung" if referee.patience.hangs == losses else "had to be started anew"
                said = f"It {did} in each of its first {losses} caves, so the rest count as deaths."
                abandoned = replace(played.failure, kind="abandoned", message=said)
                played = played._replace(failure=abandoned)
            latest.append(played)
            seconds = time.perf_counter() - since
            # Losses at the start are recorded together, so that resuming counts them all.
            is_due = seconds > _SECONDS_BETWEEN_RECORDS and losses <= index
            if is_due or gives_up or index + 1 == first + len(caves):
                start = index + 1 - len(latest)
                parts.append(_record(records, start, _plays_of(latest, start, seconds)))
                latest, since = [], since + seconds
            if gives_up:
                break
    return joined(parts)


def _plays_of(plays: list[Play], first: int, seconds: float) -> Plays:
    failures = _distinct((n, play.failure) for n, play in enumerate(plays, first) if play.failure)
    return Plays([p.score for p in plays], [p.outcome for p in plays], failures, seconds)


def _record(records: Records, number: int, plays: Plays) -> Plays:
    # What keeps a file from loading, such as a missing package, may be mended outside it.
    if all(failure.kind != "load-error" for _, failure in plays.failures):
        failures = [(index, asdict(failure)) for index, failure in plays.failures]
        records.write(number, [plays.scores, plays.outcomes, failures, plays.seconds])
    return plays


def _from_record(record: Any) -> Plays:
    scores, outcomes, failures, seconds = record
    return Plays(scores, outcomes, [(n, Failure(**f)) for n, f in failures], seconds, len(scores))


def recorded(records: Records, batch: range) -> Plays:
    """The games of `batch` that are in the journal, up to the first that is missing."""
    parts, index = [], batch.start
    while index in batch and (record := records.read(index)):
        parts.append(_from_record(record))
        index += len(parts[-1].scores)
    return joined(parts)


def deaths(rules: Rules, count: int) -> Plays:
    outcome: Outcome = "error"
    return Plays([-rules.death_cost] * count, [outcome] * count)


def joined(parts: Sequence[Plays]) -> Plays:
    return Plays(
        array("d", (score for part in parts for score in part.scores)),
        [intern(outcome) for part in parts for outcome in part.outcomes],  # type: ignore[misc]
        _distinct(failure for part in parts for failure in part.failures),
        sum(part.seconds for part in parts),
        sum(part.resumed for part in parts),
    )


def _distinct(failures: Iterable[tuple[int, Failure]]) -> list[tuple[int, Failure]]:
    """Where a loop was caught is a matter of chance, so one hang stands for all."""
    first: dict[object, tuple[int, Failure]] = {}
    for index, failure in failures:
        place = "" if failure.kind == "timeout" else failure.place
        first.setdefault((failure.kind, place), (index, failure))
    return list(first.values())[:_MOST_FAILURES]
