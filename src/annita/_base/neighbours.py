"""The files around a program that it may use, judged by the names in its text."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from annita._base.files import is_clutter

MOST_FILES = 20_000

_MOST_READ, _BYTES_READ = 200, 2**20
_CODE = (".py", ".pl")
_COMMENT_LINE = re.compile(r"^\s*[#%](?!!).*", re.MULTILINE)
_LISTING = re.compile(r"""listdir|scandir|iterdir|directory_files|os\.walk|["'/]\*["']""")


def neighbours(program: Path, folder: Path) -> list[Path]:
    """`program`, and what it may name in `folder`, directly or through another file.

    In doubt a file counts: `f"table{n}.json"` and `"*.json"` name every such file, and a folder's
    name all that is in it. The search ends at `MOST_FILES`.
    """
    around = [parent for parent in program.parents if parent.is_relative_to(folder)]
    unnamed = [e for parent in around for e in _entries(parent) if e not in (program, *around)]
    found = [program]
    for reader in islice(found, _MOST_READ):
        text = _text(reader)
        words = set(_words(text))
        named = {entry for entry in unnamed if _may_name(text, words, entry)}
        unnamed = [entry for entry in unnamed if entry not in named]
        files = (file for entry in sorted(named) for file in _files(entry))
        found += sorted(islice(files, MOST_FILES - len(found)), key=lambda f: f.suffix not in _CODE)
    return found


def _may_name(text: str, words: set[str], entry: Path) -> bool:
    if _LISTING.search(text) or words.issuperset(_words(entry.stem)):
        return True
    by_ending = re.compile(rf"""(?:[*}}"']|%\w+){re.escape(entry.suffix)}["']""")
    return entry.suffix not in ("", *_CODE) and by_ending.search(text) is not None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _text(file: Path) -> str:
    with suppress(OSError), file.open("rb") as stream:
        return _COMMENT_LINE.sub("", stream.read(_BYTES_READ).decode(errors="replace"))
    return ""


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(
            entry
            for entry in folder.iterdir()
            if not is_clutter(entry.name) and entry.name != "__pycache__"
        )
    return []


def _files(entry: Path) -> Iterator[Path]:
    if os.path.isfile(entry):
        yield entry
    elif not entry.is_symlink():
        for inner in _entries(entry):
            yield from _files(inner)
