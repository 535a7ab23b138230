"""From the paths that a teacher names to the students in them, and their programs.

`listing` unpacks each path, and `downloads` divides its files among students, by the names of
`platforms` or as `plain` folders. `choice` tells the exercise, and `work` each student's programs.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from annita._base.files import StrPath
from annita._sandbox.launch import removed_if_killed
from annita.check._intake.choice import choose
from annita.check._intake.downloads import Divider, described
from annita.check._intake.listing import Lister
from annita.check._intake.model import NAMED_FILE, HandIn
from annita.check._intake.roll import Roll, Student, as_setup_error
from annita.check._intake.roster import Roster
from annita.check._intake.sources import LANGUAGES, Code
from annita.check._intake.work import student_of
from annita.errors import InputError, one_of


@contextmanager
def intake(
    paths: Sequence[StrPath],
    layout: str = "auto",
    exercise: str | None = None,
    roster: Roster | None = None,
    left_out: Iterable[StrPath] = (),
) -> Iterator[Roll]:
    """The students in `paths`. Their programs can be staged until the block ends."""
    code = Code([one_of(exercise, tuple(LANGUAGES), "exercise")]) if exercise else Code()
    errors: list[InputError] = []
    with _scratch_folder() as scratch:
        lister = Lister(scratch, {Path(os.path.realpath(path)) for path in left_out})
        divider = Divider(lister, code, roster or Roster(), layout)
        with as_setup_error():
            downloads = list(divider.downloads([os.fspath(p) for p in paths], errors.append))
        said = ""
        if not exercise:
            exercise, downloads, said = choose(downloads, code, errors.append)
        code = code.only_for(exercise)
        students = tuple(_student(one, code) for each in downloads for one in each.students)
        found = [described(each) for each in downloads if each.layout != NAMED_FILE]
        if found and said:
            found.append(said)
        strays = tuple(
            (item.shown, item.problem or "belongs to no student")
            for each in downloads
            for item in each.strays
        )
        yield Roll(exercise, students, tuple(found), strays, tuple(errors), scratch)


def _student(hand_in: HandIn, code: Code) -> Student:
    """Whatever we trip over in one student's work must leave the others their marks."""
    try:
        return student_of(hand_in, code)
    except Exception as error:
        return Student(hand_in.name, hand_in.shown, hand_in.id, hand_in.platform, error=error)


@contextmanager
def _scratch_folder() -> Iterator[Path]:
    """The folder is made only when something goes into it."""
    with as_setup_error():
        folder = Path(tempfile.gettempdir()).resolve() / f"annita-{os.urandom(8).hex()}"
    with removed_if_killed(folder):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
