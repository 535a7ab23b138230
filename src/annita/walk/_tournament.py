"""Agents and strategies on the same caves: on many, or exactly on all small ones."""

import os
import time
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from sys import intern
from typing import Any

from annita._base.files import StrPath
from annita._base.neighbours import MOST_FILES, neighbours
from annita._base.parallel import Progress, run_jobs
from annita._core.arguments import DEFAULT_TIME_LIMIT
from annita._core.game import BuiltIn
from annita._core.tally import tally
from annita._engine import Term, ask, swipl_executable
from annita._sandbox.confinement import Confine
from annita.errors import InputError
from annita.walk._agents.agent import Agent, Failure, OwnObject, as_agent
from annita.walk._cave import GAME, Cave, Size, draw_options, sides
from annita.walk._course import Course
from annita.walk._journal import Journal, Page, digest, open_journal
from annita.walk._rounds import OnMishap, Plays, play_all
from annita.walk._rules import Rules, RuleSet, as_rules
from annita.walk._run import STRATEGIES, WALK
from annita.walk._standing import OPTIMUM, Standing, Tournament, in_order, standing_of

# A strategy's name, or someone's agent.
Entrant = str | Agent | OwnObject

NOT_EXACT = (
    "only our strategies can be weighed exactly: any other agent would have to play each of the "
    "7,372,800 caves of 4x4; let it play many random ones"
)
# The mean, and the rates of gold and of death. They come from a search outside this project.
_BEST_POSSIBLE = 345.674, 0.377, 0.0175


def tournament(
    agents: object = STRATEGIES,
    caves: int | Iterable[Cave] = 1000,
    *,
    rules: Rules | RuleSet = "textbook",
    size: Size | None = None,
    seed: int = 0,
    exact: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    confine: Confine = "auto",
    ignore_illegal: bool = False,
    yardsticks: bool = True,
    keep: StrPath | None = None,
    fresh: bool = False,
) -> Tournament:
    """Let each of `agents`, which are as for `walk`, play the given caves or that many random ones.

    Random caves are those of `Cave.random` for `seed`, `seed + 1` and so on. With `exact`, all
    random caves of `size` are weighed instead: by default 4x4, and at most 16 cells. The work goes
    to `workers` cores (by default all), or that of our strategies to `executor`, which changes no
    result. `progress(done, total)` counts games. A path plays as an `Agent` with `time_limit`,
    `confine` and `ignore_illegal`.

    Beside anyone's own agent, our strategies play as `yardsticks`. An interrupted tournament goes
    on where it stopped, unless it is to be `fresh`. With a folder to `keep` the results in, so
    does a finished one.
    """
    is_several = isinstance(agents, Iterable) and not isinstance(agents, str)
    given = list(agents) if is_several and not hasattr(agents, "act") else [agents]  # type: ignore[call-overload]
    seat = partial(Agent, time_limit=time_limit, confine=confine, ignore_illegal=ignore_illegal)
    entrants = _named_apart([_entrant(agent, seat) for agent in given])
    if not entrants:
        raise InputError("a tournament needs at least one agent")
    if exact and isinstance(caves, Iterable):
        raise InputError("exact is for random caves, not for given ones")
    guests = [entrant for entrant in entrants.values() if not isinstance(entrant, str)]
    if exact and guests:
        raise InputError(NOT_EXACT, guests[0].name)
    rules = as_rules(rules)
    course = None if exact else Course(caves, rules, size, seed)
    crew = Crew(workers, executor, progress)
    with open_journal(keep, fresh) as journal:
        if course is None:
            result = _weighed(list(entrants), rules, size, journal, crew)
        else:
            extra = STRATEGIES if guests and yardsticks else ()
            result = hold(entrants, extra, course, journal, crew)
    return result if yardsticks else replace(result, yardsticks=())


def _entrant(agent: object, seat: Callable[[StrPath], Agent]) -> Entrant:
    if not isinstance(agent, str | os.PathLike):
        return as_agent(agent)
    if isinstance(agent, str) and agent in STRATEGIES:
        return agent
    must_exist(agent)
    if os.path.isdir(agent) or os.fspath(agent).lower().endswith(".zip"):
        raise InputError("is a class; use annita.check.class_tournament", os.fspath(agent))
    return seat(agent)


