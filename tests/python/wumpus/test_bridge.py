"""The traps of running Prolog inside Python. Those that end a process are tried in a child."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annita import InputError, PrologError
from annita._base import resources
from annita._engine import _bridge as bridge
from annita._engine import _installation as installation
from annita._engine._terms import Term
from annita.wumpus import World, search
from fixtures import (
    AGENTS,
    GRIDS,
    PROLOG,
    ROOT,
    SOLUTION,
    TRANSCRIPT,
    needs_byte_names,
    needs_fork,
    python,
    windows_lacks,
)

SEARCH = """
from annita.wumpus import *
def gold():
    return search(World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3))).gold
"""
LIBRARY = (resources.PROLOG / "wumpus").as_posix()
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
if sys.platform == "win32":  # where no file name has one of these
    AWKWARD = [name for name in AWKWARD if not set(name) & set('"\\\n')]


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


@pytest.mark.parametrize(
    "name", [*AWKWARD, pytest.param("latin\udce9", marks=needs_byte_names)], ids=ascii
)
def test_awkward_world_paths(tmp_path, name):
    shutil.copy(GRIDS / "example.grid", tmp_path / name)
    assert search(World.read(tmp_path / name)).gold == (0, 3)


def test_an_awkward_installation_folder_in_the_c_locale(tmp_path):
    folder = tmp_path / "".join(name for name in AWKWARD if "\n" not in name and "%" not in name)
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


@pytest.mark.parametrize("odd", ['"', "\\", "\x01\n\t", "é山😀", "</"], ids=ascii)
def test_any_text_comes_back_whole(odd):
    with pytest.raises(InputError) as caught:
        bridge.ask("exercise", "check_world", Term("world", 4, Term(f"a{odd}b"), None, []))
    assert f"(a{odd}b)" in caught.value.cause


def test_an_emoji_in_a_map_is_refused_like_any_other_sign():
    for _ in range(30):
        with pytest.raises(InputError, match="line 3"):
            World.parse("...G # 😀\n..W.\n..P😀\n....")


def test_huge_numbers_cross_intact():
    with pytest.raises(InputError, match=f"the size is {2**63},"):
        World.random(2**63)


def test_a_prolog_error_keeps_its_wording_and_the_engine_goes_on():
    with pytest.raises(PrologError, match=r"Type error: `integer' expected, found `\"x\"'"):
        bridge.ask("exercise", "random_world", 4, [Term("seed", "x")])
    with pytest.raises(PrologError, match=r"`request' expected, found `halt/1' \(it is unknown"):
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
import _thread, signal, threading
from annita._engine import _bridge as bridge
world = World(2000, wumpus=(1999, 1999), pits=[(1999, 1999)])
replies, serve = [], bridge.NativeProlog.serve
def spy(self, request):
    threading.Timer(0.1, _thread.interrupt_main).start()
    replies.append(serve(self, request))
bridge.NativeProlog.serve = spy
try:
    search(world)
except KeyboardInterrupt:
    bridge.NativeProlog.serve = serve
    print("interrupted" in replies[0], gold(), signal.getsignal(signal.SIGINT).__name__)
""")
    assert (child.stdout, child.stderr) == ("True (0, 3) default_int_handler\n", "")


def test_ctrl_c_again_and_again_leaves_the_callers_memory_alone():
    """An engine that ended on the caller's thread would leave it a signal stack in freed memory."""
    child = python(f"""{SEARCH}
import signal, threading
def interrupted(work):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        work()
    except KeyboardInterrupt:
        return True
gold()
for _ in range(3):
    stopped = interrupted(lambda: evaluate_exactly("bold", size=4))
    mine = [bytearray(b"A" * 2000) for _ in range(20_000)]
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        print(stopped, sum(block != b"A" * 2000 for block in mine), gold())
""")
    assert (child.stdout, child.stderr, child.returncode) == ("True 0 (0, 3)\n" * 3, "", 0)


def test_ctrl_c_again_and_again_in_a_notebook(tmp_path):
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(cwd=str(tmp_path))
    printed = []

    def execute(code):
        def listen(message):
            printed.append(message["content"].get("text", ""))
            if printed[-1] == "busy\n":
                threading.Timer(0.2, manager.interrupt_kernel).start()

        options = {"output_hook": listen, "stop_on_error": False, "timeout": 90}
        return client.execute_interactive(code, **options)["content"].get("ename")

    busy = "print('busy', flush=True)\n"
    try:
        assert execute(f"{SEARCH}import time; gold()") is None
        for _ in range(2):
            assert execute(f"{busy}evaluate_exactly('bold', size=4)") == "KeyboardInterrupt"
            assert execute("mine = [bytearray(b'A' * 2000) for _ in range(20_000)]") is None
            assert execute(f"{busy}while True: time.sleep(0.01)") == "KeyboardInterrupt"
            assert execute("print(sum(block != b'A' * 2000 for block in mine), gold())") is None
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert "".join(printed) == "busy\nbusy\n0 (0, 3)\n" * 2


