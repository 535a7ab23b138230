"""A platform's gradebook, to fill in and upload again."""

import csv
import html
import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from annita._base.files import StrPath, read_bytes, source_name
from annita._base.spreadsheet import for_excel, inert, read_table
from annita._base.text import decode, without_invisible
from annita.check._intake.roster import Person, spelling
from annita.check._report import sheets
from annita.check._report.rows import feedback_line
from annita.check._result import Report
from annita.check._result.marks import mark_text, must_be_a_scale
from annita.check._result.report import label, labels
from annita.errors import InputError

MAX_BYTES = 32 * 2**20

_NONE_OF_THEM = (
    "is neither Moodle's grading worksheet, whose rows have an identifier like 'Participant 123', "
    "nor Canvas's gradebook, which has the columns Student and ID, nor Brightspace's, which has an "
    "End-of-Line Indicator"
)


@dataclass(frozen=True)
class FilledGradebook:
    """The copy's `text`, how many rows were `filled` in which `column`, and `notes` on the rest.

    `data` is the copy in the gradebook's own encoding, and `advice` is for the upload.
    """

    text: str
    filled: int
    notes: tuple[str, ...]
    data: bytes = b""
    column: str = ""
    advice: tuple[str, ...] = ()


class Gradebook:
    """The CSV at `path`: Moodle's grading worksheet, or Canvas's or Brightspace's gradebook.

    `assignment` names the column to fill, if that is in doubt. `platform` says which it is, and
    `out_of` is the highest mark that it takes.
    """

    def __init__(self, path: StrPath, *, assignment: str | None = None) -> None:
        data = read_bytes(path, MAX_BYTES)
        try:
            self._rows, self._delimiter = _table(data)
            self._cells = [list(map(_shown, row)) for row in self._rows]
            readers = (sheets.brightspace, sheets.canvas, sheets.moodle)
            sheet = next(filter(None, (read(self._cells, assignment) for read in readers)), None)
            if not sheet:
                raise InputError(_NONE_OF_THEM)
            if shifted := [row for row in self._cells if any(row[len(self._cells[0]) :])]:
                raise InputError(f"the row of {shifted[0][0]!r} has more cells than headings")
            self._column = self._cells[0][sheet.marks]
            if not sheets.NUMBER.fullmatch(sheet.highest) or not sheets.as_number(sheet.highest):
                raise InputError(f"gives no points for {self._column!r}; set them on the platform")
        except InputError as error:
            raise InputError(error.cause, source_name(path)) from None
        self._sheet, self.roster, self.platform = sheet, sheet.roster, sheet.roster.platform
        self.out_of = must_be_a_scale(sheets.as_number(sheet.highest))

    def named(self, reports: Sequence[Report]) -> list[Report]:
        """The reports with the gradebook's names, which Canvas's file names run together."""
        renamed = [replace(report, student=self._name_of(report)) for report in reports]
        new = dict(zip(labels(reports), labels(renamed), strict=True))
        return [replace(r, same_as=tuple(new.get(old, old) for old in r.same_as)) for r in renamed]

    def _name_of(self, report: Report) -> str:
        is_canvas = report.platform == self.platform == "canvas"
        people = self.roster.by_id.get(report.student_id, []) if is_canvas else []
        alike = (one.name for one in people if spelling(one.name) == spelling(report.student))
        return next(alike, report.student)

    def fill(
        self, reports: Sequence[Report], comment: Callable[[Report], str] = feedback_line
    ) -> FilledGradebook:
        """A copy with the marks, and Moodle's comments. A row in any doubt stays as it is."""
        rows = [list(row) for row in self._rows]
        matches = [self.roster.matches(r.student, r.student_id, r.platform) for r in reports]
        claims = Counter(person for fitting in matches for people in fitting for person in people)
        names: dict[str, list[str]] = defaultdict(list)
        filled = 0
        for report, fitting in zip(reports, matches, strict=True):
            if why := _why_not(report, fitting, claims):
                names[why].append(label(report))
                continue
            for person in fitting[0]:
                name = person.name if len(fitting[0]) > 1 else label(report)
                if why := self._sheet.closed.get(person.row, ""):
                    names[f"Not filled in, as {why}"].append(name)
                    continue
                for note in self._fill_row(rows[person.row], person, report, comment):
                    names[note].append(name)
                filled += 1
        if absent := [person.name for person in self.roster.people if person not in claims]:
            names["Left as it was, with no work in the download"] = absent
        notes = tuple(f"{why}: {'; '.join(each)}." for why, each in names.items())

        written = io.StringIO()
        # Only Canvas's upload takes whatever a spreadsheet has made of the commas.
        delimiter = self._delimiter if self.platform == "canvas" else ","
        csv.writer(written, delimiter=delimiter).writerows(rows)
        text, advice = for_excel(written.getvalue()), self._sheet.advice
        data = _as_saved(text)
        if data != text.encode(errors="replace"):
            data = _as_saved(written.getvalue())
            text = for_excel(decode(data))
            advice = [
                *advice,
                "The gradebook was not in UTF-8, so name its encoding in the upload.",
            ]
        return FilledGradebook(text, filled, notes, data, self._column, tuple(advice))

    def _fill_row(
        self, row: list[str], person: Person, report: Report, comment: Callable[[Report], str]
    ) -> list[str]:
        """Returns what the teacher should know of this row."""
        sheet, before = self._sheet, self._cells[person.row]
        notes = ["Filled in, but only a draft"] if person.row in sheet.drafts else []
        mark, old = mark_text(report.mark, self.out_of), before[sheet.marks]
        row[sheet.marks] = mark.replace(".", ",") if "," in sheet.highest else mark
        is_same = sheets.NUMBER.fullmatch(old) and sheets.as_number(old) == float(mark)
        if old not in ("", "-") and not is_same:
            notes.append("Filled in over an earlier mark")
        if sheet.comments is not None:
            # Moodle shows the cell as HTML, in which ASCII can spell any letter.
            escaped = html.escape(comment(report), quote=False)
            ours = inert(escaped.encode("ascii", "xmlcharrefreplace").decode())
            if not re.sub(r"</?(p|br)\b[^<>]*>|&nbsp;|\s", "", before[sheet.comments]):
                row[sheet.comments] = ours
            elif before[sheet.comments] != ours:
                notes.append("The comment that was there is kept")
        return notes


def _why_not(report: Report, fitting: list[list[Person]], claims: Counter[Person]) -> str:
    if not fitting:
        return "Not found in the gradebook"
    if len(fitting) > 1:
        return "Not filled in, as several rows fit one submission"
    if any(claims[person] > 1 for person in fitting[0]):
        return "Not filled in, as several submissions fit one row"
    in_doubt = report.mark is None or (report.review and not report.mark_stands)
    return "Not filled in, for you to look at" if in_doubt else ""


def _table(data: bytes) -> tuple[list[list[str]], str]:
    """The cells keep their bytes, since we only pass them on. UTF-16 becomes UTF-8."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("is a workbook; save it as CSV")
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    try:
        rows, delimiter = read_table(data.decode(encoding, "surrogateescape"))
    except (csv.Error, UnicodeError) as error:
        raise InputError(f"cannot be read as CSV: {error}") from None
    if len(rows) < 2:
        raise InputError(f"lists no students, so it {_NONE_OF_THEM}")
    return rows, delimiter


def _as_saved(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _shown(cell: str) -> str:
    return without_invisible(cell if cell.isascii() else decode(_as_saved(cell))).strip()
