"""The program in which a Python agent plays: it speaks the line protocol for any of the forms.

Besides the protocol it says `ready` once the file has loaded, and `trouble` in place of any
answer. After `ready done` it also answers each `end`, with `done`.

Every cave starts from the freshly loaded file. Running a small file again is far cheaper than a
fork. A file is loaded once, and its process copied for each cave, if it is slow to load, or if it
may leave something behind outside its own modules: a log handler, a thread, another `sys.stdout`.
"""

import os
import random
import re
import signal
import sys
from collections.abc import Callable
from enum import Enum
from itertools import product
from time import process_time
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar, NamedTuple

from annita._sandbox.hosting import NEW_OUTPUT, Channel, Submission, Trouble

_QUICK_LOAD_SECONDS = 0.002
_SLOW_IMPORT_SECONDS = 0.5
_IMPORT = r"\bfrom\s+([\w.]+)\s+import\b|\bimport\s+([^#;\n]+)"
# Many agents import sys only to read it, as Holder's template does.
_CHANGING_SYS = r"\bsys\b(?!\s*$|\.(argv|exit|float_info|maxsize|version_info)\b)"
_STATELESS_MODULES = """Action Agent Orientation Percept __future__ abc array bisect collections
    copy dataclasses enum fractions functools heapq itertools json math numpy operator pathlib
    pprint queue random re statistics string time typing"""

_NAMES = ("forward", "left", "right", "grab", "shoot", "climb")
_UCI_NAMES = ("FORWARD", "TURN_LEFT", "TURN_RIGHT", "GRAB", "SHOOT", "CLIMB")
_HOLDER_NAMES = ("GOFORWARD", "TURNLEFT", "TURNRIGHT", "GRAB", "SHOOT", "CLIMB")
_PLAIN = dict(zip(_NAMES + tuple("FLRGSC"), _NAMES * 2, strict=True))
_UCI = dict(zip(_UCI_NAMES, _NAMES, strict=True))
_HOLDER = dict(enumerate(_NAMES))


class Percept(NamedTuple):
    """What the robot senses before an action."""

    stench: bool
    breeze: bool
    glitter: bool
    bump: bool
    scream: bool


class Form:
    """One agent in one cave. `start` and `end` go round each try, and `close` ends the cave."""

    actions: ClassVar[dict[Any, str]]
    expected: str
    # The student's function that chooses.
    chooser: Any

    def start(self) -> None: ...

    def choose(self, percept: Percept) -> object:
        raise NotImplementedError

    def end(self, score: int) -> None: ...

    def close(self) -> None: ...

    def action_name(self, answer: object) -> str | None:
        try:
            return None if type(answer) in (bool, float) else self.actions.get(answer)
        except TypeError:
            return None

    def refusal(self, answer: object) -> str:
        shown = answer if isinstance(answer, Enum) else repr(answer)
        if "at 0x" in str(shown):
            shown = f"a {type(answer).__name__}"
        return f"It returned {str(shown)[:80]}, which is no action: return {self.expected}."


class Plain(Form):
    """`agent` is a function of the percept, or a class or an object with `act`."""

    actions = _PLAIN
    expected = f"one of {', '.join(map(repr, _NAMES))}"

    def __init__(self, agent: Any) -> None:
        if isinstance(agent, ModuleType):
            agent = _class_with(agent, "act", "Agent") if "act" not in vars(agent) else agent
        self._given, self._agent = agent, None

    def start(self) -> None:
        if not callable(getattr(self._agent, "start", None)):
            self._agent = self._given() if isinstance(self._given, type) else self._given
        self.chooser = self.choose = getattr(self._agent, "act", self._agent)  # type: ignore[method-assign, assignment]
        _call(self._agent, "start")

    def end(self, score: int) -> None:
        _call(self._agent, "end", score)


class _UciAgent:
    Action = Enum("Action", "TURN_LEFT TURN_RIGHT FORWARD SHOOT GRAB CLIMB")


