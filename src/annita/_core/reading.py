"""World files, for any game's reader."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from annita._base.files import StrPath, folder_entries, read_bytes
from annita._engine import Term
from annita.errors import InputError, raise_error

WorldT = TypeVar("WorldT")

_MAX_FILE_BYTES = 64 * 2**20


def file_term(path: StrPath) -> Term:
    """The content of a file, which Prolog will decode."""
    return Term("bytes", read_bytes(path, _MAX_FILE_BYTES).decode("latin-1"))


def read_each(
    read: Callable[[StrPath], WorldT],
    paths: Iterable[StrPath],
    on_error: Callable[[InputError], object] | None,
) -> Iterator[WorldT]:
    """A folder stands for the files in it. A bad file goes to `on_error`, or raises."""
    refuse = on_error or raise_error
    for path in paths:
        files: Sequence[StrPath] = [path]
        if os.path.isdir(path):
            try:
                files = [entry for entry in folder_entries(path) if entry.is_file()]
                if not files:
                    raise InputError("the folder has no files", os.fspath(path))
            except InputError as error:
                files = []
                refuse(error)
        for file in files:
            try:
                yield read(file)
            except InputError as error:
                refuse(error)
