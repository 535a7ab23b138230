"""A tournament among the students in a class's download."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

from annita._base.files import StrPath
from annita._base.parallel import Progress, run_jobs
from annita._base.text import sentence_case
from annita._core.arguments import DEFAULT_TIME_LIMIT, must_be_a_time_limit
from annita._sandbox.confinement import Confine, confinement
from annita.check._classroom import reworded
from annita.check._exercises.walking import BUDGET, SAMPLE, audit_caves, with_luck
from annita.check._intake import Layout
from annita.check._intake.listing import Lister, own_name
from annita.check._intake.model import Student
from annita.check._intake.names import folder_stem
from annita.check._intake.roll import (
    mishap_text,
    our_fault,
    raise_if_general,
    scratch_folder,
    stage,
    take_roll,
    with_twins,
)
from annita.check._intake.walk_source import WALKING
from annita.check._intake.work import Version, Work, row
from annita.check._report.leaderboard import Leaderboard, yardstick_sentence
from annita.check._result import Fault, Report
from annita.check._result.marks import Thresholds
from annita.errors import InputError, one_of
from annita.walk import STRATEGIES, Agent, Cave, Failure, Rules, RuleSet, Size, Standing
from annita.walk._agents.agent import course_of
from annita.walk._tournament import Arena, CaveSet, free_name, must_exist, unplayed

# A resumed failure names the folder of an earlier run.
_unstaged = partial(re.compile(r"/[^\s'\"]*annita-[0-9a-f]{16}/agent-\d+/?").sub, "")
_WORK = (".py", ".pl", ".java", ".cpp", ".cc", ".c")


# A version's agent, or why it is none, or what we tripped over.
_Seat = Agent | Failure | Exception


class _Row(NamedTuple):
    work: Work
    version: Version | None
    standing: Standing
    error: str | None = None


def class_tournament(
    *agents: StrPath,
    caves: int | Iterable[Cave] = 1000,
    rules: Rules | RuleSet = "textbook",
    size: Size | None = None,
    seed: int = 0,
    marks: Mapping[float, float] | None = None,
    out_of: float | None = None,
    audit: bool = False,
    yardsticks: bool = True,
    layout: Layout = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
    confine: Confine = "auto",
    ignore_illegal: bool = False,
    left_out: Iterable[StrPath] = (),
    keep: StrPath | None = None,
    fresh: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    on_found: Callable[[str], object] | None = None,
) -> Leaderboard:
    """`annita.walk.tournament` among strategies, files, and the downloads that `check_class` takes.

    `marks` has the mark that a mean score earns, such as `{0: 5, 200: 10}`. They are `out_of` the
    highest by default. With `audit`, each report has its student's standing and faults, for
    `save_feedback`.
    """
    if not agents:
        raise InputError("a tournament needs at least one agent")
    one_of(layout, get_args(Layout), "layout")
    thresholds = None if marks is None else Thresholds(marks, out_of)
    course = CaveSet(caves, rules, size, seed)
    strategies = [agent for agent in agents if isinstance(agent, str) and agent in STRATEGIES]
    paths = _each_once([os.fspath(agent) for agent in agents if agent not in strategies])
    unseen = {Path(os.path.realpath(path)) for path in (*left_out, *filter(None, [keep]))}
    confined = confinement(confine) if paths else ""
    errors: list[InputError] = []
    must_be_a_time_limit(time_limit)
    with (
        Arena(course, keep=keep, fresh=fresh, workers=workers) as arena,
        scratch_folder() as scratch,
    ):
        with our_fault():
            lister = Lister(scratch, unseen)
            works, found, strays = take_roll(paths, WALKING, lister, layout, errors.append)
        works += map(_no_work, errors)
        make = partial(Agent, time_limit=time_limit, confine=confine, ignore_illegal=ignore_illegal)
        versions = (version for work in works for version in work.versions)
        seats = {v: _seat(make, v, scratch / f"agent-{n}", unseen) for n, v in enumerate(versions)}
        errors += _named_non_agents(works, seats)
        if not strategies and len(errors) == len(paths):
            raise errors[0]
        if on_found:
            for sentence in (*found, *_other_course(seats.values(), course.rules)):
                on_found(sentence)
        mishaps: dict[int, Exception] = {}
        played: dict[str, Standing] = {}

        def play(seat: Agent) -> None:
            try:
                played[str(id(seat))] = arena.play(seat)
            except Exception as error:
                mishaps[id(seat)] = error

        loaded = [seat for seat in seats.values() if isinstance(seat, Agent)]
        run_jobs(play, loaded, workers=workers, progress=progress)
        seats = {version: mishaps.get(id(seat), seat) for version, seat in seats.items()}
        raise_if_general(list(seats.values()))
        rows = _rows(works, seats, played, course)
        counted = [seats[each.version] if each.version else None for each in rows]
        audits = _audits(counted, course, workers, progress) if audit else {}
        own = arena.play_all({name: name for name in strategies}, progress)
        extra = (STRATEGIES if works else ()) if yardsticks else None
        result = arena.tournament([*own, *(r.standing for r in rows)], extra, progress)
    reports = with_twins([_report(each, audits.get(n)) for n, each in enumerate(rows)])
    board = Leaderboard(
        result,
        str(course),
        {report.agent: report for report in reports},
        frozenset(each.standing.agent for each in rows if each.work.student.entry),
        thresholds,
        tuple(found),
        strays,
        tuple(errors),
        confined,
    )
    return replace(board, reports={r.agent: _with_standing(r, board) for r in reports})


def _each_once(paths: Sequence[str]) -> list[str]:
    """A slip in one name must not show only after everyone else has played."""
    first: dict[str, str] = {}
    for path in paths:
        must_exist(path)
        first.setdefault(os.path.realpath(path), path)
    return list(first.values())


def _seat(make: Callable[..., Agent], version: Version, place: Path, unseen: set[Path]) -> _Seat:
    try:
        file, folder = stage(version, place)
        withheld = [path for path in unseen if path.is_relative_to(folder) and path != folder]
        return make(file, folder=folder, withheld=withheld)
    except InputError as error:
        return Failure("load-error", error.cause, version.entry[-1])
    except Exception as error:
        return error


def _other_course(seats: Iterable[_Seat], rules: Rules) -> Iterator[str]:
    """A forgotten --rules changes every mark."""
    courses = Counter(course_of(seat) for seat in seats if isinstance(seat, Agent))
    for name, count in courses.items():
        if rules.name == "textbook" != name and 2 * count > courses.total():
            who = "Most agents were" if count > 1 else "The agent was"
            yield f"{who} written for the {name} rules; --rules {name} plays by those."


def _no_work(error: InputError) -> Work:
    """With "class/*", a folder that holds nothing is a student too."""
    path = error.source or ""
    student = Student(folder_stem(own_name(path)), path)
    return Work(student, fault=Fault("load-error", f"{sentence_case(error.cause)}.", ""))


def _named_non_agents(works: list[Work], seats: Mapping[Version, _Seat]) -> list[InputError]:
    named = (version for work in works if work.student.entry for version in work.versions)
    return [
        InputError(failure.message, version.item.shown)
        for version in named
        if isinstance(failure := seats[version], Failure)
    ]


def _rows(
    works: list[Work],
    seats: Mapping[Version, _Seat],
    played: Mapping[str, Standing],
    course: CaveSet,
) -> list[_Row]:
    """Each student's best version. An agent was `played` under its `id`."""

    def tripped(work: Work, version: Version | None, error: str) -> _Row:
        return _Row(work, version, unplayed(Failure("load-error", error), course), _unstaged(error))

    def with_version(work: Work, version: Version) -> _Row:
        seat = seats[version]
        if isinstance(seat, Exception):
            return tripped(work, version, mishap_text(seat))
        if isinstance(seat, Failure):
            return _Row(work, version, unplayed(seat, course))
        return _Row(work, version, played[str(id(seat))])

    rows: dict[str, _Row] = {}
    for work in works:
        if work.error:
            best = tripped(work, None, work.error)
        elif work.fault:
            best = _Row(work, None, unplayed(Failure("load-error", work.fault.message), course))
        else:
            each = (with_version(work, version) for version in work.versions)
            # A version that we could not play might be the best, so it decides.
            best = max(each, key=lambda r: (bool(r.error), r.standing.played, r.standing.mean))
        name = free_name(best.version.item.shown if best.version else work.student.shown, rows)
        failure = reworded(best.standing.failure, _unstaged)
        rows[name] = best._replace(standing=replace(best.standing, agent=name, failure=failure))
    return list(rows.values())


