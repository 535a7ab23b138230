"""From the paths that a teacher names to the students in them, and their programs."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from annita._base.files import StrPath
from annita.check._intake.choice import Choice, choose, exercise_of_file
from annita.check._intake.downloads import Layout
from annita.check._intake.languages import LANGUAGES
from annita.check._intake.listing import Lister, own_name
from annita.check._intake.names import folder_stem, is_archive, stem
from annita.check._intake.names import legible as decode_filename
from annita.check._intake.names import on_disk as encode_filename
from annita.check._intake.roll import our_fault, scratch_folder, take_roll
from annita.check._intake.students import Program, Roll, Student
from annita.check._intake.work import Version, Work
from annita.errors import InputError, one_of

__all__ = [
    "Layout",
    "Program",
    "Roll",
    "Student",
    "decode_filename",
    "encode_filename",
    "exercise_of_file",
    "intake",
    "is_archive",
    "stem_of",
]


@contextmanager
def intake(
    paths: Sequence[StrPath],
    layout: Layout = "auto",
    exercise: str | None = None,
    gradebook: object = None,
    left_out: Iterable[StrPath] = (),
) -> Iterator[Roll]:
    """The students in `paths`. Their files can be staged until the block ends."""
    one_of(layout, get_args(Layout), "layout")
    errors: list[InputError] = []
    named = [os.fspath(path) for path in paths]
    with scratch_folder() as scratch:
        lister = Lister(scratch, {Path(os.path.realpath(path)) for path in left_out})
        with our_fault():
            if exercise:
                one_of(exercise, tuple(LANGUAGES), "exercise")
                choice = Choice(exercise, named)
            else:
                choice = choose(named, lister, layout, errors.append)
            language = LANGUAGES[choice.exercise]
            works, found, strays = take_roll(choice.paths, language, lister, layout, errors.append)
        found += [choice.say] if found and choice.say else []
        students = tuple(map(_student, works))
        yield Roll(choice.exercise, students, tuple(found), strays, tuple(errors), scratch)


def stem_of(path: str) -> str:
    return folder_stem(own_name(path))


def _student(work: Work) -> Student:
    who = work.student
    return Student(
        *(who.name, who.shown, who.id, who.platform, who.folder),
        programs=tuple(map(_program, work.versions)),
        no_program=work.fault.message if work.fault else "",
        hint=work.fault.hint if work.fault else "",
        error=RuntimeError(work.error) if work.error else None,
        notes=tuple(work.notes),
        review=work.not_run,
        is_named=bool(who.entry),
        unused=who.set_aside | work.passed_over,
    )


def _program(version: Version) -> Program:
    own, files = "/".join(version.entry), version.files
    name = own
    if version.is_nameless and not version.in_place:
        name = "submission" + own.removeprefix(stem(own))
        files = {(name,): version.item}
    return Program(name, own, files, f"{version.key}/{name}", version.shape, version.in_place)
