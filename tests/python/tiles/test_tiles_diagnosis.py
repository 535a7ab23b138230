import pytest

from annita.tiles import AssemblyError, assemble
from tiles.workshop import noise, scrambled, sheet, slices


def failure(tiles):
    with pytest.raises(AssemblyError) as caught:
        assemble(scrambled(tiles))
    assert caught.type is AssemblyError
    return caught.value.cause.removeprefix("cannot be assembled: "), caught.value.tiles


def sound_tiles(side):
    return slices(sheet(side, 20, 0), 20)


@pytest.mark.parametrize(
    ("side", "id_"), [(2, 1), (3, 1), (3, 2), (3, 5), (6, 1), (6, 2), (6, 8), (6, 15)]
)
def test_a_foreign_tile_is_named_and_its_neighbours_are_not(side, id_):
    tiles = sound_tiles(side)
    tiles[id_ - 1] = noise(20, 99)
    assert failure(tiles) == (f"tile {id_} fits nowhere", (id_,))


def test_a_foreign_tile_that_fits_the_outside_is_named_too():
    tiles = sound_tiles(4)
    tiles[5] = noise(20, 99)
    tiles[5][0] = tiles[1][0]
    assert failure(tiles) == ("tile 6 fits nowhere", (6,))


@pytest.mark.parametrize("id_", [1, 2, 6, 15])
def test_one_wrong_pixel_names_the_seam(id_):
    tiles = sound_tiles(4)
    tiles[id_ - 1][7, -1] ^= True
    cause, ids = failure(tiles)
    assert cause.startswith(f"the edges differ between tiles {id_} and {id_ + 1},")
    assert ids == (id_, id_ + 1)


def test_a_tile_pasted_over_another():
    tiles = sound_tiles(4)
    tiles[9] = tiles[5]
    cause, ids = failure(tiles)
    assert cause.endswith("fits nowhere; tiles 6 and 10 have the same four edges")
    assert ids == (6, 10)


def test_unrelated_tiles_are_counted_not_all_listed():
    cause, ids = failure([noise(30, seed) for seed in range(25)])
    assert cause == "tiles 1, 2, 3, 4, 5, 6 and 19 more fit nowhere"
    assert ids == tuple(range(1, 26))


def test_tiles_that_make_a_rectangle_but_no_square():
    cause, _ = failure(sound_tiles(8)[:16])
    assert cause == "no arrangement makes all touching edges equal"
