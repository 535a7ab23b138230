"""The files that the tests share, and plain swipl to compare with."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from annita import testing

ROOT = Path(__file__).resolve().parents[2]
PROLOG = ROOT / "prolog"
GRIDS = ROOT / "grids"
AGENTS = ROOT / "tests" / "agents"
SOLUTION = PROLOG / "examples" / "solution.pl"
NAMED = [fixture.path for fixture in testing.worlds()]

TRANSCRIPT = (ROOT / "tests" / "transcript.txt").read_text()


def windows_lacks(what):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows has no {what}")


needs_scripts = windows_lacks("scripts that start with #!")
needs_fork = windows_lacks("fork")
needs_byte_names = windows_lacks("file names that are not Unicode")


def in_terminal(arguments, **options):
    """Python with these arguments, at a terminal that the test reads and types in."""
    if sys.platform == "win32":
        pytest.skip("Windows has no Unix pseudo-terminals")
    import pexpect

    return pexpect.spawn(sys.executable, arguments, **options)


# What students do to a correct agent: this text of the model solution becomes that one.
_START = "explore(N, Known, [], ready, Plaats)"
_TWISTS = {
    "encoding": ("% The exercise's", ":- encoding(utf8).\n%"),
    "in-thread": (_START, f"first_solution(Plaats, [{_START}], [])"),
    "chatty": ("    append(", "    print(Known), nl, append("),
    "slow": (_START, f"(between(1, 1_200_000, _), fail ; true), {_START}"),
    "thread-at-load": (
        "% search(",
        ":- thread_create(thread_get_message(_), _, [detached(true)]).\n%",
    ),
}


def twisted_solution(name, folder):
    plain, twisted = _TWISTS[name]
    before, after = SOLUTION.read_text().split(plain)
    path = folder / f"{name}.pl"
    path.write_text(before + twisted + after)
    return path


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
