"""Which exercises a file answers and which files it loads, going by its text alone."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from annita.check._intake import prolog_source, python_source
from annita.check._intake.model import Files, Item, Name
from annita.check._intake.names import plain_stem
from annita.walk._agents.forms import PROLOG_FORMS, form_of, is_course_file, is_executable


@dataclass(frozen=True, slots=True)
class Language:
    """A text `loads` files by paths from its own folder, with or without the first suffix.

    Texts with the same `shape` differ only in names, layout and comments.
    """

    name: str
    suffixes: tuple[str, ...]
    loads: Callable[[str], Iterable[str]]
    shape: Callable[[str], Iterable[str]]


PROLOG = Language("Prolog", (".pl", ".pro", ".prolog"), prolog_source.loads, prolog_source.shape)
PYTHON = Language("Python", (".py",), python_source.imported_files, python_source.shape)
# The first wins a tie. Any program may have a function `corners` or `score`, so those come last.
LANGUAGES = {"wumpus": [PROLOG], "walk": [PYTHON, PROLOG], "tiles": [PYTHON], "flip": [PYTHON]}

_USES_GRID = re.compile(r"\bquery\(|\bgrid\.pl|\(grid\)|\[grid\]")


@dataclass(frozen=True, slots=True)
class Facts:
    """A file `answers` some exercises, and is a copy of what others hand out: `provided_by`."""

    language: Language | None = None
    answers: tuple[str, ...] = ()
    provided_by: tuple[str, ...] = ()
    loads: tuple[str, ...] = ()


class Code:
    """What files mean to some `exercises`, by default to any. Each file is read once."""

    def __init__(
        self,
        exercises: Collection[str] = tuple(LANGUAGES),
        facts: Callable[[str, Item], Facts] | None = None,
    ) -> None:
        self.exercises = frozenset(exercises)
        self.facts = facts or cache(_facts)
        languages = (each for name in exercises for each in LANGUAGES[name])
        self.languages = list(dict.fromkeys(languages))
        self.language_names = " or ".join(each.name for each in self.languages)
        self.suffixes = tuple(suffix for each in self.languages for suffix in each.suffixes)

    def only_for(self, exercise: str) -> "Code":
        return Code([exercise], self.facts)

    def defines(self, name: Name, item: Item) -> bool:
        return not self.exercises.isdisjoint(self.facts(name[-1], item).answers)

    def is_provided(self, name: Name, item: Item) -> bool:
        is_a_copy = not self.exercises.isdisjoint(self.facts(name[-1], item).provided_by)
        return is_a_copy and not self.defines(name, item)

    def is_source(self, name: Name, item: Item) -> bool:
        is_in_language = self.facts(name[-1], item).language in self.languages
        return self.defines(name, item) or (is_in_language and not self.is_provided(name, item))

    def has_program(self, files: Files) -> bool:
        return any(self.defines(*file) for file in files.items())

    def has_source(self, files: Files) -> bool:
        return any(self.is_source(*file) for file in files.items())


def language_named(name: str) -> Language | None:
    ending = name.lower().removesuffix(".txt")
    return next((each for each in (PROLOG, PYTHON) if ending.endswith(each.suffixes)), None)


@lru_cache(maxsize=32)
def facts_of_text(text: str, language: Language | None) -> Facts:
    """Without a `language`, it is that of the exercise which the text answers."""
    form = form_of(text)
    # A walking agent may well have a helper called `search`.
    is_search = prolog_source.defines_search(text) and (not form or _USES_GRID.search(text))
    found = {"wumpus": PROLOG} if is_search else {}
    if form:
        found["walk"] = PROLOG if form in PROLOG_FORMS else PYTHON
    if language is not PROLOG and ("def " in text or "lambda" in text):
        found |= dict.fromkeys(python_source.answered_exercises(text), PYTHON)
    language = language or next(iter(found.values()), None)
    answers = tuple(name for name in found if language in LANGUAGES[name])
    provided_by = ("wumpus",) if prolog_source.is_grid_module(text) else ()
    return Facts(language, answers, provided_by, tuple(language.loads(text)) if language else ())


def _facts(name: str, item: Item) -> Facts:
    language, stem = language_named(name), plain_stem(name)
    # A download has simulators and scripts too, so only an executable's name can tell.
    may_be_program = stem == "agent" and not language and not name.endswith((".o", ".so"))
    if may_be_program and is_executable(item.start()):
        return Facts(answers=("walk",))
    if not item.disk or not (language or "." not in name or name.lower().endswith(".txt")):
        return Facts()
    text = item.text()
    facts = facts_of_text(text, language)
    if stem == "grid" and language is PROLOG:
        return Facts(language, facts.answers, ("wumpus",), facts.loads)
    # Holder's students write in the sample agent's own file.
    if is_course_file(stem, text) and form_of(text) != "holder-class":
        return Facts(language, provided_by=("walk",))
    return facts
