"""Tables as people type, paste and export them.

The text is cut into rows, by brackets or by lines; titles and labels go; the rest must be cells.
"""

import re
import reprlib
import unicodedata
import warnings
from itertools import pairwise

import numpy as np

from annita._base.text import counted, without_invisible
from annita.errors import InputError
from annita.flip._brackets import bracketed_rows
from annita.flip._cells import Row, advice, is_value, rows_of_line, sign_of, signs_in, split_cells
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
_MARKDOWN_RULE = re.compile(r"\n(?=.*-)(?=.*\|)[ |:-]+$", re.MULTILINE)
_BARE_CELL = re.compile(r"\| *[+-] *(?:\||$)|^ *[+-] *\|", re.MULTILINE)
_WIDE = re.compile(":|--")


def parse_table(text: str, source: str | None = None) -> Signs:
    """Warns, naming `source`, if the rows may be those of several tables."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has more than the limit of {MAX_LINES:,} lines")
    plain = _plain(text)
    text = _COMMENT.sub("", plain)
    if "[,1]" in text:
        text = _R_LABEL.sub("", text)
    try:
        rows, labelled = _rows(text)
        table = _table(rows, skip=int(labelled))
    except InputError as error:
        raise _other_symbols(plain) or error from None
    _require_attached_signs(rows)
    if line := _second_block(rows, text):
        cause = "a second table may start here, but all the rows are read as one"
        warnings.warn(str(InputError(cause, source, line)), stacklevel=3)
    return table


def _rows(text: str) -> tuple[list[Row], bool]:
    """The rows of cells, and whether each starts with a label."""
    rows, labelled = bracketed_rows(text), False
    if rows is None:
        rows, labelled = without_headings(_lines(text))
    else:
        rows = _without_rules(rows)
    if len(rows) == 1:
        rows = rows_of_line(rows[0])
    if not rows:
        raise InputError("holds no table; write a row a line, with cells such as 1 -1 or + -")
    return rows, labelled


def _other_symbols(text: str) -> InputError | None:
    """For a table that ends in rows such as "1100" or "xx.x"."""
    rows = text[-10_000:].split()[-4:]
    symbols = sorted(set("".join(rows)))
    if len(symbols) != 2 or any(map(sign_of, rows)) or set(symbols) & set('+-,;|"'):
        return None
    if len(rows) < 2 or len(rows[0]) < 2 or len(set(map(len, rows))) > 1:
        return None
    low, high = symbols
    return InputError(
        f"every cell must be +1 or -1; in a table of {low} and {high}, write -1 for {low} "
        f"and +1 for {high}, with spaces between the cells",
        line=text.count("\n", 0, text.index(rows[0])) + 1,
    )


def _second_block(rows: list[Row], text: str) -> int | None:
    """The line of the first row that stands further from the one above than others do."""
    gaps = [below.line - row.line - row.text.count("\n") for row, below in pairwise(rows)]
    if len(set(gaps)) < 2:
        return None
    lines, usual = text.split("\n"), max(1, min(gaps))
    apart = (row.line for row, gap in zip(rows[1:], gaps, strict=True) if gap > usual)
    # A rule with joints or bars divides one table.
    return next((line for line in apart if not set("+|") & set(lines[line - 2])), None)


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
    lines = _without_markdown_rule(text).split("\n")
    return _without_rules([Row(n, line) for n, line in enumerate(lines, 1) if _FILLED.search(line)])


def _without_markdown_rule(text: str) -> str:
    """Below a table's first line, "|-|-|" is a row only if other rows have bare signs too."""
    first = text.find("|")
    rule = _MARKDOWN_RULE.match(text, text.find("\n", first)) if first >= 0 else None
    if rule is None:
        return text
    header, rest = text[text.rfind("\n", 0, first) + 1 : rule.start()], text[rule.end() :]
    if _FILLED.search(header) and _BARE_CELL.search(header + rest) and not _WIDE.search(rule[0]):
        if any(map(sign_of, split_cells(Row(0, header))[0])):
            return text
        raise InputError(
            "this may be a row of -1 or Markdown's rule; write -1, or --- for a rule",
            line=text.count("\n", 0, rule.end()) + 1,
        )
    return f"{text[: rule.start()]}\n|{rest}"


def _without_rules(rows: list[Row]) -> list[Row]:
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
            count = counted(len(signs), "cell")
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
