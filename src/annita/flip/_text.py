"""Tables as people type, paste and export them.

The text is cut into rows, by brackets or by lines; titles and labels go; the rest must be cells.
Whatever might be a mistyped row is an error, and is never skipped.
"""

import re
import reprlib
import unicodedata

import numpy as np

from annita.errors import InputError
from annita.flip._brackets import bracketed_rows
from annita.flip._cells import Row, advice, is_value, rows_of_line, sign_of, signs_in, split_cells
from annita.flip._limits import MAX_SIDE, require_within_limits
from annita.flip._tables import Signs

_MAX_LINES = 3 * MAX_SIDE
_MAX_OTHER_LINES = 1000  # titles and rules, or text that trails the table
_DASHES = "−–—‐‑‒―"
_INVISIBLE = "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u202a\u202b\u202c\x1a"
_QUOTES = "'‘’“”"
# A spreadsheet's #N/A or #REF! is a bad cell, not a comment.
_COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]+[!?])|%(?<!\d%)|//|```).*")
_R_LABEL = re.compile(r"\[\d+,\]|\[,\d+\]")
_FILLED = re.compile(r'([^\s,;|"]).*')
_RULE = re.compile(r"[\s|:+=_-]+")
_SIGN_RUN = re.compile(r"\s*[+-]+\s*")
_BARE_SIGN = re.compile(r"[+-](?! ?\d)")
_WORD = re.compile(r"[^\W\d_]{3,}")


def parse_table(text: str) -> Signs:
    if text.count("\n") > _MAX_LINES:
        raise InputError(f"has more than the limit of {_MAX_LINES:,} lines")
    text = _COMMENT.sub("", _plain(text))
    if "[,1]" in text:
        text = _R_LABEL.sub("", text)
    rows = bracketed_rows(text)
    labelled = False
    if rows is None:
        rows, labelled = _without_headings(_lines(text))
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
    for characters, plain in ((_DASHES, "-"), (_INVISIBLE, ""), (_QUOTES, '"')):
        for character in characters:
            text = text.replace(character, plain)
    return text


def _lines(text: str) -> list[Row]:
    """The lines that are not blank and not a drawn rule."""
    if text.count("\n") > MAX_SIDE:
        require_within_limits(len(_FILLED.findall(text)) - _MAX_OTHER_LINES, 1)
    rows = [Row(n, line) for n, line in enumerate(text.split("\n"), 1) if _FILLED.search(line)]
    # Where signs stand unsplit, "---" is a row.
    unsplit = all(_SIGN_RUN.fullmatch(row.text) for row in rows[-2:])
    return [row for row in rows if not _is_rule(row.text, unsplit)]


def _is_rule(text: str, unsplit: bool) -> bool:
    drawn = ("---" in text or "===" in text or "___" in text) and _RULE.fullmatch(text)
    return bool(drawn) and not (unsplit and _SIGN_RUN.fullmatch(text))


def _without_headings(rows: list[Row]) -> tuple[list[Row], bool]:
    """The rows below the titles and the column labels, and whether each starts with a label."""
    # A line below the table must not set the pattern, so take the last that has cells.
    candidates = (split_cells(row)[0] for row in reversed(rows[-_MAX_OTHER_LINES:]))
    model = next((tokens for tokens in candidates if any(map(is_value, tokens[-2:]))), None)
    if model is None:
        return [], False
    first = 0
    while first < len(rows) - 1 and _is_heading(rows[first], len(rows) - first - 1, model):
        first += 1
    above = len(split_cells(rows[first - 1])[0]) if first else 0
    if above == len(model) and _may_be_units(rows[first:]):
        cause = "this may be a row of -1 or part of the heading; write -1, or remove the line"
        raise InputError(cause, line=rows[first].line)
    return rows[first:], len(model) > 1 and _start_with_labels(rows[first:], len(model) - above)


def _is_heading(row: Row, rows_below: int, model: list[str]) -> bool:
    """Whether `row` is a title, a size or column labels, above rows that look like `model`."""
    tokens, _ = split_cells(row)
    cells = sum(sign_of(token) != 0 for token in tokens)
    if cells == len(tokens) or not row.text.strip("+-1.,;| \t"):
        return False
    if all(map(is_value, tokens)):
        is_size = tokens == [str(rows_below), str(len(model))]
        # "0 1" above two columns may be a mistyped row.
        is_numbering = _counts_up(tokens) and (len(tokens) > 2 or len(tokens) == len(model) - 1)
        return is_size or is_numbering or (len(tokens) == 1 < len(model))
    if cells == 0:
        return True
    width = len(model)
    if len(tokens) != width:
        holds_row = width > 1 and any(
            all(map(sign_of, end)) for end in (tokens[:width], tokens[-width:])
        )
        return not holds_row and (2 * cells < len(tokens) or (cells < 3 and _has_word(row.text)))
    is_numbering = width > 2 and _counts_up(tokens[1:])
    return is_numbering or (_has_word(tokens[0]) and is_value(model[0]) and 2 * cells <= width)


def _may_be_units(rows: list[Row]) -> bool:
    """Whether `rows` start with dashes alone, although the others write numbers."""
    spellings = (set(split_cells(row)[0]) for row in rows)
    return len(rows) > 1 and next(spellings) == {"-"} and not any(s & {"+", "-"} for s in spellings)


def _has_word(text: str) -> bool:
    return any(not is_value(word) for word in _WORD.findall(text))


def _start_with_labels(rows: list[Row], unlabelled_columns: int) -> bool:
    """Whether the first column holds names, or numbers that cannot be mistyped cells."""
    labels: list[str] = []
    for row in rows:
        labels += split_cells(row)[0][:1]
        if len(labels) == 3 and any(map(is_value, labels)) and not _counts_up(labels):
            return False
    if _counts_up(labels):
        return len(labels) > 2 or (len(labels) == 2 and unlabelled_columns == 1)
    return (len(labels) > 1 or unlabelled_columns in (0, 1)) and not any(map(is_value, labels))


def _counts_up(tokens: list[str]) -> bool:
    return any(
        all(token == str(number) for number, token in enumerate(tokens, start)) for start in (0, 1)
    )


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