def _audits(
    seats: list[_Seat | None], course: CaveSet, workers: int | None, progress: Progress | None
) -> dict[int, Report]:
    agents = {number: seat for number, seat in enumerate(seats) if isinstance(seat, Agent)}
    sample = with_luck(course[:SAMPLE], course.seed)

    def audit(agent: Agent) -> Report:
        try:
            return audit_caves(agent, course.rules, sample, budget=BUDGET)
        except Exception as error:
            return Report("", 0, 0, (), error=mishap_text(error))

    reports = run_jobs(audit, list(agents.values()), workers=workers, progress=progress)
    return {n: reworded(r, _unstaged) for n, r in zip(agents, reports, strict=True)}


def _report(result: _Row, audited: Report | None) -> tuple[Report, str]:
    """The student's report, and the shape of the program that counted."""
    work, version, standing, error = result
    report = audited or Report(
        "", standing.worlds, standing.worlds - standing.errors, (), error=error
    )
    if not (audited or error) and (failure := standing.failure) and not standing.played:
        fault = Fault("load-error", failure.message, "", file=failure.file, line=failure.line)
        report = replace(report, faults=(work.fault or fault,), worlds_skipped=standing.worlds)
    report = row(work, version, replace(report, agent=standing.agent, exercise="walk"))
    # A student's thousands of world files are no news.
    others = [(path, why) for path, why in report.not_graded if path.lower().endswith(_WORK)]
    report = replace(report, not_graded=tuple(others), review=work.not_run)
    return report, version.shape if version else ""


def _with_standing(report: Report, board: Leaderboard) -> Report:
    standing = board.tournament[report.agent]
    said = []
    if standing.played:
        said = [board.sentences(report)[0], yardstick_sentence(board.tournament)]
    said += map(str, filter(None, [board.thresholds]))
    # Of all the caves, the audit's own mean is no news.
    audited = report.summary[report.worlds - report.worlds_skipped == standing.worlds :]
    summary = (*filter(None, said), *audited)
    mark = board.mark(standing)
    review = "" if mark == 1 else report.review
    return replace(report, mark=mark, skills={}, summary=summary, review=review)
