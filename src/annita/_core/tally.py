"""One player on many worlds of any game, spread over the cores."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from sys import intern
from typing import Any

from annita._engine import Term, ask
from annita.errors import InputError

MAX_WORLDS = 10_000_000

# An agent gets a new process for each batch, which costs as much as this many small worlds.
_SHORTEST_BATCH = 25


@dataclass(frozen=True)
class Tally:
    """For each world its outcome and the game's count; the worlds with an error; the time."""

    outcomes: tuple[Any, ...]
    counts: list[int]
    errors: int
    seconds: float


def listed_batches(terms: list[Term], side: int) -> list[Term]:
    return [Term("listed", terms[part.start : part.stop]) for part in _parts(len(terms), side)]


def seeded_batches(count: int, side: int, seed: int, options: list[Term]) -> list[Term]:
    return [Term("seeded", side, seed + p[0], seed + p[-1], options) for p in _parts(count, side)]


def strategy_batch(game: str, strategy: str, options: list[Term], batch: Term) -> Any:
    return ask(game, "tally", batch, Term("strategy", Term(strategy)), options)


def tally(replies: Sequence[Any]) -> Tally:
    """The sum of Prolog's `replies`, one for each batch."""
    return Tally(
        tuple(intern(name) for reply in replies for name in reply["outcomes"][1:-1].split(",")),
        [count for reply in replies for count in json.loads(reply["counts"])],
        sum(reply["errors"] for reply in replies),
        sum(reply["seconds"] for reply in replies),
    )


def must_be_a_count(count: int) -> int:
    if not 1 <= count <= MAX_WORLDS:
        raise InputError(f"the number of worlds is {count:,}; it must be from 1 to {MAX_WORLDS:,}")
    return count


def _parts(count: int, side: int) -> Iterator[range]:
    """Enough batches to keep the cores busy to the end, and none so long as to stall the bar."""
    wanted = max(must_be_a_count(count) // 16, _SHORTEST_BATCH)
    length = max(1, min(wanted, 20_000 // max(1, side**2)))
    return (range(start, min(start + length, count)) for start in range(0, count, length))
