"""Paths that are not UTF-8, as old archives leave them. Prolog can open them only by a link."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from annita._base.files import StrPath


def spelt(name: StrPath) -> str:
    """`name` as text, with \\xNN for each byte that is not UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")


def is_spellable(name: StrPath) -> bool:
    return spelt(name).encode() == os.fsencode(name)


@cache
def lasting_name(path: StrPath) -> str:
    """A name by which Prolog can open `path` for as long as this process lives."""
    if is_spellable(path):
        return spelt(path)
    folder, owner = _folder_for_links(), os.getpid()

    @atexit.register
    def remove() -> None:
        if os.getpid() == owner:  # and not a forked child
            shutil.rmtree(folder, ignore_errors=True)

    Path(folder, "link").symlink_to(path)
    return spelt(Path(folder, "link"))


@contextmanager
def passing_name(path: Path) -> Iterator[str]:
    """A name by which Prolog can open the file `path`, and the files beside it."""
    if is_spellable(path):
        yield spelt(path)
        return
    folder = _folder_for_links()
    try:
        for sibling in path.parent.iterdir():
            Path(folder, os.fsdecode(spelt(sibling.name).encode())).symlink_to(sibling)
        yield f"{spelt(folder)}/{spelt(path.name)}"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _folder_for_links() -> str:
    usual = tempfile.gettempdir()
    return tempfile.mkdtemp(prefix="annita-", dir=usual if is_spellable(usual) else "/tmp")
