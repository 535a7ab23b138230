"""The students in each path that the teacher names."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from annita._base.neighbours import entries_of, named_files
from annita._base.text import counted
from annita.check._intake.archives import is_zip
from annita.check._intake.listing import Lister
from annita.check._intake.model import NAMED_FILE, Download, HandIn, Item, Name, common_depth
from annita.check._intake.names import (
    decode_filename,
    is_archive,
    is_document,
    listed,
    own_name,
    sort_key,
    stem,
)
from annita.check._intake.plain import may_borrow, plain
from annita.check._intake.platforms import READERS, is_platform_name, pattern_reader
from annita.check._intake.programs import reach
from annita.check._intake.roster import Roster
from annita.check._intake.sources import Code
from annita.errors import InputError, one_of

Layout = Literal[
    "auto",
    "dodona",
    "moodle",
    "canvas",
    "blackboard",
    "brightspace",
    "gradescope",
    "github",
    "folders",
    "files",
    "student",
]

_DESCRIPTIONS = {
    "dodona": "a Dodona export",
    "github": "GitHub Classroom repositories",
    "pattern": "named by your pattern",
    "plain": "plain files and folders",
    "folders": "a folder or file each",
    "files": "a file each",
    "student": "one student's work",
}


class Divider:
    """Divides the files of `paths` among students, in the `layout` that the teacher names."""

    def __init__(self, lister: Lister, code: Code, roster: Roster, layout: str) -> None:
        self._lister, self._code, self._roster, self._layout = lister, code, roster, layout
        if "{" in layout:
            self._readers = {"pattern": pattern_reader(layout)}
        else:
            one_of(layout, get_args(Layout), "layout")
            self._readers = {name: r for name, r in READERS.items() if layout in ("auto", name)}
        self._is_sure = layout != "auto"

    def downloads(
        self, paths: Sequence[str], on_error: Callable[[InputError], object]
    ) -> Iterator[Download]:
        """A file that is no archive is a download of one student."""
        named = sum("{" in self._layout or is_platform_name(own_name(path)) for path in paths)
        if len(paths) > 1 and 2 * named > len(paths) and all(map(os.path.exists, paths)):
            # The shell has spread one download over the arguments.
            given = (item for path in paths for item in self._lister.items(path))
            items = [replace(item, name=("class", *item.name)) for item in given]
            if download := self._by_platform(items):
                yield _sorted(download, str(Path(paths[0]).parent))
                return
        files = _NamedFiles(paths, self._code, self._lister)
        for path in paths:
            try:
                if os.path.isdir(path) or _names_an_archive(path):
                    yield _sorted(self._download(path, len(paths) == 1), path)
                else:
                    yield Download(NAMED_FILE, [files.hand_in(path)], path=path)
            except InputError as error:
                on_error(error)

    def _download(self, path: str, alone: bool) -> Download:
        items, code = self._lister.items(path, is_archive=not os.path.isdir(path)), self._code
        if alone and len(items) == 1 and len(items[0].name) == 1:
            raise InputError(items[0].problem, path)
        if download := self._by_platform(items):
            return download
        if self._is_sure and self._readers:
            layout = self._layout
            how = f"like {layout}" if "{" in layout else f"as in a download from {layout.title()}"
            raise InputError(f"nothing in it is named {how}", path)
        download = plain(items, code, self._roster, self._layout)
        is_work = (i.problem or is_document(i.name[-1]) or code.is_source(i.name, i) for i in items)
        if not download.students or not any(is_work):
            kind = "folder" if os.path.isdir(path) else "archive"
            names = listed([item.name[-1] for item in items if item.is_file])
            lack = f"has no {code.language_names} files, only {names}" if names else "has no files"
            raise InputError(f"the {kind} {lack}", path)
        return download

    def _by_platform(self, items: list[Item]) -> Download | None:
        for platform, read in self._readers.items():
            if students := read(items, self._code, self._roster, self._is_sure):
                beside = list(self._beside(students, items))
                others = [student for each in beside for student in each.students]
                if self._is_sure or len(students) >= len(others):
                    strays = [item for each in beside for item in each.strays]
                    return Download(platform, students + others, strays)
        return None

    def _beside(self, students: list[HandIn], items: list[Item]) -> Iterator[Download]:
        """Work that a teacher has put beside the platform's files is read as plain folders."""
        claimed = {item for s in students for item in (*s.files.values(), *s.set_aside)}
        homes = {item.name[:end] for item in claimed for end in range(len(item.name))}
        by_home: dict[Name, list[Item]] = defaultdict(list)
        for item in (item for item in items if item not in claimed):
            end = max(end for end in range(len(item.name)) if item.name[:end] in homes)
            by_home[item.name[:end]].append(replace(item, name=("class", *item.name[end:])))
        return (plain(group, self._code, self._roster, "beside") for group in by_home.values())


