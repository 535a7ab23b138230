"""Where the students, the marks and the comments stand in each platform's gradebook.

A reader gets the rows, headings first, and returns None if they are another platform's. It raises
InputError if it cannot be sure of the column.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from annita.check._intake.names import folded
from annita.check._intake.roster import Person, Roster
from annita.errors import InputError

Rows = Sequence[Sequence[str]]

NUMBER = re.compile(r"\d+(?:[.,]\d+)?")

_PARTICIPANT = re.compile(r"([^\d,;\t#]+?)(\d+)")
_CANVAS_ITEM = re.compile(r"(.*) \((\d+)\)")
_BRIGHTSPACE_ITEM = re.compile(r"(.*) Points Grade(?: <(?:.*?MaxPoints: ?([\d.,]+))?.*>)?", re.I)
# In a column that we do not know, an address or a long number can only be someone's.
_LOGIN = re.compile(r"\S+@\S+|[A-Za-z]*\d{5,}")
_COMMENTS = re.compile("feedback|comment|koment|kommentar|comentar|palaute")


@dataclass
class Sheet:
    """The columns for `marks` and `comments`, and the `highest` mark as it is written there.

    `closed` has the rows that take no mark, each with the reason, and `drafts` those whose work
    is not final. `advice` is for the upload.
    """

    roster: Roster
    marks: int
    highest: str
    comments: int | None = None
    closed: dict[int, str] = field(default_factory=dict)
    drafts: set[int] = field(default_factory=set)
    advice: list[str] = field(default_factory=list)


def canvas(rows: Rows, assignment: str | None) -> Sheet | None:
    ids = _headed(rows, "ID")
    places = [n for n, row in enumerate(rows) if ids and row[ids[0]].isdecimal()]
    titles = {
        n: m.groups() for n, cell in enumerate(rows[0]) if (m := _CANVAS_ITEM.fullmatch(cell))
    }
    names = _headed(rows, "Student", "LastName", "FirstName")
    if not places or not (titles or names) or _headed(rows, "Identifier"):
        return None
    logins = _headed(rows, "SIS User ID", "SIS Login ID", "Integration ID")
    people = [
        Person(
            n,
            rows[n][ids[0]],
            ", ".join(_cells(rows[n], names or range(ids[0]))),
            _cells(rows[n], logins),
        )
        for n in places
    ]
    named = (row for row in rows if "points possible" in map(folded, row))
    points = next(named, rows[places[0] - 1])
    # A total's heading may end in a grading period, but it has "(read only)" for its points.
    titles = {n: title for n, title in titles.items() if not points[n].startswith("(")}
    marks = _assignment(rows[0], titles, assignment)
    reasons = {"EX": "they are excused", "N/A": "the assignment is not open to them"}
    closed = {n: reasons[cell] for n in places if (cell := rows[n][marks].upper()) in reasons}
    advice = "Canvas imports every assignment in the file, so upload it before you mark another."
    sheet = Sheet(Roster("canvas", people), marks, points[marks], closed=closed)
    sheet.advice = [advice] if len(titles) > 1 else []
    return sheet


def brightspace(rows: Rows, assignment: str | None) -> Sheet | None:
    items = {n: m for n, cell in enumerate(rows[0]) if (m := _BRIGHTSPACE_ITEM.fullmatch(cell))}
    if not (items or _headed(rows, "End-of-Line Indicator")):
        return None
    logins = _headed(rows, "OrgDefinedId", "Org Defined ID", "Username", "Email")
    names = _headed(rows, "First Name") + _headed(rows, "Last Name")
    people = [
        Person(n, "", " ".join(_cells(row, names)) or own[0].lstrip("#"), own)
        for n, row in enumerate(rows)
        if n and (own := _cells(row, logins))
    ]
    marks = _assignment(rows[0], {n: [item[1]] for n, item in items.items()}, assignment)
    sheet = Sheet(Roster("brightspace", people), marks, items[marks][2] or "")
    if not names:
        sheet.advice = ["Brightspace's download has only names, so export the grades with those."]
    return sheet


def moodle(rows: Rows, assignment: str | None) -> Sheet | None:
    """The headings are in the language that explains most of them, or else in English."""
    languages = _moodle_languages()
    terms = max(languages, key=lambda each: sum(bool(_headed(rows, *t)) for t in each.values()))
    found = {
        role: _headed(rows, *spellings) or _headed(rows, *languages[0][role])
        for role, spellings in terms.items()
    }
    [ids, *_] = found["identifier"] or [0]
    numbers = {n: m for n, row in enumerate(rows) if n and (m := _PARTICIPANT.fullmatch(row[ids]))}
    if 2 * len(numbers) < len(rows) - 1 or len({m[1] for m in numbers.values()}) > 1:
        return None
    columns = list(zip(*(rows[n] for n in numbers), strict=False))
    marks, highest = _moodle_grade(rows, columns, found, assignment)
    comments = found["comments"]
    if not found["maximum"]:
        # In a language that we do not know, the columns must stand as Moodle wrote them.
        between = range(ids + 1, marks)
        found["name"] += [n for n in between[:1] if 2 * len(set(columns[n])) > len(numbers)]
        found["group"] += between
        comments = comments or [
            n for n, cell in enumerate(rows[0]) if n > marks and _COMMENTS.search(folded(cell))
        ]
    unique = [n for n, cells in enumerate(columns) if _are_distinct(cells)]
    people = []
    for n, number in numbers.items():
        others = (cell for cell in _cells(rows[n], unique) if _LOGIN.fullmatch(cell))
        name = " ".join(_cells(rows[n], found["name"][:1])) or number[0]
        logins = (*_cells(rows[n], found["login"]), *others)
        people.append(
            Person(n, number[2], name, logins, _cells(rows[n], found["group"]), number[1])
        )

    sheet = Sheet(Roster("moodle", people), marks, highest)
    for n in numbers:
        if set(_cells(rows[n], found["changeable"])) & {*terms["no"], "No"}:
            sheet.closed[n] = "their grade is locked"
        if any(
            cell.startswith((*terms["draft"], "Draft")) for cell in _cells(rows[n], found["status"])
        ):
            sheet.drafts.add(n)
    sheet.advice = [
        "In Moodle's upload, tick \"Allow updating records that have been modified more recently "
        'in Moodle than in the spreadsheet".'
    ]
    if len(comments) == 1:
        [sheet.comments] = comments
    else:
        sheet.advice.append("No comments were written, as no one column is plainly for them.")
    return sheet


def _moodle_grade(
    rows: Rows, columns: Rows, found: dict[str, list[int]], assignment: str | None
) -> tuple[int, str]:
    """The grade's column and its maximum, which is the same number in every row."""
    constant = [
        n
        for n, cells in enumerate(columns)
        if all(map(NUMBER.fullmatch, cells)) and len(set(map(as_number, cells))) == 1
    ]
    grades = _headed(rows, assignment or "") or found["grade"]
    later = [n for n in constant if n > max(grades, default=0)]
    if found["grade"]:
        later = [found["grade"][0] + 1]
    maxima = [n for n in found["maximum"] or later if n in constant]
    if not maxima:
        values = sorted({cell for n in found["maximum"] for cell in columns[n]})
        instead = f", but {' and '.join(map(repr, values[:3]))}" if values else ""
        raise InputError(
            f"has no maximum grade that is the same number in every row{instead}; "
            "download the worksheet again, from an assignment that is graded in points"
        )
    highest = columns[maxima[0]][0]
    if not grades and len(maxima) == 1:
        could_be = [
            n
            for n, cells in enumerate(columns[: maxima[0]])
            if all(
                c in ("", "-") or (NUMBER.fullmatch(c) and as_number(c) <= as_number(highest))
                for c in cells
            )
        ]
        grades = could_be if could_be == [maxima[0] - 1] else []
    if len(grades) > 1:
        raise InputError(f"has several columns called {rows[0][grades[0]]!r}; rename your own")
    if not grades:
        listed = "; ".join(rows[0])
        raise InputError(
            f"has no plain column of grades; name it with --assignment. It has: {listed}"
        )
    return grades[0], highest


