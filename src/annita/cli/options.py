"""Options that the commands of both games share."""

import re
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import chain
from pathlib import Path
from typing import Any, get_args

import click

from annita._core.arguments import DEFAULT_PIT_PROBABILITY, DEFAULT_TIME_LIMIT, Cell
from annita._core.reading import CORNERS
from annita._sandbox.confinement import Confine
from annita.wumpus import NEEDS, Need

Command = Callable[..., None]

_WORLD_SUFFIXES = (".grid", ".txt", ".csv", ".json")


class _CommaSeparated(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "list"

    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.choices = getattr(kind, "choices", ())

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return [self.kind.convert(part.strip(), param, ctx) for part in value.split(",")]


def list_option(*names: str, kind: Any, metavar: str, text: str) -> Callable[..., Any]:
    """An option that may be repeated, or hold several values between commas."""
    return click.option(
        *names,
        type=_CommaSeparated(kind),
        multiple=True,
        metavar=metavar,
        callback=lambda _, __, lists: list(dict.fromkeys(chain(*lists))),
        help=text,
    )


def stacked(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for all of `options`, which keep their order in the help."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


def parse_cell(text: str) -> Cell | None:
    """The cell in text such as "2,1", "2 1" or "(2, 1)"."""
    match = re.fullmatch(r"[\s(\[]*(-?\d{1,9})(?:\s*[,;.]\s*|\s+)(-?\d{1,9})[\s)\].]*", text)
    return match and (int(match[1]), int(match[2]))


def needs_flag(needs: list[Need]) -> str:
    return f" --needs {','.join(needs)}" if needs else ""


pit_probability_option = click.option(
    "-p",
    "--pit-probability",
    type=float,
    default=DEFAULT_PIT_PROBABILITY,
    show_default=True,
    help="The chance of a pit on a cell.",
)
needs_option = list_option(
    "--needs",
    kind=click.Choice(NEEDS),
    metavar="NEED,...",
    text=f"Only worlds that need one of these to be won: {', '.join(NEEDS)}.",
)
start_option = click.option(
    "--start",
    type=click.Choice(CORNERS),
    help="The start, if the map has no A. Default: top-left; walking game: bottom-left.",
)
time_limit_option = click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    default=DEFAULT_TIME_LIMIT,
    show_default=True,
    help="CPU seconds that an agent from a file may take for one world.",
)
confine_option = click.option(
    "--confine",
    type=click.Choice(get_args(Confine)),
    default="auto",
    show_default=True,
    help="Keep an agent from your files and the network. auto: if possible; require: or stop.",
)
workers_option = click.option(
    "-j", "--workers", type=int, metavar="N", help="How many cores to use. Default: all."
)
csv_option = click.option("--csv", "csv_path", metavar="FILE", help="Also save the table as CSV.")


def refuse_spilt_worlds(worlds: Iterable[str], agents: Iterable[str]) -> None:
    """After `--worlds folder/*`, the shell has made agents of all the files but the first."""
    kinds = {(file.parent, file.suffix) for file in map(Path, worlds)}
    for file in map(Path, agents):
        is_map = file.suffix in _WORLD_SUFFIXES and not file.stem.endswith((".py", ".pl"))
        if is_map and (file.parent, file.suffix) in kinds:
            raise click.UsageError(
                f"--worlds takes one path, so {file} would count as an agent; "
                "name the folder, or put --worlds before each file"
            )


def refuse_beside(choice: str, others: dict[str, object]) -> None:
    for name, value in others.items():
        if value not in (None, []):
            raise click.UsageError(f"{name} does not go with {choice}")
