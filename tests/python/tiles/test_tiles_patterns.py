import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from annita import InputError
from annita.tiles import SEA_MONSTER, find_pattern
from tiles.workshop import views

MONSTER = np.array([[pixel == "#" for pixel in row] for row in SEA_MONSTER.split()])


def tables(most):
    shapes = st.tuples(st.integers(1, most), st.integers(1, most))
    return arrays(bool, shapes, fill=st.nothing())


@given(image=tables(7), pattern=tables(3))
def test_against_looking_everywhere(image, pattern):
    assume(pattern.any())
    waves = set(map(tuple, np.argwhere(image)))
    placed = {
        frozenset(map(tuple, np.argwhere(view) + shift - 3))
        for view in views(pattern)
        for shift in np.ndindex(10, 10)
    }
    found = [pixels for pixels in placed if pixels <= waves]
    matches = find_pattern(image, pattern)
    assert len(matches) == len(matches.places) == len(found)
    assert set(map(tuple, np.argwhere(matches.mask))) == set().union(*found)
    assert matches.roughness == len(waves.difference(*found))


@pytest.mark.parametrize("orientation", range(8))
def test_a_monster_that_fills_the_image(orientation):
    matches = find_pattern(views(MONSTER)[orientation])
    assert (matches.places, matches.roughness) == (((0, 0, orientation),), 0)


def test_monsters_all_the_way_down_a_large_image():
    image = np.zeros((900, 500), bool)
    image[:, -20:] = np.tile(MONSTER, (300, 1))
    matches = find_pattern(image)
    assert matches.places == tuple((row, 480, 0) for row in range(0, 900, 3))
    assert np.array_equal(matches.mask, image)


def test_a_monster_drawn_with_spaces():
    assert len(find_pattern(MONSTER, SEA_MONSTER.replace(".", " "))) == 1


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("...", "has no '#'"), ("", "is empty"), ("#" * 65, "limit of 64"), ("#\n#O", ":2: stray")],
)
def test_faulty_patterns(pattern, message):
    with pytest.raises(InputError, match=message):
        find_pattern(MONSTER, pattern)
