"""What every command shares: exit statuses, errors, JSON lines, tables and the progress bar."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

import click

from annita._base.screen import one_line, printable, screen_width, speaks_unicode, table_lines
from annita.cli.destinations import must_be_free
from annita.errors import AnnitaError, InputError

YES, NO, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130

Callback = TypeVar("Callback", bound=Callable[..., Any])

_WANTS_JSON = "annita.json"
_WIDEST_PROSE = 100


def _note_json(context: click.Context, _: click.Parameter, as_json: bool) -> bool:
    context.meta[_WANTS_JSON] = as_json
    return as_json


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=_note_json, help="Print one JSON object a line."
)


def force_option(callback: Callback) -> Callback:
    """For each command that writes files. Its destinations are checked before it starts."""

    @wraps(callback)
    def checked(*arguments: Any, **options: Any) -> Any:
        must_be_free(click.get_current_context())
        return callback(*arguments, **options)

    option = click.option("--force", is_flag=True, help="Overwrite output files that exist.")
    return cast(Callback, option(checked))


def report_refusal(error: AnnitaError, record: Mapping[str, object] | None = None) -> None:
    """The message, and with --json a line too, which also has the keys of `record`."""
    report_error(error)
    if click.get_current_context().meta.get(_WANTS_JSON):
        print_json({**(record or {}), **refusal_record(error)})


def refusal_record(error: AnnitaError) -> dict[str, object]:
    return {"file": error.source if isinstance(error, InputError) else None, "error": str(error)}


def report_error(error: AnnitaError) -> None:
    click.echo(f"annita: {printable(str(error))}", err=True)


def report_note(text: str) -> None:
    click.echo(f"annita: {one_line(text)}", err=True)


def print_json(record: Mapping[str, object]) -> None:
    click.echo(json.dumps(record))


def prose(text: str, indent: str = "") -> str:
    width = max(20, min(screen_width(), _WIDEST_PROSE))
    return textwrap.fill(text, width, initial_indent=indent, subsequent_indent=2 * indent)


def print_table(rows: Sequence[Sequence[str]], alignments: str) -> None:
    """Print `rows` in columns. `alignments` has "<" or ">" for each."""
    click.echo("\n".join(table_lines(rows, alignments)))


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[..., None]]:
    """Yields `update(done, total, description)`. It shows on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda done=None, total=None, description=None: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = [
        column
        for column in (*Progress.get_default_columns(), TimeElapsedColumn())
        if speaks_unicode() or not isinstance(column, BarColumn)
    ]
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done=None, total=None, description=None: bar.update(
            task, completed=done, total=total, description=description
        )
