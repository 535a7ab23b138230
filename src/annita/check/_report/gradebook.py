"""Moodle's grading worksheet and Canvas's gradebook, to fill in and upload again.

Both have their headings in the teacher's language, so columns are found by what is in them.
"""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from annita._base.files import StrPath, read_bytes, source_name
from annita._base.spreadsheet import for_excel, inert, read_table
from annita._base.text import decode, without_invisible
from annita.check._intake.names import folded, words
from annita.check._report.rows import feedback_line
from annita.check._result import Report
from annita.check._result.marks import mark_text, must_be_a_scale
from annita.check._result.report import label
from annita.errors import InputError

MAX_BYTES = 32 * 2**20

_PARTICIPANT = re.compile(r"[^\d,;\t]+?(\d+)")
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_COMMENTS = re.compile("feedback|comment|koment|kommentar|comentar|iruzkin|palaute|terugkoppeling")
_NEITHER = (
    "is neither Moodle's grading worksheet, whose rows start like 'Participant 123', nor "
    "Canvas's gradebook, which has the columns Student and ID; save it as CSV"
)


@dataclass(frozen=True)
class _Seat:
    """One student's row: its `place` in the table, and in `others` their login or group."""

    place: int
    id: str
    name: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class FilledGradebook:
    """The copy's `text`, how many rows were `filled`, and `notes` on the rest."""

    text: str
    filled: int
    notes: tuple[str, ...]


