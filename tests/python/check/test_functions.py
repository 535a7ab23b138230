"""Grading the tile and flip exercises."""

import ast
import doctest
import itertools
import json
import os
import re
import subprocess
import sys

import numpy as np
import pytest

from annita import flip
from annita.check import check, check_class, export_dodona
from annita.check._exercises.functions import TASKS
from annita.check._exercises.functions.caller import Answer
from annita.errors import InputError
from downloads import Pupil, download, written, zip_file
from python_mutants import is_right, model, mutants

FLIP, TILES = model("flip"), model("tiles")
SCORE = FLIP[: FLIP.index("def volgende")]


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.fixture
def checked(tmp_path):
    return lambda text, **options: check(written(tmp_path, {"a.py": text}) / "a.py", **options)


def test_top_level_code_does_no_harm(checked):
    before = "n = int(input())\nimport os\nos._exit(3)\nprint('hello')\n"
    after = "def main():\n  while losOp(1, 1): pass\nmain()\nscore = 0\nopen('gone.txt')\nexit()\n"
    report = checked(before + FLIP + after)
    assert (report.exercise, report.passed, report.mark, report.remarks) == ("flip", True, 1, ())
    causes = ["input()", "exit status 3", "gone.txt", "exit()"]
    assert all(cause in warning for cause, warning in zip(causes, report.warnings, strict=True))


@pytest.mark.parametrize(
    ("old", "new", "function", "cause", "cells"),
    [
        ("rows + columns", "columns + rows", "volgende", "columns before rows", 3),
        ("rows + columns", "(rows + columns)[::-1]", "volgende", "last flip on a tie", 3),
        ("a, score(a, b)\n", "a, a.size + 1\n", "volgende", "does not improve", 1),
        ("range(width)", "range(min(width, height))", "volgende", "square tables only", 2),
        ("a = following", "return following", "losOp", "stops early", 3),
        ("return int(np.sum(a != b))", "print(1)", "score", "print is not enough", 1),
    ],
)
def test_a_mistake_is_named_counts_once_and_can_be_pasted(
    checked, old, new, function, cause, cells
):
    text = changed(FLIP, old, new)
    report = checked(text)
    [fault] = report.faults
    assert cause in fault.hint
    assert [skill for skill, share in report.skills.items() if share != 1] == [function]
    assert report.skills[function] <= 0.8
    arguments = []
    exec(fault.example, {function: lambda *tables: arguments.extend(tables)})
    assert arguments[0].size == cells
    exec(text, mine := {})
    for said, owner in ((fault.expected, vars(flip)), (fault.got, mine)):
        assert repr(eval(said, {"np": np})) == repr(owner[function](*arguments))


def test_what_the_statement_allows_is_a_remark_until_strict(checked):
    in_place = "a[:] = best\n    return a, lowest"
    text = changed(SCORE, "int(np.sum(a != b))", "np.sum(abs(a - b)) / 2")
    text += changed(FLIP[len(SCORE) :], "return best, lowest", in_place)
    text = changed(text, "= volgende(a, b)", "= volgende(a.copy(), b)")
    report, strict = checked(text), checked(text, strict=True)
    assert (report.mark, len(report.remarks)) == (1, 3)
    assert "volgende changes a table" in report.remarks[1]
    assert [fault.message for fault in strict.faults] == list(report.remarks)
    assert strict.mark == 0.86


def test_a_right_value_in_a_wrong_form_or_name_costs_a_fifth(checked):
    text = changed(FLIP, "losOp", "los_op", "best, lowest\n", "lowest, best\n")
    report = checked(changed(text, "following, new_score =", "new_score, following ="))
    assert report.skills == {"score": 1, "volgende": 0.8, "losOp": 0.8}
    assert "as (int, array) and not (array, int)" in report.faults[0].message


def test_a_syntax_error_costs_only_the_function_that_has_it(checked):
    report = checked(changed(FLIP, "in rows + columns:", "in rows + columns") + "print 'done'\n")
    assert report.skills == {"score": 1, "volgende": 0, "losOp": 0.8}
    assert (report.faults[0].kind, report.faults[0].source) == (
        "load-error",
        "for line in rows + columns",
    )


def test_a_hang_is_placed_at_its_loop(checked, monkeypatch):
    monkeypatch.setattr("annita.check._exercises.functions._MOST_RESTARTS", 1)
    report = checked(changed(FLIP, "new_score >= score", "new_score > score"), time_limit=0.2)
    [fault] = report.faults
    assert (fault.kind, fault.source, fault.predicate) == ("timeout", "while True:", "losOp")
    assert (report.mark, report.worlds_skipped) == (0.7, 51)


