"""Grading a class on any exercise: one report for each student, whatever happens."""

import os
import re
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, get_args

from annita._base.files import StrPath, reason_of
from annita._base.notebook import as_printed
from annita._base.parallel import Progress, run_jobs
from annita._base.text import counted
from annita._core.arguments import one_of
from annita.check._choice import Choice
from annita.check._display import class_text
from annita.check._download import NAMED_FILE, Layout, find_students
from annita.check._download.listing import Lister
from annita.check._download.model import Download
from annita.check._download.names import on_disk
from annita.check._download.programs import Code, Language
from annita.check._report import Report
from annita.check._work import Version, Work, best_of, row, work_of
from annita.check.marks import chosen_weights, labels, marked
from annita.errors import InputError, PrologError, SetupError

T = TypeVar("T")

_LAYOUTS = {
    "dodona": "a Dodona export",
    "moodle": "a Moodle download",
    "canvas": "a Canvas download",
    "blackboard": "a Blackboard download",
    "github": "GitHub Classroom repositories",
    "plain": "plain files and folders",
    "folders": "a folder or file each",
    "files": "a file each",
    "student": "one student's work",
}


@dataclass(frozen=True)
class Exercise:
    """What a class is graded on.

    `grade(file, folder, name)` checks a file that may read `folder`, and calls it `name`. The
    report's skills are the keys of the default `weights`. `suite_size()` counts its worlds.
    """

    language: Language
    grade: Callable[[Path, Path, str], Report]
    weights: Mapping[str, float]
    suite_size: Callable[[], int]


# Given what the paths hold, the exercise to grade them on.
Chooser = Callable[
    [Sequence[str], Lister, Layout, Callable[[InputError], object]], tuple[Exercise, Choice]
]


@dataclass(frozen=True)
class ClassReport:
    """The `reports` of a class, one for each student, with the `weights` of their skills.

    `found` says of each folder and archive how it was read. `strays` are the files that are
    nobody's, each with what is wrong with it, and `errors` the paths that hold no work at all.
    """

    reports: tuple[Report, ...]
    weights: Mapping[str, float]
    found: tuple[str, ...] = ()
    strays: tuple[tuple[str, str], ...] = ()
    errors: tuple[InputError, ...] = ()

    def __str__(self) -> str:
        return class_text(self.reports, self.errors)

    _repr_pretty_ = as_printed


def grade_class(
    exercise: Exercise | Chooser,
    paths: Sequence[StrPath],
    *,
    layout: Layout = "auto",
    weights: Mapping[str, float] | None = None,
    left_out: Iterable[StrPath] = (),
    workers: int | None = None,
    progress: Progress | None = None,
    on_found: Callable[[str], object] | None = None,
    on_error: Callable[[InputError], object] | None = None,
) -> ClassReport:
    """A fault of ours leaves a student without a mark. If it hits all, it is raised."""
    one_of(layout, get_args(Layout), "layout")
    errors: list[InputError] = []
    refuse = on_error or errors.append
    with _scratch_folder() as scratch:
        lister = Lister(scratch, {Path(os.path.realpath(path)) for path in left_out})
        with _our_fault():
            named = [os.fspath(path) for path in paths]
            choice = Choice("wumpus", named)
            if not isinstance(exercise, Exercise):
                exercise, choice = exercise(named, lister, layout, refuse)
            shares = chosen_weights(exercise.weights, weights)
            code = Code(exercise.language)
            downloads = list(find_students(choice.paths, code, lister, layout, refuse))
            works = [work_of(s, code) for _, download in downloads for s in download.students]
        found = [_found(*each) for each in downloads if each[1].layout != NAMED_FILE]
        found += [choice.say] if found and choice.say else []
        if on_found:
            for sentence in found:
                on_found(sentence)
        results = _grade_once_each(exercise, shares, works, scratch, workers, progress)
    suite_size = cache(exercise.suite_size)
    rows = [_row(work, results, shares, suite_size) for work in works]
    rows = [(replace(report, exercise=choice.exercise), shape) for report, shape in rows]
    strays = tuple(
        (item.shown, item.problem or "belongs to no student")
        for _, download in downloads
        for item in download.strays
    )
    return ClassReport(_with_twins(rows), shares, tuple(found), strays, tuple(errors))


def _found(path: str, download: Download) -> str:
    found = f"{path}: {_LAYOUTS[download.layout]}"
    if download.layout != "student":
        found += f", {counted(len(download.students), 'student')}"
    if download.doubtful:
        found += (
            f". Several programs count as one student's versions in {', '.join(download.doubtful)}"
            "; if they are different students', use --layout files"
        )
    return f"{found}."


@contextmanager
def _our_fault() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"submissions cannot be copied to the temporary folder: {reason_of(error)}; "
            "make room there, or set TMPDIR to another folder"
        ) from None


