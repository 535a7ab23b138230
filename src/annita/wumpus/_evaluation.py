"""How often a strategy wins: on many worlds, or exactly on all small ones."""

import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from annita._base.notebook import as_printed
from annita._base.parallel import Progress, run_jobs
from annita._base.text import counted, percent
from annita._core.arguments import DEFAULT_PIT_PROBABILITY, probability_option, whole_number
from annita._core.intervals import Interval, mean_interval, rate_interval
from annita._core.tally import listed_batches, seeded_batches, strategy_batch, tally
from annita._engine import Term, ask
from annita.errors import InputError
from annita.wumpus._agent import Agent, ask_about
from annita.wumpus._run import Outcome, Strategy, built_in
from annita.wumpus._world import GAME, Need, World, draw_options, world_term


@dataclass(frozen=True)
class Evaluation:
    """How `strategy` did on `worlds` worlds. Rates are fractions, and intervals are for 95%.

    `size` is None for given worlds of several sizes. `queries` is the mean for a world, and
    `seconds` the time played, summed over the workers. `errors` counts the worlds in which an
    `Agent` raised or answered wrongly. `outcomes` has one for each world, in order.
    If `exact`, the rates are the true ones, and there are no outcomes.
    """

    strategy: str
    size: int | None
    pit_probability: float
    worlds: int
    exact: bool
    win_rate: float
    win_interval: Interval
    death_rate: float
    death_interval: Interval
    queries: float
    queries_interval: Interval
    seconds: float = field(compare=False)
    errors: int = 0
    outcomes: tuple[Outcome, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        board = "mixed sizes" if self.size is None else f"{self.size}x{self.size}"
        worlds = f"{'all ' if self.exact else ''}{counted(self.worlds, 'world')} of {board}"
        lines = [f"{self.strategy} on {worlds}, with pit probability {self.pit_probability:g}:"]
        digits = 4 if self.exact else 1

        def rate(value: float) -> str:
            return f"{percent(value, digits)}%"

        def mean(value: float) -> str:
            return f"{value:.{digits}f}"

        for name, shown, value, (low, high) in (
            ("wins", rate, self.win_rate, self.win_interval),
            ("deaths", rate, self.death_rate, self.death_interval),
            ("queries", mean, self.queries, self.queries_interval),
        ):
            doubt = "exactly" if self.exact else f"95% interval {shown(low)} to {shown(high)}"
            lines.append(f"  {name:<8}{shown(value):>{digits + 4}}  ({doubt})")
        if self.errors:
            lines.append(f"  It raised or answered wrongly in {counted(self.errors, 'world')}.")
        return "\n".join(lines)

    _repr_pretty_ = as_printed


def evaluate(
    strategy: Strategy | Agent = "exercise",
    worlds: int | Iterable[World] | Mapping[str, World] = 1000,
    *,
    size: int = 4,
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
    seed: int = 0,
    needs: Need | Iterable[Need] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Play `strategy` on the given worlds, or on that many random ones.

    Random worlds are those of `World.random` for `seed`, `seed + 1` and so on, so two calls with
    the same arguments play the same worlds. The work goes to `workers` cores (by default all) or
    to `executor`, which changes no result. `progress(done, total)` counts batches.
    """
    odds = [probability_option(pit_probability)]
    if isinstance(strategy, Agent):
        player, play = strategy.name, partial(ask_about, strategy, "tally", options=odds)
    else:
        player = built_in(strategy)
        play = partial(strategy_batch, GAME, player, odds)
    board: int | None
    if isinstance(worlds, Iterable):
        listed = list(worlds.values() if isinstance(worlds, Mapping) else worlds)
        terms = list(map(world_term, listed))
        sizes = {world.size for world in listed}
        batches = listed_batches(terms, max(sizes, default=1))
        board = sizes.pop() if len(sizes) == 1 else None
        ignored = {"size": size not in (4, board), "seed": seed != 0, "needs": needs is not None}
        for name in filter(ignored.get, ignored):
            raise InputError(f"{name} is for random worlds, not for given ones")
    else:
        board, seed = whole_number(size, "the size"), whole_number(seed, "the seed")
        count = whole_number(worlds, "the number of worlds")
        batches = seeded_batches(count, board, seed, draw_options(pit_probability, needs))
    played = tally(run_jobs(play, batches, workers=workers, executor=executor, progress=progress))
    outcomes, queries = played.outcomes, played.counts
    wins, deaths, total = outcomes.count("found"), outcomes.count("died"), len(outcomes)
    return Evaluation(
        strategy=player,
        size=board,
        pit_probability=pit_probability,
        worlds=total,
        exact=False,
        win_rate=wins / total,
        win_interval=rate_interval(wins, total),
        death_rate=deaths / total,
        death_interval=rate_interval(deaths, total),
        queries=fmean(queries),
        queries_interval=mean_interval(queries),
        seconds=played.seconds,
        errors=played.errors,
        outcomes=outcomes,
    )


def evaluate_exactly(
    strategy: Strategy = "exercise",
    *,
    size: int = 4,
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
) -> Evaluation:
    """The true rates of `strategy` over all standard random worlds, for a `size` up to 4."""
    options = [Term("strategy", Term(built_in(strategy))), probability_option(pit_probability)]
    start = time.perf_counter()
    rates = ask(GAME, "exact_rates", whole_number(size, "the size"), options)
    return Evaluation(
        strategy=strategy,
        size=size,
        pit_probability=pit_probability,
        worlds=rates["worlds"],
        exact=True,
        win_rate=rates["win"],
        win_interval=(rates["win"], rates["win"]),
        death_rate=rates["death"],
        death_interval=(rates["death"], rates["death"]),
        queries=rates["queries"],
        queries_interval=(rates["queries"], rates["queries"]),
        seconds=time.perf_counter() - start,
    )


def must_be_playable(
    boards: Sequence[tuple[int, float]], *, exact: bool, needs: Sequence[Need], seed: int
) -> None:
    """Raise now what evaluating each size with its pit probability would raise in its turn."""
    flags = [Term("exact")] if exact else []
    for size, p in boards:
        ask(GAME, "check_board", size, [probability_option(p), *flags])
    for size, p in boards[1:] if needs else ():
        World.random(size, seed=seed, pit_probability=p, needs=needs)
