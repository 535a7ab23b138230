"""From the paths that a teacher names to the students in them. Nothing here knows an exercise."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

from annita.check._intake.archives import is_zip
from annita.check._intake.listing import Lister, own_name
from annita.check._intake.model import Download, Item, Name, Student, common_depth
from annita.check._intake.names import is_archive, is_document, legible, listed, sort_key, stem
from annita.check._intake.plain import may_borrow, plain
from annita.check._intake.platforms import READERS, is_platform_name
from annita.check._intake.programs import Code
from annita.errors import InputError

Layout = Literal[
    "auto", "dodona", "moodle", "canvas", "blackboard", "github", "folders", "files", "student"
]

NAMED_FILE = "file"


def find_students(
    paths: Sequence[str],
    code: Code,
    lister: Lister,
    layout: Layout,
    on_error: Callable[[InputError], object],
) -> Iterator[tuple[str, Download]]:
    """Each download with its path. A file that is no archive is a download of one student."""
    named = sum(is_platform_name(own_name(path)) for path in paths)
    if len(paths) > 1 and 2 * named > len(paths) and all(map(os.path.exists, paths)):
        # The shell has spread one download over the arguments.
        items = [replace(i, name=("class", *i.name)) for path in paths for i in lister.items(path)]
        if download := _platform_download(items, code, layout):
            yield str(Path(paths[0]).parent), _sorted(download)
            return
    places = [Path(os.path.realpath(path)) for path in paths]
    for path in paths:
        try:
            if os.path.isdir(path) or _is_packed(path):
                items = lister.items(path, is_archive=not os.path.isdir(path))
                yield path, _sorted(_download(path, items, code, layout, len(paths) == 1))
            else:
                yield path, Download(NAMED_FILE, [_named_file(path, places, code, lister)])
        except InputError as error:
            on_error(error)


def _is_packed(path: str) -> bool:
    if not os.path.isfile(path):
        raise InputError("is not a file" if os.path.exists(path) else "no such file", path)
    if not os.access(path, os.R_OK):
        raise InputError("cannot be read: permission denied", path)
    return is_archive(path) or (not is_document(path) and is_zip(Path(path)))


def _sorted(download: Download) -> Download:
    download.students.sort(key=lambda s: (sort_key(s.name), sort_key(s.id), s.shown))
    download.strays = [item for item in download.strays if item.is_file]
    return download


def _download(path: str, items: list[Item], code: Code, layout: Layout, alone: bool) -> Download:
    if alone and len(items) == 1 and len(items[0].name) == 1:
        raise InputError(items[0].problem, path)
    if download := _platform_download(items, code, layout):
        return download
    if layout in READERS:
        raise InputError(f"nothing in it is named as in a download from {layout.title()}", path)
    download = plain(items, code, layout)
    is_work = (i.problem or is_document(i.name[-1]) or code.is_source(i.name, i) for i in items)
    if not download.students or not any(is_work):
        kind = "folder" if os.path.isdir(path) else "archive"
        names = listed([item.name[-1] for item in items if item.is_file])
        lack = f"has no {code.language.name} files, only {names}" if names else "has no files"
        raise InputError(f"the {kind} {lack}", path)
    return download


def _platform_download(items: list[Item], code: Code, layout: Layout) -> Download | None:
    """Work that a teacher has put beside the platform's files is read as plain folders."""
    for platform, read in READERS.items():
        students = read(items, code, layout == platform) if layout in ("auto", platform) else []
        if not students:
            continue
        claimed = {item for s in students for item in (*s.files.values(), *s.set_aside)}
        homes = {item.name[:end] for item in claimed for end in range(len(item.name))}
        rest = [item for item in items if item not in claimed]
        others = _beside(rest, homes, code)
        if layout == platform or len(students) >= len(others.students):
            return Download(platform, students + others.students, others.strays)
    return None


def _beside(items: list[Item], homes: set[Name], code: Code) -> Download:
    """The students among `items`, which lie in or below the folders `homes`."""
    by_home: dict[Name, list[Item]] = {}
    for item in items:
        end = max(end for end in range(len(item.name)) if item.name[:end] in homes)
        by_home.setdefault(item.name[:end], []).append(
            replace(item, name=("class", *item.name[end:]))
        )
    found = [plain(group, code, "beside") for group in by_home.values()]
    students = [student for download in found for student in download.students]
    return Download("plain", students, [item for download in found for item in download.strays])


def _named_file(path: str, places: list[Path], code: Code, lister: Lister) -> Student:
    """It is graded where it lies, unless a classmate's work lies there too."""
    file = Path(os.path.realpath(path))
    name = tuple(legible(part) for part in file.parts[1:])
    in_place = not any(other != file and other.is_relative_to(file.parent) for other in places)

    @cache
    def is_shared(beside: Path) -> bool:
        return may_borrow(lister.items(str(beside)), code)

    def find(_: Name, wanted: Name) -> Item | None:
        target = Path(os.path.realpath(file.parent.joinpath(*wanted[len(name) - 1 :])))
        is_inside = wanted[: len(name) - 1] == name[:-1] and target.is_relative_to(file.parent)
        if not (is_inside and os.path.isfile(target) and os.access(target, os.R_OK)):
            return None
        beside = file.parent / target.relative_to(file.parent).parts[0]
        is_allowed = in_place or is_shared(beside)
        return Item(wanted, str(target), target) if is_allowed else None

    item = Item(name, path, file)
    borrowed = code.reach(name, item, find)
    for data in () if in_place else code.data_beside(file):
        data_name = tuple(legible(part) for part in data.parts[1:])
        if (
            data_name not in borrowed
            and not lister.leaves_out(data)
            and (found := find(name, data_name))
        ):
            borrowed[data_name] = found
    student = Student(_owner(path, places), path, files={name: item}, borrowed=borrowed)
    student.entry, student.in_place = name, in_place
    return student


def _owner(path: str, places: list[Path]) -> str:
    """With "class/*/wumpus.pl" it is the folders that tell the students apart."""
    file = Path(os.path.realpath(path))
    alike = {other.parts for other in places if other.name == file.name}
    if len(alike) < 2:
        return stem(own_name(path))
    return legible(file.parts[common_depth(alike)])
