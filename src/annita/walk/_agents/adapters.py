"""Calling a Python agent in each course's form. This also runs inside the agent's process."""

import os
import sys
from collections.abc import Callable
from enum import Enum
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar

from annita.walk._percept import Percept

NAMES = ("forward", "left", "right", "grab", "shoot", "climb")
_UCI_NAMES = ("FORWARD", "TURN_LEFT", "TURN_RIGHT", "GRAB", "SHOOT", "CLIMB")
_HOLDER_NAMES = ("GOFORWARD", "TURNLEFT", "TURNRIGHT", "GRAB", "SHOOT", "CLIMB")
_PLAIN = dict(zip(NAMES + tuple("FLRGSC"), NAMES * 2, strict=True))
_UCI = dict(zip(_UCI_NAMES, NAMES, strict=True))
_HOLDER = dict(enumerate(NAMES))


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
    expected = f"one of {', '.join(map(repr, NAMES))}"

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


FORMS: dict[str, Callable[[ModuleType], Form]] = {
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


def supply_modules(form: str, folder: str) -> None:
    """Provide the course's modules. Only Holder's students may use their own copies instead."""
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
