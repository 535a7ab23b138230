"""SWI-Prolog's C interface. This is the only module that imports pyswip.

It passes one string in and takes one out, so none of pyswip's term conversion, goal formatting
or query generators is involved.
"""

import atexit
import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from annita._base.resources import PROLOG
from annita._engine._installation import (
    LOCATION_VARIABLES,
    clean_start,
    not_found,
    probe_library,
)
from annita._engine._paths import lasting_openable_path
from annita._engine._terms import Term, encode
from annita.errors import SetupError

_CVT_STRING = 0x2

# Collecting in a thread of its own would stop for good in a forked child. Unbuffered output
# needs no flush at exit. Each request leaves a few stream handles for the atom collector.
# While the loader's clause references linger, every few retracts would run that collector too.
# Each search for a library reads the XDG variables, and raises if one is not UTF-8.
_LOAD = """
    forall(( ( Alias = user_app_config ; Alias = common_app_config ),
             clause(user:file_search_path(Alias, _), Body, Clause),
             \\+ catch(forall(Body, true), error(_, _), fail)
           ),
           erase(Clause)),
    set_prolog_gc_thread(false),
    set_prolog_flag(agc_margin, 2000),
    set_stream(user_output, buffer(false)),
    statistics(errors, Errors),
    load_files({wire}, [imports([])]),
    statistics(errors, Errors),
    garbage_collect,
    garbage_collect_atoms
"""


class NativeProlog:
    """The Prolog system of this process, with our library loaded. There can be only one."""

    def __init__(self) -> None:
        self._core = _import_pyswip()
        path = encode(Term(f"{lasting_openable_path(PROLOG.parent)}/prolog/wumpus/wire/wire.pl"))
        self.attach()
        if not self._run_goal(_LOAD.format(wire=path)):
            raise SetupError(f"the Prolog library in {PROLOG} does not load; install Annita again")

    def attach(self) -> int:
        """Give the calling thread an engine, and return its number."""
        engine: int = self._core.PL_thread_attach_engine(None)
        if engine < 0:
            raise SetupError("SWI-Prolog cannot start an engine; it must be built with threads")
        return engine

    def serve(self, request: str) -> str | None:
        """The wire's reply, from the engine of the calling thread."""
        return self._call("wumpus_wire", "serve", request)

    def interrupt(self, engine: int, ticket: int) -> None:
        """Abort a request that another thread's engine is serving. This thread keeps an engine."""
        self.attach()
        self._call("wumpus_wire", "interrupt", f"{engine}-{ticket}")

    def _call(self, module: str, name: str, text: str) -> str | None:
        """Call `module:name(Text, Reply)`; None if that fails or raises."""
        core = self._core
        with self._arguments(2) as first:
            self._put_text(first, text)
            reply = ctypes.c_char_p()
            second, flags = core.term_t(first + 1), _CVT_STRING | core.REP_UTF8
            if self._run(module, name, 2, first) and _is_true(
                core.PL_get_chars(second, ctypes.byref(reply), flags)
            ):
                return (reply.value or b"").decode()
            return None

    def _run_goal(self, goal: str) -> bool:
        with self._arguments(2) as first:
            self._put_text(first + 1, goal)
            return self._run("system", "term_string", 2, first) and self._run(
                "user", "call", 1, first
            )

    @contextmanager
    def _arguments(self, count: int) -> Iterator[int]:
        frame = self._core.PL_open_foreign_frame()
        try:
            # Text that Prolog converts for us is freed back to a mark, not with the frame.
            with self._core.PL_STRINGS_MARK():
                yield self._core.PL_new_term_refs(count)
        finally:
            self._core.PL_discard_foreign_frame(frame)

    def _put_text(self, term: int, text: str) -> None:
        data = text.encode()
        self._core.PL_put_chars(term, self._core.PL_STRING | self._core.REP_UTF8, len(data), data)

    def _run(self, module: str, name: str, arity: int, first: int) -> bool:
        core = self._core
        predicate = core.PL_predicate(name.encode(), arity, module.encode())
        flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
        return _is_true(core.PL_call_predicate(None, flags, predicate, first))


def _is_true(result: int) -> bool:
    """SWI-Prolog 10 returns a C bool where pyswip reads an int, so only the low byte counts."""
    return result & 0xFF != 0


def _import_pyswip() -> Any:
    if "pyswip" not in sys.modules and any(name in os.environ for name in LOCATION_VARIABLES):
        probe_library()
    python_exit = sys.exit
    try:
        with clean_start():
            import pyswip.core
    except Exception as error:
        if type(error).__name__ == "SwiPrologNotFoundError":
            raise not_found() from None
        raise SetupError(f"SWI-Prolog does not start: {error}") from None
    # pyswip's exit hook turns sys.exit("text") into a traceback and can change the status.
    atexit.unregister(pyswip.core.cleanupProlog)
    sys.exit = python_exit
    return pyswip.core
