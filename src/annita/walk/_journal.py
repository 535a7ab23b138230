"""Finished games on disk, so that an interrupted tournament goes on where it stopped.

Each agent has a page, which is named after all that its results depend on. So a change leads to
another page, and nothing is ever found out of date.
"""

import hashlib
import json
import logging
import os
import re
import sys
import tempfile
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from annita._base.files import StrPath, make_folder, reason_of
from annita._base.resources import PROLOG
from annita.errors import InputError

_PAGE_NAME = re.compile(r"[0-9a-f]{64}\.played")
_KEPT_SECONDS = 30 * 24 * 3600
_LARGEST_READ = 2**24


@dataclass(frozen=True)
class Page:
    """Numbered records, each on a line with a checksum. Without a `path` nothing is kept."""

    path: Path | None = None

    def read(self) -> dict[int, Any]:
        lines: list[bytes] = []
        with suppress(OSError):
            lines = self.path.read_bytes().splitlines() if self.path else []
        records = (line[9:] for line in lines if line[:8] == _checksum(line[9:]) and line[9:])
        return dict(map(json.loads, records))

    def write(self, number: int, result: object) -> None:
        if self.path is None:
            return
        record = json.dumps([number, result], separators=(",", ":")).encode()
        try:
            with self.path.open("ab", buffering=0) as file:
                # The line's start also ends one that was torn.
                file.write(b"\n%s %s" % (_checksum(record), record))
        except OSError as error:
            _warn_once(self.path.parent, reason_of(error))


class Journal:
    """The pages of one tournament. If it is `fresh`, they start empty."""

    def __init__(self, folder: Path | None, fresh: bool) -> None:
        self._folder, self._fresh = folder, fresh
        self.paths: set[Path] = set()

    def page(self, *identity: object) -> Page:
        if self._folder is None:
            return Page()
        name = hashlib.sha256(ascii((_our_version(), identity)).encode()).hexdigest()
        path = self._folder / f"{name}.played"
        if self._fresh and path not in self.paths:
            _erase([path])
        self.paths.add(path)
        return Page(path)


@contextmanager
def open_journal(keep: StrPath | None, fresh: bool) -> Iterator[Journal]:
    """In the folder `keep` the pages stay. In the user's cache they go once all is done."""
    journal = Journal(_cache_folder() if keep is None else _kept_folder(keep), fresh)
    yield journal
    if keep is None:
        _erase(journal.paths)


def _kept_folder(folder: StrPath) -> Path:
    make_folder(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"cannot be written: {reason_of(error)}", os.fspath(folder)) from None
    return Path(folder).resolve()


def _cache_folder() -> Path | None:
    home = os.environ.get("XDG_CACHE_HOME", "")
    folder = Path(home if home.startswith("/") else "~/.cache", "annita", "tournaments")
    try:
        folder = folder.expanduser()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError) as error:
        _warn_once(folder, reason_of(error) if isinstance(error, OSError) else "there is no home")
        return None
    with suppress(OSError):
        pages = (path for path in folder.iterdir() if _PAGE_NAME.fullmatch(path.name))
        _erase(path for path in pages if path.stat().st_mtime < time.time() - _KEPT_SECONDS)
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


def _checksum(record: bytes) -> bytes:
    return b"%08x" % zlib.crc32(record)


def digest(files: Iterable[Path], folder: Path) -> str:
    """Of the files' names from `folder` and their contents. A huge one counts by its times."""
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
    """By the code itself, since installs from Git share a version number."""
    package = Path(__file__).resolve().parents[1]
    python, prolog = package.rglob("*.py"), PROLOG.rglob("*.p[ly]")
    return digest(python, package), digest(prolog, PROLOG), sys.version
