"""Tiles: speed beside a bare edge count, and growth with the number of tiles."""

import math
import tempfile
import tracemalloc
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from annita.testing import FIXTURES
from annita.tiles import assemble, corners, cut
from bench.harness import Figure, best_times

# Linear growth is 1 a tile; quadratic growth would be 9.8.
LINEAR = 1.5


def figures() -> Iterator[Figure]:
    yield from _speed()
    yield from _growth()


def edge_count(path: Path) -> int:
    """The usual short solution: it checks nothing and assembles nothing."""
    edges = {}
    for block in path.read_text().strip().split("\n\n"):
        heading, *rows = block.split("\n")
        pixels, size = "".join(rows), len(rows)
        sides = rows[0], rows[-1], pixels[::size], pixels[size - 1 :: size]
        edges[int(heading[5:-1])] = [min(side, side[::-1]) for side in sides]
    seen = Counter(edge for four in edges.values() for edge in four)
    return math.prod(id_ for id_, four in edges.items() if sum(seen[e] == 1 for e in four) == 2)


def _everything(path: Path) -> tuple[int, int]:
    assembly = assemble(path)
    return assembly.corners, assembly.roughness


def _speed() -> Iterator[Figure]:
    path = FIXTURES / "tiles" / "plain.txt"
    if not edge_count(path) == corners(path) == _everything(path)[0]:
        raise RuntimeError("the solvers disagree")
    jobs = [partial(job, path) for job in (edge_count, corners, _everything)]
    baseline, *times = best_times(*jobs, repeats=300)
    for name, time, target in zip(("corners", "everything"), times, (2.5, 6), strict=True):
        yield Figure(
            f"{name} on 144 tiles, over a bare edge count",
            time / baseline,
            at_most=target,
            detail=f"{time * 1e3:.2f} ms against {baseline * 1e3:.2f} ms",
        )


def _growth() -> Iterator[Figure]:
    few, many = 1024, 10_000
    with tempfile.TemporaryDirectory() as folder:
        jobs = [partial(_everything, _puzzle_file(Path(folder), count)) for count in (few, many)]
        times = best_times(*jobs)
        peaks = [_peak_bytes(job) / 2**20 for job in jobs]
    for name, (small, large), unit in ("time", times, "s"), ("peak memory", peaks, "MiB"):
        yield Figure(
            f"{name} a tile at {many:,} tiles of 32×32, over that at {few:,}",
            (large / many) / (small / few),
            at_most=LINEAR,
            detail=f"{large:.3g} {unit} against {small:.3g} {unit} in all",
        )


def _puzzle_file(folder: Path, count: int) -> Path:
    pixels = 30 * math.isqrt(count)
    image = np.random.default_rng(count).random((pixels, pixels)) < 0.4
    path = folder / f"{count}.txt"
    cut(image, tile_size=32, seed=count).write(path)
    return path


def _peak_bytes(job: partial[tuple[int, int]]) -> int:
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
