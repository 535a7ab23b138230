"""A tournament among the students in a class's download."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import current_thread
from typing import NamedTuple

from annita._base.files import StrPath
from annita._base.parallel import Progress
from annita._base.text import sentence_case
from annita._core.arguments import DEFAULT_TIME_LIMIT, must_be_a_time_limit
from annita._sandbox.confinement import Confine, confinement
from annita.check._adjustments import Adjustments
from annita.check._classroom import Row, error_text, for_each_student, in_own_file, student_reports
from annita.check._exercises.walking import audit_standing
from annita.check._intake import intake
from annita.check._intake.downloads import Layout
from annita.check._intake.names import folder_stem, own_name
from annita.check._intake.roll import Program, Roll, Student
from annita.check._report.gradebook import Gradebook
from annita.check._report.leaderboard import Leaderboard, yardstick_sentence
from annita.check._result import Fault, Report
from annita.check._result.marks import Thresholds
from annita.errors import InputError
from annita.walk import STRATEGIES, Agent, Cave, Failure, Rules, RuleSet, Size, Standing
from annita.walk._agents.agent import course_of
from annita.walk._tournament import Arena, CaveSet, free_name, must_exist, unplayed

_SOURCES = (".py", ".pl", ".java", ".cpp", ".cc", ".c")


class _Played(NamedTuple):
    standing: Standing
    audit: Report | None = None


class _Games:
    """Counts the games of all players. Only the thread that made it tells `progress`."""

    def __init__(self, total: int, progress: Progress | None) -> None:
        self._total, self._progress = total, progress
        self._done: dict[str, int] = {}
        self._thread = current_thread()

    def count(self, player: str, done: int, _total: int) -> None:
        self._done[player] = done
        self.tell()

    def tell(self, *_: int) -> None:
        if self._progress and current_thread() is self._thread:
            self._progress(sum(list(self._done.values())), self._total)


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
    layout: Layout | str = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
    confine: Confine = "auto",
    ignore_illegal: bool = False,
    left_out: Iterable[StrPath] = (),
    keep: StrPath | None = None,
    fresh: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
    on_found: Callable[[str], object] | None = None,
    gradebook: Gradebook | None = None,
    adjust: StrPath | None = None,
) -> Leaderboard:
    """`annita.walk.tournament` among strategies, files, and the downloads that `check_class` takes.

    `marks` has the mark that a mean score earns, such as `{0: 5, 200: 10}`. They are `out_of` the
    highest by default. With `audit`, each report has its student's standing and faults, for
    `save_feedback`. `adjust` is as for `check_class`.
    """
    if not agents:
        raise InputError("a tournament needs at least one agent")
    must_be_a_time_limit(time_limit)
    thresholds = None if marks is None else Thresholds(marks, out_of)
    if adjust and not thresholds:
        raise InputError("--adjust needs --marks")
    cave_set = CaveSet(caves, rules, size, seed)
    strategies = [agent for agent in agents if isinstance(agent, str) and agent in STRATEGIES]
    paths = _each_once([os.fspath(agent) for agent in agents if agent not in strategies])
    unseen = [Path(os.path.realpath(path)) for path in (*left_out, *filter(None, [keep, adjust]))]
    confined = confinement(confine) if paths else ""
    make = partial(Agent, time_limit=time_limit, confine=confine, ignore_illegal=ignore_illegal)
    roster = gradebook.roster if gradebook else None
    with (
        Arena(cave_set, keep=keep, fresh=fresh, workers=workers) as arena,
        intake(paths, layout, "walk", roster, unseen) as roll,
    ):
        agent_of = partial(_agent, make, roll, unseen)
        courses, non_agents = _survey(roll, agent_of)
        errors = (*roll.errors, *non_agents)
        if not strategies and len(errors) == len(paths):
            raise errors[0]
        if on_found:
            for sentence in (*roll.found, *_other_course(courses, cave_set.rules)):
                on_found(sentence)
        roll.students += tuple(map(_without_work, roll.errors))
        top = thresholds.out_of if thresholds else 1
        adjustments = Adjustments(adjust, roll.students, top, roster)
        programs = {program.key for student in roll.students for program in student.programs}
        games = _Games(len(cave_set) * (len(programs) + len(STRATEGIES)), progress)

        def play(program: Program) -> _Played:
            agent = agent_of(program)
            if isinstance(agent, Failure):
                return _Played(unplayed(agent, cave_set))
            standing = arena.play(agent, partial(games.count, program.key))
            return _Played(standing, _audit(agent, cave_set, standing) if audit else None)

        def rank(played: _Played) -> tuple[bool, float]:
            return played.standing.played, played.standing.mean

        rows = for_each_student(roll, play, rank, workers, games.tell)
        standings = _standings(rows, cave_set)
        ours = arena.play_all({name: name for name in strategies}, partial(games.count, "ours"))
        extra = STRATEGIES if rows else ()
        result = arena.tournament(
            [*ours, *standings], extra if yardsticks else None, partial(games.count, "yardsticks")
        )

    results = [_report(row, own, thresholds) for row, own in zip(rows, standings, strict=True)]
    reports = student_reports(rows, results, list(map(_why_low, standings)), "walk")
    reports = adjustments.applied(gradebook.named(reports) if gradebook else reports)
    by_agent = {s.agent: replace(r, agent=s.agent) for s, r in zip(standings, reports, strict=True)}
    named = frozenset(
        name for name, row in zip(by_agent, rows, strict=True) if row.student.is_named
    )
    board = Leaderboard(
        result,
        str(cave_set),
        by_agent,
        named,
        thresholds,
        roll.found,
        roll.strays,
        errors,
        confined,
    )
    return replace(board, reports={name: _with_place(r, board) for name, r in by_agent.items()})


def _each_once(paths: Sequence[str]) -> list[str]:
    """A typo in one name must not show only after everyone else has played."""
    first: dict[str, str] = {}
    for path in paths:
        must_exist(path)
        first.setdefault(os.path.realpath(path), path)
    return list(first.values())


def _agent(
    make: Callable[..., Agent], roll: Roll, unseen: Sequence[Path], program: Program
) -> Agent | Failure:
    file, folder = roll.stage(program)
    withheld = [path for path in unseen if path.is_relative_to(folder) and path != folder]
    try:
        return make(file, folder=folder, withheld=withheld, name=program.name)
    except InputError as error:
        return Failure("load-error", error.cause, program.name)


def _survey(
    roll: Roll, agent_of: Callable[[Program], Agent | Failure]
) -> tuple[Counter[str], list[InputError]]:
    """How many agents have each course's form, and the named files that are no agents."""
    courses: Counter[str] = Counter()
    non_agents = []
    for student in roll.students:
        for program in student.programs:
            with suppress(Exception):  # it recurs in play, where it costs only this student
                agent = agent_of(program)
                if isinstance(agent, Agent):
                    courses[course_of(agent)] += 1
                elif student.is_named:
                    non_agents.append(InputError(agent.message, program.shown))
    return courses, non_agents


