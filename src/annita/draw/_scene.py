"""What a board shows at one point of a run: Prolog's account, sorted by cell."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from annita.errors import InputError
from annita.wumpus import Cell, Moment, Run, Standing, Step, World
from annita.wumpus._run import point_in
from annita.wumpus._steps import Reading

Thing = Literal["pit", "wumpus", "gold"]

START: Cell = (0, 0)


@dataclass
class Trail:
    """What the steps so far have left on the board."""

    readings: dict[Cell, tuple[Reading, ...]] = field(default_factory=lambda: {START: ()})
    robot: Cell = START
    arrow: Cell | None = None
    grave: Cell | None = None

    def extend(self, step: Step) -> None:
        if step.action == "shoot":
            if step.succeeded:
                self.arrow = step.cell
            return
        self.robot = step.cell
        if step.succeeded:
            self.readings[step.cell] = step.readings
        else:
            self.grave = step.cell


@dataclass(frozen=True)
class Scene:
    """A world, or a `run` in it `after` some steps. Without a `moment` nothing is deduced."""

    world: World
    run: Run | None = None
    after: int = 0
    trail: Trail = field(default_factory=Trail)
    moment: Moment | None = None

    @property
    def next_step(self) -> Step | None:
        steps = self.run.steps if self.run else ()
        return steps[self.after] if self.after < len(steps) else None

    @property
    def passes_over_safe_cells(self) -> bool:
        """Whether the player shoots or gives up here, with a cell proved safe on the board."""
        if self.run is None or self.moment is None:
            return False
        step = self.next_step
        is_stuck = step.action == "shoot" if step else self.run.outcome == "stuck"
        return is_stuck and any(each.state == "safe" for each in self.moment.cells.values())

    def cells(self) -> Iterator[Cell]:
        """In reading order."""
        return product(range(self.world.size), range(self.world.size))

    def standing(self, cell: Cell) -> Standing | None:
        return None if self.moment is None else self.moment[cell]

    def things(self, cell: Cell) -> list[Thing]:
        found: dict[Thing, bool] = {
            "pit": cell in self.world.pits,
            "wumpus": cell == self.world.wumpus,
            "gold": cell == self.world.gold,
        }
        return [thing for thing, here in found.items() if here]


def world_of(subject: World | Run) -> World:
    if not isinstance(subject, World | Run):
        raise TypeError(f"expected a World or a Run, not {type(subject).__name__}")
    return subject if isinstance(subject, World) else subject.world


def scene_of(subject: World | Run, after: int | None = None, *, deduce: bool = True) -> Scene:
    if not isinstance(subject, Run):
        if after is not None:
            raise InputError("a world has no steps; `after` needs a run")
        return Scene(world_of(subject))
    count = point_in(subject, after)
    trail = Trail()
    for step in subject.steps[:count]:
        trail.extend(step)
    moment = subject.moment(after=count) if deduce else None
    return Scene(subject.world, subject, count, trail, moment)


def suspicions(standing: Standing) -> list[Thing]:
    """The hazards to which Prolog gives a chance on a cell."""
    chances: dict[Thing, float] = {"pit": standing.pit, "wumpus": standing.wumpus}
    return [hazard for hazard, chance in chances.items() if chance > 0]
