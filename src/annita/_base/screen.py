"""What standard output can show."""

import os
import re
import shutil
import sys
from collections.abc import Sequence

_PIPE_WIDTH = 80
# Python puts one of these in LC_CTYPE by itself when it starts in the C locale.
_COERCED_LOCALES = ("C.UTF-8", "C.utf8")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """`text` with whatever would steer a terminal or break an XML file spelt out."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """As `printable`, for a name or the like, which must not start a line of its own."""
    return printable(text).replace("\n", r"\n").replace("\t", r"\t")


def screen_width() -> int:
    return shutil.get_terminal_size().columns if _is_terminal() else _PIPE_WIDTH


def screen_height() -> int:
    return shutil.get_terminal_size().lines if _is_terminal() else sys.maxsize


def shows_colour_and_symbols() -> bool:
    refused = bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"
    return _is_terminal() and not refused and speaks_unicode()


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def speaks_unicode() -> bool:
    characters = os.environ.get("LC_CTYPE")
    if characters in _COERCED_LOCALES:
        characters = None
    locale = os.environ.get("LC_ALL") or characters or os.environ.get("LANG")
    return locale not in ("C", "POSIX") and (sys.stdout.encoding or "").lower().startswith("utf")


def table_lines(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """`alignments` has "<" or ">" for each column. The last cell of a short row runs on."""
    table = [[one_line(cell) for cell in row] for row in rows]
    aligned = [row if len(row) == len(alignments) else row[:-1] for row in table]
    widths = [max(len(row[n]) for row in aligned if n < len(row)) for n in range(len(alignments))]
    lines = []
    for row, cells in zip(table, aligned, strict=True):
        padded = [f"{cell:{alignments[n]}{widths[n]}}" for n, cell in enumerate(cells)]
        lines.append("  ".join([*padded, *row[len(cells) :]]).rstrip())
    return lines
