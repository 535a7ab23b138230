"""Requests to the Prolog library, from any thread.

Prolog runs in threads of its own, one engine each and at most one for each core. A caller only
waits, so Ctrl-C reaches it as usual, and it then aborts its request.
"""

import itertools
import json
import os
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from annita._parallel import POLL_SECONDS, core_count, raise_if_stopped
from annita.errors import InputError, PrologError
from annita.wumpus._native import NativeProlog
from annita.wumpus._terms import Term, Value, encode

Result = TypeVar("Result")


class _Engine:
    """A thread with a Prolog engine. It is a daemon, so that it never holds up an exit."""

    def __init__(self) -> None:
        self.number = 0
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()
        threading.Thread(target=self._work, name="annita-prolog", daemon=True).start()

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._jobs.put((job, future))
        return future

    def _work(self) -> None:
        while True:
            job, future = self._jobs.get()
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
            del job, future  # or the last reply would stay in memory


class _Bridge:
    def __init__(self) -> None:
        self._prolog: NativeProlog | None = None
        self._tickets = itertools.count()
        self.forget_threads()

    def forget_threads(self) -> None:
        """Start without engines, as a forked child must: it inherits no threads."""
        self._loading = threading.Lock()
        self._changed = threading.Condition()
        self._idle: list[_Engine] = []
        self._busy = 0

    def pause(self) -> None:
        """Wait for the running requests and admit no more, so that a fork copies no held lock."""
        self._changed.acquire()
        self._changed.wait_for(lambda: self._busy == 0)

    def resume(self) -> None:
        self._changed.release()

    def exchange(self, request: str) -> str | None:
        ticket = next(self._tickets)
        with self._changed:
            while self._busy >= core_count():
                self._changed.wait(POLL_SECONDS)
                raise_if_stopped()
            engine = self._idle.pop() if self._idle else _Engine()
            future = engine.submit(lambda: self._serve(engine, f"{ticket}-{request}"))
            self._busy += 1
        try:
            while not wait([future], POLL_SECONDS).done:
                raise_if_stopped()
        except BaseException:
            # An interrupt that comes before the request has begun is lost, so it is repeated.
            while not future.done():
                if self._prolog is not None and engine.number:
                    self._prolog.interrupt(engine.number, ticket)
                wait([future], POLL_SECONDS)
            raise
        return future.result()

    def _serve(self, engine: _Engine, request: str) -> str | None:
        try:
            with self._loading:
                if self._prolog is None:
                    self._prolog = NativeProlog()
            if not engine.number:
                engine.number = self._prolog.attach()
            return self._prolog.serve(request)
        finally:
            with self._changed:
                self._idle.append(engine)
                self._busy -= 1
                self._changed.notify_all()


_bridge = _Bridge()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_bridge.pause,
        after_in_parent=_bridge.resume,
        after_in_child=_bridge.forget_threads,
    )


def ask(name: str, *arguments: Value, source: str | None = None) -> Any:
    """The answer to a request of `requests.pl`. `source` names the input in an InputError."""
    raise_if_stopped()
    text = _bridge.exchange(encode(Term(name, *arguments)))
    if text is None:
        raise PrologError("Prolog ran out of memory before it could reply", "resource_error")
    reply = json.loads(text)
    if "invalid" in reply:
        raise InputError(reply["invalid"], source, reply["line"])
    if "error" in reply:
        raise PrologError(reply["error"], reply["term"])
    return reply["value"]