def _other_course(courses: Counter[str], rules: Rules) -> Iterator[str]:
    """A forgotten --rules changes every mark."""
    for name, count in courses.items():
        if rules.name == "textbook" != name and 2 * count > courses.total():
            who = "Most agents were" if count > 1 else "The agent was"
            yield f"{who} written for the {name} rules; --rules {name} plays by those."


def _without_work(error: InputError) -> Student:
    """With "class/*", a folder that holds nothing is a student too."""
    path = error.source or ""
    return Student(folder_stem(own_name(path)), path, no_program=f"{sentence_case(error.cause)}.")


def _audit(agent: Agent, caves: CaveSet, standing: Standing) -> Report:
    """An error of ours costs the student the page, but not the place."""
    try:
        return audit_standing(agent, caves, standing)
    except Exception as error:
        return Report("", 0, 0, (), error=error_text(error))


def _standings(rows: Sequence[Row[_Played]], caves: CaveSet) -> list[Standing]:
    """Each row's, under a name of its own."""
    standings: dict[str, Standing] = {}
    for row in rows:
        if row.result is None:
            standing = unplayed(Failure("load-error", row.error or row.student.no_program), caves)
        else:
            standing = row.result.standing
        if standing.failure and row.program:
            failures = tuple((cave, in_own_file(f, row.program)) for cave, f in standing.failures)
            failure = in_own_file(standing.failure, row.program)
            standing = replace(standing, failure=failure, failures=failures)
        name = free_name(row.path, standings)
        standings[name] = replace(standing, agent=name)
    return list(standings.values())


def _why_low(standing: Standing) -> str:
    if not standing.played:
        return f"it did not load: {standing.failure_text}"
    return f"it {standing.failure_text}" if 2 * standing.errors > standing.worlds else ""


def _report(row: Row[_Played], standing: Standing, thresholds: Thresholds | None) -> Report:
    """The standing gives the mark, so an audit's skills and doubts do not count."""
    mark = None
    if thresholds and not row.error:
        mark = thresholds.share(standing.mean) if standing.played else 0.0
    if row.result and row.result.audit:
        return replace(row.result.audit, mark=mark, skill_mark=None, skills={}, review="")
    report = Report("", standing.worlds, standing.worlds - standing.errors, (), mark=mark)
    failure = (row.result.standing if row.result else standing).failure
    if row.error or failure is None or standing.played:
        return report
    hint = row.student.hint
    fault = Fault("load-error", failure.message, hint, file=failure.file, line=failure.line)
    return replace(report, faults=(fault,), worlds_skipped=standing.worlds)


def _with_place(report: Report, board: Leaderboard) -> Report:
    standing = board.tournament[report.agent]
    said = []
    if standing.played:
        said = [*board.sentences(report), yardstick_sentence(board.tournament)]
    if board.thresholds:
        said.append(str(board.thresholds))
    # The audit starts with its own mean, which is no news if it played every cave.
    played_all = report.worlds - report.worlds_skipped == standing.worlds
    audited = report.summary[1:] if played_all else report.summary
    # A student's thousands of world files are no news either.
    sources = [(path, why) for path, why in report.not_graded if path.lower().endswith(_SOURCES)]
    return replace(report, summary=(*filter(None, said), *audited), not_graded=tuple(sources))
