"""How often each strategy wins."""

from collections.abc import Iterator

from annita._core.intervals import mean_interval
from annita.wumpus import evaluate, evaluate_exactly
from bench.harness import Figure
from bench.prolog import measure

WORLDS = 20_000


def figures() -> Iterator[Figure]:
    for strategy, published in (("exercise", 51.2563), ("complete", 53.6177)):
        wins = round(100 * evaluate_exactly(strategy).win_rate, 4)
        yield Figure(f"{strategy}, exact at 4x4", wins, "%", at_least=published, at_most=published)
    [baseline] = measure("least_risky_rate(4)")
    yield Figure("always the least risky cell, exact at 4x4", 100 * baseline, "%")
    bold = evaluate_exactly("bold")
    detail = f"it dies in {100 * bold.death_rate:.4f} %"
    yield Figure("bold, exact at 4x4", 100 * bold.win_rate, "%", at_least=72.35, detail=detail)
    yield from map(_lead, (8, 16))


def _lead(size: int) -> Figure:
    ours = [outcome == "found" for outcome in evaluate("bold", WORLDS, size=size).outcomes]
    theirs = measure(f"least_risky_wins({size}, {WORLDS})")
    low, high = mean_interval([a - b for a, b in zip(ours, theirs, strict=True)])
    lead, margin = 50 * (high + low), 50 * (high - low)
    return Figure(
        f"bold's lead over the least risky cell at {size}x{size}, over its 95% margin",
        lead / margin,
        at_least=1,
        detail=f"{100 * sum(ours) / WORLDS:.2f} % against {100 * sum(theirs) / WORLDS:.2f} % on "
        f"{WORLDS:,} worlds: {lead:.2f} +- {margin:.2f} points, world by world",
    )
