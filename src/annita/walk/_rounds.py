"""Many agents on the same many caves, in batches that are the same for any number of workers."""

import hashlib
import threading
import time
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from itertools import compress
from sys import intern
from typing import Any, Protocol

from annita._base.parallel import Progress, run_jobs
from annita._base.workers import Workers
from annita._sandbox.confinement import confinement
from annita.walk._agents.agent import Agent, Failure, OwnObject
from annita.walk._agents.referee import Play, seated
from annita.walk._cave import Cave
from annita.walk._game import Outcome
from annita.walk._journal import Page
from annita.walk._rules import Rules

LOSSES_TO_GIVE_UP = 10
_MOST_FAILURES = 20
_SECONDS_BETWEEN_NOTES = 0.25

# The number of an agent, and of one of its batches.
Batch = tuple[int, int]
OnMishap = Callable[[Agent | OwnObject, Exception], object]


class Caves(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> Sequence[Cave]: ...


@dataclass(frozen=True)
class Plays:
    """An agent's `scores` and `outcomes`, cave by cave.

    `failures` has the first of each kind and place, with the index of its cave. So many of the
    caves are `resumed` from a journal.
    """

    scores: Sequence[float]
    outcomes: Sequence[Outcome]
    failures: Sequence[tuple[int, Failure]] = ()
    seconds: float = field(default=0.0, compare=False)
    resumed: int = field(default=0, compare=False)

    @property
    def errors(self) -> int:
        return self.outcomes.count("error")

    @property
    def is_hopeless(self) -> bool:
        """Whether the first cave shows that the file does not load, or it was given up on."""
        return any(
            failure.kind == "abandoned" or (failure.kind, index) == ("load-error", 0)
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
    pages: Sequence[Page] = (),
    on_mishap: OnMishap | None = None,
) -> list[Plays]:
    """Each agent's games are noted on its page of `pages`. Those already there are not played.

    With `on_mishap`, a fault of ours in a file's games does not stop the others. They are tried
    once more, and then it hears of the fault, and the agent's plays are deaths that mean nothing.
    """
    pages = pages or [Page()] * len(agents)
    results: dict[Batch, Plays] = {}
    begun: dict[Batch, Plays] = {}
    # Long enough to pay for a new process, and short enough to keep the cores busy to the end.
    length = min(max(500, -(-len(caves) // 8)), 2000)
    starts = range(0, len(caves), length)
    hopeless: set[int] = set()
    plays_here = threading.Lock()

    def play(batch: Batch) -> None:
        number, start = batch[0], starts[batch[1]]
        if number in hopeless:
            return
        agent, part = agents[number], list(caves[start : start + length])
        job = partial(_play_batch, agent, rules, part, seed, start, begun[batch], pages[number])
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

    def attempt(batch: Batch) -> Exception | None:
        try:
            play(batch)
        except Exception as error:
            if on_mishap is None:
                raise
            return error
        return None

    def tell(*_: int) -> None:
        if progress:
            left = (batch for batch in waiting if batch not in results and batch[0] not in hopeless)
            progress(len(starts) * len(agents) - sum(1 for _ in left), len(starts) * len(agents))

    for number, page in enumerate(pages):
        records = page.read()
        for part, start in enumerate(starts):
            end = min(start + length, len(caves))
            begun[number, part] = noted = _noted(records, start, end)
            if noted.resumed == end - start or noted.is_hopeless:
                results[number, part] = noted
    hopeless.update(n for (n, part), plays in results.items() if part == 0 and plays.is_hopeless)
    batches = ((number, part) for part in range(len(starts)) for number in range(len(agents)))
    waiting = [batch for batch in batches if batch not in results]
    apart = [batch for batch in waiting if isinstance(agents[batch[0]], Agent)]
    with Workers() as others:
        mishaps = run_jobs(attempt, apart, workers=workers, progress=tell)
    # A passing shortage, of memory or of disk, may be over once the others are done.
    for batch in compress(apart, mishaps):
        if on_mishap and (error := attempt(batch)):
            on_mishap(agents[batch[0]], error)
            hopeless.add(batch[0])
            results[batch[0], 0] = _joined([])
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
    begun: Plays,
    page: Page,
    is_needless: Callable[[], bool] = lambda: False,  # a worker process is killed instead
) -> Plays:
    """The first batch stops early for an agent that hangs or dies in each of its first caves."""
    notes = _Notes(page, first + begun.resumed)
    hangs = 0
    with seated(agent, rules, caves) as play:
        for index, cave in enumerate(caves[begun.resumed :], first + begun.resumed):
            if is_needless():
                break
            played = play(cave, luck_of(seed, index))
            hangs += played.failure is not None and played.failure.kind == "timeout"
            losses = play.seat.lost_processes
            if played.failure and losses == index + 1 == LOSSES_TO_GIVE_UP:
                did = "hung" if hangs == losses else "had to be started anew"
                said = f"It {did} in each of its first {losses} caves, so the rest count as deaths."
                abandoned = replace(played.failure, kind="abandoned", message=said)
                notes.plays.append(played._replace(failure=abandoned))
                break
            notes.plays.append(played)
            # A row of losses is noted whole, so that an interruption does not break it.
            if losses <= index and time.perf_counter() > notes.since + _SECONDS_BETWEEN_NOTES:
                notes.write()
    notes.write()
    return _joined([begun, *notes.written])


class _Notes:
    """Puts the latest `plays` on a page, under the index of the first one's cave."""

    def __init__(self, page: Page, index: int) -> None:
        self._page, self._index = page, index
        self.plays: list[Play] = []
        self.written: list[Plays] = []
        self.since = time.perf_counter()

    def write(self) -> None:
        scores, outcomes = [p.score for p in self.plays], [p.outcome for p in self.plays]
        failures = _distinct(
            (n, p.failure) for n, p in enumerate(self.plays, self._index) if p.failure
        )
        seconds = time.perf_counter() - self.since
        # What keeps a file from loading, such as a missing package, may be mended outside it.
        if scores and all(failure.kind != "load-error" for _, failure in failures):
            spelt = [(index, asdict(failure)) for index, failure in failures]
            self._page.write(self._index, [scores, outcomes, spelt, seconds])
        self.written.append(Plays(scores, outcomes, failures, seconds))
        self._index += len(scores)
        self.plays, self.since = [], self.since + seconds


def _noted(records: Mapping[int, Any], index: int, end: int) -> Plays:
    """The games from `index` on, up to the first that is missing."""
    parts = []
    while index < end and index in records:
        scores, outcomes, spelt, seconds = records[index]
        failures = [(cave, Failure(**failure)) for cave, failure in spelt]
        parts.append(Plays(scores, outcomes, failures, seconds, len(scores)))
        index += len(scores)
    return _joined(parts)


def _deaths(rules: Rules, count: int) -> Plays:
    outcome: Outcome = "error"
    return Plays([-rules.death_cost] * count, [outcome] * count)


def _joined(parts: Sequence[Plays]) -> Plays:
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
