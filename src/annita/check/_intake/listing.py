"""Every file of a folder or an archive, with the archives inside it unpacked."""

import itertools
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from annita._base.files import reason_of
from annita.check._intake.archives import Allowance, LimitError, Member, UnreadableError, members
from annita.check._intake.model import REPOSITORY, Item, Name
from annita.check._intake.names import (
    decode_filename,
    is_archive,
    is_document,
    is_ignored,
    own_name,
    world_series,
)

MAX_DOWNLOAD_FILES, MAX_DOWNLOAD_BYTES = 200_000, 8 * 2**30
MAX_ARCHIVE_FILES, MAX_ARCHIVE_BYTES = 50_000, 256 * 2**20
MAX_FILE_BYTES, MAX_PACKED_BYTES = 8 * 2**20, 2**30
MAX_NESTING = 4
MAX_FOLDER_DEPTH = 40
# UCI hands out 10,000, and many a student hands them all back in.
MAX_WORLDS_OF_A_SERIES = 100
# A folder with one of these is a virtual environment, and may hold a student's work beside those.
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT = {"bin", "scripts", "lib", "lib64", "include", "share", "etc", *_ENVIRONMENT_SIGNS}
# These are ignored anyway, but hold so many files that it pays to pass over them at once.
_LARGE_FOLDER = re.compile(r"(.*?/)??(node_modules|site-packages|\.?venv)/")
_MAX_NAME_BYTES, _MAX_PATH_BYTES = 255, 2000


