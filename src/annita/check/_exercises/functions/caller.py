"""Calling a student's functions, in a process that is replaced when it hangs or ends."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from annita._sandbox.program import Program, python_command
from annita._sandbox.session import Breakdown, Session
from annita.check._exercises.functions.task import Answer, Task

# Enough for importing a large library.
_LOAD_SECONDS = 2
_MOST_LEFT_OUT = 6


class Caller:
    """`found` has the name that the student gave each function, once `load` has run.

    `load_errors` are of the kind "syntax", or of a statement that was passed over. `seconds` is
    the time that the calls have taken.
    """

    def __init__(self, program: Program, task: Task, time_limit: float) -> None:
        host = python_command(f"{__package__}.host", str(program.file))
        self._session = Session(host, program)
        self._settings = {
            "functions": [*task.forms],
            "libraries": task.libraries,
            "files": task.files,
        }
        self._name, self._time_limit = program.file.name, time_limit
        self._left_out: list[int] = []
        self.found: dict[str, str] = {}
        self.load_errors: list[Breakdown] = []
        self.seconds = 0.0

    def close(self) -> None:
        self._session.close()

    def load(self) -> None:
        """Run the file from the start, without the statements that hang or end the process."""
        while len(self._left_out) < _MOST_LEFT_OUT:
            if not self._session.is_running:
                self._session.start_host(json.dumps(self._settings).encode())
            self._session.meter.allow(self._time_limit + _LOAD_SECONDS)
            job: Mapping[str, object] | None = {"left_out": self._left_out}
            line = 0
            while self._session.is_running:
                try:
                    reply = self._ask(job)
                except Breakdown as breakdown:
                    self._note(breakdown, line)
                else:
                    if "found" in reply:
                        self.found = reply["found"]
                        return
                    line = reply.get("at", line)
                job = None
            self._left_out.append(line)
        self.found = {}

    def _note(self, breakdown: Breakdown, line: int) -> None:
        error = replace(breakdown, output="")
        if error.ended:
            message = "It does not end." if error.kind == "timeout" else error.message
            error = Breakdown(error.kind, message, self._name, line)
        if error not in self.load_errors:
            self.load_errors.append(error)

    def call(self, function: str, job: Mapping[str, object], seconds: float) -> Answer:
        if not self._session.is_running:
            self.load()
        if not self._session.is_running or function not in self.found:
            said = "The file did not load a second time."
            return Answer(breakdown=Breakdown("error", said, ended=True))
        self._session.meter.allow(seconds)
        try:
            match self._ask({**job, "function": self.found[function]}):
                case {"value": value, "form": str(form), "text": str(text), "changed": changed}:
                    return Answer(value, form, text, changed, output=self._session.output())
            raise self._garbled()
        except Breakdown as breakdown:
            return Answer(breakdown=breakdown, output=breakdown.output)
        finally:
            self.seconds += self._session.meter.seconds if self._session.is_running else seconds

    def _ask(self, job: Mapping[str, object] | None) -> dict[str, Any]:
        line = self._session.ask(b"" if job is None else json.dumps(job).encode() + b"\n")
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            raise self._garbled() from None

    def _garbled(self) -> Breakdown:
        return self._session.abort(Breakdown("error", "It wrote to a file of the grader's."))
