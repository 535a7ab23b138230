"""Someone's own search/2, in a Prolog file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from annita._files import StrPath
from annita.errors import InputError, SetupError
from annita.wumpus._arguments import DEFAULT_PIT_PROBABILITY, DEFAULT_TIME_LIMIT
from annita.wumpus._bridge import ask
from annita.wumpus._installation import swipl_executable
from annita.wumpus._run import Run, replay
from annita.wumpus._steps import Misstep, unpack_moves
from annita.wumpus._terms import Term
from annita.wumpus._world import World, world_term


@dataclass(frozen=True, init=False)
class Agent:
    """The search/2 of the Prolog file at `path`, with `time_limit` seconds for each world.

    It runs in a process of its own. `name` is the path as it was given.
    """

    name: str
    path: Path
    time_limit: float

    def __init__(self, path: StrPath, *, time_limit: float = DEFAULT_TIME_LIMIT) -> None:
        if not os.path.isfile(path):
            cause = "is not a file" if os.path.exists(path) else "no such file"
            raise InputError(cause, os.fspath(path))
        vars(self).update(
            name=os.fspath(path), path=Path(path).resolve(), time_limit=float(time_limit)
        )

    def search(self, world: World, *, pit_probability: float = DEFAULT_PIT_PROBABILITY) -> Run:
        """The agent's run in `world`. Raises InputError if the file does not load."""
        with session_arguments(self) as (path, options):
            reply = ask("agent_game", path, world_term(world), options, source=self.name)
        return agent_run(self, world, reply, pit_probability)


@contextmanager
def session_arguments(agent: Agent) -> Iterator[tuple[str, list[Term]]]:
    """The path and the options with which Prolog can run `agent`."""
    if os.name != "posix":
        raise SetupError("running an agent from a file needs Linux or another Unix; try WSL")
    options = [Term("time_limit", agent.time_limit), Term("swipl", swipl_executable())]
    try:
        path = os.fsencode(agent.path).decode()
    except UnicodeDecodeError:
        pass
    else:
        yield path, options
        return
    # Archives from Windows leave names that are not UTF-8, which Prolog cannot open.
    with tempfile.TemporaryDirectory(prefix="annita-") as folder:
        for sibling in agent.path.parent.iterdir():
            name = os.fsencode(sibling.name).decode(errors="backslashreplace")
            Path(folder, os.fsdecode(name.encode())).symlink_to(sibling)
        yield f"{folder}/{os.fsencode(agent.path.name).decode(errors='backslashreplace')}", options


def agent_run(
    agent: Agent,
    world: World,
    reply: dict[str, Any],
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
) -> Run:
    moves = unpack_moves(reply["turns"])
    run = replay(world, moves, name=agent.name, pit_probability=pit_probability)
    gold = reply["gold"] and tuple(reply["gold"])
    missteps = tuple(Misstep(**misstep) for misstep in reply["missteps"])
    return replace(
        run, outcome=reply["outcome"], gold=gold, error=reply["error"], missteps=missteps
    )
