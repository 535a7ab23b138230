"""A student's program, the host that runs it, and the folder in which it works."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from annita._base.neighbours import neighbours
from annita._base.resources import GRIDS, PROLOG
from annita._sandbox.confinement import Confine, is_confined

_PACKAGE = Path(__file__).resolve().parents[1]
_COPIED_BYTES = 4 << 20
_COPIED_FILES = 200
_HOST_MODULES = (
    "annita._base.text",
    *(f"annita._sandbox.{name}" for name in ("hosting", "substitutes", "submission")),
)


@dataclass(frozen=True)
class Command:
    """The `words` that start a process, and the files and folders that it `needs` to read."""

    words: Sequence[str]
    needs: Sequence[str] = ()
    is_prolog: bool = False


def python_command(host: str, *arguments: str, modules: Sequence[str] = ()) -> Command:
    """Calls `serve(*arguments)` of our module `host`, which may import those `modules`."""
    names = [*_HOST_MODULES, *modules, host]
    files = [str(_PACKAGE.parent / f"{name.replace('.', os.sep)}.py") for name in names]
    start = str(Path(__file__).with_name("start.py"))
    packages = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    python = [f"{home}/{part}" for home in (sys.prefix, sys.base_prefix) for part in parts]
    settings = [str(_PACKAGE.parent), " ".join(names), os.pathsep.join(packages)]
    return Command(
        [sys.executable, "-s", "-S", "-B", start, *settings, *arguments],
        [sys.executable, start, *files, *python, *packages],
    )


@dataclass(frozen=True)
class Program:
    """The program in `file`, which may read `folder` but not the paths `withheld`."""

    file: Path
    folder: Path
    withheld: tuple[Path, ...] = ()
    confine: Confine = "auto"

    def rights(self, host: Command) -> list[str]:
        """What the launcher lets it read. Of our own files, that is only what the host needs."""
        if not is_confined(self.confine):
            return []
        words = ["confine", "read", self.file.parent, self.folder, "hide", _PACKAGE, *self.withheld]
        words += ["need", self.file, *host.needs, *(["prolog"] if host.is_prolog else [])]
        return list(map(str, words))

    def data_files(self) -> list[Path]:
        """The files that it would find in its working folder at home, and may read here."""
        home, hidden = self.file.parent, (_PACKAGE, PROLOG, GRIDS, *self.withheld)
        return [
            file
            for file in neighbours(self.file, home)[1:]
            if (real := file.resolve()).is_relative_to(home) or real.is_relative_to(self.folder)
            if not any(map(real.is_relative_to, hidden))
        ]


class Scratch:
    """A temporary folder at `path`, with the program's data files in it."""

    def __init__(self, program: Program) -> None:
        self.path = os.path.realpath(tempfile.mkdtemp(prefix="annita-"))
        home = program.file.parent
        self._originals = {
            os.path.join(self.path, file.relative_to(home)): file for file in program.data_files()
        }
        self._kept: dict[str, int] = {}

    def fill(self) -> None:
        """What is small is copied, so that the program can write to it."""
        for count, (path, original) in enumerate(self._originals.items()):
            with suppress(PermissionError):
                is_small = count < _COPIED_FILES and original.stat().st_size <= _COPIED_BYTES
                if is_small or sys.platform == "win32":  # where a link needs a privilege
                    _copy(original, path)
                else:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                    os.symlink(original, path)
        self.keep()

    def keep(self) -> None:
        """Take the files as they are now for the start of every play."""
        self._kept = dict(_changes(self.path))

    def restore(self) -> None:
        """Remove the files that are new since `keep`, and undo the changes to data files."""
        now = dict(_changes(self.path))
        if now == self._kept:
            return
        for path in reversed(now):
            with suppress(OSError):  # Windows keeps a file that is still open
                if path not in self._kept:
                    (os.rmdir if now[path] == 0 else os.unlink)(path)
        for path, original in self._originals.items():
            # The program may have put a link in the place of the file, or of its folder.
            if now.get(path) != self._kept.get(path) and os.path.realpath(path) == path:
                with suppress(OSError):
                    _copy(original, path)

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


def _copy(original: Path, path: str) -> None:
    """The copy has the original's date, so that any change to it shows."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    shutil.copyfile(original, path)
    os.utime(path, ns=(original.stat().st_mtime_ns,) * 2)


def _changes(folder: str) -> Iterator[tuple[str, int]]:
    """Each file under `folder` with the time of its last change, and each folder with 0."""
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            status = os.lstat(entry)
            # A junction on Windows passes for a folder, but leads elsewhere as a link does.
            if entry.is_dir(follow_symlinks=False) and not getattr(status, "st_reparse_tag", 0):
                yield entry.path, 0
                yield from _changes(entry.path)
            else:
                yield entry.path, status.st_mtime_ns or 1
