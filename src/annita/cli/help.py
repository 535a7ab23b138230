"""A command's help, with its options under headings that say who needs them."""

from collections.abc import Mapping
from typing import Any

import click

# A flag means the same in every command, so these headings serve all.
_COMMON = {
    "To limit an agent's program": "--time-limit --confine",
    "To change the game": "--action-cost --shot-cost --death-cost --gold-reward --kill-reward "
    "--max-actions --min-score --tries --prior --pit-probability --start --ignore-illegal --luck",
}
FOR_TEACHERS = "--layout --out-of --adjust --csv --feedback --gradebook --assignment"


class GroupedCommand(click.Command):
    """`groups` has the flags under each heading. Those under none, which anyone needs, lead."""

    def __init__(self, *arguments: Any, groups: Mapping[str, str] = {}, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._groups = {**groups, **_COMMON}

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *self._groups)}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                fitting = (
                    n for n, flags in self._groups.items() if option.opts[-1] in flags.split()
                )
                rows[next(fitting, "Options")].append(row)
        for heading in filter(rows.get, rows):
            with formatter.section(heading):
                formatter.write_dl(rows[heading])
