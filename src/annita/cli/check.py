"""`annita check`: grade agents by their reasoning."""

import os
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

import click

from annita._base.files import ensure_writable, write_file
from annita._base.screen import printable
from annita._base.spreadsheet import for_excel
from annita._base.text import counted
from annita._core.arguments import DEFAULT_PIT_PROBABILITY
from annita.check import (
    ClassReport,
    Gradebook,
    Layout,
    check_class,
    reports_csv,
    save_feedback,
    save_worlds,
)
from annita.check.exercises import EXERCISES, WALK_SAMPLE, must_apply
from annita.check.marks import label, must_be_a_scale, number
from annita.cli.check_report import invalid_record, print_report, print_summary, report_record
from annita.cli.output import (
    BAD_INPUT,
    NO,
    YES,
    force_option,
    json_option,
    print_json,
    progress_bar,
    report_error,
    report_note,
)
from annita.cli.walk_options import SIZE, tries_option, with_rules
from annita.cli.wumpus_options import (
    confine_option,
    csv_option,
    pit_probability_option,
    time_limit_option,
    workers_option,
)
from annita.draw import report_page
from annita.errors import InputError

_WEIGHT = re.compile(r"[\s,;]*([^\s=:,;]+)\s*[=:]\s*(-?(?:\d+(?:[.,]\d+)?|\.\d+))[\s,;]*")


@dataclass(frozen=True)
class _Outputs:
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
            for page in Path(self.feedback).glob("*.html"):
                ensure_writable(page, overwrite=False)

    def left_out(self) -> list[str]:
        """What an earlier run wrote into the class's folder is nobody's work."""
        ours = (".html", ".grid", "moodle-feedback.zip")
        return [
            path
            for path in self.paths
            if not os.path.isdir(path) or all(f.name.endswith(ours) for f in Path(path).iterdir())
        ]


@click.command("check")
@click.argument("paths", metavar="AGENT...", nargs=-1, required=True)
@click.option(
    "--exercise",
    type=click.Choice(list(EXERCISES), case_sensitive=False),
    help="What to grade on. Default: the exercise that the files answer.",
)
@time_limit_option
@click.option("--seed", default=0, show_default=True, help="Chooses the suite's random part.")
@click.option(
    "--worlds", metavar="PATH", multiple=True, help="Add a world of your own, or a folder of them."
)
@click.option("--strict", is_flag=True, help="Also fail what goes beyond the statement.")
@with_rules(None, "Default: that of the agent's course.")
@tries_option
@pit_probability_option
@click.option(
    "-n", "--caves", type=int, metavar="N", help=f"Caves to walk in. Default: {WALK_SAMPLE}."
)
@click.option("--size", type=SIZE, help="The size of those caves, as 4 or 5x7.")
@confine_option
@click.option(
    "--layout",
    type=click.Choice(get_args(Layout), case_sensitive=False),
    default="auto",
    help="How a folder or archive is laid out, if it is not recognised.",
)
@click.option(
    "--weights",
    metavar="SKILL=N,...",
    multiple=True,
    help="Change any of exploring=0.3, safety=0.3, stopping=0.1, arrow=0.2, answer=0.1; "
    "for flip, of score=0.2, volgende=0.5, losOp=0.3; "
    "for walk, of score=0.5, safety=0.15, exploring=0.15, arrow=0.1, routes=0.1.",
)
@click.option(
    "--out-of", type=float, metavar="N", help="The top mark. Default: 1, or the gradebook's."
)
@workers_option
@click.option("--save", metavar="FOLDER", help="Save each failing world here, as a .grid file.")
@csv_option
@click.option("--html", metavar="FILE", help="Also save a page that replays each fault.")
@click.option("--feedback", metavar="FOLDER", help="Save a page for each student here.")
@click.option(
    "--gradebook",
    metavar="FILE",
    help="Fill in a copy of Moodle's worksheet or Canvas's gradebook, as FILE-marked.csv.",
)
@click.option("--assignment", metavar="TITLE", help="The column to fill in Canvas's gradebook.")
@click.option("-q", "--quiet", is_flag=True, help="Print only the summary table.")
@force_option
@json_option
@click.pass_context
def command(
    context: click.Context,
    /,
    paths: tuple[str, ...],
    worlds: tuple[str, ...],
    weights: tuple[str, ...],
    out_of: float | None,
    save: str | None,
    csv_path: str | None,
    html: str | None,
    feedback: str | None,
    gradebook: str | None,
    assignment: str | None,
    quiet: bool,
    force: bool,
    as_json: bool,
    pit_probability: float,
    **options: Any,
) -> None:
    """Audit each AGENT, mark it, and show the smallest world that breaks it.

    An AGENT is a Prolog file with search/2, a Python file with corners or with score, volgende and
    losOp, a walking agent, complete or bold, or a class: a folder or zip of your own, or as it
    comes from Dodona, Moodle, Canvas, Blackboard or GitHub Classroom.
    """
    if pit_probability != DEFAULT_PIT_PROBABILITY and not options["rules"]:
        raise click.UsageError("--pit-probability needs --rules")
    if assignment and not gradebook:
        raise InputError("--assignment names a column of a gradebook; give one with --gradebook")
    book = Gradebook(gradebook, assignment=assignment) if gradebook else None
    scale = must_be_a_scale(out_of if out_of is not None else book.out_of if book else 1)
    filled = gradebook and str(Path(gradebook).with_name(f"{Path(gradebook).stem}-marked.csv"))
    outputs = _Outputs(csv_path, html, filled, feedback, save, force)
    books = [gradebook] if gradebook else []
    outputs.must_be_free([*paths, *books])

    # The progress bar puts what goes to its own stream above itself.
    in_bar = sys.stdout.isatty() and sys.stderr.isatty()

    def say(text: str) -> None:
        print(printable(text), file=sys.stderr if as_json or in_bar else sys.stdout, flush=True)

    with progress_bar("Checking") as update:
        graded = check_class(
            *paths,
            worlds=worlds,
            weights=_weights(",".join(weights)),
            left_out=[*outputs.left_out(), *books, *worlds],
            progress=update,
            on_found=say,
            on_chosen=lambda exercise: must_apply(exercise, save=save),
            **options,
        )
    if book:
        graded = replace(graded, reports=tuple(book.named(graded.reports)))
    try:
        _show(graded, scale, quiet, as_json)
    finally:  # a closed pipe must not cost the marks
        written = _write(graded, scale, outputs, book)
    for line in written:
        click.echo(printable(line), err=as_json)
    if graded.errors or any(report.error for report in graded.reports):
        context.exit(BAD_INPUT)
    context.exit(YES if all(report.passed for report in graded.reports) else NO)


