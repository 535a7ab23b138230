"""What is known at a point of a run, as Prolog reports it. Nothing here reasons."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from annita._base.notebook import as_printed
from annita._base.text import percent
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

    _repr_pretty_ = as_printed


@dataclass(frozen=True)
class Odds:
    """The chance of a `pit` and of the live `wumpus`, by `[row][column]`.

    The chance of a pit is exact, except on the cells in `estimated`.
    """

    pit: tuple[tuple[float, ...], ...]
    wumpus: tuple[tuple[float, ...], ...]
    estimated: frozenset[Cell]

    def __str__(self) -> str:
        pits, wumpus = _table(self.pit, self.estimated), _table(self.wumpus, frozenset())
        return odds_text(pits, wumpus, self.estimated)

    _repr_pretty_ = as_printed


def odds_text(pit_table: str, wumpus_table: str, estimated: frozenset[Cell]) -> str:
    legend = " (~ marks an estimate)" if estimated else ""
    return (
        f"Chance of a pit, in %{legend}:\n{pit_table}\n\n"
        f"Chance of the live wumpus, in %:\n{wumpus_table}"
    )


def chance_text(chance: float, is_estimate: bool, decimals: int = 1) -> str:
    return ("~" if is_estimate else "") + percent(chance, decimals)


def _table(rows: tuple[tuple[float, ...], ...], estimated: frozenset[Cell]) -> str:
    return "\n".join(
        "".join(
            chance_text(chance, (row, column) in estimated).rjust(7)
            for column, chance in enumerate(chances)
        )
        for row, chances in enumerate(rows)
    )


@dataclass(frozen=True)
class CellKnowledge:
    """What is known of one cell: its `state`, its odds, and why it is safe or not."""

    state: State
    pit: float
    wumpus: float
    exact: bool
    text: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return self.text

    _repr_pretty_ = as_printed


class CounterParts(NamedTuple):
    """What every counter-world of a moment is made of, besides the hazard on the doubted cell.

    The wumpus is on the first of `places` that is another cell, if there is one; each has a flag
    that says whether it lives. `sources` has a pit for each breeze, and `spare_pit` is for a world
    that would have none.
    """

    places: tuple[tuple[Cell, bool], ...]
    spare_pit: Cell | None
    sources: Mapping[Cell, Cell]


@dataclass(frozen=True)
class Moment:
    """What is known of `cells`, and of every cell that no reading touches (`elsewhere`).

    `moment[row, column]` looks in both.
    """

    cells: Mapping[Cell, CellKnowledge]
    elsewhere: CellKnowledge
    _counter_parts_: CounterParts | None = field(default=None, repr=False, compare=False)

    # Python would otherwise iterate by __getitem__, without end.
    __iter__ = None

    def __getitem__(self, cell: Cell) -> CellKnowledge:
        return self.cells.get(cell, self.elsewhere)

    def __str__(self) -> str:
        lines = [known.text for known in self.cells.values()]
        return "\n".join([*lines, f"Any other cell: {self.elsewhere}"])

    _repr_pretty_ = as_printed


def suspicions(known: CellKnowledge) -> list[Thing]:
    """The hazards to which Prolog gives a chance on a cell."""
    chances: dict[Thing, float] = {"pit": known.pit, "wumpus": known.wumpus}
    return [hazard for hazard, chance in chances.items() if chance > 0]


def certainties(known: CellKnowledge) -> list[Thing]:
    """The hazards that Prolog has proved on a cell."""
    if known.state == "pit":
        return ["pit", "wumpus"] if known.wumpus == 1 else ["pit"]
    return ["wumpus"] if known.state == "wumpus" else []


def cells_from_json(pairs: list[list[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in pairs)


def reason_from_json(reply: dict[str, Any]) -> Reason:
    return Reason(reply["kind"], reply["term"], reply["text"], cells_from_json(reply["cells"]))


def moment_from_json(reply: list[Any]) -> Moment:
    elsewhere, cells, places, spare_pit, sources = reply
    known = {(row, column): _known(*fields) for row, column, *fields in cells}
    parts = CounterParts(
        tuple((tuple(cell), life == "alive") for cell, life in places),
        spare_pit and tuple(spare_pit),
        {tuple(breeze): tuple(pit) for breeze, pit in sources},
    )
    return Moment(known, _known(*elsewhere), parts)


def _known(
    state: State, pit: float, wumpus: float, exact: bool, text: str, cited: list[list[int]]
) -> CellKnowledge:
    return CellKnowledge(state, pit, wumpus, exact, text, cells_from_json(cited))
