"""Which exercise a file or a class answers."""

import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from annita._base.text import counted
from annita.check._intake.model import NAMED_FILE, Download, HandIn, Item
from annita.check._intake.names import other_language
from annita.check._intake.sources import LANGUAGES, PYTHON, Code, facts_of_text, language_named
from annita.errors import InputError
from annita.walk._agents.forms import is_executable

# It takes the files that are not plainly another's.
_USUAL = "wumpus"


def exercise_of_file(path: str) -> str:
    item = Item((Path(path).name,), path, Path(path))
    if answers := _answers_of_named(item) if os.access(path, os.R_OK) else ():
        return answers[0]
    if language_named(path) is PYTHON or other_language(path):
        raise _undecided(path)
    return _USUAL


def choose(
    downloads: list[Download], code: Code, refuse: Callable[[InputError], object]
) -> tuple[str, list[Download], str]:
    """The exercise that most students answer, the downloads that go with it, and what to say.

    A file or a class that is named by itself and answers only another is refused.
    """
    votes = {
        d: Counter(name for one in d.students for name in _answers(one, code)) for d in downloads
    }
    usual = code.only_for(_USUAL)
    in_prolog = {
        d: sum(
            usual.has_source(one.files) and _answers(one, code) <= {_USUAL} for one in d.students
        )
        for d in downloads
    }
    total: Counter[str] = sum(votes.values(), Counter())
    chosen = max(LANGUAGES, key=total.__getitem__)
    # Prolog programs too broken to recognise still outvote a stray file in Python.
    files = (file for d in downloads for one in d.students for file in one.files.items())
    theirs = code.only_for(chosen)
    is_foreign = not any(theirs.defines(*file) and usual.is_source(*file) for file in files)
    if is_foreign and sum(in_prolog.values()) >= total[chosen]:
        chosen = _USUAL

    kept = []
    for download in downloads:
        is_file, answers = download.layout == NAMED_FILE, votes[download]
        may_be_broken = chosen == _USUAL and in_prolog[download] and not is_file
        is_whole = is_file or len(download.students) > 1
        if is_whole and answers and not (answers[chosen] or may_be_broken):
            [(other, _)] = answers.most_common(1)
            cause = f"answers the {other} exercise, not {chosen}; check it by itself"
            refuse(InputError(cause, download.path))
        elif not (total or any(in_prolog.values())) and _has_other_code(download, code):
            refuse(_undecided(download.path))
        else:
            kept.append(download)
    return chosen, kept, _sentence(chosen, sum((votes[d] for d in kept), Counter()))


def _answers(hand_in: HandIn, code: Code) -> set[str]:
    if hand_in.entry and (answers := _answers_of_named(hand_in.files[hand_in.entry])):
        return set(answers)
    files = (hand_in.borrowed | hand_in.files).items()
    return {answer for name, item in files for answer in code.facts(name[-1], item).answers}


def _answers_of_named(file: Item) -> tuple[str, ...]:
    """A file that is named on the command line may have any ending, or be an executable."""
    name = file.name[-1]
    if other_language(name):
        return ()
    answers = facts_of_text(file.text(), language_named(name)).answers
    answers = answers or facts_of_text(file.text(), None).answers
    may_run = not language_named(name) and os.access(file.shown, os.X_OK)
    return answers or (("walk",) if may_run and is_executable(file.start()) else ())


def _has_other_code(download: Download, code: Code) -> bool:
    is_foreign = download.layout == NAMED_FILE and other_language(download.path)
    return bool(is_foreign) or any(code.has_source(one.files) for one in download.students)


def _undecided(path: str) -> InputError:
    if language := other_language(path):
        return InputError(f"{language} is not run; Annita takes Prolog and Python", path)
    names = "|".join(name for name, languages in LANGUAGES.items() if PYTHON in languages)
    return InputError(
        "has none of the functions that an exercise asks for; to grade it all the same, "
        f"name one with --exercise {names}",
        path,
    )


def _sentence(chosen: str, votes: Counter[str]) -> str:
    others = [f"{name} ({votes[name]:,})" for name in LANGUAGES if votes[name] and name != chosen]
    said = f"Graded on the {chosen} exercise"
    if votes[chosen]:
        said += f", which {counted(votes[chosen], 'student')} answered"
    if others:
        return f"{said}. There are also answers to {' and '.join(others)}; --exercise chooses."
    if not votes[chosen]:
        return f"{said}, as no file plainly answers any; --exercise chooses."
    return "" if chosen == _USUAL else f"{said}."
