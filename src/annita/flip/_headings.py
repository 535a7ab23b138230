"""Telling titles and labels from cells. Whatever might be a mistyped row counts as a row."""

import re

from annita.errors import InputError
from annita.flip._cells import Row, is_value, sign_of, split_cells
from annita.flip._limits import MAX_OTHER_LINES

_WORD = re.compile(r"[^\W\d_]{3,}")
_FIELD_END = re.compile(r"[,;|\t]")


def without_headings(rows: list[Row]) -> tuple[list[Row], bool]:
    """The rows below the titles and the column labels, and whether each starts with a label."""
    rows = _without_trailer(rows)
    # A line below the table must not set the pattern, so take the last that has cells.
    candidates = (split_cells(row)[0] for row in reversed(rows[-MAX_OTHER_LINES:]))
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
    if first:
        _require_cells_below(rows[first - 1], rows[first])
    return rows[first:], len(model) > 1 and _start_with_labels(rows[first:], len(model) - above)


def _without_trailer(rows: list[Row]) -> list[Row]:
    """Drops remarks below the last row, such as "Automorphisms: 192"."""
    below: list[tuple[str, list[str]]] = []
    for row in reversed(rows[-MAX_OTHER_LINES:]):
        tokens, _ = split_cells(row)
        if 2 * sum(sign_of(token) != 0 for token in tokens) > len(tokens):
            are_remarks = all(_is_remark(*line, width=len(tokens)) for line in below)
            return rows[: len(rows) - len(below)] if are_remarks else rows
        below.append((row.text, tokens))
    return rows


def _is_remark(text: str, tokens: list[str], width: int) -> bool:
    is_worded = text.lstrip(' \t,;|"')[:1].isalpha() and _has_word(text)
    may_be_row = len(tokens) == width or any(map(sign_of, tokens))
    return is_worded and 2 * sum(map(is_value, tokens)) <= width and (":" in text or not may_be_row)


def _require_cells_below(labels: Row, row: Row) -> None:
    """An empty last column is a margin, unless it has a label."""
    named, filled = (
        {n for n, field in enumerate(_FIELD_END.split(line.text)) if field.strip(' "')}
        for line in (labels, row)
    )
    fields = len(_FIELD_END.split(row.text))
    if filled and filled - {min(filled)} < named and max(filled) < max(named) < fields:
        raise InputError(f"cell {len(filled) + 1} is empty", line=row.line)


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
    opens_unlike_rows = is_value(model[0]) and not is_value(tokens[0])
    return is_numbering or (opens_unlike_rows and _has_word(row.text) and 2 * cells <= width)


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
