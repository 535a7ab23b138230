"""The teacher's last word: a small CSV of student, mark or change, and comment."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from annita._base.files import StrPath, read_bytes, source_name
from annita._base.spreadsheet import read_rows
from annita._base.text import decode, without_invisible
from annita.check._intake.names import words
from annita.check._intake.roll import Student
from annita.check._intake.roster import Roster
from annita.check._result import Adjustment, Report
from annita.check._result.marks import must_be_a_scale, points
from annita.errors import InputError

_MAX_BYTES = 2**20
_NUMBER = re.compile(r"([-+]?) *(\d+(?:[.,]\d*)?|[.,]\d+)")
_COLUMNS = ("student", "mark", "comment")
_SYNONYMS = {"name": "student", "grade": "mark", "mark or change": "mark", "comments": "comment"}
_NONE = "no student who handed in work"
_SEVERAL = "several students; give the id, or both as 'Name (id)'"


class _Entry(NamedTuple):
    points: float | None
    is_change: bool
    comment: str


class Adjustments:
    """The file at `path`, with marks `out_of` so many.

    Each row must fit one of the `students`, as the download or the gradebook's `roster` calls them.
    """

    def __init__(
        self,
        path: StrPath | None,
        students: Sequence[Student],
        out_of: float,
        roster: Roster | None,
    ) -> None:
        self._out_of = must_be_a_scale(out_of)
        self._entries: dict[int, _Entry] = {}
        if path is None:
            return
        places = defaultdict(set)
        for place, one in enumerate(students):
            names = [one.id, one.name, f"{one.name} ({one.id})", one.shown]
            match roster and roster.matches(one.name, one.id, one.platform):
                case [[person]]:  # a group's mark is not changed under one member's name
                    names += [person.name, person.id, *person.logins]
                    # Brightspace writes #0123, of which a teacher types 0123 and Excel keeps 123.
                    names += [login.lstrip(cut) for login in person.logins for cut in ("#", "#0")]
            for name in names:
                places[_key(name)].add(place)
        try:
            for line, row in _rows(path):
                who = row.get("id") or row.get("student", "")
                fitting = places[_key(who)] if who else set()
                if len(fitting) != 1:
                    raise ValueError(f"line {line}: {who!r} fits {_SEVERAL if fitting else _NONE}")
                if (place := min(fitting)) in self._entries:
                    raise ValueError(f"line {line}: {who!r} has a row already")
                self._entries[place] = self._entry(line, row)
        except (ValueError, csv.Error) as error:
            raise InputError(str(error), source_name(path)) from None

    def _entry(self, line: int, row: dict[str, str]) -> _Entry:
        mark, change, comment = (row.get(name, "") for name in ("mark", "change", "comment"))
        if comment and not (mark or change):
            return _Entry(None, False, comment)
        if (mark and change) or not (found := _NUMBER.fullmatch(mark or change)):
            raise ValueError(f"line {line}: give one mark such as 15, or a change such as -2 or +1")
        value = float(found[1] + found[2].replace(",", "."))
        if abs(value) > self._out_of:
            raise ValueError(f"line {line}: {value:g} does not fit marks out of {self._out_of:g}")
        return _Entry(value, bool(change or found[1]), comment)

    def applied(self, reports: Sequence[Report]) -> tuple[Report, ...]:
        """The `reports` are in the order of the students."""
        adjusted = list(reports)
        for place, (value, is_change, comment) in self._entries.items():
            report = replace(reports[place], adjustment=Adjustment(reports[place].mark, comment))
            if value is not None and not is_change:
                report = replace(report, mark=value / self._out_of, review="", mark_stands=True)
            elif value is not None and report.mark is not None:
                share = (points(report.mark, self._out_of) + value) / self._out_of
                report = replace(report, mark=min(max(round(share, 9), 0.0), 1.0), mark_stands=True)
            adjusted[place] = report
        return tuple(adjusted)


def _key(name: str) -> str:
    """Case, accents and the order of a name's words do not matter; that of numbers does."""
    return name.casefold() if re.search(r"\d", name) else " ".join(sorted(words(name))) or name


def _first_delimiter(text: str) -> str:
    """A name may hold a comma too, so that counts only before a number, a comma or a heading."""
    first = re.search(r"[;\t]|,(?= *([-+\d,]|mark|grade|change|id))", text, re.IGNORECASE)
    return first[0] if first else ","


def _rows(path: StrPath) -> Iterator[tuple[int, dict[str, str]]]:
    """Each with its line, by heading. Without headings, the columns are `_COLUMNS`."""
    text = without_invisible(decode(read_bytes(path, _MAX_BYTES))).replace("−", "-")
    rows, _ = read_rows(text, _first_delimiter)
    headings: Sequence[str] = ()
    for line, row in rows:
        cells = [cell.strip() for cell in row]
        names = [_SYNONYMS.get(cell.lower(), cell.lower()) for cell in cells]
        if not headings and not {"student", "id"}.isdisjoint(names):
            if {"mark", "change"}.isdisjoint(headings := names):
                raise ValueError(f"line {line}: no column is called mark or change")
            continue
        headings = headings or _COLUMNS
        # A comment that is a number is the end of a mark such as 15,5.
        is_split = headings is _COLUMNS and "".join(cells[2:]).isdecimal()
        if is_split or any(cells[len(headings) :]):
            raise ValueError(f"line {line}: put a cell with a comma between quotes")
        yield line, dict(zip(headings, cells, strict=False))
