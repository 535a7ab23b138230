"""The exercise as the rest of Annita uses it, beyond the public names."""

from collections.abc import Sequence

from annita._core.arguments import Cell, probability_option
from annita._core.scene import Scene
from annita._engine import Term, ask
from annita.wumpus._agent import Agent, ask_about, recorded_run
from annita.wumpus._grid import Grid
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


class LiveGame(Grid):
    """A person's game, with the `scene` that it has come to. A second shot is no move."""

    def __init__(self, world: World, pit_probability: float) -> None:
        super().__init__(world, pit_probability=pit_probability)
        self._trail = first_trail(world.size)
        self.scene = Scene(world._depiction_(), self._trail)
        self.is_over = False

    def move(self, action: Action, cell: Cell) -> Step:
        step = self._move(action, cell)
        assert step is not None
        if action == "shoot" and not step.succeeded:
            return self._steps.pop()
        self.is_over = self._is_dead or "glitter" in step.readings
        extend_trail(self._trail, step)
        return step

    def run(self) -> Run:
        """Without faults: a person need not keep to the exercise's method."""
        return replay(self.world, self._steps, pit_probability=self._start.pit_probability)
