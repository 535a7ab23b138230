"""Grading a class: each program once, each student apart, and our faults never theirs."""

import re
import shutil

import pytest

from annita import InputError, SetupError
from annita.check import Report, check_all
from downloads import agent, graded, marks, read_only_grade, written
from fixtures import SOLUTION


def test_a_batch_goes_on_past_bad_paths(tmp_path):
    (tmp_path / "ann").mkdir()
    (tmp_path / "bob.pl").write_bytes(bytes(range(256)))
    errors = []
    reports = check_all(tmp_path / "none.pl", tmp_path, tmp_path / "ann", on_error=errors.append)
    assert [[fault.kind for fault in report.faults] for report in reports] == [["load-error"]] * 2
    assert [error.cause for error in errors] == [
        "no such file",
        "the folder has no files",
    ]
    with pytest.raises(InputError, match="no such file"):
        check_all(tmp_path / "none.pl")


def test_identical_work_is_graded_once_under_each_students_own_name(tmp_path):
    calls, told = [], []

    def grade(file, folder, name):
        calls.append(name)
        return read_only_grade(file, folder, name)

    broken = "search(_, _)."
    files = {"ann.pl": broken, "bob.pl": broken, "cy/w.pl": broken, "cy/report.pdf": "mine"}
    for name in ("di", "ed"):
        files |= {f"{name}/w.pl": agent(100, "kb"), f"{name}/kb.pl": f"{name}."}
    result = graded(written(tmp_path, files), grade=grade, progress=lambda *at: told.append(at))
    assert (len(calls), told[0], told[-1]) == (3, (0, 5), (5, 5))
    assert [report.faults[0].message for report in result.reports[:3]] == [
        f"{name} does not load, see {name}:1." for name in ("ann.pl", "bob.pl", "w.pl")
    ]


@pytest.mark.parametrize("pattern", [".", "*.pl"])
def test_a_student_is_given_nothing_of_a_classmate(tmp_path, pattern):
    seen = {}

    def grade(file, folder, name):
        score = re.search(r"score\((\d+)", file.read_text())[1]
        seen[score] = sorted(path.name for path in folder.rglob("*.*") if path != file)
        return read_only_grade(file, folder, name)

    files = {
        "ann.pl": agent(90, "kb"),
        "kb.pl": "k.",
        "bob.pl": agent(80, "ann"),
        "cy.pl": agent(70, "'di/part'"),
        "di/w.pl": agent(60, "part"),
        "di/part.pl": "p.",
        "ed.pl": agent(50, "solution"),
        "solution.pl": agent(100),
    }
    written(tmp_path, files)
    graded(*([tmp_path] if pattern == "." else tmp_path.glob(pattern)), grade=grade)
    assert [seen[score] for score in ("90", "80", "70", "50")] == [["kb.pl"], [], [], []]


@pytest.mark.parametrize(
    ("line", "is_lent"),
    [
        ("t :- open('an.txt', read, _).", True),
        ('t :- open("./an.txt", read, _).', True),
        ('t :- open("{here}an.txt", read, _).', True),
        ('t :- open("%san.txt", read, _).', True),
        ("t :- open('jan.txt', read, _).", False),
        ("% t :- open('an.txt', read, _).", False),
        ("t. % as in an.txt", False),
        ("t :- expand_file_name('*.txt', _), open('jan.txt', read, _).", False),
    ],
)
def test_a_file_in_the_class_folder_is_either_lent_or_a_student(tmp_path, line, is_lent):
    files = {"bob.pl": agent(80), "jan.pl": agent(90) + line, "an.txt": "I was ill."}
    notes = {report.student: report.notes for report in graded(written(tmp_path, files)).reports}
    lent = {"bob": (), "jan": ("It loads an.txt from the class's folder.",)}
    assert notes == (lent if is_lent else {"an": (), "bob": (), "jan": ()})


@pytest.mark.parametrize(
    ("files", "owner"),
    [
        ({"run.pl": ":- ['src/main'].", "src/main.pl": agent(90)}, "src"),
        ({"eve.pl": ":- [kb].\nscore(90).", "kb.pl": agent(0, "eve")}, "eve"),
        ({"zoe.pl": ":- [kb].\nscore(90).", "kb.pl": agent(0, "zoe")}, "zoe"),
    ],
)
def test_a_program_keeps_a_row_unless_a_student_loads_it(tmp_path, files, owner):
    written(tmp_path, {"ann.pl": agent(70), "bob.pl": agent(80), **files})
    assert marks(tmp_path) == [("ann", 70), ("bob", 80), (owner, 90)]


