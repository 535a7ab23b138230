"""Other Python processes, for jobs that would wait for each other's GIL.

`multiprocessing` would run the caller's script again, or fork Prolog's threads. loky imports from
the current folder, where students' files may be, and leaves semaphores behind when it is killed.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import Any, TypeVar

from annita._base.parallel import POLL_SECONDS, raise_if_stopped, stop_on
from annita.errors import SetupError

Result = TypeVar("Result")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Workers:
    """At most `count` processes, each started when it is first needed. Any thread may call."""

    def __init__(self, count: int) -> None:
        self._free = threading.Semaphore(count)
        self._readers = ThreadPoolExecutor(count)
        self._idle: list[Any] = [None] * count

    def call(self, job: Callable[[], Result], is_needless: Callable[[], bool]) -> Result | None:
        """The result of a `job` that can be pickled, or None once it `is_needless`."""
        while not self._free.acquire(timeout=POLL_SECONDS):
            raise_if_stopped()
        process, answer = self._idle.pop(), None
        try:
            process = process or _start()
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            reading = self._readers.submit(pickle.load, process.stdout)
            while not wait([reading], POLL_SECONDS).done:
                raise_if_stopped()
                if is_needless():
                    return None
            answer = reading.result()
        except (EOFError, OSError):
            raise SetupError("a worker process has ended; is the machine out of memory?") from None
        finally:
            self._idle.append(process if answer else _stop(process))
            self._free.release()
        result: Result = answer[0]
        if isinstance(result, Exception):
            raise result
        return result

    def close(self) -> None:
        for process in self._idle:
            _stop(process)
        self._readers.shutdown()


def _start() -> Any:
    # Ctrl-C is for the caller, so the worker gets a process group of its own.
    return subprocess.Popen(
        [sys.executable, "-c", _SERVE, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _stop(process: Any) -> Any:
    if process:
        with suppress(OSError):
            process.stdin.close()
        process.wait()
        process.stdout.close()


def serve() -> None:
    """When its input ends, as by the caller's death, the worker clears up its job and ends."""
    logging.disable()  # the caller has given each warning already
    jobs, stop = os.fdopen(os.dup(0), "rb"), threading.Event()
    # On Windows, loading a library waits for as long as another thread reads standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with ThreadPoolExecutor(1, initializer=stop_on, initargs=(stop,)) as thread:
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    thread.submit(_answer, pickle.load(jobs))
        finally:
            stop.set()
    os._exit(0)


def _answer(job: Callable[[], object]) -> None:
    try:
        answer = pickle.dumps([job()])
    except Exception as error:
        answer = pickle.dumps([error])
    sys.stdout.buffer.write(answer)
    sys.stdout.buffer.flush()
