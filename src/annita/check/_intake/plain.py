"""Sharing out the files of plain folders among students. `entries` tells who is one."""

import os
import re
from collections import Counter, defaultdict

from annita.check._intake.entries import Entry, is_class, is_full_name
from annita.check._intake.model import Download, Files, HandIn, Item, Name
from annita.check._intake.programs import reach, with_data
from annita.check._intake.roster import Roster
from annita.check._intake.sources import Code


def plain(items: list[Item], code: Code, roster: Roster, layout: str) -> Download:
    """`layout` is one that a teacher may name, or "beside" for what lies beside other students."""
    holder = HandIn("", "")
    for item in items:
        holder.add(item.name, item)
    root = Entry(items[0].name[:1], code, roster, holder.files)
    chain = [root]
    while len(inside := chain[-1].entries) == 1 and inside[0].is_folder:
        chain += inside
    if layout == "student" or not root.is_folder or (layout == "auto" and not is_class(chain)):
        return _one_student(chain, is_guess=layout == "auto")
    top, download = chain[-1], Download("plain" if layout == "auto" else layout, [])
    _share_out(top if len(top.entries) > 1 and layout != "beside" else root, {}, download, set())
    repeated = Counter(student.name for student in download.students)
    for student in download.students:
        if repeated[student.name] > 1:
            student.id = student.shown.removeprefix(top.shown).replace(os.sep, "/").lstrip("/")
    return download


def _one_student(chain: list[Entry], *, is_guess: bool) -> Download:
    root, top = chain[0], chain[-1]
    listed = [entry.owner for entry in chain if entry.listed]
    names = [entry.label for entry in reversed(chain) if entry.person and not entry.is_group]
    names += [owner.label for owner in top.owners[:1] if is_guess]
    name = max(listed or names, key=is_full_name, default=root.label)
    doubtful = [top.label] if is_guess and len(top.programs) > 1 and not listed else []
    return Download("student", [HandIn(name, root.shown, files=root.files)], doubtful=doubtful)


def _share_out(folder: Entry, shared_above: Files, download: Download, lent: set[Item]) -> None:
    """Adds the students in `folder` to `download`, and the shared files that they use to `lent`."""
    code = folder.code
    works = [entry for entry in folder.entries if entry.has_source]
    classes = [entry for entry in folder.entries if _is_inner_class(entry, works, download)]
    entries = [entry for entry in folder.entries if entry not in classes]
    namesakes = _namesakes(entries)
    shared = dict(shared_above)
    for entry in entries:
        if entry not in namesakes and _may_be_shared(entry):
            shared |= entry.files
    for entry in classes:
        _share_out(entry, shared, download, lent)

    borrowed = {entry: _borrowed(entry, shared) for entry in entries}
    # What is lent gets no row of its own, so it must be part of some student's program.
    # Parts go last: if "ann.pl" and "kb.pl" load each other, the student is Ann.
    for entry in sorted(entries, key=lambda entry: entry.is_part):
        files = borrowed[entry]
        if code.has_program(entry.files | files) and _is_student(entry, download.layout, lent):
            lent.update(files.values())
    students: dict[Entry, HandIn] = {}
    for entry in sorted(entries, key=lambda entry: entry in namesakes):
        owner = namesakes.get(entry, entry)
        if owner is entry and _is_student(entry, download.layout, lent):
            students[entry] = HandIn(entry.owner, entry.shown)
        if student := students.get(owner):
            student.files |= entry.files
            student.borrowed |= borrowed[entry]
        else:
            download.strays += [
                item
                for name, item in entry.files.items()
                if item not in lent and not code.is_provided(name, item)
            ]
    download.students += students.values()


def _is_inner_class(entry: Entry, works: list[Entry], download: Download) -> bool:
    """A folder that may be one, but is taken for a student, is noted as doubtful."""
    if not entry.is_folder or download.layout == "folders":
        return False
    if download.layout == "files":
        return entry.has_source and not entry.is_part
    if download.layout == "beside":
        return entry.is_surely_a_class
    peers = [work for work in works if work is not entry]
    if not entry.has_source:
        return entry.is_group and sum(bool(inner.person) for inner in entry.entries) > 1
    if entry.holds_a_class(peers):
        return True
    programs = sum(member.has_program for member in entry.members)
    if programs > 1 and not (entry.listed or is_full_name(entry.label)):
        download.doubtful.append(entry.label)
    return False


def _borrowed(entry: Entry, shared: Files) -> Files:
    def find(_: Name, wanted: Name) -> Item | None:
        return entry.files.get(wanted) or shared.get(wanted)

    sources = {n: item for n, item in entry.files.items() if entry.code.is_source(n, item)}
    loaded = {
        name: item
        for source in sources.items()
        for name, item in reach(*source, find, entry.code).items()
    }
    # Any other file may be a classmate's, so it is lent only if the program quotes its name.
    data = [n for n in shared if "." in n[-1] and any(n[:-1] == s[:-1] for s in sources)]
    text = "".join(item.text() for item in sources.values()) if data else ""
    quoted = {name: shared[name] for name in data if _quotes_name(text, name[-1])}
    offered = {name: item for name, item in quoted.items() if not entry.code.is_source(name, item)}
    needed = with_data(loaded, offered, entry.code)
    return {name: item for name, item in needed.items() if item.disk and name not in entry.files}


def _quotes_name(text: str, name: str) -> bool:
    """Whether a quoted text is the whole `name`, perhaps after a folder or a placeholder."""
    return re.search(rf"""(?:["'/\\}}]|%s){re.escape(name)}["']""", text) is not None


def _is_student(entry: Entry, layout: str, lent: set[Item]) -> bool:
    if entry.listed:
        return True
    if not lent.isdisjoint(entry.files.values()):
        return False
    if entry.has_program or (entry.is_folder and layout == "folders"):
        return True
    if entry.has_source:
        return not entry.is_part
    return entry.may_be_anyones or any(item.refuses for item in entry.files.values())


def _may_be_shared(entry: Entry) -> bool:
    """A program under someone's name is never another's helper, nor is a model solution."""
    return not entry.listed and (not entry.has_program or entry.is_part)


def may_borrow(items: list[Item], code: Code) -> bool:
    """Whether a file that is named among its classmates' may load this file or folder beside it."""
    entry = Entry(items[0].name[:1], code, Roster(), {item.name: item for item in items})
    return _may_be_shared(entry) or not (entry.person or entry.is_solution)


def _namesakes(entries: list[Entry]) -> dict[Entry, Entry]:
    """The entries that go with another, as "ann_v2.pl" and "ann_report.pdf" do with "ann.pl"."""
    by_label: dict[str, Entry] = {}
    by_person: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    found: dict[Entry, Entry] = {}
    for entry in sorted(entries, key=lambda e: (not e.has_program, e.is_part, len(e.label))):
        if not entry.person:
            continue
        owner = by_label.setdefault(entry.owner, entry)
        alike = by_person[entry.person]
        is_extra = entry.names_a_part and not (entry.has_program or entry.is_folder)
        if owner is entry and is_extra and len(alike) == 1:
            owner = alike[0]
        if owner is entry:
            alike.append(entry)
        else:
            found[entry] = found.get(owner, owner)
    return found
