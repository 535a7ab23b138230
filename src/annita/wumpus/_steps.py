"""The steps of a run. Their reasons are worded only when someone asks for one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from annita._base.notebook import as_printed
from annita._base.text import sentence_case
from annita._core.arguments import Cell
from annita._core.cave import cell_name
from annita._core.knowledge import Reason, reason_from_json
from annita._core.scene import Reading
from annita._engine import Term, Value, ask
from annita.errors import InputError
from annita.wumpus._world import GAME, World, world_term

Action = Literal["query", "shoot"]
Move = tuple[Action, Cell]

MAX_EXPLAINED_STEPS = 250_000

# The flags of a turn, as exercise_requests.pl packs them.
_SHOT, _FAILED = 16, 32
_READINGS: list[tuple[Reading, ...]] = [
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
    """The first fault of a `kind` that `annita check` would find in a run, after `step` steps.

    Where it is known, `file`, `line`, `predicate` and the `source` line point into the agent.
    """

    kind: str
    message: str
    step: int
    file: str | None = None
    line: int | None = None
    predicate: str | None = None
    source: str = ""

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


def move_name(action: str, cell: Cell) -> str:
    return f"{'shoot at' if action == 'shoot' else 'query'} {cell_name(cell)}"


def must_be_explainable(step_count: int) -> None:
    if step_count > MAX_EXPLAINED_STEPS:
        raise InputError(
            f"the run has {step_count:,} steps, past the limit of {MAX_EXPLAINED_STEPS:,} "
            "for explaining each"
        )


def unpack_steps(packed: str, request: tuple[Value, ...]) -> tuple[Step, ...]:
    """The steps in the reply to `play(*request)`."""
    numbers = list(map(int, packed.split()))
    commentary = _Commentary(request, len(numbers) // 3)
    cells = zip(numbers[1::3], numbers[2::3], strict=True)
    steps = [
        Step(
            "shoot" if flags & _SHOT else "query",
            cell,
            _READINGS[flags % _SHOT],
            not flags & _FAILED,
            commentary,
            index,
        )
        for index, (flags, cell) in enumerate(zip(numbers[::3], cells, strict=True))
    ]
    return tuple(steps)


def unpack_moves(packed: str) -> list[Term]:
    return move_terms(unpack_steps(packed, ()))


def transcript_of(steps: Sequence[Step]) -> str:
    """The debug text of the whole run that `steps` belong to."""
    return str(ask(GAME, "transcript", *steps[0]._commentary.request)) if steps else ""


def move_transcripts(world: World, steps: Sequence[Step]) -> list[str]:
    """The debug text of each step."""
    return list(ask(GAME, "move_transcripts", world_term(world), move_terms(steps)))


def move_terms(steps: Iterable[Step]) -> list[Term]:
    return [Term(step.action, step.cell) for step in steps]
