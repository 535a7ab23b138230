import io
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import annita
from annita import InputError
from annita.tiles import (
    AmbiguousCornersError,
    AssemblyError,
    Puzzle,
    SearchLimitError,
    assemble,
    corners,
    orient,
)
from tiles.workshop import (
    EXAMPLE,
    EXAMPLE_CORNERS,
    FIXTURES,
    all_assemblies,
    assert_valid,
    corner_product,
    noise,
    same_image,
    scrambled,
    sheet,
    slices,
    stitched,
    views,
)


def test_the_statement(monkeypatch):
    monkeypatch.chdir(FIXTURES)
    product = annita.corners("tiles.txt")
    assert product == EXAMPLE_CORNERS
    assert type(product) is int
    grid = [[1951, 2311, 3079], [2729, 1427, 2473], [2971, 1489, 1171]]
    assert same_image(assemble("tiles.txt").ids, grid)


def test_corners_needs_no_prolog_and_no_pillow():
    code = (
        "import sys; from annita import corners;"
        "print(corners('-'), {'pyswip', 'PIL'} & set(sys.modules))"
    )
    run = subprocess.run(
        [sys.executable, "-c", code],
        input=EXAMPLE.read_bytes(),
        capture_output=True,
        env={**os.environ, "PATH": ""},
    )
    assert run.stdout.decode().split() == [str(EXAMPLE_CORNERS), "set()"]


@pytest.mark.parametrize("answer", annita.testing.tile_examples(), ids=str)
def test_known_answers(answer):
    path = answer.path
    assembly = assemble(path)
    assert corners(path) == assembly.corners == answer.corners
    assert assembly.roughness == answer.roughness
    assert assembly.unique
    assert_valid(Puzzle.read(path), assembly)


def test_orientations_are_numbered_as_documented():
    array = np.arange(6).reshape(2, 3)
    assert [orient(array, o).tolist() for o in range(8)] == [v.tolist() for v in views(array)]
    with pytest.raises(InputError, match="0 to 7, not 8"):
        orient(array, 8)


@pytest.mark.parametrize("pattern", ["#" * 30, "#.#.##\n###..#\n#..###"])
@given(seed=st.integers(0, 999))
def test_the_result_does_not_depend_on_the_scrambling(pattern, seed):
    tiles = slices(sheet(3, 12, 1), 12)
    first, again = (assemble(scrambled(tiles, s), pattern=pattern) for s in (0, seed))
    assert np.array_equal(first.ids, again.ids)
    assert np.array_equal(first.image, again.image)


def test_monsters_stand_upright_or_else_the_lowest_corner_comes_first():
    assert assemble(EXAMPLE).monsters.places == ((2, 2, 0), (16, 1, 0))
    assert assemble(EXAMPLE, pattern="#" * 30).ids[0].tolist() == [1171, 1489, 2971]


@pytest.mark.parametrize("size", [1, 2, 3, 10])
def test_a_single_tile_is_all_four_corners(size):
    tile = noise(size, 1)
    assembly = assemble(Puzzle([7], [tile]))
    assert assembly.corners == 7**4
    assert np.array_equal(assembly.image, tile[1:-1, 1:-1])


def test_the_product_of_long_ids_is_exact():
    big = 10**18 - 5
    puzzle = Puzzle(range(big, big + 4), slices(sheet(2, 12, 0), 12))
    assert assemble(puzzle).corners == big * (big + 1) * (big + 2) * (big + 3)


@pytest.mark.parametrize(
    ("side", "size"), [(3, 32), (3, 33), (3, 64), (3, 65), (2, 130), (12, 10), (12, 8), (34, 14)]
)
def test_borders_that_repeat_by_chance(side, size):
    """The last has more tiles than Python allows nested calls."""
    tiles = slices(sheet(side, size, 0), size)
    puzzle = scrambled(tiles)
    assembly = assemble(puzzle)
    assert_valid(puzzle, assembly)
    assert assembly.corners == corner_product(side)
    assert same_image(assembly.image, stitched(tiles))


def test_edges_that_differ_only_past_the_64th_pixel():
    pixels = np.zeros((399, 399), bool)
    pixels[::199, 70:130], pixels[70:130, ::199] = noise(60, 1)[:3], noise(60, 2)[:, :3]
    pixels[::199, 269:329], pixels[269:329, ::199] = noise(60, 3)[:3], noise(60, 4)[:, :3]
    puzzle = scrambled(slices(pixels, 200))
    assert_valid(puzzle, assemble(puzzle))