def test_an_engine_that_starts_during_a_request_has_an_output_of_its_own():
    """Otherwise Prolog says "Oops, current stream closed?" once that request is over."""
    child = python(f"""{SEARCH}
import threading, time
from annita._engine import _bridge as bridge
bridge.core_count = lambda: 2
gold()
long = threading.Thread(target=search, args=[World(200, wumpus=(199, 199), pits=[(199, 199)])])
long.start()
time.sleep(0.05)
while long.is_alive():
    gold()
print({{gold() for _ in range(20)}})
""")
    assert (child.stdout, child.stderr) == ("{(0, 3)}\n", "")


@needs_fork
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


@needs_fork
def test_forked_children_can_run_agents():
    child = python(f"""{SEARCH}
import multiprocessing, warnings
from concurrent.futures import ProcessPoolExecutor
warnings.simplefilter("ignore", DeprecationWarning)
gold()
with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
    theirs = evaluate(Agent({str(SOLUTION)!r}), 60, executor=pool)
print(theirs.outcomes == evaluate(worlds=60).outcomes)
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


@pytest.mark.parametrize("located", [False, True])
def test_the_users_init_file_does_not_run(tmp_path, located):
    """Prolog looks in XDG_CONFIG_HOME, and then in the home folder."""
    for folder in ("xdg", ".config"):
        (tmp_path / folder / "swi-prolog").mkdir(parents=True)
        (tmp_path / folder / "swi-prolog" / "init.pl").write_text(":- halt(9).\n")
    code = SEARCH + "import os; print(gold(), os.environ['XDG_CONFIG_HOME'])"
    settings = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path / "xdg")}
    child = python(code, **settings, **(location() if located else {}))
    assert child.stdout == f"(0, 3) {tmp_path / 'xdg'}\n"


def location():
    """The variables that name the Prolog in use."""
    World.random()
    core = sys.modules["pyswip.core"]
    return {"SWI_HOME_DIR": core.SWI_HOME_DIR, "LIBSWIPL_PATH": core._path}


def test_the_two_variables_are_enough(tmp_path):
    code = "from annita.cli import main; main(['doctor'])"
    child = python(code, PATH=str(tmp_path), **location())
    assert (child.returncode, child.stdout.count("found in 12 steps")) == (0, 2)


def test_the_swipl_of_the_chosen_home_comes_before_the_path(tmp_path, monkeypatch):
    home = tmp_path / "Contents" / "Resources" / "swipl"
    own = home / "bin/swipl.exe" if sys.platform == "win32" else tmp_path / "Contents/MacOS/swipl"
    home.mkdir(parents=True)
    own.parent.mkdir()
    own.touch(0o755)
    monkeypatch.setenv("SWI_HOME_DIR", str(home))
    assert installation.swipl_executable() == str(own)


@windows_lacks("macOS bundle")
def test_the_macos_bundle_of_version_10_is_found(tmp_path, monkeypatch):
    (home := tmp_path / "Resources" / "swipl").mkdir(parents=True)
    (library := tmp_path / "Frameworks" / "libswipl.10.dylib").parent.mkdir()
    library.touch()
    monkeypatch.setattr(installation, "_MACOS_BUNDLE", tmp_path)
    monkeypatch.delenv("SWI_HOME_DIR", raising=False)
    with installation.clean_start():
        found = [os.environ[name] for name in installation.LOCATION_VARIABLES]
    assert (found, "SWI_HOME_DIR" in os.environ) == ([str(home), str(library)], False)


@pytest.mark.parametrize(("system", "advice"), [("win32", "installer"), ("darwin", "Applications")])
def test_the_advice_to_install_fits_the_system(monkeypatch, system, advice):
    monkeypatch.setattr(sys, "platform", system)
    text = str(installation.not_found())
    assert (advice in text, "apt-get" in text) == (True, False)


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a registry")
@pytest.mark.parametrize("through_launcher", [False, True])
def test_on_windows_the_path_is_enough(tmp_path, through_launcher):
    folder = Path(shutil.which("swipl")).parent
    if through_launcher:
        (tmp_path / "swipl.bat").write_text(f'@"{shutil.which("swipl")}" %*\n')
        folder = tmp_path
    no_key = """import winreg
def missing(*_):
    raise FileNotFoundError
winreg.OpenKeyEx = missing"""
    path = f"{folder}{os.pathsep}{os.environ['PATH']}"
    child = python(f"{no_key}{SEARCH}print(gold())", PATH=path)
    assert (child.stdout, child.stderr) == ("(0, 3)\n", "")


def test_a_false_c_bool_is_false_whatever_its_register_holds(monkeypatch):
    World.random()
    core = sys.modules["pyswip.core"]
    call = core.PL_call_predicate
    monkeypatch.setattr(core, "PL_call_predicate", lambda *given: call(*given) and 0x7F00)
    with pytest.raises(PrologError, match="before it could reply"):
        World.random()


@needs_byte_names
def test_everything_in_a_folder_that_is_not_utf8(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    shutil.copytree(ROOT / "src" / "annita", folder / "annita")
    shutil.copytree(PROLOG, folder / "annita" / "data" / "prolog")
    shutil.copytree(AGENTS / "correct" / "several-files", folder / "agent")
    shutil.copy(GRIDS / "example.grid", folder)
    variables = ["HOME", "TMPDIR", "TMP", "XDG_CONFIG_HOME", "XDG_DATA_DIRS", "LD_LIBRARY_PATH"]
    words = ["search", "example.grid", "-q", "--agent", folder / "agent" / "main.pl"]
    child = subprocess.run(
        [sys.executable, "-m", "annita", *words],
        cwd=folder,
        env=os.environ | dict.fromkeys([*variables, "PYTHONPATH"], str(folder)),
        capture_output=True,
    )
    assert (child.stdout[:28], child.stderr) == (b"example.grid: found the gold", b"")


@windows_lacks("way to remove a working folder")
def test_a_working_folder_that_is_gone(tmp_path):
    (tmp_path / "gone").mkdir()
    code = f"{SEARCH}import os; os.rmdir(os.getcwd()); print(gold())"
    assert python(code, cwd=tmp_path / "gone").stdout == "(0, 3)\n"


@pytest.mark.parametrize(("first", "name"), [("pass", "grid.pl"), ("gold()", "mine.pl")])
def test_the_users_own_module_grid_and_ours_leave_each_other_alone(tmp_path, first, name):
    shutil.copy(ROOT / "tests" / "prolog" / "other_grid" / "grid.pl", tmp_path / name)
    child = python(f"""{SEARCH}{first}
from pyswip import Prolog
Prolog.consult({(tmp_path / name).as_posix()!r})
run = search(World.random(4, seed=1, needs="reasoning"), "complete")
print(gold(), run.outcome, run.why((0, 1)).safe, run.transcript[:14].strip(), flush=True)
list(Prolog.query("use_module({LIBRARY!r})"))
print(list(Prolog.query("search(5, (Row,Column))")))
""")
    ours, *_, theirs = child.stdout.splitlines()
    assert (ours, theirs) == ("(0, 3) found True Investigating", "[{'Row': 0, 'Column': 4}]")
    assert child.stderr == ""


def test_our_prolog_library_still_loads_through_pyswip_after_us():
    child = python(f"""{SEARCH}gold()
from pyswip import Prolog
list(Prolog.query("use_module({LIBRARY!r}), grid:set_debug(false)"))
print(list(Prolog.query("search(4, (Row,Column))")))
""")
    assert (child.stdout, child.stderr) == ("[{'Row': 0, 'Column': 3}]\n", "")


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
    advice = "apt-get install swi-prolog-nox" if sys.platform == "linux" else "swi-prolog.org"
    assert advice in python(REPORT, **bare).stdout
    doctor = python("from annita.cli import main; main(['doctor'])", **bare)
    assert (doctor.returncode, doctor.stderr.count(advice)) == (2, 1)
    flips = python("from annita import corners, score; print(score([[1]], [[-1]]))", **bare)
    assert flips.stdout == "1\n"


def test_a_search_loads_only_what_it_needs():
    child = python(f"""{SEARCH}
import sys, annita.cli.search
gold()
from pyswip import Prolog
loaded = {{answer["M"] for answer in Prolog.query("module_property(M, file(_))")}}
print(*[f"wumpus_{{name}}" in loaded for name in ("search", "cave_file", "audit", "run")])
print("annita.check" in sys.modules)
""")
    assert child.stdout == "True False False False\nFalse\n"


def test_threads_may_be_the_first_to_need_the_same_part():
    child = python(f"""{SEARCH}
from concurrent.futures import ThreadPoolExecutor
from annita._engine import _bridge as bridge
bridge.core_count = lambda: 4
run = search(World.random(seed=1))
needs = [named_worlds, run.odds, run.moment, run.hint, lambda: run.why((3, 3)), run.changes] * 3
with ThreadPoolExecutor(6) as pool:
    print(list(pool.map(lambda need: need(), needs)) == [need() for need in needs])
""")
    assert (child.stdout, child.stderr) == ("True\n", "")


def test_help_starts_no_engine():
    code = "import sys; from annita.cli import main\nmain(['--help'], standalone_mode=False)\n"
    assert python(code + "print('pyswip' in sys.modules)").stdout.endswith("\nFalse\n")
