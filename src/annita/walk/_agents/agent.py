"""Somebody's own walking agent: a file in any course's form, or an object in this process."""

import os
import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from annita._base.files import StrPath, reason_of
from annita._base.text import decode, place_in_code
from annita._core.arguments import DEFAULT_TIME_LIMIT, must_be_a_time_limit
from annita._core.game import AgentFile
from annita._engine import Term, ask, openable_path, swipl_executable
from annita._sandbox.confinement import Confine
from annita._sandbox.program import Command, python_command
from annita._sandbox.submission import SOURCE_BYTES
from annita.errors import InputError
from annita.walk._agents.forms import ACCEPTED, PROLOG_FORMS, Form, form_of, is_executable
from annita.walk._cave import GAME, Cave
from annita.walk._rules import Rules, RuleSet, as_rules

FailureKind = Literal["load-error", "error", "timeout", "illegal-action", "abandoned"]

_LOADS_PROLOG = re.compile(r"^[:?]-\s*(\[|(consult|include|ensure_loaded|load_files)\()", re.M)
_COURSES: dict[str, RuleSet] = {
    "uci": "uci",
    "holder-functions": "holder",
    "holder-class": "holder",
    "holder-prolog": "holder",
}


@dataclass(frozen=True)
class Failure:
    """Why an agent did not finish a cave: its `kind` and `message`.

    Where it is known, `file` (from the agent's folder), `line` and `function` point into the
    agent's code, and `source` is that line. `output` is the end of what it printed.
    """

    kind: FailureKind
    message: str
    file: str | None = None
    line: int | None = None
    function: str | None = None
    source: str = ""
    output: str = ""

    @property
    def place(self) -> str:
        """Such as "MyAI.py:12, in getAction", or empty."""
        return place_in_code(self.file, self.line, self.function)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@dataclass(frozen=True, init=False)
class Agent(AgentFile):
    """The agent in the file at `path`. Its `form` is recognised by its content.

    It runs in a process of its own, with `time_limit` seconds for each try at a cave. If it is
    confined, it can read only its own folder and `folder`, less the paths `withheld`. With
    `ignore_illegal`, an answer that is no action only loses a turn, as it does under "uci".
    """

    form: Form
    ignore_illegal: bool

    def __init__(
        self,
        path: StrPath,
        *,
        time_limit: float = DEFAULT_TIME_LIMIT,
        confine: Confine = "auto",
        folder: StrPath | None = None,
        withheld: Iterable[StrPath] = (),
        name: str | None = None,
        ignore_illegal: bool = False,
    ) -> None:
        super().__init__(
            path,
            time_limit=time_limit,
            confine=confine,
            folder=folder,
            withheld=withheld,
            name=name,
        )
        must_be_a_time_limit(time_limit)
        vars(self).update(form=_recognise(self.path, self.name), ignore_illegal=ignore_illegal)


@dataclass(frozen=True)
class OwnObject:
    """A function, class or object of the plain form, which plays in the caller's process."""

    name: str
    agent: Any


class SeesTheCave(ABC):
    """An object of our own that is told the cave, to keep a simulation in step with the game."""

    @abstractmethod
    def _enter(self, cave: Cave, rules: Rules) -> None: ...


def as_agent(given: object) -> Agent | OwnObject:
    if isinstance(given, Agent | OwnObject):
        return given
    if isinstance(given, str | os.PathLike):
        return Agent(given)
    if not hasattr(given, "act") and (isinstance(given, type) or not callable(given)):
        raise TypeError(
            "an agent is a strategy's name, a file, a function of the percept, or a class or "
            f"object with a method act; not {given!r:.60}"
        )
    names = getattr(given, "name", None), getattr(given, "__name__", None), type(given).__name__
    return OwnObject(next(name for name in names if isinstance(name, str)), given)


def course_of(agent: object) -> RuleSet:
    return _COURSES.get(agent.form, "textbook") if isinstance(agent, Agent) else "textbook"


def rules_for(agent: object, rules: Rules | RuleSet | None) -> Rules:
    return as_rules(rules or course_of(agent))


def _recognise(file: Path, name: str) -> Form:
    try:
        with file.open("rb") as opened:
            content = opened.read(SOURCE_BYTES)
    except OSError as error:
        raise InputError(f"cannot be read: {reason_of(error)}", name) from None
    is_program = is_executable(content)
    text = "" if is_program and not content.startswith(b"#!") else decode(content)
    form = form_of(text)
    # A program that speaks the protocol may well have a function called `act`.
    if is_program and (form is None or (form == "plain" and "stdin" in text)):
        if os.access(file, os.X_OK):
            return "program"
        if file.suffix != ".py":
            raise InputError("is a program, but may not be run; use chmod +x", name)
    if form is None and file.suffix == ".pl" and _LOADS_PROLOG.search(text):
        return "holder-prolog"  # it may gather the agent from other files
    if form is None:
        raise InputError(f"is no walking agent; Annita takes {ACCEPTED}", name)
    return form


@contextmanager
def host_of(agent: Agent, flags: list[str]) -> Iterator[Command]:
    """What starts the agent, so that it speaks the line protocol."""
    if agent.form == "program":
        # Windows does not read a script's first line.
        is_python = sys.platform == "win32" and agent.path.suffix.lower() != ".exe"
        yield Command([sys.executable, str(agent.path)] if is_python else [str(agent.path)])
    elif agent.form in PROLOG_FORMS:
        words, needs = _prolog_host(swipl_executable())
        with openable_path(agent.path) as file:
            yield Command([*words, "--", *flags, file], needs, is_prolog=True)
    else:
        arguments = agent.form, str(agent.path), *flags
        modules = "annita.walk._percept", f"{__package__}.adapters", f"{__package__}.traces"
        yield python_command(f"{__package__}.host", *arguments, modules=modules)


@cache
def _prolog_host(swipl: str) -> list[list[str]]:
    return list(ask(GAME, "host_command", [Term("swipl", swipl)]))