class Uci(Form):
    actions = _UCI
    expected = "an Agent.Action, such as Agent.Action.FORWARD"

    def __init__(self, module: ModuleType) -> None:
        self._class = _class_with(module, "getAction", "MyAI")

    def start(self) -> None:
        self.chooser = self._class().getAction

    def choose(self, percept: Percept) -> object:
        return self.chooser(*percept)

    def action_name(self, answer: object) -> str | None:
        return self.actions.get(answer._name_) if isinstance(answer, Enum) else None


class HolderFunctions(Form):
    actions = _HOLDER
    expected = "one from the module Action, such as Action.GOFORWARD"

    def __init__(self, module: ModuleType) -> None:
        self._module = module
        _call(module, "PyAgent_Constructor")
        self.chooser = module.PyAgent_Process

    def start(self) -> None:
        _call(self._module, "PyAgent_Initialize")

    def choose(self, percept: Percept) -> object:
        return self.chooser(*map(int, percept))

    def end(self, score: int) -> None:
        _call(self._module, "PyAgent_GameOver", score)

    def close(self) -> None:
        _call(self._module, "PyAgent_Destructor")


class _HolderPercept(SimpleNamespace):
    def __init__(self) -> None:
        self.set_percept(False, False, False, False, False)

    def set_percept(self, *signs: bool) -> None:
        vars(self).update(zip(Percept._fields, signs, strict=True))


class HolderClass(Form):
    actions, expected = HolderFunctions.actions, HolderFunctions.expected

    def __init__(self, module: ModuleType) -> None:
        self._agent = _class_with(module, "Process", "Agent")()
        self.chooser = self._agent.Process

    def start(self) -> None:
        _call(self._agent, "Initialize")

    def choose(self, percept: Percept) -> object:
        theirs = _HolderPercept()
        theirs.set_percept(*percept)
        return self.chooser(theirs)

    def end(self, score: int) -> None:
        _call(self._agent, "GameOver", score)


_FORMS: dict[str, Callable[[ModuleType], Form]] = {
    "plain": Plain,
    "uci": Uci,
    "holder-functions": HolderFunctions,
    "holder-class": HolderClass,
}


def _call(owner: object, name: str, *arguments: object) -> None:
    if callable(function := getattr(owner, name, None)):
        function(*arguments)


def _class_with(module: ModuleType, method: str, usual_name: str) -> Any:
    """The class of the usual name, or else the file's own last one."""
    own = [value for value in vars(module).values() if isinstance(value, type)]
    own = [value for value in own if value.__module__ == module.__name__]
    for candidate in (vars(module).get(usual_name), *reversed(own)):
        if hasattr(candidate, method):
            return candidate
    raise AttributeError(f"the file has no class with a method {method}")


def _supply_modules(form: str, folder: str) -> None:
    """UCI's students may not change theirs. Holder's may, so their own copies go first."""
    modules: dict[str, dict[str, Any]] = {}
    if form == "uci":
        modules = {"Agent": {"Agent": _UciAgent}}
    elif form.startswith("holder"):
        modules = {
            "Action": {name: number for number, name in enumerate(_HOLDER_NAMES)},
            "Orientation": {"RIGHT": 0, "UP": 1, "LEFT": 2, "DOWN": 3},
            "Percept": {"Percept": _HolderPercept},
        }
    for name, content in modules.items():
        if form == "uci" or not os.access(f"{folder}/{name}.py", os.R_OK):
            sys.modules[name] = ModuleType(name)
            vars(sys.modules[name]).update(content)


def seed_random(luck: int) -> None:
    random.seed(luck)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(luck)


def _remove_chance() -> None:
    """`random.seed()`, `random.Random()` and NumPy's `default_rng()` would ask the system."""
    seed, draw = random.Random.seed, random.getrandbits

    def seed_by_luck(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, draw(64) if a is None else a, version)

    random.Random.seed = seed_by_luck  # type: ignore[method-assign, assignment]
    random.seed = random._inst.seed
    random._urandom = random.randbytes  # type: ignore[attr-defined]


