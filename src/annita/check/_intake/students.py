"""What the intake hands on: the students, and the programs that may count for each."""

import shutil
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from annita.check._intake.model import Files, Item, common_depth
from annita.check._intake.names import listed, on_disk
from annita.check._intake.roll import our_fault
from annita.errors import InputError


@dataclass(frozen=True, eq=False)
class Program:
    """The `files` that a program needs, under their staged names. It starts from the file `name`.

    Programs with one `key` have the same bytes under the same staged names, so they can share a
    result that holds nobody's own. Those of one `shape` differ only in names, layout and comments.
    """

    name: str
    own_entry: str
    files: Files
    key: str
    shape: str
    in_place: bool

    @property
    def entry(self) -> Item:
        return self.files[tuple(self.name.split("/"))]

    @property
    def shown(self) -> str:
        return self.entry.shown

    def own_name(self, staged: str) -> str:
        """What the student calls the file that is staged under this name."""
        return self.own_entry if staged == self.name else staged


@dataclass(frozen=True, eq=False)
class Student:
    """A student's `programs`, or else why there is `no_program`, or the `error` that stopped us.

    `review` names work that was not run, with the cause. `unused` has the reason for each of their
    files, in case it is no part of the program that counts.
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
        if counted and len(self.programs) > 1:
            start = common_depth(other.entry.name for other in self.programs)
            best = "/".join((*counted.entry.name[start:-1], counted.own_entry.rpartition("/")[2]))
            notes.append(f"The best of {len(self.programs)} versions counts: {best}.")
        if counted and not self.is_named:
            lent = [name[-1] for name, item in counted.files.items() if item not in self.unused]
            if lent:
                notes.append(f"It loads {listed(lent)} from the class's folder.")
        return tuple(notes)

    def not_graded(self, counted: Program | None) -> tuple[tuple[str, str], ...]:
        """The path of each file that did not count, with the reason."""
        unused = dict(self.unused)
        if counted:
            for other in self.programs:
                unused[other.entry] = "is another version, which did no better"
            for item in counted.files.values():
                unused.pop(item, None)
        return tuple((item.shown, why) for item, why in unused.items() if why)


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
        with self._lock, our_fault():
            if program.key not in self._staged:
                folder = self._scratch / f"program-{len(self._staged)}"
                shutil.rmtree(folder, ignore_errors=True)  # a full disk may have left half
                _copy(program, folder)
                self._staged[program.key] = folder
        folder = self._staged[program.key]
        return folder / on_disk(program.name), folder


def _copy(program: Program, folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    for name, item in program.files.items():
        target = folder / on_disk("/".join(name))
        # An archive can give one name to both a file and a folder.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            target.parent.mkdir(parents=True, exist_ok=True)
            if item.disk:
                shutil.copyfile(item.disk, target)
                if item is program.entry:  # it may be a script or compiled, and a zip forgets that
                    target.chmod(0o700)
