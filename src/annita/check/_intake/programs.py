"""Which of a student's files are programs, and which other files each needs."""

import posixpath
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path

from annita.check._intake.model import Files, Item, Name
from annita.check._intake.names import is_document, stem, words

# What a platform or a browser adds to a name that it has seen before.
_REPEAT = re.compile(r"(?:-\d+| ?\(\d+\))+$")

# Comparing sources takes quadratic time, and an archive may hold a whole library.
_MOST_SOURCES = 200

# Given the file that loads and the name that it asks for, the file that it gets.
Finder = Callable[[Name, Name], Item | None]


@dataclass(frozen=True)
class Language:
    """What a submission to one exercise looks like.

    A file's text `defines` what the exercise asks for, or not, and `loads` other files by paths
    from its own folder, with or without the first of the `suffixes`. `is_provided(stem, text)`
    tells a copy of what the teacher handed out. Programs with the same `shape` differ only in
    names, layout and comments. `topics` are words that anyone may name their file after. A language
    that `has_imports` gives each path that one may mean, so a folder in it must be exact; and there
    a file that imports the program is never a part of it.
    """

    name: str
    suffixes: tuple[str, ...]
    defines: Callable[[str], bool]
    loads: Callable[[str], Iterable[str]]
    is_provided: Callable[[str, str], bool]
    shape: Callable[[str], Iterable[str]]
    topics: frozenset[str] = frozenset()
    has_imports: bool = False

    def code(self) -> "Code":
        """An exercise whose downloads need more care gives a subclass."""
        return Code(self)


@dataclass(frozen=True)
class Facts:
    is_source: bool = False
    is_provided: bool = False
    defines: bool = False
    loads: tuple[str, ...] = ()


