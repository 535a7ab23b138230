"""What `search` and `walk` share: one player in each of several worlds, with a report on each."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, NoReturn, TypeVar

import click

from annita._base.files import write_file
from annita._base.screen import printable
from annita._core.arguments import Cell
from annita._core.scene import Depictable, Story
from annita.cli.drawings import Drawings
from annita.cli.options import Command
from annita.cli.output import (
    BAD_INPUT,
    NO,
    YES,
    force_option,
    json_option,
    print_json,
    report_error,
)
from annita.cli.questions import Questions, parse_cell
from annita.errors import InputError
from annita.walk import Cave
from annita.wumpus import World

WorldT = TypeVar("WorldT", World, Cave)
# The line of --json for a world, by its name, that could not be played.
InvalidRecord = Callable[[str | None, InputError], Mapping[str, object]]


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
    """The worlds in `paths`, and how to report on them. A bad one does not stop the rest."""

    paths: tuple[str, ...]
    has_own_agent: bool
    questions: Questions
    drawings: Drawings
    force: bool
    quiet: bool
    as_json: bool
    invalid_record: InvalidRecord
    status: int = field(default=YES, init=False)

    def refuse(self, error: InputError, world_name: str | None) -> None:
        report_error(error)
        self.status = BAD_INPUT
        if self.as_json:
            print_json(self.invalid_record(world_name, error))

    def refuse_file(self, error: InputError) -> None:
        self.refuse(error, error.source)
        if not self.has_own_agent and (error.source or "").endswith((".pl", ".py")):
            click.echo("If that file is your agent, put --agent before it.", err=True)

    def refuse_agent(self, error: InputError) -> NoReturn:
        self.refuse(error, None)
        click.get_current_context().exit(self.status)

    def each(self, worlds: Iterable[WorldT], show: Callable[[WorldT], Shown]) -> NoReturn:
        if self.drawings.wanted:
            worlds = list(worlds)
            several = len(self.paths) > 1 or any(map(os.path.isdir, self.paths))
            self.drawings.reserve(worlds, several=several, overwrite=self.force)
        numbered = enumerate(worlds)
        for number, world in numbered:
            try:
                self.drawings.must_fit(world)
                run, pieces, is_won = show(world)
                files = self.drawings.contents(number, run)
                for piece in pieces:
                    click.echo(piece, nl=False)
            except InputError as error:
                self.refuse(InputError(error.cause, world.name), world.name)
                continue
            except Unplayable as stop:
                self.refuse(stop.error, world.name)
                for _, unplayed in numbered if self.as_json else ():
                    print_json(self.invalid_record(unplayed.name, stop.error))
                break
            for path, content in files.items():
                write_file(path, content, overwrite=self.force)
            self.status = max(self.status, YES if is_won else NO)
        click.get_current_context().exit(self.status)


def with_watch(cell_form: str, invalid_record: InvalidRecord) -> Callable[[Command], Command]:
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
            has_own_agent, take = options["agent"] is not None, options.pop
            if not paths and not has_own_agent:
                raise click.UsageError("name a WORLD, or your own program with --agent FILE")
            questions = Questions(take("why"), take("cells"), take("odds"), take("after"))
            drawings = Drawings(take("svg"), take("html"), questions)
            flags = take("force"), take("quiet"), take("as_json")
            watch = Watch(paths, has_own_agent, questions, drawings, *flags, invalid_record)
            command(watch=watch, **options)

        return with_one_argument

    return decorate
