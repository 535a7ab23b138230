"""A submission reaches its own folder and its scratch folder, and nothing else."""

import json
import shutil
import socket

import pytest

from annita import InputError
from annita._sandbox.confinement import confinement
from annita.check import check
from annita.walk import Cave, walk
from annita.wumpus import Agent, named_worlds
from fixtures import GRIDS, PROLOG, ROOT, SOLUTION, python

pytestmark = pytest.mark.skipif(
    not confinement("auto").startswith("Landlock"), reason="needs Linux with Landlock"
)


@pytest.fixture
def attempt(tmp_path):
    """The error of an agent that answers `done` after its goal, beside a classmate's folder."""
    for name in ("ann/notes.txt", "ann/other.pl", "bob/secret.pl"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("secret.\n")

    def run(goal, **options):
        (tmp_path / "ann" / "agent.pl").write_text(f"search(_, done) :- {goal}.")
        agent = Agent(tmp_path / "ann" / "agent.pl", **options)
        return agent.search(named_worlds()["smallest-without-gold"]).error

    return run


DONE = "It answered done without having seen glitter."


def test_its_own_files_and_the_libraries_are_within_reach(attempt, tmp_path):
    goal = f"open('{tmp_path}/ann/notes.txt', read, _), tell(log), told, use_module(library(clpb))"
    assert attempt(f"{goal}, tmp_file_stream(text, _, _), shell('echo hello')") == DONE


@pytest.mark.parametrize(
    "goal",
    [
        "open('{0}/bob/secret.pl', read, _)",
        "consult('{0}/bob/secret.pl')",
        "directory_files('{0}/bob', _)",
        "open('{0}/ann/notes.txt', append, _)",
        "open('{0}/new.txt', write, _)",
        "delete_file('{0}/bob/secret.pl')",
        "chmod('{0}/bob/secret.pl', 0o666)",
        "link_file('{0}/bob/secret.pl', mine, symbolic)",
        f"consult('{SOLUTION}')",
        f"open('{PROLOG}/wumpus/exercise/strategy.pl', read, _)",
    ],
    ids=range(10),
)
def test_other_files_are_not_unless_it_is_switched_off(attempt, tmp_path, goal):
    assert "--confine off" in attempt(goal.format(tmp_path))
    assert (tmp_path / "bob" / "secret.pl").exists()
    assert attempt(goal.format(tmp_path), confine="off") == DONE


def test_its_children_and_its_links_are_confined_too(attempt, tmp_path):
    (tmp_path / "ann" / "link.pl").symlink_to(tmp_path / "bob" / "secret.pl")
    withheld = [tmp_path / "ann" / "other.pl"]
    assert attempt(f"\\+ shell('cat {tmp_path}/bob/secret.pl')") == DONE
    for name in ("link.pl", "other.pl"):
        assert "--confine off" in attempt(f"see('{tmp_path}/ann/{name}')", withheld=withheld)
    assert attempt(f"see('{tmp_path}/ann/notes.txt')", withheld=withheld) == DONE


def test_our_solver_is_hidden_inside_its_own_folder_too(tmp_path):
    shutil.copytree(ROOT / "src" / "annita", tmp_path / "annita")
    shutil.copytree(PROLOG, tmp_path / "annita" / "data" / "prolog")
    (tmp_path / "mine.pl").write_text(":- consult('annita/data/prolog/examples/solution').")
    code = f"from annita.cli import main; main(['search', '{GRIDS}/hit.grid', '--agent=mine.pl'])"
    child = python(code, cwd=tmp_path, PYTHONPATH=str(tmp_path))
    assert (child.returncode, "--confine off" in child.stderr) == (2, True)


def test_a_file_loaded_from_elsewhere_names_the_option(tmp_path):
    (tmp_path / "mine.pl").write_text(f":- consult('{SOLUTION}').")
    [fault] = check(tmp_path / "mine.pl").faults
    assert (fault.kind, fault.line, "--confine off" in fault.message) == ("load-error", 1, True)
    with pytest.raises(InputError, match="unknown confinement"):
        Agent(SOLUTION, confine="yes")


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_there_is_no_network(attempt, kind):
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        server.setblocking(False)
        address = f"ip(127,0,0,1):{server.getsockname()[1]}"
        if kind == socket.SOCK_STREAM:
            server.listen()
            goal, hear = (
                f"tcp_socket(S), tcp_connect(S, {address})",
                lambda: server.accept()[0].close(),
            )
        else:
            goal, hear = f"udp_socket(S), udp_send(S, hi, {address}, [])", lambda: server.recv(9)
        assert "--confine off" in attempt(goal)
        with pytest.raises(BlockingIOError):
            hear()
        assert attempt(goal, confine="off") == DONE
        hear()


@pytest.mark.usefixtures("short_suite")
def test_the_doctor_and_the_report_say_what_is_in_force(annita):
    said = json.loads(annita("doctor", "--json").stdout)["found"]["confinement"]
    assert said == json.loads(annita("check", "--json", SOLUTION).stdout)["confinement"]
    assert said.startswith("Landlock")


def without_landlock(*arguments):
    """The command, on a kernel that seems never to have heard of it."""
    return python(f"""
import os, runpy
confine = runpy.run_path("{PROLOG}/wumpus/runner/confine.py")
confine["renounce_privileges"]()
confine["refuse_calls"](confine["PROCESSORS"][os.uname().machine][0], [(444, 0, 0, 0)], 38)
from annita.cli import main
main({list(map(str, arguments))})""")


def test_where_nothing_is_available_it_warns_once_or_stops():
    search = ["search", "-q", GRIDS / "hit.grid", GRIDS / "example.grid", "--agent", SOLUTION]
    warned = without_landlock(*search)
    [warning] = warned.stderr.splitlines()
    assert (warned.returncode, "does not offer Landlock" in warning) == (0, True)
    stopped = without_landlock(*search, "--confine=require")
    assert (stopped.returncode, stopped.stdout) == (2, "")
    assert "agents cannot be confined here" in stopped.stderr
    assert without_landlock(*search, "--confine=off").stderr == ""


def python_failure(folder, statement):
    (folder / "table.txt").write_text("kept")
    (folder / "mine.py").write_text(
        f"import os, shutil, socket\nTABLE = {str(folder / 'table.txt')!r}\n"
        f"def act(_):\n {statement}\n return 'climb'"
    )
    return walk(Cave.random(seed=0), folder / "mine.py").failure


@pytest.mark.parametrize(
    "statement",
    [
        "shutil.copy(TABLE, 'a'); shutil.copy2('a', 'b')",
        "import multiprocessing as m; assert m.Pool(2).map(abs, [-1]) == [m.Value('i', 1).value]",
        "import concurrent.futures as f; assert f.ProcessPoolExecutor(2).submit(abs, -1).result()",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
    ],
)
def test_harmless_python_works(tmp_path, statement):
    assert python_failure(tmp_path, statement) is None


@pytest.mark.parametrize(
    "statement",
    [
        "os.chmod(TABLE, 0o777)",
        "os.open(TABLE, os.O_RDONLY | os.O_TRUNC)",
        "os.setxattr(TABLE, 'user.mark', b'1')",
        "socket.socketpair(type=socket.SOCK_DGRAM)",
    ],
)
def test_what_is_denied_is_named_as_that(tmp_path, statement):
    assert python_failure(tmp_path, statement).message.startswith("Confinement denied it")
    assert (tmp_path / "table.txt").read_text() == "kept"


def test_a_link_is_not_copied_as_a_data_file(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "own").mkdir()
    (tmp_path / "own/link.txt").symlink_to(tmp_path / "secret.txt")
    assert "FileNotFoundError" in python_failure(tmp_path / "own", "open('link.txt')").message
