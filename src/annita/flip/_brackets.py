"""Tables pasted from a program: `a = np.array([[1, -1], [1, 1]])`, JSON, `[1 -1; 1 1]`."""

import re
import reprlib

from annita.errors import InputError
from annita.flip._cells import Row, advice, is_value, split_cells
from annita.flip._limits import require_within_limits

# Either two opening brackets, or a list at the start of a line but for a name. A title such as
# "Table [1]", "(1) Start" or "[3 x 3]" is neither.
_START = re.compile(
    r"""(?=[\[({]\s*[\[({])
      | ^[ \t]*(?:\w+[ ]*=[ ]*)?(?=[\[{]|\([^)\n]{0,30},)
        (?!.\d+[ ]*[x×][ ]*\d+[\])]|.\s*"?[^\W\d]{3}|\{\s*"\w+":)(?=.[^\])}]{0,80}[1+-])""",
    re.MULTILINE | re.VERBOSE,
)
_BRACKET = re.compile(r"[\[\](){}]")
_CLOSER_OF = {"[": "]", "(": ")", "{": "}"}
_MAX_DEPTH = 3
_STRAY = re.compile(r"[^\s,;]+")
_DTYPE = re.compile(r'\s*,\s*(?:dtype\s*=\s*)?[a-z"][\w."]*\s*(?=\))')


def bracketed_rows(text: str) -> list[Row] | None:
    """The innermost bracketed lists, or None if the table is not written with brackets."""
    start = _START.search(text) if any(opener in text for opener in _CLOSER_OF) else None
    if start is None:
        return None
    _require_no_rows(text[: start.end()])
    position, line = start.end(), text.count("\n", 0, start.end()) + 1
    rows: list[Row] = []
    unclosed: list[tuple[str, int]] = []
    previous, row_depth, ended = "", 0, False
    for match in _BRACKET.finditer(text, position):
        bracket, between = match.group(), text[position : match.start()]
        opens = bracket in _CLOSER_OF
        if ended and opens:
            line += between.count("\n")
            raise InputError("a second table starts here; give each its own file", line=line)
        if not opens and previous in _CLOSER_OF:
            if rows and len(unclosed) != row_depth:
                raise InputError("this row is nested differently from the first", line=line)
            row_depth = len(unclosed)
            rows.append(Row(line, between))
            require_within_limits(len(rows), 1)
        elif not (ended and _DTYPE.match(between + bracket)):
            _require_only_separators(between, line)
        line += between.count("\n")
        if opens:
            unclosed.append((bracket, line))
            if len(unclosed) > _MAX_DEPTH:
                raise InputError("the brackets are nested too deeply for a table", line=line)
        elif unclosed and _CLOSER_OF[unclosed[-1][0]] == bracket:
            unclosed.pop()
            ended |= len(unclosed) < row_depth - 1
        elif unclosed or not ended:
            raise InputError(f"this {bracket!r} closes nothing", line=line)
        position, previous = match.end(), bracket
    if unclosed:
        raise InputError(f"this {unclosed[-1][0]!r} is never closed", line=unclosed[-1][1])
    _require_only_separators(text[position:], line)
    return _lines_of(rows[0]) if len(rows) == row_depth == 1 else rows


def _lines_of(row: Row) -> list[Row]:
    """In a single pair of brackets, a semicolon or a line end closes a row."""
    require_within_limits(max(row.text.count(";"), row.text.count("\n")) - 1, 1)
    return [
        Row(number, part)
        for number, line in enumerate(row.text.split("\n"), row.line)
        for part in line.split(";")
        if part.strip()
    ]


def _require_no_rows(title: str) -> None:
    for number, line in enumerate(title.split("\n"), 1):
        tokens, _ = split_cells(Row(number, line))
        if tokens and all(map(is_value, tokens)) and any(t.strip("+-.0") == "1" for t in tokens):
            raise InputError("this row stands outside the table's brackets", line=number)


def _require_only_separators(text: str, line: int) -> None:
    if stray := _STRAY.search(text):
        line += text.count("\n", 0, stray.start())
        cause = f"{reprlib.repr(stray.group())} stands outside the rows{advice(stray.group())}"
        raise InputError(cause, line=line)
