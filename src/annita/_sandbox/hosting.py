"""The inside of the process in which a student's Python runs.

    python hosting.py PACKAGE_FOLDERS HOST ARGUMENT...

calls `serve(ARGUMENT...)` of the file HOST. Both files use only the standard library, and the host
may import this one by its usual name. The rest of Annita cannot be imported there.
"""

import os
import re
import sys
from collections.abc import Iterable
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader
from io import TextIOWrapper
from itertools import accumulate
from types import CodeType, FrameType, ModuleType, TracebackType
from typing import NamedTuple

# Printed to say that the output so far belongs to an earlier job.
NEW_OUTPUT = "\x1e"
SOURCE_BYTES = 4 << 20

_COPIED_BYTES = 4 << 20
_COPIED_ENTRIES = 32
_PYTHON_2_LINE = r"""\s*(.*:\s*)?(print\s+[^\s(=]|print["']|exec\s+\w|except\s[^(]*,.*:
    |raise\s+\w+\s*,)
    |.*(<>|`\w.*`|\b\d+L\b|\bur["'])"""
_PYTHON_2_NAME = r"""'(xrange|raw_input|unicode|basestring|long|cmp|reduce|iteritems|itervalues
    |iterkeys|has_key|maxint|Queue|sets|cPickle|Tkinter)'"""


class Trouble(NamedTuple):
    """What went wrong, and where: `file` counts from the student's folder, and `line` may be 0.

    The `kind` is "error", "timeout", "setup" for a fault of ours, or one of the host's own.
    """

    kind: str
    message: str
    file: str = ""
    line: int = 0
    function: str = ""
    source: str = ""

    def encode(self) -> bytes:
        fields = (" ".join(str(field).split())[:500] for field in self)
        return "\t".join(["trouble", *fields]).encode(errors="backslashreplace") + b"\n"

    @staticmethod
    def parse(line: bytes) -> "Trouble | None":
        match line.decode(errors="replace").split("\t"):
            case ["trouble", kind, message, file, number, function, source] if number.isdecimal():
                return Trouble(kind, message, file, int(number[:9]), function, source)
        return None


class Channel:
    """The pipes to Annita, moved away from `print` and `input`."""

    def __init__(self, prints_at_once: bool = False) -> None:
        self._prints_at_once = prints_at_once
        self.lines = os.fdopen(os.dup(0), "rb")
        self.answers = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._open_output()

    def _open_output(self) -> None:
        at_once = self._prints_at_once
        pipe = os.fdopen(os.dup(2), "wb", 0 if at_once else -1)
        self._output = TextIOWrapper(pipe, "utf-8", "backslashreplace", write_through=at_once)
        sys.stdout = sys.stderr = self._output

    def send(self, line: bytes) -> None:
        while line:
            line = line[os.write(self.answers, line) :]

    def new_output(self) -> None:
        """What was printed before is no part of the next report."""
        try:
            self._output.write(NEW_OUTPUT)
            sys.stdout = sys.stderr = self._output
        except ValueError:  # the student closed it
            self._open_output()

    def flush_output(self) -> None:
        try:  # noqa: SIM105 - contextlib would slow every start
            self._output.flush()
        except (OSError, ValueError, RuntimeError):
            pass

    def report(self, trouble: Trouble) -> None:
        self.flush_output()
        self.send(trouble.encode())

    def tell_when_asked(self, submission: "Submission") -> None:
        """Answer `Process.whereabouts`. An exception would not do: the student may catch it."""
        import signal

        def tell(_: int, frame: FrameType | None) -> None:
            stack = []
            while frame is not None:
                stack.append((frame.f_code, frame.f_lineno))
                frame = frame.f_back
            self.report(submission.trouble_at("timeout", "", stack))
            os._exit(0)

        signal.signal(signal.SIGUSR2, tell)


