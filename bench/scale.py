"""One search on a large board, beside the bare queries that it makes."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from annita.wumpus import World, search
from bench.harness import Figure, best_times, command_memory
from bench.prolog import measure

LARGEST = 2000


def figures() -> Iterator[Figure]:
    yield from _search()
    yield from map(_gambles, (632, 1000))
    yield from _command()
    yield _odds()


def _search() -> Iterator[Figure]:
    moves, lean, bare, exercise, complete = measure("scale(1000, 3)")
    yield Figure(
        "exercise on 1000x1000 with 1% pits, over a plain loop of its queries in a lean grid",
        exercise / lean,
        at_most=6,
        detail=f"{exercise:.2f} s against {lean:.2f} s, for {moves:,} moves",
    )
    yield Figure("over that loop in grid.pl", exercise / bare, at_most=4)
    yield Figure("complete over exercise", complete / exercise, at_most=1.5)
    ten_small, large = measure("growth(316, 1000, 5)")
    yield Figure("1000x1000 over 316x316, a tenth of the cells", 10 * large / ten_small, at_most=12)
    [kilobytes] = measure("peak_memory(1000)")
    yield Figure("peak memory on 1000x1000", kilobytes * 1024 / 1e6, "MB", at_most=500)


def _gambles(size: int) -> Figure:
    count, complete, bold = measure(f"gambles({size}, 2)")
    return Figure(
        f"bold over complete on {size}x{size}",
        bold / complete,
        at_most=2,
        detail=f"{bold:.2f} s against {complete:.2f} s, with {count} gambles",
    )


def _command() -> Iterator[Figure]:
    """The gold is on the last cell, and no pit lies near it or the start."""
    signs = random.Random(1).choices(".P", [99, 1], k=LARGEST * LARGEST)
    signs[: 3 * LARGEST] = signs[-3 * LARGEST :] = "." * 3 * LARGEST
    signs[LARGEST * LARGEST // 2], signs[-1] = "W", "G"
    rows = ("".join(signs[first : first + LARGEST]) for first in range(0, len(signs), LARGEST))
    with tempfile.TemporaryDirectory() as folder:
        world = Path(folder, "largest.grid")
        world.write_text("\n".join(rows))
        for options in (["-q"], [], ["--json"]):
            yield Figure(
                f"peak memory of `{' '.join(['annita search', *options])}` on {LARGEST}x{LARGEST}",
                command_memory("search", world, *options, statuses=[0]) / 1e6,
                "MB",
                at_most=1000,
            )


def _odds() -> Figure:
    """The slowest of several 64x64 boards, each with as long a frontier as play can give.

    The baseline is the slowest search, since on some boards `complete` is stuck at once.
    """
    measured = []
    for seed, p in enumerate([0.05, 0.08, 0.1, 0.12, 0.14] * 4):
        drawn = World.random(64, seed=seed, pit_probability=p)
        world = World(64, wumpus=drawn.wumpus, pits=drawn.pits)
        run = search(world, "bold", pit_probability=p)
        odds, careful = best_times(run.odds, lambda w=world: search(w, "complete"), repeats=2)
        measured.append((odds, careful, len(run.odds().estimated)))
    odds, careful, _ = map(max, zip(*measured, strict=True))
    return Figure(
        "all odds on 64x64, over a search (each the slowest of 20 boards)",
        odds / careful,
        detail=f"{odds:.3f} s; {sum(count for *_, count in measured)} cells estimated in all",
    )
