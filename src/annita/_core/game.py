"""Who plays a game: what both games know of a player, and of an agent in a file."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from annita._base.files import StrPath
from annita._core.arguments import DEFAULT_TIME_LIMIT
from annita._sandbox.confinement import Confine as Confine
from annita.errors import InputError, one_of

PlayerKind = Literal["strategy", "agent", "moves"]


@dataclass(frozen=True)
class Player:
    """Who played: by `kind` one of our strategies, an agent from a file, or a list of moves.

    `name` is the strategy's name, the agent's path, or what the moves were called.
    """

    kind: PlayerKind
    name: str

    def __str__(self) -> str:
        return self.name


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