class _Host:
    def __init__(self, form: str, file: str, ignores_illegal: bool, is_watched: bool) -> None:
        self.ignores_illegal = ignores_illegal
        self.channel, self.submission = Channel(prints_at_once=is_watched), Submission(file)
        self.channel.tell_when_asked(self.submission)
        _supply_modules(form, self.submission.folder)
        _remove_chance()
        self.make = _FORMS[form]
        self.percepts = {
            b"percept %d %d %d %d %d\n" % signs: Percept(*signs)
            for signs in product((False, True), repeat=5)
        }
        self.answers = {name: f"action {name}\n".encode() for name in _NAMES}
        self.answers_end = self.uses_random = True

    def load(self) -> ModuleType:
        if self.uses_random:
            seed_random(0)
        return self.submission.load()

    def serve(self) -> None:
        try:
            module = self.load_first()
        except BaseException as error:
            self.channel.report(self.submission.trouble(error))
            return
        hooks = ("def end", "GameOver", "PyAgent_Destructor")
        self.answers_end = module is not None or any(hook in self.code() for hook in hooks)
        self.channel.send(b"ready done\n" if self.answers_end else b"ready\n")
        for line in self.channel.lines:
            if line.startswith(b"cave"):
                luck, tries = map(int, line.split()[1:])
                if module is None:
                    self.channel.new_output()
                    self.play(None, luck, tries)
                else:
                    self.play_in_copy(module, luck, tries)

    def load_first(self) -> ModuleType | None:
        """The module to copy for each cave, or None if the file is to be run again."""
        for limit in (_SLOW_IMPORT_SECONDS, _QUICK_LOAD_SECONDS):
            start = process_time()
            module = self.load()
            is_slow = process_time() - start > limit
            self.uses_random = "random" in self.code()
            # NumPy imports this late, and what it drew while loading was not seeded.
            if self.uses_random and "numpy" in sys.modules and limit == _SLOW_IMPORT_SECONDS:
                __import__("numpy.random")
                is_slow = False
            if is_slow or not self.keeps_to_itself():
                return module
        return None

    def code(self) -> str:
        return "\n".join(self.submission.sources.values())

    def keeps_to_itself(self) -> bool:
        harmless = {*_STATELESS_MODULES.split(), *self.submission.imported, ""}
        if not re.search(_CHANGING_SYS, self.code(), re.M):
            harmless.add("sys")
        return all(
            re.split(r"[\s.]", name.strip())[0] in harmless
            for source, names in re.findall(_IMPORT, self.code())
            for name in (source or names).split(",")
        )

    def play_in_copy(self, module: ModuleType, luck: int, tries: int) -> None:
        """A copy has no threads, so a file that starts some is run again there."""
        has_threads = len(sys._current_frames()) > 1
        self.channel.flush_output()
        if (copy := os.fork()) == 0:
            os.write(2, NEW_OUTPUT.encode())
            self.play(None if has_threads else module, luck, tries)
            self.channel.flush_output()
            os._exit(42)
        tell = signal.signal(signal.SIGUSR2, signal.SIG_IGN)
        if (status := os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])) != 42:
            if status < 0:
                os.kill(os.getpid(), -status)
            os._exit(status)
        signal.signal(signal.SIGUSR2, tell)

    def play(self, module: ModuleType | None, luck: int, tries: int) -> None:
        channel, percepts, answers = self.channel, self.percepts, self.answers
        line = next(channel.lines)
        try:
            module = module or self.load()
            seed_random(luck)
            agent = self.make(module)
            for left in reversed(range(tries)):
                agent.start()
                while (percept := percepts.get(line)) is not None:
                    answer = agent.choose(percept)
                    if (name := agent.action_name(answer)) is None:
                        if not self.ignores_illegal:
                            return channel.report(self.illegal(agent, answer))
                        # Each does nothing there: the gold is never on the start.
                        name = "climb" if percept.glitter else "grab"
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
            channel.report(self.submission.trouble(error))

    def illegal(self, agent: Form, answer: object) -> Trouble:
        code = getattr(agent.chooser, "__code__", None)
        stack = [(code, code.co_firstlineno)] if code else []
        return self.submission.trouble_at("illegal-action", agent.refusal(answer), stack)


def serve(form: str, file: str, *flags: str) -> None:
    _Host(form, file, "ignore-illegal" in flags, "watched" in flags).serve()
