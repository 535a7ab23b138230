"""Which files of a class's folder are the submissions."""

import re
from collections.abc import Iterator
from pathlib import Path

from annita._files import decode, folder_entries

_SEARCH_CLAUSE = re.compile(r"^[ \t]*search\(", re.MULTILINE)
_LOAD_DIRECTIVE = re.compile(
    r"^[ \t]*[:?]-\s*(?:(?:use_module|consult|ensure_loaded|include|reexport|load_files)\(|\[)"
    r"(.*?)[)\]]\s*\.",
    re.MULTILINE | re.DOTALL,
)
_FILE_NAME = re.compile(r"""library\([^)]*\)|'([^']+)'|"([^"]+)"|([\w./]+)""")
_BYTES_READ = 2**20


def find_submissions(folder: Path) -> list[Path]:
    """Each Prolog file that no other loads, and those of each student's subfolder.

    A subfolder without any stands for itself, so that its student is not overlooked.
    """
    entries = folder_entries(folder)
    files = list(filter(_is_source, entries))
    subfolders = {entry: list(_sources_below(entry)) for entry in entries if entry.is_dir()}
    loaded = _loaded_by(files)
    found = _roots(files)
    for subfolder, sources in subfolders.items():
        if loaded.isdisjoint(source.resolve() for source in sources):
            roots = _roots(sources)
            agents = [root for root in roots if _leads_to_search(root)]
            found += agents or roots[:1] or [subfolder]
    return found


def _is_source(path: Path) -> bool:
    is_prolog = path.suffix.lower() in (".pl", ".pro", ".prolog")
    return is_prolog and path.name.lower() != "grid.pl" and path.is_file()


def _sources_below(folder: Path) -> Iterator[Path]:
    for entry in folder_entries(folder):
        if _is_source(entry):
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _sources_below(entry)


def _roots(files: list[Path]) -> list[Path]:
    """Where files load each other, the one that defines search stays a root."""
    loaded = _loaded_by(files)
    roots = [file for file in files if file.resolve() not in loaded]
    reached = _reached_from(roots)
    return [
        file
        for file in files
        if file in roots or (file.resolve() not in reached and _SEARCH_CLAUSE.search(_text(file)))
    ]


def _leads_to_search(root: Path) -> bool:
    return any(_SEARCH_CLAUSE.search(_text(file)) for file in _reached_from([root]))


def _reached_from(files: list[Path]) -> set[Path]:
    reached = {file.resolve() for file in files}
    newest = reached
    while newest := _loaded_by(list(newest)) - reached:
        reached |= newest
    return reached


def _loaded_by(files: list[Path]) -> set[Path]:
    return {
        target.resolve()
        for file in files
        for arguments in _LOAD_DIRECTIVE.findall(_text(file))
        for spellings in _FILE_NAME.findall(arguments)
        for name in filter(None, spellings)
        for target in (file.parent / name, file.parent / f"{name}.pl")
        if len(name) < 200 and "\0" not in name and _is_source(target)
    }


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return decode(stream.read(_BYTES_READ))
    except OSError:
        return ""  # the check of this file will say why