class Lister:
    """Unpacks into `scratch`, under numbers. It does not see the paths `left_out`.

    An OSError that escapes comes from `scratch`, and not from a student's file.
    """

    def __init__(self, scratch: Path, left_out: Collection[Path] = ()) -> None:
        self._scratch = scratch
        self._left_out = {scratch.resolve(), *left_out}
        self._numbers = itertools.count()
        self.items = cache(self._items)

    def _items(self, path: str, *, is_archive: bool = False) -> list[Item]:
        name = (own_name(path),)
        if os.path.isdir(path):
            found = list(self._walk(Path(path), name))
        else:
            found = [_file(Path(path), name, path)]
            found = self._unpack_download(found[0]) if is_archive else found
        for _ in range(MAX_NESTING):  # an archive around a download is no student's
            if len(found) == 1 and _is_packed(found[0]):
                found = self._unpack_download(found[0])
        return [inner for item in found for inner in self._opened(item, None, 1)]

    def _walk(self, folder: Path, name: Name) -> Iterator[Item]:
        try:
            entries = sorted(folder.iterdir())
        except OSError as error:
            yield Item((*name, "*"), str(folder), problem=f"cannot be read: {reason_of(error)}")
            return
        is_repository = os.path.exists(folder / REPOSITORY)
        if any(entry.name in _ENVIRONMENT_SIGNS for entry in entries):
            entries = [entry for entry in entries if entry.name.lower() not in _ENVIRONMENT]
        worlds = _WorldCount()
        entries = [e for e in entries if not (worlds.is_surplus(e.name) or self._is_unseen(e))]
        if is_repository or not entries:
            yield Item((*name, REPOSITORY if is_repository else ""), str(folder))
        # Links at the top were made by the teacher. Any other could lead to a classmate's work.
        trusts_links = len(name) == 1 and not is_repository
        for entry in entries:
            inner = (*name, decode_filename(entry.name))
            if entry.is_symlink() and not trusts_links and not _links_within(entry):
                yield Item(inner, str(entry), problem="is a link, which is not followed")
            elif not os.path.isdir(entry):
                yield _file(entry, inner, str(entry))
            elif len(inner) > MAX_FOLDER_DEPTH:
                yield Item(inner, str(entry), problem=f"is over {MAX_FOLDER_DEPTH} folders deep")
            else:
                yield from self._walk(entry, inner)

    def leaves_out(self, path: Path) -> bool:
        real = Path(os.path.realpath(path))
        return not self._left_out.isdisjoint([real, *real.parents])

    def _is_unseen(self, entry: Path) -> bool:
        return is_ignored(entry.name) or Path(os.path.realpath(entry)) in self._left_out

    def _unpack_download(self, archive: Item) -> list[Item]:
        return self._unpack(archive, Allowance(MAX_DOWNLOAD_FILES, MAX_DOWNLOAD_BYTES))

    def _opened(self, item: Item, allowance: Allowance | None, depth: int) -> list[Item]:
        if not _is_packed(item):
            return [item]
        if depth > MAX_NESTING:
            problem = f"is nested deeper than the limit of {MAX_NESTING} archives"
            return [replace(item, disk=None, problem=problem, refuses=True)]
        allowance = allowance or Allowance(MAX_ARCHIVE_FILES, MAX_ARCHIVE_BYTES)
        found = [replace(each, minute=item.minute) for each in self._unpack(item, allowance)]
        return [inner for each in found for inner in self._opened(each, allowance, depth + 1)]

    def _unpack(self, archive: Item, allowance: Allowance) -> list[Item]:
        if archive.disk is None:
            return [archive]
        found: list[Item] = []
        worlds, skipped = _WorldCount(), "\0"
        try:
            for member in members(archive.disk, allowance.max_bytes):
                if not (member.path.startswith(skipped) or worlds.is_surplus(member.path)):
                    found.append(self._member(archive, member, allowance))
                    if folder := _LARGE_FOLDER.match(member.path):
                        skipped = folder[0]
        except UnreadableError as error:
            for item in found:
                if item.disk:
                    item.disk.unlink()
            refuses = isinstance(error, LimitError)
            return [replace(archive, disk=None, problem=str(error), refuses=refuses)]
        # Two files may have one name, but a folder counts once, and only if nothing is in it.
        found = _without_environments(list({i if i.is_file else i.name: i for i in found}.values()))
        filled = {item.name[:end] for item in found for end in range(len(item.name) - 1)}
        filled |= {item.name[:-1] for item in found if item.name[-1]}
        found = [item for item in found if item.name[-1] or item.name[:-1] not in filled]
        return found or [Item((*archive.name, ""), archive.shown)]

    def _member(self, archive: Item, member: Member, allowance: Allowance) -> Item:
        written = [part for part in member.path.split("/") if part not in ("", ".")]
        parts = [part for part in written if part != ".."]
        if parts != written or re.match(r"/.|[A-Za-z]:/", member.path):
            name = (*archive.name, *(parts[:MAX_FOLDER_DEPTH] or ["_"]))
            shown = f"{archive.shown}/{member.path}"
            return Item(name, shown, problem="has a name that leaves its archive", refuses=True)
        seen = list(itertools.takewhile(lambda part: not is_ignored(part), parts))
        name, shown = (*archive.name, *seen[:MAX_FOLDER_DEPTH]), "/".join([archive.shown, *seen])
        if seen != parts or member.kind == "folder":
            is_repository = seen != parts and parts[len(seen)] == REPOSITORY
            return Item((*name, REPOSITORY if is_repository else ""), shown)
        allowance.spend(1, 0)
        item = Item(name, shown[:2000], minute=int(member.time // 60))
        if member.kind == "link":
            return replace(item, problem="is a link")
        if is_document(name[-1]):
            return item
        if not seen or len(seen) > MAX_FOLDER_DEPTH or not _is_legal(name):
            return replace(item, problem="has a name that no file can have")
        if problem := _too_large(name[-1], member.size):
            return replace(item, problem=problem)
        allowance.spend(0, member.size)
        return self._extracted(member, item)

    def _extracted(self, member: Member, item: Item) -> Item:
        self._scratch.mkdir(mode=0o700, exist_ok=True)
        target = self._scratch / str(next(self._numbers))
        try:
            with target.open("wb") as stream:
                stream.writelines(member.chunks())
        except LimitError:
            raise
        except UnreadableError as error:
            return replace(item, problem=str(error))
        return replace(item, disk=target)


class _WorldCount:
    def __init__(self) -> None:
        self._counts = Counter[tuple[str, str]]()

    def is_surplus(self, path: str) -> bool:
        """Counts the file, if it is one of a course's numbered worlds."""
        folder, _, name = path.rpartition("/")
        if series := world_series(name):
            self._counts[folder, series] += 1
        return self._counts[folder, series] > MAX_WORLDS_OF_A_SERIES


def _file(path: Path, name: Name, shown: str) -> Item:
    try:
        if not path.is_file():
            return Item(name, shown, problem="is not a file")
        path.open("rb").close()
    except OSError as error:
        return Item(name, shown, problem=f"cannot be read: {reason_of(error)}")
    status = path.stat()
    item = Item(name, shown, path, minute=int(status.st_mtime // 60))
    has_limit = len(name) > 1 and not is_archive(name[-1])
    if has_limit and (problem := _too_large(name[-1], status.st_size)):
        return replace(item, disk=None, problem="" if is_document(name[-1]) else problem)
    return item


def _without_environments(items: list[Item]) -> list[Item]:
    def places(item: Item, names: Collection[str]) -> list[Name]:
        return [item.name[:end] for end, part in enumerate(item.name) if part.lower() in names]

    homes = {home for item in items for home in places(item, _ENVIRONMENT_SIGNS)}
    return [item for item in items if not homes or homes.isdisjoint(places(item, _ENVIRONMENT))]


def _links_within(link: Path) -> bool:
    target = Path(os.path.realpath(link))
    return os.path.isfile(target) and target.is_relative_to(link.parent.resolve())


def _is_packed(item: Item) -> bool:
    return item.disk is not None and is_archive(item.name[-1])


def _too_large(name: str, size: int) -> str:
    """Gradescope's list of submitters has the results of all its tests too."""
    is_big = is_archive(name) or name == "submission_metadata.yml"
    limit = MAX_PACKED_BYTES if is_big else MAX_FILE_BYTES
    return f"is larger than the limit of {limit >> 20:,} MiB" if size > limit else ""


def _is_legal(name: Name) -> bool:
    sizes = [len(part.encode()) for part in name]
    return (
        max(sizes) <= _MAX_NAME_BYTES
        and sum(sizes) <= _MAX_PATH_BYTES
        and "\0" not in "".join(name)
    )
