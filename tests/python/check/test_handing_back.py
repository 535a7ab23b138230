"""Marks, and the files in which they go back to the platform."""

import csv
import io
import json
import re
import zipfile
from dataclasses import replace

import pytest

from annita import InputError, SetupError
from annita.check import Fault, Gradebook, Report, check_all, reports_csv, save_feedback
from annita.check._exercises import WEIGHTS
from annita.check._result.marks import chosen_weights
from annita.check._result.report import marked
from downloads import Pupil, agent, download, table, written, zip_file
from fixtures import AGENTS, GRIDS, SOLUTION

HEADINGS = {
    "en": "Identifier,Full name,ID number,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "de": "ID,Vollständiger Name,Matrikelnummer,Status,Gruppe,Bewertung,Bestwertung,Änderbar,"
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
}
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Wumpus (501),Wumpus resit (502),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,5.00,(read only)
"Li, Zoë",12,007,zli,A,,4.00,80.00
"Yu, Bo",13,008,byu,A,EX,,
"Student, Test",14,,0f3a,A,,,
"""


def worksheet(people, language="en", highest="20.00"):
    start = {"en": "Participant ", "de": "Teilnehmer/in"}[language]
    rows = [
        (f"{start}{id}", name, 7000 + id, "", group, "", highest, "Yes", "1 May, 9:00", "-", "")
        for id, name, group in people
    ]
    return table([HEADINGS[language].split(","), *rows])


def report(student, id="", mark=0.5, platform="moodle", **more):
    return Report(
        "w.pl", 9, 9, (), mark=mark, student=student, student_id=id, platform=platform, **more
    )


def rows_of(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


def filled(tmp_path, text, reports, **options):
    copy = Gradebook(written(tmp_path, {"g.csv": text}) / "g.csv", **options).fill(reports)
    return rows_of(copy.text), copy.notes


def test_marks_come_in_the_order_that_a_teacher_would_give():
    files = [
        AGENTS / "cases" / f"{name}.pl" for name in ("blind", "no-cuts", "never-shoots", "typo")
    ]
    blind, *nearly_right = (report.mark for report in check_all(*files, time_limit=0.3))
    assert blind < 0.2
    assert all(0.7 < mark < 0.9 for mark in nearly_right)


def test_one_file_shows_its_mark_by_the_teachers_weights(annita):
    options = ["--weights", "arrow=0,8", "--out-of", 20]
    printed = annita("check", AGENTS / "cases" / "never-shoots.pl", *options).stdout
    assert "Mark: 10 of 20 (exploring 100%, safety 100%, stopping 100%, arrow 0%," in printed


@pytest.mark.usefixtures("short_suite")
def test_a_saved_world_in_the_way_is_kept(annita, tmp_path):
    written(tmp_path, {"ann/w.pl": "search(_, _) :- fail.", "out/ann-w-gave-up.grid": "mine"})
    result = annita("check", tmp_path / "ann" / "w.pl", "--save", tmp_path / "out")
    assert (result.exit_code, "ann-w-gave-up.grid: already" in result.stderr) == (2, True)
    assert (tmp_path / "out/ann-w-gave-up.grid").read_text() == "mine"


def test_weights_are_shares_and_the_others_keep_their_default():
    skills = dict.fromkeys(WEIGHTS, 1.0) | {"arrow": 0.5}
    scored = Report("w.pl", 9, 5, (), skills=skills)
    changes = [None, {"arrow": 0}, {"arrow": 0.8}]
    assert [marked(scored, chosen_weights(WEIGHTS, c)).mark for c in changes] == [0.9, 1, 0.75]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--weights", "speed=1"], "unknown skill 'speed'; choose from exploring"),
        (["--weights", "arrow=-1"], "the weight of arrow is -1"),
        (["--weights", "arrow"], "--weights takes pairs"),
        (["--weights", ",".join(f"{skill}=0" for skill in WEIGHTS)], "every weight is 0"),
        (["--out-of", "nan"], "cannot be out of nan"),
        (["--worlds", GRIDS / "malformed" / "no-pit.grid"], "no-pit.grid"),
        (["--gradebook", SOLUTION], "is neither Moodle's grading worksheet"),
        (["--assignment", "x"], "give one with --gradebook"),
        (["--csv", "x", "--html", "x"], "is named twice"),
    ],
)
def test_bad_options_are_refused_before_the_grading(annita, options, message):
    result = annita("check", SOLUTION, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(("language", "highest"), [("en", "20.00"), ("de", "20,00")])
def test_moodles_worksheet(tmp_path, language, highest):
    text = worksheet([(n, name, "") for n, name in enumerate("ABCDE", 1)], language, highest)
    fault = Fault("load-error", "=<b>.pl:1: Syntax error", "")
    reports = [
        report("A", "1", 0.8765),
        replace(report("B", "2", 0), faults=(fault,)),
        report("C", "3", 0, review="w.rar cannot be opened"),
        report("D", "4", None, error="the disk is full"),
        report("F", "6"),
    ]
    rows, notes = filled(tmp_path, text, reports)
    expected = rows_of(text)
    expected[1][5], expected[1][-1] = f"17{highest[2]}53", "Passed all 9 worlds."
    expected[2][5], expected[2][-1] = "0", "'=&lt;b&gt;.pl:1: Syntax error."
    assert rows == expected
    assert notes == (
        "Not filled in, for you to look at: C; D.",
        "Not found in the gradebook: F.",
        "Left as it was, with no work in the download: E.",
    )


@pytest.mark.parametrize(
    ("reports", "grades"),
    [
        ([report("Group 1", "3")], ["10", "10", ""]),
        ([report("Participant", "3")], ["", "", "10"]),
        ([report("Group 1-Ann Li", "1")], ["10", "", ""]),
        ([report("Someone Else", "1")], ["", "", ""]),
        ([report("yu_bo", platform=""), report("7001", "3", 1, "dodona")], ["20", "10", ""]),
        ([report("Bo Yu", platform=""), report("Yu Bo", platform="")], ["", "", ""]),
    ],
)
def test_a_mark_goes_to_the_right_row_or_to_none(tmp_path, reports, grades):
    people = [(1, "Ann Li", "Group 1"), (2, "Bo Yu", "Group 1"), (3, "Cy Ng", "Group 12")]
    assert [row[5] for row in filled(tmp_path, worksheet(people), reports)[0][1:]] == grades


def test_a_grade_is_nobodys_name(tmp_path):
    text = worksheet([(1, "Ann Li", ""), (2, "Bo Yu", "")]).replace(",20.00", "7,20.00", 1)
    assert filled(tmp_path, text, [report("7", platform="")])[0] == rows_of(text)


def test_a_worksheet_that_went_through_excel(tmp_path):
    text = worksheet([(1, "Zoë Li", ""), (2, "Bo Yu", "")], highest="20")
    saved = io.StringIO()
    csv.writer(saved, delimiter=";").writerows([*rows_of(text), [""] * 11])
    reports = [report("Zoë Li", "1")]
    clean = filled(tmp_path, text, reports)
    assert filled(tmp_path, saved.getvalue().encode("cp1252"), reports) == clean
    assert clean[0][1][5] == "10"


def test_canvass_gradebook(tmp_path):
    reports = [report("lizoë", "12", 0.75, "canvas"), report("yubo", "13", 1, "canvas")]
    rows, notes = filled(tmp_path, CANVAS, reports, assignment="wumpus")
    assert rows == rows_of(CANVAS.replace("zli,A,,", "zli,A,15,"))
    assert notes[0] == "Not filled in, as they are excused: yubo."
    named = Gradebook(tmp_path / "g.csv", assignment="502").named(reports)
    assert [each.student for each in named] == ["Li, Zoë", "Yu, Bo"]
    with pytest.raises(InputError, match=r"several assignments; .* Wumpus \(501\); Wumpus resit"):
        Gradebook(tmp_path / "g.csv")


def test_no_name_becomes_a_formula_a_path_or_another_students_page(tmp_path):
    reports = [report("=1+1"), report("../ann"), report("Ann"), report("x" * 300), report("Ann")]
    assert rows_of(reports_csv(reports, out_of=20))[1][7:11] == ["'=1+1", "", "10", "20"]
    names = ["1-1", "ann", "Ann-2", "x" * 99, "Ann-3"]
    assert save_feedback(reports, tmp_path) == [tmp_path / f"{name}.html" for name in names]
    with pytest.raises(InputError, match="already exists"):
        save_feedback([report("Bo"), report("Ann"), report("Ann")], tmp_path, out_of=20)
    assert not (tmp_path / "Bo.html").exists()


def test_a_student_whom_we_could_not_check_has_a_row_and_no_mark(annita, tmp_path, monkeypatch):
    def grade(agent, *_):
        if "score(2)" in agent.path.read_text():
            raise SetupError("the disk is full")
        return Report(agent.name, 9, 9, (), skills=dict.fromkeys(WEIGHTS, 1.0))

    monkeypatch.setattr("annita.check._exercises.grade", grade)
    monkeypatch.chdir(written(tmp_path, {"ann.pl": agent(1), "bob.pl": agent(2)}))
    for _ in range(2):  # what the first run wrote is no student in the second
        result = annita("check", ".", "--csv", "m.csv", "--feedback", "back", "--force")
        assert result.exit_code == 2
        assert (
            result.stderr
            == "annita: bob.pl: could not be checked, and has no mark: the disk is full\n"
        )
        rows = rows_of((tmp_path / "m.csv").read_text())[1:]
        assert [(row[7], row[9]) for row in rows] == [("ann", "1"), ("bob", "")]
        assert [page.name for page in (tmp_path / "back").iterdir()] == ["ann.html"]


def test_from_a_download_to_the_gradebook_in_one_command(annita, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    right = SOLUTION.read_text()
    pupils = [
        Pupil("Zoë Li", 4, {"zoes.pl": right}),
        Pupil("Émile Roux", 5, {"emiles.pl": right}),
        Pupil("Bo Yu", 6, {"bos.pl": right.replace("grid:shoot(Target)", "fail")}),
        Pupil("Cy Ng", 7, {"cys.pdf": ""}),
    ]
    zip_file(tmp_path / "d.zip", download("moodle", pupils))
    written(tmp_path, {"w.csv": worksheet([(p.id, p.name, "") for p in pupils])})
    outputs = ["--csv", "m.csv", "--feedback", "out", "--html", "r.html", "--gradebook", "w.csv"]
    result = annita("check", "d.zip", "--json", "--worlds", GRIDS / "hit.grid", *outputs)
    assert result.exit_code == 1
    assert result.stderr.startswith("d.zip: a Moodle download, 4 students.\n")
    bo, cy, emile, zoe = map(json.loads, result.stdout.splitlines())
    assert (zoe["mark"], zoe["points"], zoe["id"], zoe["same_as"]) == (1, 20, "4", ["Émile Roux"])
    assert (cy["mark"], cy["worlds"]) == (0, zoe["worlds"])
    assert (bo["mark"], bo["skills"]["arrow"], emile["mark"]) == (0.8, 0, 1)

    assert (tmp_path / "m.csv").read_bytes().startswith(b"\xef\xbb\xbfagent,")
    header, *rows = rows_of((tmp_path / "m.csv").read_text("utf-8"))
    assert header[7:] == [
        "student",
        "id",
        "mark",
        "out_of",
        *WEIGHTS,
        "feedback",
        "review",
        "same_as",
        "not_graded",
    ]
    assert [row[7:10] for row in rows[1:]] == [
        *(["Cy Ng", "7", "0"], ["Émile Roux", "5", "20"], ["Zoë Li", "4", "20"])
    ]
    copy = rows_of((tmp_path / "w-marked.csv").read_text("utf-8"))
    assert [float(row[5]) for row in copy[1:]] == [20, 20, bo["points"], 0]

    with zipfile.ZipFile(tmp_path / "out" / "moodle-feedback.zip") as archive:
        for pupil in pupils:
            page = (tmp_path / "out" / f"{pupil.name}_{pupil.id}.html").read_text("utf-8")
            folder = f"{pupil.name}_{pupil.id}_assignsubmission_file{'_' * (pupil.id % 2)}"
            assert archive.read(f"{folder}/feedback.html").decode() == page
            assert [p for p in pupils if p.name in page or next(iter(p.files)) in page] == [pupil]
    page = (tmp_path / "r.html").read_text("utf-8")
    for text in ("2 of 4 students passed", "Émile Roux · Zoë Li", "onlinetext.html", "median"):
        assert text in page
    assert "already exists" in annita("check", "d.zip", "--feedback", "out").stderr


@pytest.mark.parametrize(
    "name", ["Con", "nul.x", "Aux . b", "COM1", "lpt²", 'a<b>:"c"|?*', "A. ", "é" * 300]
)
def test_a_name_gives_a_file_that_windows_allows(tmp_path, name):
    for number, id in enumerate(["", "class/" * 50]):
        [page] = save_feedback([report(name, id)], tmp_path / str(number))
        assert re.fullmatch(r'[^<>:"/\\|?*]{1,150}', page.name)
        assert page.name.split(".")[0].strip().upper() not in ("CON", "NUL", "AUX", "COM1", "LPT²")


@pytest.mark.parametrize("command", ["check", "tournament"])
def test_the_help_starts_with_a_students_few_options(annita, command):
    own, teachers = annita(command, "--help").stdout.split("For teachers:")
    assert len(re.findall(r"^  -", own, re.MULTILINE)) <= 11
    assert all(flag in teachers for flag in ("--gradebook", "--shot-cost", "--confine"))
