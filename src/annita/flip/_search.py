"""`best`: choosing among the methods, sharing the time between them, and stopping."""

import math
import time
from collections.abc import Callable
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from annita.errors import InputError
from annita.flip import _branch
from annita.flip._anneal import Annealer
from annita.flip._enumerate import enumerate_signs, enumeration_cost
from annita.flip._exercise import descend
from annita.flip._record import Record, Work
from annita.flip._solution import Solution
from annita.flip._spectral import spectral_ceiling
from annita.flip.tables import Pair, signs_of

_REPORT_INTERVAL = 0.1
_TRIVIAL_SECONDS = 0.005
_WARM_UP_SHARE, _SPECTRAL_SHARE = 0.3, 0.15  # at most, of the time limit
_ANNEALING_SHARE = 0.08  # of the time that a proof takes
_BRANCH_SHARE = 0.2  # of the time that enumeration would take
_FASTEST_MACHINE = 3  # how far a machine may outrun the cost formulas
_MAX_BRANCH_ASPECT = 4  # the wider a table, the less branch and bound prunes


def best(
    a: ArrayLike,
    b: ArrayLike,
    *,
    time_limit: float | None = 10,
    seed: int | None = 0,
    progress: Callable[[Solution], object] | None = None,
) -> Solution:
    """The flips with the lowest score found in `time_limit` seconds, and a lower bound.

    It returns as soon as the score is proved `optimal`; with `time_limit=None`, only then.
    `losOp` runs first, whatever the limit, so the score is never worse than its score.
    A `seed` gives the same flips every time unless the time limit comes into play; `None` draws
    a fresh one. `progress` gets the best solution so far: after `losOp`, at each improvement,
    and about ten times a second. Keep the last to have an answer after a `KeyboardInterrupt`.
    """
    start = time.monotonic()
    deadline = start + _checked_seconds(time_limit)
    if seed is not None and (not isinstance(seed, Integral) or seed < 0):
        raise InputError(f"the seed must be a whole number from 0 up, not {seed!r}")
    pair = Pair.of(a, b)
    row_signs, column_signs, _ = descend(pair.agreement)
    if _is_tall(pair):
        record = Record(np.ascontiguousarray(pair.agreement.T), column_signs)
    else:
        record = Record(pair.agreement, row_signs)

    work = _plan(record, deadline, seed)
    reported, next_report = None, start
    while True:
        now = time.monotonic()
        if progress and (now >= next_report or reported != (record.value, record.ceiling)):
            reported, next_report = (record.value, record.ceiling), now + _REPORT_INTERVAL
            progress(_solution(pair, record))
        if record.proved or now >= deadline:
            return _solution(pair, record)
        next(work, None)


def _plan(record: Record, deadline: float, seed: int | None) -> Work:
    """All the work on a table. It ends only with a proof."""
    start = time.monotonic()
    seconds = deadline - start
    if enumeration_cost(record.matrix) < _TRIVIAL_SECONDS:
        yield from enumerate_signs(record)
        return
    annealer = Annealer(record, seed)
    yield from annealer.warm_up(start + _WARM_UP_SHARE * seconds)
    yield from spectral_ceiling(record, _SPECTRAL_SHARE * seconds)
    annealing = annealer.persist(deadline)
    # Annealing keeps a share: a good record prunes, and the proof may not finish in time.
    owed = _TRIVIAL_SECONDS
    for cost in _proof(record, seconds):
        yield cost
        owed += _ANNEALING_SHARE * cost
        while owed > 0:
            cost = next(annealing)
            owed -= cost
            yield cost
    if not record.proved:
        yield from annealing


def _proof(record: Record, seconds: float) -> Work:
    """The exact methods that stand a chance in `seconds`, if there are any."""
    height, width = record.matrix.shape
    enumeration = enumeration_cost(record.matrix)
    can_enumerate = enumeration < _FASTEST_MACHINE * seconds
    if height <= _branch.MAX_ROWS and width <= _MAX_BRANCH_ASPECT * height:
        # Nearly orthogonal rows defeat the pruning, which shows only by trying.
        allowance = _BRANCH_SHARE * enumeration if can_enumerate else math.inf
        for cost in _branch.branch_and_bound(record):
            yield cost
            allowance -= cost
            if allowance < 0:
                break
    if can_enumerate and not record.proved:
        yield from enumerate_signs(record)


def _solution(pair: Pair, record: Record) -> Solution:
    short, long = record.signs, signs_of(record.sums >= 0)
    # Negating every line gives the same table, so take the way with fewer flips.
    if int(short.sum()) + int(np.sign(record.sums).sum()) < 0:
        short, long = -short, signs_of(record.sums <= 0)
    rows, columns = (long, short) if _is_tall(pair) else (short, long)
    cells = record.matrix.size
    return Solution(pair, rows, columns, (cells - record.value) // 2, (cells - record.ceiling) // 2)


def _is_tall(pair: Pair) -> bool:
    return bool(pair.start.shape[0] > pair.start.shape[1])


def _checked_seconds(time_limit: object) -> float:
    if time_limit is None:
        return math.inf
    if not isinstance(time_limit, Real) or not float(time_limit) >= 0:
        raise InputError(f"the time limit must be 0 or more seconds, not {time_limit!r}")
    return float(time_limit)
