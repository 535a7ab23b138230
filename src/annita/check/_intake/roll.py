"""The students in a class's download, and a folder of their own for each one's program."""

import os
import shutil
import tempfile
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from annita._base.files import reason_of
from annita._base.text import counted
from annita._sandbox.process import removed_if_killed
from annita.check._intake.downloads import NAMED_FILE, Layout, find_students
from annita.check._intake.listing import Lister
from annita.check._intake.model import Download, Student
from annita.check._intake.names import on_disk
from annita.check._intake.programs import Code, Language
from annita.check._intake.work import Version, Work, work_of
from annita.check._result import Report
from annita.check._result.report import labels
from annita.errors import AnnitaError, InputError, SetupError

_LAYOUTS = {
    "dodona": "a Dodona export",
    "moodle": "a Moodle download",
    "canvas": "a Canvas download",
    "blackboard": "a Blackboard download",
    "github": "GitHub Classroom repositories",
    "plain": "plain files and folders",
    "folders": "a folder or file each",
    "files": "a file each",
    "student": "one student's work",
}


class Roll(NamedTuple):
    """Each student's work, a sentence on each download, and the files that are nobody's."""

    works: list[Work]
    found: list[str]
    strays: tuple[tuple[str, str], ...]


def take_roll(
    paths: Sequence[str],
    language: Language,
    lister: Lister,
    layout: Layout,
    on_error: Callable[[InputError], object],
) -> Roll:
    code = language.code()
    downloads = list(find_students(paths, code, lister, layout, on_error))
    return Roll(
        [_work(student, code) for _, download in downloads for student in download.students],
        [_found(*each) for each in downloads if each[1].layout != NAMED_FILE],
        tuple(
            (item.shown, item.problem or "belongs to no student")
            for _, download in downloads
            for item in download.strays
        ),
    )


def _work(student: Student, code: Code) -> Work:
    try:
        return work_of(student, code)
    except Exception as error:
        return Work(student, error=mishap_text(error))


def mishap_text(error: Exception) -> str:
    """Whatever we trip over in one student's work must leave the others their marks."""
    if isinstance(error, AnnitaError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"Annita failed with {error!r:.200}, at {Path(place.filename).name}:{place.lineno}"


def raise_if_general(outcomes: Sequence[object]) -> None:
    """What stops every student is a fault of the set-up or of an option, and is said once."""
    errors = [each for each in outcomes if isinstance(each, SetupError | InputError)]
    if errors and len(errors) == len(outcomes):
        raise errors[0]


def _found(path: str, download: Download) -> str:
    found = f"{path}: {_LAYOUTS[download.layout]}"
    if download.layout != "student":
        found += f", {counted(len(download.students), 'student')}"
    if download.doubtful:
        found += (
            f". Several programs count as one student's versions in {', '.join(download.doubtful)}"
            "; if they are different students', use --layout files"
        )
    return f"{found}."


@contextmanager
def our_fault() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(
            f"submissions cannot be copied to the temporary folder: {reason_of(error)}; "
            "make room there, or set TMPDIR to another folder"
        ) from None


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    """The folder is made only when something goes into it."""
    with our_fault():
        parent = inside or Path(tempfile.gettempdir()).resolve()
    folder = parent / f"annita-{os.urandom(8).hex()}"
    with nullcontext() if inside else removed_if_killed(folder):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def stage(version: Version, folder: Path) -> tuple[Path, Path]:
    """The file to run, and the folder that it may read.

    In a class that is a copy in `folder`, so that confinement keeps it from its classmates.
    """
    if version.in_place and version.item.disk:
        return version.item.disk, version.item.disk.parent
    with our_fault():
        _copy(version, folder)
    return folder / on_disk("/".join(version.entry)), folder


def _copy(version: Version, folder: Path) -> None:
    folder.parent.mkdir(mode=0o700, exist_ok=True)
    for name, item in version.files.items():
        target = folder / on_disk("/".join(name))
        # An archive can give one name to both a file and a folder.
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            target.parent.mkdir(parents=True, exist_ok=True)
            if item.disk:
                shutil.copyfile(item.disk, target)
                if name == version.entry:  # it may be a script or compiled, and a zip forgets that
                    target.chmod(0o700)


def with_twins(rows: list[tuple[Report, str]]) -> tuple[Report, ...]:
    """The reports with `same_as`. Namesakes without an id are known by their paths."""
    counts = Counter((report.student, report.student_id) for report, _ in rows)
    reports = [
        replace(r, student_id=r.agent) if counts[r.student, ""] > 1 and not r.student_id else r
        for r, _ in rows
    ]
    names = labels(reports)
    by_shape: dict[str, list[int]] = defaultdict(list)
    for index, (_, shape) in enumerate(rows):
        by_shape[shape].append(index)
    return tuple(
        replace(report, same_as=tuple(names[i] for i in by_shape[shape] if shape and i != index))
        for index, (report, (_, shape)) in enumerate(zip(reports, rows, strict=True))
    )
