"""A set of tiles, checked for everything short of fitting together."""

import math
import operator
from collections import Counter
from collections.abc import Iterable

from numpy.typing import ArrayLike

from annita._base.files import StrPath, must_be_text, read_bytes, source_name, write_file
from annita.errors import InputError
from annita.tiles._format import MAX_ID_DIGITS, MAX_TILES, format_tiles, parse_tiles
from annita.tiles._images import MAX_FILE_BYTES, as_pixels
from annita.tiles._types import Pixels


class Puzzle:
    """A square number of square tiles; `str(puzzle)` is the text of its file.

    `tiles[k]` is the tile with id `ids[k]`, a read-only boolean array with True for '#'.
    `source` is the name that error messages give the puzzle.
    """

    def __init__(self, ids: Iterable[int], tiles: ArrayLike, source: str | None = None) -> None:
        self.ids: tuple[int, ...] = _checked_ids(ids, source)
        self.tiles: Pixels = as_pixels(tiles, "the tiles", dimensions=3)
        self.tiles.flags.writeable = False
        self.source = source
        count, height, width = self.tiles.shape
        if count != len(self.ids):
            raise InputError(f"there are {len(self.ids)} ids for {count} tiles", source)
        if height != width or not width:
            raise InputError(f"the tiles must be square, not {height}×{width}", source)

    @classmethod
    def read(cls, path: StrPath) -> "Puzzle":
        """The puzzle in a file, or on standard input for "-"."""
        data, source = read_bytes(path, MAX_FILE_BYTES), source_name(path)
        text = must_be_text(data, "holds no tiles: it is not a text file", source)
        return cls.parse(text, source)

    @classmethod
    def parse(cls, text: str, source: str | None = None) -> "Puzzle":
        """The puzzle in `text`."""
        return cls(*parse_tiles(text, source), source)

    def write(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Save the puzzle as text."""
        write_file(path, str(self), overwrite=overwrite)

    def __str__(self) -> str:
        return format_tiles(self.ids, self.tiles)

    def __repr__(self) -> str:
        count, size, _ = self.tiles.shape
        return f"<Puzzle: {count} tile{'s' * (count > 1)} of {size}×{size}>"


def _checked_ids(given: Iterable[int], source: str | None) -> tuple[int, ...]:
    try:
        ids = tuple(map(operator.index, given))
    except TypeError:
        raise InputError("the ids must be whole numbers", source) from None
    count, side = len(ids), math.isqrt(len(ids))
    if not 0 < count <= MAX_TILES:
        raise InputError(f"a puzzle has 1 to {MAX_TILES:,} tiles, not {count:,}", source)
    if side**2 != count:
        nearest = f"{side**2} or {(side + 1) ** 2}"
        raise InputError(f"{count} tiles make no square; that takes {nearest}", source)
    if min(ids) < 0 or max(ids) >= 10**MAX_ID_DIGITS:
        raise InputError(f"an id has no sign and at most {MAX_ID_DIGITS} digits", source)
    if len(set(ids)) < count:
        raise InputError(f"duplicate id: {Counter(ids).most_common(1)[0][0]}", source)
    return ids
