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
        writer.writerow(_FORMULA_START.sub(r"\1'", v) if isinstance(v, str) else v for v in row)
    return text.getvalue()