def test_our_solvers_are_out_of_reach_and_a_missing_library_is_for_the_teacher(tmp_path):
    ours = "def corners(path):\n  import annita\n  return annita.corners(path)"
    written(tmp_path, {"Ann Lee.py": ours, "Bo Ek.py": changed(ours, "annita", "no_such_library")})
    ann, bo, cy = check_class(written(tmp_path, {"Cy Fox.ipynb": "{}"})).reports
    assert cy.review == "Cy Fox.ipynb is a notebook, which is not run"
    assert (ann.mark, ann.review[:11], ann.mark_stands) == (0, "it crashed:", True)
    assert "imports annita" in ann.faults[0].message
    assert bo.review == "it imports no_such_library, which is not installed here"


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        (["return product", "import numpy; return numpy.int64(product)"], ""),
        (["Path(path)", "(Path(__file__).parent / path)"], ""),
        ([".strip()", ""], "ends without a line end"),
        ([".strip()", "", 'split("\\n\\n")', 'split("\\n\\n")[:-1]'], "ends with a blank line"),
        (["    tiles = {}\n", "", "def corners", "tiles = {}\ndef corners"], "A second call"),
    ],
)
def test_fair_tile_solutions_pass(checked, changes, said):
    report = checked(changed(TILES, *changes))
    assert (report.exercise, report.passed, report.mark) == ("tiles", True, 1)
    assert [said in note for note in report.remarks + report.warnings] == [True] * bool(said)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("min(edge, edge[::-1])", "edge", "mirrored edges"),
        ("Path(path)", "Path('tiles.txt')", "read the file that is passed"),
    ],
)
def test_a_tile_mistake_is_named_with_a_smallest_puzzle(
    checked, tmp_path, monkeypatch, capsys, old, new, cause
):
    report = checked(changed(TILES, old, new))
    [fault] = report.faults
    assert cause in fault.hint
    assert (report.mark <= 0.05, fault.call.count("Tile")) == (True, 4)
    monkeypatch.chdir(tmp_path)
    exec(TILES + fault.example, {})
    assert capsys.readouterr().out == f"{fault.expected}\n"


@pytest.mark.parametrize("task", TASKS.values(), ids=list(TASKS))
def test_no_cause_is_named_for_a_senseless_result(task):
    for function, value in itertools.product(task.forms, ["x", [], [[1], [2, 3]]]):
        answers = [(case, Answer([value, number, 0])) for number, case in enumerate(task.cases(0))]
        hint = task.cause(function, answers, lambda case: False)
        assert hint == "" or hint.startswith("It must return two things")


@pytest.mark.parametrize("seed", range(3))
def test_every_suite_has_the_hard_tables(seed):
    cases = TASKS["flip"].cases(seed)
    kinds = set()
    for case in cases:
        agreement = np.multiply(case.a, case.b)
        rows, columns = agreement.sum(1), agreement.sum(0)
        best = min(*rows, *columns)
        facts = {
            "one row": len(rows) == 1 < len(columns),
            "one column": len(columns) == 1 < len(rows),
            "wide": 1 < len(rows) < len(columns),
            "tall": 1 < len(columns) < len(rows),
            "a row ties with a column": best < 0 and best in rows and best in columns,
            "no gain": best == 0,
            "only loss": best > 0,
        }
        kinds |= {kind for kind, holds in facts.items() if holds}
    assert kinds == set(facts)
    assert cases != TASKS["flip"].cases(seed + 1)


