"""How large a table in a file may be."""

from annita.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_CELLS = 25_000_000
MAX_SIDE = 1_000_000


def require_within_limits(height: int, width: int) -> None:
    for count, limit, unit in (
        (height, MAX_SIDE, "rows"),
        (width, MAX_SIDE, "columns"),
        (height * width, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"has more than the limit of {limit:,} {unit}")
