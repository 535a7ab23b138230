"""Grading a class on any exercise: one report for each student, whatever happens."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, get_args

from annita._base.files import StrPath
from annita._base.notebook import as_printed
from annita._base.parallel import Progress, run_jobs
from annita._base.screen import one_line
from annita.check._intake import Layout
from annita.check._intake.choice import Choice
from annita.check._intake.listing import Lister
from annita.check._intake.programs import Language
from annita.check._intake.roll import (
    mishap_text,
    our_fault,
    raise_if_general,
    scratch_folder,
    stage,
    take_roll,
    with_twins,
)
from annita.check._intake.work import Version, Work, best_of, row
from annita.check._result import Report
from annita.check._result.marks import chosen_weights
from annita.check._result.report import marked, verdict_line
from annita.errors import InputError, one_of

T = TypeVar("T")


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
        passed = sum(report.passed for report in self.reports)
        total = f"{passed:,} of {len(self.reports):,} passed."
        errors = (one_line(str(error)) for error in self.errors)
        return "\n".join([*map(verdict_line, self.reports), *errors, total])

    _repr_pretty_ = as_printed


def grade_class(
    choose: Chooser,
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
    with scratch_folder() as scratch:
        lister = Lister(scratch, {Path(os.path.realpath(path)) for path in left_out})
        with our_fault():
            named = [os.fspath(path) for path in paths]
            exercise, choice = choose(named, lister, layout, refuse)
            shares = chosen_weights(exercise.weights, weights)
            works, found, strays = take_roll(
                choice.paths, exercise.language, lister, layout, refuse
            )
        found += [choice.say] if found and choice.say else []
        if on_found:
            for sentence in found:
                on_found(sentence)
        results = _grade_once_each(exercise, shares, works, scratch, workers, progress)
    suite_size = cache(exercise.suite_size)
    rows = [_row(work, results, shares, suite_size) for work in works]
    rows = [(replace(report, exercise=choice.exercise), shape) for report, shape in rows]
    return ClassReport(with_twins(rows), shares, tuple(found), strays, tuple(errors))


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
    raise_if_general(results)
    return {
        version.key: (
            version,
            marked(result, weights)
            if isinstance(result, Report)
            else Report(version.item.shown, 0, 0, (), error=mishap_text(result)),
        )
        for version, result in zip(distinct, results, strict=True)
    }


def _attempt(exercise: Exercise, scratch: Path, version: Version) -> Report | Exception:
    try:
        with scratch_folder(scratch) as folder:
            report = exercise.grade(*stage(version, folder), version.item.shown)
        place = re.compile(f"{re.escape(str(folder))}/?|{re.escape(str(scratch))}/?")
        return reworded(report, partial(place.sub, ""))
    except Exception as error:
        return error


def reworded(value: T, reword: Callable[[str], str]) -> T:
    """A copy with each text in it reworded. A run's moves have none, and can be very many."""
    new: Any = value
    if isinstance(value, str):
        new = reword(value)
    elif isinstance(value, tuple):
        new = tuple(reworded(part, reword) for part in value)
    elif is_dataclass(value) and not isinstance(value, type):
        names = [f.name for f in fields(value) if f.init and f.name not in ("steps", "world")]
        parts = {name: reworded(getattr(value, name), reword) for name in names}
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
    if work.error:
        return row(work, None, Report(work.student.shown, 0, 0, (), error=work.error)), ""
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
        report = reworded(report, partial(theirs.sub, lambda found: names[found[0]]))
    return row(work, version, replace(report, agent=version.item.shown)), version.shape
