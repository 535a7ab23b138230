"""What a teacher is told to look at, and how they overrule a mark."""

import csv
import json
import re
import sys
import threading

import pytest

from annita import InputError
from annita._base.resources import PROLOG
from annita._sandbox.confinement import confinement
from annita.check import Fault, Gradebook, Report, check_class, class_tournament
from annita.check._exercises import WEIGHTS
from annita.check._intake.published import _tutorial_agents
from downloads import Pupil, agent, download, graded, marks, table, written, zip_file
from fixtures import SOLUTION
from tournaments import uci

PUPILS = [
    Pupil("Zoë Li", 1, {"w.pl": agent(80)}),
    Pupil("Bo Yu", 2, {"w.pl": agent(50)}),
    Pupil("Bo Yu", 3, {"w.pl": agent(60)}),
    Pupil("Cy Ng", 5, {"w.pl": "search(_, _)."}),
]


@pytest.fixture
def moodle(tmp_path, monkeypatch):
    """A download and its worksheet in the current folder, for a grader that only reads."""

    def grade(student, *_, **__):
        score = re.search(r"score\((\d+)", student.path.read_text())
        share = int(score[1]) / 100 if score else 0
        fault = Fault("gave-up" if score else "load-error", f"{student.name}:1: No good.", "")
        return Report(student.name, 9, 0, (fault,), skills=dict.fromkeys(WEIGHTS, share))

    monkeypatch.setattr("annita.check._exercises.grade", grade)
    monkeypatch.chdir(tmp_path)
    header = "Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"
    rows = [(f"Participant {p.id}", p.name, "", "20.00", "") for p in PUPILS]
    written(tmp_path, {"book.csv": table([header, *rows])})
    return zip_file(tmp_path / "d.zip", download("moodle", PUPILS))


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_every_output_has_the_adjustment_on_every_run(annita, moodle, tmp_path):
    written(tmp_path, {"a.csv": "student,mark,comment\nZoë Li,-2,A day late\n5,9.5,Oral exam\n"})
    outputs = ["--csv", "m.csv", "--html", "r.html", "--feedback", "out", "--gradebook", "book.csv"]
    for _ in range(2):
        result = annita("check", "d.zip", "--adjust", "a.csv", "--json", "--force", *outputs)
        *_, cy, zoe = map(json.loads, result.stdout.splitlines())
        assert (zoe["points"], zoe["adjustment"]) == (14, {"before": 0.8, "comment": "A day late"})
        assert (cy["points"], cy["review"]) == (9.5, "")
        book, sheet = rows_of(tmp_path / "book-marked.csv"), rows_of(tmp_path / "m.csv")
        assert [row["Grade"] for row in book] == ["14", "10", "12", "9.5"]
        assert [row["mark"] for row in sheet] == ["10", "12", "9.5", "14"]
        pages = [(tmp_path / name).read_text("utf-8") for name in ("r.html", "out/Zoë Li_1.html")]
        printed = annita("check", "d.zip", "--adjust", "a.csv", "--out-of", 20).stdout
        for text in (*pages, printed, book[0]["Feedback comments"], sheet[-1]["adjustment"]):
            assert "Adjusted by the teacher from 16 to 14 of 20: A day late" in text


@pytest.mark.parametrize(
    ("content", "mark"),
    [
        ("Zoë Li,15,", 0.75),
        ("\n li zoe , +1 ,see; me\r\n", 0.85),
        ('"Li, Zoë",−1', 0.75),
        ("Li, Zoë;15,5;good, but late".encode("cp1252"), 0.775),
        ("Student\tChange\n1\t2\n".encode("utf-16"), 0.9),
        ("Comment,Name,Mark,Change\nx,Zoë Li,,10", 1),
        ("student,mark or change,comment\nZoë Li (1),-20,", 0),
        ("sep=;\nZoë Li;15,5", 0.775),
        ("sep=,\nZoë Li,15", 0.75),
        ("\nsep=\t\r\nZoë Li\t15", 0.75),
        ('"Zoë Li","15","late; see me"', 0.75),
        ('"student","mark","comment"\n"Zoë Li","-1","a\tb"', 0.75),
        ("Zoë Li,0", 0),
        ("Zoë Li,,Well done", 0.8),
        ("student,mark,comment\n", 0.8),
    ],
)
def test_adjustments_as_teachers_type_them(moodle, tmp_path, content, mark):
    file = written(tmp_path, {"a.csv": content}) / "a.csv"
    assert graded(moodle, adjust=file, out_of=20).reports[-1].mark == mark


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Zoë Li,15\nZoe Lee,3", "line 2: 'Zoe Lee' fits no student who handed in work"),
        ("sep=;\n\nZoe Lee;3", "line 3: 'Zoe Lee' fits no student"),
        (",3", "line 1: '' fits no student"),
        ("Bo Yu,3", "fits several students; give the id"),
        ("Zoë Li,15\n1,-1", "line 2: '1' has a row already"),
        ("Zoë Li,21", "21 does not fit marks out of 20"),
        ("Zoë Li,A+", "give one mark"),
        ("student,mark,change\nZoë Li,3,1", "give one mark"),
        ("student,score,comment\nZoë Li,3,ok", "line 1: no column is called mark or change"),
        ("Zoë Li,15,5", "put a cell with a comma between quotes"),
        ("Zoë Li,15,5,late", "put a cell with a comma between quotes"),
    ],
)
def test_a_bad_adjustment_is_refused_before_the_grading(moodle, tmp_path, content, cause):
    file = written(tmp_path, {"a.csv": content}) / "a.csv"
    with pytest.raises(InputError, match=f"a.csv: .*{re.escape(cause)}"):
        graded(moodle, adjust=file, out_of=20, on_found=pytest.fail)