def must_exist(path: StrPath) -> None:
    name = os.fspath(path)
    if not os.path.exists(name) and name.isalpha():
        choices = ", ".join(STRATEGIES)
        raise InputError(f"unknown strategy {name!r}, and no such file; choose from {choices}")
    if not os.path.exists(name):
        raise InputError("no such file", name)


def _named_apart(entrants: list[Entrant]) -> dict[str, Entrant]:
    """The same one twice plays once."""
    named: dict[str, Entrant] = {}
    for entrant in entrants:
        if isinstance(entrant, str):
            named[entrant] = entrant
        elif entrant not in named.values():
            named[free_name(entrant.name, named)] = entrant
    return named


def free_name(wish: str, taken: Container[str]) -> str:
    """Different agents of one name are numbered."""
    names = chain([wish], (f"{wish} ({number})" for number in count(2)))
    return next(name for name in names if name not in taken and name not in (*STRATEGIES, OPTIMUM))


@dataclass(frozen=True)
class Crew:
    """Who does the work, and who hears of it."""

    workers: int | None = None
    executor: Executor | None = None
    progress: Progress | None = None

    def part(self, start: int, length: int, whole: int) -> "Crew":
        """For a stretch of the `whole` work, however its jobs count themselves."""
        progress = self.progress
        if progress is None:
            return self
        return replace(
            self,
            progress=lambda done, total: progress(start + length * done // (total or 1), whole),
        )


def hold(
    entrants: Mapping[str, Entrant],
    extra: Sequence[str],
    course: Course,
    journal: Journal,
    crew: Crew,
    on_mishap: OnMishap | None = None,
) -> Tournament:
    """The strategies in `extra` are yardsticks, unless they are entrants."""
    guests = {name: each for name, each in entrants.items() if not isinstance(each, str)}
    own = list(dict.fromkeys(name for name in (*entrants, *extra) if name not in guests))
    games = len(course) * (len(guests) + len(own))
    part = crew.part(0, len(course) * len(guests), games)
    results = _guests(guests, course, journal, part, on_mishap)
    for name in own:
        part = crew.part(len(course) * len(results), len(course), games)
        results.append(_strategy(name, course, journal, part))
    standings = {standing.agent: standing for standing, _ in results}
    ranked = in_order([standings.pop(name) for name in entrants])
    yardsticks = *_optimum(course.rules, course.size), *in_order(list(standings.values()))
    return Tournament(course.rules, ranked, yardsticks, sum(resumed for _, resumed in results))


def _guests(
    named: Mapping[str, Agent | OwnObject],
    course: Course,
    journal: Journal,
    crew: Crew,
    on_mishap: OnMishap | None,
) -> list[tuple[Standing, int]]:
    """Each one's standing, and how many of its games were in the journal."""
    if not (agents := list(named.values())):
        return []
    played = play_all(
        agents,
        course,
        course.rules,
        seed=course.seed,
        workers=crew.workers,
        progress=crew.progress,
        pages=[_page_of(agent, course, journal) for agent in agents],
        on_mishap=on_mishap,
    )
    pairs = zip(named, played, strict=True)
    return [(_guest_standing(name, plays, course), plays.resumed) for name, plays in pairs]


def _page_of(agent: Agent | OwnObject, course: Course, journal: Journal) -> Page:
    """Nothing tells whether an object, or a file among countless others, is still the same."""
    if not isinstance(agent, Agent):
        return Page()
    folder = agent.folder if agent.path.is_relative_to(agent.folder) else agent.path.parent
    files = neighbours(agent.path, folder)
    if not agent.path.is_relative_to(agent.folder):
        files += [file for file in agent.folder.rglob("*") if os.path.isfile(file)]
    if len(files) >= MOST_FILES:
        return Page()
    files = [f for f in files if f == agent.path or not any(map(f.is_relative_to, agent.withheld))]
    swipl = os.path.realpath(swipl_executable())
    return journal.page(
        (agent.path.name, agent.form, digest(files, agent.path.parent)),
        (agent.time_limit, agent.confine, agent.ignore_illegal),
        (swipl, os.path.getmtime(swipl)),  # noqa: PTH204
        course.identity,
    )


def _guest_standing(name: str, plays: Plays, course: Course) -> Standing:
    scores = list(map(int, plays.scores)) if course.rules.tries == 1 else plays.scores
    standing = standing_of(name, scores, plays.outcomes, plays.errors, plays.seconds)
    if not plays.failures:
        return standing
    index, first = plays.failures[0]
    ends = [failure.message for _, failure in plays.failures[1:] if failure.kind == "abandoned"]
    failure = replace(first, message=" ".join([first.message, *ends]))
    kinds = frozenset(failure.kind for _, failure in plays.failures)
    return replace(standing, failure=failure, failed_in=course.name_of(index), failure_kinds=kinds)


def unplayed(failure: Failure, course: Course) -> Standing:
    """As for an agent that does not load, and with no name yet."""
    deaths = Plays(
        [-course.rules.death_cost] * len(course), ["error"] * len(course), [(0, failure)]
    )
    return _guest_standing("", deaths, course)


def _strategy(name: str, course: Course, journal: Journal, crew: Crew) -> tuple[Standing, int]:
    page = journal.page(name, course.identity)
    done = page.read()
    resumed = sum(len(counts) for counts, *_ in done.values())
    jobs = [job for job in enumerate(course.batches) if job[0] not in done]
    results = run_jobs(partial(_tally_batch, name, page), jobs, **vars(crew))
    if crew.progress and not jobs:
        crew.progress(1, 1)
    done.update(zip((number for number, _ in jobs), results, strict=True))
    counts, outcomes, errors, seconds = zip(*(done[n] for n in sorted(done)), strict=True)
    tries = course.rules.tries
    scores = [total / tries if tries > 1 else total for part in counts for total in part]
    ends: list[Any] = [intern(outcome) for part in outcomes for outcome in part]
    return standing_of(name, scores, ends, sum(errors), sum(seconds)), resumed


def _tally_batch(name: str, page: Page, job: tuple[int, Term]) -> list[Any]:
    played = tally(WALK, BuiltIn(name), job[1:], [], workers=1, executor=None, progress=None)
    record = [played.counts, played.outcomes, played.errors, played.seconds]
    page.write(job[0], record)
    return record


def _weighed(
    names: list[str], rules: Rules, size: Size | None, journal: Journal, crew: Crew
) -> Tournament:
    board = sides(4 if size is None else size)
    jobs = [(name, journal.page(name, rules, board)) for name in names]
    standings = run_jobs(partial(_weigh, rules, board), jobs, **vars(crew))
    return Tournament(rules, in_order(standings), _optimum(rules, board))


def _weigh(rules: Rules, size: tuple[int, int], job: tuple[str, Page]) -> Standing:
    name, page = job
    if (record := page.read().get(0)) is None:
        start = time.perf_counter()
        options = [Term("strategy", Term(name)), *draw_options(rules, size)]
        reply = ask(GAME, "exact_score", options)
        record = reply["mean"], reply["gold"], reply["death"], time.perf_counter() - start
        page.write(0, record)
    return _exact_standing(name, rules, size, *record)


def _exact_standing(
    name: str,
    rules: Rules,
    size: tuple[int, int],
    mean: float,
    gold: float,
    death: float,
    seconds: float = 0.0,
) -> Standing:
    places = size[0] * size[1] - 1
    worlds = places**2 * 2 ** (min(size) ** 2 - 1 if rules.name == "uci" else places)
    return Standing(name, worlds, True, mean, (mean, mean), gold, death, 0, seconds)


def _optimum(rules: Rules, size: tuple[int, int] | None) -> tuple[Standing, ...]:
    """It holds for the textbook's numbers in random 4x4 caves, with no tighter limit."""
    textbook = Rules()
    numbers = ("action_cost", "shot_cost", "death_cost", "gold_reward", "kill_reward", "tries")
    if (
        size == (4, 4)
        and all(getattr(rules, n) == getattr(textbook, n) for n in (*numbers, "pit_probability"))
        and (rules.max_actions is None or rules.max_actions >= 1000)
        and (rules.min_score is None or rules.min_score <= -1000)
    ):
        return (_exact_standing(OPTIMUM, rules, size, *_BEST_POSSIBLE),)
    return ()
