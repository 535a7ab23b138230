"""One agent at a time on a set of caves, with the cores and the journal that all agents share."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import cache, partial
from statistics import fmean

from annita._base.files import StrPath
from annita._base.parallel import Progress, core_count, run_jobs
from annita._base.workers import Workers
from annita._core.intervals import mean_interval
from annita._engine import Term
from annita._sandbox.confinement import confinement
from annita.walk._agents.agent import Agent, Failure, OwnObject
from annita.walk._tournament.batches import (
    Plays,
    batches_of,
    deaths,
    joined,
    play_agent,
    play_strategy,
    recorded,
)
from annita.walk._tournament.caves import CaveSet
from annita.walk._tournament.exact import optimum
from annita.walk._tournament.journal import Journal, Records
from annita.walk._tournament.standing import Standing, Tournament, in_order

# A strategy's name, or someone's agent.
Entrant = str | Agent | OwnObject


class Arena:
    """A context manager. Its arguments are those of `tournament`. Any thread may `play`."""

    def __init__(
        self,
        caves: CaveSet,
        *,
        keep: StrPath | None = None,
        fresh: bool = False,
        workers: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        self._caves, self._journal = caves, Journal(keep, fresh)
        self._cores, self._executor = core_count(workers), executor
        self._workers = Workers(self._cores)
        self._strategies: dict[str, Standing] = {}
        self._resumed: list[int] = []

    def __enter__(self) -> "Arena":
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        self._workers.close()
        if error_type is None:
            self._journal.finish()

    def play(self, agent: Entrant, progress: Progress | None = None) -> Standing:
        """`progress(done, total)` counts the agent's caves."""
        caves = self._caves

        def report(done: int, total: int) -> None:
            if progress:
                progress(len(caves) * done // total, len(caves))

        if not isinstance(agent, str):
            return _standing(agent.name, self._agent_plays(agent, report), caves)
        if agent not in self._strategies:
            self._strategies[agent] = _standing(agent, self._strategy_plays(agent, report), caves)
        return self._strategies[agent]

    def play_all(
        self, agents: Mapping[str, Entrant], progress: Progress | None = None
    ) -> list[Standing]:
        """Files play side by side, and the others in turn. Only this thread calls `progress`."""
        done = dict.fromkeys(agents, 0)
        files = [name for name, agent in agents.items() if isinstance(agent, Agent)]

        def report(*_: int) -> None:
            if progress:
                progress(sum(done.values()), len(agents) * len(self._caves))

        def play(name: str) -> Standing:
            def count(games: int, _total: int) -> None:
                done[name] = games
                if name not in files:
                    report()

            return replace(self.play(agents[name], count), agent=name)

        played = run_jobs(play, files, workers=self._cores, progress=report)
        return [played[files.index(name)] if name in files else play(name) for name in agents]

    def tournament(
        self,
        standings: Sequence[Standing],
        yardsticks: Iterable[str] | None = (),
        progress: Progress | None = None,
    ) -> Tournament:
        """The strategies in `yardsticks` join the optimum, unless they are ranked themselves."""
        caves, ranked = self._caves, {standing.agent for standing in standings}
        extra = self.play_all({n: n for n in yardsticks or () if n not in ranked}, progress)
        best = () if yardsticks is None else optimum(caves.rules, caves.size)
        return Tournament(
            caves.rules, in_order(standings), (*best, *in_order(extra)), sum(self._resumed)
        )

    def _strategy_plays(self, name: str, progress: Progress) -> Plays:
        records = self._journal.records(name, self._caves.identity)
        batches: list[tuple[int, Term]] = list(enumerate(self._caves.batches()))
        play = partial(play_strategy, name, self._caves.rules, records)
        parts = run_jobs(
            play, batches, workers=self._cores, executor=self._executor, progress=progress
        )
        return self._counted(joined(parts))

    def _agent_plays(self, agent: Agent | OwnObject, progress: Progress) -> Plays:
        """If the first batch shows the agent to be hopeless, the other caves count as deaths."""
        caves, batches = self._caves, batches_of(len(self._caves))
        records, cores = Records(), 1
        if isinstance(agent, Agent):
            confinement(agent.confine)  # A worker could not give its warning.
            records, cores = self._journal.records_of(agent, caves.identity), self._cores
        parts = {batch: recorded(records, batch) for batch in batches}

        def is_hopeless() -> bool:
            return parts[batches[0]].is_hopeless

        def play(batch: range) -> None:
            if len(parts[batch].scores) < len(batch) and not is_hopeless():
                todo = caves[batch.start + len(parts[batch].scores) : batch.stop]
                first = batch.stop - len(todo)
                job = partial(play_agent, agent, caves.rules, todo, caves.seed, first, records)
                if plays := self._workers.call(job, is_hopeless) if cores > 1 else job():
                    parts[batch] = joined([parts[batch], plays])

        if isinstance(agent, Agent):
            run_jobs(play, batches, workers=cores, progress=progress)
        else:
            # The caller's own object stays in the caller's thread.
            for done, batch in enumerate(batches, 1):
                play(batch)
                progress(done, len(batches))
        played = [parts[batches[0]]] if is_hopeless() else list(parts.values())
        missing = len(caves) - sum(len(part.scores) for part in played)
        return self._counted(joined([*played, deaths(caves.rules, missing)]))

    def _counted(self, plays: Plays) -> Plays:
        self._resumed.append(plays.resumed)
        return plays


def unplayed(failure: Failure, caves: CaveSet) -> Standing:
    """The standing of an agent that does not load. It has no name yet."""
    return _standing("", replace(deaths(caves.rules, len(caves)), failures=[(0, failure)]), caves)


def _standing(name: str, plays: Plays, caves: CaveSet) -> Standing:
    # Equal scores share one number, which saves most of the memory.
    scores = tuple(map(cache(int), plays.scores) if caves.rules.tries == 1 else plays.scores)
    golds, dead, errors = map(plays.outcomes.count, ("gold", "died", "error"))
    figures = fmean(scores), mean_interval(scores), golds / len(scores), dead / len(scores)
    standing = Standing(
        name, len(scores), False, *figures, errors, plays.seconds, scores, tuple(plays.outcomes)
    )
    if not plays.failures:
        return standing
    index, first = plays.failures[0]
    ends = [failure.message for _, failure in plays.failures[1:] if failure.kind == "abandoned"]
    failure = replace(first, message=" ".join([first.message, *ends]))
    kinds = frozenset(failure.kind for _, failure in plays.failures)
    standing = replace(standing, failures=tuple(plays.failures))
    return replace(standing, failure=failure, failed_in=caves.name_of(index), failure_kinds=kinds)
