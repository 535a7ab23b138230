"""What it costs to play a walking agent in a process of its own."""

import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from annita.walk import Agent, Cave, tournament
from bench.harness import Figure, all_times

CAVES = 10_000
# About as many as real agents take.
ACTIONS = 30
TRIVIAL = """
turns = iter(["left"] * {} + ["climb"])

def act(percept):
    return next(turns)
"""
ECHO = "import os\nwhile os.read(0, 100): os.write(1, b'action left\\n')"


def figures() -> Iterator[Figure]:
    caves = [Cave.random(seed=seed) for seed in range(100)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "trivial.py")
        file.write_text(TRIVIAL.format(ACTIONS - 1))
        agent = Agent(file)

        def play(count: int, workers: int) -> None:
            [plays] = tournament(agent, caves * (count // 100), workers=workers, yardsticks=False)
            assert set(plays.scores) == {-ACTIONS}

        # Two processes that share a core by luck exchange lines twice as fast, so the best of
        # several times would only compare luck.
        bare, one, two, few = (
            median(times)
            for times in all_times(
                partial(_exchange, CAVES * ACTIONS),
                partial(play, CAVES, 1),
                partial(play, CAVES, 2),
                partial(play, CAVES // 10, 1),
            )
        )
        detail = f"{one:.2f} s against {bare:.2f} s, for {CAVES:,} caves of {ACTIONS} actions"
        yield Figure("a trivial agent over a bare exchange", one / bare, at_most=2, detail=detail)
        yield Figure("two workers over one", one / two, at_least=1.6)
        yield Figure("ten times the caves", one / few, at_most=11)
        # From this many caves on, a batch grows no larger.
        small, large = (_peak_bytes(partial(play, count, 1)) for count in (16_000, 48_000))
        yield Figure(
            "memory for each further cave",
            (large - small) / 32_000,
            "bytes",
            at_most=64,
            detail=f"peaks of {small / 1e6:.1f} MB for 16,000, {large / 1e6:.1f} MB for 48,000",
        )


def _exchange(messages: int) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-S", "-c", ECHO], stdin=pipe, stdout=pipe) as echo:
        assert echo.stdin
        assert echo.stdout
        questions, answers = echo.stdin.fileno(), echo.stdout.fileno()
        for _ in range(messages):
            os.write(questions, b"percept 0 0 0 0 0\n")
            os.read(answers, 100)


def _peak_bytes(job: partial[None]) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
