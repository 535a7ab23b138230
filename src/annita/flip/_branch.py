"""Russian-doll branch and bound, after Diviánszky, Bene and Vértesi.

A node gives signs to the first rows. The open rows add at most their own best value to the norm
of its column sums, so we solve the last row, the last two, and so on: each *doll* bounds the next.

A node is a column of 64-bit words: its column sums, a byte each with `_BIAS` added, and then one
word with a bit for each negated row. NumPy thus adds, moves and totals eight sums at a time.
"""

import numpy as np
from numpy.typing import NDArray

from annita.flip._record import Record, Work, signs_from_bits, value_step
from annita.flip.tables import Signs

Words = NDArray[np.uint64]

MAX_ROWS = 64

_BIAS = 64
_BLOCK_WORDS = 20_000  # a block and its children stay in the processor's cache
_EVEN_BYTES = np.uint64(0x00FF00FF00FF00FF)
_ADD_QUARTERS = np.uint64(0x0001000100010001)


def branch_and_bound(record: Record) -> Work:
    """Find the best value and prove it."""
    order = _row_order(record.matrix)
    matrix = record.matrix[order]
    height = len(matrix)
    # The largest dolls cost the most and would prune only the top of the tree, which is small.
    largest_doll = height - max(1, min(16, height // 3))
    ceilings = [0]
    signs = np.empty(0, np.int8)
    for size in range(1, largest_doll + 1):
        doll = Record(matrix[-size:], np.insert(signs, 0, 1))
        doll.offer(np.insert(signs, 0, -1))
        yield from _explore(doll, np.arange(size), ceilings)
        ceilings.append(doll.value)
        signs = doll.signs
    yield from _explore(record, order, ceilings)
    record.cap(record.value)


def _row_order(matrix: Signs) -> NDArray[np.intp]:
    """Rows that hardly correlate go last: their dolls have low values, which prune early."""
    rows = matrix.astype(np.float64)
    likeness = (rows @ rows.T) ** 2
    remaining = list(range(len(matrix)))
    order = []
    while remaining:
        order.append(remaining.pop(int(likeness[np.ix_(remaining, remaining)].sum(0).argmax())))
    return np.array(order)


def _explore(record: Record, order: NDArray[np.intp], ceilings: list[int]) -> Work:
    """Raise `record` to the best value; the last k rows in `order` are worth `ceilings[k]`."""
    height = len(order)
    moves = _moves(record.matrix[order])
    words = moves.shape[1]
    block = _BLOCK_WORDS // words
    step = value_step(record.matrix)
    # Negating every row changes nothing, so the first row keeps its sign.
    root = moves[0, :, :1, 0].copy()
    root[:-1] += np.uint64(_BIAS * 0x0101010101010101)
    frontier = _Frontier(height, block)
    if height > 1:
        frontier.add(1, root)
    while depth := frontier.next_depth():
        nodes = (frontier.take(depth)[:, None, :] + moves[depth]).reshape(words, -1)
        cost = 2e-5 + 1.5e-9 * nodes.size
        open_rows = height - depth - 1
        if open_rows == 0:
            norms = _norms(nodes, height)
            if int(norms.max()) > record.value:
                signs = signs_from_bits(int(nodes[-1, norms.argmax()]), height)
                record.offer(signs[np.argsort(order)])
        else:
            if open_rows < len(ceilings):
                needed = max(0, record.value + step - ceilings[open_rows])
                nodes = nodes.take((_norms(nodes, depth + 1) >= needed).nonzero()[0], axis=1)
            frontier.add(depth + 1, nodes)
        yield cost


def _moves(matrix: Signs) -> Words:
    """What to add to a node, indexed by row, word, and 0 to keep the row or 1 to negate it."""
    height, width = matrix.shape
    padded = np.zeros((height, -(-width // 8) * 8), np.int8)
    padded[:, :width] = matrix
    plus, minus = (padded > 0).view(np.uint64), (padded < 0).view(np.uint64)
    moves = np.zeros((height, plus.shape[1] + 1, 2, 1), np.uint64)
    moves[:, :-1, 0, 0] = plus - minus
    moves[:, :-1, 1, 0] = minus - plus
    moves[:, -1, 1, 0] = np.uint64(1) << np.arange(height, dtype=np.uint64)
    return moves


def _norms(nodes: Words, depth: int) -> Words:
    """The L1 norm of each node's column sums, which lie between -`depth` and `depth`."""
    sums = nodes[:-1].view(np.int8) - np.int8(_BIAS)
    sizes = np.abs(sums, out=sums).view(np.uint64)
    quarters = np.zeros(nodes.shape[1], np.uint64)
    group = 255 // depth  # so many words add up without overflowing a byte
    for start in range(0, len(sizes), group):
        eighths = np.add.reduce(sizes[start : start + group], axis=0)
        quarters += eighths & _EVEN_BYTES
        quarters += (eighths >> np.uint64(8)) & _EVEN_BYTES
    quarters *= _ADD_QUARTERS
    quarters >>= np.uint64(48)
    return quarters


class _Frontier:
    """The nodes still to expand, pooled by depth so that they leave in full blocks."""

    def __init__(self, height: int, block: int) -> None:
        self._block = block
        self._pools: list[list[Words]] = [[] for _ in range(height)]
        self._counts = [0] * height
        self._full_depths: list[int] = []

    def add(self, depth: int, nodes: Words) -> None:
        if count := nodes.shape[1]:
            self._pools[depth].append(nodes)
            self._counts[depth] += count
            if self._counts[depth] >= self._block:
                self._full_depths.append(depth)

    def next_depth(self) -> int:
        """The deepest full pool, which bounds the memory; else the shallowest; 0 at the end."""
        if self._full_depths:
            return self._full_depths.pop()
        return next((depth for depth, count in enumerate(self._counts) if count), 0)

    def take(self, depth: int) -> Words:
        pool = self._pools[depth]
        nodes = pool[0] if len(pool) == 1 else np.concatenate(pool, axis=1)
        self._pools[depth], self._counts[depth] = [], 0
        if nodes.shape[1] <= self._block * 3 // 2:
            return nodes
        self.add(depth, nodes[:, self._block :])
        return nodes[:, : self._block]
