"""Finished games on disk, so that an interrupted tournament goes on where it stopped.

Each player has an SQLite file, which is named after all that its results depend on. So a change
leads to another file, and nothing is ever found out of date.
"""

import hashlib
import json
import logging
import os
import sqlite3
import sys
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from annita._base.files import StrPath, ensure_writable_folder, make_folder
from annita._base.neighbours import MOST_FILES, neighbours
from annita._base.resources import PROLOG
from annita._engine import swipl_executable
from annita.walk._agents.agent import Agent

_KEPT_SECONDS = 30 * 24 * 3600
_LARGEST_READ = 2**24


@dataclass(frozen=True)
class Records:
    """One player's numbered results. Without a `path` nothing is kept."""

    path: Path | None = None

    def read(self, number: int) -> Any:
        row = self._execute("SELECT result FROM records WHERE number = ?", number)
        return row and json.loads(row[0])

    def write(self, number: int, result: object) -> None:
        self._execute("REPLACE INTO records VALUES (?, ?)", number, json.dumps(result))

    def _execute(self, statement: str, *values: object) -> Any:
        if self.path is None:
            return None
        try:
            with closing(sqlite3.connect(self.path, timeout=60, isolation_level=None)) as database:
                database.execute("CREATE TABLE IF NOT EXISTS records (number PRIMARY KEY, result)")
                return database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            _warn_once(self.path.parent, str(error))
            return None


class Journal:
    """One tournament's files, in the folder `keep` or the user's cache. `fresh` empties them."""

    def __init__(self, keep: StrPath | None, fresh: bool) -> None:
        self._is_kept, self._fresh = keep is not None, fresh
        self._folder = _cache_folder() if keep is None else _kept_folder(keep)
        self._paths: set[Path] = set()

    def records(self, *identity: object) -> Records:
        name = hashlib.sha256(ascii((_our_version(), identity)).encode()).hexdigest()
        # Copies of one agent each get a file, or one would pass for the other's earlier run.
        paths = (self._folder / f"{name}.{copy}.sqlite3" for copy in count())
        path = next(path for path in paths if path not in self._paths)
        if self._fresh:
            _erase([path])
        self._paths.add(path)
        return Records(path)

    def records_of(self, agent: Agent, caves: object) -> Records:
        """An agent among countless other files gets none: nothing tells that it is unchanged."""
        is_inside = agent.path.is_relative_to(agent.folder)
        files = neighbours(agent.path, agent.folder if is_inside else agent.path.parent)
        if not is_inside:
            files += filter(os.path.isfile, agent.folder.rglob("*"))
        if len(files) >= MOST_FILES:
            return Records()
        hidden = {file for file in files if any(map(file.is_relative_to, agent.withheld))}
        content = _digest({*files} - hidden | {agent.path}, agent.path.parent)
        swipl = Path(swipl_executable()).resolve()
        options = agent.time_limit, agent.confine, agent.ignore_illegal
        return self.records(agent.path.name, content, options, swipl, swipl.stat().st_mtime, caves)

    def finish(self) -> None:
        if not self._is_kept:
            _erase(self._paths)


def _kept_folder(folder: StrPath) -> Path:
    make_folder(folder)
    ensure_writable_folder(folder)
    return Path(folder).resolve()


def _cache_folder() -> Path:
    """If it cannot be made, the first record warns of that."""
    home = os.environ.get("XDG_CACHE_HOME", "")
    folder = Path(home if Path(home).is_absolute() else "~/.cache", "annita", "tournaments")
    with suppress(OSError, RuntimeError):
        folder = folder.expanduser()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        ours = folder.glob("[0-9a-f]" * 64 + ".*")
        _erase(path for path in ours if path.stat().st_mtime < time.time() - _KEPT_SECONDS)
    return folder


def _erase(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


@cache
def _warn_once(folder: Path, reason: str) -> None:
    logging.getLogger("annita").warning(
        "annita: %s cannot be written (%s), so an interrupted tournament would start over",
        folder,
        reason,
    )


def _digest(files: Iterable[Path], folder: Path) -> str:
    """A hash of the files' names from `folder` and contents. A huge one counts by its times."""
    whole = hashlib.sha256()
    for file in sorted(files):
        whole.update(os.fsencode(os.path.relpath(file, folder)))
        with suppress(OSError):
            facts = file.stat()
            times = repr((facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns)).encode()
            content = times if facts.st_size > _LARGEST_READ else file.read_bytes()
            whole.update(hashlib.sha256(content).digest())
    return whole.hexdigest()


@cache
def _our_version() -> tuple[str, ...]:
    """Hashes of our own code, since installs from Git share a version number."""
    package = Path(__file__).resolve().parents[2]
    python, prolog = package.rglob("*.py"), PROLOG.rglob("*.p[ly]")
    return _digest(python, package), _digest(prolog, PROLOG), sys.version
