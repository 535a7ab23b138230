"""How often a strategy wins: on many worlds, or exactly on all small ones."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean
from typing import Any

from annita._parallel import Progress, run_jobs
from annita.errors import InputError
from annita.wumpus._agent import Agent, session_arguments
from annita.wumpus._arguments import DEFAULT_PIT_PROBABILITY, probability_option, whole_number
from annita.wumpus._bridge import ask
from annita.wumpus._intervals import Interval, mean_interval, rate_interval
from annita.wumpus._run import Outcome, Strategy, strategy_term
from annita.wumpus._terms import Term
from annita.wumpus._world import Need, World, draw_options, world_term

MAX_WORLDS = 10_000_000

_OUTCOMES: dict[str, Outcome] = {"f": "found", "s": "stuck", "d": "died"}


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


def evaluate(
    strategy: Strategy | Agent = "exercise",
    worlds: int | Iterable[World] | Mapping[str, World] = 1000,
    *,
    size: int = 4,
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
    seed: int = 0,
    needs: Need | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Play `strategy` on the given worlds, or on that many random ones.

    Random worlds are those of `World.random` for `seed`, `seed + 1` and so on, so two calls with
    the same arguments play the same worlds. The work goes to `workers` cores (by default all) or
    to `executor`, which changes no result. `progress(done, total)` counts batches.
    """
    if not isinstance(strategy, Agent):
        strategy_term(strategy)
    board: int | None
    if isinstance(worlds, Iterable):
        given = worlds.values() if isinstance(worlds, Mapping) else worlds
        terms = list(map(world_term, listed := list(given)))
        sizes = {world.size for world in listed}
        parts = _batches(len(terms), max(sizes, default=1))
        sources = [Term("listed", terms[part.start : part.stop]) for part in parts]
        board = sizes.pop() if len(sizes) == 1 else None
    else:
        board, seed = whole_number(size, "the size"), whole_number(seed, "the seed")
        options = draw_options(pit_probability, needs)
        parts = _batches(whole_number(worlds, "the number of worlds"), board)
        sources = [Term("seeded", board, seed + p[0], seed + p[-1], options) for p in parts]
    play = partial(_tally, strategy, pit_probability)
    tallies = run_jobs(play, sources, workers=workers, executor=executor, progress=progress)

    outcomes = tuple(_OUTCOMES[letter] for tally in tallies for letter in tally["outcomes"])
    queries = [count for tally in tallies for count in json.loads(tally["queries"])]
    wins, deaths, total = outcomes.count("found"), outcomes.count("died"), len(outcomes)
    return Evaluation(
        strategy=strategy.name if isinstance(strategy, Agent) else strategy,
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
        seconds=sum(tally["seconds"] for tally in tallies),
        errors=sum(tally["errors"] for tally in tallies),
        outcomes=outcomes,
    )


def evaluate_exactly(
    strategy: Strategy = "exercise",
    *,
    size: int = 4,
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
) -> Evaluation:
    """The true rates of `strategy` over all standard random worlds, for a `size` up to 4."""
    options = [Term("strategy", strategy_term(strategy)), probability_option(pit_probability)]
    start = time.perf_counter()
    rates = ask("exact_rates", whole_number(size, "the size"), options)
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


def _batches(count: int, size: int) -> Iterator[range]:
    """Enough batches to keep the cores busy to the end, and none so long as to stall the bar."""
    if not 1 <= count <= MAX_WORLDS:
        raise InputError(f"the number of worlds is {count:,}; it must be from 1 to {MAX_WORLDS:,}")
    length = max(1, min(count // 16, 20_000 // max(1, size**2)))
    return (range(start, min(start + length, count)) for start in range(0, count, length))


def _tally(player: Strategy | Agent, pit_probability: float, source: Term) -> Any:
    odds = probability_option(pit_probability)
    if isinstance(player, Agent):
        with session_arguments(player) as (path, options):
            agent = Term("agent", path)
            return ask("tally", source, agent, [odds, *options], source=player.name)
    return ask("tally", source, Term("strategy", strategy_term(player)), [odds])
