"""Options that several of the wumpus commands share."""

from typing import get_args

import click

from annita._core.arguments import DEFAULT_PIT_PROBABILITY, DEFAULT_TIME_LIMIT
from annita._core.game import Confine
from annita.wumpus import NEEDS

pit_probability_option = click.option(
    "-p",
    "--pit-probability",
    type=float,
    default=DEFAULT_PIT_PROBABILITY,
    show_default=True,
    help="The chance of a pit on a cell.",
)
needs_option = click.option(
    "--needs", type=click.Choice(NEEDS), help="Draw only worlds that take exactly this to win."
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
    help="Keep an agent from other files and the network: if possible, or else stop, or not.",
)
workers_option = click.option(
    "-j", "--workers", type=int, metavar="N", help="How many cores to use. Default: all."
)
csv_option = click.option("--csv", "csv_path", metavar="FILE", help="Also save the table as CSV.")


def refuse_beside(choice: str, others: dict[str, object]) -> None:
    for name, value in others.items():
        if value is not None:
            raise click.UsageError(f"{name} does not go with {choice}")