def test_a_blank_rim_hides_the_corners_from_an_edge_count():
    pixels = sheet(5, 16, 0)
    pixels[[0, -1]] = pixels[:, [0, -1]] = False
    with pytest.raises(AmbiguousCornersError):  # the rows could as well roll round
        corners(scrambled(slices(pixels, 16)))
    pixels[0] = sheet(5, 16, 1)[0]
    pixels[:, 0] = sheet(5, 16, 2)[0]
    assert corners(scrambled(slices(pixels, 16))) == corner_product(5)


@pytest.mark.parametrize("symmetric_inside", [True, False])
def test_a_centre_tile_that_fits_in_every_orientation(symmetric_inside):
    pixels = sheet(3, 12, 0)
    centre = pixels[11:23, 11:23]
    symmetric = np.any(views(noise(12, 5, 0.1)), axis=0)
    centre[:] = symmetric
    centre[1, 2] ^= not symmetric_inside
    puzzle = scrambled(slices(pixels, 12))
    assembly = assemble(puzzle)
    assert_valid(puzzle, assembly)
    assert assembly.corners == corner_product(3)
    assert assembly.unique == symmetric_inside


def test_other_corners_are_reported_not_chosen():
    pixels = sheet(3, 16, 0)
    pixels[:, -1] = pixels[:, 0]
    for solve in corners, assemble:
        with pytest.raises(AmbiguousCornersError, match="not unique: one assembly has") as caught:
            solve(scrambled(slices(pixels, 16)))
        assert set(caught.value.tiles) & {2, 8} == {2, 8}


def test_blank_tiles_are_ambiguous_without_a_long_search():
    with pytest.raises(AmbiguousCornersError):
        corners(Puzzle(range(1600), np.zeros((1600, 5, 5))), max_steps=1600)


def test_four_blank_tiles_are_all_corners():
    assembly = assemble(Puzzle([2, 3, 5, 7], np.zeros((4, 5, 5))))
    assert (assembly.corners, assembly.unique) == (210, True)


@pytest.mark.parametrize(
    ("side", "size", "puzzles"), [(2, 2, 8), (2, 3, 20), (2, 4, 40), (2, 5, 40), (3, 5, 40)]
)
def test_against_trying_everything(side, size, puzzles):
    for seed in range(puzzles):
        tiles = slices(sheet(side, size, seed), size)
        if seed % 3 == 0:
            tiles[seed % len(tiles)] = noise(size, seed)
        puzzle = scrambled(tiles, seed)
        corner_sets, images = set(), []
        for ids, image in all_assemblies(puzzle):
            corner_sets.add(ids)
            images.append(image)
            if len(corner_sets) > 1:
                break
        if len(corner_sets) != 1:
            with pytest.raises(AssemblyError) as caught:
                corners(puzzle)
            assert caught.type is (AmbiguousCornersError if corner_sets else AssemblyError)
            continue
        assembly = assemble(puzzle)
        assert_valid(puzzle, assembly)
        assert corners(puzzle) == assembly.corners
        assert not assembly.unique or all(same_image(assembly.image, other) for other in images)


@pytest.mark.parametrize(
    ("max_steps", "question"), [(10, "the tiles fit"), (60_000, "the corners are unique")]
)
def test_the_search_is_bounded(max_steps, question):
    puzzle = scrambled(slices(sheet(12, 7, 0), 7))
    with pytest.raises(SearchLimitError, match=f"whether {question} .* {max_steps:,} steps"):
        corners(puzzle, max_steps=max_steps)


def test_errors_survive_a_process_pool():
    error = pickle.loads(pickle.dumps(AmbiguousCornersError("why", "file", [1, 2])))
    assert (type(error), str(error), error.tiles) == (AmbiguousCornersError, "file: why", (1, 2))


def test_the_notebook_picture_shows_water_waves_and_monsters():
    assembly = assemble(EXAMPLE)
    picture = Image.open(io.BytesIO(assembly._repr_png_()))
    assert picture.size == (768, 768)
    colours = np.asarray(picture.convert("L"))[::32, ::32]
    shades = np.unique(colours, return_inverse=True)[1].reshape(24, 24)
    assert np.array_equal(shades > 0, assembly.image)
    assert np.array_equal(shades == 2, assembly.monsters.mask)


def test_tiles_that_are_all_border_have_no_picture(tmp_path):
    assembly = assemble(Puzzle([1], np.ones((1, 2, 2))))
    assert assembly._repr_png_() is None
    with pytest.raises(InputError, match="nothing inside their borders"):
        assembly.write_png(tmp_path / "sea.png")
    assert not list(tmp_path.iterdir())
