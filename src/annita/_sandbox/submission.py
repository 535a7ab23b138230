"""A student's Python files, loaded inside their own process, and where they go wrong."""

import os
import re
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from itertools import accumulate
from types import CodeType, ModuleType, TracebackType

from annita._base.text import decode
from annita._sandbox.hosting import Place, Stack
from annita._sandbox.substitutes import allow_copying_files, allow_process_pools

SOURCE_BYTES = 4 << 20
# A breakdown's message has this if confinement caused it.
DENIED = "Confinement denied it"

_USES_PROCESSES = r"\b(multiprocessing|concurrent|joblib)\b"
_PYTHON_2_LINE = r"""\s*(.*:\s*)?(print\s+[^\s(=]|print["']|exec\s+\w|except\s[^(]*,.*:
    |raise\s+\w+\s*,)
    |.*(<>|`\w.*`|\b\d+L\b|\bur["'])"""
_PYTHON_2_NAME = r"""'(xrange|raw_input|unicode|basestring|long|cmp|reduce|iteritems|itervalues
    |iterkeys|has_key|maxint|Queue|sets|cPickle|Tkinter)'"""


class Submission:
    """A student's `file`, with the modules in its folder. Each is compiled once."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.folder, self.name = os.path.split(file)
        self.sources: dict[str, str] = {}
        self._code: dict[str, CodeType] = {}
        self.imported: list[str] = []
        submission, installed = self, tuple(path + os.sep for path in sys.path)

        class Loader(SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                # A folder without __init__.py has no code, but holds on to its modules.
                submission.imported += accumulate(fullname.split("."), "{}.{}".format)
                return submission.code(self.path)

        def finder(path: str) -> FileFinder:
            folder = os.path.normpath(path) + os.sep
            if not folder.startswith(self.folder + os.sep) or folder.startswith(installed):
                raise ImportError
            return FileFinder(path, (Loader, SOURCE_SUFFIXES))

        if sys.platform == "linux":
            allow_copying_files()
        decode(b" ")  # its library must load before the student's modules can hide any
        sys.argv = [file]
        sys.path_hooks.insert(0, finder)
        sys.path.insert(0, self.folder)

    def source(self, path: str) -> str:
        if path not in self.sources:
            with open(path, "rb") as file:
                content = file.read(SOURCE_BYTES + 1)
            if len(content) > SOURCE_BYTES:
                raise ValueError(f"the file is larger than the limit of {SOURCE_BYTES >> 20} MiB")
            self.sources[path] = decode(content)
            if sys.platform == "linux" and re.search(_USES_PROCESSES, self.sources[path]):
                allow_process_pools()
        return self.sources[path]

    def code(self, path: str) -> CodeType:
        if path not in self._code:
            self._code[path] = compile(self.source(path), path, "exec", dont_inherit=True)
        return self._code[path]

    def new_module(self) -> ModuleType:
        """An empty module for the file. The student's other modules will be run anew too."""
        while self.imported:
            sys.modules.pop(self.imported.pop(), None)
        name = self.name.partition(".")[0]
        module = ModuleType("submission" if name in sys.stdlib_module_names else name)
        module.__file__ = self.file
        if sys.modules.setdefault(module.__name__, module) is module:
            self.imported.append(module.__name__)
        return module

    def load(self) -> ModuleType:
        """Run the file from the start, as an import does."""
        module = self.new_module()
        exec(self.code(self.file), vars(module))
        return module

    def breakdown(self, error: BaseException) -> tuple[str, str, Place]:
        """The kind and message of an exception, and the student's innermost line."""
        if isinstance(error, SyntaxError) and error.filename in self.sources:
            return "error", message_of(error), self._place(str(error.filename), error.lineno, "")
        return "error", message_of(error), self.place_of(reversed(stack_of(error.__traceback__)))

    def place_of(self, stack: Stack) -> Place:
        """The first place in `stack` that is the student's."""
        for code, line in stack:
            if code.co_filename in self.sources:
                function = "" if code.co_name == "<module>" else code.co_name
                return self._place(code.co_filename, line, function)
        return Place(self.name)

    def _place(self, path: str, line: int | None, function: str) -> Place:
        source = "".join(self.sources[path].split("\n")[line - 1 : line]) if line else ""
        name = os.path.relpath(path, self.folder).replace(os.sep, "/")
        return Place(name, line or 0, function, source)


def stack_of(traceback: TracebackType | None) -> list[tuple[CodeType, int]]:
    stack = []
    while traceback is not None:
        stack.append((traceback.tb_frame.f_code, traceback.tb_lineno))
        traceback = traceback.tb_next
    return stack


def message_of(error: BaseException) -> str:
    try:
        text = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:
        text = ""
    said = f"{type(error).__name__}: {text}" if text else type(error).__name__
    if _is_python_2(error, text):
        return f"This is Python 2 code, and Annita runs Python 3. {said}"
    if isinstance(error, EOFError) and "reading a line" in text:
        return "It called input(), but nobody is there to type."
    if isinstance(error, SystemExit):
        return "It called exit()."
    if isinstance(error, MemoryError):
        return "It ran out of memory."
    if isinstance(error, PermissionError) and sys.platform == "linux":
        return (
            f"{DENIED}: it may read only its own folder, write only in its scratch folder, and "
            f"has no network. {said}"
        )
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] == "annita":
        return "It imports annita, which a submission cannot use."
    return said


def _is_python_2(error: BaseException, text: str) -> bool:
    if isinstance(error, SyntaxError):
        return isinstance(error, TabError) or bool(re.match(_PYTHON_2_LINE, error.text or "", re.X))
    is_missing = isinstance(error, NameError | AttributeError | ImportError)
    return is_missing and bool(re.search(_PYTHON_2_NAME, text, re.X))