@contextmanager
def _scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """The folder is made only when something goes into it."""
    with _our_fault():
        parent = inside or Path(tempfile.gettempdir()).resolve()
    folder = parent / f"annita-{os.urandom(8).hex()}"
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _grade_once_each(
    exercise: Exercise,
    weights: Mapping[str, float],
    works: list[Work],
    scratch: Path,
    workers: int | None,
    progress: Progress | None,
) -> dict[str, tuple[Version, Report]]:
    distinct = list({v.key: v for work in works for v in work.versions}.values())

    def tell(done: int, total: int) -> None:
        if progress:
            progress(len(works) * done // total if total else len(works), len(works))

    attempt = partial(_attempt, exercise, scratch)
    results = run_jobs(attempt, distinct, workers=workers, progress=tell)
    # A passing shortage, of memory or of disk, may be over once the others are done.
    for index, version in enumerate(distinct):
        if isinstance(results[index], Exception) and len(distinct) > 1:
            results[index] = attempt(version)
    failures = [result for result in results if isinstance(result, SetupError)]
    if failures and len(failures) == len(results):
        raise failures[0]
    return {
        version.key: (
            version,
            marked(result, weights)
            if isinstance(result, Report)
            else Report(version.item.shown, 0, 0, (), error=str(result)),
        )
        for version, result in zip(distinct, results, strict=True)
    }


def _attempt(exercise: Exercise, scratch: Path, version: Version) -> Report | Exception:
    """If the grader itself trips over one submission, the class's other marks must survive."""
    item = version.item
    try:
        if version.in_place and item.disk:
            return exercise.grade(item.disk, item.disk.parent, item.shown)
        with _scratch_folder(scratch) as folder:
            with _our_fault():
                _stage(version, folder)
            report = exercise.grade(folder / on_disk("/".join(version.entry)), folder, item.shown)
            place = re.compile(f"{re.escape(str(folder))}/?|{re.escape(str(scratch))}/?")
            return _reworded(report, partial(place.sub, ""))
    except (SetupError, PrologError) as error:
        return error


def _stage(version: Version, folder: Path) -> None:
    """A folder of the student's own, so that confinement keeps them from their classmates."""
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    for name, item in version.files.items():
        target = folder / on_disk("/".join(name))
        # An archive can give one name to both a file and a folder.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            target.parent.mkdir(parents=True, exist_ok=True)
            if item.disk:
                shutil.copyfile(item.disk, target)


def _reworded(value: T, reword: Callable[[str], str]) -> T:
    """A copy with each text in it reworded. A run's moves have none, and can be very many."""
    new: Any = value
    if isinstance(value, str):
        new = reword(value)
    elif isinstance(value, tuple):
        new = tuple(_reworded(part, reword) for part in value)
    elif is_dataclass(value) and not isinstance(value, type):
        names = [f.name for f in fields(value) if f.init and f.name not in ("steps", "world")]
        parts = {name: _reworded(getattr(value, name), reword) for name in names}
        changed = {name: part for name, part in parts.items() if part != getattr(value, name)}
        new = replace(value, **changed) if changed else value
    return new  # type: ignore[no-any-return]


def _row(
    work: Work,
    results: Mapping[str, tuple[Version, Report]],
    weights: Mapping[str, float],
    suite_size: Callable[[], int],
) -> tuple[Report, str]:
    """The student's report, and the shape of the program that counted."""
    if work.fault:
        skills, worlds = dict.fromkeys(weights, 0.0), suite_size()
        blank = Report(work.student.shown, worlds, 0, (work.fault,), (), worlds, skills=skills)
        return row(work, None, replace(blank, mark=0.0)), ""
    version = work.versions[best_of([results[version.key][1] for version in work.versions])]
    graded, report = results[version.key]
    if graded is not version:
        # It was graded under a classmate's name, which this student must not see.
        names = {graded.entry[-1]: version.entry[-1], graded.item.shown: version.item.shown}
        theirs = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, reversed(names)))})(?!\w)")
        report = _reworded(report, partial(theirs.sub, lambda found: names[found[0]]))
    return row(work, version, replace(report, agent=version.item.shown)), version.shape


def _with_twins(rows: list[tuple[Report, str]]) -> tuple[Report, ...]:
    """The reports with `same_as`. Namesakes without an id are known by their paths."""
    counts = Counter((report.student, report.student_id) for report, _ in rows)
    reports = [
        replace(r, student_id=r.agent) if counts[r.student, ""] > 1 and not r.student_id else r
        for r, _ in rows
    ]
    names = labels(reports)
    by_shape: dict[str, list[int]] = defaultdict(list)
    for index, (_, shape) in enumerate(rows):
        by_shape[shape].append(index)
    return tuple(
        replace(report, same_as=tuple(names[i] for i in by_shape[shape] if shape and i != index))
        for index, (report, (_, shape)) in enumerate(zip(reports, rows, strict=True))
    )
