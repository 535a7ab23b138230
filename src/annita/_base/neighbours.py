"""The files around a program that it may use, judged by the names in its text."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePath
from typing import TypeVar

from annita._base.files import is_clutter
from annita._base.text import decode

AnyPath = TypeVar("AnyPath", bound=PurePath)

MOST_FILES = 20_000

_MOST_DATA_READ, _BYTES_READ = 200, 2**20
_CODE = (".py", ".pl")
_LISTING = re.compile(r"""listdir|scandir|iterdir|directory_files|os\.walk|["'/]\*["']""")


def neighbours(program: Path, folder: Path) -> list[Path]:
    """`program`, and what it may name in `folder`, directly or through another file.

    In doubt a file counts: `f"table{n}.json"` and `"*.json"` name every such file, and a folder's
    name all that is in it. The search ends at `MOST_FILES`.
    """
    return named_files([program], folder)


def entries_of(folder: AnyPath) -> list[AnyPath]:
    with suppress(OSError), os.scandir(folder) as entries:
        return sorted(folder / e.name for e in entries if e.name != "__pycache__")
    return []


def _read(file: PurePath) -> str:
    with suppress(OSError), Path(file).open("rb") as stream:
        return decode(stream.read(_BYTES_READ))
    return ""


def named_files(
    parts: Sequence[AnyPath],
    folder: AnyPath,
    *,
    entries: Callable[[AnyPath], list[AnyPath]] = entries_of,
    is_file: Callable[[AnyPath], bool] = os.path.isfile,
    read: Callable[[AnyPath], str] = _read,
) -> list[AnyPath]:
    """`neighbours` for a program whose `parts` are known, and for files that are not on a disk."""

    def files_in(entry: AnyPath) -> Iterator[AnyPath]:
        if is_file(entry):
            yield entry
        for inner in entries(entry):
            is_loop = isinstance(inner, Path) and inner.is_symlink() and os.path.isdir(inner)
            if not (is_loop or is_clutter(inner.name)):
                yield from files_in(inner)

    around = {parent for part in parts for parent in part.parents if parent.is_relative_to(folder)}
    unnamed = {entry for parent in around for entry in entries(parent)} - {*parts, *around}
    found = list(parts)
    for place, reader in enumerate(found):
        if not unnamed or (place >= _MOST_DATA_READ and reader.suffix not in _CODE):
            continue
        comment = "%" if reader.suffix == ".pl" else "#"
        text = re.sub(rf"(?m)^[ \t]*{comment}(?!!).*", "", read(reader))
        words = set(_words(text))
        named = {entry for entry in unnamed if _may_name(text, words, entry)}
        unnamed -= named
        files = (file for entry in sorted(named) for file in files_in(entry))
        found += islice(files, MOST_FILES - len(found))
    return found


def _may_name(text: str, words: set[str], entry: PurePath) -> bool:
    if is_clutter(entry.name):
        return re.search(rf"""["'/]{re.escape(entry.name)}["'/]""", text) is not None
    own = _words(entry.stem)
    is_named = words.issuperset(own) if own else entry.name in text
    return is_named or _names_every(text, entry.suffix)


@lru_cache(maxsize=64)
def _names_every(text: str, suffix: str) -> bool:
    """A folder may hold thousands of files with one ending."""
    by_ending = re.compile(rf"""(?:[*}}"']|%\w+){re.escape(suffix)}["']""")
    return bool(_LISTING.search(text) or (suffix not in ("", *_CODE) and by_ending.search(text)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())
