"""One search on a large board, beside the bare queries that it makes."""

from collections.abc import Iterator

from annita.wumpus import World, search
from bench.harness import Figure, best_times
from bench.prolog import measure


def figures() -> Iterator[Figure]:
    moves, bare, exercise, complete = measure("scale(1000, 3)")
    yield Figure(
        "exercise on 1000x1000 with 1% pits, over a bare loop of its queries",
        exercise / bare,
        at_most=4,
        detail=f"{exercise:.2f} s against {bare:.2f} s, for {moves:,} moves",
    )
    yield Figure("complete over exercise", complete / exercise, at_most=1.5)
    few_moves, _, small, _ = measure("scale(316, 5)")
    yield Figure(
        "1000x1000 over 316x316, a tenth of the cells",
        exercise / small,
        at_most=12,
        detail=f"{moves / few_moves:.1f} times the moves",
    )
    [kilobytes] = measure("peak_memory(1000)")
    yield Figure("peak memory on 1000x1000", kilobytes * 1024 / 1e6, "MB", at_most=500)
    yield _odds()


def _odds() -> Figure:
    """The slowest of several 64x64 boards, each with as long a frontier as play can give."""
    measured = []
    for seed, p in enumerate([0.05, 0.08, 0.1, 0.12, 0.14] * 4):
        drawn = World.random(64, seed=seed, pit_probability=p)
        world = World(64, wumpus=drawn.wumpus, pits=drawn.pits)
        run = search(world, "bold", pit_probability=p)
        odds, careful = best_times(run.odds, lambda w=world: search(w, "complete"), repeats=2)
        measured.append((odds, careful, len(run.odds().estimated)))
    odds, careful, _ = max(measured)
    return Figure(
        "all odds on 64x64, over a search of that board (the slowest of 20)",
        odds / careful,
        detail=f"{odds:.3f} s; {sum(count for *_, count in measured)} cells estimated in all",
    )
