"""The exercises that can be graded, and the options that each takes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from annita._core.arguments import one_of
from annita._core.game import Confine
from annita._engine import ask
from annita.check._class import Exercise
from annita.check._download.programs import Language
from annita.check._prolog_source import PROLOG
from annita.check._python_source import FLIP, TILES
from annita.check._report import Report
from annita.check._verdict import grade
from annita.errors import InputError
from annita.wumpus import Agent, World
from annita.wumpus.game import EXERCISE, suite_options

WEIGHTS = {"exploring": 0.3, "safety": 0.3, "stopping": 0.1, "arrow": 0.2, "answer": 0.1}


@dataclass(frozen=True)
class Options:
    """Every exercise takes the first three."""

    time_limit: float
    seed: int
    confine: Confine
    strict: bool = False
    worlds: tuple[World, ...] = ()


@dataclass(frozen=True)
class _Row:
    language: Language
    set_up: Callable[[Options], Exercise]
    takes: tuple[str, ...] = ()


def _wumpus(options: Options) -> Exercise:
    suite = suite_options(options.seed, options.strict, options.worlds)

    def grade_file(file: Path, folder: Path, name: str) -> Report:
        limit, confine = options.time_limit, options.confine
        agent = Agent(file, time_limit=limit, confine=confine, folder=folder, name=name)
        return grade(EXERCISE, agent, suite)

    def suite_size() -> int:
        return len(ask(EXERCISE.name, "suite", options.seed)) + len(options.worlds)

    return Exercise(PROLOG, grade_file, WEIGHTS, suite_size)


def _functions(name: str, options: Options) -> Exercise:
    # These need NumPy, which would slow the start of every other check.
    from annita.check._functions import TASKS, grade_functions, suite_size

    task, limit, seed = TASKS[name], options.time_limit, options.seed
    if not 0 < limit <= 3600:
        raise InputError(f"the time limit is {limit:g}; it must be above 0, up to 3600")
    grade_file = partial(
        grade_functions,
        task,
        time_limit=limit,
        seed=seed,
        confine=options.confine,
        strict=options.strict,
    )
    return Exercise(LANGUAGES[name], grade_file, task.weights, partial(suite_size, task, seed))


# The first wins a tie, and takes the files that answer none.
EXERCISES = {
    "wumpus": _Row(PROLOG, _wumpus, ("strict", "worlds", "save")),
    "tiles": _Row(TILES, partial(_functions, "tiles")),
    "flip": _Row(FLIP, partial(_functions, "flip"), ("strict",)),
}
LANGUAGES = {name: row.language for name, row in EXERCISES.items()}


def exercise_named(name: str, options: Options) -> Exercise:
    one_of(name, tuple(EXERCISES), "exercise")
    must_apply(name, strict=options.strict, worlds=options.worlds)
    return EXERCISES[name].set_up(options)


def must_apply(exercise: str, **options: object) -> None:
    """Refuse any of these that is set, if the exercise does not take it."""
    for option, value in options.items():
        if value and option not in EXERCISES[exercise].takes:
            raise InputError(f"--{option} does not apply to the {exercise} exercise")
