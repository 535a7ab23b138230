"""Other Python processes, for jobs that would wait for each other's GIL.

`multiprocessing` will not do: it would run the caller's script again, or fork Prolog's threads.
"""

import logging
import os
import pickle
import select
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeVar, cast

from annita._base.parallel import POLL_SECONDS, raise_if_stopped
from annita.errors import AnnitaError, SetupError

Result = TypeVar("Result")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Workers:
    """A context manager that keeps one process for each thread that calls."""

    def __init__(self) -> None:
        self._processes: dict[int, subprocess.Popen[bytes]] = {}

    def call(self, job: Callable[[], Result], is_needless: Callable[[], bool]) -> Result | None:
        """The result of a `job` that can be pickled, or None once it `is_needless`."""
        thread = threading.get_ident()
        if thread not in self._processes:
            self._processes[thread] = subprocess.Popen(
                [sys.executable, "-c", _SERVE, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,  # Ctrl-C is for the caller
            )
        process = self._processes[thread]
        jobs, results = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        try:
            pickle.dump(job, jobs)
            jobs.flush()
            while not select.select([results], [], [], POLL_SECONDS)[0]:
                raise_if_stopped()
                if is_needless():
                    _stop(self._processes.pop(thread))
                    return None
            result: Result | AnnitaError = pickle.load(results)
        except (EOFError, BrokenPipeError):
            _stop(self._processes.pop(thread))
            raise SetupError("a worker process has ended; is the machine out of memory?") from None
        if isinstance(result, AnnitaError):
            raise result
        return result

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes.values():
            _stop(process)


def _stop(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.communicate()


def serve() -> None:
    logging.disable()  # the caller has said it all
    threading.Thread(target=_end_with_caller, daemon=True).start()
    jobs = os.fdopen(0, "rb")
    while jobs.peek(1):
        job: Callable[[], Any] = pickle.load(jobs)
        try:
            result = job()
        except AnnitaError as error:
            result = error
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _end_with_caller() -> None:
    hang_up = select.poll()
    hang_up.register(0, 0)
    hang_up.poll()
    os._exit(0)
