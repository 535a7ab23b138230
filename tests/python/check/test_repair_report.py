"""A repair in the report and in the mark, whatever the search for it does."""

import json
import subprocess

import pytest

from annita import InputError
from annita.check import Fault, Repair, Report, check, check_class
from annita.check._exercises import WEIGHTS
from annita.draw import report_page
from browsing import program
from downloads import written
from fixtures import AGENTS

BROKEN = "a.\r\nb.\r\nsearch(_, _) :- wrong.\r\n"
HUNKS = "@@ -1,3 +1,3 @@\n a.\r\n b.\r\n-search(_, _) :- wrong.\r\n+search(_, _) :- mended.\r\n"


@pytest.fixture
def searches(monkeypatch):
    """The files that were searched for a repair, by a grader that knows one."""
    searched = []

    def grade(agent, seed, strict, worlds, repair=False, on_repair=None):
        text = agent.path.read_text()
        if "wrong" not in text:
            return Report(agent.name, 9, 9, (), skills=dict.fromkeys(WEIGHTS, 1.0))
        searched.extend([text] if repair else [])
        faults, skills = (Fault("gave-up", "It gave up.", ""),), dict.fromkeys(WEIGHTS, 0.25)
        found = Repair(1, (3,), HUNKS) if repair else None
        return Report(agent.name, 9, 2, faults, skills=skills, repair=found)

    monkeypatch.setattr("annita.check._exercises.grade", grade)
    return searched


@pytest.fixture
def mine(tmp_path, monkeypatch, searches):
    monkeypatch.chdir(written(tmp_path, {"my agent.pl": BROKEN}))
    return "my agent.pl"


def test_a_report_starts_with_the_edit_and_ends_with_how_the_mark_arose(annita, mine):
    result = annita("check", mine, "--out-of", 20)
    lines = [line.strip() for line in result.stdout.splitlines()]
    assert lines[:6] == [
        "my agent.pl: failed in 7 of 9 worlds",
        "1 edit at line 3 would mend it:",
        "b.",
        "- search(_, _) :- wrong.",
        "+ search(_, _) :- mended.",
        "With this change it passes every world.",
    ]
    assert (result.exit_code, lines[-2][:14]) == (1, "Mark: 16 of 20")
    assert lines[-1] == "It earns the higher of 5 for its skills, and 20 less 4 for each edit."


def test_patch_applies_the_diff(annita, mine, tmp_path):
    record = json.loads(annita("check", mine, "--json").stdout)
    assert (record["repair"]["edits"], record["repair"]["lines"]) == (1, [3])
    assert (record["passed"], record["mark"], record["skill_mark"]) == (False, 0.8, 0.25)
    command = [program("patch", "patch"), "--binary", "-p0"]
    subprocess.run(command, input=record["repair"]["diff"].encode(), check=True)
    assert (tmp_path / mine).read_bytes() == BROKEN.replace("wrong", "mended").encode()


@pytest.mark.parametrize(
    ("options", "mark", "shows"),
    [
        ({}, 0.8, ["line 3", "mended"]),
        ({"edit_cost": 0.05}, 0.95, ["line 3", "mended"]),
        ({"edit_cost": 0.9}, 0.25, ["line 3", "mended"]),
        ({"repair": "line"}, 0.8, ["line 3"]),
        ({"repair": "off"}, 0.25, []),
    ],
)
def test_the_teachers_options(mine, options, mark, shows):
    for report in (check(mine, **options), *check_class(mine, **options).reports):
        assert report.mark == mark
        for view in (str(report), report_page([report]), report_page([report, report])):
            assert [text for text in ("line 3", "mended") if text in view] == shows


@pytest.mark.parametrize("options", [{"edit_cost": 2}, {"edit_cost": float("nan")}, {"repair": 0}])
def test_bad_options(mine, options):
    with pytest.raises(InputError, match=r"an edit cannot cost|kind of repair"):
        check(mine, **options)


def test_no_repair_is_sought_beside_an_entry_file_that_passes(tmp_path, searches):
    files = {"ann/old.pl": f"{BROKEN}ann.", "ann/new.pl": "search(_, _).", "bo/a.pl": BROKEN}
    ann, bo = check_class(written(tmp_path, files | {"bo/b.pl": f"{BROKEN}bo."})).reports
    assert (ann.mark, bo.mark, len(searches)) == (1, 0.8, 2)
    assert bo.repair.diff.startswith(f"--- {bo.agent}")


@pytest.mark.usefixtures("short_suite")
def test_all_but_the_first_fault_get_a_line_each():
    [fault] = check(AGENTS / "faulty" / "unsafe.pl", repair="off").faults
    asides = ("Long words, " * 30,) * 9
    report = Report("w.pl", 9, 0, (fault,) * 3, asides[:1], remarks=asides[:1], mark=0)
    lines = str(report).splitlines()
    assert len(lines) <= 32
    assert [line.split(":")[0].strip() for line in lines[-6:-2]] == [
        *("unsafe", "unsafe", "warning", "remark")
    ]
    assert (str(report).count("Hint:"), report.text(full=True).count("Hint:")) == (1, 3)
