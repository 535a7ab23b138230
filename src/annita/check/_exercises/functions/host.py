"""The process that calls a student's functions. See `annita._sandbox.start` for how it runs.

Each job and each answer is a line of JSON, or else the answer is a breakdown.
"""

import __future__

import ast
import importlib
import json
import os
import random
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType
from typing import Any

from annita._sandbox.hosting import Channel, Place, Stack
from annita._sandbox.submission import Submission

_MOST_SYNTAX_ERRORS = 20
_HANGS_BEFORE_WARY = 3
_MOST_ITEMS = 1000
_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINITIONS = ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom


def _spellings(functions: list[str], defined: list[str]) -> dict[str, str]:
    """Each of the `functions` with the name that it was given, such as "los_op" for "losOp"."""
    return {
        function: function if function in defined else name
        for function in functions
        for name in defined
        if name.replace("_", "").lower() == function.lower()
    }


def _calls(node: ast.AST) -> Iterator[str]:
    """The names that running it calls directly."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        yield node.func.id
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.Lambda):
            yield from _calls(child)


def _without_tests(statements: list[ast.stmt], functions: list[str]) -> list[ast.stmt]:
    """Top-level code that calls the exercise's functions could only leave harm behind."""
    own = {s.name: set(_calls(s)) for s in statements if isinstance(s, ast.FunctionDef)}
    callers = {*functions, *_spellings(functions, list(own)).values()}
    while more := {name for name, calls in own.items() if calls & callers} - callers:
        callers |= more
    return [
        statement
        for statement in statements
        if callers.isdisjoint(_calls(statement))
        or any(isinstance(node, _DEFINITIONS) for node in ast.walk(statement))
    ]


def _without_statement_at(lines: list[str], line: int) -> list[str]:
    starts = [place for place, text in enumerate(lines) if _STARTS_STATEMENT.match(text)]
    start = max((place for place in starts if place < line), default=0)
    end = min((place for place in starts if place >= line), default=len(lines))
    if start < line <= end and lines[line - 1][:1].isspace() and ":" not in lines[start]:
        start, end = line - 1, line  # a stray indent, which is no part of what stands above it
    return [*lines[:start], *[""] * (end - start), *lines[end:]]


def _only_defines(statement: ast.stmt) -> bool:
    is_plain = not any(isinstance(node, ast.Call | ast.While) for node in ast.walk(statement))
    return is_plain or isinstance(statement, _DEFINITIONS)


class _Submission(Submission):
    """A hang is placed at the `while` around it, and not at the line that happened to run."""

    loops: Sequence[ast.While] = ()

    def place_of_hang(self, stack: Stack) -> Place:
        places = list(stack)
        around = [
            (code, loop.lineno)
            for code, line in places
            for loop in self.loops
            if code.co_filename == self.file
            and loop.lineno <= (line or 0) <= (loop.end_lineno or 0)
        ]
        return self.place_of(around[-1:] + places)


class _Program:
    """The file's top-level statements, run one by one so that a failure costs only that one."""

    def __init__(self, channel: Channel, submission: _Submission, functions: list[str]) -> None:
        self._channel, self._submission, self._functions = channel, submission, functions
        self._statements = list(self._compiled())
        self.names: dict[str, Any] = {}

    def _compiled(self) -> Iterator[tuple[ast.stmt, CodeType]]:
        flags, statements = 0, _without_tests(self._parsed(), self._functions)
        nodes = (node for statement in statements for node in ast.walk(statement))
        self._submission.loops = [node for node in nodes if isinstance(node, ast.While)][::-1]
        for statement in statements:
            module = ast.Module([statement], [])
            code = compile(module, self._submission.file, "exec", flags, dont_inherit=True)
            flags |= code.co_flags & __future__.annotations.compiler_flag
            yield statement, code

    def _parsed(self) -> list[ast.stmt]:
        file = self._submission.file
        lines: list[str] = []
        for attempt in range(_MOST_SYNTAX_ERRORS):
            try:
                lines = lines or self._submission.source(file).split("\n")
                compile("\n".join(lines), file, "exec", dont_inherit=True)
                return ast.parse("\n".join(lines)).body
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                if not attempt:
                    self._channel.report("syntax", *self._submission.breakdown(error)[1:])
                if not (isinstance(error, SyntaxError) and error.lineno):
                    break
                lines = _without_statement_at(lines, min(error.lineno, len(lines)))
        return []

    def load(self, left_out: list[int]) -> dict[str, str]:
        """Returns the name under which each function was found."""
        self.names = vars(self._submission.new_module())
        is_wary = len(left_out) >= _HANGS_BEFORE_WARY
        for statement, code in self._statements:
            if statement.lineno in left_out or (is_wary and not _only_defines(statement)):
                continue
            _send(self._channel, at=statement.lineno)
            before = {f: self.names[f] for f in self._functions if callable(self.names.get(f))}
            try:
                exec(code, self.names)
            except BaseException as error:
                self._channel.report(*self._submission.breakdown(error))
            # Test code may take a function's name for a variable.
            self.names |= {f: it for f, it in before.items() if not callable(self.names.get(f))}
        for module in list(sys.modules.values()):
            if getattr(module, "__dict__", {}).get("__file__") in self._submission.sources:
                for function in set(self._functions) & set(vars(module)):
                    self.names.setdefault(function, vars(module)[function])
        defined = [n for n, it in self.names.items() if callable(it) and not isinstance(it, type)]
        return _spellings(self._functions, defined)


