"""Running jobs side by side, so that Ctrl-C or an error stops them all at once.

The jobs wait on Prolog, which runs without the GIL, so threads use every core. Python delivers
Ctrl-C to the main thread only: whatever waits in a job polls `raise_if_stopped`.
"""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from annita.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[int, int], object]

POLL_SECONDS = 0.05

_thread = threading.local()


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def raise_if_stopped() -> None:
    """In a job of `run_jobs`: raise KeyboardInterrupt once the batch has been given up."""
    stop: threading.Event | None = getattr(_thread, "stop", None)
    if stop is not None and stop.is_set():
        raise KeyboardInterrupt


def run_jobs(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Result]:
    """`work` of each job, in the order of `jobs`; `progress(done, total)` hears of each."""
    if executor is not None:
        return _gather(executor, work, jobs, progress)
    if workers is not None and workers < 1:
        raise InputError(f"the number of workers is {workers}; it must be at least 1")
    stop = threading.Event()
    with ThreadPoolExecutor(
        workers or core_count(), initializer=setattr, initargs=(_thread, "stop", stop)
    ) as pool:
        try:
            return _gather(pool, work, jobs, progress)
        finally:
            stop.set()


def _gather(
    executor: Executor,
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    progress: Progress | None,
) -> list[Result]:
    futures: list[Future[Result]] = []
    try:
        futures.extend(executor.submit(work, job) for job in jobs)
        pending = set(futures)
        while pending:
            if progress is not None:
                progress(len(jobs) - len(pending), len(jobs))
            done, pending = wait(pending, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
        if progress is not None:
            progress(len(jobs), len(jobs))
        return [future.result() for future in futures]
    finally:
        for future in futures:
            future.cancel()
