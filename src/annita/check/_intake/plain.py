"""Whose files are whose in plain folders, where only the names can tell.

A name in the gradebook is a student's. Any other is *personal* if it is more than the words that
anyone gives a file. A folder whose programs have personal names holds a class; one with "src",
"main.pl" and "main-old.pl" is one student's.
"""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from annita.check._intake.model import REPOSITORY, Download, Files, HandIn, Item, Name
from annita.check._intake.names import DATE, folder_stem, stem, words
from annita.check._intake.programs import candidates, reach
from annita.check._intake.roster import Person, Roster
from annita.check._intake.sources import Code
from annita.check._intake.walk_kit import is_worked_on


def _vocabulary(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PARTS = _vocabulary("""
    src source sources lib libs library include test tests testen testing spec run demo example
    examples doc docs data image images img figures screenshots assets build bin helper helpers
    util utils common shared report verslag readme license makefile notes info grid grids world
    worlds old oud backup bak feedback marks results output failing scratch rules kb knowledge
    board logic""")
_VERSIONS = _vocabulary("""
    v version versie attempt poging try draft final finaal new nieuw latest copy kopie fixed
    first second third last part deel smart naive simple basic""")
_SOLUTIONS = _vocabulary("solution solutions oplossing model reference answer answers")
_TASKS = _vocabulary("""
    main master all code agent program project assignment exercise homework hw task solver
    opdracht oefening opgave taak practicum submission work my the of""")
TOPICS = _vocabulary("""
    wumpus search prolog pl zoek python py cpp java walk myai pyagent shell generator simulator
    wumpsim random manual sample template navigate tile tiles tegels corners jigsaw jurassic puzzle
    puzzel aoc flip flips score volgende losop tabel tabellen""")
# Hunt, Day and Ai are also people, so these count only as a whole.
_TITLES = re.compile(r"(?i)world.student|hunt.?the|wumpus.?hunt|day.?20(?!\d)|los.?op|(?-i:AI\b)")
_COMMON = _PARTS | _VERSIONS | _SOLUTIONS | _TASKS | TOPICS
_GROUPS = _vocabulary("""
    class classes klas course group groups groep section lab cohort year semester tutorial
    students studenten submissions inzendingen download downloads export unzipped late resit
    monday tuesday wednesday thursday friday morning afternoon evening""")
_VERSION_ENDING = re.compile(
    rf"(?<=.)(?:[ _.-]+(?:(?:v|version ?|attempt ?)\d\d?|final|old|backup|{DATE.pattern}))+$"
)
_TEACHERS_FILES = re.compile(r".*\.(csv|tsv|xlsx|ods|jsonl?|html|md|grid|sh)", re.IGNORECASE)
# So many programs side by side are several people's, whatever their names.
_CROWD = 5


def is_full_name(name: str) -> bool:
    parts = re.sub(r"-\d+$", "", name).replace(",", " ").split()
    plain = _GROUPS | _TASKS | _PARTS
    is_wordy = all(word.isalpha() and word not in plain for word in words(" ".join(parts)))
    return len(parts) > 1 and is_wordy and not name.islower()


@dataclass(eq=False)
class _Entry:
    """A file, or a folder or an archive with all the `files` below it."""

    path: Name
    code: Code
    roster: Roster
    files: Files = field(default_factory=dict)

    @property
    def is_folder(self) -> bool:
        return self.path not in self.files

    @property
    def label(self) -> str:
        return folder_stem(self.path[-1]) if self.is_folder else stem(self.path[-1])

    @property
    def shown(self) -> str:
        return next(iter(self.files.values())).shown_up_to(len(self.path))

    @cached_property
    def entries(self) -> list["_Entry"]:
        found: dict[tuple[Name, bool], _Entry] = {}
        depth = len(self.path) + 1
        for name, item in self.files.items():
            if len(name) > depth or (len(name) == depth and item.is_file):
                key = name[:depth], len(name) > depth
                found.setdefault(key, _Entry(key[0], self.code, self.roster)).files[name] = item
        return list(found.values())

    @cached_property
    def has_program(self) -> bool:
        return self.code.has_program(self.files)

    @cached_property
    def has_source(self) -> bool:
        return self.code.has_source(self.files)

    def _people(self, name: str) -> set[Person]:
        fitting = self.roster.matches(name) if self.roster.people else []
        return {person for people in fitting for person in people}

    @cached_property
    def owner(self) -> str:
        """The label without an ending such as "_v2", unless that makes it someone else's."""
        short = _VERSION_ENDING.sub("", self.label)
        return short if self._people(self.label) <= self._people(short) else self.label

    @cached_property
    def listed(self) -> set[Person]:
        """The people in the gradebook after whom it is named."""
        return self._people(self.owner)

    @cached_property
    def listed_inside(self) -> set[Person]:
        works = (entry for entry in self.entries if self.roster.people and entry.has_source)
        return {person for entry in works for person in entry.listed | entry.listed_inside}

    @property
    def is_class_by_gradebook(self) -> bool | None:
        """None if the gradebook does not tell. A student may name a file after one partner."""
        if self.listed:
            return len(self.listed_inside - self.listed) > 1
        return True if self.listed_inside else None

    @cached_property
    def words(self) -> list[str]:
        return words(DATE.sub(" ", self.label))

    @cached_property
    def person(self) -> tuple[str, ...]:
        """The personal words of the name. A small number is personal only beside such a word."""
        if self.listed:
            return (self.owner,)
        own = words(DATE.sub(" ", _TITLES.sub(" ", self.owner)))
        left = tuple(word for word in own if word not in _COMMON)
        return () if all(word.isdecimal() and len(word) < 3 for word in left) else left

    @property
    def is_part(self) -> bool:
        return not self.person and not _PARTS.isdisjoint(self.words)

    @property
    def is_version(self) -> bool:
        is_marked = _VERSION_ENDING.search(self.label) or not _VERSIONS.isdisjoint(self.words)
        return not self.person and bool(is_marked or not self.words)

    @property
    def may_be_anyones(self) -> bool:
        is_teachers = not self.is_folder and _TEACHERS_FILES.fullmatch(self.path[-1])
        return bool(self.person) and not is_teachers

    @property
    def is_group(self) -> bool:
        is_letter = len(self.label) == 1 and self.label.isascii() and self.label.isupper()
        return self.is_folder and (is_letter or not _GROUPS.isdisjoint(self.words))

    @cached_property
    def programs(self) -> list["_Entry"]:
        """The entries with a program that are not plainly a part or a version of something."""
        return [e for e in self.entries if e.has_program and not (e.is_part or e.is_version)]

    @cached_property
    def owners(self) -> list["_Entry"]:
        """The entries that may each be someone's work, other than this folder's namesake's."""
        works = [entry for entry in self.entries if self._is_work(entry)]
        common = [e for e in works if not (e.person or e.is_part or e.is_version)]
        works += [owner for entry in common if entry.is_folder for owner in entry.owners]
        named = {e.person: e for e in works if e.person and not self.is_namesake_of(e)}
        is_crowd = len(common) >= _CROWD and not is_full_name(self.label)
        return [*named.values(), *(common if is_crowd else ())]

    def is_namesake_of(self, entry: "_Entry") -> bool:
        own = {word for word in self.person if word.isalpha()}
        return not self.is_group and set(entry.person) <= own

    def _is_work(self, entry: "_Entry") -> bool:
        """Beside a program of the folder's own, what has no program is a part of that."""
        if entry.has_program:
            return True
        if entry.is_folder:
            may_be_work = entry.has_source or (self.has_source and not self._has_loose_program)
            return may_be_work and not self._has_own_program
        return entry.has_source and (is_full_name(entry.label) or not self.has_program)

    @cached_property
    def _has_own_program(self) -> bool:
        return any(entry.has_program and not entry.person for entry in self.entries)

    @cached_property
    def _has_loose_program(self) -> bool:
        return any(entry.has_program and not entry.is_folder for entry in self.entries)

    @cached_property
    def members(self) -> list["_Entry"]:
        """The owners, seen through a folder that is the only one."""
        only = self.owners[0] if len(self.owners) == 1 else None
        return only.members if only and only.is_folder and len(only.members) > 1 else self.owners

    @cached_property
    def is_surely_a_class(self) -> bool:
        if self.is_class_by_gradebook is not None:
            return self.is_class_by_gradebook
        count = len(self.members)
        full_names = sum(is_full_name(member.label) for member in self.members)
        if count >= _CROWD or full_names > 1 or (count > 1 and self.is_group):
            return True
        if is_full_name(self.label) or self.is_part:
            return False
        folders = sum(member.is_folder and member.has_source for member in self.members)
        return folders > 2 or any(entry.is_surely_a_class for entry in self.entries)

    def holds_a_class(self, peers: list["_Entry"]) -> bool:
        """`peers` are the other entries with sources beside this one."""
        if self.is_surely_a_class:
            return True
        if self.listed or is_full_name(self.label):
            return False
        if len(self.members) == 1:
            # "group1" may be a team with one program, or a group with one student.
            classes = [peer for peer in peers if len(peer.members) > 1]
            if self.is_group:
                return _GROUPS.issuperset(self.words) or any(peer.is_group for peer in classes)
            return self.members[0].is_folder and 2 * len(classes) > len(peers) > 0
        if not self.members:
            return False
        elsewhere = {member.person for peer in peers for member in peer.members}
        strangers = [member for member in self.members if member.person not in elsewhere]
        if sum(e.is_folder and e.has_source and len(e.label) > 1 for e in strangers) > 1:
            return True
        students = sum(len(peer.members) < 2 for peer in peers)
        return len(strangers) > 1 and 2 * students <= len(peers)


def plain(items: list[Item], code: Code, roster: Roster, layout: str) -> Download:
    """`layout` is one that a teacher may name, or "beside" for what lies beside other students."""
    holder = HandIn("", "")
    for item in items:
        holder.add(item.name, item)
    root = _Entry(items[0].name[:1], code, roster, holder.files)
    chain = [root]
    while len(inside := chain[-1].entries) == 1 and inside[0].is_folder:
        chain += inside
    top = chain[-1]
    if layout == "student" or not root.is_folder or (layout == "auto" and not _is_class(chain)):
        names = [entry.label for entry in reversed(chain) if entry.person and not entry.is_group]
        names += [owner.label for owner in top.owners[:1] if layout == "auto"]
        names = [entry.owner for entry in chain if entry.listed] or names
        name = max(names, key=is_full_name, default=root.label)
        student = HandIn(name, root.shown, files=root.files)
        is_doubtful = (
            layout == "auto" and len(top.programs) > 1 and not any(e.listed for e in chain)
        )
        return Download("student", [student], doubtful=[top.label] if is_doubtful else [])
    sharing = _Sharing(code, layout)
    sharing.share_out(top if len(top.entries) > 1 and layout != "beside" else root, {})
    repeated = Counter(student.name for student in sharing.students)
    for student in sharing.students:
        if repeated[student.name] > 1:
            student.id = student.shown.removeprefix(top.shown).replace(os.sep, "/").lstrip("/")
    layout = "plain" if layout == "auto" else layout
    return Download(layout, sharing.students, sharing.strays, sharing.doubtful)


def _is_class(chain: list[_Entry]) -> bool:
    """In doubt it is: a row too many shows, and a student too few does not."""
    top = chain[-1]
    if any(entry.is_class_by_gradebook is False for entry in chain):
        return False
    if top.is_surely_a_class or len(top.members) > 1:
        return True
    if is_worked_on({n: item for n, item in top.files.items() if n[:-1] == top.path}, top.code):
        return False
    are_numbered = all(entry.words[-1].isdecimal() for entry in top.programs if entry.words)
    if len(top.programs) > 1 and (top.is_group or are_numbered or _is_anothers(top)):
        return not is_full_name(top.label)
    if top.has_source and not top.members:
        return False
    is_repository = (*top.path, REPOSITORY) in top.files
    if is_repository or any(is_full_name(entry.label) for entry in chain):
        return False
    programs = candidates(top.files, {}, top.code) if top.has_program else {}
    loaded = {item for name, files in programs.items() for item in files.values()}
    loaded -= {top.files[name] for name in programs}
    others = [entry for entry in top.entries if loaded.isdisjoint(entry.files.values())]
    return sum(entry.has_program or entry.may_be_anyones for entry in others) > 1


def _is_anothers(top: _Entry) -> bool:
    """A model solution beside a program of some other name is the teacher's."""
    return bool(top.members) and any(not _SOLUTIONS.isdisjoint(e.words) for e in top.programs)


class _Sharing:
    def __init__(self, code: Code, layout: str) -> None:
        self._code, self._layout = code, layout
        self.students: list[HandIn] = []
        self.strays: list[Item] = []
        self.doubtful: list[str] = []
        self._lent: set[Item] = set()

    def share_out(self, folder: _Entry, shared_above: Files) -> None:
        works = [entry for entry in folder.entries if entry.has_source]
        classes = [entry for entry in folder.entries if self._is_class(entry, works)]
        entries = [entry for entry in folder.entries if entry not in classes]
        namesakes = _namesakes(entries)
        shared = dict(shared_above)
        for entry in entries:
            if entry not in namesakes and _may_be_shared(entry):
                shared |= entry.files
        for entry in classes:
            self.share_out(entry, shared)

        borrowed = {entry: self._borrowed(entry, shared) for entry in entries}
        for entry, files in borrowed.items():
            # A test that loads a part of nobody's program must not make that part vanish.
            if entry.has_program or self._code.has_program(files):
                self._lent.update(files.values())
        students: dict[_Entry, HandIn] = {}
        for entry in sorted(entries, key=lambda entry: entry in namesakes):
            owner = namesakes.get(entry, entry)
            if owner is entry and self._is_student(entry):
                students[entry] = HandIn(entry.owner, entry.shown)
            if student := students.get(owner):
                student.files |= entry.files
                student.borrowed |= borrowed[entry]
            else:
                self.strays += [
                    item
                    for name, item in entry.files.items()
                    if item not in self._lent and not self._code.is_provided(name, item)
                ]
        self.students += students.values()

    def _is_class(self, entry: _Entry, works: list[_Entry]) -> bool:
        if not entry.is_folder or self._layout == "folders":
            return False
        if self._layout == "files":
            return entry.has_source and not entry.is_part
        if self._layout == "beside":
            return entry.is_surely_a_class
        peers = [work for work in works if work is not entry]
        if not entry.has_source:
            return entry.is_group and sum(bool(inner.person) for inner in entry.entries) > 1
        if entry.holds_a_class(peers):
            return True
        programs = sum(member.has_program for member in entry.members)
        if programs > 1 and not (entry.listed or is_full_name(entry.label)):
            self.doubtful.append(entry.label)
        return False

    def _borrowed(self, entry: _Entry, shared: Files) -> Files:
        def find(_: Name, wanted: Name) -> Item | None:
            return entry.files.get(wanted) or shared.get(wanted)

        sources = {n: item for n, item in entry.files.items() if self._code.is_source(n, item)}
        loaded = {
            name: item
            for source in sources.items()
            for name, item in reach(*source, find, self._code).items()
        }
        # Any other file may be a classmate's, so it is lent only if the program spells its name.
        data = [n for n in shared if "." in n[-1] and any(n[:-1] == s[:-1] for s in sources)]
        text = "".join(item.text() for item in sources.values()) if data else ""
        for name in data:
            if name[-1] in text and not self._code.is_source(name, shared[name]):
                loaded[name] = shared[name]
        return {
            name: item for name, item in loaded.items() if item.disk and name not in entry.files
        }

    def _is_student(self, entry: _Entry) -> bool:
        if entry.listed:
            return True
        if not self._lent.isdisjoint(entry.files.values()):
            return False
        if entry.has_program or (entry.is_folder and self._layout == "folders"):
            return True
        if entry.has_source:
            return not entry.is_part
        return entry.may_be_anyones or any(item.refuses for item in entry.files.values())


def _may_be_shared(entry: _Entry) -> bool:
    """A program under someone's name is never another's helper, nor is a model solution."""
    return not entry.listed and (not entry.has_program or entry.is_part)


def may_borrow(items: list[Item], code: Code) -> bool:
    """Whether a file that is named among its classmates' may load this file or folder beside it."""
    entry = _Entry(items[0].name[:1], code, Roster(), {item.name: item for item in items})
    return _may_be_shared(entry) or (not entry.person and _SOLUTIONS.isdisjoint(entry.words))


def _namesakes(entries: list[_Entry]) -> dict[_Entry, _Entry]:
    """The entries that go with another, as "ann_v2.pl" and "ann_report.pdf" do with "ann.pl"."""
    by_label: dict[str, _Entry] = {}
    by_person: dict[tuple[str, ...], list[_Entry]] = defaultdict(list)
    found: dict[_Entry, _Entry] = {}
    for entry in sorted(entries, key=lambda e: (not e.has_program, e.is_part, len(e.label))):
        if not entry.person:
            continue
        owner = by_label.setdefault(entry.owner, entry)
        alike = by_person[entry.person]
        if owner is entry and not entry.has_program and len(alike) == 1:
            is_extra = not entry.is_folder and not _PARTS.isdisjoint(entry.words)
            owner = alike[0] if is_extra else entry
        if owner is entry:
            alike.append(entry)
        else:
            found[entry] = found.get(owner, owner)
    return found
