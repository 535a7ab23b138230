"""The steps of a run. Their reasons are worded only when someone asks for one."""

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, get_args, overload

from annita._base.notebook import as_printed
from annita._base.text import sentence_case
from annita._core.arguments import Cell
from annita._core.cave import cell_name
from annita._core.knowledge import Reason, reason_from_json
from annita._core.scene import Reading
from annita._engine import Term, Value, ask
from annita.errors import InputError
from annita.wumpus._world import GAME

Action = Literal["query", "shoot"]
Move = tuple[Action, Cell]
Ending = Literal[
    "found", "died", "stuck", "unfinished", "gave-up", "wrong-answer", "error", "timeout"
]

MAX_EXPLAINED_STEPS = 250_000

# The flags of a turn, as exercise_requests.pl packs them.
_SHOT, _FAILED = 16, 32
READINGS: list[tuple[Reading, ...]] = [
    tuple(name for bit, name in enumerate(get_args(Reading)) if flags >> bit & 1)
    for flags in range(_SHOT)
]


@dataclass(frozen=True)
class _Commentary:
    request: tuple[Value, ...]
    step_count: int

    @cached_property
    def reasons(self) -> list[Reason]:
        must_be_explainable(self.step_count)
        return list(map(reason_from_json, ask(GAME, "reasons", *self.request)))


@dataclass(frozen=True, slots=True)
class Step:
    """One move: its `action` and `cell`, and the positive `readings` of a query.

    `succeeded` is False for a fatal query and for a second shot.
    """

    action: Action
    cell: Cell
    readings: tuple[Reading, ...]
    succeeded: bool
    _commentary: _Commentary = field(repr=False, compare=False)
    _index: int = field(repr=False, compare=False)

    @property
    def reason(self) -> Reason:
        """Why the move was made or, for your own moves, whether it was safe."""
        return self._commentary.reasons[self._index]


@dataclass(frozen=True)
class Misstep:
    """A fault of a `kind` that `annita check` would find in a run, after `step` steps.

    Where it is known, `file`, `line`, `predicate` and the `source` line point into the agent.
    `due` is the move that it should have made, if the fault was to pass that over.
    """

    kind: str
    message: str
    step: int
    file: str | None = None
    line: int | None = None
    predicate: str | None = None
    source: str = ""
    due: Move | None = None

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"

    _repr_pretty_ = as_printed


@dataclass(frozen=True)
class Hint:
    """The `action` and `cell` that a strategy would choose next, and its `reason`."""

    action: Action
    cell: Cell
    reason: Reason

    def __str__(self) -> str:
        return f"{sentence_case(move_name(self.action, self.cell))}. {self.reason}"

    _repr_pretty_ = as_printed


def misstep_from_json(reply: dict[str, Any]) -> Misstep:
    due = reply["due"] and (reply["due"][0], tuple(reply["due"][1]))
    return Misstep(**{**reply, "due": due})


def move_name(action: str, cell: Cell) -> str:
    return f"{'shoot at' if action == 'shoot' else 'query'} {cell_name(cell)}"


def must_be_explainable(step_count: int) -> None:
    if step_count > MAX_EXPLAINED_STEPS:
        raise InputError(
            f"the run goes past the limit of {MAX_EXPLAINED_STEPS:,} steps for explaining each"
        )


class PackedSteps(Sequence[Step]):
    """The steps in the reply to `play(*request)`, at six bytes each until one is asked for."""

    def __init__(self, packed: str, request: tuple[Value, ...]) -> None:
        self._numbers = array("H")
        for piece in re.finditer(r".{1,100000} ", packed):
            self._numbers.extend(map(int, piece[0].split()))
        self._commentary = _Commentary(request, len(self))

    def __len__(self) -> int:
        return len(self._numbers) // 3

    def __iter__(self) -> Iterator[Step]:
        return map(self._step, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Step: ...

    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...

    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        chosen = range(len(self))[index]
        return self._step(chosen) if isinstance(chosen, int) else list(map(self._step, chosen))

    def _step(self, index: int) -> Step:
        flags, row, column = self._numbers[3 * index : 3 * index + 3]
        return Step(
            "shoot" if flags & _SHOT else "query",
            (row, column),
            READINGS[flags % _SHOT],
            not flags & _FAILED,
            self._commentary,
            index,
        )


def unpack_moves(packed: str) -> list[Term]:
    return move_terms(PackedSteps(packed, ()))


def step_transcript(step: Step) -> str:
    """What grid.pl prints for the move."""
    row, column = step.cell
    if step.action == "shoot":
        return f"\nPang! You shot at {row},{column}\n" if step.succeeded else ""
    found = f"found: [{','.join(step.readings)}]\n" if step.succeeded else ""
    return f"\nInvestigating {row},{column},\n{found}"


def move_terms(steps: Iterable[Step]) -> list[Term]:
    return [Term(step.action, step.cell) for step in steps]
