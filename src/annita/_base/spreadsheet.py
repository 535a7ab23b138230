"""CSV that a spreadsheet shows as it is."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet set to split at semicolons or tabs starts a new cell there too.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table in which no text can become a formula: an apostrophe goes before any that would."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for row in rows:
        writer.writerow(inert(cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def inert(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", text)


def for_excel(text: str) -> str:
    """Excel reads UTF-8 only after a byte-order mark. Scripts trip on one, and ASCII needs none."""
    return text if text.isascii() else f"\ufeff{text}"
