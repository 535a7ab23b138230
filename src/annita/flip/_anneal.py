"""Simulated annealing of the row signs, for a batch of chains.

The columns always take their best signs, so only the rows move. Negating a row with entries e
(its sign included) turns each column sum s into s - 2e, which lowers |s| by
e * clip(s, -2, 2) - max(2 - |s|, 0). One matrix product thus prices many rows of all chains.
A part of the rows moves at once; the few of them that flip hardly disturb each other.
"""

import itertools
import math
import time

import numpy as np
from numpy.typing import NDArray

from annita.flip._record import Record, Work
from annita.flip.tables import signs_of

Floats = NDArray[np.float32]

_HOT, _COLD = 0.7, 0.12  # temperatures, as fractions of a random row's typical sum
_PARTS = 5
_MAX_PART_CELLS = 2**22
_FIRST_SWEEPS = 32
_QUENCH_SWEEPS = 3


class Annealer:
    """Offers what it finds to `record`. A round that a deadline would cut short cools faster."""

    def __init__(self, record: Record, seed: int | None) -> None:
        self._record = record
        self._random = np.random.default_rng(seed)
        self._matrix = record.matrix.astype(np.float32)
        height, width = record.matrix.shape
        self._chains = max(1, min(12, 2**17 // width))
        self._part = max(1, min(math.ceil(height / _PARTS), _MAX_PART_CELLS // width))
        self._move_cost = 2e-5 + self._chains * width * (1e-9 + 1e-10 * self._part)

    def warm_up(self, deadline: float) -> Work:
        """One short round, which as a rule solves a small or an easy table."""
        return self._round(_FIRST_SWEEPS, deadline)

    def persist(self, deadline: float) -> Work:
        """Rounds without end, ever longer up to a length that suits the table."""
        longest = max(_FIRST_SWEEPS, len(self._matrix) ** 2 // 8)
        for number in itertools.count(1):
            yield from self._round(min(_FIRST_SWEEPS * 6 ** min(number, 12), longest), deadline)

    def _round(self, sweeps: int, deadline: float) -> Work:
        height, width = self._matrix.shape
        heads = self._random.integers(2, size=(self._chains, height), dtype=np.bool_)
        signs = signs_of(heads).astype(np.float32)
        sums = signs @ self._matrix
        start = time.monotonic()
        sweep = quenched = 0
        while quenched < _QUENCH_SWEEPS:
            elapsed = time.monotonic() - start
            cooling_time = 0.98 * (deadline - start) - (_QUENCH_SWEEPS + 3) * elapsed / (sweep or 1)
            done = max(sweep / sweeps, elapsed / cooling_time) if cooling_time > 0 else 1
            temperature = (_HOT + (_COLD - _HOT) * done) * math.sqrt(width) if done < 1 else 0
            bearable = temperature * self._random.standard_exponential(signs.shape, np.float32)
            for top in range(0, height, self._part):
                rows = slice(top, top + self._part)
                _move(self._matrix[rows], signs[:, rows], sums, bearable[:, rows])
                yield self._move_cost
            sweep += 1
            quenched += done >= 1
            if done >= 1 or (done > 0.5 and sweep % 4 == 0):
                self._offer_best(signs, sums)

    def _offer_best(self, signs: Floats, sums: Floats) -> None:
        values = np.abs(sums).sum(axis=1, dtype=np.float64)
        if values.max() > self._record.value:
            self._record.offer(signs_of(signs[values.argmax()] > 0))


def _move(rows: Floats, signs: Floats, sums: Floats, bearable: Floats) -> None:
    """In each chain, negate the rows that lose less value than is `bearable`."""
    clipped = sums.clip(-2, 2)
    losses = signs * (clipped @ rows.T)
    losses -= 2 * sums.shape[1] - np.abs(clipped, out=clipped).sum(axis=1, keepdims=True)
    changes = -2 * signs * (losses < bearable)
    signs += changes
    sums += changes @ rows
