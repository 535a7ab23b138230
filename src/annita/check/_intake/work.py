"""Which of one student's programs are to be run, and why their other files are not."""

import hashlib
import html
import re
from functools import lru_cache

from annita.check._intake.model import Files, HandIn, Item, Name, common_depth
from annita.check._intake.names import (
    DATE,
    is_archive,
    is_document,
    listed,
    other_language,
    plain_stem,
    sort_key,
    stem,
)
from annita.check._intake.programs import Candidates, candidates, with_data
from annita.check._intake.roll import Program, Student
from annita.check._intake.sources import PYTHON, Code, Language, facts_of_text
from annita.check._intake.walk_kit import USUAL_STEMS, is_template, own_agents

MAX_VERSIONS = 10


def student_of(hand_in: HandIn, code: Code) -> Student:
    """`code` is for one exercise."""
    files = {name: item for name, item in hand_in.files.items() if item.is_file}
    notes = list(hand_in.notes)
    reasons = {name: _why_not(name, item, code) for name, item in files.items()}
    found = _candidates(hand_in, files, code)
    doubts = _work_not_run(files, found, code)

    dates = {name: max(map(_date, loaded)) for name, loaded in found.items()}
    if len(set(dates.values())) > 1 and all(dates.values()):
        notes.append(f"The latest of {len(set(dates.values()))} dated versions counts.")
        reasons |= dict.fromkeys(found, "is an earlier version")
        found = {name: found[name] for name in found if dates[name] == max(dates.values())}
    everything = hand_in.borrowed | files
    programs = []
    for place, (name, loaded) in enumerate(found.items()):
        is_version = code.defines(name, files[name]) or not code.has_program(loaded)
        if place < MAX_VERSIONS:
            needed = loaded if hand_in.in_place else with_data(loaded, everything, code)
            programs.append(_program(loaded, needed, code, is_version, hand_in.in_place))
            if is_version:
                reasons[name] = "is another version, which did no better"
        elif is_version:
            doubts[name] = f"is past the limit of {MAX_VERSIONS} versions"
    if not code.has_program(everything):
        misplaced = _other_answers(files, code)
        notes += [f"{name[-1]} {why}." for name, why in misplaced.items()]
        doubts |= misplaced

    return Student(
        *(hand_in.name, hand_in.shown, hand_in.id, hand_in.platform, hand_in.folder),
        programs=tuple(programs),
        no_program="" if programs else _no_program(files, list(doubts or files), code),
        hint=f"Hand in a {code.suffixes[0]} file, by itself or in a plain zip.",
        notes=tuple(notes),
        review=listed([*(f"{name[-1]} {why}" for name, why in doubts.items()), *hand_in.doubts]),
        is_named=bool(hand_in.entry),
        unused=hand_in.set_aside | {files[name]: why for name, why in (reasons | doubts).items()},
    )


def _candidates(hand_in: HandIn, files: Files, code: Code) -> Candidates:
    if (entry := hand_in.entry) and not (is_document(entry[-1]) or other_language(entry[-1])):
        return {entry: files | hand_in.borrowed}
    if any(item.refuses and not is_archive(name[-1]) for name, item in files.items()):
        return {}
    latest_first = sorted(files, key=lambda name: sort_key("/".join(name)), reverse=True)
    found = candidates({name: files[name] for name in latest_first}, hand_in.borrowed, code)
    return own_agents(found, code) if "walk" in code.exercises else found


