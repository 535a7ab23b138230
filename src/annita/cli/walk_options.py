"""Options of the walking game that several commands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from annita.cli.options import (
    Command,
    confine_option,
    pit_probability_option,
    stacked,
    time_limit_option,
)
from annita.cli.output import report_note
from annita.walk import RULE_SETS, Cave, Corner, Rules, RuleSet, Size
from annita.walk._rules import PRIORS

_NUMBERS = {
    "action_cost": "Points that an action costs.",
    "shot_cost": "Points that a shot costs in all.",
    "death_cost": "Points that a death costs.",
    "gold_reward": "Points for climbing out with the gold.",
    "kill_reward": "Points for killing the wumpus.",
    "max_actions": "The game ends after this many actions.",
    "min_score": "The game ends below this score.",
}


class _SizeType(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "size"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Size:
        match = re.fullmatch(r"\s*([+-]?\d{1,9})\s*(?:[xX×*,]\s*(\d{1,9})\s*)?", str(value))
        if match is None:
            self.fail(f"{value!r} is not a size, such as 4 or 5x7", param, ctx)
        return (int(match[1]), int(match[2])) if match[2] else int(match[1])


SIZE = _SizeType()

either_size_option = click.option(
    "--size", type=SIZE, help="The side of a random world, or with --rules WxH. Default: 4."
)
tries_option = click.option(
    "--tries", type=int, metavar="N", help="Let the same agent play each cave N times."
)
ignore_illegal_option = click.option(
    "--ignore-illegal",
    is_flag=True,
    help="An illegal action only loses a turn, as it does under --rules uci.",
)
# What `walk` and `tournament` take after the rules.
play_options = stacked(
    tries_option,
    click.option(
        "--prior",
        type=click.Choice(PRIORS),
        help="What our strategies know of the size, if not what the rules say.",
    ),
    pit_probability_option,
    time_limit_option,
    confine_option,
    ignore_illegal_option,
)


def rules_option(default: RuleSet | None, without: str = "") -> Callable[[Command], Command]:
    other = f"Default: {default}." if default else "Without it, the game is the exercise."
    return click.option(
        "--rules",
        type=click.Choice(RULE_SETS),
        default=default,
        help=f"The rule set of the walking game. {without or other}",
    )


def with_rules(
    default: RuleSet | None, without: str = "", *, deferred: bool = False
) -> Callable[[Command], Command]:
    """Adds --rules and its numbers. The command gets them, and --tries and --prior, as `rules`.

    If they are `deferred`, it gets a function that makes them from a default of its own.
    """
    numbers = [click.option(_flag(n), type=int, metavar="N", help=_NUMBERS[n]) for n in _NUMBERS]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_one_argument(*arguments: Any, rules: RuleSet | None, **options: Any) -> None:
            given = {name: options.pop(name, None) for name in (*_NUMBERS, "tries", "prior")}
            changes = {name: value for name, value in given.items() if value is not None}
            if rules is None and changes and not deferred:
                raise click.UsageError(f"{_flag(next(iter(changes)))} needs --rules")

            def chosen(usual: RuleSet) -> Rules:
                return Rules(rules or usual, pit_probability=options["pit_probability"], **changes)

            command(*arguments, rules=chosen if deferred else rules and chosen(rules), **options)

        return stacked(rules_option(default, without), *numbers)(with_one_argument)

    return decorate


def size_flag(size: Size | None) -> str:
    if size is None:
        return ""
    return " --size {}x{}".format(*size) if isinstance(size, tuple) else f" --size {size}"


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def square_side(size: Size | None) -> int:
    if isinstance(size, tuple):
        raise click.UsageError("the exercise's worlds are square; give one number, or --rules")
    return 4 if size is None else size


class StartNotice:
    """Says once that an unmarked map starts bottom left, since in the exercise it does not."""

    def __init__(self, start: Corner | None) -> None:
        self._is_due = start is None

    def __call__(self, cave: Cave) -> Cave:
        if self._is_due and cave.unmarked:
            self._is_due = False
            report_note(
                f"{cave.name} marks no start, so the robot starts bottom left; "
                "mark it with A, or give --start"
            )
        return cave
