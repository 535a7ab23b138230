"""The exported exercise, loaded the way Dodona's Prolog judge loads it."""

import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from annita import InputError
from annita.check import export_dodona
from fixtures import AGENTS, PROLOG, SOLUTION

# What plunit itself prints: dots in SWI-Prolog 9.0, a line for each test in 9.2.
PROGRESS = re.compile(r"\.*|% \[1/1\] \S+ \.+( passed \(.*\))?")


@pytest.fixture(scope="module")
def exercise(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercise")
    export_dodona(folder)
    return folder


def judge(exercise, submission, scratch, only=None):
    """What each block prints in a fresh swipl. The judge accepts a block that prints nothing."""
    blocks = {}
    for tab in exercise.glob("evaluation/*.unit.pl"):
        text = tab.read_text()
        for block in re.finditer(r":- begin_tests\((\w+)\).*?:- end_tests\(\1\)\.\n", text, re.S):
            head = text[: text.index(":- begin_tests")]
            blocks[block[1]] = f':- consult("{submission}").\n{head}{block[0]}'

    def printed(name):
        (scratch / f"{name}.pl").write_text(blocks[name])
        options = ["-f", "none", "-q", "--stack-limit=256m", "-t", "run_tests"]
        child = subprocess.run(
            ["swipl", *options, "-s", scratch / f"{name}.pl"],
            cwd=exercise / "workdir",
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=60,
        )
        return "".join(line for line in child.stdout.splitlines() if not PROGRESS.fullmatch(line))

    with ThreadPoolExecutor(2) as pool:
        return dict(zip(only or blocks, pool.map(printed, only or blocks), strict=True))


def test_the_folder(exercise):
    config = json.loads((exercise / "config.json").read_text())
    assert (config["programming_language"], config["evaluation"]["handler"]) == ("prolog", "prolog")
    for language in ("nl", "en"):
        assert config["description"]["names"][language]
        description = exercise / "description" / f"description.{language}.md"
        assert "(media/grid.pl)" in description.read_text("utf-8")
    assert (exercise / "description/media/grid.pl").read_text() == (PROLOG / "grid.pl").read_text()


def test_the_solution_passes_every_block(exercise, tmp_path):
    results = judge(exercise, shutil.copy(exercise / "solution/solution.pl", tmp_path), tmp_path)
    assert len(results) >= 35
    assert set(results.values()) == {""}


@pytest.mark.parametrize("name", ["database", "reasoner"])
def test_printing_and_choice_points_pass(exercise, tmp_path, name):
    submission = shutil.copy(AGENTS / "correct" / f"{name}.pl", tmp_path)
    assert judge(exercise, submission, tmp_path, ["hit", "no_gold"]) == {"hit": "", "no_gold": ""}


def test_a_module_need_not_export(exercise, tmp_path):
    (tmp_path / "mine.pl").write_text(f":- module(mine, []).\n{SOLUTION.read_text()}")
    assert judge(exercise, tmp_path / "mine.pl", tmp_path, ["hit"]) == {"hit": ""}


@pytest.mark.parametrize(
    ("name", "block"),
    [
        ("unsafe", "hit"),
        ("early-shot", "late_shot"),
        ("wrong-target", "stench_both_sides"),
        ("second-shot", "miss_then_stuck"),
        ("gave-up", "hit"),
        ("wrong-answer", "example"),
        ("error", "walled_in"),
        ("error.halt", "walled_in"),
    ],
)
def test_a_fault_is_named(exercise, tmp_path, name, block):
    results = judge(exercise, AGENTS / "faulty" / f"{name}.pl", tmp_path, [block])
    assert f"ERROR: {name.split('.')[0]}: It " in results[block]


def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path):
    (tmp_path / "solution").mkdir()
    (tmp_path / "solution" / "solution.pl").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        export_dodona(tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["solution", "solution.pl"]
    export_dodona(tmp_path, overwrite=True)
    assert (tmp_path / "solution" / "solution.pl").read_text() == SOLUTION.read_text()
