"""Tables as people type, paste and export them.

The text is cut into rows, by brackets or by lines; titles and labels go; the rest must be cells.
"""

import re
import reprlib
import unicodedata

import numpy as np

from annita._base.text import without_invisible
from annita.errors import InputError
from annita.flip._brackets import bracketed_rows
from annita.flip._cells import Row, advice, is_value, rows_of_line, signs_in, split_cells
from annita.flip._headings import without_headings
from annita.flip._limits import MAX_LINES, MAX_OTHER_LINES, MAX_SIDE, require_within_limits
from annita.flip.tables import Signs

_DASHES = "−–—‐‑‒―"
_QUOTES = "'‘’“”"
# A spreadsheet's #N/A or #REF! is a bad cell, not a comment.
_COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]+[!?])|%(?<!\d%)|//|```).*")
_R_LABEL = re.compile(r"\[\d+,\]|\[,\d+\]")
_FILLED = re.compile(r'([^\s,;|"]).*')
_RULE = re.compile(r"[\s|:+=_-]+")
_SIGN_RUN = re.compile(r"\s*[+-]+\s*")
_BARE_SIGN = re.compile(r"[+-](?! ?\d)")


def parse_table(text: str) -> Signs:
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has more than the limit of {MAX_LINES:,} lines")
    text = _COMMENT.sub("", _plain(text))
    if "[,1]" in text:
        text = _R_LABEL.sub("", text)
    rows = bracketed_rows(text)
    labelled = False
    if rows is None:
        rows, labelled = without_headings(_lines(text))
    if len(rows) == 1:
        rows = rows_of_line(rows[0])
    if not rows:
        raise InputError("holds no table; write a row a line, with cells such as 1 -1 or + -")
    table = _table(rows, skip=int(labelled))
    _require_attached_signs(rows)
    return table


def _plain(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    for characters, plain in ((_DASHES, "-"), (_QUOTES, '"')):
        for character in characters:
            text = text.replace(character, plain)
    return without_invisible(text)


def _lines(text: str) -> list[Row]:
    """The lines that are not blank and not a drawn rule."""
    if text.count("\n") > MAX_SIDE:
        require_within_limits(len(_FILLED.findall(text)) - MAX_OTHER_LINES, 1)
    rows = [Row(n, line) for n, line in enumerate(text.split("\n"), 1) if _FILLED.search(line)]
    # Where signs stand unsplit, "---" is a row.
    plain = next((row for row in reversed(rows) if not _looks_drawn(row.text)), None)
    has_rules = plain is not None and _is_split_row(plain)
    return [
        row
        for row in rows
        if not _looks_drawn(row.text) or (not has_rules and _SIGN_RUN.fullmatch(row.text))
    ]


def _looks_drawn(text: str) -> bool:
    return ("---" in text or "===" in text or "___" in text) and bool(_RULE.fullmatch(text))


def _is_split_row(row: Row) -> bool:
    tokens, _ = split_cells(row)
    return not _SIGN_RUN.fullmatch(row.text) and all(map(is_value, tokens[1:] or tokens))


def _table(rows: list[Row], skip: int) -> Signs:
    """The cells of `rows`, each but for its first `skip` fields."""
    first_tokens, first_gaps = split_cells(rows[0])
    width = len(first_tokens) - skip
    require_within_limits(len(rows), width)
    margin = tuple(gap for index, gap in enumerate(first_gaps) if gap == index)
    cells = bytearray()
    for row in rows:
        tokens, gaps = split_cells(row)
        signs = signs_in(tokens[skip:])
        if 0 in signs:
            raise _bad_cell(tokens, signs.index(0) + skip, row)
        if gaps != margin:
            gap = min(set(gaps) ^ set(margin))
            raise InputError(
                f"cell {gap + 1} is empty", line=(row if gap in gaps else rows[0]).line
            )
        if len(signs) != width or not signs:
            count = f"{len(signs)} cell" + "s" * (len(signs) != 1)
            other = f", but the first row has {width}" if width else ""
            raise InputError(f"the row has {count}{other}", line=row.line)
        cells += signs
    return np.frombuffer(cells, np.int8).reshape(len(rows), width)


def _require_attached_signs(rows: list[Row]) -> None:
    """In "1 - 1" the minus is a cell only if the table has one that no digit follows."""
    detached = next((row for row in rows if "- 1" in row.text or "+ 1" in row.text), None)
    if detached and not any(_BARE_SIGN.search(row.text) for row in rows):
        cause = "a sign, a space and a 1 may be one cell or two; write each cell as 1 or -1"
        raise InputError(cause, line=detached.line)


def _bad_cell(tokens: list[str], index: int, row: Row) -> InputError:
    token = tokens[index]
    cause = f"cell {index + 1} is {reprlib.repr(token)}, but every cell must be +1 or -1"
    return InputError(cause + advice(token), line=row.line)
