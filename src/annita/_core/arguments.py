"""Callers' arguments, checked for their type. Prolog checks them against the rules."""

import operator
from typing import Any

from annita._engine import Term
from annita.errors import InputError

Cell = tuple[int, int]

DEFAULT_PIT_PROBABILITY = 0.2
DEFAULT_TIME_LIMIT = 3.0


def probability_option(pit_probability: float) -> Term:
    return Term("pit_probability", float(pit_probability))


def whole_number(value: Any, what: str) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {value!r}") from None


def must_be_a_time_limit(seconds: float) -> float:
    if not 0 < seconds <= 3600:
        raise InputError(f"the time limit is {seconds:g}; it must be above 0, up to 3600")
    return seconds


def point_in(length: int, after: int | None) -> int:
    """How many of a run's `length` steps have been made; None stands for all."""
    count = length if after is None else whole_number(after, "after")
    if not 0 <= count <= length:
        raise InputError(f"there is no point after {count} steps in a run of {length}")
    return count


def as_cell(value: Any, what: str, pair: str = "a (row, column)") -> Cell:
    try:
        row, column = map(operator.index, value)
    except (TypeError, ValueError):
        raise InputError(f"{what} must be {pair} pair, not {value!r}") from None
    return row, column
