"""What a view draws. A game tells a run as a `Story`, and a `Scene` is one point of that."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from annita._core.arguments import Cell, point_in
from annita._core.cave import Cave
from annita._core.knowledge import CellKnowledge, Moment, Reason
from annita.errors import InputError

Reading = Literal["breeze", "stench", "glitter", "wumpus"]


@dataclass
class Trail:
    """What the steps so far have left on the board. `arrow` has the cells that it flew through."""

    robot: Cell
    readings: dict[Cell, tuple[Reading, ...]] = field(default_factory=dict)
    arrow: tuple[Cell, ...] = ()
    grave: Cell | None = None


class Intent(NamedTuple):
    """A move that is about to be made: its `name`, and the `cell` that it goes or shoots to."""

    name: str
    cell: Cell
    is_shot: bool


@dataclass(frozen=True)
class Story(ABC):
    """A run of `length` steps, in the words of its game.

    `opening` says what is known at first. `note` explains why this player may pass over a cell
    that the board shows as safe.
    """

    cave: Cave
    player: str
    length: int
    opening: str
    note: str

    @abstractmethod
    def first_trail(self) -> Trail: ...

    @abstractmethod
    def extend(self, trail: Trail, step: int) -> None:
        """Add to `trail` what that step leaves."""

    @abstractmethod
    def intent(self, step: int) -> Intent: ...

    @abstractmethod
    def reason(self, step: int) -> Reason: ...

    @abstractmethod
    def result(self, step: int) -> str: ...

    @abstractmethod
    def outcome(self) -> str:
        """How the run ended, to follow the player's name."""

    @abstractmethod
    def afterword(self) -> str:
        """What went wrong in the player, or what else could have come of the run."""

    @abstractmethod
    def is_out_of_safe_moves(self, after: int) -> bool:
        """Whether the player acts, at that point, as if no safe cell were left."""

    @abstractmethod
    def moment(self, after: int) -> Moment: ...

    @abstractmethod
    def changes(self) -> list[Moment]:
        """The first moment, then one for each step with only the cells that it changed."""

    @abstractmethod
    def retold(self, length: int, world: Any = None) -> "Story":
        """The first `length` moves alone, and perhaps in another of the game's worlds."""


class Depictable(Protocol):
    """A game's world or run."""

    def _depiction_(self) -> Cave | Story: ...


@dataclass(frozen=True)
class Scene:
    """A bare cave, or one with a `trail`, as a rule that of a `story` `after` some steps.

    Without a `moment` nothing is deduced.
    """

    cave: Cave
    trail: Trail | None = None
    story: Story | None = None
    after: int = 0
    moment: Moment | None = None

    @property
    def intent(self) -> Intent | None:
        is_due = self.story is not None and self.after < self.story.length
        return self.story.intent(self.after) if self.story and is_due else None

    @property
    def note(self) -> str:
        """Without this, a shot beside a cell marked safe would look like a fault."""
        if self.story is None or self.moment is None:
            return ""
        has_safe_cell = any(known.state == "safe" for known in self.moment.cells.values())
        is_needed = has_safe_cell and self.story.is_out_of_safe_moves(self.after)
        return self.story.note if is_needed else ""

    def known(self, cell: Cell) -> CellKnowledge | None:
        return None if self.moment is None else self.moment[cell]


def cave_of(subject: Cave | Story) -> Cave:
    return subject if isinstance(subject, Cave) else subject.cave


def scene_of(subject: Cave | Story, after: int | None = None, *, deduce: bool = True) -> Scene:
    if isinstance(subject, Cave):
        if after is not None:
            raise InputError("a world has no steps; `after` needs a run")
        return Scene(subject)
    count = point_in(subject.length, after)
    trail = subject.first_trail()
    for step in range(count):
        subject.extend(trail, step)
    return Scene(subject.cave, trail, subject, count, subject.moment(count) if deduce else None)
