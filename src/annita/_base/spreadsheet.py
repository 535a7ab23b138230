"""CSV that a spreadsheet shows as it is, and CSV as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import dropwhile

from annita._base.screen import printable

# A spreadsheet set to split at semicolons or tabs starts a new cell there too.
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")
_EXCELS_DELIMITER = re.compile(r"\s*(sep=([,;\t]))")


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


def read_rows(text: str, guess: Callable[[str], str]) -> tuple[list[tuple[int, list[str]]], str]:
    """The rows that are not blank, each with its line, and their delimiter. Raises csv.Error.

    Unless Excel's first line names the delimiter, `guess` finds it in the text outside quotes.
    """
    # A cell may hold a whole program.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if named := _EXCELS_DELIMITER.match(text):
        delimiter, text = named[2], text.replace(named[1], "", 1)
    else:
        delimiter = guess(re.sub(r'"[^"]*"', "", text))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    return [(reader.line_num, row) for row in reader if "".join(row).strip()], delimiter


def read_table(text: str) -> tuple[list[list[str]], str]:
    """`read_rows` from the headings on, which are three or more. No row is shorter than those."""
    rows, delimiter = read_rows(text, _commonest_delimiter)
    table = list(dropwhile(lambda row: sum(map(bool, row)) < 3, (row for _, row in rows)))
    return [row + [""] * (len(table[0]) - len(row)) for row in table], delimiter


def _commonest_delimiter(text: str) -> str:
    """The right one gives the most cells, whatever a title has in it."""
    lines = text[:20_000].splitlines()[:20]
    return max(",;\t", key=lambda sign: sum(n for line in lines if (n := line.count(sign)) > 1))
