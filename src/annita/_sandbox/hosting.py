"""A host's side of the pipes to `Session`, inside the process of a student's Python."""

import _thread
import os
import sys
from collections.abc import Callable, Iterable
from io import TextIOWrapper
from types import CodeType
from typing import NamedTuple

# Printed to say that the output so far belongs to an earlier job.
NEW_OUTPUT = "\x1e"
# The grader makes this file in the scratch folder when the time is up.
TIME_IS_UP = ".time-is-up"

# Each call's code and line, the innermost first.
Stack = Iterable[tuple[CodeType, int]]


class Place(NamedTuple):
    """A line of a student's code. The `file` counts from their folder; 0 is no line."""

    file: str = ""
    line: int = 0
    function: str = ""
    source: str = ""


class Channel:
    """The pipes, moved away from `print` and `input`."""

    def __init__(self, prints_at_once: bool = False) -> None:
        self._prints_at_once = prints_at_once
        self._time_is_up = os.path.abspath(TIME_IS_UP)
        self.lines = os.fdopen(os.dup(0), "rb")
        self.answers = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._open_output()

    def _open_output(self) -> None:
        at_once = self._prints_at_once
        pipe = os.fdopen(os.dup(2), "wb", 0 if at_once else -1)
        self._output = TextIOWrapper(pipe, "utf-8", "backslashreplace", "\n", write_through=at_once)
        sys.stdout = sys.stderr = self._output

    def send(self, line: bytes) -> None:
        while line:
            line = line[os.write(self.answers, line) :]

    def new_output(self) -> None:
        """What was printed before is no part of the next report."""
        try:
            self._output.write(NEW_OUTPUT)
            sys.stdout = sys.stderr = self._output
        except ValueError:  # the student closed it
            self._open_output()

    def flush_output(self) -> None:
        try:  # noqa: SIM105 - contextlib would slow every start
            self._output.flush()
        except (OSError, ValueError, RuntimeError):
            pass

    def report(self, kind: str, message: str, place: Place) -> None:
        """Tell of a breakdown, in place of an answer."""
        self.flush_output()
        fields = (" ".join(str(field).split())[:500] for field in (kind, message, *place))
        self.send("\t".join(["breakdown", *fields]).encode(errors="backslashreplace") + b"\n")

    def start_watchdog(self, place_of: Callable[[Stack], Place]) -> Callable[[], None]:
        """When the time is up, tell where this thread is, and end. Returns what stops it.

        An exception would not do, since the student may catch it.
        """
        watched, stopped = _thread.get_ident(), _thread.allocate_lock()
        stopped.acquire()

        def watch() -> None:
            while not os.path.exists(self._time_is_up):
                if stopped.acquire(timeout=0.05):
                    return
            frame, stack = sys._current_frames().get(watched), []
            while frame is not None:
                stack.append((frame.f_code, frame.f_lineno))
                frame = frame.f_back
            self.report("timeout", "", place_of(stack))
            os._exit(0)

        _thread.start_new_thread(watch, ())
        return stopped.release
