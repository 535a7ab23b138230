"""Names the tiles at fault in a puzzle that is known to have no layout.

It lays as much of the image as the joints allow, and reports what is left over or disagrees.
"""

import numpy as np

from annita.tiles._edges import BOTTOM, OPPOSITE, RIGHT, SIDES, Edges
from annita.tiles._errors import AssemblyError, listed
from annita.tiles._joints import NO_JOINT, ORIGIN, STEPS, STRIDE, Piece, find_joints, grow
from annita.tiles._puzzle import Puzzle
from annita.tiles._types import Integers

# With more tiles left over than this, trying each in each gap tells little and takes long.
_MOST_REFITTED = 50


def explain_misfit(puzzle: Puzzle, edges: Edges) -> AssemblyError:
    piece = _cropped(_largest_piece(find_joints(edges)), edges.side)
    _fill_gaps(piece, edges)
    if 2 * len(piece) > len(puzzle.ids):
        strays, seams = _left_over(piece, edges), _bad_seams(piece, edges)
    else:
        strays, seams = _without_partner(edges), []
    stray_ids = sorted(puzzle.ids[tile] for tile in strays)
    seam_ids = sorted(sorted(puzzle.ids[tile] for tile in seam) for seam in seams)
    causes = []
    if len(stray_ids) == 1:
        causes.append(f"tile {stray_ids[0]} fits nowhere")
    elif stray_ids:
        causes.append(f"tiles {listed(stray_ids)} fit nowhere")
    if seam_ids:
        pairs = listed([f"between tiles {one} and {other}" for one, other in seam_ids])
        causes.append(f"the edges differ {pairs}, which the other tiles put side by side")
    causes = causes or ["no arrangement makes all touching edges equal"]
    if twin_ids := sorted(puzzle.ids[tile] for tile in _only_twins(edges)):
        causes.append(f"tiles {listed(twin_ids)} have the same four edges")
    cause = "; ".join(causes)
    concerned = sorted(set(stray_ids).union(twin_ids, *seam_ids))
    return AssemblyError(f"cannot be assembled: {cause}", puzzle.source, concerned)


def _largest_piece(joints: Integers) -> Piece:
    # A damaged edge may fit a stranger by chance, so the joints that close a loop go first.
    for tried in _in_loops(joints), joints:
        flat, laid = tried.ravel().tolist(), set[int]()
        starts = (tile for tile in range(len(joints) // 8) if tile not in laid)
        piece = max((grow({ORIGIN: 8 * tile}, flat, laid) for tile in starts), key=len)
        if len(piece) > 1:
            break
    return grow(piece, joints.ravel().tolist(), set())


def _in_loops(joints: Integers) -> Integers:
    """Only the joints from which three more lead round a 2×2 block and back."""
    start = np.arange(len(joints))
    closed = np.zeros(joints.shape, bool)
    for side in SIDES:
        for turn in 1, -1:
            poses = start
            for leg in range(4):
                poses = np.where(poses == NO_JOINT, poses, joints[poses, (side + turn * leg) % 4])
            closed[:, side] |= poses == start
    return np.where(closed, joints, NO_JOINT)


def _cropped(piece: Piece, side: int) -> Piece:
    """The part of the piece within the rows, and the columns, that hold most of it."""
    cells = np.array(list(piece))
    keep = np.ones(len(cells), bool)
    for line in divmod(cells, STRIDE):
        line = line - line.min()
        last = np.convolve(np.bincount(line), np.ones(side, int)).argmax()
        keep &= (last - side < line) & (line <= last)
    return {cell: piece[cell] for cell in cells[keep].tolist()}


def _fill_gaps(piece: Piece, edges: Edges) -> None:
    """Lay the left-over tiles that fit but have no joint, as their edges are not rare enough."""
    left_over = _left_over(piece, edges)
    if len(left_over) > _MOST_REFITTED:
        return
    while left_over and (found := _fitting_pose(piece, left_over, edges)):
        cell, pose = found
        piece[cell] = pose
        left_over.remove(pose // 8)


def _fitting_pose(piece: Piece, tiles: list[int], edges: Edges) -> tuple[int, int] | None:
    poses = (8 * np.array(tiles)[:, None] + np.arange(8)).ravel()
    rows, columns = {cell // STRIDE for cell in piece}, {cell % STRIDE for cell in piece}
    for gap in sorted({cell + step for cell in piece for step in STEPS} - piece.keys()):
        if max(len(rows | {gap // STRIDE}), len(columns | {gap % STRIDE})) > edges.side:
            continue
        sides = [side for side in SIDES if gap + STEPS[side] in piece]
        wanted = [edges.borders[piece[gap + STEPS[side]], OPPOSITE[side]] for side in sides]
        if len(fitting := poses[(edges.borders[poses][:, sides] == wanted).all(axis=1)]):
            return gap, int(fitting[0])
    return None


def _left_over(piece: Piece, edges: Edges) -> list[int]:
    return sorted(set(range(edges.side**2)) - {pose // 8 for pose in piece.values()})


def _bad_seams(piece: Piece, edges: Edges) -> list[tuple[int, int]]:
    return [
        (pose // 8, other // 8)
        for cell, pose in piece.items()
        for side in (RIGHT, BOTTOM)
        if (other := piece.get(cell + STEPS[side])) is not None
        and edges.borders[pose, side] != edges.borders[other, OPPOSITE[side]]
    ]


def _only_twins(edges: Edges) -> list[int]:
    """The two tiles with the same edges, if there are just two: one may be pasted over another."""
    _, group, sizes = np.unique(
        np.sort(edges.patterns), axis=0, return_inverse=True, return_counts=True
    )
    twins: list[int] = np.flatnonzero(sizes[group.ravel()] > 1).tolist()
    return twins if len(twins) == 2 else []


def _without_partner(edges: Edges) -> list[int]:
    """The tiles that lack two adjacent edges with a partner, which even a corner has."""
    on_own_tile = (edges.patterns[:, :, None] == edges.patterns[:, None, :]).sum(axis=2)
    paired = np.bincount(edges.patterns.ravel())[edges.patterns] > on_own_tile
    tiles: list[int] = np.flatnonzero(~(paired & np.roll(paired, 1, axis=1)).any(axis=1)).tolist()
    return tiles
