"""Whose files are whose in each platform's download.

A reader returns the students that it recognises. With `sure`, the teacher has named the platform.
"""

import csv
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from annita._base.spreadsheet import read_table
from annita._base.text import counted
from annita.check._intake.model import REPOSITORY, HandIn, Item, Name, common_depth
from annita.check._intake.names import decode_name, folder_stem, stem, words
from annita.check._intake.plain import TOPICS, is_full_name
from annita.check._intake.sources import Code

_MOODLE = re.compile(
    r"(?P<owner>(?P<name>.+?)(?:_(?P<id>\d+))?)_assignsubmission_(?P<plugin>[a-z0-9]+)"
    r"(?:_(?P<file>.*)|\.zip)?"
)
_CANVAS = re.compile(
    r"(?:(?P<late_anonymous>LATE_)?anon_(?P<code>[A-Za-z0-9]{5})|"
    r"(?P<name>[^\s.]+?)(?P<late>_LATE|[-_]late)?_(?P<id>\d+))"
    r"_(?:\d+_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
# The word "attempt" is in the teacher's language.
_BLACKBOARD = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_INFO = "info.csv"


def is_platform_name(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_MOODLE, _CANVAS, _BLACKBOARD))


def _matches(
    pattern: re.Pattern[str], items: list[Item], start: int = 0
) -> Iterator[tuple[Item, re.Match[str], int]]:
    """Each item with the outermost part of its name from `start` that fits, and its place."""
    for item in items:
        for place, part in enumerate(item.name[start:], start):
            if match := pattern.fullmatch(part):
                yield item, match, place
                break


def moodle(items: list[Item], code: Code, sure: bool) -> list[HandIn]:
    students: dict[str, HandIn] = {}
    for item, match, place in _matches(_MOODLE, items):
        folder = f"{match['owner']}_assignsubmission_file_"
        new = HandIn(
            match["name"], item.shown_up_to(place + 1), match["id"] or "", "moodle", folder
        )
        student = students.setdefault(match["owner"], new)
        if match["plugin"] == "file" and not match["file"]:
            student.folder, student.shown = folder_stem(match[0]), new.shown
        inside = ((match["file"],) if match["file"] else ()) + item.name[place + 1 :]
        student.add(inside or item.name[-1:], item)
    return list(students.values())


def canvas(items: list[Item], code: Code, sure: bool) -> list[HandIn]:
    students: dict[tuple[str, str], HandIn] = {}
    owners: dict[Name, set[HandIn]] = defaultdict(set)
    # The folders around everything, such as "cs1_2024_25_lab", are no student's.
    for item, match, place in _matches(_CANVAS, items, common_depth(i.name for i in items)):
        name, id = match["name"] or f"anon_{match['code'] or match['id']}", match["id"] or ""
        student = students.setdefault(
            (name, id), HandIn(name, item.shown_up_to(place + 1), id, "canvas")
        )
        if (match["late"] or match["late_anonymous"]) and not student.notes:
            student.notes.append("Canvas marks it as late.")
        student.add((match["file"] or match["page"], *item.name[place + 1 :]), item)
        owners[item.name[:place]].add(student)
    # "hw_1_2_final.pl" in each student's folder, and "ann_2024_10_final.pl", fit the pattern too.
    in_own_folders = len(owners) > 1 and all(len(found) == 1 for found in owners.values())
    ids = [student.id for student in students.values() if student.id]
    return list(students.values()) if sure or not (in_own_folders or _repeats(ids)) else []


def _repeats(values: list[str]) -> bool:
    return len(set(values)) < len(values)