def described(download: Download) -> str:
    layout = download.layout
    said = f"{download.path}: {_DESCRIPTIONS.get(layout, f'a {layout.title()} download')}"
    if layout != "student":
        said += f", {counted(len(download.students), 'student')}"
    if download.doubtful:
        said += (
            f". Several programs count as one student's versions in {', '.join(download.doubtful)}"
            "; if they are different students', use --layout files"
        )
    return f"{said}."


def _names_an_archive(path: str) -> bool:
    """Raises InputError if it names no file that can be read."""
    if not os.path.isfile(path):
        raise InputError("is not a file" if os.path.exists(path) else "no such file", path)
    if not os.access(path, os.R_OK):
        raise InputError("cannot be read: permission denied", path)
    return is_archive(path) or (not is_document(path) and is_zip(Path(path)))


def _sorted(download: Download, path: str) -> Download:
    download.path = path
    download.students.sort(key=lambda s: (sort_key(s.name), sort_key(s.id), s.shown))
    download.strays = [item for item in download.strays if item.is_file]
    return download


class _NamedFiles:
    """A named file is graded where it lies, unless a classmate's work lies there too."""

    def __init__(self, paths: Sequence[str], code: Code, lister: Lister) -> None:
        self._code, self._lister = code, lister
        self._places = {Path(os.path.realpath(path)) for path in paths}
        self._below: dict[Path, set[Path]] = defaultdict(set)
        namesakes: dict[str, list[Name]] = defaultdict(list)
        for place in self._places:
            namesakes[place.name].append(place.parts)
            for folder in (place, *place.parents):
                self._below[folder].add(place)
        self._depths = {n: common_depth(alike) for n, alike in namesakes.items() if alike[1:]}
        self._is_shared = cache(lambda entry: may_borrow(lister.items(str(entry)), code))
        self._entries = cache(
            lambda folder: [e for e in entries_of(folder) if e not in self._places]
        )

    def hand_in(self, path: str) -> HandIn:
        file = Path(os.path.realpath(path))
        name, in_place = _name_of(file), len(self._below[file.parent]) == 1

        def find(_: Name, wanted: Name) -> Item | None:
            target = Path(os.path.realpath(file.parent.joinpath(*wanted[len(name) - 1 :])))
            is_inside = wanted[: len(name) - 1] == name[:-1] and target.is_relative_to(file.parent)
            if not (is_inside and os.path.isfile(target) and os.access(target, os.R_OK)):
                return None
            beside = file.parent / target.relative_to(file.parent).parts[0]
            is_allowed = in_place or (
                self._is_shared(beside) and not self._lister.leaves_out(target)
            )
            return Item(wanted, str(target), target) if is_allowed else None

        item = Item(name, path, file)
        borrowed = reach(name, item, find, self._code)
        if not in_place:
            starts = [each.disk for each in borrowed.values() if each.disk]
            for data in map(_name_of, named_files(starts, file.parent, entries=self._entries)):
                if data not in borrowed and (found := find(name, data)):
                    borrowed[data] = found
        # With "class/*/wumpus.pl" it is the folders that tell the students apart.
        depth = self._depths.get(file.name)
        owner = stem(own_name(path)) if depth is None else decode_filename(file.parts[depth])
        return HandIn(
            owner, path, files={name: item}, borrowed=borrowed, entry=name, in_place=in_place
        )


def _name_of(file: Path) -> Name:
    return tuple(decode_filename(part) for part in file.parts[1:])
