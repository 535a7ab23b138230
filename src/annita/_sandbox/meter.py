"""The thread that holds a student's process to its limits.

Time is charged as CPU time plus the time spent asleep, so a busy machine changes no verdict.
"""

import subprocess
import threading
from contextlib import suppress
from typing import Literal, NamedTuple

from annita._base.parallel import POLL_SECONDS, stop_event
from annita._sandbox.launch import MEMORY_BYTES, end

# Prolog may have to finish growing its stacks before it can tell where it is.
_SECONDS_TO_TELL = 1.5


class Meter:
    """Ends `process` when it has `passed` a limit, but first makes the file `time_is_up`.

    `seconds` is the time charged since `allow`. The grader says when it `is_waiting`, and counts
    the `answers`.
    """

    def __init__(self, process: "subprocess.Popen[bytes]", time_is_up: str) -> None:
        self._process, self._time_is_up = process, time_is_up
        self.passed: Literal["time", "memory"] | None = None
        self.is_waiting, self.answers = False, 0
        self.allow(60)
        self._closed, self._stopped = threading.Event(), stop_event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def allow(self, seconds: float) -> None:
        self._period = _Period(seconds)

    @property
    def seconds(self) -> float:
        return self._period.charged

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _watch(self) -> None:
        seen, answers = None, 0
        while not self._closed.wait(POLL_SECONDS):
            period = self._period
            # Only the rare slow answer pays for a look at the process.
            if period is seen and self.is_waiting:
                self._charge(period, answers)
            seen, answers = period, self.answers
            if self.passed == "time":
                with suppress(OSError):
                    open(self._time_is_up, "x").close()
                self._closed.wait(_SECONDS_TO_TELL)
            if self.passed or self._stopped.is_set() or self._process.poll() is not None:
                end(self._process)
                return

    def _charge(self, period: "_Period", earlier_answers: int) -> None:
        usage = tree_usage(self._process.pid)
        if period.cpu_seconds is not None:
            computed = usage.cpu_seconds - period.cpu_seconds
            has_slept = not (computed or usage.wants_cpu) and self.answers == earlier_answers
            period.charged += POLL_SECONDS if has_slept else max(computed, 0)
        period.cpu_seconds = usage.cpu_seconds
        if period is self._period and self.is_waiting:
            if period.charged > period.allowed:
                self.passed = "time"
            elif usage.memory > MEMORY_BYTES:
                self.passed = "memory"


class _Period:
    def __init__(self, allowed: float) -> None:
        self.allowed, self.charged = allowed, 0.0
        self.cpu_seconds: float | None = None


class Usage(NamedTuple):
    cpu_seconds: float
    memory: int
    wants_cpu: bool


def tree_usage(pid: int) -> Usage:
    """Of a process with its descendants. Only Linux tells whether a thread waits for the CPU."""
    import psutil  # it would slow every start

    seconds, memory, states, processes = 0.0, 0, [], []
    with suppress(psutil.Error):
        processes = [root := psutil.Process(pid), *root.children(recursive=True)]
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
            memory = max(memory, process.memory_info().rss)
            if psutil.LINUX:
                states += [psutil.Process(thread.id).status() for thread in process.threads()]
    return Usage(seconds, memory, not {"running", "disk-sleep"}.isdisjoint(states))
