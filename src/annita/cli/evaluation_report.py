"""Evaluations as a table, as JSON and as CSV."""

from collections.abc import Mapping, Sequence
from dataclasses import fields

import click

from annita._base.spreadsheet import csv_text
from annita.cli.output import print_table
from annita.wumpus import Evaluation


def evaluation_record(result: Evaluation) -> dict[str, object]:
    return {f.name: getattr(result, f.name) for f in fields(result) if f.name != "outcomes"}


def unplayed_record(player: str) -> dict[str, object]:
    return {f.name: None for f in fields(Evaluation) if f.name != "outcomes"} | {"strategy": player}


def evaluations_csv(results: Sequence[Evaluation]) -> str:
    rows = [dict(_interval_columns(evaluation_record(result))) for result in results]
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))


def _interval_columns(record: Mapping[str, object]) -> list[tuple[str, object]]:
    """Each interval becomes a low and a high."""
    columns: list[tuple[str, object]] = []
    for name, value in record.items():
        if isinstance(value, tuple):
            stem = name.removesuffix("interval")
            columns += [(f"{stem}low", value[0]), (f"{stem}high", value[1])]
        else:
            columns.append((name, value))
    return columns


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
