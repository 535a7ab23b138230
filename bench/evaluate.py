"""What Python adds to a batch of worlds, and what a second core takes off."""

from collections.abc import Iterator
from functools import partial

from annita.wumpus import evaluate
from bench.harness import Figure, best_times
from bench.prolog import measure

WORLDS = 50_000


def figures() -> Iterator[Figure]:
    batch = partial(evaluate, "exercise", WORLDS)
    one, two = best_times(partial(batch, workers=1), partial(batch, workers=2), repeats=3)
    wins, plain = min(measure(f"batch(4, {WORLDS})") for _ in range(3))
    assert wins == batch().outcomes.count("found"), "both must play the same worlds"
    yield Figure(
        f"{WORLDS:,} worlds from Python on one core, over plain swipl",
        one / plain,
        at_most=1.5,
        detail=f"{one:.2f} s against {plain:.2f} s",
    )
    yield Figure("two workers' speed over one's", one / two, at_least=1.6)
