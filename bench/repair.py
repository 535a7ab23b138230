"""How many faulty attempts `annita check` repairs, and what that costs beside a correct one."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from bench.harness import Figure

ATTEMPTS = Path(__file__).parents[1] / "tests" / "agents" / "attempts"


def attempts() -> Iterator[tuple[int, str]]:
    """The number of mistakes and the text of each attempt.

    The correct ones come in between, so that a busy moment hits both kinds alike.
    """
    for number, line in enumerate((ATTEMPTS / "mistakes.tsv").read_text("utf-8").splitlines()):
        if not line.startswith("#"):
            name, *changes = line.replace("\\n", "\n").split("\t")
            text = (ATTEMPTS / f"{name}.pl").read_text("utf-8")
            if number % 5 == 0:
                yield 0, text
            for old, new in zip(changes[::2], changes[1::2], strict=True):
                text = text.replace(old.lstrip("*"), new, -1 if old[0] == "*" else 1)
            yield len(changes) // 2, text


def check(text: str) -> tuple[str, float]:
    """Whether the command found it "passed", "repaired" or "failed", and its CPU seconds."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "mine.pl")
        file.write_text(text, "utf-8")
        before = os.times()
        command = [sys.executable, "-m", "annita", "check", str(file), "--json"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return "passed" if report["passed"] else "repaired" if report["repair"] else "failed", seconds


def figures() -> Iterator[Figure]:
    results = [(mistakes, *check(text)) for mistakes, text in attempts()]
    correct = median(seconds for mistakes, _, seconds in results if not mistakes)
    for count, target in ((1, 80), (2, 40)):
        ends = [end for mistakes, end, _ in results if mistakes == count and end != "passed"]
        yield Figure(
            f"attempts with {count} mistake(s) that are repaired",
            100 * ends.count("repaired") / len(ends),
            "%",
            at_least=target,
            detail=f"{ends.count('repaired')} of {len(ends)}",
        )
    for name, wanted, pick, target in (
        ("the median repaired attempt", "repaired", median, 3),
        ("the slowest search that finds nothing", "failed", max, 20),
    ):
        seconds = pick([seconds for _, end, seconds in results if end == wanted] or [0])
        yield Figure(
            f"CPU time of {name}, over that of a correct one",
            seconds / correct,
            at_most=target,
            detail=f"{seconds:.1f} s against {correct:.1f} s",
        )
