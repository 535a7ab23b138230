"""How large a table in a file may be."""

from annita.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_CELLS = 25_000_000
MAX_SIDE = 1_000_000
MAX_LINES = 3 * MAX_SIDE
MAX_OTHER_LINES = 1000  # titles and rules, or text that trails the table


def require_within_limits(height: int, width: int) -> None:
    for count, limit, unit in (
        (height, MAX_SIDE, "rows"),
        (width, MAX_SIDE, "columns"),
        (height * width, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"has more than the limit of {limit:,} {unit}")
