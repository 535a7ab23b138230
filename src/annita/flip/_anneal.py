"""Simulated annealing of a batch of chains.

Given the columns' signs the rows are independent, and the other way round. So one matrix product
makes a Metropolis move for every row of every chain, and a second does so for the columns.
"""

import itertools
import time

import numpy as np
from numpy.typing import NDArray

from annita.flip._record import Record, Work
from annita.flip._tables import signs_of

Floats = NDArray[np.float32]

_HOT, _COLD = 0.8, 0.15  # temperatures, as fractions of a random line's typical sum
_FIRST_SWEEPS = 32
_MAX_SWEEPS = 4096
_QUENCH_SWEEPS = 3
_CONVERTED_CELLS = 2**21


class Annealer:
    """Offers what it finds to `record`."""

    def __init__(self, record: Record, seed: int | None) -> None:
        self._record = record
        self._random = np.random.default_rng(seed)
        height, width = record.matrix.shape
        self._chains = max(1, min(16, 2**18 // width))
        self._sweep_cost = 2e-5 + self._chains * (4e-9 * (height + width) + 8e-11 * height * width)
        self._matrix: Floats = np.empty((0, 0), np.float32)
        self._noise: Floats = np.empty(0, np.float32)

    def warm_up(self, deadline: float) -> Work:
        """One short round, which as a rule solves a small or an easy table. This comes first."""
        signs = self._record.matrix
        self._matrix = np.empty(signs.shape, np.float32)
        band = max(1, _CONVERTED_CELLS // signs.shape[1])
        for top in range(0, len(signs), band):
            self._matrix[top : top + band] = signs[top : top + band]
            yield 1e-9 * _CONVERTED_CELLS
        # Drawing fresh noise would cost more than the products, so moves read a pool anywhere.
        pool = 2**16 + 2 * self._chains * signs.shape[1]
        self._noise = self._random.standard_exponential(pool, dtype=np.float32)
        yield from self._round(_FIRST_SWEEPS, deadline)

    def persist(self, deadline: float) -> Work:
        """Ever longer rounds without end; one that `deadline` would cut short cools faster."""
        longest = max(_MAX_SWEEPS, len(self._matrix) ** 2 // 4)
        for number in itertools.count(1):
            yield from self._round(min(_FIRST_SWEEPS * 6 ** min(number, 12), longest), deadline)

    def _round(self, sweeps: int, deadline: float) -> Work:
        matrix = self._matrix
        height, width = matrix.shape
        hot, cold = _HOT * (height * width) ** 0.25, _COLD * height**0.5
        rows, columns = self._random_signs(height), self._random_signs(width)
        start = now = time.monotonic()
        sweep = quenched = 0
        while quenched < _QUENCH_SWEEPS:
            # Stop cooling in time to quench.
            reserve = (_QUENCH_SWEEPS + 3) * (now - start) / max(1, sweep)
            available = 0.98 * (deadline - start) - reserve
            done = max(sweep / sweeps, (now - start) / available if available > 0 else 1)
            temperature = hot + (cold - hot) * done if done < 1 else 0
            self._move(rows, matrix @ columns, temperature)
            sums = matrix.T @ rows
            if done >= 1 or (done > 0.5 and sweep % 4 == 0):
                self._offer_best(rows, sums)
            self._move(columns, sums, temperature)
            sweep += 1
            quenched += done >= 1
            yield self._sweep_cost
            now = time.monotonic()

    def _random_signs(self, lines: int) -> Floats:
        heads = self._random.integers(2, size=(lines, self._chains), dtype=np.bool_)
        return signs_of(heads).astype(np.float32)

    def _move(self, signs: Floats, sums: Floats, temperature: float) -> None:
        """Flip each line whose loss, 2 * sign * sum, is below temperature * exponential noise."""
        offset = int(self._random.random() * (len(self._noise) - signs.size))
        signs *= self._noise[offset : offset + signs.size].reshape(signs.shape)
        signs *= -temperature / 2
        signs += sums
        np.multiply(signs >= 0, np.float32(2), out=signs)
        signs -= 1

    def _offer_best(self, rows: Floats, sums: Floats) -> None:
        values = np.ones(len(sums), np.float32) @ np.abs(sums)
        if float(values.max()) > self._record.value:
            self._record.offer(signs_of(rows[:, values.argmax()] > 0))