def blackboard(items: list[Item], code: Code, sure: bool) -> list[HandIn]:
    attempts: dict[str, dict[str, list[tuple[Item, re.Match[str], int]]]] = defaultdict(dict)
    inside = list(_matches(_BLACKBOARD, items, common_depth(item.name for item in items)))
    for found in inside or _matches(_BLACKBOARD, items):
        attempts[found[1]["owner"]].setdefault(found[1]["time"], []).append(found)
    assignment = _shared_start(list(attempts), "_")
    students = []
    for owner, times in attempts.items():
        user = owner.removeprefix(assignment) if assignment else owner.rpartition("_")[2]
        latest = max(times)
        receipt = "".join(item.text() for item, match, _ in times[latest] if not match["file"])
        name = user
        heading = re.match(r"[^:\n]*: *(.{1,200}?) *\(([^()\n]+)\) *$", receipt, re.MULTILINE)
        if heading and owner.endswith(heading[2]):  # a group's receipt names its members
            name, user = heading.groups()
        first, _, place = times[latest][0]
        student = HandIn(name, first.shown_up_to(place + 1), user, "blackboard")
        # The receipt lists each file's own name above the name that Blackboard made of it.
        pairs = re.findall(r"^\t.*?: ([^/\n]{1,80})\n\t.*?: (.+)$", receipt, re.MULTILINE)
        originals = {given: own for own, given in pairs if own.strip(".") and own.isprintable()}
        for time, files in times.items():
            for item, match, place in files:
                if not match["file"]:
                    student.set_aside[item] = ""
                elif time == latest:
                    own = originals.get(match[0]) or match["file"]
                    student.add((own, *item.name[place + 1 :]), item)
                else:
                    student.set_aside[item] = "is from an earlier attempt"
        earlier = {item.name: item for item in student.set_aside}
        if code.has_program(earlier) and not code.has_program(student.files):
            student.doubts.append("only an earlier attempt has a program")
        if len(times) > 1:
            when = "{}-{}-{} {}:{}".format(*latest.split("-"))
            student.notes.append(f"The latest of {len(times)} attempts counts ({when}).")
        students.append(student)
    return students


def _shared_start(names: list[str], separator: str) -> str:
    """What all names start with, up to a separator. Of one name that cannot be told."""
    start = os.path.commonprefix(names) if len(names) > 1 else ""  # noqa: RUF071
    return start[: start.rfind(separator) + 1]


def github(items: list[Item], code: Code, sure: bool) -> list[HandIn]:
    marked = {item.name[:-1] for item in items if item.name[-1] == REPOSITORY}
    # A teacher may keep the whole class in a repository too.
    homes = {home for home in marked if sum(other[:-1] == home for other in marked) < 2}
    if len(homes) < 2:
        homes = _unmarked_repositories(items, sure) or (homes if sure else set())
    assignment = _shared_start([folder_stem(home[-1]) for home in homes], "-")
    students: dict[Name, HandIn] = {}
    for item in items:
        ends = (end for end in range(1, len(item.name)) if item.name[:end] in homes)
        if end := next(ends, 0):
            user = folder_stem(item.name[end - 1]).removeprefix(assignment)
            new = HandIn(user or item.name[end - 1], item.shown_up_to(end), user, "github")
            students.setdefault(item.name[:end], new).add(item.name[end:], item)
    return list(students.values())


def _unmarked_repositories(items: list[Item], sure: bool) -> set[Name]:
    """`gh classroom clone` puts "lab-ann" in "lab-submissions". A zip of that may lack .git."""
    homes = {
        item.name[: place + 2]
        for item in items
        for place, part in enumerate(item.name[:-2])
        if (name := folder_stem(part)).endswith("-submissions")
        and item.name[place + 1].startswith(name.removesuffix("submissions"))
    }
    return homes or {item.name[:2] for item in items if sure and len(item.name) > 2}


