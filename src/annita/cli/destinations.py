"""Refusing what a command would write, before it works. `force_option` does so for each."""

import os
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import click

from annita._base.files import (
    STANDARD_INPUT,
    ensure_writable,
    ensure_writable_folder,
    is_same_file,
)
from annita.errors import InputError

# A flag or an argument means the same in every command. For those in _EITHER, the command decides
# whether it names a file or a folder, and checks again once it has.
_FILES = ("--csv", "--plot", "--png")
_FOLDERS = ("--save", "--feedback", "folder")
_EITHER = ("--svg", "--html", "--output")
_INPUT_FLAGS = ("--agent", "--worlds", "--gradebook", "--adjust", "--pattern")
_INPUTS = (*_INPUT_FLAGS, "path", "paths", "files", "agents", "a", "b")
# How the result of a flag begins. A file that begins otherwise is in the way for certain.
STARTS = {
    "--html": (b"<!doctype html>",),
    "--svg": (b"<svg",),
    "--png": (b"\x89PNG",),
    "--output": (b"# annita", b"Tile", b"1", b" 1", b"-1", b"\x93NUMPY"),
}
# A game by hand and a table with timings never come out the same twice.
_UNREPEATABLE = {("play", "--html"), ("evaluate", "--csv"), ("tournament", "--csv")}


class _Named(NamedTuple):
    flag: str
    path: str


def must_be_free(context: click.Context) -> None:
    """Each destination can be written, and is neither another one nor an input."""
    outputs = list(_named(context, (*_FILES, *_FOLDERS, *_EITHER)))
    for one, other in combinations(outputs, 2):
        may_be_folders = one.flag not in _FILES and other.flag not in _FILES
        if not may_be_folders and is_same_file(one.path, other.path):
            raise _named_twice(one, other)
    for output in outputs:
        if output.flag != "--output" and os.path.isfile(output.path):  # -o may replace its input
            for source in _named(context, _INPUTS):
                if is_same_file(output.path, source.path):
                    raise _named_twice(output, source)
        _must_be_writable(output, context)


def names_a_folder(path: str) -> bool:
    return path.endswith(("/", os.sep)) or os.path.isdir(path)


def _must_be_writable(output: _Named, context: click.Context) -> None:
    flag, path = output
    if path == STANDARD_INPUT and flag in _EITHER:
        return
    if not path and flag.startswith("-"):
        raise InputError(f"{flag} is empty; give it a name")
    if flag in _FOLDERS or (flag in _EITHER and names_a_folder(path)):
        ensure_writable_folder(path)
    elif flag in _FILES or os.path.isdir(os.path.split(path)[0] or os.curdir):
        is_repeatable = (context.command.name, flag) not in _UNREPEATABLE
        starts = STARTS.get(flag, (b"",)) if is_repeatable else ()
        ensure_writable(path, overwrite=context.params["force"], starts=starts)
    else:
        ensure_writable_folder(path)


def _named(context: click.Context, flags: tuple[str, ...]) -> Iterator[_Named]:
    for parameter in context.command.params:
        flag, given = parameter.opts[-1], context.params.get(parameter.name or "")
        if flag in flags and given is not None:
            paths = [given] if isinstance(given, str) else given
            yield from (_Named(flag, path) for path in paths)


def _named_twice(output: _Named, other: _Named) -> InputError:
    also = "an input" if other.flag in _INPUTS else other.flag
    return InputError(
        f"is named twice, as {output.flag} and as {also}; each output needs a file of its own",
        output.path,
    )