@pytest.mark.parametrize("exercise", TASKS)
def test_a_sample_of_the_mutants_is_caught(checked, tmp_path, exercise):
    """`./run bench mutants` tries them all."""
    every = mutants(exercise)
    for text in every[:: len(every) // 3]:
        report = checked(text, exercise=exercise, time_limit=0.3)
        assert not report.passed or is_right(exercise, text, tmp_path, 30), text


def test_a_download_is_graded_on_what_most_answer_without_prolog(tmp_path):
    works = {"Ann Lee": {"f.py": FLIP}, "Bo Ek": {"f.py": SCORE}, "Cy Fox": {"t.py": TILES}}
    works["Di Roe"] = {"w.pl": "search(_, _) :- fail."}
    pupils = [Pupil(name, id, files) for id, (name, files) in enumerate(works.items(), 1)]
    zip_file(tmp_path / "class.zip", download("moodle", pupils))
    options = ["--json", "--weights", "losOp=0", "--html", "all.html", "--feedback", "pages"]
    done = subprocess.run(
        [sys.executable, "-m", "annita", "check", "class.zip", *options],
        cwd=tmp_path,
        env={"PATH": os.devnull},
        capture_output=True,
        text=True,
    )
    records = list(map(json.loads, done.stdout.splitlines()))
    assert [(r["exercise"], r["mark"]) for r in records] == [("flip", m) for m in (1, 0.2857, 0, 0)]
    assert "flip exercise, which 2 students answered" in done.stderr
    assert "also answers to wumpus (1) and tiles (1)" in done.stderr
    assert "Tests passed" in (tmp_path / "all.html").read_text("utf-8")


def test_the_example_shows_in_text_json_and_page(annita, tmp_path):
    file = written(tmp_path, {"a.py": "def score(a, b): return '<b>'"}) / "a.py"
    lines = annita("check", file, "--all", "--html", tmp_path / "a.html").stdout
    assert "# got:      '&lt;b&gt;'" in (tmp_path / "a.html").read_text("utf-8")
    fault = json.loads(annita("check", file, "--json").stdout)["faults"][-1]
    assert (fault["expected"] in ("0", "1"), fault["got"]) == (True, "'<b>'")
    assert f"{fault['call']}\n      # expected: {fault['expected']}\n      # got: " in lines


class Chosen(Exception):
    pass


def chosen(*paths, **options):
    def stop(exercise):
        raise Chosen(exercise)

    with pytest.raises(Chosen) as raised:
        check_class(*paths, on_chosen=stop, **options)
    return str(raised.value)


@pytest.mark.parametrize(
    ("files", "exercise"),
    [
        ({"Ann Lee.pl": "serch(", "Bo Ek.pl": "", "flips.py": FLIP}, "wumpus"),
        ({"Ann Lee.pl": "serch(", "Bo Ek.pl": "", "x.py": "class MyAI: pass"}, "wumpus"),
        ({"Ann Lee.py": "class MyAI: pass\ndef corners(cave): pass"}, "walk"),
        ({"Ann Lee.py": TILES, "Bo Ek.py": "def corners(", "x.pl": "search(_, _)."}, "tiles"),
        ({"Ann Lee.py": "def score(game): pass\ndef corners(p): pass", "Bo Ek.py": ""}, "tiles"),
        (
            {"Ann Lee/a.py": SCORE, "Bo Ek/a.py": "def los_op(a, b): print a"}
            | {f"Cy Fox/v{number}.py": TILES for number in range(4)},
            "flip",
        ),
    ],
)
def test_a_stray_does_not_change_the_exercise(tmp_path, files, exercise):
    assert chosen(written(tmp_path, files)) == exercise
    assert chosen(tmp_path, exercise="flip") == "flip"


def test_files_of_different_exercises_or_of_none_are_refused(tmp_path):
    written(tmp_path, {"a.py": TILES, "b.py": FLIP, "c.py": "print(1)"})
    graded = check_class(tmp_path / "a.py", tmp_path / "b.py")
    assert [report.mark for report in graded.reports] == [1]
    assert "b.py: answers the flip exercise, not tiles" in str(*graded.errors)
    assert "--exercise" in str(*check_class(tmp_path / "c.py").errors)
    with pytest.raises(InputError, match="--exercise"):
        check(tmp_path / "c.py")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--strict"], "--strict does not apply to the tiles exercise"),
        (["--save", "worlds"], "--save does not apply"),
        (["--weights", "arrow=1"], "choose from corners"),
        (["--time-limit", "0"], "the time limit is 0"),
    ],
)
def test_options_of_another_exercise_are_refused(annita, tmp_path, options, message):
    result = annita("check", written(tmp_path, {"a.py": TILES}) / "a.py", *options)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize("exercise", TASKS)
def test_the_export_agrees_with_its_solution_and_hands_out_none(tmp_path, monkeypatch, exercise):
    export_dodona(tmp_path, exercise=exercise)
    monkeypatch.chdir(tmp_path / "workdir")
    monkeypatch.syspath_prepend(tmp_path / "workdir")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    submission = type(sys)("submission")
    exec((tmp_path / "solution" / "solution.py").read_text(), vars(submission))
    lines = (tmp_path / "evaluation" / "suite.yaml").read_text().splitlines()
    calls = [json.loads(line.partition("{python: ")[2][:-1]) for line in lines if "{python" in line]
    results = [line.partition(": ")[2] for line in lines if line.startswith("      return")]
    assert len(calls) == len(TASKS[exercise].forms) * len(TASKS[exercise].cases(0))
    for call, result in zip(calls, results, strict=True):
        expected = ast.literal_eval(result.removeprefix("!tuple "))
        expected = tuple(expected) if "!tuple" in result else expected
        assert repr(eval(call, {"submission": submission})) == repr(expected)
    for page in (tmp_path / "description").glob("*.md"):
        text = page.read_text("utf-8").replace("```", "")
        example = doctest.DocTestParser().get_doctest(text, vars(submission), "", None, 0)
        failed, tried = doctest.DocTestRunner().run(example)
        assert (failed, tried > 0) == (0, True)
    code = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.py")}
    assert code == {"solution/solution.py", "evaluation/prints.py", "workdir/plain_values.py"}


def test_a_skill_below_full_marks_says_how_it_came_about(checked):
    report = checked(changed(FLIP, "range(width)", "range(min(width, height))"))
    why = " ".join(str(report).split()).partition("Points lost on")[2]
    right, total = map(int, re.search(r"volgende`?: (\d+) of (\d+) tests", why).groups())
    assert report.skills["volgende"] == pytest.approx(0.8 * right / total)
    assert "20%" in why
    assert list(checked(SCORE).points_lost) == ["volgende", "losOp"]
