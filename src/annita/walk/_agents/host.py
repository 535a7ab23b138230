"""The program in which a Python agent plays: it speaks the line protocol for any of the forms.

It answers its first line of input, `isolate` or an empty one, with `started`. It says `ready` once
the file has loaded, and `breakdown` in place of any answer. After `ready done` it also answers each
`end`, with `done`.

Every cave starts from the freshly loaded file. While the agent leaves no trace outside its own
modules, those are simply run again. Otherwise each cave gets a copy of this process. Where there is
no `fork`, or a trace shows only later, the host ends before the next cave, and is started anew.
"""

import os
import random
import sys
from collections.abc import Iterator
from itertools import product
from time import process_time
from types import ModuleType
from typing import Any

from annita._sandbox.hosting import NEW_OUTPUT, Channel
from annita._sandbox.submission import Submission
from annita.walk._agents.adapters import FORMS, NAMES, Form, supply_modules
from annita.walk._agents.traces import Traces
from annita.walk._percept import Percept

# About what a fresh process costs. Loading that takes longer is not worth repeating.
_PROCESS_SECONDS = 0.002 if hasattr(os, "fork") else 0.1
_COPY_FINISHED = 42
_MOST_OPEN_FILES = 64


def _remove_chance() -> None:
    """`random.seed()`, `random.Random()` and NumPy's `default_rng()` would ask the system."""
    seed, draw = random.Random.seed, random.getrandbits

    def seed_by_luck(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, draw(64) if a is None else a, version)

    random.Random.seed = seed_by_luck  # type: ignore[method-assign, assignment]
    random.seed = random._inst.seed
    random._urandom = random.randbytes  # type: ignore[attr-defined]


def _file_positions() -> dict[int, int]:
    positions = {}
    for descriptor in range(_MOST_OPEN_FILES):
        try:  # noqa: SIM105 - contextlib would slow every start
            positions[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
        except OSError:
            pass
    return positions


class _Host:
    def __init__(self, form: str, file: str, ignores_illegal: bool, is_watched: bool) -> None:
        self.ignores_illegal = ignores_illegal
        self.channel, self.submission = Channel(prints_at_once=is_watched), Submission(file)
        supply_modules(form, self.submission.folder)
        _remove_chance()
        self.traces = Traces(self.submission, self.on_import)
        self.make = FORMS[form]
        self.percepts = {
            b"percept %d %d %d %d %d\n" % signs: Percept(*signs)
            for signs in product((False, True), repeat=5)
        }
        self.answers = {name: f"action {name}\n".encode() for name in (*NAMES, "lost-turn")}
        self.answers_end, self.luck = True, 0

    def on_import(self, package: str) -> None:
        """NumPy imports its generators only when they are used, which is too late to seed them."""
        if package == "numpy":
            __import__("numpy.random").random.seed(self.luck)

    def seed(self, luck: int) -> None:
        self.luck = luck
        random.seed(luck)
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(luck)

    def load(self) -> ModuleType:
        self.seed(0)
        return self.submission.load()

    def serve(self) -> None:
        must_isolate = next(self.channel.lines) == b"isolate\n"
        self.channel.send(b"started\n")
        stop_watchdog = self.channel.start_watchdog(self.submission.place_of)
        try:
            module = self.load()
            can_reload = not (must_isolate or self.traces.exist()) and self.reloads_quickly()
        except BaseException as error:
            return self.channel.report(*self.submission.breakdown(error))
        code = "\n".join(self.submission.sources.values())
        hooks = ("def end", "GameOver", "PyAgent_Destructor")
        self.answers_end = not can_reload or any(hook in code for hook in hooks)
        self.channel.send(b"ready done\n" if self.answers_end else b"ready\n")
        if forks := not can_reload and hasattr(os, "fork"):
            stop_watchdog()
            positions = _file_positions()
        for luck, tries in self.caves():
            if forks:
                self.play_in_copy(module, positions, luck, tries)
                continue
            if not can_reload:
                return self.play_once(module, luck, tries)
            self.channel.new_output()
            self.play(None, luck, tries)
            if self.traces.exist():
                return None
        return None

    def reloads_quickly(self) -> bool:
        start = process_time()
        self.load()
        return process_time() - start < _PROCESS_SECONDS and not self.traces.exist()

    def caves(self) -> Iterator[tuple[int, int]]:
        for line in self.channel.lines:
            if line.startswith(b"cave"):
                luck, tries = map(int, line.split()[1:])
                yield luck, tries

    def play_in_copy(
        self, module: ModuleType, positions: dict[int, int], luck: int, tries: int
    ) -> None:
        """Copies share the `positions` of open files, and have no threads."""
        for descriptor, position in positions.items():
            os.lseek(descriptor, position, os.SEEK_SET)
        has_threads = "threading" in sys.modules and sys.modules["threading"].active_count() > 1
        self.channel.flush_output()
        if (copy := os.fork()) == 0:
            self.channel.start_watchdog(self.submission.place_of)
            self.play_once(None if has_threads else module, luck, tries)
            os._exit(_COPY_FINISHED)
        if (status := os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])) != _COPY_FINISHED:
            if status < 0:
                os.kill(os.getpid(), -status)
            os._exit(status)

    def play_once(self, module: ModuleType | None, luck: int, tries: int) -> None:
        """In a process that then ends, so the agent keeps the `sys.stdout` that it has set."""
        self.channel.flush_output()
        os.write(2, NEW_OUTPUT.encode())
        self.play(module, luck, tries)
        self.channel.flush_output()

    def play(self, module: ModuleType | None, luck: int, tries: int) -> None:
        channel, percepts, answers = self.channel, self.percepts, self.answers
        line = next(channel.lines)
        try:
            module = module or self.load()
            self.seed(luck)
            agent = self.make(module)
            for left in reversed(range(tries)):
                agent.start()
                while (percept := percepts.get(line)) is not None:
                    answer = agent.choose(percept)
                    if (name := agent.action_name(answer)) is None:
                        if not self.ignores_illegal:
                            return self.report_illegal(agent, answer)
                        name = "lost-turn"
                    os.write(channel.answers, answers[name])
                    line = next(channel.lines)
                agent.end(int(line.split()[1]))
                if not left:
                    agent.close()
                if self.answers_end:
                    channel.send(b"done\n")
                if left:
                    line = next(channel.lines)
        except BaseException as error:
            channel.report(*self.submission.breakdown(error))

    def report_illegal(self, agent: Form, answer: object) -> None:
        code = getattr(agent.chooser, "__code__", None)
        stack = [(code, code.co_firstlineno)] if code else []
        self.channel.report(
            "illegal-action", agent.refusal(answer), self.submission.place_of(stack)
        )


def serve(form: str, file: str, *flags: str) -> None:
    _Host(form, file, "ignore-illegal" in flags, "watched" in flags).serve()
