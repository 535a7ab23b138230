"""What is known at a point of a run, as Prolog reports it. Nothing here reasons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from annita._core.arguments import Cell
from annita._core.cave import Thing

State = Literal["queried", "safe", "pit", "wumpus", "suspect", "unknown"]


@dataclass(frozen=True)
class Reason:
    """Why a move was made: the Prolog `term`, its name as `kind`, and its wording as `text`.

    `cells` are those whose readings it rests on.
    """

    kind: str
    term: str
    text: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Odds:
    """The chance of a `pit` and of the live `wumpus`, by `[row][column]`.

    The chance of a pit is exact, except on the cells in `estimated`.
    """

    pit: tuple[tuple[float, ...], ...]
    wumpus: tuple[tuple[float, ...], ...]
    estimated: frozenset[Cell]


@dataclass(frozen=True)
class CellKnowledge:
    """What is known of one cell: its `state`, its odds, and why it is safe or not."""

    state: State
    pit: float
    wumpus: float
    exact: bool
    text: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Moment:
    """What is known of `cells`, and of every cell that no reading touches (`elsewhere`).

    `moment[row, column]` looks in both.
    """

    cells: Mapping[Cell, CellKnowledge]
    elsewhere: CellKnowledge

    # Python would otherwise iterate by __getitem__, without end.
    __iter__ = None

    def __getitem__(self, cell: Cell) -> CellKnowledge:
        return self.cells.get(cell, self.elsewhere)


def suspicions(known: CellKnowledge) -> list[Thing]:
    """The hazards to which Prolog gives a chance on a cell."""
    chances: dict[Thing, float] = {"pit": known.pit, "wumpus": known.wumpus}
    return [hazard for hazard, chance in chances.items() if chance > 0]


def cells_from_json(pairs: list[list[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in pairs)


def reason_from_json(reply: dict[str, Any]) -> Reason:
    return Reason(reply["kind"], reply["term"], reply["text"], cells_from_json(reply["cells"]))


def moment_from_json(reply: list[Any]) -> Moment:
    elsewhere, cells = reply
    known = {(row, column): _known(*fields) for row, column, *fields in cells}
    return Moment(known, _known(*elsewhere))


def _known(
    state: State, pit: float, wumpus: float, exact: bool, text: str, cited: list[list[int]]
) -> CellKnowledge:
    return CellKnowledge(state, pit, wumpus, exact, text, cells_from_json(cited))