def _work_not_run(files: Files, found: Candidates, code: Code) -> dict[Name, str]:
    """The files that may hold the student's real work, each with the reason why it is not run."""
    doubts = {
        name: why
        for name, item in files.items()
        if (why := _why_out_of_reach(name[-1], item, code))
    }
    walks = "walk" in code.exercises
    answers = (name for name in found if code.has_program(found[name]))
    if any(not (walks and is_template(name, files)) for name in answers):
        return doubts
    foreign = [name for name in files if other_language(name[-1])]
    # A kit has the simulator in each language too.
    usual = ([name for name in foreign if plain_stem(name[-1]) == each] for each in USUAL_STEMS)
    for name in next(filter(None, usual), foreign):
        doubts[name] = f"is in {other_language(name[-1])} and was not run"
    for name, item in files.items():
        if walks and found and code.defines(name, item) and not is_template(name, files):
            doubts[name] = "looks like a sample and was not run"
        elif (language := code.facts(name[-1], item).language) not in (None, *code.languages):
            doubts[name] = f"is in {language and language.name} and was not run"
    return doubts


def _why_out_of_reach(name: str, item: Item, code: Code) -> str:
    if name.endswith(".ipynb") and PYTHON in code.languages:
        return item.problem or "is a notebook, which is not run"
    if name.endswith("text.html"):
        text = html.unescape(re.sub("<[^<>]*>", "\n", item.text())).replace("\xa0", " ")
        if not code.exercises.isdisjoint(facts_of_text(text, None).answers):
            return "has a program that was pasted into a text box"
    return "" if is_document(name) else item.problem


def _why_not(name: Name, item: Item, code: Code) -> str:
    if code.is_provided(name, item):
        return "is replaced by the course's own copy"
    if code.is_source(name, item):
        return "is not loaded by the program" if item.text().strip() else "is empty"
    return item.problem or f"is not a {code.language_names} file"


def _other_answers(files: Files, code: Code) -> dict[Name, str]:
    """A student who hands in the wrong week's file may well have the right one too."""
    for name, item in files.items():
        for exercise in code.facts(name[-1], item).answers:
            return {name: f"answers the {exercise} exercise"}
    return {}


def _no_program(files: Files, instead: list[Name], code: Code) -> str:
    if unread := [(name, item) for name, item in files.items() if item.problem]:
        name, item = max(unread, key=lambda file: file[1].refuses)
        start = "The submission was refused" if item.refuses else "Nothing could be graded"
        return f"{start}: {name[-1]} {item.problem}."
    if not files:
        return "Nothing was handed in."
    if empty := [name[-1] for name in instead if code.is_source(name, files[name])]:
        return f"Nothing was handed in but an empty file: {listed(empty)}."
    names = listed([name[-1] for name in instead])
    return f"No {code.language_names} program was handed in, only {names}."


def _date(name: Name) -> str:
    dates = [found[0] for part in name for found in DATE.finditer(part)]
    return re.sub(r"\D", "", dates[-1]) if dates else ""


def _program(loaded: Files, needed: Files, code: Code, is_version: bool, in_place: bool) -> Program:
    """`loaded` starts with the file to run."""
    (entry, item), depth = next(iter(loaded.items())), common_depth(needed)
    files = {"/".join(name[depth:]): each for name, each in needed.items()}
    name = own = "/".join(entry[depth:])
    facts, texts = code.facts(entry[-1], item), [each.text() for each in loaded.values()]
    # A file's own name is no part of a program that does not use it.
    loads_itself = any(stem(path.rpartition("/")[2]) == stem(own) for path in facts.loads)
    if len(files) == 1 and not (in_place or loads_itself or own in texts[0]):
        name = "submission" + own.removeprefix(stem(own))
        files = {name: item}
    key = hashlib.sha256(ascii((name, item.shown if in_place else "")).encode())
    for staged, each in sorted(files.items()):
        content = each.disk.read_bytes() if each.disk and not in_place else b""
        key.update(ascii(staged).encode() + hashlib.sha256(content).digest())
    language = facts.language or PYTHON
    shape = shape_of(language, "\n".join(texts)) if code.has_program(loaded) else ""
    return Program(name, own, files, key.hexdigest(), shape, is_version, in_place)


@lru_cache(maxsize=32)
def shape_of(language: Language, text: str) -> str:
    return hashlib.sha256(" ".join(language.shape(text)).encode()).hexdigest()
