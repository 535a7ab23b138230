"""Requests to the Prolog library, from any thread.

Prolog runs in threads of its own, one engine each and at most one for each core. A caller only
waits, so Ctrl-C reaches it as usual, and it then has its request aborted. It touches only plain
locks and queues, which an interrupt cannot leave half taken as it can a Condition or a Future.

One more thread, the supervisor, starts Prolog and aborts requests, and serves none. Two traps
call for it. An engine gives its thread a stack for signals and frees it when it ends, so after an
engine on a caller's thread the next Ctrl-C would write to freed memory. And a new engine copies
the current output of the first one, which during a request is a stream that will soon be closed.
"""

import itertools
import json
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any

from annita._base.parallel import POLL_SECONDS, core_count, raise_if_stopped
from annita._engine._native import NativeProlog
from annita._engine._terms import Term, Value, encode
from annita.errors import InputError, PrologError, SetupError


@dataclass(eq=False)
class _Request:
    """`gate` is held until `done`. `engine` is set once one has taken the request up."""

    text: str
    ticket: int
    gate: threading.Lock = field(default_factory=threading.Lock)
    engine: int | None = None
    cancelled: bool = False
    done: bool = False
    reply: str | None = None
    error: Exception | None = None

    def finish(self) -> None:
        self.done = True
        self.gate.release()


class _Bridge:
    def __init__(self) -> None:
        self._prolog: NativeProlog | None = None
        self._tickets = itertools.count()
        self.forget_threads()

    def forget_threads(self) -> None:
        """Start without engines, as a forked child must: it inherits no threads."""
        self._for_engines: SimpleQueue[_Request] = SimpleQueue()
        self._for_supervisor: SimpleQueue[_Request] = SimpleQueue()
        self._open: set[_Request] = set()
        self._hiring = threading.Lock()
        self._busy_locks: list[threading.Lock] = []
        self._supervising = threading.Lock()

    def pause(self) -> None:
        """Wait for the running requests and start no more, so that a fork copies no held lock."""
        self._hiring.acquire()
        for busy in (*self._busy_locks, self._supervising):
            busy.acquire()

    def resume(self) -> None:
        for lock in (*self._busy_locks, self._supervising, self._hiring):
            lock.release()

    def exchange(self, text: str) -> str | None:
        request = _Request(text, next(self._tickets))
        request.gate.acquire()
        try:
            self._open.add(request)
            self._hire_if_short()
            (self._for_engines if self._prolog else self._for_supervisor).put(request)
            while not request.gate.acquire(timeout=POLL_SECONDS):
                raise_if_stopped()
        except BaseException:
            self._abort(request)
            raise
        finally:
            self._open.discard(request)
        if request.error is not None:
            raise request.error
        return request.reply

    def _abort(self, request: _Request) -> None:
        request.cancelled = True
        self._for_supervisor.put(request)
        with self._supervising:
            pass  # Python must not exit while Prolog is half started
        while request.engine is not None and not request.done:
            request.gate.acquire(timeout=POLL_SECONDS)

    def _hire_if_short(self) -> None:
        with self._hiring:
            if not self._busy_locks:
                _start_thread("annita-supervisor", self._supervise)
            if len(self._busy_locks) < min(len(self._open), core_count()):
                busy = threading.Lock()
                _start_thread("annita-prolog", self._run_engine, busy)
                self._busy_locks.append(busy)

    def _supervise(self) -> None:
        """Start Prolog for a request that came before it ran, or abort a cancelled one."""
        while True:
            request = self._for_supervisor.get()
            with self._supervising:
                if not request.cancelled:
                    self._start_prolog(request)
                elif self._prolog and request.engine is not None and not request.done:
                    self._prolog.interrupt(request.engine, request.ticket)
                    # An interrupt that comes before Prolog has begun is lost, so it is repeated.
                    time.sleep(POLL_SECONDS / 10)
                    self._for_supervisor.put(request)
            del request

    def _start_prolog(self, request: _Request) -> None:
        try:
            self._prolog = self._prolog or NativeProlog()
        except Exception as error:
            request.error = error
            request.finish()
        else:
            self._for_engines.put(request)

    def _run_engine(self, busy: threading.Lock) -> None:
        engine = None
        while True:
            request = self._for_engines.get()
            assert self._prolog is not None
            with busy:
                try:
                    request.engine = engine = engine or self._prolog.attach()
                    if not request.cancelled:
                        request.reply = self._prolog.serve(f"{request.ticket}-{request.text}")
                except Exception as error:
                    request.error = error
            request.finish()
            del request  # or the last reply would stay in memory


def _start_thread(name: str, work: Callable[..., None], *arguments: object) -> None:
    """A daemon, so that it never holds up an exit."""
    threading.Thread(target=work, args=arguments, name=name, daemon=True).start()


_bridge = _Bridge()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_bridge.pause,
        after_in_parent=_bridge.resume,
        after_in_child=_bridge.forget_threads,
    )


def ask(game: str, name: str, *arguments: Value, source: str | None = None) -> Any:
    """The answer to a request of `wire/`. `source` names the input in an InputError."""
    raise_if_stopped()
    text = _bridge.exchange(encode(Term(":", Term(game), Term(name, *arguments))))
    if text is None:
        raise PrologError("Prolog ran out of memory before it could reply", "resource_error")
    reply = json.loads(text, strict=False)
    if "invalid" in reply:
        raise InputError(reply["invalid"], source, reply["line"])
    if "setup" in reply:
        raise SetupError(reply["setup"])
    if "error" in reply:
        raise PrologError(reply["error"], reply["term"])
    return reply["value"]
