"""The eight ways to lay a square, and what they do to each other."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from annita.errors import InputError
from annita.tiles._types import Layout

_Scalar = TypeVar("_Scalar", bound=np.generic)

ORIENTATIONS = range(8)


def orient(array: NDArray[_Scalar], orientation: int) -> NDArray[_Scalar]:
    """A view of `array` with its last two axes in an `orientation` from 0 to 7.

    0 to 3 are that many quarter turns anticlockwise; 4 to 7 mirror left and right first.
    """
    if orientation not in ORIENTATIONS:
        raise InputError(f"an orientation is a number from 0 to 7, not {orientation!r}")
    # Plain slices, because np.rot90 takes ten times as long on a tile.
    if orientation >= 4:
        array = array[..., ::-1]
    for _ in range(orientation % 4):
        array = array[..., ::-1].swapaxes(-1, -2)
    return array


def _composition_table() -> NDArray[np.int64]:
    views = [orient(np.arange(4).reshape(2, 2), first) for first in ORIENTATIONS]
    number_of = {view.tobytes(): number for number, view in enumerate(views)}
    return np.array([[number_of[orient(v, o).tobytes()] for o in ORIENTATIONS] for v in views])


# _COMPOSED[a, b] is orientation a followed by b.
_COMPOSED = _composition_table()
INVERSE: list[int] = _COMPOSED.argmin(axis=1).tolist()


def orient_layout(layout: Layout, orientation: int) -> Layout:
    """The layout with the whole image turned, and so each tile in it."""
    moved = orient(layout, orientation)
    turned: Layout = moved - moved % 8 + _COMPOSED[moved % 8, orientation]
    return turned