class Gradebook:
    """The CSV at `path`: Moodle's grading worksheet, or Canvas's gradebook.

    `assignment` is the title or number of Canvas's column, if there are several. `platform` says
    which it is, and `out_of` is the highest mark that it takes.
    """

    def __init__(self, path: StrPath, *, assignment: str | None = None) -> None:
        self._source = source_name(path)
        self._rows, self._delimiter = _table(read_bytes(path, MAX_BYTES), self._source)
        self._comments: int | None = None
        header = [_clean(cell) for cell in self._rows[0]]
        if _is_canvas(header):
            self.platform = "canvas"
            highest = self._read_canvas(header, assignment)
        else:
            self.platform = "moodle"
            highest = self._read_moodle(header)
        if not _NUMBER.fullmatch(highest) or not float(highest.replace(",", ".")):
            cause = f"gives no points for {header[self._marks]!r}; set them on the platform first"
            raise InputError(cause, self._source)
        self._decimal = "," if "," in highest else "."
        self.out_of = must_be_a_scale(float(highest.replace(",", ".")))

    def _read_canvas(self, header: list[str], assignment: str | None) -> str:
        ids = [cell.casefold() for cell in header].index("id")
        rows = [list(map(_clean, row)) for row in self._rows]
        self._seats = [
            _Seat(place, row[ids], ", ".join(row[:ids]), tuple(row[ids + 1 : ids + 3]))
            for place, row in enumerate(rows)
            if row[ids].isdecimal()
        ]
        if not self._seats:
            raise InputError("has no student with a whole number in the column ID", self._source)
        titles = {
            i: found for i, cell in enumerate(header) if (found := _ASSIGNMENT.fullmatch(cell))
        }
        wanted = folded(assignment or "")
        exact = [i for i, t in titles.items() if wanted in map(folded, (t[0], t[1], t[2]))]
        fitting = exact or [i for i, title in titles.items() if wanted in folded(title[1])]
        if len(fitting) != 1:
            listed = "; ".join(header[i] for i in fitting or titles) or "none"
            start = "has several assignments" if fitting else "has no such assignment"
            cause = f"{start}; name one with --assignment. It has: {listed}"
            raise InputError(cause, self._source)
        [self._marks] = fitting
        # "Points Possible" is the last row without an ID above the students.
        first = self._seats[0].place
        return next((row[self._marks] for row in rows[first - 1 : 0 : -1] if row[0]), "")

    def _read_moodle(self, header: list[str]) -> str:
        rows = [list(map(_clean, row)) for row in self._rows]
        self._seats = [
            _Seat(place, found[1], row[1], (row[0], *row[2:]))
            for place, row in enumerate(rows)
            if place and len(row) > 2 and (found := _PARTICIPANT.fullmatch(row[0]))
        ]
        if not self._seats or len(self._seats) < sum(any(row) for row in rows[1:]) / 2:
            raise InputError(_NEITHER, self._source)
        # The grade stands before the maximum, which is the same in every row.
        columns = list(zip(*(rows[seat.place] for seat in self._seats), strict=False))
        maxima = [
            place
            for place, cells in enumerate(columns[:-1])
            if place > 1
            and all(map(_NUMBER.fullmatch, cells))
            and len({float(cell.replace(",", ".")) for cell in cells}) == 1
            and all(_NUMBER.fullmatch(cell) or cell in ("", "-") for cell in columns[place - 1])
        ]
        if not maxima:
            cause = (
                "has no column of grades before a maximum that is the same number in every row; "
                "download the worksheet again, from an assignment that is graded in points"
            )
            raise InputError(cause, self._source)
        self._marks = maxima[-1] - 1
        # What follows is grades and dates, which name nobody.
        self._seats = [replace(s, others=s.others[: max(1, self._marks - 1)]) for s in self._seats]
        later = range(len(header) - 1, maxima[-1], -1)
        # "Submission comments" stand before the last date, and the teacher's own after it.
        self._comments = next((i for i in later[:2] if _COMMENTS.search(folded(header[i]))), None)
        return rows[self._seats[0].place][maxima[-1]]

    def named(self, reports: Sequence[Report]) -> list[Report]:
        """The reports with the gradebook's names, which Canvas's file names run together."""
        names = {seat.id: seat.name for seat in self._seats if self.platform == "canvas"}
        better = {
            report.student: name
            for report in reports
            if report.platform == "canvas"
            and _squashed(name := names.get(report.student_id, "")) == _squashed(report.student)
        }
        return [
            replace(
                report,
                student=better.get(report.student, report.student),
                same_as=tuple(better.get(other, other) for other in report.same_as),
            )
            for report in reports
        ]

    def fill(
        self, reports: Sequence[Report], comment: Callable[[Report], str] = feedback_line
    ) -> FilledGradebook:
        """A copy with the marks, and Moodle's comments. A row in any doubt stays as it is."""
        rows = [list(row) for row in self._rows]
        seats = [self._seats_of(report) for report in reports]
        claims = Counter(seat for own in seats for seat in own)
        left: dict[str, list[str]] = {}
        filled = 0
        for report, own in zip(reports, seats, strict=True):
            if why := self._why_not(report, own, claims):
                left.setdefault(why, []).append(label(report))
                continue
            for seat in own:
                row = rows[seat.place]
                row[self._marks] = mark_text(report.mark, self.out_of).replace(".", self._decimal)
                if self._comments is not None:
                    # Moodle shows the cell as HTML.
                    row[self._comments] = inert(html.escape(comment(report), quote=False))
                filled += 1
        if absent := [seat.name for seat in self._seats if seat not in claims]:
            left["Left as it was, with no work in the download"] = absent
        text = io.StringIO()
        # Moodle's upload expects commas, whatever a spreadsheet has made of them.
        delimiter = "," if self.platform == "moodle" else self._delimiter
        csv.writer(text, delimiter=delimiter).writerows(rows)
        notes = tuple(f"{why}: {'; '.join(names)}." for why, names in left.items())
        return FilledGradebook(for_excel(text.getvalue()), filled, notes)

    def _why_not(self, report: Report, own: list[_Seat], claims: Counter[_Seat]) -> str:
        if not own:
            return "Not found in the gradebook"
        if any(claims[seat] > 1 for seat in own):
            return "Not filled in, as several submissions fit one row"
        if report.mark is None or report.review:
            return "Not filled in, for you to look at"
        if any(_clean(self._rows[seat.place][self._marks]) == "EX" for seat in own):
            return "Not filled in, as they are excused"
        return ""

    def _seats_of(self, report: Report) -> list[_Seat]:
        name = _squashed(report.student)
        by_id = [seat for seat in self._seats if seat.id == report.student_id]
        if report.platform == self.platform == "canvas":
            return by_id
        if report.platform == self.platform:
            # A group's folder has the group's number, which may also be some participant's.
            own = [seat for seat in by_id if _is_called(seat, report.student)]
            return own or [seat for seat in self._seats if name in map(_squashed, seat.others)]
        by_name = [
            seat
            for seat in self._seats
            if sorted(words(seat.name)) == sorted(words(report.student))
            or name in (_squashed(cell.partition("@")[0]) for cell in (seat.name, *seat.others))
        ]
        return by_name if name and len(by_name) == 1 else []


def _is_called(seat: _Seat, name: str) -> bool:
    """A folder may have a group or a login before the name, or "Participant" in its place."""
    listed, given = _squashed(seat.name), _squashed(name)
    is_blind = _squashed(seat.others[0]) == given + seat.id
    return (
        is_blind or sorted(words(seat.name)) == sorted(words(name)) or given.endswith(listed or "?")
    )


def _squashed(text: str) -> str:
    return "".join(words(text))


def _clean(cell: str) -> str:
    return without_invisible(cell).strip()


def _is_canvas(header: list[str]) -> bool:
    return "id" in [cell.casefold() for cell in header[1:3]]


def _table(data: bytes, source: str) -> tuple[list[list[str]], str]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("is a workbook; save it as CSV", source)
    try:
        rows, delimiter = read_table(decode(data))
    except csv.Error as error:
        raise InputError(f"cannot be read as CSV: {error}", source) from None
    if len(rows) < 2:
        raise InputError(f"lists no students, so it {_NEITHER}", source)
    return rows, delimiter
