"""A submission stays inside its limits, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from annita.check import check
from annita.walk import Agent as Walker
from annita.walk import Cave, walk
from annita.wumpus import Agent, World
from fixtures import GRIDS, SOLUTION, windows_lacks

needs_signals = windows_lacks("signals")
needs_sleep = windows_lacks("command `sleep`")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The folder in which the scratch folders are made."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def agent(tmp_path):
    def write(text):
        (tmp_path / "agent.pl").write_text(text)
        return tmp_path / "agent.pl"

    return write


def processes_in(folder):
    found = psutil.process_iter(["cwd"])
    return [each for each in found if (each.info["cwd"] or "").startswith(str(folder))]


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        (":- repeat, fail.", "timeout", "The file was still loading after 2.4 s."),
        (":- halt.", "error", "The file called halt while it was loading."),
        (
            "search(_, _) :- sleep(600).",
            "timeout",
            "It waited for something, and gave no answer within 9 s.",
        ),
        (
            "search(_, _) :- repeat, grid:query((0,1), _), fail.",
            "timeout",
            "It queried (0,1) again and again. It gave no answer within 0.4 s.",
        ),
    ],
)
def test_endless_and_halting_files(scratch, agent, text, kind, message):
    report = check(agent(text), time_limit=0.4)
    assert [(fault.kind, fault.message) for fault in report.faults] == [(kind, message)]
    assert report.worlds_skipped >= report.worlds - 12
    assert eventually(lambda: not processes_in(scratch))
    assert not list(scratch.iterdir())


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("abort", "It raised an exception: "),
        ("throw(ball(_))", "It raised an exception: ball(_)"),
        ("X = f(X), throw(X)", "It raised an exception: "),
        ("grid:query((0+1,_), _)", "It called grid:query on (0+1,_), which is no cell"),
        ("true", "It left Plaats unbound and succeeded without having seen glitter."),
        ("repeat, format('~*c', [100000, 0'x]), fail", "It printed or wrote"),
        pytest.param(
            "open(big, write, S), repeat, format(S, '~*c', [100000, 0'x]), fail",
            "It printed or wrote",
            marks=windows_lacks("limit on a file's size"),
        ),
        pytest.param(
            "current_prolog_flag(pid, P), process_kill(P, kill)",
            "Prolog crashed",
            marks=needs_signals,
        ),
        ("format(string(S), '~*c', [9000000, 0'x]), repeat, assertz(a(S)), fail", "memory."),
    ],
)
def test_bad_endings_are_told(agent, body, error):
    run = Agent(agent(f"search(_, _) :- {body}."), time_limit=30).search(World.random(seed=0))
    assert error in run.error


@needs_sleep
@pytest.mark.parametrize("confine", ["auto", "off"])
def test_background_processes_are_ended(scratch, agent, confine):
    path = agent("""search(_, _) :-
        shell('sleep 600 &'),
        process_create(path(sleep), [600], [detached(true), process(_)]),
        tell('litter.txt'), write(x), told, grid:query((0,1), _), fail.""")
    assert len(Agent(path, confine=confine).search(World.random(seed=0)).steps) == 1
    assert eventually(lambda: not processes_in(scratch))
    assert sorted(path.parent.rglob("*")) == [path, scratch]


def test_a_relative_scratch_folder(scratch, monkeypatch):
    monkeypatch.chdir(scratch.parent)
    monkeypatch.setenv("TMPDIR", scratch.name)
    command = [sys.executable, "-m", "annita", "search", GRIDS / "hit.grid", "--agent", SOLUTION]
    assert subprocess.run(command, capture_output=True).returncode == 0


@needs_signals
def test_suspending_the_command_is_no_timeout(scratch, agent):
    path = agent(
        "search(_, P) :- tell(playing), told, repeat, sleep(0.01), exists_file(go), !,"
        "grid:query((0,1), _), P = (0,1)."
    )
    search = ["search", GRIDS / "gold-beside-start.grid", "--agent", path, "--time-limit=1.5"]
    with subprocess.Popen(
        [sys.executable, "-m", "annita", *search], stdout=subprocess.PIPE
    ) as child:
        assert eventually(lambda: list(scratch.glob("*/playing")))
        os.kill(child.pid, signal.SIGSTOP)
        (next(scratch.iterdir()) / "go").touch()
        time.sleep(2)
        os.kill(child.pid, signal.SIGCONT)
        assert b"found the gold" in child.communicate(timeout=60)[0]


def test_the_environment_is_scrubbed(agent, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "secret")
    path = agent("search(_, P) :- ( getenv('GRADEBOOK_TOKEN', P) -> true ; getenv('TERM', P) ).")
    error = Agent(path).search(World.read(GRIDS / "example.grid")).error
    assert error == "It answered xterm without having seen glitter."


@needs_signals
@pytest.mark.parametrize(
    ("command", "stop"),
    [
        (["check"], "SIGINT"),
        (["check"], "SIGKILL"),
        (["check", "--confine=off"], "SIGKILL"),
        (["evaluate", "--strategy=exercise", "--agent"], "SIGINT"),
    ],
)
def test_stopping_the_command_leaves_no_worker(scratch, agent, command, stop):
    path = agent("""search(_, _) :-
        process_create(path(sleep), [600], [detached(true), process(_)]),
        tell(playing), told, sleep(600).""")
    arguments = [sys.executable, "-m", "annita", *command, path, "--time-limit=600"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as child:
        assert eventually(lambda: list(scratch.glob("*/playing")))
        os.kill(child.pid, signal.Signals[stop])
        said = child.communicate(timeout=60)[1]
    if stop == "SIGINT":
        assert (child.returncode, said) == (130, "annita: interrupted\n")
    assert eventually(lambda: not processes_in(scratch) and not list(scratch.iterdir()))


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        (
            ["search", GRIDS / "hit.grid"],
            "mine.pl",
            "search(_, _) :- current_prolog_flag(pid, P), term_to_atom(P, A), tell(A),"
            "repeat, fail.",
        ),
        (["walk"], "mine.py", "import os\ndef act(_):\n open(str(os.getpid()), 'w')\n while 1: 0"),
    ],
)
def test_a_hanging_agent_ends_when_the_command_is_killed(scratch, command, name, text):
    (scratch.parent / name).write_text(text)
    arguments = [*command, "--agent", scratch.parent / name, "--time-limit=600"]
    with subprocess.Popen([sys.executable, "-m", "annita", *arguments]) as child:
        assert eventually(lambda: list(scratch.glob("*/[0-9]*")))
        pid = int(next(scratch.glob("*/[0-9]*")).name)
        child.kill()
    assert eventually(lambda: not psutil.pid_exists(pid))


def test_python_that_fills_the_memory_is_stopped(tmp_path, monkeypatch):
    for module in ("launch", "meter"):
        monkeypatch.setattr(f"annita._sandbox.{module}.MEMORY_BYTES", 256 << 20)
    (tmp_path / "mine.py").write_text("x = []\ndef act(_):\n while 1: x.append(b'a' * 10**8)")
    failure = walk(Cave.random(seed=0), Walker(tmp_path / "mine.py", time_limit=60)).failure
    assert failure.message == "It ran out of memory."
