"""Agents of every style pass, and each fault is found, shrunk and explained."""

import shutil
from typing import get_args

import pytest

from annita.check import FaultKind, check
from annita.wumpus import Agent, Player, World, replay
from fixtures import AGENTS, GRIDS, SOLUTION, needs_byte_names

FAULTY = sorted((AGENTS / "faulty").glob("*.pl"))
CORRECT = [SOLUTION, *sorted(AGENTS.glob("correct/*.pl")), *AGENTS.glob("correct/*/main.pl")]
EXAMPLE = GRIDS / "example.grid"


def kinds(report):
    return [fault.kind for fault in report.faults]


def test_every_kind_has_an_agent():
    assert {path.name.split(".")[0] for path in FAULTY} == set(get_args(FaultKind))
    assert len(CORRECT) == 5


@pytest.mark.parametrize("path", CORRECT, ids=lambda path: path.stem)
def test_correct_agents_pass(path):
    report = check(path, time_limit=10)
    assert (report.faults, report.passed) == ((), True)
    assert report.worlds_passed == report.worlds > 100


@pytest.mark.parametrize("path", FAULTY, ids=lambda path: path.stem)
def test_a_faulty_agent_gets_its_fault_in_a_small_world(path):
    kind = path.name.split(".")[0]
    report = check(path, time_limit=0.5 if kind == "timeout" else 10)
    assert kinds(report) == [kind]
    [fault] = report.faults
    assert fault.message.endswith((".", "expected", "/0"))
    assert fault.hint
    if kind != "load-error" and path.stem != "unsafe.lucky":
        assert (fault.world.size, len(fault.world.pits)) <= (3, 1)
    if kind == "unsafe":
        moves = [(step.action, step.cell) for step in fault.run.steps[: fault.step + 1]]
        assert replay(fault.counter_world, moves).outcome == "died"
        assert replay(fault.counter_world, moves[:-1]).steps == fault.run.steps[: fault.step]


def test_a_fault_in_full_and_the_same_each_time():
    report = check(AGENTS / "faulty" / "gave-up.pl")
    assert report == check(AGENTS / "faulty" / "gave-up.pl")
    [fault] = report.faults
    assert fault.message.startswith("It failed without using its arrow.")
    assert fault.knew.endswith("No unqueried cell was provably safe. The arrow was ready.")
    assert (fault.step, fault.run.outcome) == (len(fault.run.steps), "stuck")
    assert Agent(SOLUTION).search(fault.world).outcome == "found"


@pytest.mark.usefixtures("short_suite")
def test_a_missing_full_stop_is_shown_at_its_clause(tmp_path):
    (tmp_path / "mine.pl").write_text("first(X) :-\n    X = 1\n\n% Next.\nsearch(_, _) :- fail.\n")
    [fault] = check(tmp_path / "mine.pl").faults
    assert (fault.line, fault.source) == (2, "X = 1")


@pytest.mark.usefixtures("short_suite")
def test_a_syntax_error_has_its_line():
    [fault] = check(AGENTS / "faulty" / "load-error.pl").faults
    assert (fault.line, fault.message) == (5, "load-error.pl:5: Syntax error: Operator expected")


@pytest.mark.usefixtures("short_suite")
def test_what_an_agent_printed_is_kept():
    [fault] = check(AGENTS / "faulty" / "error.pl").faults
    assert fault.message == "It raised an exception: Unknown procedure: give_up/0"
    assert fault.output == "no way on\n"


@pytest.mark.usefixtures("short_suite")
def test_output_need_not_be_text(tmp_path):
    (tmp_path / "a.pl").write_text(
        "search(_, _) :- write('\\x20AC\\'), set_stream(user_output, encoding(octet)),"
        "format('~s', [[0xED, 0xA0, 0x80]]), fail."
    )
    assert check(tmp_path / "a.pl").faults[0].output == "€" + "\ufffd" * 3


