"""`annita check`: grade agents by their reasoning."""

import os
from pathlib import Path

import click

from annita._base.files import ensure_writable, write_file
from annita._base.screen import printable
from annita._core.game import Confine
from annita.check import check_all, reports_csv, save_worlds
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
from annita.cli.wumpus_options import confine_option, csv_option, time_limit_option, workers_option
from annita.draw import report_page
from annita.errors import InputError


@click.command("check")
@click.argument("paths", metavar="AGENT...", nargs=-1, required=True)
@time_limit_option
@click.option("--seed", default=0, show_default=True, help="Chooses the suite's random worlds.")
@click.option("--strict", is_flag=True, help="Also fail what goes beyond the statement.")
@confine_option
@workers_option
@click.option("--save", metavar="FOLDER", help="Save each failing world here, as a .grid file.")
@csv_option
@click.option("--html", metavar="FILE", help="Also save a page that replays each fault.")
@click.option("-q", "--quiet", is_flag=True, help="Print only the summary table.")
@force_option
@json_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    time_limit: float,
    seed: int,
    strict: bool,
    confine: Confine,
    workers: int | None,
    save: str | None,
    csv_path: str | None,
    html: str | None,
    quiet: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Audit each AGENT, and show the smallest world that breaks it.

    An AGENT is a Prolog file with search/2, or a class's folder.
    """
    for output in filter(None, (csv_path, html)):
        ensure_writable(output, overwrite=force)
    if save and os.path.isfile(save):
        raise InputError("is a file; name a folder", save)
    errors: list[InputError] = []
    skipped: list[Path] = []
    with progress_bar("Checking") as update:
        reports = check_all(
            *paths,
            time_limit=time_limit,
            seed=seed,
            strict=strict,
            confine=confine,
            workers=workers,
            progress=update,
            on_error=errors.append,
            on_skip=skipped.append,
        )
    for report in reports:
        if as_json:
            print_json(report_record(report))
        elif not quiet:
            print_report(report)
    if not as_json and (len(reports) > 1 or (quiet and reports)):
        print_summary(reports)
    if not as_json:
        for confinement in dict.fromkeys(filter(None, (r.confinement for r in reports))):
            click.echo(confinement)
    for path in skipped:
        report_note(f"{path}: not graded, as it has no search clause and no agent loads it")
    for error in errors:
        report_error(error)
        if as_json:
            print_json(invalid_record(error))

    if csv_path and reports:
        write_file(csv_path, reports_csv(reports), overwrite=force)
    if html and reports:
        write_file(html, report_page(reports), overwrite=force)
    if save:
        commands = save_worlds(reports, save, overwrite=force).values()
        if commands:
            replays = "\n  ".join(["To replay the saved worlds:", *commands])
            click.echo(printable(replays), err=as_json)
    context.exit(BAD_INPUT if errors else YES if all(r.passed for r in reports) else NO)
