"""Which files of a class's folder are the submissions."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from annita._base.files import folder_entries
from annita._base.text import decode

_SEARCH_CLAUSE = re.compile(r"^[ \t]*search\(.*\)\s*:-|^search\(.*\)\s*\.", re.MULTILINE)
_LOAD_DIRECTIVE = re.compile(
    r"^[ \t]*[:?]-\s*(?:(?:use_module|consult|ensure_loaded|include|reexport|load_files)\(|\[)"
    r"(.*?)[)\]]\s*\.",
    re.MULTILINE | re.DOTALL,
)
_FILE_NAME = re.compile(r"""library\([^)]*\)|'([^']+)'|"([^"]+)"|([\w./]+)""")
_BYTES_READ = 2**20


def find_submissions(folder: Path, on_skip: Callable[[Path], object]) -> list[Path]:
    """The files to grade in `folder` and in each student's subfolder.

    Nobody may drop out of the marks unseen. So Prolog without a search is graded all the same, a
    subfolder without Prolog stands for itself, and any other unused file goes to `on_skip`.
    """
    entries = folder_entries(folder)
    files = list(filter(_is_source, entries))
    found = _agents(files)
    used = set().union(*map(_reach, found))
    found = [file for file in files if file in found or used.isdisjoint(_reach(file))]
    for entry in entries:
        if not entry.is_dir():
            if entry not in found and entry.resolve() not in used and entry.name != "grid.pl":
                on_skip(entry)
        elif _holds_a_class(entry):
            found += find_submissions(entry, on_skip)
        else:
            sources = list(_sources_below(entry))
            if used.isdisjoint(source.resolve() for source in sources):
                found += _agents(sources) or sources[:1] or [entry]
    return found


def _holds_a_class(folder: Path) -> bool:
    """An unpacked archive often has the students' folders one level down."""
    entries = folder_entries(folder)
    if folder.is_symlink() or any(map(_is_source, entries)):
        return False
    works = [list(_sources_below(entry)) for entry in entries if entry.is_dir()]
    reaches = [set().union(*map(_reach, sources)) for sources in works if sources]
    return len(reaches) > 1 and len(set().union(*reaches)) == sum(map(len, reaches))


def _agents(files: list[Path]) -> list[Path]:
    """Each file with a search clause or, if another gathers it with further parts, that one.

    A file that only loads the agent is a student's test, and may well halt.
    """
    definers = list(filter(_defines_search, files))
    loaded_by = {file: _reach(file) - {file.resolve()} for file in files if file not in definers}
    agents = []
    for definer in definers:
        parts = _reach(definer)
        gatherers = (file for file, loaded in loaded_by.items() if loaded > parts)
        agents.append(next(gatherers, definer))
    return list(dict.fromkeys(agents))


def _is_source(path: Path) -> bool:
    if not path.is_file():
        return False
    if path.suffix.lower() in (".pl", ".pro", ".prolog") and path.name.lower() != "grid.pl":
        return True
    return path.suffix.lower() in ("", ".txt", ".pl") and _defines_search(path)


def _sources_below(folder: Path) -> Iterator[Path]:
    for entry in folder_entries(folder):
        if _is_source(entry):
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            yield from _sources_below(entry)


def _defines_search(file: Path) -> bool:
    return _SEARCH_CLAUSE.search(_text(file)) is not None


def _reach(file: Path) -> set[Path]:
    """`file` and all that it loads, directly or not."""
    reached = newest = {file.resolve()}
    while newest := {target for source in newest for target in _loaded_by(source)} - reached:
        reached = reached | newest
    return reached


def _loaded_by(file: Path) -> set[Path]:
    return {
        target.resolve()
        for arguments in _LOAD_DIRECTIVE.findall(_text(file))
        for spellings in _FILE_NAME.findall(arguments)
        for name in filter(None, spellings)
        for target in (file.parent / name, file.parent / f"{name}.pl")
        if len(name.encode()) < 200 and "\0" not in name and _is_source(target)
    }


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return decode(stream.read(_BYTES_READ))
    except OSError:
        return ""  # the check of this file will say why
