import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from annita.tiles import Puzzle, corners
from tiles.workshop import EXAMPLE, noise

CLEAN = EXAMPLE.read_text().strip() + "\n"

SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big-endian": f"\ufeff{CLEAN}".encode("utf-16-be"),
    "windows title": f"Tegels van één beeld\n{CLEAN}".encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "trailing spaces": CLEAN.replace("\n", " \t\n"),
    "indented": re.sub("(?m)^", "    ", CLEAN),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "no blank lines": CLEAN.replace("\n\n", "\n"),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "no last line end": CLEAN.strip(),
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "loose headings": CLEAN.replace("Tile ", "Tile  #").replace(":", ""),
    "underlined title": f"Tile puzzle 2020\n##########\n\n{CLEAN}",
    "spaced pixels": re.sub("([#.])", r"\1 ", CLEAN),
    "ellipses": CLEAN.replace("...", "…"),
    "code fence": f"```text\n{CLEAN}```\n",
    "joined files": CLEAN.replace("Tile", "\ufeffTile") + "\x1a",
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(name, tmp_path):
    content = SAVED[name]
    path = tmp_path / "tiles.txt"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    assert str(Puzzle.read(path)) == CLEAN


def with_line(number, text):
    lines = CLEAN.split("\n")
    lines[number - 1 : number] = text
    return "\n".join(lines)


FAULTS = [
    (" \n", "f: holds no tiles: it is empty"),
    ("hello\n", "f: holds no tiles: it has no line such as 'Tile 2311:'"),
    (with_line(2, ["..##.#..#"]), "f:2: short row in tile 2311: its length is 9, not 10"),
    (with_line(15, ["#" * 11]), "f:15: long row in tile 1951: its length is 11, not 10"),
    (with_line(15, []), "f:13: tile 1951 is not square: it is 10 wide and 9 high"),
    (with_line(13, []), "f:1: tile 2311 is not square: it is 10 wide and 20 high"),
    (with_line(16, ["..O..#..##"]), "f:16: stray character 'O' in tile 1951;"),
    (with_line(13, ["Tile 2311:"]), "f:13: duplicate id: there is already a tile 2311 on line 1"),
    (with_line(13, ["Tlie 1951:"]), "f:13: expected a row of '#' and '.' or a line such as"),
    (with_line(1, ["Tlie 2311:"]), "f:2: these rows need a line such as 'Tile 2311:' above"),
    (with_line(1, [f"Tile {'9' * 5000}:"]), "f:1: the tile id is longer than 18 digits"),
    (CLEAN + "Tile 5:", "f:108: tile 5 has no rows"),
    (CLEAN[: CLEAN.index("Tile 3079")], "f: 8 tiles make no square; that takes 4 or 9"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_faults_are_named_with_their_line(text, message):
    with pytest.raises(InputError) as caught:
        Puzzle.parse(text, "f")
    assert str(caught.value).startswith(message)


def test_limits(tmp_path):
    with pytest.raises(InputError, match="more tiles than the limit of 65,536"):
        Puzzle.parse("".join(f"Tile {id_}:\n#\n" for id_ in range(257**2)))
    with pytest.raises(InputError, match="more lines than the limit"):
        Puzzle.parse("#\n" * 5_000_001)
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(64 * 2**20 + 1)
    with pytest.raises(InputError, match="limit of 64 MiB"):
        corners(tmp_path / "huge.txt")


@given(side=st.integers(1, 4), size=st.integers(1, 12), seed=st.integers(0, 999))
def test_clean_and_untidy_text_read_back_as_written(side, size, seed):
    puzzle = Puzzle(range(seed, seed + side**2), [noise(size, seed + k) for k in range(side**2)])
    for text in str(puzzle), f"A title\n{puzzle}":
        again = Puzzle.parse(text)
        assert again.ids == puzzle.ids
        assert np.array_equal(again.tiles, puzzle.tiles)


@pytest.mark.parametrize(
    ("ids", "tiles", "message"),
    [
        ([], np.zeros((0, 3, 3)), "1 to 65,536 tiles, not 0"),
        ([1], np.zeros((4, 3, 3)), "1 ids for 4 tiles"),
        ([1], np.zeros((1, 3, 4)), "square, not 3×4"),
        ([1], np.zeros((3, 3)), "3 dimensions, not 2"),
        ([1], [[[0, 1], [1]]], "rows of one length"),
        ([1], [[["#"]]], "only 0 and 1"),
        ([1], [[[2]]], "only 0 and 1"),
        ([1.5], [[[1]]], "whole numbers"),
        ([-1], [[[1]]], "no sign"),
        ([1, 2, 2, 3], np.zeros((4, 3, 3)), "duplicate id: 2"),
    ],
)
def test_faulty_arguments(ids, tiles, message):
    with pytest.raises(InputError, match=message):
        Puzzle(ids, tiles)


def test_a_puzzle_keeps_its_own_copy():
    tiles = np.zeros((1, 3, 3), bool)
    puzzle = Puzzle([1], tiles)
    tiles[:] = True
    assert not puzzle.tiles.any()
