"""Strategies on the same caves: on many, or exactly on all small ones."""

import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from annita._base.notebook import as_printed
from annita._base.parallel import Progress, run_jobs
from annita._core.arguments import one_of, whole_number
from annita._core.game import BuiltIn
from annita._core.intervals import Interval, mean_interval
from annita._core.tally import Tally, listed_batches, seeded_batches, tally
from annita._engine import Term, ask
from annita.errors import InputError
from annita.walk._cave import GAME, Cave, Size, cave_term, draw_options, sides
from annita.walk._game import Outcome
from annita.walk._rules import Rules, RuleSet, as_rules, rule_terms
from annita.walk._run import STRATEGIES, WALK, Strategy

_LARGEST_USUAL_SIDE = 7


class Difference(NamedTuple):
    """By how much one agent leads another, cave by cave: the `mean` and its 95% `interval`."""

    mean: float
    interval: Interval


@dataclass(frozen=True)
class Standing:
    """How `agent` did in `worlds` caves: its `mean` score with a 95% interval, and its rates.

    `scores` and `outcomes` have one entry for each cave, in order. With several tries a score is
    their mean, and the outcome that of the first. `seconds` is summed over the workers. If
    `exact`, the figures are the true ones, and no caves are listed.
    """

    agent: str
    worlds: int
    exact: bool
    mean: float
    mean_interval: Interval
    gold_rate: float
    death_rate: float
    errors: int
    seconds: float = field(compare=False)
    scores: tuple[float, ...] = field(default=(), repr=False)
    outcomes: tuple[Outcome, ...] = field(default=(), repr=False)

    def lead_over(self, other: "Standing") -> Difference:
        """Paired on the same caves, which is far sharper than comparing the two intervals."""
        lead = self.mean - other.mean
        if self.exact:
            return Difference(lead, (lead, lead))
        gaps = [own - theirs for own, theirs in zip(self.scores, other.scores, strict=True)]
        return Difference(lead, mean_interval(gaps))


@dataclass(frozen=True)
class Tournament:
    """The `standings` under `rules`, best first. `result["bold"]` finds one by its name."""

    rules: Rules
    standings: tuple[Standing, ...]

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.standings)

    def __getitem__(self, agent: str) -> Standing:
        return {standing.agent: standing for standing in self}[agent]

    @property
    def leads(self) -> tuple[Difference | None, ...]:
        """The lead of each standing over the next, and None for the last."""
        return (*(ahead.lead_over(behind) for ahead, behind in pairwise(self)), None)

    def __str__(self) -> str:
        header = ["agent", "caves", "mean score", "gold %", "deaths %", "lead over next", "seconds"]
        rows = [header, *map(_row, self, self.leads)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        if not self.standings[0].exact:
            lines.append("In brackets: 95% confidence intervals. A lead is measured cave by cave.")
        return "\n".join(lines)

    _repr_pretty_ = as_printed


def _row(standing: Standing, lead: Difference | None) -> list[str]:
    decimals = 3 if standing.exact else 1

    def figure(value: float, interval: Interval) -> str:
        bounds = "" if standing.exact else " [{:.1f}, {:.1f}]".format(*interval)
        return f"{value:.{decimals}f}{bounds}"

    return [
        standing.agent,
        "all" if standing.exact else f"{standing.worlds:,}",
        figure(standing.mean, standing.mean_interval),
        f"{100 * standing.gold_rate:.{decimals}f}",
        f"{100 * standing.death_rate:.{decimals}f}",
        figure(*lead) if lead else "",
        f"{standing.seconds:.2f}",
    ]


def tournament(
    agents: Strategy | Iterable[Strategy] = STRATEGIES,
    caves: int | Iterable[Cave] = 1000,
    *,
    rules: Rules | RuleSet = "textbook",
    size: Size | None = None,
    seed: int = 0,
    exact: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Let each of `agents` play the given caves, or that many random ones.

    Random caves are those of `Cave.random` for `seed`, `seed + 1` and so on. With `exact`, all
    random caves of `size` are weighed instead: by default 4x4, and at most 16 cells. The work goes
    to `workers` cores (by default all) or to `executor`, which changes no result.
    `progress(done, total)` counts batches.
    """
    rules = as_rules(rules)
    listed = [agents] if isinstance(agents, str) else agents
    names = list(dict.fromkeys(one_of(name, STRATEGIES, "strategy") for name in listed))
    if not names:
        raise InputError("a tournament needs at least one agent")
    if isinstance(caves, Iterable) and (exact or size is not None):
        raise InputError(f"{'exact' if exact else 'size'} is for random caves, not for given ones")
    if exact:
        weigh = partial(_exact_standing, rules, sides(4 if size is None else size))
        standings = run_jobs(weigh, names, workers=workers, executor=executor, progress=progress)
    else:
        batches = _batches(caves, rules, size, seed)
        standings = []
        for number, name in enumerate(names):
            played = tally(
                WALK,
                BuiltIn(name),
                batches,
                [],
                workers=workers,
                executor=executor,
                progress=progress and partial(_report, progress, number, len(names)),
            )
            standings.append(_standing(name, played, rules.tries))
    return Tournament(rules, tuple(sorted(standings, key=lambda standing: -standing.mean)))


def _report(progress: Progress, number: int, agents: int, done: int, total: int) -> None:
    progress(number * total + done, agents * total)


def _batches(caves: int | Iterable[Cave], rules: Rules, size: Size | None, seed: int) -> list[Term]:
    if isinstance(caves, Iterable):
        listed, options = list(caves), rule_terms(rules)
        terms = [Term("walk", options, cave_term(cave)) for cave in listed]
        return listed_batches(terms, max((max(cave.size) for cave in listed), default=1))
    side = _LARGEST_USUAL_SIDE if size is None else max(sides(size))
    count, seed = whole_number(caves, "the number of caves"), whole_number(seed, "the seed")
    return seeded_batches(count, side, seed, draw_options(rules, size))


def _standing(name: str, played: Tally, tries: int) -> Standing:
    scores = tuple(total / tries if tries > 1 else total for total in played.counts)
    golds, deaths = (played.outcomes.count(outcome) / len(scores) for outcome in ("gold", "died"))
    return Standing(
        agent=name,
        worlds=len(scores),
        exact=False,
        mean=fmean(scores),
        mean_interval=mean_interval(scores),
        gold_rate=golds,
        death_rate=deaths,
        errors=played.errors,
        seconds=played.seconds,
        scores=scores,
        outcomes=played.outcomes,
    )


def _exact_standing(rules: Rules, size: tuple[int, int], name: str) -> Standing:
    start = time.perf_counter()
    reply = ask(GAME, "exact_score", [Term("strategy", Term(name)), *draw_options(rules, size)])
    places = size[0] * size[1] - 1
    return Standing(
        agent=name,
        worlds=places**2 * 2 ** (min(size) ** 2 - 1 if rules.name == "uci" else places),
        exact=True,
        mean=reply["mean"],
        mean_interval=(reply["mean"], reply["mean"]),
        gold_rate=reply["gold"],
        death_rate=reply["death"],
        errors=0,
        seconds=time.perf_counter() - start,
    )
