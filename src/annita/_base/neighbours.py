"""The files around a program that it may use, judged by the names in its text."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from annita._base.files import is_clutter
from annita._base.text import decode

MOST_FILES = 20_000

_MOST_DATA_READ, _BYTES_READ = 200, 2**20
_CODE = (".py", ".pl")
_LISTING = re.compile(r"""listdir|scandir|iterdir|directory_files|os\.walk|["'/]\*["']""")


def neighbours(program: Path, folder: Path) -> list[Path]:
    """`program`, and what it may name in `folder`, directly or through another file.

    In doubt a file counts: `f"table{n}.json"` and `"*.json"` name every such file, and a folder's
    name all that is in it. The search ends at `MOST_FILES`.
    """
    around = [parent for parent in program.parents if parent.is_relative_to(folder)]
    unnamed = [e for parent in around for e in _entries(parent) if e not in (program, *around)]
    found = [program]
    for place, reader in enumerate(found):
        if place >= _MOST_DATA_READ and reader.suffix not in _CODE:
            continue
        text = _text(reader)
        words = set(_words(text))
        named = {entry for entry in unnamed if _may_name(text, words, entry)}
        unnamed = [entry for entry in unnamed if entry not in named]
        files = (file for entry in sorted(named) for file in _files(entry))
        found += islice(files, MOST_FILES - len(found))
    return found


def _may_name(text: str, words: set[str], entry: Path) -> bool:
    if is_clutter(entry.name):
        return re.search(rf"""["'/]{re.escape(entry.name)}["'/]""", text) is not None
    if words.issuperset(_words(entry.stem)):
        return True
    return _names_every(text, entry.suffix)


@lru_cache(maxsize=64)
def _names_every(text: str, suffix: str) -> bool:
    """A folder may hold thousands of files with one ending."""
    by_ending = re.compile(rf"""(?:[*}}"']|%\w+){re.escape(suffix)}["']""")
    return bool(_LISTING.search(text) or (suffix not in ("", *_CODE) and by_ending.search(text)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _text(file: Path) -> str:
    """Without the lines that are comments."""
    with suppress(OSError), file.open("rb") as stream:
        sign = "%" if file.suffix == ".pl" else "#"
        return re.sub(rf"(?m)^[ \t]*{sign}(?!!).*", "", decode(stream.read(_BYTES_READ)))
    return ""


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(entry for entry in folder.iterdir() if entry.name != "__pycache__")
    return []


def _files(entry: Path) -> Iterator[Path]:
    if os.path.isfile(entry):
        yield entry
    for inner in _entries(entry):
        is_loop = inner.is_symlink() and os.path.isdir(inner)
        if not (is_loop or is_clutter(inner.name)):
            yield from _files(inner)
