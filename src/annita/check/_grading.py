"""Checking submissions to the wumpus exercise."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from annita._base.files import StrPath
from annita._base.parallel import Progress
from annita._core.arguments import DEFAULT_TIME_LIMIT
from annita._core.game import Confine
from annita._engine import ask
from annita.check._class import ClassReport, Exercise, grade_class
from annita.check._download import Layout
from annita.check._prolog_source import PROLOG
from annita.check._report import Report
from annita.check._verdict import grade
from annita.check.marks import chosen_weights, marked
from annita.errors import InputError, raise_error
from annita.wumpus import Agent, World
from annita.wumpus.game import EXERCISE, suite_options

WEIGHTS = {"exploring": 0.3, "safety": 0.3, "stopping": 0.1, "arrow": 0.2, "answer": 0.1}


def check(
    path: StrPath,
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    strict: bool = False,
    confine: Confine = "auto",
    worlds: Iterable[World] = (),
    weights: Mapping[str, float] | None = None,
) -> Report:
    """Audit the search/2 of one Prolog file, with `time_limit` CPU seconds for each world.

    `seed` chooses the random part of the suite, and `worlds` are added to it. With `strict`, what
    goes beyond the statement is a fault and no remark. `confine` is as for `Agent`. `weights`
    changes how much the skills that it names count in the mark.
    """
    shares = chosen_weights(WEIGHTS, weights)
    agent = Agent(path, time_limit=time_limit, confine=confine)
    return marked(grade(EXERCISE, agent, suite_options(seed, strict, worlds)), shares)


def check_class(
    *paths: StrPath,
    layout: Layout = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    strict: bool = False,
    confine: Confine = "auto",
    worlds: Iterable[World] = (),
    weights: Mapping[str, float] | None = None,
    left_out: Iterable[StrPath] = (),
    workers: int | None = None,
    progress: Progress | None = None,
    on_found: Callable[[str], object] | None = None,
) -> ClassReport:
    """`check` each student in the downloads, folders and files of `paths`, on `workers` cores.

    `layout` overrules how they are read, and the paths `left_out` are not seen. `on_found` hears
    how each was read before the grading starts, and `progress(done, total)` counts students.
    """
    return grade_class(
        _exercise(time_limit, seed, strict, confine, list(worlds)),
        paths,
        layout=layout,
        weights=weights,
        left_out=left_out,
        workers=workers,
        progress=progress,
        on_found=on_found,
    )


def check_all(
    *paths: StrPath,
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    on_error: Callable[[InputError], object] | None = None,
    on_skip: Callable[[Path], object] | None = None,
    strict: bool = False,
    confine: Confine = "auto",
    worlds: Iterable[World] = (),
    weights: Mapping[str, float] | None = None,
) -> list[Report]:
    """The reports of `check_class` that have a mark.

    A path that holds no submission, or one that could not be checked, raises InputError, or is
    handed to `on_error` and skipped. `on_skip` hears of the files that are no student's.
    """
    refuse = on_error or raise_error
    exercise = _exercise(time_limit, seed, strict, confine, list(worlds))
    graded = grade_class(
        exercise, paths, weights=weights, workers=workers, progress=progress, on_error=refuse
    )
    if on_skip:
        for path, _ in graded.strays:
            on_skip(Path(path))
    for report in graded.reports:
        if report.error is not None:
            refuse(InputError(f"could not be checked: {report.error}", report.agent))
    return [report for report in graded.reports if report.error is None]


def _exercise(
    time_limit: float, seed: int, strict: bool, confine: Confine, worlds: list[World]
) -> Exercise:
    options = suite_options(seed, strict, worlds)

    def grade_file(file: Path, folder: Path, name: str) -> Report:
        agent = Agent(file, time_limit=time_limit, confine=confine, folder=folder, name=name)
        return grade(EXERCISE, agent, options)

    def suite_size() -> int:
        return len(ask(EXERCISE.name, "suite", seed)) + len(worlds)

    return Exercise(PROLOG, grade_file, WEIGHTS, suite_size)
