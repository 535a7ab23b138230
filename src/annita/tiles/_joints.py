"""Laying tiles along joints: edges that fit exactly one other edge, in exactly one way."""

import numpy as np

from annita.tiles._edges import OPPOSITE, READING, Edges
from annita.tiles._types import Integers, Layout

NO_JOINT = -1

# A cell is row * STRIDE + column, which leaves room for any piece to grow in any direction.
STRIDE = 2**20
ORIGIN = STRIDE // 2 * (STRIDE + 1)
STEPS = (-STRIDE, 1, STRIDE, -1)

Piece = dict[int, int]  # the pose in each cell

# _FACING[reading, side] is the orientation that shows the reading to the neighbour on whose
# `side` it lies.
_FACING = READING.argsort(axis=0)[:, OPPOSITE]


def find_joints(edges: Edges) -> Integers:
    """joints[pose, side] is the only pose that fits there, or NO_JOINT."""
    labels = edges.labels.ravel()
    own = np.arange(len(labels))
    # Of two readings with one label, each is the sum less itself.
    mate = np.bincount(labels, weights=own).astype(np.int64)[labels] - own
    mate[(np.bincount(labels)[labels] != 2) | (mate >> 3 == own >> 3)] = NO_JOINT
    mates = mate.reshape(-1, 8)[:, READING].reshape(-1, 4)
    return np.where(mates == NO_JOINT, NO_JOINT, (mates & ~7) + _FACING[mates & 7, np.arange(4)])


def grow(piece: Piece, joints: list[int], laid: set[int]) -> Piece:
    """Add to `piece` every tile not yet `laid` that the flattened `joints` lead to."""
    laid.update(pose >> 3 for pose in piece.values())
    cells = list(piece)
    moves = list(enumerate(STEPS))
    for cell in cells:
        first = 4 * piece[cell]
        for side, step in moves:
            pose = joints[first + side]
            if pose != NO_JOINT and pose >> 3 not in laid and cell + step not in piece:
                laid.add(pose >> 3)
                piece[cell + step] = pose
                cells.append(cell + step)
    return piece


def forced_layout(edges: Edges) -> Layout | None:
    """The layout, if the joints alone prove it to be the only one."""
    # With no spare place on the rim, the two edges of every joint must touch.
    if edges.spare_rim(edges.patterns) != 0:
        return None
    piece = grow({ORIGIN: 0}, find_joints(edges).ravel().tolist(), set())
    first, span = min(piece), range(edges.side)
    try:
        layout = np.array([[piece[first + r * STRIDE + c] for c in span] for r in span])
    except KeyError:
        return None
    return layout if edges.seams_match(layout) else None
