"""What every command shares: exit statuses, errors, JSON lines, tables and the progress bar."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import click

from annita._base.screen import printable, speaks_unicode
from annita.errors import AnnitaError

YES, NO, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
force_option = click.option("--force", is_flag=True, help="Overwrite output files that exist.")


def report_error(error: AnnitaError) -> None:
    report_note(str(error))


def report_note(text: str) -> None:
    click.echo(f"annita: {printable(text)}", err=True)


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))


def print_table(rows: Sequence[Sequence[str]], alignments: str) -> None:
    """Print `rows` in columns. `alignments` has "<" or ">" for each."""
    cells = [[printable(cell).replace("\n", " ") for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        columns = zip(row, alignments, widths, strict=True)
        click.echo("  ".join(f"{cell:{side}{width}}" for cell, side, width in columns).rstrip())


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float, float], None]]:
    """Yields `update(done, total)`. The bar shows on stderr, and only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns = [
        column
        for column in Progress.get_default_columns()
        if speaks_unicode() or not isinstance(column, BarColumn)
    ]
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
