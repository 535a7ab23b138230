"""A game and its players, as the work that all games share needs them."""

import os
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar, get_args

from annita._base.files import StrPath
from annita._core.arguments import DEFAULT_TIME_LIMIT, one_of
from annita._engine import Term, Value, ask, swipl_executable
from annita.errors import InputError, SetupError

WorldT = TypeVar("WorldT")
RunT = TypeVar("RunT")

Confine = Literal["auto", "require", "off"]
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
    """Whatever Prolog can let play any number of worlds."""

    name: str

    @abstractmethod
    def _seat(self) -> AbstractContextManager[Seat]: ...


@dataclass(frozen=True)
class BuiltIn(Contestant):
    """One of a game's own strategies."""

    name: str

    def _seat(self) -> AbstractContextManager[Seat]:
        return nullcontext((Term("strategy", Term(self.name)), []))


@dataclass(frozen=True, init=False)
class PrologFile(Contestant):
    name: str
    path: Path
    time_limit: float
    confine: Confine
    withheld: tuple[Path, ...]

    def __init__(
        self,
        path: StrPath,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        confine: Confine = "auto",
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
            withheld=tuple(Path(other).resolve() for other in withheld),
        )

    @contextmanager
    def _seat(self) -> Iterator[Seat]:
        if os.name != "posix":
            raise SetupError("running an agent from a file needs Linux or another Unix; try WSL")
        options = [Term("time_limit", self.time_limit), Term("swipl", swipl_executable())]
        with _spellable(self.path) as path:
            yield Term("prolog_file", Term(path)), options


@contextmanager
def _spellable(path: Path) -> Iterator[str]:
    """Archives from Windows leave names that are not UTF-8, which Prolog cannot open."""

    def spelt(name: StrPath) -> str:
        return os.fsencode(name).decode(errors="backslashreplace")

    if spelt(path).encode() == os.fsencode(path):
        yield spelt(path)
        return
    with tempfile.TemporaryDirectory(prefix="annita-") as folder:
        for sibling in path.parent.iterdir():
            Path(folder, os.fsdecode(spelt(sibling.name).encode())).symlink_to(sibling)
        yield f"{folder}/{spelt(path.name)}"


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
            source = None if isinstance(player, BuiltIn) else player.name
            return ask(self.name, request, *arguments, term, [*options, *own], source=source)