@pytest.mark.parametrize("who", ["#0202", "0202", "202", "cng", "cy@example.org"])
def test_an_adjustment_takes_the_gradebooks_numbers_and_logins(annita, moodle, tmp_path, who):
    book = (
        "OrgDefinedId,Username,Email,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:20>\n"
        "#0201,#zli,zoe@example.org,Li,Zoë,\n#0202,#cng,cy@example.org,Ng,Cy,\n"
    )
    written(tmp_path, {"book.csv": book, "a.csv": f"{who},9"})
    folders = (f"{n}-7 - {name} - Mar 4, 2025 926 PM" for n, name in ((1, "Zoë Li"), (2, "Cy Ng")))
    zip_file(moodle, {f"{folder}/w.pl": agent(80) for folder in folders})
    annita("check", "d.zip", "--gradebook", "book.csv", "--adjust", "a.csv")
    assert [[*row.values()][-1] for row in rows_of(tmp_path / "book-marked.csv")] == ["16", "9"]


def test_a_tournament_lists_who_did_not_run_and_takes_adjustments(tmp_path):
    files = {"ann.py": uci(), "bo.py": uci("1 // 0"), "cy.py": uci(head="x ="), "a.csv": "ann,-1"}
    options = {"caves": 2, "marks": {-1: 10}, "yardsticks": False, "adjust": tmp_path / "a.csv"}
    board = class_tournament(written(tmp_path, files), **options)
    ann, bo, cy = board.records()
    assert (ann["points"], ann["review"], board.strays) == (9, "", ())
    assert bo["review"].startswith("it failed in 2 caves, first in seed 0: bo.py:7")
    assert cy["review"].startswith("it did not load: cy.py:2")
    assert "ann: Adjusted by the teacher from 10 to 9 of 10." in str(board)


def test_a_zero_for_what_did_not_load_is_listed_and_filled_in(annita, moodle, tmp_path):
    result = annita("check", "d.zip", "-q", "--gradebook", "book.csv")
    assert (
        result.stderr == "annita: Cy Ng: for you to look at, as it did not load: w.pl:1: No good.\n"
    )
    assert rows_of(tmp_path / "book-marked.csv")[-1]["Grade"] == "0"


def test_only_a_student_who_handed_in_something_is_listed(tmp_path):
    files = {"ann/w.pl": agent(10), "bo/report.pdf": "%PDF", "cy/": ""}
    reviews = [report.review for report in graded(written(tmp_path, files)).reports]
    assert reviews == ["", "it did not load: No Prolog program was handed in, only report.pdf.", ""]


def test_a_copy_of_ours_is_listed_and_keeps_its_mark(tmp_path):
    def passes(file, folder, name):
        return Report(name, 1, 1, (), skills={"all": 1})

    *_, tutorial = _tutorial_agents()
    disguised = re.sub("%.*", "", SOLUTION.read_text()).replace("explore", "verken")
    files = {"ann.pl": disguised, "bo.pl": tutorial.replace("Cell", "Vak"), "cy.pl": agent()}
    reports = graded(written(tmp_path, files), grade=passes).reports
    assert [(r.mark, r.mark_stands, r.review) for r in reports] == [
        (1, True, "it is a copy of Annita's published solution.pl"),
        (1, True, "it is a copy of Annita's tutorial"),
        (1, True, ""),
    ]
    assert not graded(tmp_path / "ann.pl", grade=passes).reports[0].review
    walkers = PROLOG / "examples/walker.pl", PROLOG.parent / "examples/dodger.py"
    assert all(r.review for r in graded(*walkers, grade=passes, exercise="walk").reports)


