"""What counts as a table: checking callers' arrays, and answering in their dtype."""

import reprlib
from collections.abc import Sized
from dataclasses import dataclass
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from annita.errors import InputError

Signs = NDArray[np.int8]
"""A vector or table of +1 and -1."""


@dataclass(frozen=True)
class Pair:
    """Two checked tables: `start` is a, and `agreement` is +1 where a equals b, else -1."""

    start: Signs
    agreement: Signs
    dtype: np.dtype[Any]

    @classmethod
    def of(cls, a: ArrayLike, b: ArrayLike) -> "Pair":
        array = as_array(a, "a")
        start, target = as_signs(array, "a"), as_signs(as_array(b, "b"), "b")
        require_same_shape(start, target, "a", "b")
        return cls(start, start * target, array.dtype)

    def flipped(self, row_signs: Signs, column_signs: Signs) -> NDArray[Any]:
        """A new array: a with each row and column multiplied by its sign."""
        table = self.start * row_signs[:, None]
        table *= column_signs
        if self.dtype.kind in "ub" and table.min() < 0:
            return table.astype(f"i{self.dtype.itemsize}")
        return table.astype(self.dtype, copy=False)


def signs_of(positive: NDArray[np.bool_]) -> Signs:
    """+1 for true and -1 for false."""
    signs = positive.astype(np.int8, order="C")
    signs += signs
    signs -= 1
    return signs


def as_array(table: ArrayLike, name: str) -> NDArray[Any]:
    """`table` as an array with two dimensions and at least one cell."""
    try:
        array = np.asarray(table)
        if array.dtype.kind in "US":
            # One string turns every number into text, which would hide the culprit.
            array = np.asarray(table, dtype=object)
    except ValueError:
        raise InputError(_why_ragged(table, name)) from None
    if array.size == 0:
        raise InputError(f"{name} is empty; a table needs at least one row and one column")
    if array.ndim != 2:
        found = reprlib.repr(table) if array.ndim == 0 else f"of shape {array.shape}"
        raise InputError(f"{name} must have rows and columns, as [[1, -1]] has, but is {found}")
    if isinstance(table, np.ma.MaskedArray) and np.any(table.mask):
        row, column = np.argwhere(table.mask)[0]
        raise InputError(f"{name}[{row}, {column}] is masked, but every cell must be +1 or -1")
    return array


def as_signs(array: NDArray[Any], name: str) -> Signs:
    """A copy of a two-dimensional `array` whose cells must all be +1 or -1."""
    if array.dtype.kind not in "biufcO":
        raise InputError(f"{name} must hold the numbers +1 and -1, but has dtype {array.dtype}")
    numbers = _numbers_only(array) if array.dtype.kind == "O" else array
    positive = numbers == 1
    valid = positive if array.dtype.kind in "ub" else positive | (numbers == -1)
    if not valid.all():
        row, column = divmod(int(valid.argmin()), array.shape[1])
        found = reprlib.repr(array.item(row, column))
        raise InputError(f"{name}[{row}, {column}] is {found}, but every cell must be +1 or -1")
    return signs_of(positive)


def require_same_shape(a: Signs, b: Signs, a_name: str, b_name: str) -> None:
    if a.shape != b.shape:
        raise InputError(
            f"the tables must have the same shape, but {a_name} is {a.shape[0]} x {a.shape[1]} "
            f"and {b_name} is {b.shape[0]} x {b.shape[1]} (rows x columns)"
        )


_numbers_only = np.frompyfunc(lambda cell: cell if isinstance(cell, Number) else 0, 1, 1)


def _why_ragged(rows: Any, name: str) -> str:
    for index, row in enumerate(rows):
        if not isinstance(row, Sized):
            return f"{name}[{index}] is {reprlib.repr(row)}, not a row of cells"
        if len(row) != len(rows[0]):
            return f"{name}[{index}] has length {len(row)}, but {name}[0] has length {len(rows[0])}"
    for index, row in enumerate(rows):
        for column, cell in enumerate(row):
            if not isinstance(cell, Number):
                found = reprlib.repr(cell)
                return f"{name}[{index}, {column}] is {found}, but every cell must be +1 or -1"
    return f"{name} is not a table of numbers"