@cache
def _moodle_languages() -> list[dict[str, list[str]]]:
    """For each language, English first, how Moodle's versions word each heading or cell."""
    text = Path(__file__).with_name("moodle_headings.tsv").read_text("utf-8")
    roles, *lines = (line.split("\t")[1:] for line in text.splitlines())
    return [
        {role: cell.split("|") for role, cell in zip(roles, line, strict=True)} for line in lines
    ]


def _assignment(
    header: Sequence[str], titles: Mapping[int, Sequence[str]], name: str | None
) -> int:
    """The column whose heading or one of whose `titles` is `name`, or else holds it."""
    wanted = folded(name or "")
    exact = [n for n, title in titles.items() if wanted in map(folded, (header[n], *title))]
    fitting = exact or [n for n, title in titles.items() if wanted in folded(title[0])]
    if len(fitting) != 1:
        listed = "; ".join(header[n] for n in fitting or titles) or "none"
        start = "has several assignments" if fitting else "has no such assignment"
        raise InputError(f"{start}; name one with --assignment. It has: {listed}")
    return fitting[0]


def _headed(rows: Rows, *headings: str) -> list[int]:
    wanted = {" ".join(heading.casefold().split()) for heading in headings} - {""}
    return [n for n, cell in enumerate(rows[0]) if " ".join(cell.casefold().split()) in wanted]


def _cells(row: Sequence[str], columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(row[n] for n in columns if row[n])


def _are_distinct(cells: Sequence[str]) -> bool:
    return len(set(filter(None, cells))) == sum(map(bool, cells))


def as_number(cell: str) -> float:
    return float(cell.replace(",", "."))
