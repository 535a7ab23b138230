"""Someone's own search/2, in a Prolog file."""

import sys
from typing import Any

from annita._core.arguments import DEFAULT_PIT_PROBABILITY, probability_option
from annita._core.game import AgentFile, Player
from annita._engine import (
    Term,
    Value,
    ask,
    lasting_openable_path,
    openable_path,
    path_text,
    swipl_executable,
)
from annita._sandbox.confinement import is_confined
from annita._sandbox.program import Program
from annita.wumpus._run import Run, run_from_json
from annita.wumpus._steps import unpack_moves
from annita.wumpus._world import World, world_term


class Agent(AgentFile):
    """The search/2 of the Prolog file at `path`, with `time_limit` CPU seconds for each world.

    It runs in a process of its own, which can read the file's folder, or the wider `folder`, but
    not the paths `withheld`. `confine` may "require" that, or switch it "off". `name` is by default
    the path as it was given.
    """

    def search(self, world: World, *, pit_probability: float = DEFAULT_PIT_PROBABILITY) -> Run:
        """The agent's run in `world`. Raises InputError if the file does not load."""
        options = [probability_option(pit_probability)]
        reply = ask_about(self, "play", world_term(world), options=options)
        return recorded_run(world, self.name, reply, pit_probability)


def ask_about(agent: Agent, request: str, *arguments: Value, options: list[Term]) -> Any:
    """The answer to a request that ends in an agent's file and its options."""
    program = Program(agent.path, agent.folder, agent.withheld)
    data_files = (file.relative_to(agent.path.parent) for file in program.data_files())
    own = [
        Term("confine", Term("require" if is_confined(agent.confine) else "off")),
        Term("python", Term(lasting_openable_path(sys.executable))),
        Term("time_limit", agent.time_limit),
        Term("swipl", swipl_executable()),
        Term("readable", [path_text(agent.path.parent), path_text(agent.folder)]),
        Term("data_files", [path_text(file.as_posix()) for file in data_files]),
        Term("withheld", list(map(path_text, agent.withheld))),
    ]
    with openable_path(agent.path) as path:
        return ask("check", request, *arguments, Term(path), [*options, *own], source=agent.name)


def recorded_run(
    world: World, name: str, reply: Any, pit_probability: float = DEFAULT_PIT_PROBABILITY
) -> Run:
    """Questions about the run go to its moves, so that the agent need not play again."""
    moves = Term("moves", unpack_moves(reply["turns"]))
    return run_from_json(world, Player("agent", name), moves, pit_probability, reply)


def must_load(agent: Agent) -> None:
    """Raise now what `agent` would raise before its first world."""
    ask_about(agent, "tally", Term("listed", []), options=[])
