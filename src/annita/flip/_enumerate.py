"""Trying every choice of row signs, in two ways whose cost depends on the shape alone.

Both fix the signs of the first rows, the *head*, and value all choices for the *tail* at once.
"""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from annita.flip._record import Record, Work, signs_from_bits
from annita.flip.tables import Signs

Floats = NDArray[np.float64]
TailValues = Callable[[NDArray[np.int8]], NDArray[np.integer] | Floats]
"""From the head's column sums to the value of each tail, indexed by its negated rows' bits."""

MAX_ROWS = 48

_MAX_DIRECT_COLUMNS = 1024
_DIRECT_BYTES = 2**18
_TRANSFORM_ROWS = 14


def enumeration_cost(matrix: Signs) -> float:
    """Roughly the seconds that `enumerate_signs` takes."""
    if len(matrix) > MAX_ROWS:
        return float("inf")
    return min(_direct_cost(*matrix.shape), _transform_cost(*matrix.shape))


def enumerate_signs(record: Record) -> Work:
    """Find the best value and prove it."""
    height, width = record.matrix.shape
    if _direct_cost(height, width) <= _transform_cost(height, width):
        return enumerate_directly(record)
    return enumerate_by_transform(record)


def enumerate_directly(record: Record) -> Work:
    """Add the head's sums to a table of every tail's sums: a few byte operations a column."""
    height, width = record.matrix.shape
    tail_rows = min(height - 1, (_DIRECT_BYTES // width).bit_length() - 1)
    group = min(width, 255 // height)  # so many columns add up without overflowing a byte
    tails = np.zeros((-(-width // group) * group, 1), np.int8)
    head = tails.copy()
    for row in record.matrix[height - tail_rows :]:
        column = np.pad(row, (0, len(tails) - width))[:, None]
        tails = np.hstack([tails + column, tails - column])
    sums = np.empty_like(tails)
    sizes = sums.view(np.uint8).reshape(group, -1, tails.shape[1])

    def values(head_sums: NDArray[np.int8]) -> NDArray[np.uint16]:
        head[:width, 0] = head_sums
        np.abs(np.add(tails, head, out=sums), out=sums)
        totals: NDArray[np.uint16] = sizes.sum(0, dtype=np.uint8).sum(0, dtype=np.uint16)
        return totals

    return _try_heads(record, tail_rows, values, _direct_cost(height, width))


def enumerate_by_transform(record: Record) -> Work:
    """Value all tails by a convolution, whose cost hardly grows with the number of columns.

    Read a column's tail and the tail's signs as bits. The column then adds
    |head sum + tail rows - 2 * popcount(column XOR signs)|. Over the columns with one head sum
    that is an XOR convolution with their histogram: a product under the Walsh-Hadamard transform.
    """
    height, width = record.matrix.shape
    tail_rows = min(height - 1, _TRANSFORM_ROWS)
    head_rows, size = height - tail_rows, 1 << tail_rows
    patterns = np.zeros(width, np.intp)
    tail_sums = np.zeros(1)
    for bit, row in enumerate(record.matrix[head_rows:]):
        patterns += (row < 0).astype(np.intp) << bit
        tail_sums = np.concatenate([tail_sums + 1, tail_sums - 1])
    # A negated column adds the same, so negative head sums share the positive ones' histograms.
    negated_patterns = patterns ^ (size - 1)
    levels = np.arange(head_rows % 2, head_rows + 1, 2)
    kernels = _walsh_hadamard(np.abs(levels[:, None] + tail_sums)) / size

    def values(head_sums: NDArray[np.int8]) -> Floats:
        bins = np.where(head_sums < 0, negated_patterns, patterns)
        bins += (np.abs(head_sums) >> 1).astype(np.intp) << tail_rows
        counts = np.bincount(bins, minlength=kernels.size).astype(np.float64)
        spectra = _walsh_hadamard(counts.reshape(kernels.shape))
        return np.rint(_walsh_hadamard(np.einsum("lk,lk->k", spectra, kernels)))

    return _try_heads(record, tail_rows, values, _transform_cost(height, width))


def _try_heads(record: Record, tail_rows: int, values: TailValues, cost: float) -> Work:
    head = record.matrix[: len(record.matrix) - tail_rows]
    for head_signs, head_sums in _heads(head):
        tail_values = values(head_sums)
        if int(tail_values.max()) > record.value:
            tail_signs = signs_from_bits(int(tail_values.argmax()), tail_rows)
            record.offer(np.concatenate([head_signs, tail_signs]))
        yield cost / 2 ** (len(head) - 1)
    record.cap(record.value)


def _heads(head: Signs) -> Iterator[tuple[Signs, NDArray[np.int8]]]:
    """Each choice of signs that keeps the first row, with its column sums, one flip apart."""
    signs = np.ones(len(head), np.int8)
    sums = head.sum(axis=0, dtype=np.int8)
    yield signs, sums
    for count in range(1, 2 ** (len(head) - 1)):
        row = (count & -count).bit_length()
        signs[row] *= -1
        sums += head[row] * (2 * int(signs[row]))
        yield signs, sums


def _walsh_hadamard(vectors: Floats) -> Floats:
    """The unscaled transform along the last axis, a few bits at a time by matrix products."""
    shape = vectors.shape
    done = 1
    while done < shape[-1]:
        order = min(32, shape[-1] // done)
        if done == 1:
            vectors = vectors.reshape(-1, order) @ _sylvester(order)
        else:
            vectors = _sylvester(order) @ vectors.reshape(-1, order, done)
        done *= order
    return vectors.reshape(shape)


@cache
def _sylvester(order: int) -> Floats:
    if order == 1:
        return np.ones((1, 1))
    half = _sylvester(order // 2)
    return np.block([[half, half], [half, -half]])


def _direct_cost(height: int, width: int) -> float:
    if width > _MAX_DIRECT_COLUMNS:
        return float("inf")
    return 2.0 ** (height - 1) * width * 1.5e-10


def _transform_cost(height: int, width: int) -> float:
    head_rows = max(1, height - _TRANSFORM_ROWS)
    transforms = head_rows // 2 + 2
    return 2.0 ** (height - 1) * transforms * 8e-9 + 2.0 ** (head_rows - 1) * width * 1e-8
