"""The files that the tests share, and plain swipl to compare with."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROLOG = ROOT / "prolog"
GRIDS = ROOT / "grids"
AGENTS = ROOT / "tests" / "agents"
SOLUTION = PROLOG / "examples" / "solution.pl"
NAMED = sorted(GRIDS.glob("*.grid"))
MALFORMED = sorted(GRIDS.glob("malformed/*.grid"))

TRANSCRIPT = (ROOT / "tests" / "transcript.txt").read_text()


def expected_words(path, key):
    """The words after `#: KEY` in a fixture."""
    lines = [line.split() for line in path.read_text().splitlines()]
    return [word for line in lines if line[:2] == ["#:", key] for word in line[2:]]


def run_words(run):
    moves = [
        f"{'shoot:' * (step.action == 'shoot')}{step.cell[0]},{step.cell[1]}" for step in run.steps
    ]
    return [*moves, run.outcome]


def swipl(goal, *files, cwd=ROOT):
    strict = ["-f", "none", "--on-error=status", "--on-warning=status"]
    command = ["swipl", *strict, "-g", goal, "-t", "halt", *map(str, files)]
    return _finished(command, cwd=cwd)


def python(code, *, cwd=None, **environment):
    return _finished([sys.executable, "-c", code], cwd=cwd, env=os.environ | environment)


def _finished(command, **options):
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120, **options
    )
