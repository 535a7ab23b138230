"""A submission in a confined process of its own, which exchanges lines with us.

Its standard input and output carry the lines, and the end of its standard error is kept. Time is
charged as CPU time plus the time spent asleep, so a busy machine changes no verdict.
"""

import os
import select
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic

from annita._base.files import reason_of
from annita._base.parallel import POLL_SECONDS, raise_if_stopped
from annita._base.resources import PROLOG
from annita._sandbox.confinement import Command, Confine, confined
from annita._sandbox.hosting import NEW_OUTPUT, Trouble
from annita.errors import SetupError

_MEMORY_BYTES = 2 << 30
_FILE_BYTES = 256 << 20
_LINE_BYTES = 1 << 24
_READ_BYTES = 1 << 16
_OUTPUT_BYTES = 1000
_POLL_MILLISECONDS = round(1000 * POLL_SECONDS)
_INHERITED = ("SWI_HOME_DIR", "LD_LIBRARY_PATH")


class Late(Exception):
    """The process has used up its time."""


class Gone(Exception):
    """The process has ended. The text says how."""


class Process:
    """A context manager. However it ends, no process or scratch file is left.

    The `command` plays `file`, and may read `folder` but not the paths `withheld`. It works in
    the folder `scratch`. `seconds` is the time charged since `allow`.
    """

    def __init__(
        self,
        command: Command,
        *,
        file: Path,
        folder: Path,
        withheld: Iterable[Path] = (),
        confine: Confine = "auto",
    ) -> None:
        if not hasattr(select, "poll"):
            raise SetupError("this kind of submission cannot be run on Windows; use WSL")
        with ExitStack() as stack:
            try:
                self.scratch = os.path.realpath(tempfile.mkdtemp(prefix="annita-"))
                stack.callback(shutil.rmtree, self.scratch, ignore_errors=True)
                guard = stack.enter_context(_guard(self.scratch))
                words = confined(
                    command,
                    confine,
                    file=file,
                    folder=folder,
                    withheld=withheld,
                    scratch=self.scratch,
                )
                self._child = stack.enter_context(_start(words, self.scratch))
            except OSError as error:
                raise SetupError(
                    f"no process can be started for a submission: {reason_of(error)}; if the "
                    "temporary folder is full, make room there or set TMPDIR to another"
                ) from None
            stack.callback(self._kill, guard)
            os.write(_descriptor(guard.stdin), b"%d\n" % self._child.pid)
            _limit(self._child.pid)
            self._cleanup = stack.pop_all()
        pipes = self._child.stdin, self._child.stdout, self._child.stderr
        self._jobs, self._answers, self._prints = map(_descriptor, pipes)
        self._poll = select.poll()
        for pipe in (self._answers, self._prints):
            self._poll.register(pipe, select.POLLIN)
        for pipe in (self._jobs, self._prints):
            os.set_blocking(pipe, False)
        self._unsent = self._unread = self._printed = b""
        self.allow(0)

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    def _kill(self, guard: "subprocess.Popen[bytes]") -> None:
        self._signal(signal.SIGKILL)
        with suppress(OSError):
            os.write(_descriptor(guard.stdin), b"\nend\n")

    def _signal(self, number: int) -> None:
        with suppress(OSError):
            os.killpg(self._child.pid, number)

    def allow(self, seconds: float) -> None:
        """From now on, `receive` raises Late once this much time is charged."""
        self._allowed, self.seconds = seconds, 0.0
        self._used: float | None = None
        self._next_look = monotonic() + POLL_SECONDS

    def send(self, lines: bytes) -> None:
        """Never waits. If the process is gone, the next `receive` says so."""
        unsent = self._unsent + lines
        try:
            self._unsent = unsent[os.write(self._jobs, unsent) :]
        except BlockingIOError:
            self._unsent = unsent
        except OSError:
            self._unsent = b""

    def receive(self) -> bytes:
        """The next line, without its end. Raises Late or Gone."""
        while b"\n" not in self._unread:
            ready = self._poll.poll(1 if self._unsent else _POLL_MILLISECONDS)
            for pipe, _ in ready:
                if pipe == self._prints:
                    self._read_prints()
                elif part := os.read(pipe, _READ_BYTES):
                    self._unread = self._unread[-_LINE_BYTES:] + part
                else:
                    raise Gone(self._ending())
            if self._unsent:
                self.send(b"")
            if monotonic() > self._next_look:
                self._charge(ready)
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _charge(self, ready: list[tuple[int, int]]) -> None:
        """Only the rare slow answer pays for a look at the process."""
        raise_if_stopped()
        used, is_running = _group_usage(self._child.pid)
        # If it answered while we looked, it is waiting for us.
        was_silent = all(pipe == self._prints for pipe, _ in (*ready, *self._poll.poll(0)))
        computed = 0.0 if self._used is None else used - self._used
        waited = POLL_SECONDS if is_running is None or (was_silent and not is_running) else 0.0
        self.seconds += max(computed, waited)
        self._used, self._next_look = used, monotonic() + POLL_SECONDS
        if self.seconds > self._allowed:
            raise Late

    def _ending(self) -> str:
        try:
            status = self._child.wait(1)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        if status >= 0:
            return f"ended with exit status {status}"
        return f"was ended by a signal: {signal.strsignal(-status)}"

    def whereabouts(self) -> Trouble | None:
        """Where one of our own hosts is hanging, if it can still tell. This ends it."""
        self._signal(signal.SIGUSR2)
        self.allow(1.5)  # Prolog may first have to finish growing its stacks
        with suppress(Late, Gone):
            while (trouble := Trouble.parse(self.receive())) is None:
                pass
            return trouble
        return None

    def _read_prints(self) -> None:
        with suppress(BlockingIOError, KeyError):
            if part := os.read(self._prints, _READ_BYTES):
                self.keep_output(part)
            else:
                self._poll.unregister(self._prints)

    def keep_output(self, printed: bytes) -> None:
        self._printed = (self._printed + printed)[-_OUTPUT_BYTES:]

    def output(self) -> str:
        """The end of what was printed since the last `NEW_OUTPUT`."""
        self._read_prints()
        text = self._printed.decode(errors="replace").rpartition(NEW_OUTPUT)[2]
        return text.replace(self.scratch, ".")


