"""The one way through a class, for marks and tournaments alike: a row for each student."""

import os
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from annita import walk, wumpus
from annita._base.notebook import as_printed
from annita._base.parallel import Progress, run_jobs
from annita._base.screen import one_line
from annita._core.game import Player
from annita.check._exercises import Exercise
from annita.check._intake import Program, Roll, Student
from annita.check._result import Fault, Report
from annita.check._result.report import labels, marked, verdict_line, with_commands
from annita.errors import AnnitaError, InputError, SetupError

Result = TypeVar("Result")
Placed = TypeVar("Placed", Fault, walk.Failure, wumpus.Misstep)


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

    def grade(program: Program) -> Report:
        return marked(exercise.grade(*roll.stage(program), program.name), weights)

    def rank(report: Report) -> tuple[object, ...]:
        # A version whose check was cut short might be the best, so it decides.
        return report.mark is None, report.mark or 0, report.passed, report.worlds_passed

    def result(row: Row[Report]) -> Report:
        if row.result or row.error:
            return row.result or Report("", 0, 0, ())
        fault = Fault("load-error", row.student.no_program, row.student.hint)
        skills, worlds = dict.fromkeys(weights, 0.0), suite_size()
        return Report("", worlds, 0, (fault,), worlds_skipped=worlds, skills=skills, mark=0.0)

    rows = for_each_student(roll, grade, rank, workers, progress)
    reports = student_reports(rows, list(map(result, rows)), exercise.name)
    return ClassReport(reports, weights, roll.found, roll.strays, roll.errors)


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
    rows: Sequence[Row[Any]], results: Sequence[Report], exercise: str
) -> tuple[Report, ...]:
    """Each row's result, which students may share, with all that is this student's own."""
    namesakes = Counter(row.student.name for row in rows if not row.student.id)
    reports = []
    for row, result in zip(rows, results, strict=True):
        student = row.student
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
            review="" if result.passed and result.skills else student.review or result.review,
        )
        reports.append(report)
    return _with_twins(reports, [row.program.shape if row.program else "" for row in rows])


def _with_own_files(report: Report, program: Program) -> Report:
    own = program.own_name(program.name)
    faults = tuple(
        replace(in_own_file(f, program), run=_own_run(f, program)) for f in report.faults
    )
    warnings = tuple(warning.replace(program.name, own) for warning in report.warnings)
    report = replace(report, faults=faults, warnings=warnings)
    return with_commands(report, program.shown if os.path.isfile(program.shown) else own)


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
    message = fault.message.replace(program.name, program.own_name(program.name))
    return replace(fault, file=fault.file and program.own_name(fault.file), message=message)


def _with_twins(reports: list[Report], shapes: list[str]) -> tuple[Report, ...]:
    names = labels(reports)
    by_shape: dict[str, list[int]] = defaultdict(list)
    for index, shape in enumerate(shapes):
        by_shape[shape].append(index)
    return tuple(
        replace(report, same_as=tuple(names[i] for i in by_shape[shape] if shape and i != index))
        for index, (report, shape) in enumerate(zip(reports, shapes, strict=True))
    )
