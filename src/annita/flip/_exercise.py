"""The exercise's steepest descent.

Flipping a line changes the score by the sum of its agreements (+1 for a cell that equals b's,
-1 for one that differs), so the best flip is the line with the lowest sum.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from annita.flip._solution import Solution
from annita.flip.tables import Pair, Signs


def score(a: ArrayLike, b: ArrayLike) -> int:
    """The number of cells in which `a` and `b` differ.

    Both are arrays or nested lists of +1 and -1, of one shape and with at least one cell;
    anything else raises a `ValueError` that names the place.
    """
    return _differences(Pair.of(a, b).agreement)


def volgende(a: ArrayLike, b: ArrayLike) -> tuple[NDArray[Any], int]:
    """A copy of `a` after the one flip that lowers the score most, and the new score.

    On a tie rows go before columns, and the first wins. If no flip lowers the score, the copy
    equals `a`.
    """
    pair = Pair.of(a, b)
    changes = np.concatenate([pair.agreement.sum(axis, dtype=np.int64) for axis in (1, 0)])
    line = int(changes.argmin())
    change = min(int(changes[line]), 0)
    signs = np.ones(len(changes), np.int8)
    signs[line] = -1 if change else 1
    height = len(pair.start)
    return pair.flipped(signs[:height], signs[height:]), _differences(pair.agreement) + change


def losOp(a: ArrayLike, b: ArrayLike) -> NDArray[Any]:
    """The table that repeating `volgende` ends on. A lower score may exist: see `best`."""
    return greedy(a, b).table


def greedy(a: ArrayLike, b: ArrayLike) -> Solution:
    """What `losOp` does, with the flips and the score. It proves nothing: `lower_bound` is 0."""
    pair = Pair.of(a, b)
    return Solution(pair, *descend(pair.agreement), lower_bound=0)


def descend(agreement: Signs) -> tuple[Signs, Signs, int]:
    """The row signs, column signs and score where the descent ends."""
    rows, columns = _Lines.of(agreement), _Lines.of(agreement.T)
    while True:
        lowest_row, lowest_column = rows.sums.min(), columns.sums.min()
        if min(lowest_row, lowest_column) >= 0:
            return rows.signs, columns.signs, (agreement.size - int(rows.sums.sum())) // 2
        if lowest_row <= lowest_column:
            _flip_run(rows, columns, lowest_row, yield_below=lowest_row)
        else:
            _flip_run(columns, rows, lowest_column, yield_below=lowest_column + 1)


@dataclass
class _Lines:
    """All rows or all columns: their first agreements, their signs, and their present sums."""

    cells: Signs
    signs: Signs
    sums: NDArray[np.int64]

    @classmethod
    def of(cls, cells: Signs) -> "_Lines":
        return cls(cells, np.ones(len(cells), np.int8), cells.sum(axis=1, dtype=np.int64))


def _flip_run(lines: _Lines, crossing: _Lines, lowest: int, yield_below: int) -> None:
    """Flip the lines that sum to `lowest`, in order, until a crossing sum is below `yield_below`.

    Parallel lines leave each other's sums alone, so a thin table's many ties go in one call.
    Their number is capped to keep the call O(rows + columns).
    """
    tied = np.flatnonzero(lines.sums == lowest)[: 1 + len(lines.sums) // len(crossing.sums)]
    changes = lines.cells[tied] * (-2 * lines.signs[tied, None]) * crossing.signs
    if len(tied) == 1:
        crossing.sums += changes[0]
    else:
        sums_after = crossing.sums + changes.cumsum(axis=0, dtype=np.int64)
        overtaken = np.flatnonzero(sums_after.min(axis=1) < yield_below)
        if len(overtaken):
            tied = tied[: overtaken[0] + 1]
        crossing.sums = sums_after[len(tied) - 1]
    lines.signs[tied] *= -1
    lines.sums[tied] = -lowest


def _differences(agreement: Signs) -> int:
    return int(np.count_nonzero(agreement < 0))
