"""Whose files are whose in each platform's download.

A reader returns the students that it recognises. With `sure`, the teacher has named the platform.
"""

import csv
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from annita._base.files import natural_key
from annita._base.spreadsheet import read_table
from annita._base.text import counted
from annita.check._intake.attempts import Piece, fitting, hand_ins
from annita.check._intake.entries import TOPICS, is_full_name
from annita.check._intake.model import REPOSITORY, HandIn, Item, Name, common_depth
from annita.check._intake.names import decode_name, folder_stem, stem, words
from annita.check._intake.roster import Roster, spelling
from annita.check._intake.sources import Code
from annita.errors import InputError

Reader = Callable[[list[Item], Code, Roster, bool], list[HandIn]]
# A file on Dodona, its student's id and name, and its exercise.
_Submission = tuple[Item, str, str, Name]

_MOODLE = re.compile(
    r"(?s)(?P<owner>(?P<name>.+?)(?:_(?P<id>\d+))?)_assignsubmission_(?P<plugin>[a-z0-9]+)"
    r"(?:_(?P<file>.*)|\.zip)?"
)
_CANVAS = re.compile(
    r"(?s)(?:(?P<late_anonymous>LATE_)?anon_(?P<code>[A-Za-z0-9]{5})|"
    r"(?P<name>[^\s.]+?)(?P<late>_LATE|[-_]late)?_(?P<id>\d+))"
    r"_(?:\d+_(?P<file>.+)|(?P<page>(?:text|link)\.html))"
)
# A group's name may end in a number.
_CANVAS_GROUP = re.compile(_CANVAS.pattern.replace("+?)", r"+?_\d+)"))
# The word "attempt" is in the teacher's language.
_BLACKBOARD = re.compile(
    r"(?s)(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"
)
_BRIGHTSPACE = re.compile(
    r"(?s)(?P<id>\d+)-\d+ ?- (?P<name>.+?) ?- (?P<date>(?:(?!- ).)*?20\d\d.*?)( ?- (?P<file>.+))?"
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_ENGLISH_DATE = re.compile(rf"({'|'.join(_MONTHS)})\w* (\d+), (\d+) (\d\d?)\D?(\d\d)\s?([AP])M")
_GRADESCOPE, _GRADESCOPE_LIST = re.compile(r"submission_\d+"), "submission_metadata.yml"
_INFO = "info.csv"
_FIELDS = {"id": "[^/]+?", "name": "[^/]+?", "version": r"\d[^/]*?"}


def is_platform_name(name: str) -> bool:
    patterns = (_MOODLE, _CANVAS, _BLACKBOARD, _BRIGHTSPACE, _GRADESCOPE)
    return any(pattern.fullmatch(name) for pattern in patterns)


def moodle(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
    found = list(fitting(_MOODLE, items))
    pieces = (Piece(item, place, m["name"], m["id"] or "", m["file"]) for item, m, place in found)
    students = hand_ins("moodle", pieces, code)
    for item, match, place in found:
        student = students[match["name"], match["id"] or ""]
        student.folder = student.folder or f"{match['owner']}_assignsubmission_file_"
        if match["plugin"] == "file" and not match["file"]:
            student.folder, student.shown = folder_stem(match[0]), item.shown_up_to(place + 1)
    return list(students.values())


def canvas(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
    def evidence(match: re.Match[str] | None) -> int:
        """0 if the gradebook lacks the id, 1 if it has it, and 2 if under the same name."""
        listed = roster.by_id.get(match["id"], []) if match and roster.platform == "canvas" else []
        return max(
            (1 + (spelling(p.name) == spelling(match["name"])) for p in listed if match), default=0
        )

    pieces, late = [], set()
    owners: dict[Name, set[tuple[str, str]]] = defaultdict(set)
    # The folders around everything, such as "cs1_2024_25_lab", are no student's.
    for item, first, place in fitting(_CANVAS, items, common_depth(i.name for i in items)):
        group = _CANVAS_GROUP.fullmatch(first[0])
        match = group if group and evidence(group) >= max(1, evidence(first)) else first
        owner = match["name"] or f"anon_{match['code']}", match["id"] or ""
        pieces.append(Piece(item, place, *owner, match["file"] or match["page"]))
        owners[item.name[:place]].add(owner)
        if match["late"] or match["late_anonymous"]:
            late.add(owner)
    students = hand_ins("canvas", pieces, code)
    for owner in late:
        students[owner].notes.append("Canvas marks it as late.")
    # "hw_1_2_final.pl" in each student's folder, and "ann_2024_10_final.pl", fit the pattern too.
    in_own_folders = len(owners) > 1 and all(len(found) == 1 for found in owners.values())
    ids = [id for _, id in students if id]
    is_other = in_own_folders or len(set(ids)) < len(ids)
    return list(students.values()) if sure or not is_other else []


def blackboard(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
    found = list(fitting(_BLACKBOARD, items, common_depth(item.name for item in items)))
    found = found or list(fitting(_BLACKBOARD, items))
    assignment = _shared_start(list({match["owner"] for _, match, _ in found}), "_")
    people: dict[str, tuple[str, str]] = {}
    originals: dict[str, str] = {}
    for item, match, _ in found:
        owner, receipt = match["owner"], "" if match["file"] else item.text()
        user = owner.removeprefix(assignment) if assignment else owner.rpartition("_")[2]
        people.setdefault(owner, (user, user))
        heading = re.match(r"[^:\n]*: *(.{1,200}?) *\(([^()\n]+)\) *$", receipt, re.MULTILINE)
        if heading and owner.endswith(heading[2]):  # a group's receipt names its members
            people[owner] = heading[1], heading[2]
        # The receipt lists each file's own name above the name that Blackboard made of it.
        pairs = re.findall(r"^\t.*?: ([^/\n]{1,80})\n\t.*?: (.+)$", receipt, re.MULTILINE)
        originals |= {given: own for own, given in pairs if own.strip(".") and own.isprintable()}
    pieces = []
    for item, match, place in found:
        file = match["file"] and originals.get(match[0], match["file"])
        when = "{}-{}-{} {}:{}:{}".format(*match["time"].split("-"))
        piece = Piece(item, place, *people[match["owner"]], file, when, when)
        pieces.append(piece._replace(is_receipt=not file))
    return list(hand_ins("blackboard", pieces, code).values())


def brightspace(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
    found = list(fitting(_BRIGHTSPACE, items))
    names = {match["id"]: match["name"] for _, match, _ in found}
    pieces = []
    for item, match, place in found:
        id, when = match["id"], match["date"]
        order = _english_time(when) or (item.minute,)
        pieces.append(Piece(item, place, names[id], id, match["file"], when, order))
    students = list(hand_ins("brightspace", pieces, code).values())
    tops = {(*item.name[:place], "index.html") for item, _, place in found}
    for student in students[:1]:
        student.set_aside |= {item: "" for item in items if item.name in tops}
    return students


def _english_time(text: str) -> tuple[int, ...]:
    """From the year down to the minute. strptime would go by the locale."""
    if not (date := _ENGLISH_DATE.match(text)):
        return ()
    month, day, year, hour, minute, half = date.groups()
    return int(year), _MONTHS.index(month), int(day), half == "P", int(hour) % 12, int(minute)


def gradescope(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
    students: list[HandIn] = []
    for listing in (item for item in items if item.name[-1] == _GRADESCOPE_LIST):
        depth = len(listing.name) - 1
        folders: dict[Name, list[Item]] = defaultdict(list)
        for item in items:
            folders[item.name[: depth + 1]].append(item)
        for folder, people in _submitters(listing).items():
            shown = f"{listing.shown_up_to(depth)}/{folder}"
            files = {i.name[depth + 1 :]: i for i in folders[(*listing.name[:-1], folder)]}
            notes = [f"It is the work of {len(people)} partners."] if len(people) > 1 else []
            students += [
                HandIn(
                    name, shown, id, "gradescope", files=files, set_aside={listing: ""}, notes=notes
                )
                for name, id in people
            ]
    return students


def _submitters(listing: Item) -> dict[str, list[tuple[str, str]]]:
    import yaml

    try:
        # This loader makes only texts, lists and dicts.
        folders = yaml.load(listing.text(whole=True), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        return {
            folder: [
                (one[":name"].strip(), (one.get(":sid") or one.get(":email", "")).strip())
                for one in submission[":submitters"]
            ]
            for folder, submission in folders.items()
        }
    except (yaml.YAMLError, AttributeError, KeyError, TypeError):
        cause = listing.problem or "does not list the submitters as Gradescope does"
        raise InputError(cause, listing.shown) from None


def pattern_reader(pattern: str) -> Reader:
    """For names such as "{id}_{version}_*". The last `*` is what the student called the file."""
    fields = re.findall(r"\{(.*?)\}", pattern)
    if unknown := [name for name in fields if name not in _FIELDS]:
        raise InputError(
            f"unknown field {unknown[0]!r} in --layout; choose from {', '.join(_FIELDS)}"
        )
    if len(set(fields)) < len(fields) or not {"id", "name"} & set(fields):
        raise InputError("a pattern for --layout needs {id} or {name}, and no field twice")
    expression = re.escape(pattern.strip("/")).replace(r"\*", "([^/]*?)")
    for name, text in _FIELDS.items():
        expression = expression.replace(rf"\{{{name}\}}", f"(?P<{name}>{text})")
    compiled = re.compile(expression)
    stars = sorted(set(range(1, compiled.groups + 1)) - set(compiled.groupindex.values()))
    span = pattern.strip("/").count("/")

    def piece(item: Item, place: int) -> Piece | None:
        *folders, last = item.name[place - span : place + 1]
        is_file = len(item.name) == place + 1
        bare = stem(last) if is_file else folder_stem(last)
        fits = (compiled.fullmatch("/".join([*folders, each])) for each in (bare, last))
        if not (match := next(filter(None, fits), None)):
            return None
        given = match.groupdict()
        own = ((stars and match[stars[-1]]) or "submission") + last.removeprefix(bare)
        id, version = given.get("id", ""), given.get("version", "")
        file = own if is_file else None
        return Piece(item, place, given.get("name", id), id, file, version, natural_key(version))

    def read(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
        levels: dict[int, list[Piece]] = defaultdict(list)
        for item in items:
            for place in range(1 + span, len(item.name)):
                levels[place] += filter(None, [piece(item, place)])
        # A folder around the whole class may fit the pattern too.
        outermost_first = (levels[place] for place in sorted(levels))
        pieces = max(
            outermost_first, key=lambda ps: min(2, len({(p.name, p.id) for p in ps})), default=[]
        )
        partners = (
            each._replace(id=id, name=id if each.name == each.id else each.name)
            for each in pieces
            for id in ([each.id] if "@" in each.id else each.id.split("+"))
        )
        return list(hand_ins("pattern", partners, code).values())

    return read


def _shared_start(names: list[str], separator: str) -> str:
    """What all names start with, up to a separator. Of one name that cannot be told."""
    start = os.path.commonprefix(names) if len(names) > 1 else ""  # noqa: RUF071
    return start[: start.rfind(separator) + 1]


def github(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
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


def dodona(items: list[Item], code: Code, roster: Roster, sure: bool) -> list[HandIn]:
    students: dict[str, HandIn] = {}
    work: dict[HandIn, dict[Name, list[Item]]] = defaultdict(lambda: defaultdict(list))
    infos = [item for item in items if item.name[-1] == _INFO and any(_info_rows(item))]
    listed = _listed(items, infos) if infos else _listed_above(items)
    for item, id, name, exercise in list(listed) or _unlisted(items, code, sure):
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
    for student in list(students.values())[:1]:
        student.set_aside |= dict.fromkeys(infos, "")
    return list(students.values())


def _listed(items: list[Item], infos: list[Item]) -> Iterator[_Submission]:
    below = {item.name: item for item in items}
    for info in infos:
        for path, id, name in _info_rows(info):
            full = (*info.name[:-1], *path)
            missing = Item(full, f"{info.shown[: -len(_INFO)]}{'/'.join(path)}", None, "is missing")
            yield below.get(full, missing), id, name, _exercise(path, name)


def _listed_above(items: list[Item]) -> Iterator[_Submission]:
    """The teacher may have named a folder below the one with info.csv."""
    unpacked = {
        item.disk.resolve(): item for item in items if str(item.disk) == item.shown and item.disk
    }
    for folder in list(next(iter(unpacked), Path()).parents)[:5]:
        is_there = os.path.isfile(folder / _INFO) and os.access(folder / _INFO, os.R_OK)
        if is_there and (rows := list(_info_rows(Item((_INFO,), "", folder / _INFO)))):
            for path, id, name in rows:
                if item := unpacked.get(folder.joinpath(*path)):
                    yield item, id, name, _exercise(path, name)
            return


def _info_rows(info: Item) -> Iterator[tuple[Name, str, str]]:
    """Each file's path, with its student's id and name."""
    try:
        header, *rows = read_table(info.text(whole=True))[0] or [[]]
    except csv.Error:
        return
    keys = ["".join(words(heading)) for heading in header]
    for cells in rows:
        row = {key: cell.strip() for key, cell in zip(keys, cells, strict=False)}
        if row.get("filename") and row.get("id") and "fullname" in row:
            path = tuple(decode_name(row["filename"].encode()).split("/"))
            yield path, row["id"], " ".join(row["fullname"].split()) or row["id"]


def _exercise(path: Name, student: str) -> Name:
    """The path without the student and the submission's number, in either order of folders."""
    parts = [*path[:-1], stem(path[-1])]
    parts = parts[:-1] if parts[-1].isdecimal() else parts
    own = re.compile(rf"{re.escape(decode_name(student.encode()))}(-\d+)?")
    others = [part for part in parts if not own.fullmatch(" ".join(part.split()))]
    return tuple(others if len(others) < len(parts) else parts[:-1])


def _unlisted(items: list[Item], code: Code, sure: bool) -> list[_Submission]:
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
            if is_numbered:
                numbered += 1 if is_full_name(name) else -1
            found.append((item, "", name, tuple(exercise)))
    return found if sure or (numbered > 0 and len({name for _, _, name, _ in found}) > 1) else []


# In the order in which they are tried.
READERS: dict[str, Reader] = {
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "gradescope": gradescope,
    "dodona": dodona,
    "canvas": canvas,
    "github": github,
}
