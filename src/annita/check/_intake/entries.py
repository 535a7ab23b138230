"""Telling a class from one student's work in plain folders, where only the names can tell.

A name in the gradebook is a student's. Any other is *personal* if it is more than the words that
anyone gives a file. A folder whose programs have personal names holds a class; one with "src",
"main.pl" and "main-old.pl" is one student's.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from annita.check._intake.model import REPOSITORY, Files, Name
from annita.check._intake.names import DATE, folder_stem, stem, words
from annita.check._intake.programs import candidates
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
class Entry:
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
    def entries(self) -> list["Entry"]:
        found: dict[tuple[Name, bool], Entry] = {}
        depth = len(self.path) + 1
        for name, item in self.files.items():
            if len(name) > depth or (len(name) == depth and item.is_file):
                key = name[:depth], len(name) > depth
                found.setdefault(key, Entry(key[0], self.code, self.roster)).files[name] = item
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
    def names_a_part(self) -> bool:
        """As "report" and "ann_report" do."""
        return not _PARTS.isdisjoint(self.words)

    @property
    def is_part(self) -> bool:
        return self.names_a_part and not self.person

    @property
    def is_solution(self) -> bool:
        return not _SOLUTIONS.isdisjoint(self.words)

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
    def programs(self) -> list["Entry"]:
        """The entries with a program that are not plainly a part or a version of something."""
        return [e for e in self.entries if e.has_program and not (e.is_part or e.is_version)]

    @cached_property
    def owners(self) -> list["Entry"]:
        """The entries that may each be someone's work, other than this folder's namesake's."""
        works = [entry for entry in self.entries if self._is_work(entry)]
        common = [e for e in works if not (e.person or e.is_part or e.is_version)]
        works += [owner for entry in common if entry.is_folder for owner in entry.owners]
        named = {e.person: e for e in works if e.person and not self._is_namesake_of(e)}
        is_crowd = len(common) >= _CROWD and not is_full_name(self.label)
        return [*named.values(), *(common if is_crowd else ())]

    def _is_namesake_of(self, entry: "Entry") -> bool:
        own = {word for word in self.person if word.isalpha()}
        return not self.is_group and set(entry.person) <= own

    def _is_work(self, entry: "Entry") -> bool:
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
    def members(self) -> list["Entry"]:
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

    def holds_a_class(self, peers: list["Entry"]) -> bool:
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


def is_class(chain: list[Entry]) -> bool:
    """Whether a download is a class. Each folder of the `chain` holds only the next.

    In doubt it is: a row too many shows, and a student too few does not.
    """
    top = chain[-1]
    if any(entry.is_class_by_gradebook is False for entry in chain):
        return False
    if top.is_surely_a_class or len(top.members) > 1:
        return True
    if is_worked_on({n: item for n, item in top.files.items() if n[:-1] == top.path}, top.code):
        return False
    are_numbered = all(entry.words[-1].isdecimal() for entry in top.programs if entry.words)
    # A model solution beside a program of some other name is the teacher's.
    has_teachers = top.members and any(entry.is_solution for entry in top.programs)
    if len(top.programs) > 1 and (top.is_group or are_numbered or has_teachers):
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
