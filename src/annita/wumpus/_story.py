"""A run of the exercise as the views want it told. The reasons themselves are worded in Prolog."""

from collections.abc import Callable, Iterator, MutableMapping, Sequence
from dataclasses import dataclass
from math import atan2, degrees

from annita._base.screen import printable
from annita._core.arguments import Cell
from annita._core.cave import cell_name
from annita._core.game import Player
from annita._core.knowledge import Reason
from annita._core.scene import Flaw, Intent, Reading, Story, Trail
from annita._engine import ask
from annita.wumpus._steps import READINGS, Action, Ending, Misstep, Step, move_name
from annita.wumpus._world import GAME, START

_READINGS = {
    "breeze": "a breeze",
    "stench": "a stench",
    "glitter": "glitter",
    "wumpus": "the dead wumpus",
}


def note_on(player: Player, has_faults: bool) -> str:
    proved = "The board shows all that the readings prove"
    if player.kind == "agent" or has_faults:
        return f"{proved}; the exercise asks only for the neighbour rule, which proves less."
    is_plain = player == Player("strategy", "exercise")
    return f"{proved}; this agent uses only the neighbour rule." if is_plain else ""


def flaw_of(misstep: Misstep) -> Flaw:
    code = f"{misstep.file}:{misstep.line}: {misstep.source}" if misstep.line else ""
    return Flaw(misstep.step, misstep.kind, printable(misstep.message), printable(code))


def intent_of(action: Action, cell: Cell) -> Intent:
    return Intent(move_name(action, cell), cell, action == "shoot")


def step_result(step: Step) -> str:
    place = cell_name(step.cell)
    if step.action == "shoot":
        return f"The arrow flew to {place}." if step.succeeded else "There was no arrow left."
    if not step.succeeded:
        return f"The query of {place} was fatal."
    readings = [_READINGS[name] for name in step.readings]
    *others, last = readings or ["no breeze", "no stench", "no glitter"]
    return f"{place} has {', '.join(others)}{' and ' if others else ''}{last}."


class _BoardReadings(MutableMapping[Cell, tuple[Reading, ...]]):
    """A byte for each cell, where a dict takes 150: its place in READINGS, plus one."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._codes = bytearray(size * size)

    def __getitem__(self, cell: Cell) -> tuple[Reading, ...]:
        row, column = cell
        is_on_board = 0 <= row < self._size and 0 <= column < self._size
        if is_on_board and (code := self._codes[row * self._size + column]):
            return READINGS[code - 1]
        raise KeyError(cell)

    def __setitem__(self, cell: Cell, readings: tuple[Reading, ...]) -> None:
        self._codes[cell[0] * self._size + cell[1]] = READINGS.index(readings) + 1

    def __delitem__(self, cell: Cell) -> None:
        self._codes[cell[0] * self._size + cell[1]] = 0

    def __iter__(self) -> Iterator[Cell]:
        return (divmod(index, self._size) for index, code in enumerate(self._codes) if code)

    def __len__(self) -> int:
        return len(self._codes) - self._codes.count(0)


def first_trail(size: int) -> Trail:
    trail = Trail(START, _BoardReadings(size))
    trail.readings[START] = ()
    return trail


def extend_trail(trail: Trail, step: Step) -> None:
    if step.action == "shoot":
        if step.succeeded:
            down, right = step.cell[0] - trail.robot[0], step.cell[1] - trail.robot[1]
            trail.arrow, trail.arrow_angle = (step.cell,), round(degrees(atan2(down, right)))
        return
    trail.robot = step.cell
    if step.succeeded:
        trail.readings[step.cell] = step.readings
    else:
        trail.grave = step.cell


def first_gap(steps: Sequence[Step], ending: Ending) -> int | None:
    """The first point at which an agent may have made moves that its run does not have."""
    most_repeats, most_shots = ask(GAME, "most_told")
    queried: set[Cell] = set()
    repeats = shots = 0
    is_repeat = False
    for point, step in enumerate(steps, 1):
        is_shot = step.action == "shoot"
        is_repeat = shots > 0 if is_shot else step.cell in queried
        if is_shot:
            shots += 1
        else:
            repeats += is_repeat
            queried.add(step.cell)
        if repeats == most_repeats or shots == most_shots:
            return point
    # The run of an agent that was stopped in a loop ends with a repeat.
    return len(steps) if is_repeat and ending in ("timeout", "error") else None


@dataclass(frozen=True, kw_only=True)
class SearchStory(Story):
    """The `verdict` on a stuck run may take a search, so it is asked for only when it is shown."""

    steps: Sequence[Step]
    ending: Ending
    gold: Cell | None
    verdict: Callable[[], object]
    opening: str = "The start (0,0) is given as quiet."

    def first_trail(self) -> Trail:
        return first_trail(self.cave.board.side)

    def extend(self, trail: Trail, step: int) -> None:
        extend_trail(trail, self.steps[step])

    def intent(self, step: int) -> Intent:
        move = self.steps[step]
        return intent_of(move.action, move.cell)

    def reason(self, step: int) -> Reason:
        return self.steps[step].reason

    def result(self, step: int) -> str:
        return step_result(self.steps[step])

    def outcome(self) -> str:
        if self.gold is not None:
            return f"found the gold at {cell_name(self.gold)} in {self.extent()}."
        if self.ending == "died":
            return f"died at {cell_name(self.steps[-1].cell)} after {self.extent()}."
        return f"{'stuck' if self.ending == 'stuck' else 'stopped'} after {self.extent()}."

    def afterword(self) -> str:
        return str(self.verdict()) if self.ending == "stuck" else ""

    def is_out_of_safe_moves(self, after: int) -> bool:
        if after in self.due:
            return self.due[after].is_shot
        return self.intent(after).is_shot if after < self.length else self.ending == "stuck"
