"""`annita tournament`: rank walking agents on the same caves."""

from collections.abc import Iterator
from dataclasses import asdict

import click

from annita._base.files import ensure_writable, write_file
from annita._base.spreadsheet import csv_text
from annita.cli.evaluation_report import interval_columns
from annita.cli.output import (
    BAD_INPUT,
    YES,
    force_option,
    json_option,
    print_json,
    progress_bar,
    report_error,
)
from annita.cli.walk_options import (
    SIZE,
    StartNotice,
    prior_option,
    tries_option,
    with_rules,
)
from annita.cli.wumpus_options import (
    csv_option,
    pit_probability_option,
    refuse_beside,
    start_option,
    workers_option,
)
from annita.errors import InputError
from annita.walk import (
    STRATEGIES,
    Corner,
    Rules,
    Size,
    Strategy,
    Tournament,
    read_caves,
    tournament,
)


@click.command("tournament")
@click.argument("agents", metavar="[AGENT]...", nargs=-1, type=click.Choice(STRATEGIES))
@click.option(
    "--worlds", "paths", metavar="PATH", multiple=True, help="Play this file or folder of caves."
)
@click.option("-n", "--count", type=int, help="How many random caves. Default: 1000.")
@click.option("--seed", type=int, help="The first cave's seed. Default: 0.")
@click.option("--size", type=SIZE, help="Of a random cave, such as 5x7. Default: the rules'.")
@click.option("--exact", is_flag=True, help="The true means over all caves, up to 4x4.")
@start_option
@with_rules("textbook")
@tries_option
@prior_option
@pit_probability_option
@workers_option
@csv_option
@force_option
@json_option
def command(
    agents: tuple[Strategy, ...],
    *,
    paths: tuple[str, ...],
    count: int | None,
    seed: int | None,
    size: Size | None,
    exact: bool,
    start: Corner | None,
    rules: Rules,
    pit_probability: float,
    workers: int | None,
    csv_path: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Rank agents of the walking game on the same caves.

    An AGENT is a strategy: complete or bold. By default both play.
    """
    drawing: dict[str, object] = {"--count": count, "--seed": seed}
    if paths:
        refuse_beside("--worlds", {**drawing, "--size": size, "--exact": exact or None})
    else:
        refuse_beside("random caves", {"--start": start})
    if exact:
        refuse_beside("--exact", drawing)
    if csv_path is not None:
        ensure_writable(csv_path, overwrite=force)
    status = YES

    def refuse(error: InputError) -> None:
        nonlocal status
        status = BAD_INPUT
        report_error(error)

    found = read_caves(*paths, start=start or "bottom-left", on_error=refuse)
    caves = list(map(StartNotice(start), found))
    if caves or not paths:
        with progress_bar("Playing") as update:
            result = tournament(
                agents or STRATEGIES,
                caves or (1000 if count is None else count),
                rules=rules,
                size=size,
                seed=seed or 0,
                exact=exact,
                workers=workers,
                progress=update,
            )
        _report(result, as_json)
        if csv_path is not None:
            write_file(csv_path, _csv(result), overwrite=force)
    click.get_current_context().exit(status)


def _report(result: Tournament, as_json: bool) -> None:
    if not as_json:
        click.echo(result)
        return
    for record in _records(result):
        print_json({**record, "rules": asdict(result.rules)})


def _csv(result: Tournament) -> str:
    no_interval = {"lead_interval": (None, None)}
    rows = [
        dict(interval_columns(record | no_interval if record["lead"] is None else record))
        for record in _records(result)
    ]
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))


def _records(result: Tournament) -> Iterator[dict[str, object]]:
    for standing, lead in zip(result, result.leads, strict=True):
        record = {k: v for k, v in vars(standing).items() if k not in ("scores", "outcomes")}
        yield {**record, "lead": lead and lead.mean, "lead_interval": lead and lead.interval}
