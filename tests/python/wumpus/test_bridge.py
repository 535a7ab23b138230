"""The traps of running Prolog inside Python. Those that end a process are tried in a child."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError, PrologError
from annita._engine import _bridge as bridge
from annita._engine._terms import Term
from annita.wumpus import World, search
from fixtures import GRIDS, PROLOG, ROOT, SOLUTION, TRANSCRIPT, python

SEARCH = """
from annita.wumpus import *
def gold():
    return search(World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))).gold
"""
AWKWARD = [
    "it's",
    'say "x"',
    "back\\slash",
    "$HOME",
    "a[1]",
    "{a,b}",
    "~",
    "é 日本",
    "a\nb",
    "%p ~w",
]


def test_many_threads_at_once():
    worlds = [World.random(6, seed=seed) for seed in range(200)]
    with ThreadPoolExecutor(16) as pool:
        runs = list(pool.map(search, worlds))
        transcripts = list(pool.map(lambda run: run.transcript, runs))
    assert runs == list(map(search, worlds))
    assert transcripts == [search(world).transcript for world in worlds]


def test_short_lived_threads_leave_no_engines():
    world = World.random(seed=0)
    for _ in range(50):
        thread = threading.Thread(target=search, args=[world])
        thread.start()
        thread.join()
    engines = [thread for thread in threading.enumerate() if thread.name == "annita-prolog"]
    assert 1 <= len(engines) <= os.cpu_count()


@pytest.mark.parametrize("name", [*AWKWARD, os.fsdecode(b"latin\xe9")], ids=ascii)
def test_awkward_world_paths(tmp_path, name):
    shutil.copy(GRIDS / "example.grid", tmp_path / name)
    assert search(World.read(tmp_path / name)).gold == (0, 3)


def test_an_awkward_installation_folder_in_the_c_locale(tmp_path):
    folder = tmp_path / "".join(AWKWARD[:8])
    shutil.copytree(ROOT / "src" / "annita", folder / "annita")
    shutil.copytree(PROLOG, folder / "annita" / "data" / "prolog")
    code = SEARCH + "import annita; print(gold(), 'a[1]' in annita.__file__)"
    child = python(code, cwd=folder, LC_ALL="C", PYTHONPATH=str(folder))
    assert (child.stdout, child.stderr) == ("(0, 3) True\n", "")


@given(st.text(st.characters(exclude_categories=["Cs"])))
def test_text_stays_text(text):
    """An unknown need comes back inside the error's term, so it arrived as one atom."""
    with pytest.raises(PrologError) as caught:
        bridge.ask("exercise", "random_world", 4, [Term("needs", Term(f"'), halt, ({text}"))])
    assert caught.value.term.startswith("error(domain_error(oneof(")


def test_huge_numbers_cross_intact():
    with pytest.raises(InputError, match=f"the size is {2**63},"):
        World.random(2**63)


def test_a_prolog_error_keeps_its_wording_and_the_engine_goes_on():
    with pytest.raises(PrologError, match=r"Type error: `integer' expected, found `\"x\"'"):
        bridge.ask("exercise", "random_world", 4, [Term("seed", "x")])
    with pytest.raises(PrologError, match="Domain error: `request' expected, found `halt/1'"):
        bridge.ask("exercise", "halt", 0)
    assert search(World.read(GRIDS / "example.grid")).gold == (0, 3)


def test_nothing_is_printed_past_python(capfd):
    assert search(World.read(GRIDS / "example.grid")).transcript == TRANSCRIPT
    assert search(World.read(GRIDS / "no-gold.grid"), "bold").outcome != "found"
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("ending", "status", "said"),
    [
        ("pass", 0, []),
        ("sys.exit(3)", 3, []),
        ("sys.exit('text')", 1, ["text"]),
        ("raise SystemExit(4)", 4, []),
        ("threading.Timer(0.2, lambda: print(gold(), file=sys.stderr)).start()", 0, ["(0, 3)"]),
        ("threading.Thread(target=World.random, args=[2000], daemon=True).start()", 0, []),
    ],
)
def test_a_clean_exit_with_the_right_status(ending, status, said):
    child = python(f"{SEARCH}import sys, threading\nprint(gold())\n{ending}")
    assert (child.returncode, child.stdout, child.stderr.splitlines()) == (status, "(0, 3)\n", said)


