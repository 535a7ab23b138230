"""Which of a student's files may be the one to run, and which other files each needs."""

import posixpath
from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from annita._base.neighbours import named_files
from annita.check._intake.model import Files, Item, Name
from annita.check._intake.names import is_document, plain_stem, repeat_mark, without_repeat
from annita.check._intake.sources import PROLOG, Code
from annita.walk._agents.forms import form_of

# Comparing sources takes quadratic time, and an archive may hold a whole library.
_MOST_SOURCES = 200

# Given the file that loads and the name that it asks for, the file that it gets.
Finder = Callable[[Name, Name], Item | None]
# Each file to run, with itself and all that it loads.
Candidates = dict[Name, Files]


def candidates(files: Files, borrowed: Files, code: Code) -> Candidates:
    """The files that answer the exercise, and those that gather such a file with other parts.

    Only running them tells which works, so the order decides no more than a tie. Where nothing
    looks like an answer, the grader must say what is wrong with the sources.
    """
    find = partial(_find, borrowed | files)
    sources = [name for name, item in files.items() if code.is_source(name, item)]
    sources.sort(key=lambda name: (not code.defines(name, files[name]), len(name)))
    reaches = {name: reach(name, files[name], find, code) for name in sources[:_MOST_SOURCES]}
    answers = {name for name in reaches if code.defines(name, files[name])}

    def is_plausible(name: Name) -> bool:
        # A Python module imports its own parts, but a Prolog file may leave that to another.
        needed = 1 if code.facts(name[-1], files[name]).language is PROLOG else 2
        return sum(code.defines(*file) for file in reaches[name].items()) >= needed

    def adds_parts(name: Name) -> bool:
        parts = (reaches[other].keys() for other in answers & reaches[name].keys() - {name})
        return not _is_test(name) and any(reaches[name].keys() - {name} > part for part in parts)

    chosen = [name for name in reaches if name in answers or is_plausible(name)]
    chosen.sort(key=lambda name: (name in answers or not adds_parts(name), name not in answers))
    if not chosen:
        others = [name for name in reaches if not _is_test(name)] or list(reaches)
        loaded = {item for name in others for item in list(reaches[name].values())[1:]}
        chosen = [name for name in others if files[name] not in loaded] or others[:1]
    return {name: reaches[name] for name in chosen if files[name].text().strip()}


def _is_test(name: Name) -> bool:
    return any(part.lower().startswith("test") for part in name[-2:])


def reach(name: Name, item: Item, find: Finder, code: Code) -> Files:
    """A file and all that it loads, directly or not, under the names that are asked for."""
    reached = {name: item}
    waiting = [name]
    for loader in waiting:
        facts = code.facts(loader[-1], reached[loader])
        for path in facts.loads:
            wanted = tuple(posixpath.normpath(posixpath.join(*loader[:-1], path)).split("/"))
            if wanted[0] in ("", "..") or len(wanted) > 50 or len(path.encode()) > 200:
                continue
            full = (*wanted[:-1], wanted[-1] + (facts.language or PROLOG).suffixes[0])
            for spelling in (wanted, full) if "." in wanted[-1] else (full, wanted):
                found = reached.get(spelling) or find(loader, spelling)
                if found and found.disk and not code.is_provided(spelling, found):
                    if spelling not in reached:
                        waiting.append(spelling)
                    reached[spelling] = found
                    break
    return reached


def _find(files: Files, loader: Name, wanted: Name) -> Item | None:
    """Platforms flatten folders and number repeats, and Windows does not mind the case."""
    # An import is tried in several folders, so there the folder must be exact.
    is_elsewhere = wanted[:-1] != loader[:-1] and not loader[-1].lower().endswith(PROLOG.suffixes)
    if is_elsewhere or (wanted in files and (repeat_mark(wanted) or not repeat_mark(loader))):
        return files.get(wanted)
    plain, suffix = plain_stem(wanted[-1]), posixpath.splitext(wanted[-1])[1].lower()
    alike = [
        name
        for name in files
        if f"_{plain_stem(name[-1])}".endswith(f"_{plain}")
        and posixpath.splitext(name[-1].lower().removesuffix(".txt"))[1] == suffix
        and (name != loader or name == wanted)
        # The module `Agent` is not the student's "smart_agent.py": if they have none, we do.
        and (wanted[-1] != "Agent.py" or form_of(files[name].text()) == "holder-class")
    ]

    def closeness(name: Name) -> tuple[object, ...]:
        same_name, same_folder = plain_stem(name[-1]) == plain, name[:-1] == wanted[:-1]
        repeat = repeat_mark(name)
        return same_name, same_folder, repeat == repeat_mark(loader), len(repeat), repeat

    return files[max(alike, key=closeness)] if alike else files.get(wanted)


def with_data(loaded: Files, files: Files, code: Code) -> Files:
    """The files that a program loads, and those of `files` that it may name in another way."""
    spare = {
        name: item
        for name, item in files.items()
        if item.disk and not is_document(name[-1]) and not code.is_provided(name, item)
        if item not in loaded.values()
    }
    if not spare:
        return loaded
    # Canvas numbers a file that is handed in again. The highest number is the latest.
    by_number = sorted(spare, key=lambda name: (len(name[-1]), name))
    data = {without_repeat(n): spare[n] for n in by_number if not code.is_source(n, spare[n])}
    named = data | spare | loaded
    paths = {PurePosixPath(*name): name for name in named}
    folders: dict[PurePosixPath, dict[PurePosixPath, None]] = {}
    for path in paths:
        for entry in (path, *path.parents[:-1]):
            folders.setdefault(entry.parent, {})[entry] = None
    found = named_files(
        [PurePosixPath(*name) for name in loaded],
        PurePosixPath(),
        entries=lambda folder: list(folders.get(folder, ())),
        is_file=paths.__contains__,
        read=lambda path: named[paths[path]].text(),
    )
    return {paths[path]: named[paths[path]] for path in found}
