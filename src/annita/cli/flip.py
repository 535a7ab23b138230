"""`annita flip`: the flips that bring one table closest to another."""

import math
import time
import warnings
from contextlib import nullcontext
from pathlib import Path

import click
import numpy as np

from annita import flip
from annita._base.files import STANDARD_INPUT, ensure_writable, source_name, write_file
from annita._base.screen import shows_colour_and_symbols
from annita.cli.output import (
    INTERRUPTED,
    force_option,
    json_option,
    print_json,
    progress_bar,
    report_note,
)
from annita.flip import Solution
from annita.flip.formats import table_file
from annita.flip.picture import Differences, png_picture, text_picture
from annita.flip.tables import Signs, require_same_shape

_MAX_LISTED = 20
_SLOW_BYTES = 2**22
_COLOURED = {
    ord("#"): click.style("■", fg="red"),
    ord("."): click.style("·", dim=True),
    ord(">"): click.style(">", fg="blue", bold=True),
    ord("v"): click.style("v", fg="blue", bold=True),
}


@click.command(short_help="Flip rows and columns to make one table resemble another.")
@click.argument("a")
@click.argument("b", required=False)
@click.option("--best", is_flag=True, help="Search for the lowest score, and for a proof of it.")
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long --best may search; inf for no limit.",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    show_default=True,
    metavar="N",
    help="The seed of --best.",
)
@click.option(
    "-o", "--output", metavar="FILE", help="Save the flipped table: .npy, .csv, .tsv or text."
)
@click.option("--png", metavar="FILE", help="Save a picture of the cells that differ.")
@force_option
@json_option
@click.pass_context
def command(
    context: click.Context,
    a: str,
    b: str | None,
    best: bool,
    time_limit: float,
    seed: int,
    output: str | None,
    png: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Flip rows and columns of table A until it differs from table B in few cells.

    A and B are text or .npy files of +1 and -1, or - for standard input. Without B the target is
    all +1. The score is the number of cells that differ. Without --best the flips are those of
    the exercise's losOp; with it, Ctrl-C still prints the best so far.
    """
    _check_usage(context)
    if output is not None:
        ensure_writable(output, overwrite=force)
    start, target = _read_tables(a, b)
    if best:
        solution, interrupted = _search(start, target, time_limit, seed)
    else:
        solution, interrupted = flip.greedy(start, target), False

    differences = solution._differences()
    try:
        if as_json:
            proof = {"optimal": solution.optimal, "lower_bound": solution.lower_bound}
            print_json(_record(solution, differences) | (proof if best else {}))
        else:
            _print_report(solution, differences, _verdict(solution, best, interrupted))
    finally:  # a closed pipe must not cost the search
        if output is not None:
            write_file(output, table_file(solution.table, output), overwrite=force)
        if png is not None:
            write_file(png, png_picture(differences), overwrite=force)
    if interrupted:
        click.echo("annita: interrupted; this is the best so far", err=True)
        context.exit(INTERRUPTED)


def _check_usage(context: click.Context) -> None:
    given = context.params
    for name in ("time_limit", "seed"):
        is_set = context.get_parameter_source(name) != click.core.ParameterSource.DEFAULT
        if is_set and not given["best"]:
            raise click.UsageError(f"--{name.replace('_', '-')} goes with --best.")
    if given["a"] == given["b"] == STANDARD_INPUT:
        raise click.UsageError("Only one of A and B can come from standard input.")
    outputs = [given[name] for name in ("output", "png") if given[name] is not None]
    if STANDARD_INPUT in outputs:
        raise click.UsageError("--output and --png need the name of a file.")


def _read_tables(a: str, b: str | None) -> tuple[Signs, Signs]:
    start = _read(a)
    if b is None:
        return start, np.ones_like(start)
    target = _read(b)
    require_same_shape(start, target, source_name(a), source_name(b))
    return start, target


def _read(path: str) -> Signs:
    try:
        is_slow = Path(path).stat().st_size > _SLOW_BYTES
    except OSError:
        is_slow = False
    with warnings.catch_warnings(record=True) as doubts:
        warnings.simplefilter("always", UserWarning)
        with progress_bar("Reading") if is_slow else nullcontext():
            table = flip.read_table(path)
    for doubt in doubts:
        report_note(str(doubt.message))
    return table


def _search(start: Signs, target: Signs, time_limit: float, seed: int) -> tuple[Solution, bool]:
    """The best solution, and whether Ctrl-C cut the search short."""
    latest: Solution | None = None
    began = time.monotonic()

    def note(solution: Solution) -> None:
        nonlocal latest
        latest = solution
        if 0 < time_limit < math.inf:
            update(time.monotonic() - began, time_limit)

    try:
        with progress_bar("Searching (Ctrl-C gives the best so far)") as update:
            return flip.best(start, target, time_limit=time_limit, seed=seed, progress=note), False
    except KeyboardInterrupt:
        if latest is None:
            raise
        return latest, True


def _record(solution: Solution, differences: Differences) -> dict[str, object]:
    return {
        "shape": differences.before.shape,
        "score_before": int(differences.before.sum()),
        "score": solution.score,
        "rows": solution.rows,
        "columns": solution.columns,
    }


def _verdict(solution: Solution, best: bool, interrupted: bool) -> str:
    if solution.optimal:
        return "proved optimal"
    if not best:
        return "greedy; --best may find a lower one"
    ending = "interrupted" if interrupted else "out of time"
    return f"{ending}; no score is below {solution.lower_bound}"


def _print_report(solution: Solution, differences: Differences, verdict: str) -> None:
    height, width = differences.before.shape
    click.echo(f"table:        {height} x {width}")
    click.echo(f"flip rows:    {_listed(solution.rows)}")
    click.echo(f"flip columns: {_listed(solution.columns)}")
    click.echo(f"score:        {differences.before.sum()} -> {solution.score} ({verdict})")
    for line in text_picture(differences):
        click.echo(line.translate(_COLOURED) if shows_colour_and_symbols() else line)


def _listed(indices: tuple[int, ...]) -> str:
    listed = " ".join(map(str, indices[:_MAX_LISTED])) or "none"
    if len(indices) > _MAX_LISTED:
        return f"{listed} ... ({len(indices)} in all; --json lists them)"
    return listed
