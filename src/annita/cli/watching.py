"""What `search` and `walk` share: one player in each of several worlds, with a report on each."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields
from functools import wraps
from typing import Any, NamedTuple, NoReturn, TypeVar

import click

from annita._base.files import write_file
from annita._base.screen import printable
from annita._core.arguments import Cell
from annita._core.scene import Depictable, Story
from annita._views.limits import must_be_drawable
from annita.cli.drawings import drawing, reserve_files
from annita.cli.options import Command, parse_cell
from annita.cli.output import (
    BAD_INPUT,
    NO,
    YES,
    force_option,
    json_option,
    print_json,
    report_error,
)
from annita.errors import InputError
from annita.walk import Cave
from annita.wumpus import World

WorldT = TypeVar("WorldT", World, Cave)


class Shown(NamedTuple):
    """A `run`, and the `pieces` of its report."""

    run: Depictable
    pieces: Iterable[str]
    is_won: bool


def ending_line(story: Story) -> str:
    remark = story.error or story.afterword()
    return printable(f"{story.cave.title}: {story.outcome()} {remark}".rstrip())


class Unplayable(Exception):
    """The agent or an option is at fault, and would be in every world."""

    def __init__(self, error: InputError) -> None:
        self.error = error


@dataclass
class Watch:
    """The worlds in `paths`, and the options of their reports. A bad one does not stop the rest.

    `drawings` has the paths of --svg and --html, by suffix. `unplayed` is the line of --json for a
    world that could not be played, but for its name and the error.
    """

    paths: tuple[str, ...]
    has_own_agent: bool
    drawings: Mapping[str, str]
    unplayed: Mapping[str, object]
    why: bool
    cells: tuple[Cell, ...]
    odds: bool
    after: int | None
    force: bool
    quiet: bool
    as_json: bool
    status: int = YES

    def refuse(self, error: InputError, world_name: str | None) -> None:
        report_error(error)
        self.status = BAD_INPUT
        if self.as_json:
            print_json({**self.unplayed, "world": world_name, "error": str(error)})

    def refuse_file(self, error: InputError) -> None:
        self.refuse(error, error.source)
        if not self.has_own_agent and (error.source or "").endswith((".pl", ".py")):
            click.echo("If that file is your agent, put --agent before it.", err=True)

    def refuse_agent(self, error: InputError) -> NoReturn:
        self.refuse(error, None)
        click.get_current_context().exit(self.status)

    def each(self, worlds: Iterable[WorldT], show: Callable[[WorldT], Shown]) -> NoReturn:
        targets = {}
        if self.drawings:
            worlds = list(worlds)
            names = [world.name for world in worlds]
            several = len(self.paths) > 1 or any(map(os.path.isdir, self.paths))
            targets = reserve_files(self.drawings, names, several=several, overwrite=self.force)
        numbered = enumerate(worlds)
        for number, world in numbered:
            try:
                if self.drawings:
                    must_be_drawable(world._depiction_())
                run, pieces, is_won = show(world)
                drawn = {suffix: drawing(run, suffix, self.after, self.odds) for suffix in targets}
                for piece in pieces:
                    click.echo(piece, nl=False)
            except InputError as error:
                self.refuse(InputError(error.cause, world.name), world.name)
                continue
            except Unplayable as stop:
                self.refuse(stop.error, world.name)
                for _, later in numbered if self.as_json else ():
                    print_json({**self.unplayed, "world": later.name, "error": str(stop.error)})
                break
            for suffix, content in drawn.items():
                write_file(targets[suffix][number], content, overwrite=self.force)
            self.status = max(self.status, YES if is_won else NO)
        click.get_current_context().exit(self.status)


def with_watch(cell_form: str, unplayed: Mapping[str, object]) -> Callable[[Command], Command]:
    """Adds the worlds, and the options of the report. The command gets them as `watch`."""

    def as_cell(text: str) -> Cell:
        if (cell := parse_cell(text)) is None:
            raise click.BadParameter(f"{text!r} is not {cell_form}, such as 2,1")
        return cell

    def decorate(command: Command) -> Command:
        @click.argument("paths", metavar="WORLD...", nargs=-1)
        @click.option("--why", is_flag=True, help="Give the reason for each move.")
        @click.option(
            "--cell",
            "cells",
            type=as_cell,
            metavar=cell_form,
            multiple=True,
            help="Say why this cell is safe, or show a world where it is not.",
        )
        @click.option("--odds", is_flag=True, help="Show the chance of a pit and of the wumpus.")
        @click.option(
            "--after",
            type=click.IntRange(0),
            metavar="N",
            help="Show the board, --cell and --odds after N steps.",
        )
        @click.option(
            "--svg", metavar="FILE", help="Draw the board; with --odds, the heat maps too."
        )
        @click.option("--html", metavar="FILE", help="Write a page that replays the run.")
        @force_option
        @click.option("-q", "--quiet", is_flag=True, help="Print only the outcome of each world.")
        @json_option
        @wraps(command)
        def with_one_argument(paths: tuple[str, ...], **options: Any) -> None:
            has_own_agent = options["agent"] is not None
            if not paths and not has_own_agent:
                raise click.UsageError("name a WORLD, or your own program with --agent FILE")
            given = {".svg": options.pop("svg"), ".html": options.pop("html")}
            drawings = {suffix: path for suffix, path in given.items() if path is not None}
            own = {f.name: options.pop(f.name) for f in fields(Watch) if f.name in options}
            command(watch=Watch(paths, has_own_agent, drawings, unplayed, **own), **options)

        return with_one_argument

    return decorate
