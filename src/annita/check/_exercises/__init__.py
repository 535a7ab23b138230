"""The exercises that can be graded, and the options that each takes."""

import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, get_args

from annita._base.files import StrPath
from annita._core.arguments import must_be_a_time_limit
from annita._engine import ask
from annita.check._exercises import walking
from annita.check._exercises.options import AnyWorld, Options
from annita.check._exercises.wumpus import grade
from annita.check._result import Fault, Report
from annita.check._result.repair import RepairMode
from annita.check._result.report import unloaded
from annita.errors import InputError, one_of
from annita.walk import STRATEGIES, Cave, Rules, read_caves
from annita.walk import Agent as Walker
from annita.walk._agents.agent import rules_for
from annita.walk._cave import must_be_cave
from annita.walk._rules import as_rules
from annita.wumpus import Agent, read_worlds

WEIGHTS = {"exploring": 0.3, "safety": 0.3, "stopping": 0.1, "arrow": 0.2, "answer": 0.1}
WALK_SAMPLE = walking.SAMPLE

# Checks a file that may read a folder, and calls it by a name.
Grade = Callable[[Path, Path, str], Report]


@dataclass(frozen=True)
class Exercise:
    """An exercise with its options, as the rest of the grader knows it.

    A report's skills are the keys of the default `weights`, and `suite_size()` counts its worlds.
    `repair` grades as `grade` does, and then looks for the edit that mends a faulty program.
    """

    name: str
    weights: Mapping[str, float]
    grade: Grade
    suite_size: Callable[[], int]
    repair: Grade | None = None


def _wumpus(options: Options) -> Exercise:
    worlds = _read(options.worlds, read_worlds)

    def grade_file(file: Path, folder: Path, name: str, *, repair: bool = False) -> Report:
        limit, confine = options.time_limit, options.confine
        agent = Agent(file, time_limit=limit, confine=confine, folder=folder, name=name)
        report = grade(agent, options.seed, options.strict, worlds, repair, options.on_repair)
        if report.repair is None:
            return report
        hunks = report.repair.hunks if options.repair == "edit" else ""
        shown = replace(report.repair, hunks=hunks, file=name, cost=options.edit_cost)
        return replace(report, repair=shown)

    def suite_size() -> int:
        return len(ask("check", "suite", options.seed)) + len(worlds)

    with_repair = None if options.repair == "off" else partial(grade_file, repair=True)
    return Exercise("wumpus", WEIGHTS, grade_file, suite_size, with_repair)


def _functions(name: str, options: Options) -> Exercise:
    # These need NumPy, which would slow the start of every other check.
    from annita.check._exercises.functions import TASKS, grade_functions, suite_size

    task = TASKS[name]
    grade_file = partial(grade_functions, task, options)
    return Exercise(name, task.weights, grade_file, partial(suite_size, task, options.seed))


def _walk(options: Options) -> Exercise:
    own = [must_be_cave(cave) for cave in _read(options.worlds, read_caves)]
    count = walking.sample_size(WALK_SAMPLE if options.caves is None else options.caves)
    total, limit = count + len(own), options.time_limit
    if not total:
        raise InputError("an audit needs at least one cave")
    budget = walking.BUDGET if options.caves is None else math.inf
    walker = partial(
        Walker, time_limit=limit, confine=options.confine, ignore_illegal=options.ignore_illegal
    )

    @cache
    def caves(rules: Rules) -> list[tuple[Cave, int]]:
        drawn = walking.random_caves(count, rules, options.size, options.seed)
        return walking.with_luck([*drawn, *own], options.seed)

    # A bad size or seed is the teacher's mistake, and must not show as one in each student's row.
    walking.random_caves(1, as_rules(options.rules or "textbook"), options.size, options.seed)

    def grade_file(file: Path, folder: Path, name: str) -> Report:
        agent: str | Walker = name
        if not names_a_strategy(str(file)):
            try:
                agent = walker(file, folder=folder, name=name)
            except InputError as error:
                fault = Fault("load-error", f"{file.name} {error.cause}.", "")
                return unloaded(name, total, fault, walking.WEIGHTS)
        rules = rules_for(agent, options.rules)
        return walking.audit_caves(agent, rules, caves(rules), budget)

    return Exercise("walk", walking.WEIGHTS, grade_file, lambda: total)


def names_a_strategy(path: StrPath) -> bool:
    return path in STRATEGIES and not os.path.exists(path)


def _read(given: Iterable[AnyWorld], read: Callable[[StrPath], Iterable[Any]]) -> list[Any]:
    groups = (read(each) if isinstance(each, str | os.PathLike) else [each] for each in given)
    return list(chain.from_iterable(groups))


# How each exercise is set up, and the options that it takes beside the common ones.
EXERCISES: dict[str, tuple[Callable[[Options], Exercise], tuple[str, ...]]] = {
    "wumpus": (_wumpus, ("strict", "worlds", "save")),
    "walk": (_walk, ("worlds", "save", "rules", "count", "size", "ignore_illegal")),
    "tiles": (partial(_functions, "tiles"), ()),
    "flip": (partial(_functions, "flip"), ("strict",)),
}


def exercise_named(name: str, options: Options) -> Exercise:
    one_of(name, tuple(EXERCISES), "exercise")
    must_be_a_time_limit(options.time_limit)
    one_of(options.repair, get_args(RepairMode), "kind of repair")
    if not 0 <= options.edit_cost <= 1:
        raise InputError(f"an edit cannot cost {options.edit_cost:g}; name a share from 0 to 1")
    must_apply(name, strict=options.strict, worlds=options.worlds, rules=options.rules)
    must_apply(name, count=options.caves is not None, size=options.size)
    must_apply(name, ignore_illegal=options.ignore_illegal)
    set_up, _ = EXERCISES[name]
    return set_up(options)


def must_apply(exercise: str, **options: object) -> None:
    """Refuse any of these that is set, if the exercise does not take it."""
    _, takes = EXERCISES[exercise]
    for option, value in options.items():
        if value and option not in takes:
            raise InputError(
                f"--{option.replace('_', '-')} does not apply to the {exercise} exercise"
            )
