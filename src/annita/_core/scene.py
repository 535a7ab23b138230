"""What a view draws. A game tells a run as a `Story`, and a `Scene` is one point of that."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from annita._base.text import counted
from annita._core.arguments import Cell, point_in
from annita._core.cave import Cave, cell_name
from annita._core.knowledge import CellKnowledge, Moment, Reason
from annita.errors import InputError

Reading = Literal["breeze", "stench", "glitter", "wumpus"]
Heading = Literal["right", "up", "left", "down"]

ANGLES: dict[Heading, int] = {"right": 0, "down": 90, "left": 180, "up": 270}
_MOST_LISTED = 4


@dataclass
class Trail:
    """What the steps so far have left on the board.

    `arrow` has the cells that it flew through, at `arrow_angle` degrees clockwise from the right.
    A robot that walks has a `heading`, may have picked up the gold, may just have heard a `sound`,
    and has a `status` such as its score. `words` has a game's own names for those in a legend.
    """

    robot: Cell
    readings: MutableMapping[Cell, tuple[Reading, ...]] = field(default_factory=dict)
    arrow: tuple[Cell, ...] = ()
    arrow_angle: int = 0
    grave: Cell | None = None
    heading: Heading | None = None
    has_gold: bool = False
    sound: Literal["bump", "scream"] | None = None
    status: str = ""
    words: Mapping[str, str] = field(default_factory=dict)


class Intent(NamedTuple):
    """A move that is about to be made: its `name`, and the `cell` that it goes or shoots to."""

    name: str
    cell: Cell
    is_shot: bool


class Flaw(NamedTuple):
    """A fault of a `kind`, made after `step` steps: in the next move, or in how the run ended.

    `code` shows the player's line, if that is known.
    """

    step: int
    kind: str
    message: str
    code: str = ""


class Moments(Protocol):
    """What is known in the course of a run."""

    def moment(self, *, after: int | None = None) -> Moment: ...

    def changes(self) -> list[Moment]:
        """The first moment, then one for each step with only the cells that it changed."""


@dataclass(frozen=True, kw_only=True)
class Story(ABC):
    """A run of `length` steps, in the words of its game.

    `setting` names the rules, `opening` says what is known at first, and `assumption` what the odds
    assume. `note` explains why this player may pass over a cell that the board shows as safe.
    `flaws` are in the order of the run, and `error`, which may quote the player, is how it broke
    down. After so many steps, `due` has a move that it passed over, and `printed` what it printed.
    If it made more moves than were kept, some are missing from the point `gap` on, and any later
    count is only a lower bound.
    """

    cave: Cave
    player: str
    length: int
    opening: str
    moments: Moments
    assumption: str
    setting: str = ""
    note: str = ""
    flaws: tuple[Flaw, ...] = ()
    due: Mapping[int, Intent] = field(default_factory=dict)
    error: str = ""
    printed: Mapping[int, str] = field(default_factory=dict)
    gap: int | None = None

    def extent(self) -> str:
        """Such as "12 steps"."""
        return ("" if self.gap is None else "at least ") + counted(self.length, "step")

    def progress(self, after: int) -> str:
        """Such as "After 7 of 12 steps". The page's script words it in the same way."""
        if self.gap is None:
            return f"After {after:,} of {self.extent()}"
        return f"After {'at least ' if after > self.gap else ''}{counted(after, 'step')}"

    def when(self, flaw: Flaw) -> str:
        if flaw.step >= self.length:
            return "at the end"
        is_sure = self.gap is None or flaw.step < self.gap
        return f"at step {flaw.step + 1:,}{'' if is_sure else ' or later'}"

    def flaw_text(self, flaw: Flaw) -> str:
        return f"{flaw.kind}, {self.when(flaw)}: {flaw.message}".removesuffix(": ")

    def listed_flaws(self) -> tuple[Flaw, ...]:
        """Of many flaws only the first few, a count of the rest, and the last."""
        if len(self.flaws) <= _MOST_LISTED + 3:
            return self.flaws
        *rest, last = self.flaws[_MOST_LISTED:]
        more = Flaw(rest[0].step, "more", f"{len(rest):,} faults from here on are not listed.")
        return *self.flaws[:_MOST_LISTED], more, last

    def closing(self) -> str:
        """The error, unless a flaw says the same, or else the afterword."""
        is_said = any(flaw.message == self.error for flaw in self.flaws)
        return ("" if is_said else self.error) if self.error else self.afterword()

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
        """What else could have come of the run."""

    def is_out_of_safe_moves(self, after: int) -> bool:
        """Whether the player acts, at that point, as if no safe cell were left."""
        return False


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

    @property
    def epitaph(self) -> str:
        """What killed the robot, if anything did."""
        if self.trail is None or self.trail.grave is None:
            return ""
        things, place = self.things(self.trail.grave), cell_name(self.trail.grave)
        if "wumpus" not in things:
            return f"The robot fell into the pit at {place}."
        if "pit" in things:
            return f"The robot fell into the pit at {place}, which also holds the wumpus."
        return f"The wumpus killed the robot at {place}."

    def things(self, cell: Cell) -> list[str]:
        """What is truly on `cell` by now. A wumpus that the arrow reached is a "dead-wumpus"."""
        is_hit = self.trail is not None and cell in self.trail.arrow
        things = self.cave.things(cell)
        if self.trail is not None and self.trail.has_gold:
            things = [thing for thing in things if thing != "gold"]
        return ["dead-wumpus" if is_hit and thing == "wumpus" else thing for thing in things]

    def word(self, name: str) -> str:
        """What this game calls an entry of the legend."""
        return self.trail.words.get(name, name) if self.trail else name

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
    moment = subject.moments.moment(after=count) if deduce else None
    return Scene(subject.cave, trail, subject, count, moment)