def test_the_page_of_a_student_who_has_left_is_mentioned(annita, moodle, tmp_path):
    written(tmp_path, {"out/Di Eze_9.html": "<!doctype html>"})
    said = annita("check", "d.zip", "-q", "--feedback", "out", "--force").stdout
    [stale] = [line for line in said.splitlines() if "Not from this run" in line]
    assert stale.endswith("Di Eze_9.html")


@pytest.mark.skipif(sys.platform == "win32", reason="no file has such a name there")
@pytest.mark.parametrize("odd", ["\nFake", "\rFake", "\x1b[2JFake", "\u2028Fake", "\u202eFake"])
def test_a_name_forges_no_line_and_puts_no_escape_in_a_file(annita, moodle, tmp_path, odd):
    files = {f"a{odd}.pl": "search(_, _).", f"b{odd}.pl": "search(_,  _).", f"c{odd}.txt": "x"}
    pupils = [Pupil(f"Ann{odd}", 1, files), Pupil(f"Bo{odd}", 2, {f"d{odd}.pdf": "%PDF"})]
    zip_file(moodle, download("moodle", pupils) | {f"e{odd}.csv": ""})
    result = annita("check", "d.zip", "--csv", "m.csv", "--gradebook", "book.csv")
    assert result.output.count("Fake") > 8
    assert odd not in result.output
    assert not [line for line in result.output.splitlines() if line.strip().startswith("Fake")]
    assert odd not in (tmp_path / "m.csv").read_bytes().decode()


def test_a_student_hears_of_confinement_only_if_it_is_missing(annita, tmp_path):
    file = written(tmp_path, {"a.py": uci()}) / "a.py"
    assert "Confinement: None" in annita("check", file, "-n", 1, "--confine", "off").output
    assert "Landlock" not in annita("check", file, "-n", 1).output


@pytest.mark.parametrize("checked", ["ann.py", ""], ids=["a student", "a class"])
def test_it_is_said_once_that_nothing_confines(annita, tmp_path, monkeypatch, caplog, checked):
    monkeypatch.setattr("annita._sandbox.confinement._obstacle", lambda: "it needs Linux")
    monkeypatch.setattr("annita._sandbox.confinement._warned", threading.Lock())
    written(tmp_path, {"ann.py": uci(), "bob.py": uci()})
    result = annita("check", tmp_path / checked, "-n", 1)
    assert (result.output + caplog.text).count("None, as it needs Linux") == 1


def test_what_confinement_stopped_is_listed_and_not_filled_in(tmp_path):
    if confinement("auto").startswith("None"):
        pytest.skip("this system cannot confine")
    outside = (written(tmp_path, {"table.txt": "1"}) / "table.txt").as_posix()
    python = written(tmp_path / "python", {"ann.py": uci(f"int(open({outside!r}).read())")})
    prolog = written(tmp_path / "prolog", {"bo.pl": f"search(_, _) :- see('{outside}')."})
    for graded_class in (check_class(python, caves=2), check_class(prolog, repair="off")):
        [report] = graded_class.reports
        assert (report.review[:23], report.mark_stands) == ("confinement stopped it:", False)


def test_an_adjustment_may_use_the_gradebooks_name(tmp_path):
    book = 'Student,ID,Section,Lab (5)\nPoints Possible,,,20\n"Li, Zoë",1,A,\n"Yu, Bo",2,A,\n'
    written(tmp_path, {"book.csv": book, "a.csv": "Zoë Li,-1"})
    path = zip_file(tmp_path / "d.zip", download("canvas", PUPILS[:2]))
    options = {"gradebook": Gradebook(tmp_path / "book.csv"), "adjust": tmp_path / "a.csv"}
    assert marks(path, **options) == [("Li, Zoë", 75), ("Yu, Bo", 50)]


def test_namesakes_on_canvas_each_get_their_own_name(tmp_path):
    book = 'Student,ID,Lab (5)\nPoints Possible,,20\n"Li, An",1,\n"Li, An",2,\n"Lia, N",3,\n'
    gradebook = Gradebook(written(tmp_path, {"book.csv": book}) / "book.csv")
    path = zip_file(tmp_path / "d.zip", {f"lian_{n}_50{n}_w.pl": agent() for n in (1, 2, 3)})
    reports = graded(path, gradebook=gradebook).reports
    assert [(report.student, report.same_as) for report in reports] == [
        ("Li, An", ("Li, An (2)", "Lia, N")),
        ("Li, An", ("Li, An (1)", "Lia, N")),
        ("Lia, N", ("Li, An (1)", "Li, An (2)")),
    ]