def _descriptor(pipe: object) -> int:
    return int(pipe.fileno())  # type: ignore[attr-defined]


@contextmanager
def removed_if_killed(folder: Path) -> Iterator[None]:
    """For a folder that must go even if this process gets no chance to remove it."""
    with ExitStack() as stack:
        with suppress(OSError):  # there is no /bin/sh
            stack.callback(stack.enter_context(_guard(str(folder))).kill)
        yield


def _guard(scratch: str) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        ["/bin/sh", PROLOG / "wumpus/runner/guard.sh", scratch],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={"PATH": "/usr/bin:/bin"},
        start_new_session=True,
    )


def _start(words: list[str], scratch: str) -> "subprocess.Popen[bytes]":
    environment = {
        **dict.fromkeys(("HOME", "TMPDIR"), scratch),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PATH": "/usr/bin:/bin",
        "TERM": "xterm",
        "LC_ALL": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # or the order of a set of texts differs in each run
        "MPLBACKEND": "agg",
    }
    pipe = subprocess.PIPE
    return subprocess.Popen(
        words, 0, None, pipe, pipe, pipe, cwd=scratch, env=environment, start_new_session=True
    )


def _limit(pid: int) -> None:
    import resource

    for limit, most in (
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_DATA, _MEMORY_BYTES),
        (resource.RLIMIT_FSIZE, _FILE_BYTES),
    ):
        with suppress(AttributeError, OSError, ValueError):  # only Linux has prlimit
            resource.prlimit(pid, limit, (most, most))


def _group_usage(leader: int) -> tuple[float, bool | None]:
    """The CPU seconds of a process group, and whether it wants more. None if we cannot see."""
    ticks, states = 0, list[bytes]()
    for process, fields in _statuses(Path("/proc")):
        if int(fields[2]) == leader:
            ticks += sum(map(int, fields[11:15]))
            states += (thread[0] for _, thread in _statuses(process / "task"))
    return ticks / os.sysconf("SC_CLK_TCK"), b"R" in states or b"D" in states if states else None


def _statuses(folder: Path) -> list[tuple[Path, list[bytes]]]:
    """Each process or thread there, with the fields of its `stat` from the state on."""
    found = []
    with suppress(OSError):
        for entry in folder.glob("[0-9]*"):
            with suppress(OSError):
                if fields := (entry / "stat").read_bytes().rpartition(b")")[2].split():
                    found.append((entry, fields))
    return found
