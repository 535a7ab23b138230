"""Backtracking over the cells, for puzzles that the joints alone do not settle.

The cells are filled in growing squares from the top left, so that a guess beside one neighbour
is at once tested by a cell with two. The stack is a list: depth is no limit.
"""

from collections.abc import Iterator

from annita.tiles._edges import BOTTOM, LEFT, RIGHT, SIDES, TOP
from annita.tiles._kinds import ANY, Kinds


class OutOfStepsError(Exception):
    """The search has tried as many options as it may."""


class _Rim:
    """Counts how many more edges may go to the rim although they have a partner."""

    def __init__(self, kinds: Kinds) -> None:
        self._kinds = kinds
        self._odd = set(kinds.odd_patterns)
        self.spare = kinds.spare_rim

    def add(self, option: int, outward: int) -> None:
        for pattern in self._undecided(option, outward):
            self._odd ^= {pattern}
            if pattern in self._odd:
                self.spare -= 2  # its partner is left over, and must go to the rim too

    def remove(self, option: int, outward: int) -> None:
        for pattern in self._undecided(option, outward):
            if pattern in self._odd:
                self.spare += 2
            self._odd ^= {pattern}

    def _undecided(self, option: int, outward: int) -> list[int]:
        sides = outward & ~self._kinds.outward[option]
        patterns = self._kinds.pattern[option]
        return [patterns[side] for side in SIDES if sides >> side & 1] if sides else []


def search(kinds: Kinds, side: int, max_steps: int) -> Iterator[list[int]]:
    """Every grid of options that fits, row by row, in at least one of its orientations.

    The list is reused. A step is one option tried in one cell.
    """
    cells = list(_growing_squares(side))
    stock, rim = kinds.stock.copy(), _Rim(kinds)
    kind, border, must_face_out = kinds.kind, kinds.border, kinds.outward
    grid = [ANY] * side**2
    untried = [iter(kinds.first_options())]
    steps = 0
    while untried:
        cell, outward = cells[len(untried) - 1]
        if (option := grid[cell]) != ANY:
            stock[kind[option]] += 1
            if outward:
                rim.remove(option, outward)
            grid[cell] = ANY
        for option in untried[-1]:
            steps += 1
            if steps > max_steps:
                raise OutOfStepsError
            if stock[kind[option]] and not must_face_out[option] & ~outward:
                break
        else:
            untried.pop()
            continue
        grid[cell] = option
        stock[kind[option]] -= 1
        if outward:
            rim.add(option, outward)
            if rim.spare < 0:
                continue
        if len(untried) == len(cells):
            yield grid
            continue
        cell, outward = cells[len(untried)]
        top = ANY if outward & 1 << TOP else border[grid[cell - side]][BOTTOM]
        left = ANY if outward & 1 << LEFT else border[grid[cell - 1]][RIGHT]
        untried.append(iter(kinds.fitting.get((top, left), ())))


def _growing_squares(side: int) -> Iterator[tuple[int, int]]:
    """Each cell's index, and the bits of its sides that lie on the rim."""
    last = side - 1
    for ring in range(side):
        for row, column in [(r, ring) for r in range(ring)] + [(ring, c) for c in range(ring + 1)]:
            on_rim = {TOP: row == 0, RIGHT: column == last, BOTTOM: row == last, LEFT: column == 0}
            yield row * side + column, sum(1 << s for s in SIDES if on_rim[s])
