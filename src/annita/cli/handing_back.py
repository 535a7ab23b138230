"""What `check` and `tournament` share: a class's options, and the files that go back to it."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import Any, get_args

import click

from annita._base.files import ensure_writable, is_same_file, write_file
from annita._base.screen import one_line
from annita._base.spreadsheet import for_excel
from annita._base.text import counted
from annita._sandbox.confinement import CONFINED, SWITCHED_OFF
from annita.check import Gradebook, Layout, Report, save_feedback
from annita.check._report.feedback import MOODLE_ZIP
from annita.check._result.marks import number
from annita.cli.options import Command, csv_option, stacked
from annita.cli.output import force_option, report_note
from annita.errors import InputError


class _LayoutOrPattern(click.Choice[str]):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return value if "{" in value else super().convert(value, param, ctx)


layout_option = click.option(
    "--layout",
    type=_LayoutOrPattern(get_args(Layout), case_sensitive=False),
    default="auto",
    metavar="LAYOUT",
    help=f"How a download is laid out: {', '.join(get_args(Layout))}, or a pattern for its names "
    'such as "{id}_{version}_*".',
)


def with_outputs(page_help: str) -> Callable[[Command], Command]:
    """Adds the options that name the files to write. The command gets them as `outputs`."""
    options = stacked(
        csv_option,
        click.option("--html", metavar="FILE", help=page_help),
        click.option("--feedback", metavar="FOLDER", help="Save a page for each student here."),
        click.option(
            "--gradebook",
            metavar="FILE",
            help="Fill in a copy of Moodle's, Canvas's or Brightspace's CSV, as FILE-marked.csv.",
        ),
        click.option("--assignment", metavar="TITLE", help="The gradebook's column to fill."),
        click.option(
            "--adjust", metavar="FILE", help="Apply this CSV of student, mark or change, comment."
        ),
        force_option,
    )

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_one_argument(*arguments: Any, **given: Any) -> None:
            names = ("csv_path", "html", "feedback", "gradebook", "assignment", "adjust", "force")
            outputs = Outputs(*map(given.pop, names))
            command(*arguments, outputs=outputs, **given)

        return options(with_one_argument)

    return decorate


@dataclass
class Outputs:
    """The files and folders to write, as the options name them, and the gradebook once read."""

    csv: str | None
    html: str | None
    feedback: str | None
    gradebook: str | None
    assignment: str | None
    adjust: str | None
    force: bool
    book: Gradebook | None = None

    @property
    def filled(self) -> str | None:
        """The path of the gradebook's copy."""
        return self.gradebook and f"{Path(self.gradebook).with_suffix('')}-marked.csv"

    def prepare(self, inputs: Sequence[str]) -> None:
        """Read the gradebook, and refuse now what would be refused after the long work."""
        if self.gradebook:
            self.book = Gradebook(self.gradebook, assignment=self.assignment)
        elif self.assignment:
            raise InputError("--assignment names a gradebook's column; give one with --gradebook")
        for file in filter(None, (self.html, self.filled)):
            ensure_writable(file, overwrite=self.force)
        others = filter(None, (*inputs, self.csv, self.html))
        if self.filled and any(is_same_file(self.filled, other) for other in others):
            raise InputError("is named twice; each output needs a file of its own", self.filled)

    def left_out(self, *others: str | None) -> list[str]:
        """What an earlier run wrote into the class's folder is nobody's work."""
        paths = (self.csv, self.html, self.feedback, self.gradebook, self.filled, *others)
        ours = (".html", ".grid", MOODLE_ZIP)
        return [
            path
            for path in filter(None, paths)
            if not os.path.isdir(path) or all(f.name.endswith(ours) for f in Path(path).iterdir())
        ]

    def write(
        self,
        reports: Sequence[Report],
        out_of: float,
        weights: Mapping[str, float],
        *,
        table: Callable[[], str],
        page: Callable[[], str],
        comment: Callable[[Report], str],
    ) -> Iterator[str]:
        """Yields what there is to say about the files."""
        if self.csv:
            write_file(self.csv, for_excel(table()), overwrite=self.force)
        if self.book and self.filled:
            copy = self.book.fill(reports, comment)
            write_file(self.filled, copy.data, overwrite=self.force)
            marks = f"{counted(copy.filled, 'mark')} out of {number(self.book.out_of)}"
            yield f"Wrote {marks} to {self.filled}, in the column {copy.column!r}"
            yield from (f"  {note}" for note in (*copy.notes, *copy.advice))
        if self.html:
            write_file(self.html, page(), overwrite=self.force)
        if self.feedback:
            files = save_feedback(
                reports, self.feedback, out_of=out_of, weights=weights, overwrite=self.force
            )
            pages = sum(file.suffix == ".html" for file in files)
            yield f"Wrote {counted(pages, 'page')} to {self.feedback}"
            yield from (f"  Moodle takes them back as {file}" for file in files[pages:])
            there = (*Path(self.feedback).glob("*.html"), *Path(self.feedback).glob(MOODLE_ZIP))
            for stale in sorted(set(there) - set(files)):
                yield f"  Not from this run, so its marks may be out of date: {stale}"


def show_and_write(show: Callable[[], None], writing: Iterable[str], as_json: bool) -> None:
    try:
        show()
    finally:  # a closed pipe must not cost the marks
        said = list(writing)
    for line in said:
        click.echo(one_line(line), err=as_json)


def announcer(as_json: bool) -> Callable[[str], None]:
    """Says something while the progress bar shows, which puts what goes to stderr above itself."""
    in_bar = sys.stdout.isatty() and sys.stderr.isatty()
    return lambda text: print(
        one_line(text), file=sys.stderr if as_json or in_bar else sys.stdout, flush=True
    )


def note_doubts(name: str, report: Report, done: str) -> None:
    """`done` is what an error of ours may have kept from being done with the work."""
    if report.error:
        lack = ", and has no mark" if report.mark is None else ""
        report_note(f"{name}: could not be {done}{lack}: {report.error}")
    elif report.review:
        report_note(f"{name}: for you to look at, as {report.review}")


def show_confinement(confinement: str, students: int) -> None:
    """Whoever checks their own work hears only that it is off. A warning told if it is missing."""
    if confinement == SWITCHED_OFF or (confinement == CONFINED and students > 1):
        click.echo(f"Confinement: {confinement}")
