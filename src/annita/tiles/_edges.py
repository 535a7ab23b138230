"""Every tile's edges as small numbers, so that fitting two tiles is comparing two integers.

A tile has eight readings: its top, right, bottom and left side, each read rightwards or
downwards, and then the same four backwards. Equal readings get the same label.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annita.tiles._orientation import ORIENTATIONS, orient
from annita.tiles._types import Integers, Layout, Pixels

TOP, RIGHT, BOTTOM, LEFT = SIDES = range(4)
OPPOSITE = [BOTTOM, LEFT, TOP, RIGHT]


def _readings(tiles: NDArray[Any]) -> NDArray[Any]:
    count, size, _ = tiles.shape
    readings = np.empty((count, 8, size), tiles.dtype)
    readings[:, TOP], readings[:, BOTTOM] = tiles[:, 0], tiles[:, -1]
    readings[:, LEFT], readings[:, RIGHT] = tiles[:, :, 0], tiles[:, :, -1]
    readings[:, 4:] = readings[:, :4, ::-1]
    return readings


def _reading_table() -> Integers:
    numbered = np.arange(4).reshape(1, 2, 2)
    upright = _readings(numbered)[0].tolist()
    turned = [_readings(orient(numbered, o))[0, :4].tolist() for o in ORIENTATIONS]
    return np.array([[upright.index(side) for side in sides] for sides in turned])


# READING[orientation, side] is the reading that a tile shows on that side.
READING = _reading_table()


class Edges:
    """The edges of a puzzle that is `side` tiles wide."""

    def __init__(self, tiles: Pixels) -> None:
        self.side = math.isqrt(len(tiles))
        # labels[tile, reading]
        self.labels = _labels(_readings(tiles))
        # borders[pose, side]: the label that a pose shows there
        self.borders: Integers = self.labels[:, READING].reshape(-1, 4)
        # patterns[tile, side]: the same for an edge and its reverse
        self.patterns: Integers = np.minimum(self.labels[:, :4], self.labels[:, 4:])

    def spare_rim(self, patterns: Integers, taken: int = 0) -> int:
        """The places on the rim left to edges that could have had a partner.

        Edges inside the image come in pairs, so a pattern that occurs an odd number of times
        has one on the rim. `taken` places are filled already, by edges not among `patterns`.
        """
        return 4 * self.side - taken - int((np.bincount(patterns.ravel()) % 2).sum())

    def seams_match(self, layout: Layout) -> bool:
        shown = self.borders[layout]
        return bool(
            (shown[:, :-1, RIGHT] == shown[:, 1:, LEFT]).all()
            and (shown[:-1, :, BOTTOM] == shown[1:, :, TOP]).all()
        )


def _labels(readings: Pixels) -> Integers:
    count, _, size = readings.shape
    # Whole words, since NumPy packs a flat array and sorts integers fastest.
    bits = max(32, 1 << (size - 1).bit_length())
    padded = np.zeros((count, 8, bits), bool)
    padded[..., :size] = readings
    words = np.packbits(padded).view(f"{'u' if bits <= 64 else 'V'}{bits // 8}")
    return np.unique(words, return_inverse=True)[1].reshape(count, 8)
