"""`annita check`: grade agents by their reasoning."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import click

from annita._base.screen import one_line
from annita._core.arguments import DEFAULT_PIT_PROBABILITY
from annita.check import ClassReport, check_class, reports_csv, save_worlds
from annita.check._exercises import EXERCISES, WALK_SAMPLE, must_apply
from annita.check._report.rows import feedback_line
from annita.check._result.blocks import as_text
from annita.check._result.marks import must_be_a_scale
from annita.check._result.repair import EDIT_COST, RepairMode
from annita.check._result.report import label, outline
from annita.cli.check_report import invalid_record, print_summary, report_record
from annita.cli.handing_back import (
    Outputs,
    announcer,
    layout_option,
    note_doubts,
    show_and_write,
    show_confinement,
    with_outputs,
)
from annita.cli.help import FOR_TEACHERS, GroupedCommand
from annita.cli.options import (
    confine_option,
    pit_probability_option,
    refuse_spilt_worlds,
    time_limit_option,
    workers_option,
)
from annita.cli.output import (
    BAD_INPUT,
    NO,
    YES,
    json_option,
    print_json,
    progress_bar,
    report_note,
)
from annita.cli.walk_options import SIZE, ignore_illegal_option, tries_option, with_rules
from annita.draw import report_page
from annita.errors import InputError

_WEIGHT = re.compile(r"[\s,;]*([^\s=:,;]+)\s*[=:]\s*(-?(?:\d+(?:[.,]\d+)?|\.\d+))[\s,;]*")
_GROUPS = {
    "For teachers": f"{FOR_TEACHERS} --seed --worlds --strict --weights --repair --edit-cost "
    "--workers --quiet",
    "For walking agents": "--rules --count --size",
}


@click.command("check", cls=GroupedCommand, groups=_GROUPS)
@click.argument("paths", metavar="AGENT...", nargs=-1, required=True)
@click.option(
    "--exercise",
    type=click.Choice(list(EXERCISES), case_sensitive=False),
    help="What to grade on. Default: the exercise that the files answer.",
)
@time_limit_option
@click.option("--seed", default=0, show_default=True, help="Chooses the random tests.")
@click.option(
    "--worlds", metavar="PATH", multiple=True, help="Add a world of your own, or a folder of them."
)
@click.option("--strict", is_flag=True, help="Count remarks as faults.")
@with_rules(None, "Default: that of the agent's course.")
@tries_option
@pit_probability_option
@click.option(
    "-n",
    "--count",
    "caves",
    type=int,
    metavar="N",
    help=f"Caves for a walking agent. Default: {WALK_SAMPLE}.",
)
@click.option("--size", type=SIZE, help="The size of those caves, as 4 or 5x7.")
@confine_option
@ignore_illegal_option
@layout_option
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
@click.option(
    "--repair",
    type=click.Choice(get_args(RepairMode)),
    default="edit",
    help="Show the edit that mends a Prolog agent (the default), only its line, or look for none.",
)
@click.option(
    "--edit-cost",
    default=EDIT_COST,
    show_default=True,
    metavar="SHARE",
    help="The share of the top mark that each such edit costs.",
)
@workers_option
@click.option("--all", "full", is_flag=True, help="Show every fault and remark in full.")
@click.option("--save", metavar="FOLDER", help="Save each failing world here, as a .grid file.")
@with_outputs("Also save a page that replays each fault.")
@click.option("-q", "--quiet", is_flag=True, help="Print only the summary table.")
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
    outputs: Outputs,
    full: bool,
    quiet: bool,
    as_json: bool,
    pit_probability: float,
    **options: Any,
) -> None:
    """Test and mark each AGENT, and show where it goes wrong.

    An AGENT is a Prolog file with search/2, a Python file with corners or with score, volgende and
    losOp, a walking agent, complete or bold, or a class: a folder or zip of your own, or as it
    comes from a platform such as Moodle, Canvas, Brightspace or Dodona.
    """
    if pit_probability != DEFAULT_PIT_PROBABILITY and not options["rules"]:
        raise click.UsageError("--pit-probability needs --rules")
    refuse_spilt_worlds(worlds, paths)
    outputs.prepare(paths)
    if out_of is None:
        out_of = outputs.book.out_of if outputs.book else 1
    scale = must_be_a_scale(out_of)

    with progress_bar("Checking") as update:
        graded = check_class(
            *paths,
            worlds=worlds,
            weights=_weights(",".join(weights)),
            left_out=[*outputs.left_out(save), *worlds],
            # With one student, the bar is left to the search for a repair.
            progress=lambda done, total: update(done, total) if total > 1 else None,
            on_repair=partial(update, description="Looking for an edit that mends it"),
            gradebook=outputs.book,
            adjust=outputs.adjust,
            out_of=scale,
            on_found=announcer(as_json),
            on_chosen=lambda exercise: must_apply(exercise, save=save),
            **options,
        )
    writing = _write(graded, scale, outputs, save) if graded.reports else ()
    show_and_write(lambda: _show(graded, scale, full, quiet, as_json), writing, as_json)
    if graded.errors or any(report.error for report in graded.reports):
        context.exit(BAD_INPUT)
    context.exit(YES if all(report.passed for report in graded.reports) else NO)


def _weights(text: str) -> dict[str, float]:
    if _WEIGHT.sub("", text):
        raise InputError(f"--weights takes pairs such as safety=0.5,arrow=0, not {text!r}")
    return {skill.lower(): float(value.replace(",", ".")) for skill, value in _WEIGHT.findall(text)}


def _show(graded: ClassReport, out_of: float, full: bool, quiet: bool, as_json: bool) -> None:
    reports, by_name = graded.reports, bool(graded.found)
    for report in reports:
        if as_json:
            print_json(report_record(report, out_of))
        elif not quiet and not report.error:
            shown = report if by_name else replace(report, student="")
            click.echo(as_text(outline(shown, out_of, full=full), for_screen=True))
    if not as_json:
        if len(reports) > 1 or (quiet and reports):
            print_summary(reports, out_of, by_name=by_name)
        for path, why in graded.strays:
            click.echo(one_line(f"Not graded: {path} {why}."))
        for confinement in dict.fromkeys(filter(None, (r.confinement for r in reports))):
            show_confinement(confinement, len(reports))
    if as_json or not sys.stdout.isatty():
        for path, why in graded.strays:
            report_note(f"{path}: not graded, as it {why}")
    for report in reports:
        note_doubts(report.agent if report.error else label(report), report, "checked")
    for error in graded.errors:
        report_note(str(error))
        if as_json:
            print_json(invalid_record(error))


def _write(graded: ClassReport, out_of: float, to: Outputs, save: str | None) -> Iterator[str]:
    yield from to.write(
        graded.reports,
        out_of,
        graded.weights,
        table=lambda: reports_csv(graded.reports, out_of=out_of),
        page=lambda: report_page(graded, out_of=out_of),
        comment=partial(feedback_line, out_of=to.book.out_of if to.book else out_of),
    )
    if save and (commands := save_worlds(graded.reports, save, overwrite=to.force).values()):
        yield "To replay the saved worlds:"
        yield from (f"  {command}" for command in commands)
