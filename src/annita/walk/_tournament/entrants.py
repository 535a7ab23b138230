"""The public `tournament`: who takes part, and under what name."""

import os
from collections.abc import Callable, Container, Iterable
from concurrent.futures import Executor
from functools import partial
from itertools import chain, count

from annita._base.files import StrPath
from annita._base.parallel import Progress, run_jobs
from annita._core.arguments import DEFAULT_TIME_LIMIT
from annita._sandbox.confinement import Confine
from annita.errors import InputError
from annita.walk._agents.agent import Agent, as_agent
from annita.walk._cave import Cave, Size, sides
from annita.walk._rules import Rules, RuleSet, as_rules
from annita.walk._run import STRATEGIES
from annita.walk._tournament.arena import Arena, Entrant
from annita.walk._tournament.caves import CaveSet
from annita.walk._tournament.exact import optimum, weigh
from annita.walk._tournament.journal import Journal
from annita.walk._tournament.standing import OPTIMUM, Tournament, in_order

NOT_EXACT = (
    "only our strategies can be weighed exactly: any other agent would have to play each of the "
    "7,372,800 caves of 4x4; let it play many random ones"
)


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
    load = partial(Agent, time_limit=time_limit, confine=confine, ignore_illegal=ignore_illegal)
    entrants = _by_name([_entrant(agent, load) for agent in given])
    if not entrants:
        raise InputError("a tournament needs at least one agent")
    guests = [entrant for entrant in entrants.values() if not isinstance(entrant, str)]
    if not exact:
        cave_set = CaveSet(caves, rules, size, seed)
        extra = [name for name in STRATEGIES if guests and yardsticks and name not in entrants]
        with Arena(cave_set, keep=keep, fresh=fresh, workers=workers, executor=executor) as arena:
            standings = arena.play_all({**entrants, **{name: name for name in extra}}, progress)
            return arena.tournament(standings[: len(entrants)], extra if yardsticks else None)
    if isinstance(caves, Iterable):
        raise InputError("exact is for random caves, not for given ones")
    if guests:
        raise InputError(NOT_EXACT, guests[0].name)
    rules, board = as_rules(rules), sides(4 if size is None else size)
    journal = Journal(keep, fresh)
    jobs = [(name, journal.records(name, rules, board)) for name in entrants]
    weighing = partial(weigh, rules, board)
    standings = run_jobs(weighing, jobs, workers=workers, executor=executor, progress=progress)
    journal.finish()
    return Tournament(rules, in_order(standings), optimum(rules, board) if yardsticks else ())


def _entrant(agent: object, load: Callable[[StrPath], Agent]) -> Entrant:
    if not isinstance(agent, str | os.PathLike):
        return as_agent(agent)
    if isinstance(agent, str) and agent in STRATEGIES:
        return agent
    must_exist(agent)
    if os.path.isdir(agent) or os.fspath(agent).lower().endswith(".zip"):
        raise InputError("is a class; use annita.check.class_tournament", os.fspath(agent))
    return load(agent)


def must_exist(path: StrPath) -> None:
    name = os.fspath(path)
    if not os.path.exists(name) and name.isalpha():
        choices = ", ".join(STRATEGIES)
        raise InputError(f"unknown strategy {name!r}, and no such file; choose from {choices}")
    if not os.path.exists(name):
        raise InputError("no such file", name)


def _by_name(entrants: list[Entrant]) -> dict[str, Entrant]:
    """An entrant that is given twice plays once."""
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