class Code:
    """Reads each file once, and keeps only a few facts about it."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._facts = cache(self._read)

    def is_source(self, name: Name, item: Item) -> bool:
        return self._facts(name[-1], item).is_source

    def is_provided(self, name: Name, item: Item) -> bool:
        return self._facts(name[-1], item).is_provided

    def defines(self, name: Name, item: Item) -> bool:
        return self._facts(name[-1], item).defines

    def precedence(self, name: Name) -> tuple[int, ...]:
        """Of a student's versions, the lowest are graded, and win a tie."""
        return (len(name),)

    def out_of_reach(self, files: Files, programs: dict[Name, Files]) -> dict[Name, str]:
        """The files that cannot be run but may be the real work, each with the reason."""
        return {}

    def is_worked_on(self, files: Files) -> bool:
        """Whether these files are the course's kit, with someone's work in the place for it."""
        return False

    def data_among(self, files: Files, shared: Files) -> Files:
        """The class's `shared` files that a student's need, besides those that they load."""
        return {}

    def data_beside(self, file: Path) -> Iterable[Path]:
        """What a file that is named among its classmates' needs, besides what it loads."""
        return ()

    def has_program(self, files: Files) -> bool:
        return any(self.defines(*file) for file in files.items())

    def has_source(self, files: Files) -> bool:
        return any(self.is_source(*file) for file in files.items())

    def _read(self, name: str, item: Item) -> Facts:
        ending = name.lower().removesuffix(".txt")
        has_suffix = ending.endswith(self.language.suffixes)
        if item.disk is None or not (has_suffix or "." not in name or ending != name.lower()):
            return Facts()
        text = item.text()
        defines = self.language.defines(text)
        if not defines and self.language.is_provided(plain_stem(name), text):
            return Facts(is_provided=True)
        return Facts(has_suffix or defines, False, defines, tuple(self.language.loads(text)))

    def reach(self, name: Name, item: Item, find: Finder) -> Files:
        """A file and all that it loads, directly or not, under the names that are asked for."""
        reached = {name: item}
        waiting = [name]
        for loader in waiting:
            for path in self._facts(loader[-1], reached[loader]).loads:
                wanted = tuple(posixpath.normpath(posixpath.join(*loader[:-1], path)).split("/"))
                if wanted[0] in ("", "..") or len(wanted) > 50 or len(path.encode()) > 200:
                    continue
                full = (*wanted[:-1], wanted[-1] + self.language.suffixes[0])
                for spelling in (wanted, full) if "." in wanted[-1] else (full, wanted):
                    found = reached.get(spelling) or find(loader, spelling)
                    if found and found.disk and not self.is_provided(spelling, found):
                        waiting += [spelling] * (spelling not in reached)
                        reached[spelling] = found
                        break
        return reached

    def programs(self, files: Files, borrowed: Files) -> dict[Name, Files]:
        """Each file to grade, with what it loads.

        That is one that defines the exercise or, if another gathers it with further parts, that
        one. A file that only loads the program is a student's test, and may well halt. Where
        nothing looks like a program, the grader must say what is wrong with the sources.
        """
        find = partial(self._find, borrowed | files)
        sources = [name for name, item in files.items() if self.is_source(name, item)]
        sources.sort(key=lambda name: (not self.defines(name, files[name]), len(name)))
        reaches = {name: self.reach(name, files[name], find) for name in sources[:_MOST_SOURCES]}
        loaded = {name: set(reach.values()) - {files[name]} for name, reach in reaches.items()}
        definers = [name for name in reaches if self.defines(name, files[name])]
        others = [name for name in reaches if name not in definers]
        chosen = []
        for name in definers:
            parts = set(reaches[name].values())
            gatherers = (o for o in others if loaded[o] > parts and not _is_test(o, name))
            chosen.append(name if self.language.has_imports else next(gatherers, name))
        if not chosen:
            others = [name for name in others if not _is_test(name[-2:], ())] or others
            parts = set().union(*(loaded[name] for name in others))
            chosen = [name for name in others if files[name] not in parts] or others[:1]
        return {name: reaches[name] for name in chosen}

    def _find(self, files: Files, loader: Name, wanted: Name) -> Item | None:
        if self.language.has_imports and wanted[:-1] != loader[:-1]:
            return files.get(wanted)
        return _own_file(files, loader, wanted)

    def with_mentioned(self, reach: Files, files: Files) -> Files:
        """Also the files that the code names in some other way, such as its data."""
        needed = dict(reach)
        spare = {
            name: item
            for name, item in files.items()
            if item.disk and not is_document(name[-1]) and not self.is_provided(name, item)
        }
        waiting = list(reach.values())
        for reader in waiting:
            text = reader.text()
            for name, item in spare.items():
                if name not in needed and stem(name[-1]) in text:
                    needed[name] = item
                    waiting.append(item)
        return needed


def _is_test(gatherer: Name, definer: Name) -> bool:
    own = words(" ".join(part for part in gatherer if part not in definer))
    return not {"test", "tests", "testen"}.isdisjoint(own)


@lru_cache(maxsize=2**14)
def plain_stem(name: str) -> str:
    return re.sub(r"[ +]", "_", _REPEAT.sub("", stem(name))).lower()


def _repeat(name: Name) -> str:
    found = _REPEAT.search(stem(name[-1]))
    return found[0] if found else ""


def _own_file(files: Files, loader: Name, wanted: Name) -> Item | None:
    """Platforms flatten folders and number repeats, and Windows does not mind the case."""
    if wanted in files and (_repeat(wanted) or not _repeat(loader)):
        return files[wanted]
    plain, suffix = plain_stem(wanted[-1]), posixpath.splitext(wanted[-1])[1].lower()
    alike = [
        name
        for name in files
        if f"_{plain_stem(name[-1])}".endswith(f"_{plain}")
        and posixpath.splitext(name[-1].lower().removesuffix(".txt"))[1] == suffix
        and (name != loader or name == wanted)
    ]

    def closeness(name: Name) -> tuple[object, ...]:
        same_name, same_folder = plain_stem(name[-1]) == plain, name[:-1] == wanted[:-1]
        repeat = _repeat(name)
        return same_name, same_folder, repeat == _repeat(loader), len(repeat), repeat

    return files[max(alike, key=closeness)] if alike else files.get(wanted)
