"""Starting and ending a student's process, on each system.

On Linux, the launcher in `prolog/wumpus/runner/` limits and confines it.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from annita._sandbox.confinement import LAUNCHER

MEMORY_BYTES = 2 << 30

_FILE_BYTES = 256 << 20
_INHERITED = ("SWI_HOME_DIR", "LD_LIBRARY_PATH", "SYSTEMROOT")
_REMOVER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def launched(
    words: Sequence[str], rights: Sequence[str], scratch: str, prints: int
) -> Iterator["subprocess.Popen[bytes]"]:
    """A process that works in `scratch`. Afterwards it is ended, with all that it has started.

    With `rights`, as the launcher reads them, it is confined. `prints` is its standard error.
    """
    if sys.platform == "linux":
        limits = "limits", str(MEMORY_BYTES), str(_FILE_BYTES)
        words = [*LAUNCHER, "scratch", scratch, *limits, *rights, "--", *words]
    process = subprocess.Popen(
        words,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=prints,
        cwd=scratch,
        env=_environment(scratch),
        # Ctrl-C is for us, and must not look like the program's own end.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    with process:
        try:
            if sys.platform == "win32":
                _join_job(process)
            yield process
        finally:
            end(process)


if sys.platform == "win32":
    import _winapi
    import ctypes

    _jobs: dict[int, int] = {}

    def _join_job(process: "subprocess.Popen[bytes]") -> None:
        """Windows ends all processes of such a job when we close it, or are killed."""
        kernel, handle = ctypes.windll.kernel32, ctypes.c_void_p
        job = _jobs[process.pid] = kernel.CreateJobObjectW(None, None)
        limits = ctypes.create_string_buffer(144 if sys.maxsize > 1 << 32 else 112)
        limits[16:20] = (0x2000).to_bytes(4, "little")  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(handle(job), 9, limits, len(limits))
        kernel.AssignProcessToJobObject(handle(job), handle(process._handle))

    def end(process: "subprocess.Popen[bytes]") -> None:
        """End it, and all that it has started."""
        if job := _jobs.pop(process.pid, None):
            _winapi.CloseHandle(job)
        process.kill()

else:

    def end(process: "subprocess.Popen[bytes]") -> None:
        """End it, and all that it has started. The launcher also finds what left the group."""
        if sys.platform == "linux":
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)


def _environment(scratch: str) -> dict[str, str]:
    return {
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"), scratch),
        **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "PYTHONUTF8"), "1"),
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        # Windows finds a program's libraries through the PATH.
        "PATH": os.environ.get("PATH", "") if sys.platform == "win32" else "/usr/bin:/bin",
        "TERM": "xterm",
        "LC_ALL": "C.UTF-8",
        "PYTHONHASHSEED": "0",  # or the order of a set of texts differs in each run
        "MPLBACKEND": "agg",
    }


@contextmanager
def removed_if_killed(folder: Path) -> Iterator[None]:
    """For a folder that must go even if this process gets no chance to remove it."""
    # On Windows a venv's Python only starts the real one, which stays if we kill it just then.
    python = getattr(sys, "_base_executable", sys.executable)
    words = [python, "-I", "-S", "-c", _REMOVER, str(folder)]
    pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
    with subprocess.Popen(
        words, stdin=pipe, stdout=nothing, stderr=nothing, start_new_session=True
    ) as remover:
        try:
            yield
        finally:
            remover.kill()