def dodona(items: list[Item], code: Code, sure: bool) -> list[HandIn]:
    students: dict[str, HandIn] = {}
    work: dict[HandIn, dict[Name, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item, id, name, exercise in list(_listed(items)) or _unlisted(items, code, sure):
        student = students.setdefault(id or name, HandIn(name, item.shown, id, "dodona"))
        work[student][exercise].append(item)
    # A series has other exercises too. Ours is the one that most students wrote a program for.
    programs: Counter[Name] = Counter()
    for exercises in work.values():
        for exercise, files in exercises.items():
            programs[exercise] += code.has_program({item.name: item for item in files})

    def likelihood(exercise: Name) -> tuple[int, int]:
        topics = TOPICS.intersection(words(" ".join(exercise[-1:])))
        return programs[exercise], len(topics)

    ours = max(programs, key=likelihood, default=())
    for student, exercises in work.items():
        if len(+programs) > 1:
            student.notes.append(f"Of several exercises, {'/'.join(ours)} counts.")
        for exercise, files in exercises.items():
            reason = "is an earlier submission" if exercise == ours else "is for another exercise"
            student.set_aside |= dict.fromkeys(files, reason)
        if files := exercises.get(ours, []):
            latest = max(files, key=lambda item: stem(item.name[-1]).zfill(20))
            del student.set_aside[latest]
            student.shown = latest.shown
            student.add(latest.name[-1:], latest)
            if len(files) > 1:
                student.notes.append(f"The latest of {counted(len(files), 'submission')} counts.")
    for info in filter(_is_info, items):
        for student in list(students.values())[:1]:
            student.set_aside[info] = ""
    return list(students.values())


def _is_info(item: Item) -> bool:
    return item.name[-1] == _INFO and any(_info_rows(item))


def _listed(items: list[Item]) -> Iterator[tuple[Item, str, str, Name]]:
    """By info.csv, which may also be in a folder above the one that the teacher named."""
    infos = list(filter(_is_info, items))
    below = {item.name: item for item in items}
    for info in infos:
        for name, row in _info_rows(info):
            full = (*info.name[:-1], *name)
            missing = Item(full, f"{info.shown[: -len(_INFO)]}{'/'.join(name)}", None, "is missing")
            yield below.get(full, missing), row["id"], row["full_name"], _exercise(name, row)
    if infos:
        return
    unpacked = {
        item.disk.resolve(): item for item in items if str(item.disk) == item.shown and item.disk
    }
    for folder in list(next(iter(unpacked), Path()).parents)[:5]:
        info = Item((_INFO,), "", folder / _INFO)
        if os.path.isfile(folder / _INFO) and os.access(folder / _INFO, os.R_OK) and _is_info(info):
            for name, row in _info_rows(info):
                if item := unpacked.get(folder.joinpath(*name)):
                    yield item, row["id"], row["full_name"], _exercise(name, row)
            return


def _info_rows(info: Item) -> Iterator[tuple[Name, dict[str, str]]]:
    try:
        header, *rows = read_table(info.text(whole=True))[0] or [[]]
    except csv.Error:
        return
    keys = ["".join(words(heading)) for heading in header]
    for cells in rows:
        row = {key: cell.strip() for key, cell in zip(keys, cells, strict=False)}
        if all(row.get(key) for key in ("filename", "id")) and "fullname" in row:
            name = tuple(decode_name(row["filename"].encode()).split("/"))
            yield name, row | {"full_name": " ".join(row["fullname"].split()) or row["id"]}


def _exercise(name: Name, row: dict[str, str]) -> Name:
    """The path without the student and the submission's number, in either order of folders."""
    parts = [*name[:-1], stem(name[-1])]
    parts = parts[:-1] if parts[-1].isdecimal() else parts
    own = re.compile(rf"{re.escape(decode_name(row['full_name'].encode()))}(-\d+)?")
    others = [part for part in parts if not own.fullmatch(" ".join(part.split()))]
    return tuple(others if len(others) < len(parts) else parts[:-1])


def _unlisted(items: list[Item], code: Code, sure: bool) -> list[tuple[Item, str, str, Name]]:
    """Without info.csv only numbered files in people's folders tell it from plain folders."""
    found = []
    numbered = 0
    for item in items:
        parts = (*item.name[:-1], stem(item.name[-1]))
        if item.name[-1].lower().endswith(code.suffixes) and len(parts) > 1:
            is_numbered = parts[-1].isdecimal()
            parts = parts[:-1] if is_numbered else parts
            name = max(reversed(parts[1:] or parts), key=is_full_name)
            exercise = [part for part in parts if part != name]
            if not (sure or is_numbered or not item.text()):
                return []
            numbered += 1 if is_numbered and is_full_name(name) else -is_numbered
            found.append((item, "", name, tuple(exercise)))
    return found if sure or (numbered > 0 and len({name for _, _, name, _ in found}) > 1) else []


# In the order in which they are tried.
READERS: dict[str, Callable[[list[Item], Code, bool], list[HandIn]]] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "dodona": dodona,
    "canvas": canvas,
    "github": github,
}
