"""The one way through a class, for marks and tournaments alike: a row for each student."""

import os
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import Any, Generic, TypeVar

from annita import walk, wumpus
from annita._base.notebook import as_printed
from annita._base.parallel import Progress, run_jobs
from annita._base.screen import one_line
from annita._core.game import Player
from annita._sandbox.submission import DENIED
from annita.check._exercises import Exercise, Grade
from annita.check._intake.published import published
from annita.check._intake.roll import Program, Roll, Student
from annita.check._result import Fault, Report
from annita.check._result.report import labels, marked, unloaded, verdict_line, with_commands
from annita.errors import AnnitaError, InputError, SetupError

Result = TypeVar("Result")
Placed = TypeVar("Placed", Fault, walk.Failure, wumpus.Misstep)

_VERY_LOW = 0.3
_DID_NOT_RUN = {"load-error": "it did not load", "error": "it crashed", "timeout": "it hung"}


@dataclass(frozen=True)
class Row(Generic[Result]):
    """A student, the `program` that counts, and its `result` or our `error`.

    A student who handed in no program has none of the three.
    """

    student: Student
    program: Program | None = None
    result: Result | None = None
    error: str | None = None

    @property
    def path(self) -> str:
        return self.program.shown if self.program else self.student.shown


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
    roll: Roll,
    exercise: Exercise,
    weights: Mapping[str, float],
    workers: int | None,
    progress: Progress | None,
) -> ClassReport:
    suite_size = cache(exercise.suite_size)

    def grade(program: Program, how: Grade = exercise.grade) -> Report:
        return marked(how(*roll.stage(program), program.name), weights)

    settled = _needing_no_repair(roll, grade, workers) if exercise.repair else {}

    def judge(program: Program) -> Report:
        return settled.get(program.key) or grade(program, exercise.repair or exercise.grade)

    def rank(report: Report) -> tuple[object, ...]:
        # A version without a mark might be the best, so the student gets none either.
        return report.mark is None, report.mark or 0, report.passed, report.worlds_passed

    def result(row: Row[Report]) -> Report:
        if row.result or row.error:
            return row.result or Report("", 0, 0, ())
        fault = Fault("load-error", one_line(row.student.no_program), row.student.hint)
        return marked(unloaded("", suite_size(), fault, weights), weights)

    rows = for_each_student(roll, judge, rank, workers, progress)
    results = list(map(result, rows))
    reports = student_reports(rows, results, list(map(_why_low, results)), exercise.name)
    return ClassReport(reports, weights, roll.found, roll.strays, roll.errors)


def _needing_no_repair(
    roll: Roll, grade: Callable[[Program], Report], workers: int | None
) -> dict[str, Report]:
    """Plain reports, by key. Once one version passes, a student's others need no slow repair."""
    reports: dict[str, Report] = {}

    def try_out(program: Program) -> None:
        with suppress(Exception):  # it recurs when the program is judged
            reports[program.key] = grade(program)

    versions = {p.key: p for one in roll.students if len(one.programs) > 1 for p in one.programs}
    run_jobs(try_out, list(versions.values()), workers=workers)
    passing = {key for key, report in reports.items() if report.passed}
    keys = ({program.key for program in student.programs} for student in roll.students)
    to_mend = set().union(*(own for own in keys if not own & passing))
    return {key: report for key, report in reports.items() if key not in to_mend}


def _why_low(report: Report) -> str:
    """The cause of a very low mark, if it is not how the program reasons."""
    causes = [fault for fault in report.faults if fault.kind in _DID_NOT_RUN]
    if not causes or report.mark is None or report.mark >= _VERY_LOW:
        return ""
    return f"{_DID_NOT_RUN[causes[0].kind]}: {shorten(causes[0].message, 300)}"