class Submission:
    """A student's `file`, with the modules in its folder. Each is compiled once."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.folder = os.path.dirname(file)
        self.sources: dict[str, str] = {}
        self._code: dict[str, CodeType] = {}
        self.imported: list[str] = []
        submission, installed = self, tuple(f"{path}/" for path in sys.path)

        class Loader(SourceFileLoader):
            def get_code(self, fullname: str) -> CodeType:
                # A folder without __init__.py has no code, but holds on to its modules.
                submission.imported += accumulate(fullname.split("."), "{}.{}".format)
                return submission.code(self.path)

        def finder(path: str) -> FileFinder:
            if not f"{path}/".startswith(f"{self.folder}/") or f"{path}/".startswith(installed):
                raise ImportError
            return FileFinder(path, (Loader, SOURCE_SUFFIXES))

        sys.argv = [file]
        sys.path_hooks.insert(0, finder)
        sys.path.insert(0, self.folder)

    def source(self, path: str) -> str:
        """The text of a file in any encoding. The data files that it names come within reach."""
        if path not in self.sources:
            with open(path, "rb") as file:
                content = file.read(SOURCE_BYTES + 1)
            if len(content) > SOURCE_BYTES:
                raise ValueError(f"the file is larger than the limit of {SOURCE_BYTES >> 20} MiB")
            self.sources[path] = decoded(content)
            self._fetch_data(self.sources[path])
        return self.sources[path]

    def code(self, path: str) -> CodeType:
        if path not in self._code:
            self._code[path] = compile(self.source(path), path, "exec", dont_inherit=True)
        return self._code[path]

    def _fetch_data(self, source: str) -> None:
        """At home the program runs in its own folder. Here it runs in an empty one."""
        for name in os.listdir(self.folder) if os.access(self.folder, os.R_OK) else ():
            # "table3.json" may be written as f"table{n}.json".
            is_named = all(part in source for part in re.split(r"\d+", name))
            if is_named and not name.endswith(".py") and not os.path.lexists(name):
                _lend(f"{self.folder}/{name}", name)

    def new_module(self) -> ModuleType:
        """An empty module for the file. The student's other modules will be run anew too."""
        while self.imported:
            sys.modules.pop(self.imported.pop(), None)
        name = self.file.rpartition("/")[2].partition(".")[0]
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

    def trouble(self, error: BaseException) -> Trouble:
        """An exception, at the student's innermost line."""
        if isinstance(error, OSError) and error.errno in (28, 122):  # the disk is full
            return Trouble("setup", f"the temporary folder has no room: {error.strerror}")
        message = message_of(error).replace(f"{self.folder}/", "").replace(f"{os.getcwd()}/", "")
        if isinstance(error, SyntaxError) and error.filename in self.sources:
            return self._placed("error", message, str(error.filename), error.lineno or 0, "")
        return self.trouble_at("error", message, reversed(stack_of(error.__traceback__)))

    def trouble_at(self, kind: str, message: str, stack: Iterable[tuple[CodeType, int]]) -> Trouble:
        """At the first place in `stack` that is the student's."""
        for code, line in stack:
            if code.co_filename in self.sources:
                function = "" if code.co_name == "<module>" else code.co_name
                return self._placed(kind, message, code.co_filename, line or 0, function)
        return Trouble(kind, message, self.file.rpartition("/")[2])

    def _placed(self, kind: str, message: str, path: str, line: int, function: str) -> Trouble:
        source = "".join(self.sources[path].split("\n")[line - 1 : line])
        return Trouble(kind, message, path.removeprefix(f"{self.folder}/"), line, function, source)


def _lend(path: str, name: str) -> None:
    """What is small is copied, so that the program can write to it."""
    try:
        if os.path.isfile(path) and os.path.getsize(path) <= _COPIED_BYTES:
            with open(path, "rb") as original, open(name, "wb") as copy:
                copy.write(original.read())
        elif "/" not in name and (entries := _few_entries(path)) is not None:
            os.mkdir(name)
            for entry in entries:
                _lend(f"{path}/{entry}", f"{name}/{entry}")
        else:
            os.symlink(path, name)
    except PermissionError:  # it is withheld
        pass


def _few_entries(folder: str) -> list[str] | None:
    try:
        entries = os.listdir(folder)
    except OSError:
        return None
    return entries if len(entries) <= _COPIED_ENTRIES else None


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
    if isinstance(error, PermissionError):
        return (
            "It may read only its own folder, write only in its scratch folder, and has no "
            f"network. {said}"
        )
    if isinstance(error, ImportError) and (error.name or "").partition(".")[0] == "annita":
        return "It imports annita, which a submission cannot use."
    return said


def _is_python_2(error: BaseException, text: str) -> bool:
    if isinstance(error, SyntaxError):
        return isinstance(error, TabError) or bool(re.match(_PYTHON_2_LINE, error.text or "", re.X))
    is_missing = isinstance(error, NameError | AttributeError | ImportError)
    return is_missing and bool(re.search(_PYTHON_2_NAME, text, re.X))


def decoded(content: bytes) -> str:
    try:
        text = content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except UnicodeDecodeError:
        text = content.decode("cp1252", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _main(packages: str, host: str, *arguments: str) -> None:
    import site

    sys.path[:] = [*sys.path[1:], *filter(None, packages.split(os.pathsep))]
    site.setquit()
    sys.modules["annita._sandbox.hosting"] = sys.modules[__name__]
    sys.modules["annita"] = None  # type: ignore[assignment]
    names: dict[str, object] = {"__name__": "host"}
    with open(host, "rb") as file:
        exec(compile(file.read(), host, "exec"), names)
    names["serve"](*arguments)  # type: ignore[operator]
    os._exit(0)


if __name__ == "__main__":
    _main(*sys.argv[1:])
