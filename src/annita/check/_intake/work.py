"""What of one student's files is to be graded, and their row once that is done."""

import hashlib
import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from annita.check._intake.languages import LANGUAGES
from annita.check._intake.model import EARLIER_ATTEMPT, Files, Item, Name, Student, common_depth
from annita.check._intake.names import DATE, is_archive, is_document, listed, sort_key, stem
from annita.check._intake.programs import Code
from annita.check._result import Fault, Report

MAX_VERSIONS = 10


@dataclass(frozen=True, eq=False)
class Version:
    """A program: its `entry` file, and all the `files` that it needs, from their common folder.

    Versions with the same `key` get the same result. Those of one `shape` are the same program.
    """

    entry: Name
    files: Files
    key: str
    shape: str
    in_place: bool
    is_nameless: bool

    @property
    def item(self) -> Item:
        return self.files[self.entry]


@dataclass
class Work:
    """A student's `versions`, or else the `fault` that says why there is none, or our `error`."""

    student: Student
    versions: list[Version] = field(default_factory=list)
    fault: Fault | None = None
    passed_over: dict[Item, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    not_run: str = ""
    error: str | None = None


def work_of(student: Student, code: Code) -> Work:
    work = Work(student, notes=list(student.notes))
    files = {name: item for name, item in student.files.items() if item.is_file}
    if student.entry and not is_document(student.entry[-1]):
        programs = {student.entry: student.borrowed}
    elif any(item.refuses and not is_archive(name[-1]) for name, item in files.items()):
        programs = {}
    else:
        programs = code.programs(files, student.borrowed)
        programs = {name: reach for name, reach in programs.items() if files[name].text().strip()}
    for name in _those_that_count(programs, work, code):
        needed = code.with_mentioned(programs[name], student.borrowed | files)
        work.versions.append(_version(name, programs[name], needed, code, student.in_place))
    misplaced = {} if code.has_program(student.borrowed | files) else _other_answers(files, code)
    out_of_reach = code.out_of_reach(files, programs) | misplaced
    work.passed_over |= {files[name]: why for name, why in out_of_reach.items()}
    for name, item in files.items():
        work.passed_over.setdefault(item, _why_not(name, item, code))
    if not work.versions:
        work.fault = _no_program(files, list(out_of_reach or files), code)
    work.notes += [f"{name[-1]} {why}." for name, why in misplaced.items()]
    not_run = [
        f"{name[-1]} {work.passed_over[item]}"
        for name, item in files.items()
        if _may_hold_work(item, code) or name in out_of_reach
    ]
    earlier = {item.name: item for item, why in student.set_aside.items() if why == EARLIER_ATTEMPT}
    if code.has_program(earlier) and not code.has_program(files):
        not_run.append("only an earlier attempt has a program")
    work.not_run = listed(not_run)
    return work


def _other_answers(files: Files, code: Code) -> dict[Name, str]:
    """A student who hands in the wrong week's file may well have the right one too."""
    others = {name: each.code() for name, each in LANGUAGES.items() if each is not code.language}
    for exercise, other in others.items():
        for name, item in files.items():
            if other.defines(name, item):
                return {name: f"answers the {exercise} exercise"}
    return {}


def _those_that_count(programs: dict[Name, Files], work: Work, code: Code) -> list[Name]:
    def pass_over(names: Iterable[Name], reason: str) -> None:
        work.passed_over.update((programs[name][name], reason) for name in names)

    names = sorted(programs, key=lambda name: sort_key("/".join(name)), reverse=True)
    dates = {name: _date(name) for name in names}
    if len(set(dates.values())) > 1 and all(dates.values()):
        latest = max(dates.values())
        pass_over((name for name in names if dates[name] != latest), "is an earlier version")
        work.notes.append(f"The latest of {len(set(dates.values()))} dated versions counts.")
        names = [name for name in names if dates[name] == latest]
    names.sort(key=code.precedence)
    pass_over(names[MAX_VERSIONS:], f"is past the limit of {MAX_VERSIONS} versions")
    return names[:MAX_VERSIONS]


def _date(name: Name) -> str:
    dates = [found[0] for part in name for found in DATE.finditer(part)]
    return re.sub(r"\D", "", dates[-1]) if dates else ""


def _version(entry: Name, reach: Files, needed: Files, code: Code, in_place: bool) -> Version:
    depth = common_depth(needed)
    files = {name[depth:]: item for name, item in needed.items()}
    own_name = entry[-1]
    texts = [item.text() for item in reach.values()]
    # A file's own name is no part of a program that does not use it.
    loads = {stem(path.rpartition("/")[2]) for path in code.language.loads(texts[0])}
    is_named = own_name in texts[0] or stem(own_name) in loads
    is_nameless = "." in own_name and len(files) == 1 and not is_named
    key = hashlib.sha256(repr(None if is_nameless else entry[depth:]).encode())
    for name, item in sorted(files.items()):
        content = (
            item.disk.read_bytes() if item.disk and not in_place else ascii(item.shown).encode()
        )
        key.update(repr(None if is_nameless else name).encode() + hashlib.sha256(content).digest())
    shape = ""
    if code.has_program(reach):
        shape = hashlib.sha256(" ".join(code.language.shape("\n".join(texts))).encode()).hexdigest()
    return Version(entry[depth:], files, key.hexdigest(), shape, in_place, is_nameless)


def _why_not(name: Name, item: Item, code: Code) -> str:
    if item.problem:
        return item.problem
    if code.is_provided(name, item):
        return "is replaced by the course's own copy"
    if code.is_source(name, item):
        return "is not loaded by the program" if item.text().strip() else "is empty"
    if _is_pasted_program(item, code):
        return "has a program that was pasted into a text box"
    if name[-1].endswith(".ipynb"):
        return "is a notebook, which is not run"
    return f"is not a {code.language.name} file"


def _is_pasted_program(item: Item, code: Code) -> bool:
    if not item.name[-1].endswith("text.html"):
        return False
    text = html.unescape(re.sub("<[^<>]*>", "\n", item.text()))
    return code.language.defines(text.replace("\xa0", " "))


def _may_hold_work(item: Item, code: Code) -> bool:
    if item.name[-1].endswith(".ipynb") and ".py" in code.language.suffixes:
        return True
    return bool(item.problem and not is_document(item.name[-1])) or _is_pasted_program(item, code)


def _no_program(files: Files, instead: list[Name], code: Code) -> Fault:
    language = code.language
    hint = f"Hand in a {language.suffixes[0]} file, by itself or in a plain zip."
    troubled = [(name, item) for name, item in files.items() if item.problem]
    if troubled:
        name, item = max(troubled, key=lambda file: file[1].refuses)
        start = "The submission was refused" if item.refuses else "Nothing could be graded"
        return Fault("load-error", f"{start}: {name[-1]} {item.problem}.", hint)
    names = listed([name[-1] for name in instead])
    if not files:
        message = "Nothing was handed in."
    elif code.has_source({name: files[name] for name in instead}):
        empty = listed([name[-1] for name, item in files.items() if code.is_source(name, item)])
        message = f"Nothing was handed in but an empty file: {empty}."
    else:
        message = f"No {language.name} program was handed in, only {names}."
    return Fault("load-error", message, hint)


def best_of(results: Sequence[Report]) -> int:
    """A version that could not be checked might be the best, so it decides."""
    ranks = [(r.mark is None, r.mark or 0, r.passed, r.worlds_passed) for r in results]
    return ranks.index(max(ranks))


def row(work: Work, version: Version | None, result: Report) -> Report:
    """`result`, which is that of `version`, with who handed it in and what else they did."""
    student, notes = work.student, list(work.notes)
    unused = student.set_aside | work.passed_over
    if version:
        for other in work.versions:
            unused[other.item] = "is another version, which did no better"
        unused = {item: why for item, why in unused.items() if item not in version.files.values()}
        if len(work.versions) > 1:
            start = common_depth(other.item.name for other in work.versions)
            best = "/".join((*version.item.name[start:-1], version.entry[-1]))
            notes.append(f"The best of {len(work.versions)} versions counts: {best}.")
        lent = [n[-1] for n, item in version.files.items() if item not in student.files.values()]
        if lent and not student.entry:
            notes.append(f"It loads {listed(lent)} from the class's folder.")
    return replace(
        result,
        student=student.name,
        student_id=student.id,
        platform=student.platform,
        platform_folder=student.folder,
        notes=tuple(notes),
        not_graded=tuple((item.shown, why) for item, why in unused.items() if why),
        review="" if result.passed and result.skills else work.not_run or result.review,
    )