def _described(value: Any, depth: int = 0) -> tuple[Any, str, str]:
    """A result as plain data, its form such as "(array, int)", and as one would write it."""
    form = type(value).__name__
    if type(value).__module__.startswith("numpy") and getattr(value, "size", 0) <= _MOST_ITEMS:
        is_array, value = getattr(value, "ndim", 0), getattr(value, "tolist", lambda: None)()
        if is_array:
            data, _, text = _described(value, depth)
            return data, "array", f"np.array({text})"
        form = type(value).__name__
    if isinstance(value, tuple | list) and depth < 4:
        parts = [_described(part, depth + 1) for part in value[:_MOST_ITEMS]]
        forms, texts = (", ".join(part[place] for part in parts) for place in (1, 2))
        data = [part[0] for part in parts]
        is_tuple = isinstance(value, tuple)
        return (data, f"({forms})", f"({texts})") if is_tuple else (data, "list", f"[{texts}]")
    if isinstance(value, int) and value.bit_length() > _MOST_ITEMS:
        return None, form, "a number of hundreds of digits"
    if isinstance(value, int | float | str | None):
        value = value[:_MOST_ITEMS] if isinstance(value, str) else value
        return value, form, repr(value)
    return None, form, f"an object of type {form}"


def _write(name: str, text: str) -> None:
    Path(name).unlink(missing_ok=True)  # it may be a link to the student's own file
    Path(name).write_bytes(text.encode())


def _result(function: Callable[..., object], job: dict[str, Any], folder: str) -> dict[str, Any]:
    if "tables" in job:
        tables = [sys.modules["numpy"].array(table) for table in job["tables"]]
        result = function(*tables)
        changed = [table.tolist() for table in tables] != job["tables"]
    else:
        changed = False
        _write(job["file"], job["text"])
        try:
            result = function(job["file"])
        except FileNotFoundError as error:
            # At home the puzzle lies beside the program, which may look for it there.
            if Path(os.path.normpath(str(error.filename))) != Path(folder, job["file"]):
                raise
            result = function(str(Path(job["file"]).absolute()))
    value, form, text = _described(result)
    return {"value": value, "form": form, "text": text, "changed": changed}


def _send(channel: Channel, **answer: object) -> None:
    channel.flush_output()
    channel.send(json.dumps(answer).encode() + b"\n")


def serve(file: str) -> None:
    channel, scratch = Channel(), Path.cwd()
    given = json.loads(next(channel.lines))
    for library in given["libraries"]:
        importlib.import_module(library)
    for name, text in given["files"].items():
        _write(name, text)
    submission = _Submission(file)
    channel.start_watchdog(submission.place_of_hang)
    _send(channel, at=0)
    program = _Program(channel, submission, given["functions"])
    for job in map(json.loads, channel.lines):
        os.chdir(scratch)
        channel.new_output()
        random.seed(0)
        if "left_out" in job:
            _send(channel, found=program.load(job["left_out"]))
            continue
        stand_ins = job.get("stand_ins", {})
        own = {name: program.names.get(name) for name in stand_ins}
        try:
            for name, source in stand_ins.items():
                names: dict[str, Any] = {}
                exec(source, names)
                program.names[name] = names["stand_in"]
            _send(channel, **_result(program.names[job["function"]], job, submission.folder))
        except BaseException as error:
            channel.report(*submission.breakdown(error))
        for name, function in own.items():
            program.names.pop(name, None)
            program.names.update({name: function} if function else {})