def test_ctrl_c_aborts_the_search_and_the_engine_goes_on():
    child = python(f"""{SEARCH}
import os, signal, threading
from annita._engine import _bridge as bridge
world = World(2000, wumpus=(1999, 1999), pits=[(1999, 1999)])
replies, serve = [], bridge.NativeProlog.serve
def spy(self, request):
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    replies.append(serve(self, request))
bridge.NativeProlog.serve = spy
try:
    search(world)
except KeyboardInterrupt:
    bridge.NativeProlog.serve = serve
    print("interrupted" in replies[0], gold(), signal.getsignal(signal.SIGINT).__name__)
""")
    assert (child.stdout, child.stderr) == ("True (0, 3) default_int_handler\n", "")


def test_a_forked_child_can_search():
    child = python(f"""{SEARCH}
import multiprocessing, warnings
warnings.simplefilter("ignore", DeprecationWarning)
def many(_):
    return {{gold() for _ in range(300)}}
print(gold())
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(set.union(*pool.map(many, range(4))), gold())
""")
    assert (child.stdout, child.stderr) == ("(0, 3)\n{(0, 3)} (0, 3)\n", "")


def test_forked_children_can_run_agents():
    child = python(f"""{SEARCH}
import multiprocessing, warnings
from concurrent.futures import ProcessPoolExecutor
warnings.simplefilter("ignore", DeprecationWarning)
gold()
with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
    theirs = evaluate(Agent({str(SOLUTION)!r}), 6, executor=pool)
print(theirs.outcomes == evaluate(worlds=6).outcomes)
""")
    assert (child.stdout, child.stderr) == ("True\n", "")


@pytest.mark.parametrize("first", ["gold()", "pass"])
def test_the_users_own_pyswip_may_hold_an_open_query(first):
    child = python(f"""{SEARCH}{first}
from pyswip import Prolog
numbers = Prolog.query("between(1, 3, X)")
print(next(numbers)["X"], gold(), [answer["X"] for answer in numbers])
""")
    assert (child.returncode, child.stdout, child.stderr) == (0, "1 (0, 3) [2, 3]\n", "")


def test_the_users_init_file_does_not_run(tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(":- halt(9).\n")
    code = SEARCH + "import os; print(gold(), os.environ['XDG_CONFIG_HOME'])"
    assert python(code, XDG_CONFIG_HOME=str(tmp_path)).stdout == f"(0, 3) {tmp_path}\n"


REPORT = f"""{SEARCH}
import annita
try:
    gold()
except annita.SetupError as error:
    print(error)
"""


def test_a_damaged_library_is_an_error(tmp_path):
    shutil.copytree(ROOT / "src" / "annita", tmp_path / "annita")
    library = shutil.copytree(PROLOG, tmp_path / "annita" / "data" / "prolog")
    with (library / "wumpus" / "exercise" / "agenda.pl").open("a") as file:
        file.write("broken :- (.\n")
    assert "does not load" in python(REPORT, PYTHONPATH=str(tmp_path)).stdout


def test_a_wrong_home_is_an_error_and_no_abort(tmp_path):
    library = python("import pyswip.core as c; print(c._path)").stdout.strip()
    assert library
    child = python(REPORT, SWI_HOME_DIR=str(tmp_path), LIBSWIPL_PATH=library)
    assert child.returncode == 0
    assert f"Correct or unset SWI_HOME_DIR={tmp_path}" in child.stdout


def test_without_swi_prolog(tmp_path):
    """A stand-in for pyswip raises what the real one does where SWI-Prolog is missing."""
    (tmp_path / "pyswip.py").write_text(
        "class SwiPrologNotFoundError(Exception): pass\nraise SwiPrologNotFoundError\n"
    )
    bare = {"PYTHONPATH": str(tmp_path), "PATH": str(tmp_path)}
    assert "apt-get install swi-prolog-nox" in python(REPORT, **bare).stdout
    doctor = python("from annita.cli import main; main(['doctor'])", **bare)
    assert (doctor.returncode, doctor.stderr.count("apt-get install swi-prolog-nox")) == (2, 1)
    flips = python("from annita import corners, score; print(score([[1]], [[-1]]))", **bare)
    assert flips.stdout == "1\n"


def test_help_starts_no_engine():
    code = "import sys; from annita.cli import main\nmain(['--help'], standalone_mode=False)\n"
    assert python(code + "print('pyswip' in sys.modules)").stdout.endswith("\nFalse\n")
