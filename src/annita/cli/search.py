"""`annita search`: watch an agent look for the gold."""

import os
from collections.abc import Callable, Iterable
from functools import partial

import click

from annita._base.files import write_file
from annita._core.game import Confine
from annita._core.reading import Corner
from annita.cli.drawings import Drawings
from annita.cli.options import (
    confine_option,
    pit_probability_option,
    start_option,
    time_limit_option,
)
from annita.cli.output import (
    BAD_INPUT,
    NO,
    YES,
    force_option,
    json_option,
    print_json,
    report_error,
)
from annita.cli.run_report import Questions, invalid_record, parse_cell, run_json, run_text
from annita.errors import InputError
from annita.wumpus import (
    STRATEGIES,
    Agent,
    Cell,
    Run,
    Strategy,
    World,
    named_worlds,
    read_worlds,
    search,
)
from annita.wumpus.game import most_steps, must_allow_questions, must_have_reasons


def _parse_cells(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[Cell]:
    cells = []
    for text in texts:
        cell = parse_cell(text)
        if cell is None:
            raise click.BadParameter(f"{text!r} is not ROW,COLUMN, such as 2,1")
        cells.append(cell)
    return cells


@click.command("search")
@click.argument("paths", metavar="WORLD...", nargs=-1)
@click.option("--strategy", type=click.Choice(STRATEGIES), help="Default: exercise.")
@click.option("--agent", metavar="FILE", help="Run the search/2 of this Prolog file instead.")
@start_option
@pit_probability_option
@time_limit_option
@confine_option
@click.option("--why", is_flag=True, help="Give the reason for each move.")
@click.option(
    "--cell",
    "cells",
    metavar="ROW,COLUMN",
    multiple=True,
    callback=_parse_cells,
    help="Say why this cell is safe, or show a world where it is not.",
)
@click.option("--odds", is_flag=True, help="Show the chance of a pit and of the wumpus.")
@click.option(
    "--after",
    type=click.IntRange(0),
    metavar="N",
    help="Ask and draw after N steps, not at the end.",
)
@click.option("--svg", metavar="FILE", help="Draw the board; with --odds, the heat maps too.")
@click.option("--html", metavar="FILE", help="Write a page that replays the run.")
@force_option
@click.option("-q", "--quiet", is_flag=True, help="Print only the outcome of each world.")
@json_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    strategy: Strategy | None,
    agent: str | None,
    start: Corner | None,
    pit_probability: float,
    time_limit: float,
    confine: Confine,
    why: bool,
    cells: list[Cell],
    odds: bool,
    after: int | None,
    svg: str | None,
    html: str | None,
    force: bool,
    quiet: bool,
    as_json: bool,
) -> None:
    """Let an agent look for the gold in each WORLD.

    A WORLD is a map, a Holder or UCI file, a folder of those, or - for standard input.
    With several worlds, --svg and --html name a folder, which gets a file for each.
    With --agent and no WORLD, the world is the exercise's example.
    """
    if not paths and agent is None:
        raise click.UsageError("name a WORLD, or your own program with --agent FILE")
    if agent is not None and strategy is not None:
        raise click.UsageError("choose either --agent or --strategy")
    questions = Questions(why, tuple(cells), odds, after)
    statuses = [YES]

    def refuse(error: InputError, world_name: str | None) -> None:
        report_error(error)
        statuses.append(BAD_INPUT)
        if as_json:
            print_json(invalid_record(world_name, error))

    built_in = None if agent is not None else strategy or "exercise"
    play: Callable[..., Run] = partial(search, strategy=strategy or "exercise")
    if agent is not None:
        try:
            play = Agent(agent, time_limit=time_limit, confine=confine).search
        except InputError as error:
            refuse(error, None)
            context.exit(BAD_INPUT)

    def refuse_world(error: InputError) -> None:
        refuse(error, error.source)
        if agent is None and (error.source or "").endswith(".pl"):
            click.echo("If that file is your agent, put --agent before it.", err=True)

    worlds: Iterable[World] = (
        read_worlds(*paths, start=start or "top-left", on_error=refuse_world)
        if paths
        else [named_worlds()["example"]]
    )
    drawings = Drawings(svg, html, questions)
    if drawings.wanted:
        worlds = list(worlds)
        several = len(paths) > 1 or any(map(os.path.isdir, paths))
        drawings.reserve(worlds, several=several, overwrite=force)

    def must_fit(world: World) -> None:
        """Refuse before the search whatever does not need its outcome."""
        drawings.must_fit(world)
        must_allow_questions(world, cells=cells, odds=odds)
        asks_after = cells or odds or drawings.wanted or not (quiet or as_json)
        if built_in and asks_after and (after or 0) > most_steps(world):
            raise InputError(
                f"there is no point after {after} steps in a run of at most {most_steps(world)}"
            )
        if built_in and why and (as_json or not quiet):
            must_have_reasons(world, built_in, pit_probability)

    numbered = enumerate(worlds)
    for number, world in numbered:
        try:
            must_fit(world)
        except InputError as error:
            refuse(InputError(error.cause, world.name), world.name)
            continue
        try:
            run = play(world, pit_probability=pit_probability)
        except InputError as error:
            # The agent or an option is at fault, and would be in every world.
            refuse(error, world.name)
            for _, unplayed in numbered if as_json else ():
                print_json(invalid_record(unplayed.name, error))
            break
        try:
            files = drawings.contents(number, run)
            pieces = run_json(run, questions) if as_json else run_text(run, questions, quiet=quiet)
            for piece in pieces:
                click.echo(piece, nl=False)
        except InputError as error:
            refuse(InputError(error.cause, world.name), world.name)
            continue
        for path, content in files.items():
            write_file(path, content, overwrite=force)
        statuses.append(YES if run.outcome == "found" else NO)
    context.exit(max(statuses))
