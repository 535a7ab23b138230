"""Many agents on the same many caves, in batches that are the same for any number of workers."""

import hashlib
import threading
import time
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from sys import intern
from typing import Protocol

from annita._base.parallel import Progress, run_jobs
from annita._base.workers import Workers
from annita._core.confinement import confinement
from annita.walk._agent import Agent, Failure, OwnObject
from annita.walk._cave import Cave
from annita.walk._game import Outcome
from annita.walk._referee import Play, seated
from annita.walk._rules import Rules

HANGS_TO_GIVE_UP = 10

_MOST_FAILURES = 20

# The number of an agent, and of one of its batches.
Batch = tuple[int, int]


class Caves(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> Sequence[Cave]: ...


@dataclass(frozen=True)
class Plays:
    """An agent's `scores` and `outcomes`, cave by cave.

    `failures` has the first of each kind and place, with the index of its cave.
    """

    scores: Sequence[float]
    outcomes: Sequence[Outcome]
    failures: Sequence[tuple[int, Failure]] = ()
    seconds: float = field(default=0.0, compare=False)

    @property
    def errors(self) -> int:
        return self.outcomes.count("error")

    @property
    def is_hopeless(self) -> bool:
        """Whether the first cave shows that the file does not load, or it was given up on."""
        return any(
            failure.kind == "given-up" or (failure.kind, index) == ("load-error", 0)
            for index, failure in self.failures
        )


def luck_of(seed: int, index: int) -> int:
    """What seeds the agent's `random` in a cave. The cave's own seed would give the cave away."""
    digest = hashlib.blake2s(b"%d %d" % (seed, index), digest_size=4).digest()
    return int.from_bytes(digest, "big") >> 1


def play_all(
    agents: Sequence[Agent | OwnObject],
    caves: Caves,
    rules: Rules,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    done: Mapping[Batch, Plays] | None = None,
    on_batch: Callable[[int, int, Plays], object] | None = None,
) -> list[Plays]:
    """`on_batch` hears of each finished batch, in any thread. Those in `done` are not played."""
    results = dict(done or {})
    # Long enough to pay for a new process, and short enough to keep the cores busy to the end.
    length = min(max(250, -(-len(caves) // 8)), 2000)
    starts = range(0, len(caves), length)
    hopeless: set[int] = set()
    plays_here = threading.Lock()

    def play(batch: Batch) -> None:
        number, start = batch[0], starts[batch[1]]
        if number in hopeless:
            return
        agent, part = agents[number], caves[start : start + length]
        job = partial(_play_batch, agent, rules, list(part), seed, start)
        if isinstance(agent, Agent):
            confinement(agent.confine)
        plays: Plays | None
        if plays_here.acquire(blocking=False):
            try:
                plays = job(lambda: number in hopeless)
            finally:
                plays_here.release()
        elif (plays := others.call(job, lambda: number in hopeless)) is None:
            return
        if start == 0 and plays.is_hopeless:
            hopeless.add(number)
        if start == 0 or number not in hopeless:
            results[batch] = plays
            if on_batch:
                on_batch(*batch, plays)

    def tell(*_: int) -> None:
        if progress:
            left = (batch for batch in waiting if batch not in results and batch[0] not in hopeless)
            progress(len(starts) * len(agents) - sum(1 for _ in left), len(starts) * len(agents))

    hopeless.update(n for (n, part), plays in results.items() if part == 0 and plays.is_hopeless)
    batches = ((number, part) for part in range(len(starts)) for number in range(len(agents)))
    waiting = [batch for batch in batches if batch not in results]
    apart = [batch for batch in waiting if isinstance(agents[batch[0]], Agent)]
    with Workers() as others:
        run_jobs(play, apart, workers=workers, progress=tell)
    for batch in waiting:
        if isinstance(agents[batch[0]], OwnObject):
            play(batch)
            tell()
    return [
        _joined([results[number, 0], _deaths(rules, len(caves) - len(results[number, 0].scores))])
        if number in hopeless
        else _joined([results[number, part] for part in range(len(starts))])
        for number in range(len(agents))
    ]


def _play_batch(
    agent: Agent | OwnObject,
    rules: Rules,
    caves: Sequence[Cave],
    seed: int,
    first: int,
    is_needless: Callable[[], bool] = bool,
) -> Plays:
    """The first batch stops early for an agent that hangs in each of its first caves."""
    start = time.perf_counter()
    plays: list[Play] = []
    hangs = 0
    with seated(agent, rules, caves) as play:
        for index, cave in enumerate(caves, first):
            if is_needless():
                break
            plays.append(played := play(cave, luck_of(seed, index)))
            hangs += played.failure is not None and played.failure.kind == "timeout"
            if played.failure and hangs == index + 1 == HANGS_TO_GIVE_UP:
                said = f"It hung in each of its first {hangs} caves, so the rest count as deaths."
                given_up = replace(played.failure, kind="given-up", message=said)
                plays[-1] = played._replace(failure=given_up)
                break
    return Plays(
        array("d", [played.score for played in plays]),
        [played.outcome for played in plays],
        _distinct((n, played.failure) for n, played in enumerate(plays, first) if played.failure),
        time.perf_counter() - start,
    )


def _deaths(rules: Rules, count: int) -> Plays:
    outcome: Outcome = "error"
    return Plays([-rules.death_cost] * count, [outcome] * count)


def _joined(parts: Sequence[Plays]) -> Plays:
    return Plays(
        array("d", (score for part in parts for score in part.scores)),
        [intern(outcome) for part in parts for outcome in part.outcomes],  # type: ignore[misc]
        _distinct(failure for part in parts for failure in part.failures),
        sum(part.seconds for part in parts),
    )


def _distinct(failures: Iterable[tuple[int, Failure]]) -> list[tuple[int, Failure]]:
    """Where a loop was caught is a matter of chance, so one hang stands for all."""
    first: dict[object, tuple[int, Failure]] = {}
    for index, failure in failures:
        place = "" if failure.kind == "timeout" else failure.place
        first.setdefault((failure.kind, place), (index, failure))
    return list(first.values())[:_MOST_FAILURES]
