"""A ceiling on the value from the largest singular value.

For positive row weights r and column weights c, no value exceeds
sqrt(sum(r) * sum(c)) times the largest singular value of matrix[i, j] / sqrt(r[i] * c[j]).
Equal weights suit a random table. When the flips nearly reach b, weighing each line by its sum
in the best solution tends to give that solution's own value, which proves it at any size.

A table too high for the time is cut into bands of rows, whose ceilings add up.
"""

import math
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from annita.flip._record import Record, Work, column_sums, value_of
from annita.flip.tables import Signs, signs_of

Weights = NDArray[np.float64]

_MIN_BAND, _MAX_BAND = 32, 2048  # the eigenvalues of a band cannot be interrupted
_CHUNK_CELLS = 2**19
_ROUNDING_MARGIN = 1 + 1e-9  # far above the error of the Gram matrix and its eigenvalues
_NEARLY_TIGHT = 0.85


def spectral_ceiling(record: Record, seconds: float) -> Work:
    """Lower the record's ceiling as far as about `seconds` allow."""
    matrix = record.matrix
    height, width = matrix.shape
    bands = math.ceil(height / _MAX_BAND)
    while height / bands > _MIN_BAND and bands * _cost(height / bands, width) > seconds:
        bands += 1
    remaining = matrix.size
    total = 0
    for band, signs in zip(
        np.array_split(matrix, bands), np.array_split(record.signs, bands), strict=True
    ):
        total += yield from _band_ceiling(band, signs)
        remaining -= band.size
        record.cap(total + remaining)


def _band_ceiling(band: Signs, signs: Signs) -> Generator[float, None, int]:
    ceiling = yield from _weighted_ceiling(band, np.ones(len(band)), np.ones(band.shape[1]))
    sums = column_sums(signs, band)
    if _NEARLY_TIGHT * ceiling <= value_of(sums) < ceiling:
        row_sums = signs * column_sums(signs_of(sums >= 0), band.T)
        weights = np.maximum(row_sums, 0.5), np.maximum(np.abs(sums), 0.5)
        ceiling = min(ceiling, (yield from _weighted_ceiling(band, *weights)))
    return ceiling


def _weighted_ceiling(band: Signs, rows: Weights, columns: Weights) -> Generator[float, None, int]:
    height, width = band.shape
    gram = np.zeros((height, height))
    chunk = max(1, _CHUNK_CELLS // height)
    for left in range(0, width, chunk):
        part = band[:, left : left + chunk] / np.sqrt(columns[left : left + chunk])
        gram += part @ part.T
        yield _cost(height, width) * part.shape[1] / width
    gram /= np.sqrt(np.outer(rows, rows))
    largest = np.linalg.eigvalsh(gram)[-1]
    return min(band.size, int(math.sqrt(largest * rows.sum() * columns.sum()) * _ROUNDING_MARGIN))


def _cost(height: float, width: int) -> float:
    return 1e-10 * height**3 + 5e-8 * height**2 + width * (4e-11 * height**2 + 3e-9 * height)
