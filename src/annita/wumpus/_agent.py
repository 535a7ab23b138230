"""Someone's own search/2, in a Prolog file."""

from typing import Any

from annita._core.arguments import DEFAULT_PIT_PROBABILITY, probability_option
from annita._core.game import Game, Player, PrologFile
from annita._engine import Term
from annita.wumpus._run import Run, run_from_json
from annita.wumpus._steps import unpack_moves
from annita.wumpus._world import GAME, World, world_from_json, world_term


class Agent(PrologFile):
    """The search/2 of the Prolog file at `path`, with `time_limit` CPU seconds for each world.

    It runs in a process of its own, which can read the file's folder, or the wider `folder`, but
    not the paths `withheld`. `confine` may "require" that, or switch it "off". `name` is by default
    the path as it was given.
    """

    def search(self, world: World, *, pit_probability: float = DEFAULT_PIT_PROBABILITY) -> Run:
        """The agent's run in `world`. Raises InputError if the file does not load."""
        options = [probability_option(pit_probability)]
        reply = EXERCISE.ask_about(self, "audited_play", world_term(world), options=options)
        return _recorded_run(world, Player("agent", self.name), reply, pit_probability)


def _recorded_run(
    world: World, player: Player, reply: Any, pit_probability: float = DEFAULT_PIT_PROBABILITY
) -> Run:
    """Questions about the run go to its moves, so that the player need not play again."""
    moves = Term("moves", unpack_moves(reply["turns"]))
    return run_from_json(world, player, moves, pit_probability, reply)


EXERCISE = Game(GAME, world_from_json, _recorded_run)
