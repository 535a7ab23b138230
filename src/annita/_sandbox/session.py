"""Exchanging lines with a student's program, which runs in a process of its own.

Its standard input and output carry the lines, and the end of its standard error is kept.
"""

import os
import shutil
import signal
import subprocess
import threading
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from queue import SimpleQueue
from typing import IO, cast

from annita._base.files import reason_of
from annita._base.parallel import raise_if_stopped
from annita._sandbox.hosting import NEW_OUTPUT, TIME_IS_UP
from annita._sandbox.launch import launched
from annita._sandbox.meter import Meter
from annita._sandbox.program import Command, Program, Scratch
from annita.errors import SetupError

_LINE_BYTES = 1 << 24
_READ_BYTES = 1 << 16
_OUTPUT_BYTES = 1000
# Prolog on Windows cannot kill its own process.
_END_ME = b"end_me."


@dataclass
class Breakdown(Exception):
    """What went wrong in a student's process, where, and the end of what it printed.

    The `kind` is "error", "timeout", or one of the host's own. `ended` tells that the process is
    gone, and `exited` that it went without a word.
    """

    kind: str
    message: str
    file: str = ""
    line: int = 0
    function: str = ""
    source: str = ""
    output: str = ""
    ended: bool = False
    exited: bool = False


class Session:
    """Runs `program` in `host`. After `close`, no process or scratch file is left.

    A breakdown may end the process, and then `start` makes a new one.
    """

    def __init__(self, host: Command, program: Program) -> None:
        self._host, self._program = host, program
        self._running = ExitStack()
        self.is_running = False
        self._scratch: Scratch | None = None

    def start(self) -> None:
        self.stop()
        rights = self._program.rights(self._host)
        try:
            if self._scratch is None:
                self._scratch = Scratch(self._program)
                self._scratch.fill()
            self._scratch.restore()
            self._prints = _Prints()
            self._running.callback(self._prints.close)
            launch = launched(self._host.words, rights, self._scratch.path, self._prints.pipe)
            self._process = self._running.enter_context(launch)
        except OSError as error:
            raise SetupError(
                f"no process can be started for a submission: {reason_of(error)}; if the "
                "temporary folder is full, make room there or set TMPDIR to another"
            ) from None
        self.meter = Meter(self._process, os.path.join(self._scratch.path, TIME_IS_UP))
        self._running.callback(self.meter.close)
        pipes = self._process.stdin, self._process.stdout
        self._jobs, self._answers = (cast(IO[bytes], pipe).fileno() for pipe in pipes)
        self._unread, self.is_running = b"", True

    def start_host(self, settings: bytes) -> None:
        """Start one of our own hosts. Until it answers, no time or error is the student's."""
        self.start()
        try:
            self.ask(settings + b"\n")
        except Breakdown as breakdown:
            printed = " ".join(breakdown.output.split()[-30:])
            said = printed or breakdown.message or "it gave no answer in time"
            raise SetupError(f"the process for a submission does not start: {said}") from None

    def stop(self) -> None:
        self.is_running = False
        self._running.close()

    def close(self) -> None:
        try:
            self.stop()
        finally:
            if self._scratch:
                self._scratch.remove()

    def keep_files(self) -> None:
        """Once the program has loaded: take its files as those with which each play starts."""
        assert self._scratch
        self._scratch.keep()

    def restore_files(self) -> None:
        assert self._scratch
        self._scratch.restore()

    def ask(self, lines: bytes = b"") -> bytes:
        """Send `lines`, and return the next line that comes, without its end. Raises Breakdown."""
        self.meter.is_waiting = True
        try:
            while lines:
                lines = lines[os.write(self._jobs, lines) :]
        except OSError:  # it has ended, and may have said why
            pass
        while b"\n" not in self._unread:
            if not (part := os.read(self._answers, _READ_BYTES)):
                raise self._ending()
            self._unread = self._unread[-_LINE_BYTES:] + part
        self.meter.is_waiting = False
        self.meter.answers += 1
        line, _, self._unread = self._unread.partition(b"\n")
        if line.startswith((b"breakdown\t", _END_ME)) or self.meter.passed:
            return self._unless_broken(line)
        return line

    def _unless_broken(self, line: bytes) -> bytes:
        match line.decode(errors="replace").split("\t"):
            case ["breakdown", kind, message, file, number, function, source] if number.isdecimal():
                told = Breakdown(kind, message, file, int(number[:9]), function, source)
                if self.meter.passed:
                    raise self.abort(replace(told, kind="timeout"))
                raise self._completed(told)
        if self.meter.passed:
            raise self._ending()
        if line == _END_ME:
            raise self.abort(Breakdown("error", "Its process ended.", exited=True))
        return line

    def _ending(self) -> Breakdown:
        raise_if_stopped()
        if self.meter.passed == "time":
            return self.abort(Breakdown("timeout", ""))
        if self.meter.passed == "memory":
            return self.abort(Breakdown("error", "It ran out of memory."))
        try:
            status = self._process.wait(1)
            how = f"ended with exit status {status}"
            if status < 0:
                how = f"was ended by a signal: {signal.strsignal(-status)}"
        except subprocess.TimeoutExpired:
            how = "closed its standard output"
        return self.abort(Breakdown("error", f"Its process {how}.", exited=True))

    def abort(self, breakdown: Breakdown) -> Breakdown:
        """End the process because of `breakdown`, which is returned with the output."""
        try:
            return self._completed(replace(breakdown, ended=True))
        finally:
            self.stop()

    def _completed(self, told: Breakdown) -> Breakdown:
        assert self._scratch
        if shutil.disk_usage(self._scratch.path).free < 1 << 20:
            raise SetupError("the temporary folder is full; make room, or set TMPDIR to another")
        return replace(told, message=self._relative(told.message), output=self.output())

    def keep_output(self, printed: bytes) -> None:
        """Count this among its prints."""
        os.write(self._prints.pipe, printed[-_OUTPUT_BYTES:])

    def output(self) -> str:
        """The end of what was printed since the last `NEW_OUTPUT`."""
        printed = self._prints.last().decode(errors="replace").rpartition(NEW_OUTPUT)[2]
        return self._relative(printed.replace("\r\n", "\n"))

    def _relative(self, text: str) -> str:
        """Paths count from the program's folder, so that they are the same in every run."""
        assert self._scratch
        for folder in (self._scratch.path, str(self._program.file.parent)):
            for spelling in (folder, repr(folder)[1:-1], folder.replace(os.sep, "/")):
                for separator in ("/", "\\\\", "\\"):
                    text = text.replace(spelling + separator, "")
        return text.replace(self._scratch.path, ".")


class _Prints:
    """A pipe that a thread keeps empty, so that printing never holds a program up."""

    def __init__(self) -> None:
        reading, self.pipe = os.pipe()
        self._mark = os.urandom(8).hex().encode()
        self._tails: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._read, args=[reading], daemon=True).start()

    def _read(self, pipe: int) -> None:
        tail = b""
        with open(pipe, "rb", 0) as stream, suppress(OSError):
            while part := stream.read(_READ_BYTES):
                before, mark, after = (tail + part).partition(self._mark)
                if mark:
                    self._tails.put(before[-_OUTPUT_BYTES:])
                tail = (before + after)[-2 * _OUTPUT_BYTES :]

    def last(self) -> bytes:
        """The end of all that was printed until now. A mark shows when the thread has read it."""
        os.write(self.pipe, self._mark)
        return self._tails.get()

    def close(self) -> None:
        os.close(self.pipe)
