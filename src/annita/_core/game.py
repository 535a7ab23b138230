"""A game and its players, as the work that all games share needs them."""

import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, get_args

from annita._base.files import StrPath
from annita._core.arguments import DEFAULT_TIME_LIMIT
from annita._engine import Term, Value, ask, lasting_name, passing_name, spelt, swipl_executable
from annita._sandbox.confinement import Confine as Confine
from annita._sandbox.confinement import is_confined
from annita.errors import InputError, one_of

WorldT = TypeVar("WorldT")
RunT = TypeVar("RunT")

PlayerKind = Literal["strategy", "agent", "moves"]
# A player as Prolog knows it, and the options that go with it.
Seat = tuple[Term, list[Term]]


@dataclass(frozen=True)
class Player:
    """Who played: by `kind` one of our strategies, an agent from a file, or a list of moves.

    `name` is the strategy's name, the agent's path, or what the moves were called.
    """

    kind: PlayerKind
    name: str

    def __str__(self) -> str:
        return self.name


class Contestant(ABC):
    """Whatever Prolog can let play any number of worlds. `confine` is None for our own code."""

    name: str
    confine: Confine | None

    @abstractmethod
    def _seat(self) -> AbstractContextManager[Seat]: ...


@dataclass(frozen=True)
class BuiltIn(Contestant):
    """One of a game's own strategies."""

    name: str
    confine = None

    def _seat(self) -> AbstractContextManager[Seat]:
        return nullcontext((Term("strategy", Term(self.name)), []))


@dataclass(frozen=True, init=False)
class AgentFile:
    """Somebody's agent in a file, and what its process may use."""

    name: str
    path: Path
    time_limit: float
    confine: Confine
    folder: Path
    withheld: tuple[Path, ...]

    def __init__(
        self,
        path: StrPath,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        confine: Confine = "auto",
        folder: StrPath | None = None,
        withheld: Iterable[StrPath] = (),
        name: str | None = None,
    ) -> None:
        if not os.path.isfile(path):
            cause = "is not a file" if os.path.exists(path) else "no such file"
            raise InputError(cause, os.fspath(path))
        vars(self).update(
            name=name or os.fspath(path),
            path=Path(path).resolve(),
            time_limit=float(time_limit),
            confine=one_of(confine, get_args(Confine), "confinement"),
            folder=Path(path).resolve().parent if folder is None else Path(folder).resolve(),
            withheld=tuple(Path(other).resolve() for other in withheld),
        )


class PrologFile(AgentFile, Contestant):
    """An agent that Prolog itself starts and lets play."""

    confine: Confine

    @contextmanager
    def _seat(self) -> Iterator[Seat]:
        options = [
            Term("confine", Term("tried" if is_confined(self.confine) else "off")),
            Term("python", Term(lasting_name(sys.executable))),
            Term("time_limit", self.time_limit),
            Term("swipl", swipl_executable()),
            Term("readable", [spelt(self.path.parent), spelt(self.folder)]),
            Term("withheld", list(map(spelt, self.withheld))),
        ]
        with passing_name(self.path) as path:
            yield Term("prolog_file", Term(path)), options


@dataclass(frozen=True)
class Game(Generic[WorldT, RunT]):
    """A game's `name` in Prolog, and how its worlds and runs come back from there."""

    name: str
    world_from_json: Callable[[Any], WorldT]
    run_from_json: Callable[[WorldT, Player, Any], RunT]

    def ask_about(
        self, player: Contestant, request: str, *arguments: Value, options: list[Term]
    ) -> Any:
        """The answer to a request that ends in a player and its options."""
        with player._seat() as (term, own):
            source = player.name if player.confine else None
            return ask(self.name, request, *arguments, term, [*options, *own], source=source)
