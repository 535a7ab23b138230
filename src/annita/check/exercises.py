"""The exercises that can be graded, and the options that each takes."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from annita._base.files import StrPath
from annita._core.arguments import one_of
from annita._core.game import Confine
from annita._engine import ask
from annita.check import _walking as walking
from annita.check._class import Exercise
from annita.check._download.model import Item
from annita.check._download.programs import Language
from annita.check._prolog_source import PROLOG
from annita.check._python_source import FLIP, TILES
from annita.check._report import Fault, Report
from annita.check._verdict import grade
from annita.check._walk_source import WALKING
from annita.errors import InputError
from annita.walk import STRATEGIES, Cave, Rules, RuleSet, Size, read_caves
from annita.walk import Agent as Walker
from annita.walk.inside import must_be_cave
from annita.wumpus import Agent, World, read_worlds
from annita.wumpus.game import EXERCISE, suite_options

WEIGHTS = {"exploring": 0.3, "safety": 0.3, "stopping": 0.1, "arrow": 0.2, "answer": 0.1}
WALK_SAMPLE = walking.SAMPLE

# A path is read once the exercise is known, since each game has its own reader.
AnyWorld = World | Cave | StrPath


@dataclass(frozen=True)
class Options:
    """Every exercise takes the first three."""

    time_limit: float
    seed: int
    confine: Confine
    strict: bool = False
    worlds: tuple[AnyWorld, ...] = ()
    rules: Rules | RuleSet | None = None
    caves: int | None = None
    size: Size | None = None


@dataclass(frozen=True)
class _Row:
    language: Language
    set_up: Callable[[Options], Exercise]
    takes: tuple[str, ...] = ()


def _wumpus(options: Options) -> Exercise:
    worlds = _read(options.worlds, read_worlds)
    suite = suite_options(options.seed, options.strict, worlds)

    def grade_file(file: Path, folder: Path, name: str) -> Report:
        limit, confine = options.time_limit, options.confine
        agent = Agent(file, time_limit=limit, confine=confine, folder=folder, name=name)
        return grade(EXERCISE, agent, suite)

    def suite_size() -> int:
        return len(ask(EXERCISE.name, "suite", options.seed)) + len(worlds)

    return Exercise(PROLOG, grade_file, WEIGHTS, suite_size)


def _functions(name: str, options: Options) -> Exercise:
    # These need NumPy, which would slow the start of every other check.
    from annita.check._functions import TASKS, grade_functions, suite_size

    task, limit, seed = TASKS[name], _time_limit(options), options.seed
    grade_file = partial(
        grade_functions,
        task,
        time_limit=limit,
        seed=seed,
        confine=options.confine,
        strict=options.strict,
    )
    return Exercise(LANGUAGES[name], grade_file, task.weights, partial(suite_size, task, seed))


def _walk(options: Options) -> Exercise:
    own = [must_be_cave(cave) for cave in _read(options.worlds, read_caves)]
    count = walking.sample_size(WALK_SAMPLE if options.caves is None else options.caves)
    total, limit = count + len(own), _time_limit(options)
    if not total:
        raise InputError("an audit needs at least one cave")

    @cache
    def caves(rules: Rules) -> list[tuple[Cave, int]]:
        drawn = walking.random_caves(count, rules, options.size, options.seed)
        return walking.with_luck([*drawn, *own], options.seed)

    def grade_file(file: Path, folder: Path, name: str) -> Report:
        agent: str | Walker = name
        if not names_a_strategy(name):
            try:
                agent = Walker(
                    file, time_limit=limit, confine=options.confine, folder=folder, name=name
                )
            except InputError as error:
                fault = Fault("load-error", f"{file.name} {error.cause}.", "")
                return walking.unplayed(name, total, fault)
        rules = walking.rules_for(agent, options.rules)
        return walking.audit_caves(agent, rules, caves(rules))

    return Exercise(WALKING, grade_file, walking.WEIGHTS, lambda: total)


def _time_limit(options: Options) -> float:
    limit = options.time_limit
    if not 0 < limit <= 3600:
        raise InputError(f"the time limit is {limit:g}; it must be above 0, up to 3600")
    return limit


def names_a_strategy(path: StrPath) -> bool:
    return path in STRATEGIES and not os.path.exists(path)


def names_a_program(path: StrPath) -> bool:
    """An executable that is no exercise's source can only be meant to speak the line protocol."""
    if not os.path.isfile(path) or not os.access(path, os.X_OK):
        return False
    text = Item((Path(path).name,), os.fspath(path), Path(path)).text()
    if any(str(path).lower().endswith(x.suffixes) or x.defines(text) for x in LANGUAGES.values()):
        return False
    return text.startswith(("#!", "\x7fELF"))


def _read(given: Iterable[AnyWorld], read: Callable[[StrPath], Iterable[Any]]) -> list[Any]:
    groups = (read(each) if isinstance(each, str | os.PathLike) else [each] for each in given)
    return list(chain.from_iterable(groups))


# The first wins a tie, and takes the files that answer none. Any program may have a function
# `corners` or `score`, so those come last.
EXERCISES = {
    "wumpus": _Row(PROLOG, _wumpus, ("strict", "worlds", "save")),
    "walk": _Row(WALKING, _walk, ("worlds", "save", "rules", "caves", "size")),
    "tiles": _Row(TILES, partial(_functions, "tiles")),
    "flip": _Row(FLIP, partial(_functions, "flip"), ("strict",)),
}
LANGUAGES = {name: row.language for name, row in EXERCISES.items()}


def exercise_named(name: str, options: Options) -> Exercise:
    one_of(name, tuple(EXERCISES), "exercise")
    must_apply(name, strict=options.strict, worlds=options.worlds, rules=options.rules)
    must_apply(name, caves=options.caves is not None, size=options.size)
    return EXERCISES[name].set_up(options)


def must_apply(exercise: str, **options: object) -> None:
    """Refuse any of these that is set, if the exercise does not take it."""
    for option, value in options.items():
        if value and option not in EXERCISES[exercise].takes:
            raise InputError(f"--{option} does not apply to the {exercise} exercise")
