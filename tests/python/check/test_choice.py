"""Which exercise a submission answers, and which of its files are run."""

import pytest

from annita import InputError
from annita.check import check, check_class
from annita.check._intake import intake
from downloads import agent, written
from fixtures import SOLUTION

WALKER = "init_agent.\nrun_agent(P, A) :- search(P, A).\nsearch(_, climb) :- true.\n"
STARTER = "import Action\ndef PyAgent_Process(*signs):\n    return Action.GOFORWARD\n"


@pytest.mark.usefixtures("short_suite")
def test_the_entry_that_works_counts(tmp_path):
    head, helpers = SOLUTION.read_text("utf-8").split("% A cell is safe")
    files = {"zoek.pl": head, "main.pl": f":- consult(zoek).\n%{helpers}"}
    [report] = check_class(written(tmp_path / "Ann Lee", files)).reports
    assert (report.mark, report.agent[-7:], report.notes) == (1, "main.pl", ())


@pytest.mark.parametrize(
    ("files", "exercise", "entries", "review"),
    [
        ({"w.pl": WALKER}, "walk", ["w.pl"], ""),
        ({"w.pl": f"{WALKER}look(C, S) :- query(C, S)."}, "wumpus", ["w.pl"], ""),
        (
            {
                "go.pl": "run_agent(P, A) :- my(P, A).",
                "my.pl": "my(_, a).",
                "test.pl": ":- [go, my].",
            },
            *("walk", ["go.pl", "test.pl"], ""),
        ),
        (
            {"PyAgent.py": STARTER, "Action.py": "GOFORWARD = 0", "Agent.cc": "//"},
            *("walk", ["PyAgent.py"], "Agent.cc is in C++ and was not run"),
        ),
        ({"t.py": "def corners(p): pass", "notes.pl": "x."}, "tiles", ["t.py"], ""),
        ({"w.pl": agent(), "plot.js": ""}, "wumpus", ["w.pl"], ""),
        ({"w.hs": "", "notes.pdf": ""}, "wumpus", [], "w.hs is in Haskell and was not run"),
    ],
)
def test_what_is_run(tmp_path, files, exercise, entries, review):
    with intake([written(tmp_path / "Ann Lee", files)]) as roll:
        [ann] = roll.students
    assert (roll.exercise, ann.review) == (exercise, review)
    assert [program.own_entry for program in ann.programs] == entries


@pytest.mark.parametrize(
    ("name", "message"),
    [("MyAI.java", "Java is not run"), ("mine.py", "has none of the functions")],
)
def test_a_file_that_cannot_be_graded_is_refused(annita, tmp_path, name, message):
    file = written(tmp_path, {name: "class MyAI: pass" * name.endswith("java")}) / name
    result = annita("check", file, "-n", 5)
    assert (result.exit_code, message in result.stderr) == (2, True)
    with pytest.raises(InputError, match=message):
        check(file)
