"""`annita search`: watch an agent look for the gold."""

from collections.abc import Callable
from functools import partial

import click

from annita._core.reading import Corner
from annita._sandbox.confinement import Confine
from annita.cli.help import GroupedCommand
from annita.cli.options import (
    confine_option,
    pit_probability_option,
    start_option,
    time_limit_option,
)
from annita.cli.run_report import UNPLAYED, run_json, run_text
from annita.cli.watching import Shown, Unplayable, Watch, with_watch
from annita.errors import InputError
from annita.wumpus import STRATEGIES, Agent, Run, Strategy, World, named_worlds, read_worlds, search
from annita.wumpus._run import most_steps, must_allow_questions, must_have_reasons

_NOT_PROLOG = "is no Prolog program; an agent for the walking game plays with `annita walk --agent`"


@click.command("search", cls=GroupedCommand)
@click.option("--strategy", type=click.Choice(STRATEGIES), help="Default: exercise.")
@click.option("--agent", metavar="FILE", help="Run the search/2 of this Prolog file instead.")
@start_option
@pit_probability_option
@time_limit_option
@confine_option
@with_watch("ROW,COLUMN", UNPLAYED)
def command(
    watch: Watch,
    strategy: Strategy | None,
    agent: str | None,
    start: Corner | None,
    pit_probability: float,
    time_limit: float,
    confine: Confine,
) -> None:
    """Let an agent look for the gold in each WORLD.

    A WORLD is a map, a Holder or UCI file, a folder of those, or - for standard input.
    With several worlds, --svg and --html name a folder, which gets a file for each.
    With --agent and no WORLD, the world is the exercise's example.
    """
    if agent is not None and strategy is not None:
        raise click.UsageError("choose either --agent or --strategy")
    built_in = strategy or "exercise"
    play: Callable[..., Run] = partial(search, strategy=built_in)
    if agent is not None:
        try:
            play = Agent(agent, time_limit=time_limit, confine=confine).search
        except InputError as error:
            watch.refuse_agent(error)

    def show(world: World) -> Shown:
        must_allow_questions(world, cells=watch.cells, odds=watch.odds)
        if agent is None:
            _must_be_answerable(watch, world, built_in, pit_probability)
        try:
            run = play(world, pit_probability=pit_probability)
        except InputError as error:
            is_python = agent is not None and agent.lower().endswith(".py")
            raise Unplayable(InputError(_NOT_PROLOG, agent) if is_python else error) from None
        report = run_json if watch.as_json else run_text
        return Shown(run, report(run, watch), run.outcome == "found")

    worlds = read_worlds(*watch.paths, start=start or "top-left", on_error=watch.refuse_file)
    watch.each(worlds if watch.paths else [named_worlds()["example"]], show)


def _must_be_answerable(
    watch: Watch, world: World, strategy: Strategy, pit_probability: float
) -> None:
    """Refuse before a strategy's search whatever does not need its outcome."""
    is_transcribed = not (watch.quiet or watch.as_json)
    asks_after = watch.cells or watch.odds or watch.drawings or is_transcribed
    if asks_after and (watch.after or 0) > most_steps(world):
        raise InputError(
            f"there is no point after {watch.after} steps in a run of at most {most_steps(world)}"
        )
    if watch.why and (watch.as_json or is_transcribed):
        must_have_reasons(world, strategy, pit_probability)
