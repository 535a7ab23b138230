"""The files of a download, and the students to whom they belong."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from annita._base.text import decode

# A path as its parts. An archive counts as a folder.
Name = tuple[str, ...]

REPOSITORY = ".git"
NAMED_FILE = "file"
_BYTES_READ = 2**20


def common_depth(names: Iterable[Name]) -> int:
    """How many folders all these files have in common."""
    levels = zip(*(name[:-1] for name in names), strict=False)
    return len(list(takewhile(lambda level: len(set(level)) == 1, levels)))


@dataclass(frozen=True, eq=False, slots=True)
class Item:
    """One file: its `name` from the download's own name on, and the path by which it is `shown`.

    Its content is on `disk`, unless it is a document or has a `problem`; one that `refuses` is
    unsafe or past a limit. A folder with nothing to show has a last part "" or ".git". `minute` is
    when it was written, or else the student's archive that holds it.
    """

    name: Name
    shown: str
    disk: Path | None = None
    problem: str = ""
    refuses: bool = False
    minute: int = 0

    @property
    def is_file(self) -> bool:
        return self.name[-1] not in ("", REPOSITORY)

    def shown_up_to(self, parts: int) -> str:
        """The path of the folder or archive around it that has so many parts."""
        below = len(self.name) - parts - (not self.is_file)
        kept = self.shown.replace(os.sep, "/").rsplit("/", max(below, 0))[0]
        return self.shown[: len(kept)]

    def start(self, size: int = _BYTES_READ) -> bytes:
        if self.disk is None:
            return b""
        with self.disk.open("rb") as stream:
            return stream.read(size)

    def text(self, *, whole: bool = False) -> str:
        return decode(self.start(-1 if whole else _BYTES_READ))


Files = dict[Name, Item]


@dataclass(eq=False, slots=True)
class HandIn:
    """What one student handed in. `files` has what counts, under the names that they gave.

    `set_aside` has their other files, each with the reason, and `doubts` what the teacher should
    look at. `borrowed` are the class's shared files that theirs need. A file that is named on the
    command line is the `entry`, and may be run `in_place`.
    """

    name: str
    shown: str
    id: str = ""
    platform: str = ""
    folder: str = ""
    files: Files = field(default_factory=dict)
    borrowed: Files = field(default_factory=dict)
    set_aside: dict[Item, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    entry: Name | None = None
    in_place: bool = False

    def add(self, name: Name, item: Item) -> None:
        """A second file of the same name is kept too, as a repeat."""
        # What is left of a name without its platform's prefix may be "..".
        name = tuple("_" if part == ".." else part for part in name)
        stem, dot, suffix = name[-1].rpartition(".") if "." in name[-1] else (name[-1], "", "")
        repeat = 0
        while item.is_file and name in self.files:
            repeat += 1
            name = (*name[:-1], f"{stem} ({repeat}){dot}{suffix}")
        self.files[name] = item


@dataclass(eq=False, slots=True)
class Download:
    """The `students` that a `layout` finds in a `path`, and the files that are nobody's.

    The folders named in `doubtful` were taken for one student's, but may hold several.
    """

    layout: str
    students: list[HandIn]
    strays: list[Item] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    path: str = ""
