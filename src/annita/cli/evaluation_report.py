"""Evaluations as a table, as JSON and as CSV."""

from collections.abc import Sequence
from dataclasses import fields

import click

from annita.cli.output import print_table
from annita.wumpus import Evaluation

KEYS = [field.name for field in fields(Evaluation) if field.name != "outcomes"]


def evaluation_record(result: Evaluation) -> dict[str, object]:
    return {key: getattr(result, key) for key in KEYS}


def print_evaluations(results: Sequence[Evaluation]) -> None:
    header = ["strategy", "size", "p", "worlds", "wins %", "deaths %", "queries", "seconds"]
    print_table([header, *map(_row, results)], "<>>>>>>>")
    if not results[0].exact:
        click.echo("In brackets: 95% confidence intervals.")


def _row(result: Evaluation) -> list[str]:
    def figure(value: float, interval: tuple[float, float], scale: int) -> str:
        if result.exact:
            return f"{scale * value:.4f}"
        return f"{scale * value:.1f} [{scale * interval[0]:.1f}, {scale * interval[1]:.1f}]"

    return [
        result.strategy,
        "mixed" if result.size is None else str(result.size),
        f"{result.pit_probability:g}",
        f"{result.worlds:,}",
        figure(result.win_rate, result.win_interval, 100),
        figure(result.death_rate, result.death_interval, 100),
        figure(result.queries, result.queries_interval, 1),
        f"{result.seconds:.2f}",
    ]
