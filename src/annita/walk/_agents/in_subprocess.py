"""An agent in a file, which speaks the line protocol from a process of its own."""

import re
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from annita._base.text import counted
from annita._sandbox.hosting import NEW_OUTPUT
from annita._sandbox.patience import Patience
from annita._sandbox.program import Program
from annita._sandbox.session import Breakdown, Session
from annita.walk._agents.agent import Agent, host_of
from annita.walk._cave import Cave
from annita.walk._game import ACTIONS, PERCEPTS, Move, Percept
from annita.walk._rules import Rules

_PERCEPT_LINES = {percept: b"percept %d %d %d %d %d\n" % percept for percept in PERCEPTS}
_ACTION_LINES = {f"action {action}".encode(): action for action in ACTIONS}
# A print without a newline may stand before the answer.
_ANSWER = re.compile(rb"(?:^action +(\S+)|action +(%s))\s*$" % "|".join(ACTIONS).encode())

_EXTRA_SECONDS_TO_LOAD = 2


class SubprocessAgent:
    """What it prints before each of its actions is added to `prints`, if that is given."""

    def __init__(
        self,
        agent: Agent,
        withheld: tuple[Path, ...],
        patience: Patience,
        prints: list[str] | None,
        ignores_illegal: bool,
    ) -> None:
        self._patience, self._prints, self._name = patience, prints, agent.path.name
        self._is_hosted, self._ignores_illegal = agent.form != "program", ignores_illegal
        flags = {"ignore-illegal": ignores_illegal, "watched": prints is not None}
        self._resources = ExitStack()
        host = self._resources.enter_context(host_of(agent, list(filter(flags.get, flags))))
        self._session = Session(host, Program(agent.path, agent.folder, withheld, agent.confine))
        self._resources.callback(self._session.close)
        self._load_error: Breakdown | None = None
        self._answers_end = False
        # Lines that need no answer go out with the next percept, which saves a system call.
        self._unsent = b""
        # The line that began this cave, until a process that has played before answers in it.
        self._opening = b""

    def enter_cave(self, cave: Cave, rules: Rules, luck: int) -> None:
        if self._load_error:
            raise replace(self._load_error, ended=False)
        line = self._opening = b"cave %d %d\n" % (luck, rules.tries)
        if self._session.is_running:
            self._session.restore_files()
        else:
            self._start_process(b"")
        self._unsent += line
        if not self._is_hosted:
            self._session.keep_output(NEW_OUTPUT.encode())

    def _start_process(self, settings: bytes) -> None:
        self._unsent = self._opening = b""
        if not self._is_hosted:
            self._session.start()
            return
        self._session.start_host(settings)
        self._allow(self._patience.limit + _EXTRA_SECONDS_TO_LOAD)
        try:
            self._answers_end = self._expect(b"", b"ready") == b"ready done"
        except Breakdown as breakdown:
            self._session.stop()
            self._load_error = replace(breakdown, kind="load-error")
            raise self._load_error from None
        self._session.keep_files()

    def _allow(self, seconds: float) -> None:
        self._allowed = seconds
        self._session.meter.allow(seconds)

    def start(self) -> None:
        self._allow(self._patience.allowed)

    def choose(self, percept: Percept) -> Move:
        lines, self._unsent = self._unsent + _PERCEPT_LINES[percept], b""
        try:
            line = self._session.ask(lines)
            while (action := _ACTION_LINES.get(line) or self._action_in(line)) is None:
                line = self._session.ask()
        except Breakdown as breakdown:
            if not (breakdown.exited and (opening := self._opening)):
                raise self._explained(breakdown) from None
            # A program may end after each cave, and a host does if it cannot start afresh.
            self._start_process(b"isolate")
            self._unsent = opening
            self.start()
            return self.choose(percept)
        self._opening = b""
        if self._prints is not None:
            self._prints.append(self._session.output())
            self._session.keep_output(NEW_OUTPUT.encode())
        return action

    def _action_in(self, line: bytes) -> Move | None:
        if self._is_hosted and line != b"action lost-turn":
            raise self._garbled()
        if (found := _ANSWER.search(line[-200:])) is None:
            self._session.keep_output(line + b"\n")
            return None
        name = (found[1] or found[2]).decode(errors="replace")
        if name in ACTIONS:
            return name
        if self._ignores_illegal:
            return "lost-turn"
        said = f"It answered {name[:40]!r}, which is no action: use {', '.join(ACTIONS)}."
        raise self._session.abort(Breakdown("illegal-action", said))

    def end(self, score: int) -> None:
        if self._answers_end:
            self._expect(b"end %d\n" % score, b"done")
        else:
            self._unsent = b"end %d\n" % score
        self._patience.charge(self._session.meter.seconds)

    def close(self) -> None:
        self._resources.close()

    def _expect(self, question: bytes, answer: bytes) -> bytes:
        try:
            if not (line := self._session.ask(question)).startswith(answer):
                raise self._garbled()
        except Breakdown as breakdown:
            raise self._explained(breakdown) from None
        return line

    def _garbled(self) -> Breakdown:
        said = "Its process wrote to the pipe that carries its actions."
        return self._session.abort(Breakdown("error", said))

    def _explained(self, breakdown: Breakdown) -> Breakdown:
        patience, message = self._patience, breakdown.message
        patience.charge(self._session.meter.seconds, is_sound=False)
        if breakdown.kind == "timeout":
            message = f"It gave no answer in the time limit of {patience.limit:g} s."
            if self._allowed < patience.limit:
                message = f"It hung again, as in {counted(patience.hurry_after, 'earlier cave')}."
        return replace(breakdown, message=message, file=breakdown.file or self._name)
