"""Nothing that an agent does in one world or cave reaches the next."""

import pytest

from annita.walk import Agent, Cave, Rules
from annita.walk._agents.referee import referee_for
from annita.wumpus import Agent as Searcher
from annita.wumpus import evaluate, named_worlds
from fixtures import PROLOG, SOLUTION, swipl, windows_lacks

QUIET = Cave(4, wumpus=(4, 4), gold=(2, 1), pits=[])

# Each raises if it has run before.
PYTHON_MEMORIES = {
    "a library's name": "import math; assert not hasattr(math, 'seen'); math.seen = 1",
    "a library's class": "import queue; assert not hasattr(queue.Queue, 'x'); queue.Queue.x = 1",
    "a built-in": "assert 'seen' not in __builtins__; __builtins__['seen'] = 1",
    "the environment": "e = __import__('os').environ; assert 'SEEN' not in e; e['SEEN'] = '1'",
    "the recursion limit": "import sys; assert sys.getrecursionlimit() < 5000;"
    "sys.setrecursionlimit(5000)",
    "a new file": "open('seen.txt', 'x').close()",
    "a data file": "assert open('table.txt').read() == 'a'; open('table.txt', 'a').write('b')",
    "a data folder": "import shutil; assert open('maps/one.txt').read(); shutil.rmtree('maps')",
    "an open file": "assert TABLE.read() == 'a'",
}

PROLOG_MEMORIES = {
    "a declared fact": "retract(fresh)",
    "a new predicate": "catch((been, fail), error(existence_error(_, _), _), assertz(been))",
    "another module": "catch((m:was, fail), error(existence_error(_, _), _), assertz(m:was))",
    "a counter": "flag(seen, 0, 1)",
    "a global": "nb_getval(n, 0), nb_setval(n, 1), \\+ nb_current(new, _), nb_setval(new, 1)",
    "a table": "tabled, flag(ran, 1, 1)",
    "a record": "\\+ recorded(seen, _), recorda(seen, 1)",
    "an operator": "\\+ current_op(_, _, seen), op(200, xfx, user:seen)",
    "a flag": "current_prolog_flag(occurs_check, false), set_prolog_flag(occurs_check, true)",
    "an encoding": "stream_property(S, alias(user_output)), stream_property(S, encoding(utf8)),"
    "set_stream(S, encoding(octet))",
    "a new file": "\\+ exists_file(seen), tell(seen), told",
    "a data file": "size_file('table.txt', 1), append('table.txt'), write(b), told",
    "a data folder": "size_file('maps/one.txt', 1), delete_directory_and_contents(maps)",
    "a file in it": "size_file('maps/one.txt', 1), append('maps/one.txt'), write(b), told",
    "a new file in it": "\\+ exists_file('maps/seen'), tell('maps/seen'), told",
    "a deeper file": "size_file('maps/old/two', 1), append('maps/old/two'), write(b), told",
}
PROLOG_START = """
:- dynamic fresh/0.
:- table tabled/0.
:- nb_setval(n, 0).
fresh.
tabled :- flag(ran, _, 1).
"""
# A program with an alarm clock cannot be forked, so it is played as on Windows.
WAYS = {"forked": "", "restored": ":- use_module(library(time)).\n"}


@pytest.fixture
def write(tmp_path):
    def written(name, text):
        (tmp_path / "table.txt").write_text("a")
        (tmp_path / "maps" / "old").mkdir(parents=True)
        (tmp_path / "maps" / "old" / "two").write_text("a")
        (tmp_path / "maps" / "one.txt").write_text("a")
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return written


def failures(file):
    with referee_for(Agent(file), Rules()) as referee:
        return [referee(QUIET, 1).failure for _ in range(3)]


@pytest.mark.parametrize("unused", ["", "import os"])
@pytest.mark.parametrize("memory", PYTHON_MEMORIES.values(), ids=PYTHON_MEMORIES)
def test_a_python_walker_whatever_it_imports(write, memory, unused):
    start = "TABLE = open('table.txt')" if "TABLE" in memory else ""
    text = f"{unused}\n{start}\ndef act(_):\n {memory}\n return 'climb'"
    assert failures(write("mine.py", text)) == [None] * 3


def test_what_a_python_walker_changes_while_it_loads(write):
    text = f"{PYTHON_MEMORIES['a built-in']}\ndef act(_): return 'climb'"
    assert failures(write("mine.py", text)) == [None] * 3


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
def test_a_prolog_walker(write, way):
    goals = ", ".join(list(PROLOG_MEMORIES.values())[:6])
    text = f"{way}{PROLOG_START}run_agent(_, climb) :- {goals}, size_file('table.txt', 1)."
    assert failures(write("mine.pl", text)) == [None] * 3


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize("memory", PROLOG_MEMORIES.values(), ids=PROLOG_MEMORIES)
def test_a_searcher(write, memory, way):
    solution = SOLUTION.read_text().replace("    Known = [", f"    {memory},\n    Known = [")
    agent = Searcher(write("mine.pl", way + solution + PROLOG_START))
    worlds, batches = [named_worlds()["example"]] * 3, set()
    result = evaluate(agent, worlds, progress=lambda _, total: batches.add(total))
    assert (result.win_rate, result.errors) == (1, 0)
    assert batches == {1}, "a process for each world would hide what an agent leaves behind"


def test_clearing_up_stays_inside_the_scratch_folder(write, tmp_path, monkeypatch):
    """The program names `..`, and leaves a link to its parent in each world."""
    temporary = tmp_path / "outer" / "temporary"
    temporary.mkdir(parents=True)
    (temporary / "other.txt").write_text("kept")
    monkeypatch.setenv("TMPDIR", str(temporary))
    litter = "catch(link_file('..', up, symbolic), _, true), size_file('table.txt', 1)"
    mine = write("mine.pl", SOLUTION.read_text().replace("    Known = [", f"{litter}, Known = ["))
    library = (PROLOG / "wumpus_check").as_posix()
    check = f"check_agent('{mine.as_posix()}', [confine(off)])"
    assert swipl(f"use_module('{library}'), {check}").returncode == 0
    assert list(temporary.iterdir()) == [temporary / "other.txt"]


@windows_lacks("symbolic links for ordinary users")
def test_a_walker_in_a_linked_temporary_folder_links_to_its_parent(write, tmp_path, monkeypatch):
    temporary, link = tmp_path / "outer" / "temporary", tmp_path / "outer" / "link"
    temporary.mkdir(parents=True)
    link.symlink_to(temporary)
    (temporary / "other.txt").write_text("kept")
    monkeypatch.setattr("tempfile.tempdir", str(link))
    litter = "os.mkdir('new'); os.symlink('../..', 'new/up'); os.symlink('..', 'up')"
    mine = write("mine.py", f"import os\ndef act(_):\n {litter}\n return 'climb'")
    with referee_for(Agent(mine, confine="off"), Rules()) as referee:
        assert [referee(QUIET, 1).failure for _ in range(3)] == [None] * 3
    assert list(temporary.iterdir()) == [temporary / "other.txt"]


def test_a_walker_that_leaves_no_trace_keeps_its_process(write):
    text = "import sys, queue\ndef act(_): raise ValueError(sys.modules['os'].getpid())"
    assert len({failure.message for failure in failures(write("mine.py", text))}) == 1