def _weights(text: str) -> dict[str, float]:
    if _WEIGHT.sub("", text):
        raise InputError(f"--weights takes pairs such as safety=0.5,arrow=0, not {text!r}")
    return {skill.lower(): float(value.replace(",", ".")) for skill, value in _WEIGHT.findall(text)}


def _show(graded: ClassReport, out_of: float, quiet: bool, as_json: bool) -> None:
    reports, by_name = graded.reports, bool(graded.found)
    for report in reports:
        if as_json:
            print_json(report_record(report, out_of))
        elif not quiet and not report.error:
            print_report(report, out_of, by_name=by_name)
    if not as_json:
        if len(reports) > 1 or (quiet and reports):
            print_summary(reports, out_of, by_name=by_name)
        for path, why in graded.strays:
            click.echo(printable(f"Not graded: {path} {why}."))
        for confinement in dict.fromkeys(filter(None, (r.confinement for r in reports))):
            click.echo(f"Confinement: {confinement}")
    if as_json or not sys.stdout.isatty():
        for path, why in graded.strays:
            report_note(f"{path}: not graded, as it {why}")
    for report in reports:
        if report.error:
            report_note(f"{report.agent}: could not be checked, and has no mark: {report.error}")
        elif report.review:
            report_note(f"{label(report)}: for you to look at, as {report.review}")
    for error in graded.errors:
        report_error(error)
        if as_json:
            print_json(invalid_record(error))


def _write(graded: ClassReport, out_of: float, to: _Outputs, book: Gradebook | None) -> list[str]:
    """Returns what there is to say about the files."""
    reports, said = graded.reports, []
    if not reports:
        return []
    if to.csv:
        write_file(to.csv, for_excel(reports_csv(reports, out_of=out_of)), overwrite=to.force)
    if book and to.filled:
        copy = book.fill(reports)
        write_file(to.filled, copy.text, overwrite=to.force)
        marks = f"{counted(copy.filled, 'mark')} out of {number(book.out_of)}"
        said += [f"Wrote {marks} to {to.filled}", *(f"  {note}" for note in copy.notes)]
    if to.html:
        write_file(to.html, report_page(graded, out_of=out_of), overwrite=to.force)
    if to.feedback:
        files = save_feedback(
            reports, to.feedback, out_of=out_of, weights=graded.weights, overwrite=to.force
        )
        pages = sum(file.suffix == ".html" for file in files)
        said += [f"Wrote {counted(pages, 'page')} to {to.feedback}"]
        said += [f"  Moodle takes them back as {file}" for file in files[pages:]]
    if to.save and (commands := save_worlds(reports, to.save, overwrite=to.force).values()):
        said += ["To replay the saved worlds:", *(f"  {command}" for command in commands)]
    return said
