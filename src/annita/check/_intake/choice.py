"""Which exercise a file or a download answers."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from annita._base.text import counted
from annita.check._intake.downloads import NAMED_FILE, Layout, find_students
from annita.check._intake.languages import LANGUAGES, USUAL
from annita.check._intake.listing import Lister
from annita.check._intake.model import Download, Item, Student
from annita.check._intake.programs import Code
from annita.errors import InputError

_Downloads = list[tuple[str, Download]]


@dataclass(frozen=True)
class Choice:
    """The `exercise` to grade, the `paths` that go with it, and what to `say` of a download."""

    exercise: str
    paths: Sequence[str]
    say: str = ""


def exercise_of_file(path: str) -> str:
    try:
        text = Item((Path(path).name,), path, Path(path)).text()
    except OSError:
        text = ""
    suiting = [name for name, each in LANGUAGES.items() if path.lower().endswith(each.suffixes)]
    for name in (*suiting, *LANGUAGES):
        if LANGUAGES[name].defines(text):
            return name
    if not suiting and os.access(path, os.X_OK) and text.startswith(("#!", "\x7fELF")):
        return "walk"
    if suiting and USUAL not in suiting:
        raise _undecided(path, suiting)
    return USUAL


def choose(
    paths: Sequence[str],
    lister: Lister,
    layout: Layout,
    on_error: Callable[[InputError], object],
) -> Choice:
    """The exercise that most students answer, the first on a tie.

    A file or a class that is named by itself and answers only another goes to `on_error`.
    """
    codes = {name: Code(language) for name, language in LANGUAGES.items()}
    found = {
        name: list(find_students(paths, code, lister, layout, lambda error: None))
        for name, code in codes.items()
    }
    answers = {name: _count(found[name], code, _answers) for name, code in codes.items()}
    sources = {name: _count(found[name], code, _has_source) for name, code in codes.items()}
    chosen = max(answers, key=lambda name: answers[name].total())
    # Programs too broken to recognise still outvote a stray file in another language.
    is_foreign = not any(
        codes[chosen].defines(*file) and codes[USUAL].is_source(*file)
        for _, download in found[chosen]
        for student in download.students
        for file in student.files.items()
    )
    if is_foreign and sources[USUAL].total() >= answers[chosen].total():
        chosen = USUAL

    refused: dict[str, InputError] = {}
    for other in (name for name in LANGUAGES if name != chosen):
        for path, download in found[other]:
            is_whole = download.layout == NAMED_FILE or len(download.students) > 1
            is_broken = chosen == USUAL and sources[USUAL][path] and download.layout != NAMED_FILE
            if is_whole and answers[other][path] and not (answers[chosen][path] or is_broken):
                cause = f"answers the {other} exercise, not {chosen}; check it by itself"
                refused[path] = InputError(cause, path)
    if not answers[chosen].total() and not sources[USUAL].total():
        for path in paths:
            if suiting := [name for name in LANGUAGES if sources[name][path]]:
                refused[path] = _undecided(path, suiting)
    for error in refused.values():
        on_error(error)
    votes = {
        name: sum(count for path, count in counts.items() if path not in refused)
        for name, counts in answers.items()
    }
    kept = [path for path in paths if path not in refused]
    return Choice(chosen, kept, _sentence(chosen, votes))


def _count(
    downloads: _Downloads, code: Code, counts: Callable[[Student, Code], bool]
) -> Counter[str]:
    return Counter(path for path, d in downloads for one in d.students if counts(one, code))


def _answers(student: Student, code: Code) -> bool:
    """A file that is named on the command line may have any ending."""
    named = student.entry and code.language.defines(student.files[student.entry].text())
    return bool(named) or code.has_program(student.borrowed | student.files)


def _has_source(student: Student, code: Code) -> bool:
    return code.has_source(student.files)


def _undecided(path: str, names: list[str]) -> InputError:
    return InputError(
        "has none of the functions that an exercise asks for; to grade it all the same, "
        f"name one with --exercise {'|'.join(names)}",
        path,
    )


def _sentence(chosen: str, votes: dict[str, int]) -> str:
    others = [f"{name} ({count:,})" for name, count in votes.items() if count and name != chosen]
    said = f"Graded on the {chosen} exercise"
    if votes[chosen]:
        said += f", which {counted(votes[chosen], 'student')} answered"
    if others:
        return f"{said}. There are also answers to {' and '.join(others)}; --exercise chooses."
    if not votes[chosen]:
        return f"{said}, as no file plainly answers any; --exercise chooses."
    return "" if chosen == USUAL else f"{said}."
