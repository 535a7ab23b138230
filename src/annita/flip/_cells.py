"""One row of text: cutting it into cells, and the spellings of +1 and -1."""

import re
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import NamedTuple

from annita.flip._limits import MAX_SIDE, require_within_limits


class Row(NamedTuple):
    """The `text` of a row that starts on `line` of its file."""

    line: int
    text: str


_NUMBER = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_NO_NUMBER = re.compile(r"[+-]?(?:nan?|n/a|null|none|inf|true|false|\?+|\.+|#\S+)", re.IGNORECASE)
_QUOTED_DECIMAL = re.compile(r'("[+-]?\d+),(\d+(?:[eE][+-]?\d+)?")')
_DECIMAL = re.compile(r"(?<![\d,.])(\d+),(0\d*|[1-9]\d*(?<!,1))(?![\d,.])")
_GAP = re.compile(r", *,")


@lru_cache(maxsize=256)
def sign_of(token: str) -> int:
    """+1 or -1 for any spelling of them, else 0."""
    if token in ("+", "-"):
        token += "1"
    try:
        number = Decimal(token) if _NUMBER.fullmatch(token) else 0
    except InvalidOperation:
        return 0
    return int(number) if number in (1, -1) else 0


def signs_in(tokens: list[str]) -> bytes:
    """The `sign_of` each token, as int8."""
    byte_of = {token: sign_of(token) % 256 for token in set(tokens)}
    return bytes(map(byte_of.__getitem__, tokens))


def is_value(token: str) -> bool:
    """Whether `token` is a cell, or a wrong or missing number that stands in for one."""
    return bool(sign_of(token) or _NUMBER.fullmatch(token) or _NO_NUMBER.fullmatch(token))


def advice(token: str) -> str:
    """What to add to a message about a `token` that is no cell."""
    if token == "...":
        return "; NumPy shortens a large table when it prints it, so use np.save or np.savetxt"
    return "; in a table of 0 and 1, write -1 for 0" if token in ("0", "0.0") else ""


def split_cells(row: Row) -> tuple[list[str], tuple[int, ...]]:
    """The row's tokens, and the positions of the empty fields before the last of them."""
    text = _with_decimal_points(row.text).replace('"', " ")
    text = text.replace(";", ",").replace("|", ",")
    text = text.replace("\t", " " if "," in text else ",").strip().rstrip(", ")
    tokens = text.replace(",", " ").split(maxsplit=MAX_SIDE + 1)
    if len(tokens) == 1 and _is_unsplit(tokens[0]):
        require_within_limits(1, len(tokens[0]))
        tokens = list(tokens[0])
    if len(tokens) > MAX_SIDE + 1:
        require_within_limits(1, len(tokens))
    if not text.startswith(",") and not _GAP.search(text):
        return tokens, ()
    require_within_limits(1, text.count(","))
    return tokens, tuple(index for index, field in enumerate(text.split(",")) if not field.strip())


def rows_of_line(row: Row) -> list[Row]:
    """The rows in "1 -1; -1 1". A line such as "1;-1" is one row."""
    parts = [Row(row.line, part) for part in row.text.split(";", MAX_SIDE) if part.strip()]
    if len(parts) > 1 and len(split_cells(row)[0]) > len(parts):
        return parts
    return [row]


def _is_unsplit(token: str) -> bool:
    """Whether `token` is a run of signs such as "+--+", perhaps with a slip in it."""
    signs = token.count("+") + token.count("-")
    return 2 * signs >= len(token) and "1" not in token and not is_value(token)


def _with_decimal_points(text: str) -> str:
    """A comma is decimal inside quotes, or where every comma could be and others split cells."""
    if ",0" not in text and not ("," in text and (";" in text or '"' in text)):
        return text
    text = _QUOTED_DECIMAL.sub(r"\1.\2", text)
    pointed = _DECIMAL.sub(r"\1.\2", text)
    return pointed if "," not in pointed and re.search(r"[\s;|]", pointed.strip()) else text