BODY = SOLUTION.read_text().partition('use_module("grid.pl").\n')[2]
HANDED_IN = {
    "bare": BODY.encode(),
    "bom and crlf": ("% Zoë\n" + BODY).replace("\n", "\r\n").encode("utf-8-sig"),
    "latin-1": ("% Zoë\ngreeting('één').\n" + BODY).encode("latin-1"),
    "carriage returns": BODY.replace("\n", "\r").encode(),
    "utf-16": BODY.encode("utf-16"),
    "module without exports": f":- module(mine, []).\n{BODY}".encode(),
    "grid by another path": f":- consult('/home/zoe/Grid.pl').\n{BODY}".encode(),
    "grid included": f":- include(grid).\n{BODY}".encode(),
    "grid with an import list": f":- use_module(grid, [query/2]).\n{BODY}".encode(),
    "tries itself out": f"{BODY}\n:- search(4, P), print(P).\n:- nonsense.\n".encode(),
    "has a main": f"{BODY}\n:- initialization(main, main).\nmain :- halt.\n".encode(),
    "changes the syntax": f"{BODY}\n:- op(0, xfx, =), op(0, xfy, ^).".encode(),
    "left a trace": BODY.replace("Known = [", "trace, Known = [", 1).encode(),
    "loads itself": f":- consult(mine).\n{BODY}".encode(),
    "resets and reads": BODY.replace(
        "Known = [", "grid:reset, read(end_of_file), Known = ["
    ).encode(),
}


@pytest.mark.parametrize("content", HANDED_IN.values(), ids=HANDED_IN)
def test_files_as_students_hand_them_in(tmp_path, content):
    (tmp_path / "mine.pl").write_bytes(content)
    shutil.copy(AGENTS / "correct" / "several-files" / "grid.pl", tmp_path)
    run = Agent(tmp_path / "mine.pl").search(World.read(GRIDS / "hit.grid"))
    assert (run.gold, run.error) == ((0, 3), None)


@pytest.mark.parametrize(
    "name",
    [
        "it's $a[1] {b}.pl",
        "Zoë 日本.pl",
        pytest.param("latin\udce9.pl", marks=needs_byte_names),
        "plain",
    ],
    ids=ascii,
)
def test_awkward_names(tmp_path, name):
    shutil.copy(SOLUTION, tmp_path / name)
    assert Agent(tmp_path / name).search(World.read(EXAMPLE)).gold == (0, 3)


def test_a_run_names_its_faults_and_blames_no_reasoning():
    run = Agent(AGENTS / "faulty" / "gave-up.pl").search(World.read(EXAMPLE))
    assert ([(m.kind, m.step) for m in run.missteps], run.verdict) == ([("gave-up", 9)], None)


@pytest.mark.usefixtures("short_suite")
def test_a_pasted_grid_is_explained(tmp_path):
    (tmp_path / "a.pl").write_text(":- module(grid, []).\nsearch(_, _).")
    [fault] = check(tmp_path / "a.pl").faults
    assert (fault.kind, fault.hint[:25]) == ("load-error", "Leave grid.pl out of the ")


def test_a_wrong_answer_finds_no_gold():
    run = Agent(AGENTS / "faulty" / "wrong-answer.pl").search(World.read(EXAMPLE))
    assert (run.outcome, run.gold) == ("stuck", None)
    assert run.error == "It answered (3,0), but the glitter was at (0,3)."


@pytest.mark.parametrize(
    ("agent", "world", "ending"),
    [
        (SOLUTION, "example", "found"),
        (SOLUTION, "walled-in", "stuck"),
        (AGENTS / "faulty" / "unsafe.pl", "hit", "died"),
        (AGENTS / "faulty" / "gave-up.pl", "example", "gave-up"),
        (AGENTS / "faulty" / "wrong-answer.pl", "example", "wrong-answer"),
        (AGENTS / "faulty" / "error.pl", "walled-in", "error"),
        (AGENTS / "faulty" / "timeout.pl", "example", "timeout"),
    ],
)
def test_a_run_says_why_it_ended_and_who_played(agent, world, ending):
    run = Agent(agent, time_limit=0.5).search(World.read(GRIDS / f"{world}.grid"))
    assert (run.ending, run.player) == (ending, Player("agent", str(agent)))
    assert run.outcome == (ending if ending in ("found", "died") else "stuck")
