"""Checking submissions. Prolog runs, audits and shrinks; this module schedules."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from annita._base.files import StrPath
from annita._base.parallel import Progress, run_jobs
from annita._core.arguments import DEFAULT_TIME_LIMIT, whole_number
from annita._core.game import Confine
from annita._engine import Term, ask
from annita.check._report import Fault, Report
from annita.check._submissions import find_submissions
from annita.check._verdict import grade
from annita.errors import InputError, PrologError, raise_error
from annita.wumpus import Agent, World
from annita.wumpus.game import EXERCISE, suite_options


def check(
    path: StrPath,
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    strict: bool = False,
    confine: Confine = "auto",
    worlds: Iterable[World] = (),
) -> Report:
    """Audit the search/2 of one Prolog file, with `time_limit` CPU seconds for each world.

    `seed` chooses the random part of the suite, and `worlds` are added to it. With `strict`, what
    goes beyond the statement is a fault and no remark. `confine` is as for `Agent`.
    """
    agent = Agent(path, time_limit=time_limit, confine=confine)
    return grade(EXERCISE, agent, suite_options(seed, strict, worlds))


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
) -> list[Report]:
    """`check` each file, and each submission in a folder, on `workers` cores (by default all).

    A path that holds no submission raises InputError, or is handed to `on_error` and skipped.
    `on_skip` hears of a folder's files that play no part, and `progress(done, total)` counts
    submissions.
    """
    refuse = on_error or raise_error
    submissions: list[Agent | Path] = []
    for path in paths:
        try:
            submissions += _submissions(path, time_limit, confine, on_skip or (lambda _: None))
        except InputError as error:
            refuse(error)
    work = partial(_check_or_excuse, seed=seed, options=suite_options(seed, strict, worlds))
    results = run_jobs(work, submissions, workers=workers, progress=progress)
    for result in results:
        if isinstance(result, InputError):
            refuse(result)
    return [result for result in results if isinstance(result, Report)]


def _check_or_excuse(
    submission: Agent | Path, seed: int, options: list[Term]
) -> Report | InputError:
    """If the grader itself trips over one submission, the class's other marks must survive."""
    try:
        return _check(submission, seed, options)
    except PrologError as error:
        name = submission.name if isinstance(submission, Agent) else str(submission)
        return InputError(f"could not be checked: {error}", name)


def _submissions(
    path: StrPath, time_limit: float, confine: Confine, on_skip: Callable[[Path], object]
) -> list[Agent | Path]:
    if not os.path.isdir(path):
        return [Agent(path, time_limit=time_limit, confine=confine)]
    found = find_submissions(Path(path), on_skip)
    if all(entry.is_dir() for entry in found):
        raise InputError("the folder has no Prolog files (.pl)", os.fspath(path))
    return [
        entry if entry.is_dir() else Agent(entry, time_limit=time_limit, confine=confine)
        for entry in found
    ]


def _check(submission: Agent | Path, seed: int, options: list[Term]) -> Report:
    seed = whole_number(seed, "the seed")
    if isinstance(submission, Path):
        fault = Fault("load-error", "The folder has no Prolog file.", "Hand in a .pl file.")
        worlds = len(ask(EXERCISE.name, "suite", seed))
        return Report(str(submission), worlds, 0, (fault,), worlds_skipped=worlds)
    return grade(EXERCISE, submission, options)
