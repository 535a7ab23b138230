"""What `check` and `tournament` share: a class's options, and the files that go back to it."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import click

from annita._base.files import ensure_writable, write_file
from annita._base.screen import printable
from annita._base.text import counted
from annita.check import Gradebook, Layout, Report, save_feedback
from annita.check.marks import feedback_line, number
from annita.errors import InputError

layout_option = click.option(
    "--layout",
    type=click.Choice(get_args(Layout), case_sensitive=False),
    default="auto",
    help="How a folder or archive is laid out, if it is not recognised.",
)
feedback_option = click.option(
    "--feedback", metavar="FOLDER", help="Save a page for each student here."
)
gradebook_option = click.option(
    "--gradebook",
    metavar="FILE",
    help="Fill in a copy of Moodle's worksheet or Canvas's gradebook, as FILE-marked.csv.",
)
assignment_option = click.option(
    "--assignment", metavar="TITLE", help="The column to fill in Canvas's gradebook."
)


@dataclass(frozen=True)
class Outputs:
    """The files and folders to write. `filled` is the copy of the gradebook."""

    csv: str | None
    html: str | None
    filled: str | None
    feedback: str | None
    save: str | None
    force: bool

    @property
    def paths(self) -> list[str]:
        return list(filter(None, (self.csv, self.html, self.filled, self.feedback, self.save)))

    def must_be_free(self, inputs: list[str]) -> None:
        """Refuse now what would be refused after the long work."""
        taken = list(map(os.path.realpath, inputs))
        for file in filter(None, (self.csv, self.html, self.filled)):
            ensure_writable(file, overwrite=self.force)
            if os.path.realpath(file) in taken and not file.startswith("/dev/"):
                raise InputError("is named twice; each output needs a file of its own", file)
            taken.append(os.path.realpath(file))
        for folder in filter(None, (self.feedback, self.save)):
            if os.path.isfile(folder):
                raise InputError("is a file; name a folder", folder)
        if self.feedback and not self.force:
            pages = Path(self.feedback)
            for page in (*pages.glob("*.html"), *pages.glob("moodle-feedback.zip")):
                ensure_writable(page, overwrite=False)

    def left_out(self) -> list[str]:
        """What an earlier run wrote into the class's folder is nobody's work."""
        ours = (".html", ".grid", "moodle-feedback.zip")
        return [
            path
            for path in self.paths
            if not os.path.isdir(path) or all(f.name.endswith(ours) for f in Path(path).iterdir())
        ]


def open_gradebook(path: str | None, assignment: str | None) -> tuple[Gradebook | None, str | None]:
    """The gradebook, and the name of its copy."""
    if not path:
        if assignment:
            raise InputError(
                "--assignment names a column of a gradebook; give one with --gradebook"
            )
        return None, None
    book = Gradebook(path, assignment=assignment)
    return book, str(Path(path).with_name(f"{Path(path).stem}-marked.csv"))


def announcer(as_json: bool) -> Callable[[str], None]:
    """Says something while the progress bar shows, which puts what goes to stderr above itself."""
    in_bar = sys.stdout.isatty() and sys.stderr.isatty()
    return lambda text: print(
        printable(text), file=sys.stderr if as_json or in_bar else sys.stdout, flush=True
    )


def write_gradebook(
    book: Gradebook,
    reports: Sequence[Report],
    path: str,
    force: bool,
    comment: Callable[[Report], str] = feedback_line,
) -> list[str]:
    """Returns what there is to say, as does `write_feedback`."""
    copy = book.fill(reports, comment)
    write_file(path, copy.text, overwrite=force)
    marks = f"{counted(copy.filled, 'mark')} out of {number(book.out_of)}"
    return [f"Wrote {marks} to {path}", *(f"  {note}" for note in copy.notes)]


def write_feedback(
    reports: Sequence[Report], folder: str, out_of: float, weights: Mapping[str, float], force: bool
) -> list[str]:
    files = save_feedback(reports, folder, out_of=out_of, weights=weights, overwrite=force)
    pages = sum(file.suffix == ".html" for file in files)
    zips = (f"  Moodle takes them back as {file}" for file in files[pages:])
    return [f"Wrote {counted(pages, 'page')} to {folder}", *zips]
