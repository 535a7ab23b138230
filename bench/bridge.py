"""The bridge's memory over many runs."""

import os
from collections.abc import Iterator
from pathlib import Path

from annita.wumpus import World, search
from bench.harness import Figure


def _resident_megabytes() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _play(seeds: range) -> None:
    for seed in seeds:
        run = search(World.random(seed=seed))
        if seed % 10 == 0:
            assert run.transcript
            assert run.steps[0].reason.text


def figures() -> Iterator[Figure]:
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
