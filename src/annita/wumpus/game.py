"""The exercise as the rest of Annita uses it, beyond the public names."""

from collections.abc import Sequence

from annita._core.arguments import Cell, probability_option
from annita._core.scene import Scene
from annita._engine import Term, ask
from annita.wumpus._agent import Agent, ask_about, recorded_run
from annita.wumpus._run import (
    Run,
    lean_steps,
    most_steps,
    must_allow_questions,
    must_have_reasons,
    replay,
)
from annita.wumpus._steps import Action, Step, move_name, step_transcript
from annita.wumpus._story import extend_trail, first_trail, step_result
from annita.wumpus._world import GAME, Need, World, world_from_json, world_term

__all__ = [
    "LiveGame",
    "ask_about",
    "lean_steps",
    "most_steps",
    "move_name",
    "must_allow_questions",
    "must_be_playable",
    "must_have_reasons",
    "must_load",
    "recorded_run",
    "step_result",
    "step_transcript",
    "world_from_json",
    "world_term",
]


def must_be_playable(
    boards: Sequence[tuple[int, float]], *, exact: bool, needs: Sequence[Need], seed: int
) -> None:
    """Raise now what evaluating each size with its pit probability would raise in its turn."""
    flags = [Term("exact")] if exact else []
    for size, p in boards:
        ask(GAME, "check_board", size, [probability_option(p), *flags])
    for size, p in boards[1:] if needs else ():
        World.random(size, seed=seed, pit_probability=p, needs=needs)


def must_load(agent: Agent) -> None:
    """Raise now what `agent` would raise before its first world."""
    ask_about(agent, "tally", Term("listed", []), options=[])


class LiveGame:
    """A game that is played a move at a time, each at the same cost."""

    def __init__(self, world: World, pit_probability: float) -> None:
        self._latest = replay(world, [], pit_probability=pit_probability)
        self._steps: list[Step] = []
        self._shot: list[Step] = []
        self._trail = first_trail(world.size)
        self.scene = Scene(world._depiction_(), self._trail)

    @property
    def is_over(self) -> bool:
        return self._latest.ending != "unfinished"

    def move(self, action: Action, cell: Cell) -> Step:
        """Of all the earlier moves only the shot bears on a new one. A second shot is no move."""
        tried = self._replay([*self._shot, (action, cell)])
        step = tried.steps[-1]
        if action == "query" or step.succeeded:
            self._latest = tried
            self._steps.append(step)
            if action == "shoot":
                self._shot.append(step)
            extend_trail(self._trail, step)
        return step

    def run(self) -> Run:
        """The whole game so far."""
        return self._replay(list(self._steps))

    def _replay(self, moves: list[Step | tuple[Action, Cell]]) -> Run:
        return replay(self._latest.world, moves, pit_probability=self._latest.pit_probability)
