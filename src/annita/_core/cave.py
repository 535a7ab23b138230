"""A board and what stands on it, before any game's rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Literal

from annita._core.arguments import Cell

Thing = Literal["pit", "wumpus", "gold"]
Place = tuple[int, int]


def cell_name(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


@dataclass(frozen=True)
class Board:
    """The numbers of the rows from the top `down`, and of the columns `across`.

    A cell is named by those two numbers, the column's first if `across_first`. Its *place* is its
    row and column on the screen, from 0.
    """

    down: range
    across: range
    across_first: bool = False

    @property
    def height(self) -> int:
        return len(self.down)

    @property
    def width(self) -> int:
        return len(self.across)

    @property
    def side(self) -> int:
        return max(self.height, self.width)

    def cell(self, row: int, column: int) -> Cell:
        pair = self.down[row], self.across[column]
        return (pair[1], pair[0]) if self.across_first else pair

    def place(self, cell: Cell) -> Place:
        down, across = reversed(cell) if self.across_first else cell
        return self.down.index(down), self.across.index(across)

    def places(self) -> Iterator[Place]:
        """In reading order."""
        return product(range(self.height), range(self.width))

    def extent(self, times: str = "x") -> str:
        sides = (self.width, self.height) if self.across_first else (self.height, self.width)
        return times.join(map(str, sides))


@dataclass(frozen=True)
class Cave:
    board: Board
    start: Cell
    wumpus: Cell
    gold: Cell | None
    pits: frozenset[Cell]
    name: str | None = None

    @property
    def title(self) -> str:
        return self.name or f"{self.board.extent()} world"

    def things(self, cell: Cell) -> list[Thing]:
        found: dict[Thing, bool] = {
            "pit": cell in self.pits,
            "wumpus": cell == self.wumpus,
            "gold": cell == self.gold,
        }
        return [thing for thing, here in found.items() if here]
