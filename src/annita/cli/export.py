"""`annita export`: get files out of the installed package."""

from pathlib import Path

import click

from annita._base.files import write_files
from annita._base.resources import GRIDS, PROLOG
from annita._base.screen import printable
from annita.check import EXPORTS, export_dodona
from annita.cli.output import force_option

_LIBRARY = ("prolog/**/*.p[ly]", "prolog/**/*.sh", "grids/**/*.*")
_MANUAL = ("README.md", "docs/**/*.md", "docs/**/*.svg", "examples/*.*")

folder_argument = click.argument("folder", metavar="DIR")


@click.group("export")
def command() -> None:
    """Write grid.pl, the manual or other files to a folder."""


@command.command()
@folder_argument
@force_option
def grid(folder: str, force: bool) -> None:
    """Write grid.pl, to put beside your own agent."""
    _copy(folder, {"grid.pl": PROLOG / "grid.pl"}, force)


@command.command()
@folder_argument
@force_option
def worlds(folder: str, force: bool) -> None:
    """Write the example worlds."""
    _copy(folder, {path.name: path for path in GRIDS.glob("*.grid")}, force)


@command.command()
@folder_argument
@force_option
def library(folder: str, force: bool) -> None:
    """Write prolog/ and grids/, for use from swipl."""
    _copy(folder, _shipped(_LIBRARY), force)


@command.command()
@folder_argument
@force_option
def manual(folder: str, force: bool) -> None:
    """Write the manual, with the files that its examples use."""
    _copy(folder, _shipped((*_MANUAL, *_LIBRARY)), force)


@command.command()
@folder_argument
@click.option(
    "--exercise",
    type=click.Choice(EXPORTS, case_sensitive=False),
    default="wumpus",
    show_default=True,
    help="Tiles and flip are for the judge TESTed.",
)
@click.option("--seed", default=0, show_default=True, help="Chooses the random tests.")
@force_option
def dodona(folder: str, exercise: str, seed: int, force: bool) -> None:
    """Write a complete exercise for Dodona."""
    export_dodona(folder, seed=seed, overwrite=force, exercise=exercise)
    click.echo(f"Wrote the exercise to {printable(folder)}")


def _shipped(patterns: tuple[str, ...]) -> dict[str, Path]:
    root = PROLOG.parent
    return {str(path.relative_to(root)): path for each in patterns for path in root.glob(each)}


def _copy(folder: str, sources: dict[str, Path], force: bool) -> None:
    texts = {name: source.read_text("utf-8") for name, source in sorted(sources.items())}
    write_files(folder, texts, overwrite=force)
    written = f"{len(texts)} files" if len(texts) > 1 else "".join(texts)
    click.echo(f"Wrote {written} to {printable(folder)}")