def for_each_student(
    roll: Roll,
    judge: Callable[[Program], Result],
    rank: Callable[[Result], Any],
    workers: int | None,
    progress: Progress | None,
) -> list[Row[Result]]:
    """Judges each distinct program once, and gives each student the result that ranks highest.

    An error of ours costs only the students whom it hits. If it hits all, it is raised.
    """
    students = roll.students
    distinct = list({each.key: each for student in students for each in student.programs}.values())

    def attempt(program: Program) -> Result | Exception:
        try:
            return judge(program)
        except Exception as error:
            return error

    def tell(done: int, total: int) -> None:
        if progress:
            progress(len(students) * done // total if total else len(students), len(students))

    outcomes = run_jobs(attempt, distinct, workers=workers, progress=tell)
    # A passing shortage, of memory or of disk, may be over once the others are done.
    for index, program in enumerate(distinct):
        if isinstance(outcomes[index], Exception) and len(distinct) > 1:
            outcomes[index] = attempt(program)
    general = [each for each in outcomes if isinstance(each, SetupError | InputError)]
    if general and len(general) == len(outcomes):
        raise general[0]
    by_key = {program.key: outcome for program, outcome in zip(distinct, outcomes, strict=True)}

    def best(student: Student) -> Row[Result]:
        if student.error:
            return Row(student, error=error_text(student.error))
        judged = []
        for program in student.programs:
            outcome = by_key[program.key]
            if isinstance(outcome, Exception):  # this version might have been the best
                return Row(student, program, error=error_text(outcome))
            judged.append((program, outcome))
        return Row(student, *max(judged, key=lambda pair: rank(pair[1]), default=(None, None)))

    return list(map(best, students))


def error_text(error: Exception) -> str:
    if isinstance(error, AnnitaError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    place = f", at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return f"Annita failed with {error!r:.200}{place}"


def student_reports(
    rows: Sequence[Row[Any]], results: Sequence[Report], why_low: Sequence[str], exercise: str
) -> tuple[Report, ...]:
    """Each row's result, which students may share, with all that is this student's own."""
    namesakes = Counter(row.student.name for row in rows if not row.student.id)
    reports = []
    for row, result, low in zip(rows, results, why_low, strict=True):
        student = row.student
        is_full = result.mark == 1 or (result.passed and result.skills)
        doubt = "" if is_full else student.review or result.review or _denial(row, result, low)
        # Notices are for a teacher, not for whoever checks one file of their own.
        notices = [] if student.is_named and len(rows) == 1 else _notices(row, low, exercise)
        has_namesake = namesakes[student.name] > 1
        report = replace(
            _with_own_files(result, row.program) if row.program else result,
            agent=row.path,
            exercise=exercise,
            error=row.error or result.error,
            student=student.name,
            student_id=student.id or (row.path if has_namesake else ""),
            platform=student.platform,
            platform_folder=student.folder,
            notes=student.notes_on(row.program),
            not_graded=student.not_graded(row.program),
            review="; ".join([doubt] if doubt else notices),
            mark_stands=not doubt,
        )
        reports.append(report)
    return _with_same_as(reports, [row.program.shape if row.program else "" for row in rows])


def _denial(row: Row[Any], result: Report, why_low: str) -> str:
    """What confinement stopped may work on the student's own machine."""
    texts = (*(f"{f.message} {f.hint}".strip() for f in result.faults), *result.warnings, why_low)
    denied = next((text for text in texts if DENIED in text or "--confine off" in text), None)
    if denied is None or row.program is None:
        return ""
    return f"confinement stopped it: {_with_own_name(denied, row.program)}"


def _notices(row: Row[Any], why_low: str, exercise: str) -> list[str]:
    """What the teacher should know of a mark that stands."""
    program = row.program
    if program is None:
        return [why_low] if why_low and row.student.not_graded(None) else []
    notices = [_with_own_name(why_low, program)] if why_low else []
    if original := published(exercise).get(program.shape):
        notices.append(f"it is a copy of Annita's {original}")
    return notices


def _with_own_name(text: str, program: Program) -> str:
    return text.replace(program.name, one_line(program.own_name(program.name)))


def _with_own_files(report: Report, program: Program) -> Report:
    file = program.shown if os.path.isfile(program.shown) else program.own_name(program.name)
    faults = (replace(in_own_file(f, program), run=_own_run(f, program)) for f in report.faults)
    warnings = (_with_own_name(warning, program) for warning in report.warnings)
    repair = report.repair and replace(report.repair, file=file)
    own = replace(report, faults=tuple(faults), warnings=tuple(warnings), repair=repair)
    return with_commands(own, file)


def _own_run(fault: Fault, program: Program) -> walk.Run | wumpus.Run | None:
    run = fault.run
    if isinstance(run, walk.Run):
        failure = run.failure and in_own_file(run.failure, program)
        return replace(run, player=Player("agent", program.shown), failure=failure)
    if run is None:
        return None
    missteps = tuple(in_own_file(misstep, program) for misstep in run.missteps)
    return replace(run, strategy=program.shown, missteps=missteps)


def in_own_file(fault: Placed, program: Program) -> Placed:
    """Fills in the student's name for the file that ran under a neutral one."""
    message = _with_own_name(fault.message, program)
    return replace(fault, file=fault.file and program.own_name(fault.file), message=message)


def _with_same_as(reports: list[Report], shapes: list[str]) -> tuple[Report, ...]:
    names = labels(reports)
    by_shape: dict[str, list[int]] = defaultdict(list)
    for index, shape in enumerate(shapes):
        by_shape[shape].append(index)
    return tuple(
        replace(report, same_as=tuple(names[i] for i in by_shape[shape] if shape and i != index))
        for index, (report, shape) in enumerate(zip(reports, shapes, strict=True))
    )
