"""`annita evaluate`: rank strategies and agents on the same worlds."""

from functools import partial
from itertools import product

import click

from annita._base.files import write_file
from annita._base.spreadsheet import records_csv
from annita._core.arguments import DEFAULT_PIT_PROBABILITY
from annita._core.reading import Corner
from annita._sandbox.confinement import Confine
from annita.cli.evaluation_report import KEYS, evaluation_record, print_evaluations
from annita.cli.help import GroupedCommand
from annita.cli.options import (
    confine_option,
    csv_option,
    list_option,
    needs_option,
    refuse_beside,
    start_option,
    time_limit_option,
    workers_option,
)
from annita.cli.output import (
    BAD_INPUT,
    YES,
    force_option,
    json_option,
    print_json,
    progress_bar,
    refusal_record,
    report_error,
    report_note,
    report_refusal,
)
from annita.cli.win_plot import plot_format, win_plot
from annita.errors import InputError
from annita.wumpus import (
    STRATEGIES,
    Agent,
    Evaluation,
    Need,
    Strategy,
    evaluate,
    evaluate_exactly,
    read_worlds,
)
from annita.wumpus._agent import must_load
from annita.wumpus._evaluation import must_be_playable


@click.command("evaluate", cls=GroupedCommand)
@click.argument("paths", metavar="[WORLD]...", nargs=-1)
@list_option(
    "--strategy",
    "strategies",
    kind=click.Choice(STRATEGIES),
    metavar="NAME,...",
    text="Default: exercise,complete,bold.",
)
@click.option(
    "--agent", "agents", metavar="FILE", multiple=True, help="Also rank this file's search/2."
)
@list_option("--size", "sizes", kind=click.INT, metavar="N,...", text="Board sizes. Default: 4.")
@list_option(
    "-p",
    "--pit-probability",
    "probabilities",
    kind=click.FLOAT,
    metavar="P,...",
    text=f"Chances of a pit. Default: {DEFAULT_PIT_PROBABILITY}.",
)
@needs_option
@start_option
@click.option("-n", "--count", type=int, help="How many random worlds. Default: 1000.")
@click.option("--seed", type=int, help="The first world's seed. Default: 0.")
@click.option("--exact", is_flag=True, help="The true rates over all worlds, up to 4x4.")
@time_limit_option
@confine_option
@workers_option
@csv_option
@click.option("--plot", metavar="FILE", help="Save a plot of the wins as .png, .svg or .pdf.")
@force_option
@json_option
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    strategies: list[Strategy],
    agents: tuple[str, ...],
    sizes: list[int],
    probabilities: list[float],
    needs: list[Need],
    start: Corner | None,
    count: int | None,
    seed: int | None,
    exact: bool,
    time_limit: float,
    confine: Confine,
    workers: int | None,
    csv_path: str | None,
    plot: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Rank strategies and agents on the same worlds.

    The worlds are random ones, or each WORLD file or folder.
    """
    drawing = {"--count": count, "--seed": seed, "--needs": needs}
    if paths:
        refuse_beside("WORLD files", {**drawing, "--size": sizes or None, "--exact": exact or None})
    else:
        refuse_beside("random worlds", {"--start": start})
    if exact:
        refuse_beside("--exact", {**drawing, "--agent": agents or None})
    picture_format = plot and plot_format(plot)
    errors: list[InputError] = []

    def refuse(error: InputError) -> None:
        report_error(error)
        errors.append(error)

    def refuse_player(name: str, error: InputError) -> None:
        report_refusal(error, dict.fromkeys(KEYS) | {"strategy": name})
        errors.append(error)

    boards = list(product(sizes or [4], probabilities or [DEFAULT_PIT_PROBABILITY]))
    must_be_playable(boards, exact=exact, needs=needs, seed=seed or 0)
    players: list[Strategy | Agent] = [*(strategies or STRATEGIES)]
    for path in agents:
        try:
            rivals = (other for other in agents if other != path)
            agent = Agent(path, time_limit=time_limit, confine=confine, withheld=rivals)
            must_load(agent)
            players.append(agent)
        except InputError as error:
            refuse_player(path, error)
    listed = list(read_worlds(*paths, start=start or "top-left", on_error=refuse))
    if paths and not listed:
        if as_json:
            print_json(refusal_record(errors[-1]))
        context.exit(BAD_INPUT)
    worlds = listed or (1000 if count is None else count)
    play = partial(evaluate, worlds=worlds, seed=seed or 0, needs=needs or None, workers=workers)

    settings = list(product(boards, players))
    results: list[Evaluation] = []
    with progress_bar("Playing") as update:
        for index, ((size, p), player) in enumerate(settings):

            def progress(done: int, total: int, before: int = index) -> None:
                update(before + done / total, len(settings))

            progress(0, 1)
            try:
                if exact and isinstance(player, str):
                    results.append(evaluate_exactly(player, size=size, pit_probability=p))
                elif player in players:
                    results.append(play(player, size=size, pit_probability=p, progress=progress))
            except InputError as error:
                if not results and not isinstance(player, Agent):
                    raise
                refuse_player(player if isinstance(player, str) else player.name, error)
                if not isinstance(player, Agent):
                    break  # a rare need that was not met: what has been played is kept
                players.remove(player)

    try:
        _report(results, as_json)
    finally:  # a closed pipe must not cost the work
        if csv_path:
            write_file(csv_path, records_csv(map(evaluation_record, results)), overwrite=force)
        if plot and picture_format:
            write_file(plot, win_plot(results, picture_format), overwrite=force)
    context.exit(BAD_INPUT if errors else YES)


def _report(results: list[Evaluation], as_json: bool) -> None:
    if as_json:
        for result in results:
            print_json(evaluation_record(result))
    else:
        print_evaluations(results)
    for result in results:
        if result.errors:
            report_note(
                f"{result.strategy} raised an error or answered wrongly in {result.errors:,} of "
                f"{result.worlds:,} worlds; `annita check` shows why"
            )
