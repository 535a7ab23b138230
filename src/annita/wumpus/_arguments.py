"""Callers' arguments, checked for their type. Prolog checks them against the rules."""

import operator
from typing import Any

from annita.errors import InputError
from annita.wumpus._terms import Term

Cell = tuple[int, int]

DEFAULT_PIT_PROBABILITY = 0.2
DEFAULT_TIME_LIMIT = 3.0


def probability_option(pit_probability: float) -> Term:
    return Term("pit_probability", float(pit_probability))


def one_of(name: str, names: tuple[str, ...], what: str) -> str:
    if name not in names:
        raise InputError(f"unknown {what} {name!r}; choose from {', '.join(names)}")
    return name


def whole_number(value: Any, what: str) -> int:
    try:
        return int(operator.index(value))
    except TypeError:
        raise InputError(f"{what} must be a whole number, not {value!r}") from None


def as_cell(value: Any, what: str) -> Cell:
    try:
        row, column = map(operator.index, value)
    except (TypeError, ValueError):
        raise InputError(f"{what} must be a (row, column) pair, not {value!r}") from None
    return row, column
