"""Reading files as people save them, and writing files whole or not at all."""

import io
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import IO

from annita._base.text import decode
from annita.errors import InputError

StrPath = str | os.PathLike[str]
Starts = tuple[bytes, ...]

STANDARD_INPUT = "-"
_ANY_START = (b"",)
_IN_THE_WAY = "already exists; --force (in Python, overwrite=True) replaces it"


def source_name(path: StrPath) -> str:
    """What to call `path` in a message."""
    return "standard input" if path == STANDARD_INPUT else os.fspath(path)


def read_bytes(path: StrPath, max_bytes: int) -> bytes:
    """The content of a file, or of standard input for "-"; more than `max_bytes` is refused."""
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(max_bytes + 1)
        else:
            with Path(path).open("rb") as file:
                size = os.fstat(file.fileno()).st_size
                if size > max_bytes:
                    raise _too_large(path, max_bytes)
                # A pipe or device reports size 0.
                data = file.read(size or max_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {reason_of(error)}", source_name(path)) from None
    if len(data) > max_bytes:
        raise _too_large(path, max_bytes)
    return data


def must_be_text(data: bytes, otherwise: str, source: str | None = None) -> str:
    """The decoded `data`. A binary file is refused, with the cause `otherwise`."""
    text = decode(data)
    if "\0" in text:
        raise InputError(otherwise, source)
    return text


def folder_entries(folder: StrPath) -> list[Path]:
    """What a folder shows, with "world-2" before "world-10"."""
    try:
        entries = [entry for entry in Path(folder).iterdir() if not is_clutter(entry.name)]
    except OSError as error:
        raise InputError(f"cannot be read: {reason_of(error)}", str(folder)) from None
    return sorted(entries, key=lambda entry: (natural_key(entry.name), entry.name))


def make_folder(folder: StrPath) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be made a folder: {reason_of(error)}", str(folder)) from None


def write_files(folder: StrPath, contents: Mapping[str, str | bytes], *, overwrite: bool) -> None:
    """Write each content under its relative path; if a file is in the way, none is written."""
    targets = {Path(folder, name): content for name, content in contents.items()}
    ensure_all_writable(targets, overwrite=overwrite)
    for target, content in targets.items():
        if not overwrite and target.is_file():
            _must_hold(target, _as_stream(content).read())
    for target, content in targets.items():
        make_folder(target.parent)
        write_file(target, content, overwrite=overwrite)


def ensure_writable(path: StrPath, *, overwrite: bool, starts: Starts = _ANY_START) -> None:
    """Refuse an output file before the long work that would fill it.

    A file that exists may hold the very result, so it is refused only if it cannot: a result is
    never empty, and begins with one of `starts`. Give none if no two results are the same.
    """
    _ensure_free(path, overwrite, starts)
    with _as_unwritable(path):
        if not _is_device(path):
            _try_writing_in(Path(os.path.realpath(path)).parent)
        elif not os.access(path, os.W_OK):
            raise PermissionError("permission denied")


def ensure_all_writable(
    paths: Iterable[Path], *, overwrite: bool, starts: Starts = _ANY_START
) -> None:
    """As `ensure_writable`, for files whose folders will be made if they are missing."""
    listed = list(paths)
    for folder in dict.fromkeys(path.parent for path in listed):
        ensure_writable_folder(folder)
    for path in listed:
        if os.path.isdir(path.parent):
            _ensure_free(path, overwrite, starts)


def ensure_writable_folder(folder: StrPath) -> None:
    """Refuse a folder that cannot be made or filled. It is not made yet."""
    nearest = next(filter(os.path.lexists, (Path(folder), *Path(folder).parents)), Path())
    if not os.path.isdir(nearest):
        if nearest == Path(folder):
            raise InputError("is a file; name a folder", str(folder))
        raise InputError(f"cannot be made a folder: {nearest} is a file", str(folder))
    with _as_unwritable(folder):
        _must_be_a_legal_name(folder)
        _try_writing_in(nearest)


def is_same_file(one: StrPath, other: StrPath) -> bool:
    """Also if it does not exist yet. A device such as /dev/null never counts: it loses nothing."""
    if os.path.exists(one) and os.path.exists(other):
        return Path(one).samefile(other) and not _is_device(one)
    return os.path.realpath(one) == os.path.realpath(other)


def _ensure_free(path: StrPath, overwrite: bool, starts: Starts = _ANY_START) -> None:
    target = Path(path)
    with _as_unwritable(path):
        _must_be_a_legal_name(path)
        if target.is_dir():
            raise InputError("is a folder; name a file", str(path))
        if not target.parent.is_dir():
            raise InputError(f"cannot be written: there is no folder {target.parent}", str(path))
        if target.is_file() and not overwrite:
            with target.open("rb") as file:
                head = file.read(1024)
            if not head or not head.startswith(starts):
                raise InputError(_IN_THE_WAY, str(path))


def _must_be_a_legal_name(path: StrPath) -> None:
    """Windows takes a name that is too long for one that is missing."""
    if any(len(part) > 255 for part in Path(path).parts):
        raise OSError("file name too long")
    with suppress(FileNotFoundError, NotADirectoryError):
        Path(path).lstat()


def _must_hold(path: StrPath, content: bytes) -> None:
    with _as_unwritable(path):
        if Path(path).stat().st_size != len(content) or Path(path).read_bytes() != content:
            raise InputError(_IN_THE_WAY, str(path))


def _as_stream(content: str | bytes | IO[bytes]) -> IO[bytes]:
    content = content.encode("utf-8", "replace") if isinstance(content, str) else content
    return io.BytesIO(content) if isinstance(content, bytes) else content


def _try_writing_in(folder: Path) -> None:
    """Permissions do not tell of a disk that is full or read-only."""
    draft = _draft_in(folder)
    try:
        draft.write_bytes(b".")
    finally:
        with suppress(OSError):
            draft.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".annita-{secrets.token_hex(6)}.tmp"


def _is_device(path: StrPath) -> bool:
    return os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)


@contextmanager
def _as_unwritable(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be written: {reason_of(error)}", str(path)) from None


def write_file(path: StrPath, content: str | bytes | IO[bytes], *, overwrite: bool) -> None:
    """Write `content` (text as UTF-8) so that no reader ever sees half of it.

    Writing what a file already holds is no overwrite.
    """
    _ensure_free(path, overwrite)
    with _as_unwritable(path):
        if _is_device(path):
            # A device or pipe such as /dev/stdout must not be replaced.
            Path(path).write_bytes(_as_stream(content).read())
        elif os.path.isfile(path) and not overwrite:
            _must_hold(path, _as_stream(content).read())
        else:
            target = Path(os.path.realpath(path))
            draft = _draft_in(target.parent)
            try:
                if target.exists():
                    draft.touch(0o600)
                with draft.open("wb") as file:
                    shutil.copyfileobj(_as_stream(content), file)
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)


def unused_name(stem: str, suffix: str, taken: set[str]) -> str:
    """A name that is not in `taken`, and is added there. As on Windows, case does not count."""
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    name = next(name for name in names if name.upper() not in taken)
    taken.add(name.upper())
    return name


def is_clutter(name: str) -> bool:
    by_system = name.lower() in ("__macosx", "desktop.ini", "thumbs.db")
    return by_system or name.startswith(".") or name.endswith("~")


def natural_key(name: str) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def _too_large(path: StrPath, max_bytes: int) -> InputError:
    return InputError(f"is larger than the limit of {max_bytes / 2**20:g} MiB", source_name(path))


def reason_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
