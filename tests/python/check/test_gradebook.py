"""A mark goes into the right cell of a gradebook or into none, and all else comes back."""

import csv
import io
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError
from annita._base.files import write_file
from annita.check import Gradebook, Report
from downloads import table, written

# Identifier, name, status, grade, maximum, changeable, comments; then a participant, yes and no.
MOODLE = [
    "Identifier,Full name,Status,Grade,Maximum grade,Grade can be changed,Feedback comments,"
    "Participant ,Yes,No",
    "Identificatie,Volledige naam,Status,Cijfer,Maximaal cijfer,Het cijfer kan gewijzigd worden,"
    "Feedback tekstvak,Deelnemer,Ja,Nee",
    "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"
    "Feedback als Kommentar,Teilnehmer/in,Ja,Nein",
    "Identifiant,Nom complet,Statut,Note,Note maximale,La note peut être modifiée,"
    "Feedback par commentaires,Participant ,Oui,Non",
    "Идентификатор,Полное имя,Статус,Оценка,Максимальная оценка,Оценка может быть изменена,"
    "Отзыв в виде комментария,Участник,Да,Нет",
    "ID,フルネーム,ステータス,評点,最大評点,評点変更可,フィードバックコメント,参加者,Yes,No",
]
POLISH = "Identyfikator,Imię i nazwisko,Status,Ocena,Maksymalna ocena,Zmiana,Komentarz zwrotny"
OWN_HEADINGS = ["Bonus", "Year", "Not", "Marker 1", "Marker 1 comment", "Old grade", "Comments"]
OWN_CELLS = ["", "1", "20", "2025", "a,b; c", 'say "hi"', "x\r\ny", " é ", "=1+1", "007"]
NAMES = ["Ann Li", "Bo Yu", "Zoë D'Hondt", "Ann Li"]


def report(student, id="", platform="moodle", mark=0.5):
    return Report("w.pl", 9, 9, (), mark=mark, student=student, student_id=id, platform=platform)


def rows_of(data, delimiter=","):
    text = data.decode("utf-8-sig", "surrogateescape")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def fill(text, reports, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = written(Path(folder), {"g.csv": text}) / "g.csv"
        return Gradebook(path, **options).fill(reports, lambda _: "Fine, Zoë.")


def column(copy):
    header, *rows = rows_of(copy.data)
    return [row[header.index(copy.column)] for row in rows]


def moodle_columns(draw, count):
    *headings, participant, yes, no = draw(st.sampled_from(MOODLE)).split(",")
    changeable = draw(st.lists(st.sampled_from([yes, no]), min_size=count, max_size=count))
    comments = draw(st.lists(st.sampled_from(["", "See me."]), min_size=count, max_size=count))
    ids = [f"{participant}{40 + n}" for n in range(count)]
    cells = [
        ids,
        NAMES,
        ["x"] * count,
        ["7.00", "", "", ""],
        ["20.00"] * count,
        changeable,
        comments,
    ]
    changes = {(n, headings[3]): "10" for n in range(count) if changeable[n] == yes}
    changes |= {(n, headings[6]): "Fine, Zo&#235;." for n, _ in changes if not comments[n]}
    reports = [report(NAMES[n], str(40 + n)) for n in range(count)]
    return dict(zip(headings, cells, strict=True)), [], reports, changes


def canvas_columns(_, count):
    columns = {
        "Student": ["    Points Possible", *NAMES],
        "ID": ["", "40", "41", "42", "43"],
        "Quiz (500)": ["10.00", "1", "2", "3", "4"],
        "Wumpus (501)": ["20.00", "", "EX", "N/A", "3"],
        "Wumpus Current Score (2025)": ["(read only)", "1", "2", "3", "4"],
    }
    changes = {(n + 1, "Wumpus (501)"): "10" for n in (0, 3) if n < count}
    return columns, ["points"], [report("x", str(40 + n), "canvas") for n in range(count)], changes


def brightspace_columns(_, count):
    ours = "Wumpus Points Grade <Numeric MaxPoints:20 Weight:10>"
    columns = {
        "Username": [f"#u{n}" for n in range(count)],
        "Quiz Points Grade <Numeric MaxPoints:10>": ["1", "2", "3", "4"],
        ours: [""] * count,
        "End-of-Line Indicator": ["#"] * count,
    }
    reports = [report(f"u{n}", platform="") for n in range(count)]
    return columns, [], reports, {(n, ours): "10" for n in range(count)}


@given(st.data(), st.sampled_from([moodle_columns] * 3 + [canvas_columns, brightspace_columns]))
def test_only_the_right_cells_change(data, make):
    draw, count = data.draw, data.draw(st.integers(1, 4))
    columns, above, reports, changes = make(draw, count)
    height = len(above) + count
    for heading in draw(st.sets(st.sampled_from(OWN_HEADINGS))):
        columns[heading] = draw(st.lists(st.sampled_from(OWN_CELLS), min_size=5, max_size=5))
    order = draw(st.permutations(list(columns)))
    absent = draw(st.integers(0, count))
    reports = [each for n, each in enumerate(reports) if n != absent]
    changes = {cell: new for cell, new in changes.items() if cell[0] != len(above) + absent}

    saved, delimiter = io.StringIO(), draw(st.sampled_from(",;\t"))
    rows = [[columns[heading][n] for heading in order] for n in range(height)]
    csv.writer(saved, delimiter=delimiter).writerows([order, *rows])
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    copy = fill(saved.getvalue().encode(encoding), reports, assignment="wumpus")
    expected = [[changes.get((n, h), columns[h][n]) for h in order] for n in range(height)]
    assert rows_of(copy.data, delimiter if above else ",") == [order, *expected]


def test_bytes_in_an_old_code_page_come_back_as_they_were():
    text = f"{POLISH}\r\nUczestnik41,Łukasz Żółć,x,,20,Tak,\r\nUczestnik42,Bo Yu,x,,20,Tak,żal\r\n"
    copy = fill(text.encode("cp1250"), [report("Łukasz Żółć", "41")])
    assert copy.data.decode("cp1250") == text.replace(",20,Tak,\r", '10,20,Tak,"Fine, Zo&#235;."\r')
    assert "name its encoding" in copy.advice[-1]


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("Nr,Imię,Ocena,Bonus,Maks", ",1,20", "name it with --assignment. It has: Nr; Imię"),
        ("Nr,Imię,Ocena,Maks,Rok", ",20,2025", "name it with --assignment"),
        ("Identifier,Full name,Grade,Grade,Maximum grade", ",,20", "several columns called"),
        ("Identifier,Full name,Grade,Scale,Year", ",good,2025", "graded in points"),
        ("Identifier,Full name,Grade,Maximum grade,Note", ",1,", "every row, but '1' and '2';"),
        ("Identifier,Full name,Grade,Maximum grade", ",20,x", "more cells than headings"),
    ],
)
def test_a_column_in_doubt_is_asked_for(header, row, message):
    text = f"{header}\nP1,Ann Li,{row}\nP2,Bo Yu,{row.replace(',1,', ',2,')}\n"
    with pytest.raises(InputError, match=message):
        fill(text, [])
    if "--assignment" in message:
        assert column(fill(text, [report("Bo Yu", "2")], assignment="ocena")) == ["", "10"]


