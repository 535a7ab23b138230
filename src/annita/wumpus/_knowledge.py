"""What is known at a point of a run, as Prolog reports it. Nothing here reasons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from annita.wumpus._arguments import Cell
from annita.wumpus._world import World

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
class Safety:
    """Whether a cell is proved safe, in `text`, resting on the readings of `cells`.

    If it is not, `counter_world` fits every reading so far and has a hazard there.
    """

    safe: bool
    text: str
    cells: tuple[Cell, ...]
    counter_world: World | None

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
class Verdict:
    """What else could have come of a stuck run: its `kind`, worded in `text`."""

    kind: Literal["better_reasoning", "only_a_gamble", "gold_in_pit", "no_gold"]
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Standing:
    """What is known of one cell: its `state`, its odds, and why it is safe or not."""

    state: State
    pit: float
    wumpus: float
    exact: bool
    text: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Moment:
    """The standing of `cells`, and of every cell that no reading touches (`elsewhere`).

    `moment[row, column]` looks in both.
    """

    cells: Mapping[Cell, Standing]
    elsewhere: Standing

    # Python would otherwise iterate by __getitem__, without end.
    __iter__ = None

    def __getitem__(self, cell: Cell) -> Standing:
        return self.cells.get(cell, self.elsewhere)


def cells_from_json(pairs: list[list[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in pairs)


def reason_from_json(reply: dict[str, Any]) -> Reason:
    return Reason(reply["kind"], reply["term"], reply["text"], cells_from_json(reply["cells"]))


def moment_from_json(reply: list[Any]) -> Moment:
    elsewhere, cells = reply
    standings = {(row, column): _standing(*fields) for row, column, *fields in cells}
    return Moment(standings, _standing(*elsewhere))


def _standing(
    state: State, pit: float, wumpus: float, exact: bool, text: str, cited: list[list[int]]
) -> Standing:
    return Standing(state, pit, wumpus, exact, text, cells_from_json(cited))
