"""The members of a zip or tar archive. Their names are only read: no file is made by them."""

import bz2
import gzip
import io
import lzma
import stat
import struct
import tarfile
import zipfile
import zlib
from calendar import timegm
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, Literal

from annita.check._intake.names import decode_name

Kind = Literal["file", "folder", "link"]

_ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_COMPRESSORS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# zipfile unpacks bzip2 without a bound on its memory.
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA)
_UTF8_FLAG, _PASSWORD_FLAG, _UNICODE_PATH = 0x800, 0x1, 0x7075
_CHUNK, _MAX_TAR_BYTES = 2**13, 8 * 2**30
_DAMAGE = (
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, OSError, ValueError, NotImplementedError, RecursionError),
)


class UnreadableError(Exception):
    """Its text completes a sentence that starts with the file's name."""


class LimitError(UnreadableError):
    pass


@dataclass
class Allowance:
    """How many more files and bytes may come out of an archive and those inside it."""

    max_files: int
    max_bytes: int
    files: int = 0
    size: int = 0

    def spend(self, files: int, size: int) -> None:
        self.files += files
        self.size += size
        if self.files > self.max_files:
            raise LimitError(f"holds more than the limit of {self.max_files:,} files")
        if self.size > self.max_bytes:
            raise LimitError(f"unpacks to more than the limit of {self.max_bytes >> 20:,} MiB")


@dataclass(frozen=True)
class Member:
    path: str
    kind: Kind
    size: int
    time: float
    open: Callable[[], IO[bytes] | None]

    def chunks(self) -> Iterator[bytes]:
        with _reading():
            stream = self.open()
            while stream and (chunk := stream.read(_CHUNK)):
                yield chunk


def is_zip(file: Path) -> bool:
    return _start(file).startswith(_ZIP_START)


def members(file: Path, max_bytes: int) -> Iterator[Member]:
    """Each must be read before the next is asked for. `max_bytes` bounds a tar's headers."""
    with _reading():
        if _start(file).startswith((b"Rar!", b"7z\xbc\xaf")):
            raise UnreadableError("is a kind of archive that cannot be opened (zip and tar can)")
        if is_zip(file):
            yield from _zip_members(file)
        else:
            yield from _tar_members(file, max_bytes)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise UnreadableError("cannot be opened: it is damaged, or no zip or tar") from None


def _start(file: Path) -> bytes:
    with file.open("rb") as stream:
        return stream.read(8)


def _zip_members(file: Path) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        for info in archive.infolist():
            path = _zip_name(info).replace("\\", "/")
            year, month, *rest = info.date_time
            time = timegm((year, min(max(month, 1), 12), *rest))
            kind: Kind = "folder" if path.endswith("/") else "file"
            kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else kind
            yield Member(path, kind, info.file_size, time, partial(_open_zipped, archive, info))


def _open_zipped(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.flag_bits & _PASSWORD_FLAG:
        raise UnreadableError("cannot be opened without a password")
    if info.compress_type not in _ZIP_METHODS:
        raise UnreadableError("cannot be opened: it is packed by an unusual method")
    return archive.open(info)


def _zip_name(info: zipfile.ZipInfo) -> str:
    if info.flag_bits & _UTF8_FLAG:
        return decode_name(info.orig_filename.encode())
    extra = info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        if kind == _UNICODE_PATH and size > 5:
            return decode_name(extra[9 : 4 + size])
        extra = extra[4 + size :]
    return decode_name(info.orig_filename.encode("cp437"))


class _Metered(io.RawIOBase):
    """A tar's headers can be a bomb too, so the limit is on the stream."""

    def __init__(self, stream: IO[bytes], max_bytes: int) -> None:
        self._stream, self.allowance = stream, Allowance(0, max_bytes)

    def read(self, size: int = -1) -> bytes:
        self.allowance.spend(0, size)
        return self._stream.read(size)


def _tar_members(file: Path, max_bytes: int) -> Iterator[Member]:
    start = _start(file)
    unpack = next((way for magic, way in _COMPRESSORS.items() if start.startswith(magic)), None)
    with unpack(file) if unpack else file.open("rb") as stream:
        metered: Any = _Metered(stream, max_bytes)
        contents = Allowance(0, _MAX_TAR_BYTES)
        with tarfile.open(fileobj=metered, mode="r|", encoding="utf-8") as archive:
            for info in archive:
                path = decode_name(info.name.encode("utf-8", "surrogateescape")).replace("\\", "/")
                kind: Kind = "file" if info.isreg() else "folder" if info.isdir() else "link"
                # What is in the files counts only if it is unpacked.
                contents.spend(0, info.size)
                metered.allowance.size -= info.size
                yield Member(path, kind, info.size, info.mtime, partial(archive.extractfile, info))
