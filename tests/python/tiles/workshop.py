"""Awkward puzzles, and checks that share no code with the solver."""

import math

import numpy as np

from annita import testing
from annita.tiles import Puzzle

FIXTURES = testing.FIXTURES / "tiles"
EXAMPLE = FIXTURES / "tiles.txt"
EXAMPLE_CORNERS = 20899048083289


def views(array):
    return [np.rot90(face, turns) for face in (array, np.fliplr(array)) for turns in range(4)]


def same_image(one, other):
    return any(np.array_equal(view, other) for view in views(one))


def noise(side, seed, density=0.5):
    return np.random.default_rng(seed).random((side, side)) < density


def sheet(side, size, seed, density=0.5):
    """Random pixels for `side` tiles across, in which neighbours share their border."""
    return noise(side * (size - 1) + 1, seed, density)


def slices(pixels, size):
    starts = range(0, len(pixels) - 1, size - 1)
    return [pixels[r : r + size, c : c + size].copy() for r in starts for c in starts]


def scrambled(tiles, seed=0):
    """A puzzle in which the tiles have the ids 1, 2, ... in the order given."""
    chance = np.random.default_rng(seed)
    order = chance.permutation(len(tiles))
    return Puzzle(order + 1, [views(tiles[k])[chance.integers(8)] for k in order])


def corner_product(side):
    return side * (side * side - side + 1) * side * side


def stitched(tiles):
    side = math.isqrt(len(tiles))
    return np.block([[t[1:-1, 1:-1] for t in tiles[r * side :][:side]] for r in range(side)])


def assert_valid(puzzle, assembly):
    tile_of = dict(zip(puzzle.ids, puzzle.tiles, strict=True))
    ids, side = assembly.ids.ravel().tolist(), len(assembly.ids)
    assert sorted(ids) == sorted(tile_of)
    laid = [views(tile_of[i])[o] for i, o in zip(ids, assembly.orientations.ravel(), strict=True)]
    for k, tile in enumerate(laid):
        assert k % side == 0 or (laid[k - 1][:, -1] == tile[:, 0]).all()
        assert k < side or (laid[k - side][-1] == tile[0]).all()
    assert np.array_equal(assembly.image, stitched(laid))
    assert assembly.corners == ids[0] * ids[side - 1] * ids[-side] * ids[-1]


def all_assemblies(puzzle):
    """The corner ids and the image of every assembly, by trying everything."""
    side = math.isqrt(len(puzzle.ids))
    poses = [
        (id_, view, *(edge.tobytes() for edge in (view[0], view[:, -1], view[-1], view[:, 0])))
        for id_, tile in zip(puzzle.ids, puzzle.tiles, strict=True)
        for view in views(tile)
    ]

    def extend(laid, free):
        k = len(laid)
        if not free:
            ids = frozenset(laid[place][0] for place in (0, side - 1, -side, -1))
            yield ids, stitched([pose[1] for pose in laid])
        for pose in poses:
            id_, _, top, _, _, left = pose
            if (
                id_ in free
                and (k % side == 0 or laid[-1][3] == left)
                and (k < side or laid[-side][4] == top)
            ):
                yield from extend([*laid, pose], free - {id_})

    return extend([], set(puzzle.ids))
