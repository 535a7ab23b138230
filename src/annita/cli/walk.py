"""`annita walk`: watch an agent walk through a cave."""

import json
from collections.abc import Callable

import click

from annita._base.resources import GRIDS
from annita._sandbox.confinement import Confine
from annita.cli.help import GroupedCommand
from annita.cli.options import refuse_beside, start_option
from annita.cli.output import report_note
from annita.cli.walk_options import StartNotice, play_options, with_rules
from annita.cli.walk_report import UNPLAYED, walk_record, walk_text
from annita.cli.watching import Shown, Watch, with_watch
from annita.errors import InputError
from annita.walk import (
    STRATEGIES,
    Agent,
    Cave,
    Corner,
    Rules,
    RuleSet,
    Strategy,
    read_caves,
    replay,
    walk,
)
from annita.walk._agents.agent import course_of
from annita.walk._game import parse_actions
from annita.walk._run import MAX_LUCK


@click.command("walk", cls=GroupedCommand)
@click.option("--strategy", type=click.Choice(STRATEGIES), help="Default: complete.")
@click.option("--agent", metavar="FILE", help="Let the agent in this file play instead.")
@click.option("--actions", metavar="FFLG", help="Take these actions instead: F L R G S C.")
@click.option(
    "--luck",
    type=click.IntRange(0, MAX_LUCK),
    metavar="N",
    help="Seeds the agent's random numbers.",
)
@start_option
@with_rules(None, "Default: that of the agent's course, or textbook.", deferred=True)
@play_options
@with_watch("X,Y", UNPLAYED)
def command(
    watch: Watch,
    strategy: Strategy | None,
    agent: str | None,
    actions: str | None,
    start: Corner | None,
    rules: Callable[[RuleSet], Rules],
    luck: int | None,
    pit_probability: float,
    time_limit: float,
    confine: Confine,
    ignore_illegal: bool,
) -> None:
    """Let an agent play the textbook's walking game in each WORLD.

    A WORLD is a map, a Holder or UCI file, a folder of those, or - for standard input.
    Cells are X,Y from 1,1 bottom left. With several caves, --svg and --html name a folder.
    With --agent and no WORLD, the cave is the textbook's.
    """
    player: Agent | Strategy = strategy or "complete"
    if agent is not None:
        refuse_beside("--agent", {"--strategy": strategy, "--actions": actions})
        try:
            player = Agent(
                agent, time_limit=time_limit, confine=confine, ignore_illegal=ignore_illegal
            )
        except InputError as error:
            watch.refuse_agent(error)
    elif luck is not None:
        raise click.UsageError("--luck needs --agent")
    chosen = rules(course_of(player))
    if actions is not None:
        refuse_beside("--actions", {"--strategy": strategy, "--tries": chosen.changes.get("tries")})
    moves = None if actions is None else parse_actions(actions)

    def show(cave: Cave) -> Shown:
        for cell in watch.cells:  # one that is off the board is refused before the walk
            replay(cave, [], rules=chosen).why(cell)
        if moves is None:
            run = walk(cave, player, rules=chosen, luck=luck)
        else:
            run = replay(cave, moves, rules=chosen)
            if len(run.steps) < len(moves):
                report_note(f"{cave.name}: the game ended after action {len(run.steps):,}")
        report = json.dumps(walk_record(run, watch)) if watch.as_json else walk_text(run, watch)
        return Shown(run, [f"{report}\n"], run.outcome == "gold")

    caves = read_caves(*watch.paths, start=start or "bottom-left", on_error=watch.refuse_file)
    watch.each(map(StartNotice(start), caves) if watch.paths else [_textbook_cave()], show)


def _textbook_cave() -> Cave:
    return Cave.parse((GRIDS / "walk/textbook.grid").read_text("utf-8"), name="textbook")
