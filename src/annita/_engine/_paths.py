"""Paths for Prolog. It can open one that is not UTF-8, as from an old archive, only by a link."""

import atexit
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from annita._base.files import StrPath


def path_text(path: StrPath) -> str:
    """`path` with / between its parts, and \\xNN for each byte that is not UTF-8."""
    return os.fsencode(os.fspath(path).replace(os.sep, "/")).decode(errors="backslashreplace")


def is_utf8(name: StrPath) -> bool:
    return os.fsencode(name).decode(errors="replace").encode() == os.fsencode(name)


@contextmanager
def openable_path(path: Path) -> Iterator[str]:
    """A path by which Prolog can open `path`, and the files beside it."""
    if is_utf8(path):
        yield path_text(path)
        return
    usual = tempfile.gettempdir()
    folder, owner = (
        tempfile.mkdtemp("", "annita-", usual if is_utf8(usual) else "/tmp"),
        os.getpid(),
    )
    try:
        for sibling in path.parent.iterdir():
            Path(folder, os.fsdecode(path_text(sibling.name).encode())).symlink_to(sibling)
        yield f"{path_text(folder)}/{path_text(path.name)}"
    finally:
        if os.getpid() == owner:  # and not a forked child
            shutil.rmtree(folder, ignore_errors=True)


@cache
def lasting_openable_path(path: StrPath) -> str:
    """As `openable_path`, for as long as this process lives."""
    links = ExitStack()
    atexit.register(links.close)
    return links.enter_context(openable_path(Path(path)))
