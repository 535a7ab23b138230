"""Running jobs side by side, so that Ctrl-C or an error stops them all at once.

The jobs wait on Prolog, which runs without the GIL, so threads use every core. Python delivers
Ctrl-C to the main thread only: whatever waits in a job polls `raise_if_stopped`.

A ThreadPoolExecutor will not do: Ctrl-C inside its `submit` or `wait` can leave a lock held, and
the pool hung. Here the main thread shares only queues with the others.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from annita.errors import InputError

Job = TypeVar("Job")
Result = TypeVar("Result")
Progress = Callable[[int, int], object]

POLL_SECONDS = 0.05

_thread = threading.local()
_NEVER = threading.Event()


def core_count(workers: int | None = None) -> int:
    """The number of `workers`, or by default one for each core."""
    if workers is not None:
        if workers < 1:
            raise InputError(f"the number of workers is {workers}; it must be at least 1")
        return workers
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def stop_on(stop: threading.Event) -> None:
    """From now on, `raise_if_stopped` in this thread goes by `stop`."""
    _thread.stop = stop


def stop_event() -> threading.Event:
    """What is set once the batch of this thread's job has been given up."""
    return getattr(_thread, "stop", _NEVER)


def raise_if_stopped() -> None:
    """In a job of `run_jobs`: raise KeyboardInterrupt once the batch has been given up."""
    if stop_event().is_set():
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
        return _run_in_executor(executor, work, jobs, progress)
    stop = threading.Event()
    waiting = deque(enumerate(jobs))
    finished: SimpleQueue[tuple[int, Future[Result]]] = SimpleQueue()

    def serve() -> None:
        stop_on(stop)
        while not stop.is_set():
            try:
                index, job = waiting.popleft()
            except IndexError:
                return
            outcome: Future[Result] = Future()
            try:
                outcome.set_result(work(job))
            except BaseException as error:
                outcome.set_exception(error)
            finished.put((index, outcome))

    count = min(core_count(workers), len(jobs))
    threads = [threading.Thread(target=serve, daemon=True) for _ in range(count)]
    try:
        for thread in threads:
            thread.start()
        return _collect(finished, len(jobs), progress)
    finally:
        stop.set()
        for thread in filter(threading.Thread.is_alive, threads):
            thread.join()


def _run_in_executor(
    executor: Executor,
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    progress: Progress | None,
) -> list[Result]:
    finished: SimpleQueue[tuple[int, Future[Result]]] = SimpleQueue()
    futures = []

    def announce(index: int, future: Future[Result]) -> None:
        finished.put((index, future))

    try:
        for index, job in enumerate(jobs):
            futures.append(executor.submit(work, job))
            futures[-1].add_done_callback(partial(announce, index))
        return _collect(finished, len(jobs), progress)
    finally:
        for future in futures:
            future.cancel()


def _collect(
    finished: SimpleQueue[tuple[int, Future[Result]]], total: int, progress: Progress | None
) -> list[Result]:
    results: dict[int, Result] = {}
    while True:
        if progress is not None:
            progress(len(results), total)
        if len(results) == total:
            return [results[index] for index in range(total)]
        raise_if_stopped()  # a job may run jobs of its own
        with suppress(Empty):
            index, future = finished.get(timeout=2 * POLL_SECONDS)
            results[index] = future.result()
