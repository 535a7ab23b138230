"""A measured figure with its target, and the gauges that the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Container
from dataclasses import dataclass

# A process inherits its parent's peak memory, so a small Python starts the command.
_PEAK_OF_COMMAND = """import resource, subprocess, sys
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


@dataclass(frozen=True)
class Figure:
    """A `value`, as a rule a ratio to a baseline of the same run; `detail` has the raw numbers."""

    name: str
    value: float
    unit: str = "x"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        too_low = self.at_least is not None and self.value < self.at_least
        return too_high or too_low

    def __str__(self) -> str:
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        target = ", ".join(f"{word} {bound:g}" for word, bound in bounds if bound is not None)
        verdict = f" ({target}: {'MISSED' if self.missed else 'met'})" if target else ""
        value = f"{self.value:.4f}" if self.unit == "%" else f"{self.value:.4g}"
        detail = f"\n      {self.detail}" if self.detail else ""
        return f"  {self.name}: {value} {self.unit}{verdict}{detail}"


def all_times(*jobs: Callable[[], object], repeats: int = 5) -> list[list[float]]:
    """Each job's times in seconds. They take turns, so a busy moment hits all alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for own, job in zip(times, jobs, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return times


def best_times(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    return list(map(min, all_times(*jobs, repeats=repeats)))


def command_memory(*arguments: object, statuses: Container[int]) -> int:
    """The peak memory of an annita command in bytes. It must end with one of `statuses`."""
    command = [sys.executable, "-m", "annita", *map(str, arguments)]
    told = subprocess.check_output([sys.executable, "-c", _PEAK_OF_COMMAND, *command])
    status, kilobytes = map(int, told.split())
    if status not in statuses:
        raise RuntimeError(f"annita {arguments[0]} ended with status {status}")
    return kilobytes * 1024
