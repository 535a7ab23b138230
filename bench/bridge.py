"""The bridge's time to start, and its memory over many runs."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from annita.wumpus import World, search
from bench.harness import Figure, best_times

BARE_QUERY = "from pyswip import Prolog; list(Prolog.query('X = 1'))"
FIRST_SEARCH = """from annita.wumpus import World, search
assert search(World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))).gold == (0, 3)"""


def _resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _play(seeds: range) -> None:
    for seed in seeds:
        run = search(World.random(seed=seed))
        if seed % 10 == 0:
            assert run.transcript
            assert run.steps[0].reason.text


def _first_search() -> Figure:
    """Both run from compiled bytecode, as after a pip install."""
    with tempfile.TemporaryDirectory() as cache:
        settings = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        run = partial(subprocess.run, env=settings, check=True)
        jobs = [partial(run, [sys.executable, "-c", code]) for code in (BARE_QUERY, FIRST_SEARCH)]
        bare, ours = best_times(*jobs, repeats=15)
    return Figure(
        "a new process and its first search, over one with a bare pyswip query",
        ours / bare,
        at_most=3,
        detail=f"{ours:.2f} s against {bare:.2f} s",
    )


def figures() -> Iterator[Figure]:
    yield _first_search()
    _play(range(5000))
    before = _resident_megabytes()
    _play(range(5000, 105_000))
    after = _resident_megabytes()
    yield Figure(
        "memory after 100,000 more runs in different worlds, over that after 5,000",
        after / before,
        at_most=1.02,
        detail=f"{after:.1f} MB against {before:.1f} MB",
    )
