"""Finds a layout, and makes sure that every other has the same corners."""

from collections.abc import Iterator

import numpy as np

from annita.errors import InputError
from annita.tiles._diagnosis import explain_misfit
from annita.tiles._edges import Edges
from annita.tiles._errors import AmbiguousCornersError, SearchLimitError, listed
from annita.tiles._joints import forced_layout
from annita.tiles._kinds import Kinds
from annita.tiles._orientation import ORIENTATIONS, orient, orient_layout
from annita.tiles._puzzle import Puzzle
from annita.tiles._search import OutOfStepsError, search
from annita.tiles._types import Layout

MAX_STEPS = 5_000_000


def solve(puzzle: Puzzle, max_steps: int, *, prove_image: bool) -> tuple[Layout, bool]:
    """A layout, and whether it was proved that all others show the same image.

    Without `prove_image` the search ends as soon as the corners are certain.
    """
    if max_steps < 1:
        raise InputError(f"max_steps must be at least 1, not {max_steps}")
    if len(puzzle.ids) == 1:
        return np.zeros((1, 1), np.int64), True
    edges = Edges(puzzle.tiles)
    if (layout := forced_layout(edges)) is not None:
        return layout, True
    if edges.spare_rim(edges.patterns) >= 0 and (kinds := Kinds(edges)).spare_rim >= 0:
        grids = search(kinds, edges.side, max_steps)
        try:
            if first := next(grids, None):
                layout = kinds.layout(np.reshape(first, (edges.side, edges.side)))
                return layout, _weigh_rivals(puzzle, kinds, layout, grids, prove_image)
        except OutOfStepsError:
            unknown = (
                "whether the tiles fit" if layout is None else "whether the corners are unique"
            )
            raise SearchLimitError(
                f"too many edges are alike: {unknown} is still open after {max_steps:,} steps; "
                "raise the limit with --max-steps (max_steps in Python)",
                puzzle.source,
            ) from None
    raise explain_misfit(puzzle, edges)


def corner_ids(puzzle: Puzzle, layout: Layout) -> list[int]:
    return sorted(puzzle.ids[layout[row, column] // 8] for row in (0, -1) for column in (0, -1))


def _weigh_rivals(
    puzzle: Puzzle, kinds: Kinds, layout: Layout, rivals: Iterator[list[int]], prove_image: bool
) -> bool:
    """Raise if another layout has other corners; return whether the image is proved unique."""
    _refuse_twin_of_corner(puzzle, kinds, layout)
    certain = kinds.certain_corners == 4
    unique = prove_image and _options_fix_pixels(puzzle, kinds)
    turned = [kinds.option_of_pose[orient_layout(layout, o)].ravel().tolist() for o in ORIENTATIONS]
    corners = _corner_kinds(kinds, turned[0], len(layout))
    try:
        while (unique or not certain) and (rival := next(rivals, None)):
            unique = unique and rival in turned
            if _corner_kinds(kinds, rival, len(layout)) != corners:
                raise _ambiguity(puzzle, layout, kinds.layout(np.reshape(rival, layout.shape)))
    except OutOfStepsError:
        if not certain:
            raise
        return False
    return unique


def _corner_kinds(kinds: Kinds, options: list[int], side: int) -> list[int]:
    return sorted(kinds.kind[options[cell]] for cell in (0, side - 1, -side, -1))


def _refuse_twin_of_corner(puzzle: Puzzle, kinds: Kinds, layout: Layout) -> None:
    """A tile elsewhere with a corner's border could change places with it."""
    kind = np.array(kinds.kind)[kinds.option_of_pose[layout]]
    elsewhere = np.ones(layout.shape, bool)
    elsewhere[:: len(layout) - 1, :: len(layout) - 1] = False
    for corner in zip(*np.nonzero(~elsewhere), strict=True):
        if len(twins := layout[elsewhere & (kind == kind[corner])]):
            swapped = layout.copy()
            swapped[corner] = twins[0]
            raise _ambiguity(puzzle, layout, swapped)


def _options_fix_pixels(puzzle: Puzzle, kinds: Kinds) -> bool:
    """Whether poses with the same border are the same inside too."""
    shared = np.bincount(kinds.option_of_pose)[kinds.option_of_pose] > 1
    seen: dict[int, bytes] = {}
    for pose in np.flatnonzero(shared).tolist():
        pixels = orient(puzzle.tiles[pose // 8], pose % 8).tobytes()
        if seen.setdefault(kinds.option_of_pose[pose], pixels) != pixels:
            return False
    return True


def _ambiguity(puzzle: Puzzle, layout: Layout, rival: Layout) -> AmbiguousCornersError:
    one, other = sorted([corner_ids(puzzle, layout), corner_ids(puzzle, rival)])
    return AmbiguousCornersError(
        f"the corners are not unique: one assembly has {listed(one)}, another {listed(other)}",
        puzzle.source,
        sorted(set(one) ^ set(other)),
    )
