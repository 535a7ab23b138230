from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from annita.tiles import Puzzle, assemble, cut
from tiles.workshop import assert_valid, noise, same_image, views


@given(
    side=st.integers(1, 6),
    size=st.integers(8, 70),
    density=st.sampled_from([0, 0.1, 0.5, 1]),
    seed=st.integers(0, 2**32),
)
def test_round_trip_through_text(side, size, density, seed):
    image = noise(side * (size - 2), seed, density)
    puzzle = Puzzle.parse(str(cut(image, tile_size=size, seed=seed)))
    assembly = assemble(puzzle)
    assert_valid(puzzle, assembly)
    assert same_image(assembly.image, image)
    assert assembly.unique


@pytest.mark.parametrize(("side", "size"), [(1, 4), (1, 5), (3, 6), (4, 7), (6, 8), (14, 10)])
def test_edge_counting_works_even_when_edges_are_scarce(side, size):
    puzzle = cut(np.zeros((side * (size - 2),) * 2), tile_size=size, seed=1)
    readings = Counter(view[0].tobytes() for tile in puzzle.tiles for view in views(tile))
    assert Counter(readings.values()) == Counter({1: 8 * side, 2: 4 * side * (side - 1)})


def test_the_seed_decides():
    image = noise(16, 0)
    assert str(cut(image, seed=1)) == str(cut(image, seed=np.int64(1))) != str(cut(image, seed=2))


def test_an_image_is_filled_out_to_whole_tiles():
    expected = np.zeros((16, 16), bool)
    expected[:2, :9] = True
    assert same_image(assemble(cut("#########\n#########", seed=0)).image, expected)


def test_tiles_grow_when_edges_run_out():
    assert cut(noise(112, 0), seed=0).tiles.shape == (196, 10, 10)
    assert cut(noise(113, 0), seed=0).tiles.shape == (169, 11, 11)
    with pytest.raises(InputError, match="must be at least 11"):
        cut(noise(113, 0), tile_size=10)


@pytest.mark.parametrize(
    ("image", "size", "message"),
    [("#", 3, "4 to 1024, not 3"), ([[]], None, "1 to 4096"), ([[255]], None, "only 0 and 1")],
)
def test_faulty_arguments(image, size, message):
    with pytest.raises(InputError, match=message):
        cut(image, tile_size=size)
