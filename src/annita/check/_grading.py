"""Checking one submission or a class, on the exercise that it answers."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from annita._base.files import StrPath
from annita._base.parallel import Progress
from annita._core.arguments import DEFAULT_TIME_LIMIT
from annita._core.game import Confine
from annita.check._adjustments import Adjustments
from annita.check._classroom import ClassReport, grade_class
from annita.check._exercises import exercise_named, names_a_strategy
from annita.check._exercises.options import AnyWorld, Options
from annita.check._intake import intake
from annita.check._intake.choice import exercise_of_file
from annita.check._intake.downloads import Layout
from annita.check._report.gradebook import Gradebook
from annita.check._result import Report
from annita.check._result.marks import chosen_weights
from annita.check._result.repair import EDIT_COST, RepairMode
from annita.check._result.report import marked
from annita.errors import InputError, raise_error
from annita.walk import Rules, RuleSet, Size


def check(
    path: StrPath,
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    strict: bool = False,
    confine: Confine = "auto",
    worlds: Iterable[AnyWorld] = (),
    weights: Mapping[str, float] | None = None,
    exercise: str | None = None,
    rules: Rules | RuleSet | None = None,
    caves: int | None = None,
    size: Size | None = None,
    ignore_illegal: bool = False,
    repair: RepairMode = "edit",
    edit_cost: float = EDIT_COST,
) -> Report:
    """Grade one file, with `time_limit` CPU seconds for each world or test.

    `seed` chooses the random part of the suite, and `worlds` are added to it. With `strict`, what
    goes beyond the statement is a fault and no remark. `confine` is as for `Agent`. `weights`
    changes how much the skills that it names count in the mark. The `exercise` is "wumpus",
    "tiles", "flip" or "walk", and by default the one that the file answers. `rules`, the number of
    `caves` and their `size` are for walking agents, as in `audit_agent`, and `ignore_illegal` is as
    for their `Agent`.

    A faulty search/2 is searched for the edit that mends it, and then earns at least 1 less the
    `edit_cost` for each. `repair` may show only the "line" of that edit, or be "off".
    """
    name = os.fspath(path)
    if not os.path.isfile(name) and not names_a_strategy(name):
        raise InputError("is not a file" if os.path.exists(name) else "no such file", name)
    exercise = _implied(exercise, rules, [name]) or exercise_of_file(name)
    options = Options(
        time_limit, seed, confine, strict, tuple(worlds), rules, caves, size, ignore_illegal
    )
    options = replace(options, repair=repair, edit_cost=edit_cost)
    chosen = exercise_named(exercise, options)
    shares = chosen_weights(chosen.weights, weights)
    report = (chosen.repair or chosen.grade)(Path(name), Path(name).resolve().parent, name)
    return marked(replace(report, exercise=exercise), shares)


def check_class(
    *paths: StrPath,
    layout: Layout | str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
    strict: bool = False,
    confine: Confine = "auto",
    worlds: Iterable[AnyWorld] = (),
    weights: Mapping[str, float] | None = None,
    exercise: str | None = None,
    rules: Rules | RuleSet | None = None,
    caves: int | None = None,
    size: Size | None = None,
    ignore_illegal: bool = False,
    repair: RepairMode = "edit",
    edit_cost: float = EDIT_COST,
    left_out: Iterable[StrPath] = (),
    workers: int | None = None,
    progress: Progress | None = None,
    on_found: Callable[[str], object] | None = None,
    on_chosen: Callable[[str], object] | None = None,
    on_error: Callable[[InputError], object] | None = None,
    on_repair: Progress | None = None,
    gradebook: Gradebook | None = None,
    adjust: StrPath | None = None,
    out_of: float | None = None,
) -> ClassReport:
    """`check` each student in the downloads, folders and files of `paths`, on `workers` cores.

    `layout` overrules how they are read, a `gradebook` says who the students are, and the paths
    `left_out` are not seen. Without an `exercise`, it is the one that most of them answer. Before
    the grading starts, `on_chosen` hears its name, `on_found` how each path was read, and
    `on_error` of each that holds no work. `progress(done, total)` counts students. If there is
    only one, `on_repair(done, total)` follows the search for a repair.

    `adjust` is a CSV of student, mark or change, and comment. Its marks are `out_of` so many: by
    default the gradebook's top mark, or 1.
    """
    options = Options(
        time_limit, seed, confine, strict, tuple(worlds), rules, caves, size, ignore_illegal
    )
    options = replace(options, repair=repair, edit_cost=edit_cost)
    exercise = _implied(exercise, rules, paths)
    strategies = [str(path) for path in paths if exercise == "walk" and names_a_strategy(path)]
    downloads = [path for path in paths if path not in strategies]
    unseen = [*left_out, adjust] if adjust else left_out
    roster = gradebook.roster if gradebook else None
    with intake(downloads, layout, exercise, roster, unseen) as roll:
        if on_error:
            for error in roll.errors:
                on_error(error)
        if roll.errors and not roll.students and not strategies:
            return ClassReport((), {}, roll.found, roll.strays, roll.errors)
        out_of = (gradebook.out_of if gradebook else 1) if out_of is None else out_of
        adjustments = Adjustments(adjust, roll.students, out_of, roster)
        if len(roll.students) == 1:
            options = replace(options, on_repair=on_repair)
        chosen = exercise_named(roll.exercise, options)
        shares = chosen_weights(chosen.weights, weights)
        if on_chosen:
            on_chosen(chosen.name)
        if on_found:
            for sentence in roll.found:
                on_found(sentence)
        graded = grade_class(roll, chosen, shares, workers, progress)
    # Ours play by the class's rules, so that the means can be compared.
    common = Counter(report.rules for report in graded.reports if report.rules).most_common(1)
    options = replace(options, rules=common[0][0]) if common else options
    ours = (exercise_named("walk", options).grade(Path(name), Path(), name) for name in strategies)
    named = (replace(marked(report, graded.weights), student=report.agent) for report in ours)
    students = adjustments.applied(gradebook.named(graded.reports) if gradebook else graded.reports)
    return replace(graded, reports=(*students, *named))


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
    worlds: Iterable[AnyWorld] = (),
    weights: Mapping[str, float] | None = None,
    exercise: str | None = None,
    repair: RepairMode = "edit",
    edit_cost: float = EDIT_COST,
) -> list[Report]:
    """The reports of `check_class` that have a mark.

    A path that holds no submission, or one that could not be checked, raises InputError, or is
    handed to `on_error` and skipped. `on_skip` hears of the files that are no student's.
    """
    refuse = on_error or raise_error
    graded = check_class(
        *paths,
        time_limit=time_limit,
        seed=seed,
        strict=strict,
        confine=confine,
        worlds=worlds,
        weights=weights,
        exercise=exercise,
        workers=workers,
        progress=progress,
        on_error=refuse,
        repair=repair,
        edit_cost=edit_cost,
    )
    if on_skip:
        for path, _ in graded.strays:
            on_skip(Path(path))
    for report in graded.reports:
        if report.error is not None:
            refuse(InputError(f"could not be checked: {report.error}", report.agent))
    return [report for report in graded.reports if report.error is None]


def _implied(exercise: str | None, rules: object, paths: Iterable[StrPath]) -> str | None:
    return exercise or ("walk" if rules or any(map(names_a_strategy, paths)) else None)
