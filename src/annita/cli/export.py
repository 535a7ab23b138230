"""`annita export`: get files out of the installed package."""

from pathlib import Path

import click

from annita._base.files import write_files
from annita._base.resources import GRIDS, PROLOG
from annita._base.screen import printable
from annita.check import EXPORTS, export_dodona
from annita.cli.output import force_option

_ROOT = PROLOG.parent
_LIBRARY = ("prolog/**/*.p[ly]", "grids/**/*.*")
_MANUAL = ("README.md", "docs/**/*.md", "docs/**/*.svg", "examples/*.*", *_LIBRARY)

folder_argument = click.argument("folder", metavar="DIR")


@click.group("export")
def command() -> None:
    """Write grid.pl, the manual or other files to a folder."""


def _add_copying(name: str, text: str, root: Path, *patterns: str) -> None:
    """A command that copies the files under `root` that fit `patterns`."""

    @command.command(name, help=text)
    @folder_argument
    @force_option
    def copy(folder: str, force: bool) -> None:
        sources = {str(path.relative_to(root)): path for p in patterns for path in root.glob(p)}
        texts = {file: source.read_text("utf-8") for file, source in sorted(sources.items())}
        write_files(folder, texts, overwrite=force)
        written = f"{len(texts)} files" if len(texts) > 1 else "".join(texts)
        click.echo(f"Wrote {written} to {printable(folder)}")


_add_copying("grid", "Write grid.pl, to put beside your own agent.", PROLOG, "grid.pl")
_add_copying("worlds", "Write the example worlds.", GRIDS, "*.grid")
_add_copying("library", "Write prolog/ and grids/, for use from swipl.", _ROOT, *_LIBRARY)
_add_copying("manual", "Write the manual, with the files that its examples use.", _ROOT, *_MANUAL)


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
