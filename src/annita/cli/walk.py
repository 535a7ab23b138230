"""`annita walk`: watch an agent walk through a cave."""

import os
from collections.abc import Iterable
from pathlib import Path

import click

from annita._base.files import write_file
from annita._core.confinement import Confine
from annita.cli.drawings import Drawings
from annita.cli.options import (
    confine_option,
    pit_probability_option,
    refuse_beside,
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
    report_note,
)
from annita.cli.run_report import Questions, parse_cell
from annita.cli.walk_options import (
    StartNotice,
    ignore_illegal_option,
    prior_option,
    tries_option,
    with_rules,
)
from annita.cli.walk_report import invalid_record, walk_record, walk_text
from annita.errors import InputError
from annita.walk import (
    STRATEGIES,
    Agent,
    Cave,
    Cell,
    Corner,
    Rules,
    Strategy,
    read_caves,
    replay,
    walk,
)
from annita.walk.inside import parse_actions


def _cell(text: str) -> Cell:
    if (cell := parse_cell(text)) is None:
        raise ValueError(f"{text!r} is not X,Y, such as 2,1")
    return cell


@click.command("walk")
@click.argument("paths", metavar="WORLD...", nargs=-1, required=True)
@click.option("--strategy", type=click.Choice(STRATEGIES), help="Default: complete.")
@click.option("--agent", metavar="FILE", help="Let the agent in this file play instead.")
@click.option("--actions", metavar="FFLG", help="Take these actions instead: F L R G S C.")
@click.option("--why", is_flag=True, help="Give the reason for each decision.")
@click.option(
    "--cell",
    "cells",
    type=_cell,
    metavar="X,Y",
    multiple=True,
    help="Say why this cell is safe, or show a cave where it is not.",
)
@click.option("--odds", is_flag=True, help="Show the chance of a pit and of the wumpus.")
@click.option("--after", type=click.IntRange(0), metavar="N", help="Ask and draw after N actions.")
@start_option
@with_rules("textbook")
@tries_option
@prior_option
@pit_probability_option
@time_limit_option
@confine_option
@ignore_illegal_option
@click.option("--svg", metavar="FILE", help="Draw the cave; with --odds, the heat maps too.")
@click.option("--html", metavar="FILE", help="Write a page that replays the walk.")
@force_option
@click.option("-q", "--quiet", is_flag=True, help="Print only the outcome in each cave.")
@json_option
def command(
    paths: tuple[str, ...],
    *,
    strategy: Strategy | None,
    agent: str | None,
    actions: str | None,
    why: bool,
    cells: tuple[Cell, ...],
    odds: bool,
    after: int | None,
    start: Corner | None,
    rules: Rules,
    pit_probability: float,
    time_limit: float,
    confine: Confine,
    ignore_illegal: bool,
    svg: str | None,
    html: str | None,
    force: bool,
    quiet: bool,
    as_json: bool,
) -> None:
    """Let an agent play the textbook's walking game in each WORLD.

    A WORLD is a map, a Holder or UCI file, a folder of those, or - for standard input.
    Cells are X,Y from 1,1 bottom left. With several caves, --svg and --html name a folder.
    """
    if agent is not None:
        refuse_beside("--agent", {"--strategy": strategy, "--actions": actions})
    if actions is not None:
        refuse_beside("--actions", {"--strategy": strategy, "--tries": rules.changes.get("tries")})
    moves = None if actions is None else parse_actions(actions)
    questions = Questions(why, cells, odds, after)
    drawings = Drawings(svg, html, questions)
    statuses = {YES}

    def refuse(error: InputError) -> None:
        statuses.add(BAD_INPUT)
        report_error(error)
        if as_json:
            print_json(invalid_record(error))

    def show(number: int, cave: Cave) -> dict[Path, str]:
        drawings.must_fit(cave)
        for cell in cells:  # one that is off the board is refused before the walk
            replay(cave, [], rules=rules).why(cell)
        if moves is None:
            run = walk(cave, own or strategy or "complete", rules=rules)
        else:
            run = replay(cave, moves, rules=rules)
            if len(run.steps) < len(moves):
                report_note(f"{cave.name}: the game ended after action {len(run.steps):,}")
        files = drawings.contents(number, run)
        if as_json:
            print_json(walk_record(run, questions))
        else:
            click.echo(walk_text(run, questions, quiet=quiet))
        statuses.add(YES if run.outcome == "gold" else NO)
        return files

    try:
        own = (
            None
            if agent is None
            else Agent(agent, time_limit=time_limit, confine=confine, ignore_illegal=ignore_illegal)
        )
    except InputError as error:
        refuse(error)
        click.get_current_context().exit(BAD_INPUT)
    found = read_caves(*paths, start=start or "bottom-left", on_error=refuse)
    caves: Iterable[Cave] = map(StartNotice(start), found)
    if drawings.wanted:
        caves = list(caves)
        drawings.reserve(caves, several=len(paths) > 1 or os.path.isdir(paths[0]), overwrite=force)
    for number, cave in enumerate(caves):
        try:
            files = show(number, cave)
        except InputError as error:
            refuse(InputError(error.cause, cave.name))
        else:
            for path, content in files.items():
                write_file(path, content, overwrite=force)
    click.get_current_context().exit(max(statuses))
