"""The search for the edit that mends an agent, and the diff that shows it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from annita.check import check, check_class
from annita.check._exercises.diff import unified_hunks
from fixtures import AGENTS, PROLOG, swipl

pytestmark = pytest.mark.usefixtures("repairing")

RIGHT = (AGENTS / "attempts" / "stack.pl").read_text("utf-8")
# Its search takes about a tenth of the budget, which is enough to see progress.
SLOW_TO_FIND = ("X < N - 1", "X < N")
needs_patch = pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")


def attempt(folder, *changes, encoding="utf-8", newline="\n"):
    text = RIGHT
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    file = folder / "mine.pl"
    file.write_text(text, encoding, newline=newline)
    return file


def mistyped_near(folder, goal):
    """The first edit to be tried makes the agent call `goal`. A later one mends it."""
    start = "search(N, Answer) :-\n    "
    return attempt(folder, (start, f"spin :- {goal}.\n{start}spim, "))


def patched(file, diff):
    subprocess.run(["patch", "-s", "--binary", file], input=diff, check=True)
    return file.read_bytes()


@needs_patch
def test_one_edit_is_proved_and_applies_to_the_file_as_it_was_saved(tmp_path):
    comment = ("% Depth first,", "% Café: depth first,")
    saved = {"encoding": "cp1252", "newline": "\r\n"}
    right = attempt(tmp_path, comment, **saved).read_bytes()
    file = attempt(tmp_path, comment, ("explore(N, [(0,0)]", "explor(N, [(0,0)]"), **saved)
    before = file.read_bytes()
    report = check(file)
    assert (report.passed, report.mark, report.repair.lines) == (False, 0.8, (7,))
    assert [fault.hint for fault in report.faults] == [""]
    assert file.read_bytes() == before
    assert patched(file, report.repair.diff.encode()) == right


@pytest.mark.usefixtures("short_suite")
def test_two_mistakes_cost_two_edits_and_a_repeated_one_counts_once(tmp_path):
    file = attempt(tmp_path, ("% Depth", "// é€ Depth"), (" > 0", " >= 0"))
    repair = check(file).repair
    assert (repair.edits, repair.lines) == (2, (5, 40, 41))


def test_the_prompt_shows_it_first(tmp_path):
    file = attempt(tmp_path, ("Percepts, Cells),\n    min", "Percepts, Cells)\n    min"))
    said = swipl(f"\\+ check_agent('{file.as_posix()}')", PROLOG / "wumpus_check.pl").stdout
    assert said.splitlines()[:4] == [
        f"{file.as_posix()}: 1 edit at line 15 would mend it.",
        "    -     candidates(N, Visited, Percepts, Cells)",
        "    +     candidates(N, Visited, Percepts, Cells),",
        "With this change it passes every world.",
    ]


@pytest.mark.usefixtures("short_suite")
def test_a_claim_that_the_ordinary_check_refutes_is_no_repair(tmp_path):
    # In the search, candidates live in a module of another name.
    cheat = "search(N, Answer) :-\n    context_module(wumpus_candidate),\n"
    file = attempt(tmp_path, ("search(N, Answer) :-\n", cheat))
    file.rename(tmp_path / "rest.pl")
    file.write_text(":- use_module(rest).\n:- halt.\n")
    report = check(file)
    assert (report.repair, report.mark) == (None, 0)
    assert str(report).splitlines()[0].endswith("failed to load")


@pytest.mark.parametrize(
    "greedy",
    [
        "catch(( sleep(100), repeat, fail ), _, spin)",
        "length(_, 100_000_000)",
        "length(L, 100_000), repeat, assertz(kept(L)), fail",
        "numlist(1, 50, L), foldl([_, T, T-T]>>true, L, a, Huge), print(Huge), fail",
        "numlist(1, 50, L), foldl([_, T, T-T]>>true, L, a, Huge), format('~w', [Huge]), fail",
    ],
    ids=["loop", "stack", "memory", "print", "format"],
)
@pytest.mark.usefixtures("short_suite")
def test_a_candidate_without_bounds_does_not_stop_the_search(tmp_path, greedy):
    report = check(mistyped_near(tmp_path, greedy))
    assert "+    explore(N, [(0,0)]" in report.repair.diff


@pytest.mark.usefixtures("short_suite")
def test_a_search_that_crashes_is_listed_for_review(tmp_path):
    file = mistyped_near(tmp_path, "wumpus_isolation:end_process")
    [report] = check_class(file).reports
    assert (report.repair, report.mark_stands) == (None, False)
    assert "the mark may be too low" in report.review
    assert f"warning: {report.review}" in " ".join(str(report).split())


def test_a_search_counts_the_same_work_each_time(tmp_path):
    file = attempt(tmp_path, ("    append(", "    apend("))
    goal = f"""
        wumpus_suite:suite(0, Suite), findall(World-[], member(_-World, Suite), Tests),
        forall(between(1, 3, _),
               ( wumpus_repair:searched('{file.as_posix()}', search(Tests, 0, []), nonvar, [],
                                        claim(_, _, Spent)),
                 writeln(Spent)
               ))"""
    counts = swipl(" ".join(goal.split()), PROLOG / "wumpus_check.pl").stdout.split()
    assert (len(counts), len(set(counts))) == (3, 1)


def test_progress_rises_during_a_search(tmp_path):
    file, heard = attempt(tmp_path, SLOW_TO_FIND), []
    check_class(file, on_repair=lambda *n: heard.append(n))
    assert heard == sorted(heard)
    assert len(set(heard)) > 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("at_prompt", [False, True])
def test_progress_shows_only_on_a_terminal(tmp_path, at_prompt):
    attempt(tmp_path, ("    append(", "    apend("))
    prompt = ["swipl", "-g", "check_agent(mine)", "-t", "halt", PROLOG / "wumpus_check.pl"]
    command = prompt if at_prompt else [sys.executable, "-m", "annita", "check", "mine.pl"]
    options = {"cwd": tmp_path, "stdin": subprocess.DEVNULL, "env": os.environ | {"TERM": "xterm"}}
    piped = subprocess.run(command, capture_output=True, check=False, **options)
    assert b"would mend it" in piped.stdout
    assert b"Looking" not in piped.stdout + piped.stderr
    attempt(tmp_path, SLOW_TO_FIND)
    screen, terminal = os.openpty()
    progress, shown = re.compile(rb"Looking for an edit[^\r]*[1-9] ?%"), b""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal, **options) as child:
        os.close(terminal)
        with suppress(OSError):  # how Linux tells that the terminal has closed
            while not progress.search(shown) and (text := os.read(screen, 4096)):
                shown += text
        child.kill()
    os.close(screen)
    assert progress.search(shown)


@needs_patch
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("last", [[], [b""]])
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ((1, 1, ["x."]), [b"x.", b"b.", b"c."]),
        ((2, 1, []), [b"a.", b"c."]),
        ((3, 1, ["c.", "d."]), [b"a.", b"b.", b"c.", b"d."]),
    ],
)
def test_a_diff_keeps_the_file_as_it_was_saved(tmp_path, start, end, last, change, expected):
    file = tmp_path / "mine.pl"
    file.write_bytes(start + end.join([b"a.", b"b.", b"c.", *last]))
    diff = f"--- a\n+++ a\n{unified_hunks(file.read_bytes(), [change])}"
    assert patched(file, diff.encode()) == start + end.join(expected + last)


@pytest.mark.usefixtures("short_suite")
def test_a_slow_agent_passes_with_a_remark_unless_the_check_is_strict(tmp_path):
    wait = (
        "( N > 8 -> statistics(cputime, T), repeat, statistics(cputime, U), U > T + 0.4, ! ; true )"
    )
    file = attempt(tmp_path, ("search(N, Answer) :-\n", f"search(N, Answer) :-\n    {wait},\n"))
    report = check(file, time_limit=0.2)
    assert report.passed
    assert any("took more than 0.2 s" in remark for remark in report.remarks)
    strict = check(file, time_limit=0.2, strict=True, repair="off")
    assert "timeout" in [fault.kind for fault in strict.faults]


@pytest.mark.usefixtures("short_suite")
def test_a_file_that_plain_swipl_cannot_run_passes_with_warnings(tmp_path):
    changes = [("[search/2]", "[]"), (':- use_module("grid.pl").\n', "")]
    report = check(
        attempt(tmp_path, *changes, ("  query(", "  grid:query("), ("  shoot(", "  grid:shoot("))
    )
    assert report.passed
    assert ["load grid.pl" in report.warnings[0], "not export" in report.warnings[1]] == [True] * 2


@pytest.mark.parametrize(
    "directive", ["throw(oops)", "initialization(throw(oops))", "initialization(fail)"]
)
@pytest.mark.usefixtures("short_suite")
def test_an_error_while_loading_has_its_file_and_line(tmp_path, directive):
    (tmp_path / "mine.pl").write_text(f"search(_, _).\n\n:- {directive}.\n")
    report = check(tmp_path / "mine.pl", repair="off")
    said = [*(fault.message for fault in report.faults), *report.warnings]
    assert any(text.startswith("mine.pl:3: ") for text in said)
