"""World files, for any game's reader."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, TypeVar, get_args

from annita._base.files import StrPath, folder_entries, must_be_text, read_bytes, source_name
from annita._core.arguments import Cell
from annita._engine import Term
from annita.errors import InputError, one_of, raise_error

WorldT = TypeVar("WorldT")
Corner = Literal["bottom-left", "top-left", "top-right", "bottom-right"]

CORNERS: tuple[Corner, ...] = get_args(Corner)
_MAX_FILE_BYTES = 64 * 2**20


def read_text(path: StrPath) -> str:
    data = read_bytes(path, _MAX_FILE_BYTES)
    return must_be_text(data, "is not a text file; save a spreadsheet as CSV", source_name(path))


def pits_from_json(cave: dict[str, Any]) -> frozenset[Cell]:
    numbers = json.loads(cave["pits"])
    return frozenset(zip(numbers[::2], numbers[1::2], strict=True))


def start_option(corner: Corner) -> Term:
    return Term("start", Term(one_of(corner, CORNERS, "corner").replace("-", "_")))


def read_each(
    read: Callable[[StrPath], WorldT],
    paths: Iterable[StrPath],
    on_error: Callable[[InputError], object] | None,
) -> Iterator[WorldT]:
    """A folder stands for the files in it. A bad file goes to `on_error`, or raises."""
    refuse = on_error or raise_error
    for path in paths:
        try:
            files = _files_in(path) if os.path.isdir(path) else [path]
        except InputError as error:
            refuse(error)
            continue
        for file in files:
            try:
                yield read(file)
            except InputError as error:
                refuse(error)


def _files_in(folder: StrPath) -> Sequence[StrPath]:
    entries = folder_entries(folder)
    if files := [entry for entry in entries if entry.is_file()]:
        return files
    inner = [entry for entry in entries if entry.is_dir()]
    if not inner:
        raise InputError("the folder has no files", os.fspath(folder))
    choice = f"one of its {len(inner):,} subfolders, such as" if inner[1:] else "its subfolder"
    raise InputError(f"no files lie directly in it; name {choice} {inner[0]}", os.fspath(folder))