def test_the_teacher_hears_of_drafts_locks_and_what_was_there():
    header = MOODLE[0].split(",")[:7]
    rows = [
        ["Participant 1", "A", "Draft (not submitted)", "", "20", "Yes", "<p><br></p>"],
        ["Participant 2", "B", "", "12", "20", "No", ""],
        ["Participant 3", "C", "", "12", "20", "Yes", "<p>See me.</p>"],
    ]
    copy = fill(table([header, *rows]), [report(row[1], row[0][-1]) for row in rows])
    assert (copy.filled, copy.column, column(copy)) == (2, "Grade", ["10", "12", "10"])
    assert copy.notes == (
        "Filled in, but only a draft: A.",
        "Not filled in, as their grade is locked: B.",
        "Filled in over an earlier mark: C.",
        "The comment that was there is kept: C.",
    )
    assert 'tick "Allow updating records' in copy.advice[0]


def test_a_cell_may_hold_a_long_program():
    header = ["Identifier", "Full name", "Grade", "Maximum grade", "Online text"]
    rows = [header, ["Participant 1", "A", "", "20", "<p>&nbsp; &nbsp; a ; b.</p>\n" * 9000]]
    assert column(fill(table(rows), [report("A", "1")])) == ["10"]


@pytest.mark.parametrize(
    ("names", "submission", "marks"),
    [
        (True, report("Group 1.1", "3"), "10,,,"),
        (True, report("Group 11", "1"), ",10,,"),
        (True, report("A b", "9"), ",,10,10"),
        (True, report("Cy Ng-Smith", "3"), ",,10,"),
        (True, report("wang_20210102", platform=""), ",10,,"),
        (True, report("Someone", "0020210101", "gradescope"), "10,,,"),
        (True, report("Someone", "20210101", "dodona"), ",,,"),
        (True, report("Ann Li", "7", "brightspace"), ",,,"),
        (False, report("Participant", "2"), ",10,,"),
        (False, report("A b-Participant", "4"), ",,,10"),
        (False, report("Other team", "4"), ",,,"),
    ],
)
def test_whose_row(names, submission, marks):
    people = [("Ann Li", "Group 1.1"), ("Bo Yu", "Group 11"), ("Cy Ng", "A_b"), ("Ann Li", "A_b")]
    rows = [["Identifier", "Full name", "Student no.", "Group", "Grade", "Maximum grade"]]
    rows += [
        [f"Participant {n}", name, 20210100 + n, group, "", 20]
        for n, (name, group) in enumerate(people, 1)
    ]
    rows = rows if names else [[row[0], *row[3:]] for row in rows]
    assert ",".join(column(fill(table(rows), [submission]))) == marks


def test_the_number_is_enough_without_names_and_groups():
    text = "Identifier,Grade,Maximum grade\nParticipant 1,,20\nParticipant 2,,20\n"
    assert column(fill(text, [report("Bo Yu", "2")])) == ["", "10"]


def test_a_copy_that_is_replaced_keeps_its_permissions(tmp_path):
    file = written(tmp_path, {"g-marked.csv": "old"}) / "g-marked.csv"
    file.chmod(0o600)
    mode = file.stat().st_mode
    write_file(file, "new", overwrite=True)
    assert (file.read_bytes(), file.stat().st_mode) == (b"new", mode)


def test_brightspaces_gradebook():
    item = "Points Grade <Numeric MaxPoints:20>"
    text = (
        f"OrgDefinedId,Last Name,First Name,Quiz {item},Wumpus {item},End-of-Line Indicator\n"
        "#02001,Li,Ann,7,,#\n#02002,Yu,Bo,6,,#\n"
    )
    with pytest.raises(InputError, match="several assignments; name one with --assignment"):
        fill(text, [])
    copy = fill(text, [report("Bo Yu", "2001", "brightspace")], assignment="wumpus")
    assert copy.text.splitlines() == text.replace("6,,#", "6,10,#").splitlines()
