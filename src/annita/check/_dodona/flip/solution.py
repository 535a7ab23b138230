"""A plain solution to the flip exercise."""

import numpy as np
from numpy.typing import NDArray

Table = NDArray[np.int64]


def score(a: Table, b: Table) -> int:
    return int(np.sum(a != b))


def volgende(a: Table, b: Table) -> tuple[Table, int]:
    best, lowest = a, score(a, b)
    height, width = a.shape
    rows = [(row, slice(None)) for row in range(height)]
    columns = [(slice(None), column) for column in range(width)]
    for line in rows + columns:
        flipped = a.copy()
        flipped[line] *= -1
        if score(flipped, b) < lowest:
            best, lowest = flipped, score(flipped, b)
    return best, lowest


def losOp(a: Table, b: Table) -> Table:
    while True:
        following, new_score = volgende(a, b)
        if new_score >= score(a, b):
            return a
        a = following
