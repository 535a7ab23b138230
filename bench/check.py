"""Checking a correct agent, beside starting a swipl for each world of the suite."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from annita._engine import ask
from annita.check import export_dodona
from bench.harness import Figure, best_times


def figures() -> Iterator[Figure]:
    worlds = ask("check", "suite", 0)
    with tempfile.TemporaryDirectory() as folder:
        export_dodona(folder)
        workdir = Path(folder, "workdir")
        solution = Path(folder, "solution", "solution.pl").rename(workdir / "solution.pl")

        def check() -> None:
            command = [sys.executable, "-m", "annita", "check", solution]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

        def one_swipl_each() -> None:
            for entry in worlds:
                goal = (
                    f"W = {entry['term']}, grid:set_debug(false), grid:set_world(W), "
                    "arg(1, W, N), ignore(search(N, _))"
                )
                command = ["swipl", "-f", "none", "-g", goal, "-t", "halt", solution]
                subprocess.run(command, check=True, cwd=workdir)

        ours, baseline = best_times(check, one_swipl_each, repeats=2)
    yield Figure(
        f"speed of the whole `annita check` over one swipl for each of {len(worlds)} worlds",
        baseline / ours,
        detail=f"{ours:.2f} s against {baseline:.2f} s, which audits nothing",
    )
