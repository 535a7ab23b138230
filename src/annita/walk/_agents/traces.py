"""Whether a Python agent has left a trace that loading its files again would not remove."""

import builtins
import sys
from collections.abc import Callable, Mapping
from types import ModuleType
from typing import Any

from annita._sandbox.submission import Submission

# Any state that these keep, other than a cache, shows in their names or in those of their classes.
_SIMPLE_MODULES = """Action Agent Orientation Percept __future__ abc array bisect collections copy
    dataclasses enum fractions functools heapq itertools json math numpy operator pathlib pprint
    queue random re statistics string sys time typing"""
_CAN_BE_CHANGED = 1 << 9  # Python's flag for a class that was made while it runs


class Traces:
    """Watches what the files of `submission` import. `on_import` hears each package's name."""

    def __init__(self, submission: Submission, on_import: Callable[[str], object]) -> None:
        self._submission, self._on_import = submission, on_import
        self._seen: set[str] = set()
        self._names: list[Mapping[str, Any]] = []
        self._copies: list[dict[str, Any]] = []
        self._are_all_simple = True
        self._settings = _settings()
        self._import, builtins.__import__ = builtins.__import__, self._watched_import
        self._remember(builtins)

    def _watched_import(self, name: str, *arguments: Any, **options: Any) -> ModuleType:
        module = self._import(name, *arguments, **options)
        importer = sys._getframe(1).f_code.co_filename
        # Code from exec is called "<string>". Python's own loader is "<frozen ...>".
        is_from_exec = importer.startswith("<") and not importer.startswith("<frozen ")
        if name not in self._seen and (importer in self._submission.sources or is_from_exec):
            self._seen.add(name)
            package = module.__name__.partition(".")[0]
            if package not in self._submission.imported:
                self._on_import(package)
                self._are_all_simple &= package in _SIMPLE_MODULES.split()
                self._remember(sys.modules.get(name, module))
        return module

    def _remember(self, module: ModuleType) -> None:
        classes = (value for value in vars(module).values() if isinstance(value, type))
        names = [vars(module), *(vars(cls) for cls in classes if cls.__flags__ & _CAN_BE_CHANGED)]
        self._names += names
        self._copies += map(dict, names)

    def exist(self) -> bool:
        try:
            is_unchanged = (self._names, _settings()) == (self._copies, self._settings)
        except Exception:  # a name now holds something that cannot be compared
            return True
        return not (is_unchanged and self._are_all_simple)


def _settings() -> object:
    return sys.path[:], sys.getrecursionlimit(), sys.gettrace(), sys.getprofile()
