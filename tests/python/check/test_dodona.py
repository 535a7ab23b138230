"""The exported exercise, loaded the way Dodona's Prolog judge loads a `.simple.pl` test."""

import json
import re
import shutil
import subprocess

import pytest

from annita import InputError
from annita.check import export_dodona
from fixtures import AGENTS, PROLOG, SOLUTION

# Like the judge's own, it prints every error, caught or not.
CHECKER = """:- module(dodonacheck, [dotests/0]).
user:prolog_exception_hook(error(E, C), error(E, C), _, _) :- print_message(error, E).
dotests.
"""


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercise")
    export_dodona(folder)
    return folder


def judge(exercise, submission, scratch, tabs="*"):
    """Each test's group and result. The judge rejects any output, and a missing result."""
    root = shutil.copytree(exercise, scratch / "run")
    (root / "checker.pl").write_text(CHECKER)
    (root / "submission").mkdir()
    source = shutil.copy(submission, root / "submission" / "source")
    results = []
    for tab in root.glob(f"evaluation/worlds {tabs}.simple.pl"):
        first = re.search(r'^%- consult public (".*")\.$', tab.read_text(), re.MULTILINE)[1]
        script = tab.with_name(f"{tab.name}.extended.pl")
        script.write_text(
            f':- consult({first}).\n:- use_module("{root.as_posix()}/checker.pl").\n'
            f':- consult("{source.as_posix()}").\n:- use_module("{tab.as_posix()}").\n'
        )
        child = subprocess.run(
            ["swipl", "-f", "none", "-t", "dodonacheck:dotests", "-q", "--signals=no", script],
            cwd=root / "workdir",
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=60,
        )
        assert (child.stdout, child.stderr) == (b"", b"")
        for group in json.loads((root / "workdir" / "result.json").read_text("utf-8")):
            results += [
                (group["name"], t["got"], t["got"] == t["expected"]) for t in group["result"]
            ]
    return results


def faults(results):
    return {name: got for name, got, accepted in results if not accepted}


def test_the_folder(exercise):
    config = json.loads((exercise / "config.json").read_text())
    assert (config["programming_language"], config["evaluation"]["handler"]) == ("prolog", "prolog")
    for language in ("nl", "en"):
        assert config["description"]["names"][language]
        description = exercise / "description" / f"description.{language}.md"
        assert "(media/grid.pl)" in description.read_text("utf-8")
    assert (exercise / "description/media/grid.pl").read_text() == (PROLOG / "grid.pl").read_text()


def test_the_export_has_no_solver(exercise):
    names = {path.stem for path in exercise.glob("[ew]*/**/*.pl")}
    assert "audit" in names
    assert not names & {"search", "strategy", "agenda", "gamble", "solution", "odds", "cave_file"}


def test_the_solution_passes_every_world(exercise, tmp_path):
    results = judge(exercise, exercise / "solution/solution.pl", tmp_path)
    assert len(results) >= 35
    assert faults(results) == {}


@pytest.mark.parametrize("name", ["correct/database", "correct/reasoner", "cases/literal-method"])
def test_printing_choice_points_and_the_bare_method_pass(exercise, tmp_path, name):
    results = judge(exercise, AGENTS / f"{name}.pl", tmp_path, "1")
    assert (len(results), faults(results)) == (13, {})


def test_a_module_need_not_export(exercise, tmp_path):
    (tmp_path / "mine.pl").write_text(f":- module(mine, []).\n{SOLUTION.read_text()}")
    assert faults(judge(exercise, tmp_path / "mine.pl", tmp_path, "1")) == {}


@pytest.mark.parametrize(
    "name",
    [
        "unsafe",
        "early-shot",
        "wrong-target",
        "second-shot",
        "gave-up",
        "wrong-answer",
        "error.halt",
    ],
)
def test_a_fault_is_named(exercise, tmp_path, name):
    method = (AGENTS / "faulty" / "shared" / "method.pl").read_text()
    text = (AGENTS / "faulty" / f"{name}.pl").read_text()
    (tmp_path / "mine.pl").write_text(text.replace(':- include("shared/method.pl").', method))
    tabs = "[34]" if name == "second-shot" else "[12]"  # half of them, to save time
    found = faults(judge(exercise, tmp_path / "mine.pl", tmp_path, tabs))
    kind = name.split(".")[0]
    assert list(found) == [kind]
    assert found[kind].startswith(f"{kind}: It ")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ((AGENTS / "cases" / "calls-our-solver.pl").read_text(), "Unknown procedure"),
        ((AGENTS / "cases" / "halts-while-loading.pl").read_text(), "halt while it was loading"),
        (":- halt.", "halt while it was loading"),
        ("search(_, _) :- repeat, fail.", "It gave no answer within 1.5 s.\nAt source:1"),
    ],
    ids=["solver", "main", "halt", "loop"],
)
def test_what_would_fool_or_stall_the_judge_is_rejected(exercise, tmp_path, text, said):
    (tmp_path / "mine.pl").write_text(text)
    [got] = faults(judge(exercise, tmp_path / "mine.pl", tmp_path, "1")).values()
    assert said in got


def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path):
    (tmp_path / "solution").mkdir()
    (tmp_path / "solution" / "solution.pl").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        export_dodona(tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["solution", "solution.pl"]
    export_dodona(tmp_path, overwrite=True)
    assert (tmp_path / "solution" / "solution.pl").read_text() == SOLUTION.read_text()