@pytest.mark.usefixtures("short_suite")
def test_real_agents_in_parts_and_no_scratch_path_in_a_message(tmp_path):
    head, body = SOLUTION.read_text().split("% A cell is safe")
    files = {
        "ann/src/main.pl": f":- consult('../lib/Rules').\n{head}",
        "ann/lib/rules.pl": f"%{body}",
        "bob.pl": ":- consult(cy).\nsearch(N, P) :- explore(N, [], [], ready, P).",
        "cy.pl": "explore(_, _, _, _, _).\nsearch(_, _) :- source_file(search(_,_), F), throw(F).",
    }
    ann, bob, cy = check_all(written(tmp_path, files))
    assert (ann.passed, ann.mark, ann.agent) == (True, 1, str(tmp_path / "ann/src/main.pl"))
    assert [report.faults[0].kind for report in (bob, cy)] == ["load-error", "error"]
    assert "cy.pl" in cy.faults[0].message
    assert cy.faults[0].run.player.name == str(tmp_path / "cy.pl")
    assert "annita-" not in repr([vars(each) for each in (bob, cy, cy.faults[0].run)])


def test_a_fault_of_ours_gives_no_mark_and_loses_nobody(tmp_path):
    errors = {agent(70): 1, agent(71): 9, agent(72): 0}

    def grade(file, folder, name):
        errors[file.read_text()] -= 1
        if errors[file.read_text()] >= 0:
            raise SetupError("the disk is full")
        return read_only_grade(file, folder, name)

    written(tmp_path, dict(zip(["ann.pl", "bob.pl", "cy.pl"], errors, strict=True)))
    reports = graded(tmp_path, grade=grade).reports
    assert [(r.student, r.mark, r.error, r.passed) for r in reports] == [
        *(("ann", 0.7, None, False), ("bob", None, "the disk is full", False)),
        ("cy", 0.72, None, False),
    ]
    errors = dict.fromkeys(errors, 9)
    with pytest.raises(SetupError, match="the disk is full"):
        graded(tmp_path, grade=grade)


def test_a_bug_of_ours_costs_only_one_student_a_mark(tmp_path, monkeypatch):
    def grade(file, folder, name):
        return {}["bug"] if "70" in file.read_text() else read_only_grade(file, folder, name)

    monkeypatch.setattr(
        "annita.check._intake.work.shape_of", lambda _, text: 1 / ("71" not in text)
    )
    written(tmp_path, {"ann.pl": agent(70), "bob.pl": agent(71), "cy.pl": agent(72)})
    ann, bob, cy = graded(tmp_path, grade=grade).reports
    assert (ann.mark, bob.mark, cy.mark) == (None, None, 0.72)
    assert ann.error.startswith("Annita failed with KeyError('bug'), at test_class.py:")
    assert "ZeroDivisionError" in bob.error


def test_each_row_says_what_was_handed_in_instead(tmp_path):
    files = {"ann.py": "def losOp(a, b): pass", "bob.ipynb": "{}", "cy.java": "", "di.pl": agent()}
    ann, bob, cy, _ = graded(written(tmp_path, files)).reports
    assert (ann.review, ann.notes) == ("ann.py answers the flip exercise", (f"{ann.review}.",))
    assert cy.faults[0].message == "No Prolog program was handed in, only cy.java."
    _, bob, _, di = graded(tmp_path, exercise="flip").reports
    assert bob.review == "bob.ipynb is a notebook, which is not run"
    assert di.review == "di.pl answers the wumpus exercise"
    [error] = graded(written(tmp_path / "n", {"a.ipynb": "", "b.cpp": ""})).errors
    assert error.cause == "the folder has no Prolog files, only a.ipynb, b.cpp"


def test_no_room_to_copy_is_a_fault_of_ours(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", full)
    with pytest.raises(SetupError, match="no space left on device; make room"):
        graded(written(tmp_path, {"ann.pl": agent(), "bob.pl": agent(1)}))


def test_the_same_program_is_noted(tmp_path):
    original = SOLUTION.read_text()
    disguised = re.sub(r"%.*", "", original).replace("\n    ", " /* mine */\n\t")
    for old, new in {"explore": "verken", "Known": "K", "ready": "klaar", "visit": "ga"}.items():
        disguised = disguised.replace(old, new)
    files = {
        "ann.pl": original,
        "bob/wumpus.pl": disguised.replace('use_module("grid.pl")', "use_module(grid)"),
        "cy.pl": original.replace("Row - 1", "Row - 2"),
        "di.pl": original.replace("memberchk(no_breeze", "member(no_breeze"),
        "ed.pl": original.replace("append(Readings, Known", "append(Known, Readings"),
        "fay.pl": "",
        "gus.pl": "",
    }
    reports = graded(written(tmp_path, files)).reports
    assert [report.same_as for report in reports] == [("bob",), ("ann",), *[()] * 5]


def test_another_exercise_in_another_language(tmp_path):
    def grade(file, folder, name):
        return Report(name, 1, 1, (), skills={"all": len(list(folder.iterdir())) / 10})

    files = {
        "lian_1_11_MyAI-1.py": "import Agent\nimport paths\nclass MyAI: pass",
        "lian_1_12_paths-1.py": "",
        "lian_1_13_Agent.py": "@abstractmethod\ndef getAction(self): pass",
        "yubo_2_14_wumpus.hs": "",
    }
    written(tmp_path, files)
    assert marks(tmp_path, grade=grade, exercise="walk") == [("lian", 20), ("yubo", 0)]
    [fault] = graded(tmp_path, grade=grade, exercise="walk").reports[1].faults
    assert fault.message == "No Python or Prolog program was handed in, only wumpus.hs."
