"""CSV that a spreadsheet shows as it is, and CSV as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile

from annita._base.screen import printable

# A spreadsheet set to split at semicolons or tabs starts a new cell there too.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table in which no text can become a formula: an apostrophe goes before any that would."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for row in rows:
        writer.writerow(inert(printable(cell)) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue()


def records_csv(records: Iterable[Mapping[str, object]]) -> str:
    """A row for each record. A key that ends in "interval" has two columns: a low and a high."""
    rows = [dict(_columns(record)) for record in records]
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))


def _columns(record: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    for name, value in record.items():
        if name.endswith("_interval"):
            low, high = value if isinstance(value, tuple) else (None, None)
            yield name.replace("interval", "low"), low
            yield name.replace("interval", "high"), high
        else:
            yield name, value


def inert(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", text)


def for_excel(text: str) -> str:
    """Excel reads UTF-8 only after a byte-order mark. Scripts trip on one, and ASCII needs none."""
    return text if text.isascii() else f"\ufeff{text}"


def read_table(text: str) -> tuple[list[list[str]], str]:
    """The rows from the headings on, none shorter than those, and what separates their cells.

    The headings are the first row with three or more. Raises csv.Error.
    """
    # A cell may hold a whole program.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    # The right delimiter gives the most cells, whatever a title or a quoted comment has in it.
    lines = re.sub(r'"[^"]*"', "", text)[:20_000].splitlines()[:20]
    delimiter = max(
        ",;\t", key=lambda sign: sum(n for line in lines if (n := line.count(sign)) > 1)
    )
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    from_headings = dropwhile(lambda row: sum(map(bool, row)) < 3, rows)
    table = [row for row in from_headings if "".join(row).strip()]
    return [row + [""] * (len(table[0]) - len(row)) for row in table], delimiter
