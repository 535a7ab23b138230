"""The vocabulary of the search, and the best that its methods have found so far.

The methods see a `matrix` of agreements that has no more rows than columns. Once the rows have
signs x, each column takes the sign of its sum, so the *value* of x is the L1 norm of x @ matrix,
and its score is (cells - value) / 2. The search maximises the value.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from annita.flip.tables import Signs, signs_of

Work = Iterator[float]
"""A method at work. It pauses often, yielding roughly the seconds that the last step costs.

The figure comes from a formula and not from the clock, so that methods can share the time and
still take the same turns in every run.
"""


def column_sums(signs: Signs, matrix: Signs) -> NDArray[np.int32]:
    sums: NDArray[np.int32] = np.einsum("i,ij->j", signs, matrix, dtype=np.int32)
    return sums


def value_of(sums: NDArray[np.int32]) -> int:
    return int(np.abs(sums).sum(dtype=np.int64))


def value_step(matrix: Signs) -> int:
    """All values differ by multiples of this: flips of even length keep the score's parity."""
    return 2 if matrix.shape[0] % 2 or matrix.shape[1] % 2 else 4


def signs_from_bits(bits: int, count: int) -> Signs:
    """`count` signs, of which number i is -1 if bit i is set."""
    return signs_of(np.array([not bits >> index & 1 for index in range(count)], dtype=bool))


class Record:
    """The best row `signs` so far with their `sums` and `value`; no value exceeds `ceiling`."""

    def __init__(self, matrix: Signs, signs: Signs) -> None:
        self.matrix = matrix
        self.signs = signs
        self.sums = column_sums(signs, matrix)
        self.value = value_of(self.sums)
        self.ceiling = matrix.size
        self.cap(matrix.size)

    @property
    def proved(self) -> bool:
        return self.value == self.ceiling

    def offer(self, signs: Signs) -> None:
        """Keep `signs` if they are better. The value is counted here, not taken on trust."""
        sums = column_sums(signs, self.matrix)
        value = value_of(sums)
        if value > self.value:
            self.signs, self.sums, self.value = signs, sums, value

    def cap(self, ceiling: int) -> None:
        """Note that no value exceeds `ceiling`."""
        attainable = ceiling - (ceiling - self.value) % value_step(self.matrix)
        self.ceiling = min(self.ceiling, attainable)
