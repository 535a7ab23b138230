"""A student's functions, called in a confined process that is replaced when it hangs or ends."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from annita._sandbox.confinement import Confine, python_command
from annita._sandbox.hosting import Trouble
from annita._sandbox.process import Gone, Late, Process
from annita.errors import SetupError

_HOST = str(Path(__file__).with_name("host.py"))
_START_SECONDS = 60
# Enough for importing a large library.
_LOAD_SECONDS = 2
_MOST_LEFT_OUT = 6


@dataclass(frozen=True)
class Answer:
    """A call's result as a plain `value`, its `form` and its `text`; or else the `trouble`.

    It may have `changed` its arguments, and may have been `fatal` to the process.
    """

    value: Any = None
    form: str = ""
    text: str = ""
    changed: bool = False
    trouble: Trouble | None = None
    output: str = ""
    fatal: bool = False


class Session:
    """`found` has the name that the student gave each function, once `load` has run.

    `troubles` are those of loading: of the kind "syntax", or of a statement that was passed over.
    `seconds` is the time that the calls have taken.
    """

    def __init__(
        self,
        file: Path,
        folder: Path,
        functions: Sequence[str],
        *,
        libraries: Sequence[str],
        files: Mapping[str, str],
        time_limit: float,
        confine: Confine,
    ) -> None:
        settings = json.dumps({"functions": functions, "libraries": libraries, "files": files})
        command = python_command(_HOST, str(file), settings)
        self._new_process = partial(Process, command, file=file, folder=folder, confine=confine)
        self._name, self._time_limit = file.name, time_limit
        self._process: Process | None = None
        self._left_out: list[int] = []
        self._output = ""
        self.found: dict[str, str] = {}
        self.troubles: list[Trouble] = []
        self.seconds = 0.0

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def load(self) -> None:
        """Run the file from the start, without the statements that hang or end the process."""
        while len(self._left_out) < _MOST_LEFT_OUT:
            process, line = self._process or self._start(), 0
            process.allow(self._time_limit + _LOAD_SECONDS)
            process.send(json.dumps({"left_out": self._left_out}).encode() + b"\n")
            while True:
                match self._reply(process):
                    case {"found": dict(found)}:
                        self.found = found
                        return
                    case {"at": int(at)}:
                        line = at
                    case Trouble() as trouble if self._process:
                        self._note(trouble)
                    case Trouble(kind, message):
                        message = "It does not end." if kind == "timeout" else message
                        self._note(Trouble(kind, message, self._name, line))
                        self._left_out.append(line)
                        break
        self.found = {}

    def _note(self, trouble: Trouble) -> None:
        self.troubles += [trouble] * (trouble not in self.troubles)

    def _start(self) -> Process:
        self._process = self._new_process()
        self._process.allow(_START_SECONDS)
        try:
            self._process.receive()
        except (Late, Gone):
            said = " ".join(self._process.output().split()[-30:])
            raise SetupError(f"the process for a submission does not start: {said}") from None
        return self._process

    def call(self, function: str, job: Mapping[str, object], seconds: float) -> Answer:
        if not self._process:
            self.load()
        if not (process := self._process) or function not in self.found:
            return Answer(
                trouble=Trouble("error", "The file did not load a second time."), fatal=True
            )
        process.allow(seconds)
        process.send(json.dumps({**job, "function": self.found[function]}).encode() + b"\n")

        reply = self._reply(process)
        self.seconds += seconds if not self._process else process.seconds
        output = process.output() if self._process else self._output
        match reply:
            case {"value": value, "form": str(form), "text": str(text), "changed": bool(changed)}:
                return Answer(value, form, text, changed, output=output)
            case Trouble():
                return Answer(trouble=reply, output=output, fatal=not self._process)
        self.close()
        return Answer(trouble=Trouble("error", "It wrote to a file of the grader's."), fatal=True)

    def _reply(self, process: Process) -> object:
        """A process that is late or gone is closed."""
        try:
            line = process.receive()
        except Late:
            trouble = process.whereabouts() or Trouble("timeout", "")
            trouble = trouble._replace(kind="timeout")
        except Gone as ending:
            trouble = Trouble("error", f"The program {ending}.")
        else:
            if (said := Trouble.parse(line)) and said.kind == "setup":
                raise SetupError(said.message)
            with suppress(ValueError, RecursionError):
                return said or json.loads(line)
            return None
        self._output = process.output()
        self.close()
        return trouble
