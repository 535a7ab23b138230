"""The solution of a puzzle: places, orientations, the image and its monsters."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from annita._base.files import StrPath, write_file
from annita._base.notebook import image_html, text_html
from annita.errors import InputError
from annita.tiles._orientation import INVERSE, ORIENTATIONS, orient, orient_layout
from annita.tiles._patterns import SEA_MONSTER, Matches, as_pattern, count_as_drawn
from annita.tiles._picture import draw_png
from annita.tiles._puzzle import Puzzle
from annita.tiles._solver import MAX_STEPS, corner_ids, solve
from annita.tiles._types import Integers, Layout, Pixels

_MAX_NOTEBOOK_IDS = 12


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Assembly:
    """A solved puzzle, as `assemble` returns it. A notebook shows its answers and image."""

    corners: int
    """The product of the four corner ids."""
    ids: Integers
    """The id of the tile in each row and column."""
    orientations: Integers
    """How each of those tiles lies, as a number for `orient`."""
    image: Pixels
    """The tiles joined without their borders; True is '#'."""
    monsters: Matches
    """Where the pattern occurs in `image`."""
    unique: bool
    """Whether it is proved that the tiles make no other image."""

    @property
    def roughness(self) -> int:
        """The number of '#' in `image` that belong to no monster."""
        return self.monsters.roughness

    def write_png(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Save the image with the monsters marked."""
        png = self._repr_png_()
        if png is None:
            cause = "cannot be drawn: tiles smaller than 3×3 have nothing inside their borders"
            raise InputError(cause, str(path))
        write_file(path, png, overwrite=overwrite)

    def _repr_png_(self) -> bytes | None:
        return draw_png(self.image, self.monsters.mask) if self.image.size else None

    def _repr_html_(self) -> str:
        png = self._repr_png_()
        image = image_html(png, "image/png", "The image, with its monsters marked") if png else ""
        return text_html(self._summary(with_ids=len(self.ids) <= _MAX_NOTEBOOK_IDS)) + image

    def __str__(self) -> str:
        """The answers, as `annita tiles` prints them."""
        return self._summary(with_ids=True)

    def _summary(self, *, with_ids: bool) -> str:
        lines = [f"corners: {self.corners}"]
        if with_ids:
            width = len(str(self.ids.max()))
            rows = (" ".join(f"{id_:{width}}" for id_ in row) for row in self.ids.tolist())
            lines += ["ids:", *(f"  {row}" for row in rows)]
        lines += [f"monsters: {len(self.monsters)}", f"roughness: {self.roughness}"]
        if not self.unique:
            lines.append("note: the corners are certain, but the tiles may also make another image")
        return "\n".join(lines)

    def __repr__(self) -> str:
        side = len(self.ids)
        return (
            f"<Assembly: {side}×{side} tiles, corners {self.corners}, "
            f"monsters {len(self.monsters)}, roughness {self.roughness}>"
        )


def corners(path: StrPath | Puzzle, *, max_steps: int = MAX_STEPS) -> int:
    """The product of the ids of the four corner tiles of the puzzle in the file at `path`.

    It takes the same puzzles and raises the same errors as `assemble`.
    """
    puzzle = _as_puzzle(path)
    layout, _ = solve(puzzle, max_steps, prove_image=False)
    return math.prod(corner_ids(puzzle, layout))


def assemble(
    puzzle: StrPath | Puzzle, *, pattern: ArrayLike = SEA_MONSTER, max_steps: int = MAX_STEPS
) -> Assembly:
    """Solve a `Puzzle`, or the one in a file ("-" is standard input), and look for `pattern`.

    The image is turned so that most monsters are upright; on a tie, so that the lowest id is at
    the top left and then at the top right. Raises `InputError` for a faulty file, and its subclass
    `AssemblyError` if the tiles do not fit, allow other corners, or need more than `max_steps`.
    """
    shape = as_pattern(pattern)
    puzzle = _as_puzzle(puzzle)
    layout, unique = solve(puzzle, max_steps, prove_image=True)
    image = _stitch(puzzle.tiles, layout)
    ids = np.array(puzzle.ids, np.int64)[layout // 8]
    turn = _upright_turn(image, ids, shape)
    image, ids = orient(image, turn).copy(), orient(ids, turn).copy()
    orientations = orient_layout(layout, turn) % 8
    for array in image, ids, orientations:
        array.flags.writeable = False
    return Assembly(
        corners=math.prod(corner_ids(puzzle, layout)),
        ids=ids,
        orientations=orientations,
        image=image,
        monsters=Matches(image, shape),
        unique=unique,
    )


def _as_puzzle(puzzle: StrPath | Puzzle) -> Puzzle:
    return puzzle if isinstance(puzzle, Puzzle) else Puzzle.read(puzzle)


def _stitch(tiles: Pixels, layout: Layout) -> Pixels:
    insides = tiles[:, 1:-1, 1:-1]
    side, size = len(layout), insides.shape[1]
    image = np.empty((side, size, side, size), bool)
    tile_in, orientation_in = np.divmod(layout, 8)
    for orientation in ORIENTATIONS:
        rows, columns = np.nonzero(orientation_in == orientation)
        image[rows, :, columns, :] = orient(insides[tile_in[rows, columns]], orientation)
    return image.reshape(side * size, side * size)


def _upright_turn(image: Pixels, ids: Integers, pattern: Pixels) -> int:
    def rank(turn: int) -> tuple[int, int, int]:
        # Turning the pattern back is cheaper than turning the image.
        upright = count_as_drawn(image, orient(pattern, INVERSE[turn]))
        top_row = orient(ids, turn)[0]
        return -upright, top_row[0], top_row[-1]

    return min(ORIENTATIONS, key=rank)
