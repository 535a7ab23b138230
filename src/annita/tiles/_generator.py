"""Makes a puzzle of an image, with borders that fit in one way only."""

import operator
import random
from collections import Counter
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from annita.errors import InputError
from annita.tiles._images import MAX_IMAGE_SIDE, as_image
from annita.tiles._orientation import orient
from annita.tiles._puzzle import Puzzle
from annita.tiles._types import Pixels

USUAL_TILE_SIZE = 10
MIN_TILE_SIZE, MAX_TILE_SIZE = 4, 1024

# Borders are drawn at random, which only works while a part of the patterns stays unused.
_USABLE_SHARE = 0.9


def cut(image: ArrayLike, *, tile_size: int | None = None, seed: int | None = None) -> Puzzle:
    """Cut `image` into tiles, give them borders and ids, and shuffle, turn and mirror them.

    `image` is a table of 0 and 1 or a drawing in '#' and '.'. It is filled out with '.' on the
    right and below to a square of whole tiles. `tile_size` includes the border; by default it is
    10, or the least size with enough different edges. The same `seed` gives the same puzzle.
    """
    pixels = as_image(image, "the image")
    extent = max(pixels.shape)
    if not pixels.size or extent > MAX_IMAGE_SIDE:
        raise InputError(f"the image must have 1 to {MAX_IMAGE_SIDE} pixels a side")
    size = _checked_size(extent, tile_size)
    side, inside = _tiles_across(extent, size), size - 2
    chance = random.Random(None if seed is None else operator.index(seed))

    tiles = _borders(side, size, chance)
    filled = np.pad(pixels, [(0, side * inside - length) for length in pixels.shape])
    tiles[..., 1:-1, 1:-1] = filled.reshape(side, inside, side, inside).swapaxes(1, 2)
    scrambled = [orient(tile, chance.randrange(8)) for tile in tiles.reshape(-1, size, size)]
    chance.shuffle(scrambled)
    ids = chance.sample(range(1000, max(10_000, 1000 + 2 * side**2)), side**2)
    return Puzzle(ids, scrambled)


def _checked_size(extent: int, size: int | None) -> int:
    if size is None:
        return _least_size(extent, USUAL_TILE_SIZE)
    size = operator.index(size)
    if not MIN_TILE_SIZE <= size <= MAX_TILE_SIZE:
        raise InputError(f"the tile size must be {MIN_TILE_SIZE} to {MAX_TILE_SIZE}, not {size}")
    if (least := _least_size(extent, size)) != size:
        raise InputError(
            f"tiles of {size}×{size} have too few different edges for an image of {extent} pixels "
            f"a side; the tile size must be at least {least}"
        )
    return size


def _least_size(extent: int, smallest: int) -> int:
    def suffices(size: int) -> bool:
        side = _tiles_across(extent, size)
        return 2 * side * (side + 1) <= int(_USABLE_SHARE * min(sum(_supply(size)), 2**32))

    return next(filter(suffices, count(smallest)))


def _tiles_across(extent: int, size: int) -> int:
    return -(-extent // (size - 2))


def _supply(size: int) -> tuple[int, int, int]:
    """How many edges with 0, 1 and 2 '#' at their ends differ, reversed too, and are asymmetric."""
    middles, palindromes = 1 << (size - 2), 1 << ((size - 1) // 2)
    return (middles - palindromes) // 2, middles, (middles - palindromes) // 2


def _borders(side: int, size: int, chance: random.Random) -> Pixels:
    """Blank tiles [row, column] whose edges each occur once in the image."""
    seams = [((r, c), (r, c + 1)) for r in range(side + 1) for c in range(side)]
    seams += [((r, c), (r + 1, c)) for r in range(side) for c in range(side + 1)]
    # Up to four edges end in one pixel, so those pixels are drawn first.
    while True:
        ends = {(r, c): chance.getrandbits(1) for r in range(side + 1) for c in range(side + 1)}
        demand = Counter(ends[start] + ends[end] for start, end in seams)
        if all(demand[marks] <= supply for marks, supply in enumerate(_supply(size))):
            break
    used: set[str] = set()
    drawn = "".join(_new_edge(ends[start], ends[end], size, used, chance) for start, end in seams)
    across, down = (np.frombuffer(drawn.encode(), np.uint8) == ord("1")).reshape(2, -1, size)
    across, down = across.reshape(side + 1, side, size), down.reshape(side, side + 1, size)
    tiles = np.zeros((side, side, size, size), bool)
    tiles[:, :, 0], tiles[:, :, -1] = across[:-1], across[1:]
    tiles[..., 0], tiles[..., -1] = down[:, :-1], down[:, 1:]
    return tiles


def _new_edge(first: int, last: int, size: int, used: set[str], chance: random.Random) -> str:
    while True:
        edge = f"{first}{chance.getrandbits(size - 2):0{size - 2}b}{last}"
        if edge not in used and edge != edge[::-1]:
            used.update((edge, edge[::-1]))
            return edge
