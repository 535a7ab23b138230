"""What the intake hands on: the students, and the programs that may count for each."""

import shutil
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from annita._base.files import reason_of
from annita.check._intake.model import Item, common_depth
from annita.check._intake.names import encode_filename, listed
from annita.errors import InputError, SetupError


@dataclass(frozen=True, eq=False, slots=True)
class Program:
    """The `files` that a program needs, under their staged names. It starts from the file `name`.

    Programs with one `key` have the same bytes under the same staged names, so they can share a
    result that holds nobody's own. Those of one `shape` differ only in names, layout and comments.
    One that only gathers another with its parts is no version of its own.
    """

    name: str
    own_entry: str
    files: Mapping[str, Item]
    key: str
    shape: str
    is_version: bool
    in_place: bool

    @property
    def entry(self) -> Item:
        return self.files[self.name]

    @property
    def shown(self) -> str:
        return self.entry.shown

    def own_name(self, staged: str) -> str:
        """What the student calls the file that is staged under this name."""
        return self.own_entry if staged == self.name else staged


@dataclass(frozen=True, eq=False, slots=True)
class Student:
    """A student's `programs`, or else why there is `no_program`, or the `error` that stopped us.

    `review` names work that was not run, with the cause. `unused` has the reason for each of their
    files, in case it is no part of the program that counts. A lone file on the command line
    `is_named`.
    """

    name: str
    shown: str
    id: str = ""
    platform: str = ""
    folder: str = ""
    programs: tuple[Program, ...] = ()
    no_program: str = ""
    hint: str = ""
    error: Exception | None = None
    notes: tuple[str, ...] = ()
    review: str = ""
    is_named: bool = False
    unused: Mapping[Item, str] = field(default_factory=dict)

    def notes_on(self, counted: Program | None) -> tuple[str, ...]:
        notes = list(self.notes)
        versions = [program.entry.name for program in self.programs if program.is_version]
        if counted and len(versions) > 1:
            start = common_depth([*versions, counted.entry.name])
            best = "/".join((*counted.entry.name[start:-1], counted.own_entry.rpartition("/")[2]))
            notes.append(f"The best of {len(versions)} versions counts: {best}.")
        if counted and not self.is_named:
            lent = [item.name[-1] for item in counted.files.values() if item not in self.unused]
            if lent:
                notes.append(f"It loads {listed(lent)} from the class's folder.")
        return tuple(notes)

    def not_graded(self, counted: Program | None) -> tuple[tuple[str, str], ...]:
        """The path of each file that did not count, with the reason."""
        used = set(counted.files.values()) if counted else set()
        return tuple(
            (item.shown, why) for item, why in self.unused.items() if why and item not in used
        )


@dataclass
class Roll:
    """The `students` in some paths, and the `exercise` that they are to be graded on.

    `found` says how each download was read. `strays` are the files that are nobody's, each with
    what is wrong with it, and `errors` the paths that hold no work at all.
    """

    exercise: str
    students: tuple[Student, ...]
    found: tuple[str, ...]
    strays: tuple[tuple[str, str], ...]
    errors: tuple[InputError, ...]
    _scratch: Path
    _staged: dict[str, Path] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def stage(self, program: Program) -> tuple[Path, Path]:
        """The file to run, and the folder that it may read.

        In a class that is a copy, so that confinement keeps it from its classmates.
        """
        if program.in_place and (file := program.entry.disk):
            return file, file.parent
        with self._lock, as_setup_error():
            if program.key not in self._staged:
                folder = self._scratch / f"program-{len(self._staged)}"
                shutil.rmtree(folder, ignore_errors=True)  # a full disk may have left half
                _copy(program, folder)
                self._staged[program.key] = folder
        folder = self._staged[program.key]
        return folder / encode_filename(program.name), folder


@contextmanager
def as_setup_error() -> Iterator[None]:
    """For work in the temporary folder, where an OSError is no student's fault."""
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"submissions cannot be copied to the temporary folder: {reason_of(error)}; "
            "make room there, or set TMPDIR to another folder"
        ) from None


def _copy(program: Program, folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    for name, item in program.files.items():
        target = folder / encode_filename(name)
        if not target.resolve().is_relative_to(folder):  # on Windows, a name may have a drive
            continue
        # An archive can give one name to both a file and a folder.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            target.parent.mkdir(parents=True, exist_ok=True)
            if item.disk:
                shutil.copyfile(item.disk, target)
                if item is program.entry:  # it may be a script or compiled, and a zip forgets that
                    target.chmod(0o700)
