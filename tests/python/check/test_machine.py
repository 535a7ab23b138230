"""A verdict does not depend on the machine: its load, its disk, or what its Prolog lacks."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from annita import SetupError
from annita._sandbox.program import Command, Program
from annita._sandbox.session import Session
from fixtures import (
    AGENTS,
    GRIDS,
    SOLUTION,
    needs_scripts,
    python,
    swipl,
    twisted_solution,
    windows_lacks,
)

HIT = GRIDS / "hit.grid"


def command(*arguments, before=(), **environment):
    words = [*before, sys.executable, "-m", "annita", *arguments]
    env = os.environ | environment
    return subprocess.run(words, capture_output=True, text=True, env=env, timeout=200)


def waiting_agent(folder):
    """It says who it is, and plays once it may."""
    pause = "    (exists_file(go) -> true ; pause), Known = ["
    (folder / "agent.pl").write_text(
        SOLUTION.read_text().replace("    Known = [", pause)
        + "pause :- current_prolog_flag(pid, P), tell(draft), write(P), told,"
        "rename_file(draft, pid), repeat, sleep(0.01), exists_file(go), !."
    )
    (folder / "scratch").mkdir()
    words = [sys.executable, "-m", "annita", "search", HIT, "--agent", folder / "agent.pl"]
    env = os.environ | {"TMPDIR": str(folder / "scratch")}
    child = subprocess.Popen([*words, "-q", "--time-limit=0.5"], env=env, stdout=subprocess.PIPE)
    while not (found := list(folder.glob("scratch/*/pid"))):
        assert child.poll() is None
        time.sleep(0.02)
    return child, found[0].with_name("go"), int(found[0].read_text())


@windows_lacks("signals")
def test_time_without_the_processor_does_not_count(tmp_path):
    child, go, pid = waiting_agent(tmp_path)
    os.kill(pid, signal.SIGSTOP)
    time.sleep(1.5)
    go.touch()
    os.kill(pid, signal.SIGCONT)
    assert b"found the gold" in child.communicate(timeout=60)[0]


@windows_lacks("command `taskset`")
def test_a_slow_agent_passes_beside_busy_loops(tmp_path):
    core = str(min(os.sched_getaffinity(0)))
    spin = ["taskset", "-c", core, sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(spin) for _ in range(3)]
    try:
        slow = ["--agent", twisted_solution("slow", tmp_path), "--time-limit=0.25"]
        result = command("search", HIT, "-q", *slow, before=spin[:3])
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()
    assert "found the gold" in result.stdout


@windows_lacks("signals")
@pytest.mark.parametrize("whole_worker", [False, True])
def test_a_process_killed_from_outside_plays_again(tmp_path, whole_worker):
    child, go, pid = waiting_agent(tmp_path)
    os.kill(pid, signal.SIGSTOP)
    go.touch()
    os.kill(psutil.Process(pid).ppid() if whole_worker else pid, signal.SIGKILL)
    assert b"found the gold" in child.communicate(timeout=60)[0]


@windows_lacks("small disk that a test can mount")
@pytest.mark.parametrize("size", ["12k", "4k"])
def test_a_full_disk_is_our_error(tmp_path, tmp_path_factory, size):
    mounted = ["unshare", "-Urm", "sh", "-c", f'mount -t tmpfs -o size={size} none "$0" && "$@"']
    if not shutil.which("unshare") or subprocess.run([*mounted, tmp_path, "true"]).returncode:
        pytest.skip("needs a user namespace, to mount a small disk")
    chatty = twisted_solution("chatty", tmp_path_factory.mktemp("agent"))
    result = command("check", chatty, before=[*mounted, tmp_path], TMPDIR=str(tmp_path))
    assert (result.returncode, "failed" in result.stdout) == (2, False)
    assert "No space left on device" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A copy of Prolog's home. Without library(unix), it imitates Windows."""
    if sys.platform == "win32":
        return {}
    own = swipl("current_prolog_flag(home, H), write(H)").stdout
    unneeded = ["test", "doc", "demo", "xpce", "semweb", "bin"]  # a moved swipl may not start
    skipped = shutil.ignore_patterns("unix.*", *unneeded)
    copy = tmp_path_factory.mktemp("prolog") / "home"
    shutil.copytree(own, copy, ignore=skipped, ignore_dangling_symlinks=True)
    library = python("import pyswip.core as c; print(c._path)").stdout.strip()
    return {"SWI_HOME_DIR": str(copy), "LIBSWIPL_PATH": library}


def test_without_fork_each_world_starts_afresh(home):
    worlds = [HIT, GRIDS / "example.grid", GRIDS / "walled-in.grid"]
    stale = ["--agent", AGENTS / "cases" / "stale-facts.pl", "--strategy=exercise"]
    result = command("evaluate", *worlds, *stale, "--json", "-j1", **home)
    ours, theirs = map(json.loads, result.stdout.splitlines())
    assert (theirs["win_rate"], theirs["errors"]) == (ours["win_rate"], 0)
    halting = ["--agent", AGENTS / "faulty" / "error.halt.pl"]
    assert "It called halt." in command("search", worlds[2], "-q", *halting, **home).stdout
    assert json.loads(command("doctor", "--json", **home).stdout)["found"]["agent"][:5] == "found"


def test_without_fork_a_check_finds_the_fault(home):
    agent = AGENTS / "cases" / "repeats-a-cell.pl"
    result = command("check", "--json", agent, "--time-limit=0.2", "--repair=off", **home)
    [fault] = json.loads(result.stdout)["faults"]
    assert (fault["kind"], fault["line"]) == ("timeout", 8)


def test_a_halt_shows_its_line(annita, tmp_path):
    """SWI-Prolog 10 has left that line by the time that its hooks run."""
    (tmp_path / "agent.pl").write_text("main :- halt.\nsearch(_, _) :- halt, fail.\n")
    assert "agent.pl:2: " in annita("search", HIT, "-q", "--agent", tmp_path / "agent.pl").stdout


@needs_scripts
def test_a_worker_that_cannot_start_is_our_error(tmp_path):
    """This swipl tells pyswip where the engine is, so only the worker meets its fault."""
    (tmp_path / "swipl").write_text(
        f'#!/bin/sh\n[ "$1" = --dump-runtime-variables ] && exec {shutil.which("swipl")} "$1"\n'
        "echo 'library(lists) is missing' >&2\n"
    )
    (tmp_path / "swipl").chmod(0o755)
    broken = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    for arguments in (["check", SOLUTION], ["doctor"]):
        result = command(*arguments, **broken)
        assert (result.returncode, "library(lists) is missing" in result.stderr) == (2, True)


def test_a_host_that_ends_in_silence_is_our_error_with_a_cause(tmp_path):
    (tmp_path / "a.py").touch()
    host = Command([sys.executable, "-c", "raise SystemExit(7)"])
    with (
        closing(Session(host, Program(tmp_path / "a.py", tmp_path, confine="off"))) as session,
        pytest.raises(SetupError, match="does not start: Its process ended with exit status 7"),
    ):
        session.start_host(b"{}")
