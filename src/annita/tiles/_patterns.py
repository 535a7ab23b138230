"""Finding a pattern, such as the sea monster, in all eight orientations."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from annita.errors import InputError
from annita.tiles._images import as_image
from annita.tiles._orientation import ORIENTATIONS, orient
from annita.tiles._types import Pixels

SEA_MONSTER = """\
..................#.
#....##....##....###
.#..#..#..#..#..#...
"""
"""The pattern that the second part of the puzzle looks for."""

MAX_PATTERN_SIDE = 64

# A large image is worked in bands of this many pixels, which stay in the processor's cache.
_BAND = 2**17


class Matches:
    """Where a pattern occurs in an image; `len(matches)` is how often. See `find_pattern`.

    `mask` is True on the pixels that belong to a match, and `roughness` counts the other '#'.
    """

    def __init__(self, image: Pixels, pattern: Pixels) -> None:
        self._image, self._pattern = image, pattern
        self._count = 0
        covered = np.zeros(image.size, bool)
        for _, starts, offsets in self._scans():
            for first, band in _bands(starts):
                if count := int(np.count_nonzero(band)):
                    self._count += count
                    for offset in offsets:
                        covered[first + offset : first + offset + len(band)] |= band
        self.mask: Pixels = covered.reshape(image.shape)
        self.mask.flags.writeable = False
        self.roughness = int(np.count_nonzero(image) - np.count_nonzero(covered))

    @cached_property
    def places(self) -> tuple[tuple[int, int, int], ...]:
        """Each match's top row, leftmost column and orientation, in reading order."""
        width = self._image.shape[1]
        return tuple(
            sorted(
                (start // width, start % width, orientation)
                for orientation, starts, _ in self._scans()
                for start in np.flatnonzero(starts).tolist()
            )
        )

    def _scans(self) -> Iterator[tuple[int, Pixels, list[int]]]:
        """Skips the orientations in which a symmetric pattern would be counted again."""
        seen = set()
        for orientation in ORIENTATIONS:
            shape = orient(self._pattern, orientation)
            if (key := (shape.shape, shape.tobytes())) not in seen:
                seen.add(key)
                yield orientation, *_scan(self._image, shape)

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<Matches: {len(self)}, roughness {self.roughness}>"


def find_pattern(image: ArrayLike, pattern: ArrayLike = SEA_MONSTER) -> Matches:
    """Every place where `image` has all the '#' of `pattern`, in any orientation.

    Each is a table of 0 and 1 or a drawing in '#' and '.'. Matches may overlap.
    """
    return Matches(as_image(image, "the image"), as_pattern(pattern))


def as_pattern(pattern: ArrayLike, source: str = "the pattern") -> Pixels:
    """The pattern without its blank margins."""
    pixels = as_image(pattern, source)
    rows, columns = np.flatnonzero(pixels.any(axis=1)), np.flatnonzero(pixels.any(axis=0))
    if not len(rows):
        raise InputError("has no '#' to look for", source)
    pixels = pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    if max(pixels.shape) > MAX_PATTERN_SIDE:
        cause = f"is larger than the limit of {MAX_PATTERN_SIDE} pixels a side for a pattern"
        raise InputError(cause, source)
    return pixels


def count_as_drawn(image: Pixels, pattern: Pixels) -> int:
    """How often the pattern occurs without turning it."""
    return int(np.count_nonzero(_scan(image, pattern)[0]))


def _scan(image: Pixels, pattern: Pixels) -> tuple[Pixels, list[int]]:
    """Which pixels of the flattened image start a match, and the offsets of the pattern's '#'."""
    height, width = image.shape
    fitting_rows, fitting_columns = height - pattern.shape[0] + 1, width - pattern.shape[1] + 1
    if min(fitting_rows, fitting_columns) < 1:
        return np.zeros(0, bool), []
    rows, columns = pattern.nonzero()
    offsets: list[int] = (rows * width + columns).tolist()
    window = np.zeros((fitting_rows, width), bool)
    window[:, :fitting_columns] = True
    # One contiguous AND for each '#' tests every place at once.
    starts = window.ravel()[: window.size - width + fitting_columns]
    flat = image.ravel()
    for first, band in _bands(starts):
        for offset in offsets:
            band &= flat[first + offset : first + offset + len(band)]
    return starts, offsets


def _bands(flat: Pixels) -> Iterator[tuple[int, Pixels]]:
    return ((first, flat[first : first + _BAND]) for first in range(0, len(flat), _BAND))
