"""Other people's walking agents: every form, every way to go wrong, and what they cannot reach."""

import json
import random
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from annita._sandbox.confinement import confinement
from annita._sandbox.meter import tree_usage
from annita.errors import InputError
from annita.walk import Agent, Cave, Rules, replay, tournament, walk
from annita.walk._agents.forms import form_of, is_course_file
from annita.walk._agents.referee import referee_for
from annita.walk._run import run_of
from fixtures import GRIDS, PROLOG, ROOT, needs_scripts

QUIET = Cave(4, wumpus=(4, 4), gold=(2, 1), pits=[])
BREEZY = Cave(4, wumpus=(4, 4), gold=(2, 1), pits=[(1, 2)])
# It has every sign and every action in it.
NOISY = Cave((3, 2), wumpus=(3, 1), gold=(2, 1), pits=[(2, 2)])
SCRIPT = "RFLFSGLLFC"
SIGNS = ["00000", "00000", "00010", "00000", "11100", "11101", "11000", "11000", "11000", "00000"]

# Each plays the script if it gets these signs, from state that only a fresh load restores.
SCRIPTED = f"todo = list(zip({SCRIPT!r}, {SIGNS!r}))\n" + dedent("""
    def pick(actions, *signs):
        letter, expected = todo.pop(0)
        print("action climb", end="")
        assert "".join("01"[sign] for sign in signs) == expected
        return actions["FLRGSC".index(letter)]
""")
HOLDER_ACTIONS = "[A.GOFORWARD, A.TURNLEFT, A.TURNRIGHT, A.GRAB, A.SHOOT, A.CLIMB]"
PROLOG_SCRIPT = "".join(
    "todo([{}], {}).\n".format(
        ",".join(("no", "yes")[int(sign)] for sign in signs),
        ("goforward", "turnleft", "turnright", "grab", "shoot", "climb")["FLRGSC".index(letter)],
    )
    for letter, signs in zip(SCRIPT, SIGNS, strict=True)
)
FORMS = {
    "uci": """
        from Agent import Agent
        from scripted import pick
        A = Agent.Action
        class MyAI(Agent):
            def getAction(self, stench, breeze, glitter, bump, scream):
                actions = [A.FORWARD, A.TURN_LEFT, A.TURN_RIGHT, A.GRAB, A.SHOOT, A(6)]
                return pick(actions, stench, breeze, glitter, bump, scream)
        """,
    "holder-functions": f"""
        import Action as A, Orientation, scripted
        def PyAgent_Process(stench, breeze, glitter, bump, scream):
            assert (Orientation.LEFT, type(stench)) == (2, int)
            return scripted.pick({HOLDER_ACTIONS}, stench, breeze, glitter, bump, scream)
        """,
    "holder-class": f"""
        import Action as A, scripted
        class Agent:
            def Process(self, p):
                signs = p.stench, p.breeze, p.glitter, p.bump, p.scream
                return scripted.pick({HOLDER_ACTIONS}, *signs)
        """,
    "plain": """
        import scripted
        def act(p):
            return scripted.pick("FLRGSC", p.stench, p.breeze, p.glitter, p.bump, p.scream)
        if __name__ == "__main__":
            input()
        """,
    "holder-prolog": ":- [wumpus_world].\n:- dynamic todo/2.\n"
    + PROLOG_SCRIPT
    + "init_agent :- write('action climb').\n"
    + "run_agent(P, A) :- once(retract(todo(Q, A))), P == Q, display_world.\n",
}


@pytest.fixture
def agent(tmp_path):
    def write(source, name="mine.py", **options):
        (tmp_path / name).write_text(dedent(source).lstrip("\n"))
        return Agent(tmp_path / name, **options)

    (tmp_path / "scripted.py").write_text(SCRIPTED)
    return write


def plays(agent, caves, rules=None):
    with referee_for(agent, rules or Rules()) as play:
        return [play(cave, 1) for cave in caves]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gets_the_percepts_and_starts_each_cave_afresh(agent, form):
    own = agent(FORMS[form], "any.name")
    assert own.form == form
    score = replay(NOISY, SCRIPT).score
    assert plays(own, [NOISY] * 3) == [((SCRIPT,), score, "gold", None)] * 3


LASTING = {
    "log handler": """
        import logging
        logging.root.addHandler(logging.FileHandler("log.txt"))
        assert len(logging.root.handlers) == 1
        """,
    "own output": "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
    "thread": """
        import queue, threading
        asked, told = queue.Queue(), queue.Queue()
        threading.Thread(target=lambda: [told.put(n) for n in iter(asked.get, 0)]).start()
        def check():
            asked.put(1)
            assert told.get() and threading.active_count() == 2
        """,
    "folder of modules": "from parts import once\ncheck = once.left.pop",
    "folder of logs": "open('parts/log.txt', 'a').close()",
}


@pytest.mark.parametrize("code", LASTING.values(), ids=LASTING)
def test_what_a_file_sets_up_holds_in_each_cave_and_does_not_pile_up(agent, tmp_path, code):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/once.py").write_text("left = [1]")
    own = agent(f"check = int\n{dedent(code)}\ndef act(_): check(); print('so'); return 'C'")
    assert plays(own, [QUIET] * 3) == [(("C",), -1, "left", None)] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_waiting_for_ones_own_busy_thread_is_no_sleep():
    spin = "import threading\ndef f():\n print(flush=1)\n while 1: pass\n"
    words = [sys.executable, "-S", "-c", spin + "threading.Thread(target=f).start()"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, start_new_session=True) as child:
        child.stdout.readline()
        running = [tree_usage(child.pid).wants_cpu for _ in range(9)]
        child.kill()
    assert sum(running) > 4


def test_a_file_that_is_slow_to_load_starts_afresh_too(agent):
    own = agent("sum(range(10**6))\n" + dedent(FORMS["plain"]))
    assert [play.outcome for play in plays(own, [NOISY, QUIET, NOISY])] == ["gold", "error", "gold"]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        (
            "Agent.py",
            """
            class Agent:
                last = 0
                def Initialize(self): self.todo = [1] * -self.last + [5]
                def Process(self, percept): return self.todo.pop(0)
                def GameOver(self, score): self.last = score
            """,
        ),
        (
            "agent.pl",
            """
            :- dynamic turn/0.
            init_agent :- nb_setval(try, 0).
            restart_agent :- nb_getval(try, N), M is N + 1, nb_setval(try, M),
                forall(between(1, M, _), assertz(turn)).
            simple_problem_solving_agent(_, A) :- ( retract(turn) -> A = turnleft ; A = climb ).
            """,
        ),
    ],
)
def test_an_agent_learns_between_tries_but_not_between_caves(agent, name, source):
    own, rules = agent(source, name), Rules("holder", tries=3)
    played = plays(own, [QUIET] * 2, rules)
    assert played == [(("C", "LC", "LLC"), -2, "left", None)] * 2
    story = run_of(QUIET, rules, name, played[0])._depiction_()
    assert "scores -3 in the last try" in story.afterword()


@pytest.mark.parametrize(
    ("statement", "kind", "line", "said"),
    [
        ("1 / 0", "error", 3, "ZeroDivisionError"),
        ("input()", "error", 3, "input()"),
        ("exit()", "error", 3, "exit()"),
        ("xrange(3)", "error", 3, "Python 2"),
        ("import annita.walk", "error", 3, "imports annita"),
        ("__import__('os')._exit(3)", "error", None, "exit status 3"),
        ("return None", "illegal-action", 1, "None"),
        ("return ['left']", "illegal-action", 1, "['left']"),
        ("while True: print('again')", "timeout", 3, "time limit"),
        ("__import__('time').sleep(60)", "timeout", 3, "time limit"),
    ],
)
def test_a_python_failure_costs_one_cave(agent, statement, kind, line, said):
    source = f"def act(percept):\n if percept.breeze:\n  {statement}\n print('fine')\n return 'C'"
    before, failed, after = plays(agent(source, time_limit=0.2), [QUIET, BREEZY, QUIET])
    assert before == after == (("C",), -1, "left", None)
    assert (failed.score, failed.outcome) == (-1000, "error")
    failure = failed.failure
    assert (failure.kind, failure.file, failure.line) == (kind, "mine.py", line)
    assert said in failure.message
    assert "fine" not in failure.output


@pytest.mark.parametrize(
    ("goal", "kind", "line", "said"),
    [
        ("X is foo + 1, write(X)", "error", 4, "foo"),
        ("fail", "error", 1, "run_agent([no,yes,no,no,no],_) failed"),
        ("halt", "error", 4, "halt"),
        ("A = jump", "illegal-action", 1, "jump"),
        ("repeat, fail", "timeout", 4, "time limit"),
    ],
)
def test_a_prolog_failure_costs_one_cave(agent, goal, kind, line, said):
    source = f"run_agent([_,no|_], climb).\nrun_agent([_,yes|_], A) :-\n var(A),\n {goal}, !.\n"
    failed, after = plays(agent(source, "mine.pl", time_limit=0.3), [BREEZY, QUIET])
    assert after == (("C",), -1, "left", None)
    failure = failed.failure
    assert (failure.kind, failure.file, failure.line) == (kind, "mine.pl", line)
    assert said in failure.message


def test_a_crash_after_the_game_costs_that_cave(agent):
    source = FORMS["holder-functions"] + "\n        def PyAgent_GameOver(score): 1 / 0"
    [play] = plays(agent(source), [NOISY])
    assert (play.score, play.failure.function) == (-1020, "PyAgent_GameOver")


def test_an_ignored_illegal_action_only_wastes_a_turn(agent):
    source = "todo = [0, 'F', 0, 'G', 'L', 'L', 'F', 'C']\ndef act(_): return todo.pop(0)"
    run = walk(QUIET, agent(source, ignore_illegal=True))
    assert (run.score, run.actions) == (992, "-F-GLLFC")
    assert replay(QUIET, run.actions).steps == run.steps


def test_under_uci_any_kind_of_agent_only_loses_the_turn(agent):
    prolog = "start(0).\nstep([_,_,_,_,_], A, N, 1) :- ( N == 0 -> A = jump ; A = climb ).\n"
    program = f"""#!{sys.executable}
import sys
answers = iter(["jump", "climb"])
for line in sys.stdin:
    if line.startswith("percept"):
        print("action", next(answers), flush=True)
"""
    file = agent("def act(_): pass").path.with_name("program")
    file.write_text(program)
    file.chmod(0o755)
    answers = iter([None, "climb"])
    scripts = [] if sys.platform == "win32" else [Agent(file, confine="off")]
    for each in (agent(prolog, "mine.pl"), *scripts, lambda _: next(answers)):
        run = walk(QUIET, each, rules="uci")
        assert ([step.action for step in run.steps], run.score) == (["lost-turn", "climb"], -2)


def test_a_lost_turn_is_shown_as_one(annita, agent, tmp_path):
    file = agent("todo = [0, 'C']\ndef act(_): return todo.pop(0)").path
    arguments = "walk", "--agent", file, "--rules", "uci"
    text = annita(*arguments, "--why", "--html", tmp_path / "page.html").stdout
    assert "lost-turn The agent gave no legal action" in text
    assert "a lost turn" in (tmp_path / "page.html").read_text("utf-8")
    assert json.loads(annita(*arguments, "--json").stdout)["steps"][0]["action"] == "lost-turn"
    report = annita("check", file, "--rules", "uci", "-n", 3).stdout
    assert "It lost 3 turns in 3 caves" in " ".join(report.split())


@pytest.mark.parametrize("line", ["print 'hello'", "if 1 <> 2: pass", "import Queue"])
def test_python_2_is_named_and_not_tried_again(agent, line):
    own = agent(f"def act(_): return 'C'\n{line}")
    [result] = tournament(own, [QUIET] * 600, yardsticks=False)
    failure = result.failure
    assert (result.errors, failure.kind, failure.line) == (600, "load-error", 2)
    assert "Python 2" in failure.message


def test_an_agent_that_always_hangs_is_given_up_on(agent):
    own = agent("def act(_):\n while 1:\n  try: input()\n  except: pass", time_limit=0.01)
    [result] = tournament(own, [QUIET] * 5000, workers=2, yardsticks=False)
    assert (set(result.scores), result.errors) == ({-1000}, 5000)
    assert (result.failed_in, result.failure_kinds) == ("cave 1", {"timeout", "abandoned"})
    assert "each of its first 10 caves" in result.failure.message


def test_an_agent_whose_process_always_dies_is_given_up_on(agent):
    own = agent("import os\ndef act(_): os._exit(1)")
    [result] = tournament(own, [QUIET] * 5000, workers=2, yardsticks=False)
    assert (set(result.scores), result.errors) == ({-1000}, 5000)
    assert (result.failed_in, result.failure_kinds) == ("cave 1", {"error", "abandoned"})
    assert "each of its first 10 caves" in result.failure.message


def test_chance_depends_on_the_cave_and_seed_but_not_on_the_workers(agent):
    own = agent("""
        import random
        random.seed()
        OWN, NAMES = random.Random(), list({"left", "right", "grab", "shoot"})
        def act(_):
            return "climb" if random.random() < 0.3 else OWN.choice(NAMES)
        """)
    one, two, other = (
        tournament(own, 600, seed=seed, workers=workers, yardsticks=False).standings[0].scores
        for seed, workers in ((0, 1), (0, 2), (1, 1))
    )
    # Its score does not depend on the cave, and seed 1 has the same caves but for the first.
    assert one == two != other
    assert one[1:] != other[:-1]
    assert len(set(one)) > 10


@pytest.mark.skipif(not confinement("auto").startswith("Landlock"), reason="needs Landlock")
@pytest.mark.parametrize(
    "target", ["cave.grid", "caves/cave.grid", "../other.py", GRIDS / "example.grid"]
)
def test_an_agent_reads_its_own_data_but_no_cave(tmp_path, target):
    folder = tmp_path / "own"
    (folder / "caves").mkdir(parents=True)
    (tmp_path / "other.py").write_text("")
    (folder / "table.txt").write_text("climb")
    cave_file = folder / (target if str(target).endswith("cave.grid") else "cave.grid")
    QUIET.write(cave_file)
    (folder / "mine.py").write_text(
        f"assert open('table.txt').read()\ndef act(_): open({str(folder / target)!r}).read()"
    )
    failure = walk(Cave.read(cave_file), folder / "mine.py").failure
    assert (failure.line, "PermissionError" in failure.message) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_encoding_plays(tmp_path, encoding):
    (tmp_path / "é.py").write_bytes("def act(_):\r\n  return 'C'  # hé\r\n".encode(encoding))
    assert walk(QUIET, tmp_path / "é.py").outcome == "left"


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_examples_in_c_and_python_play_alike(tmp_path):
    subprocess.run(["cc", "-o", tmp_path / "dodger", ROOT / "examples/dodger.c"], check=True)
    caves = [Cave.random(seed=seed) for seed in range(60)]
    in_c = plays(Agent(tmp_path / "dodger"), caves)
    assert in_c == plays(Agent(ROOT / "examples/dodger.py"), caves)
    assert {play.outcome for play in in_c} == {"gold", "left"}


@needs_scripts
def test_a_program_may_print_and_may_end_after_each_cave(agent, tmp_path):
    script = """#!/bin/sh
        read cave; read word stench breeze rest
        echo thinking; printf 'so: '
        [ $breeze = 1 ] && printf '\\naction jump\\n' || echo action climb
        """
    with pytest.raises(InputError, match="chmod"):
        agent(script, "mine")
    (tmp_path / "mine").chmod(0o755)
    first, second, failed = plays(Agent(tmp_path / "mine"), [QUIET, QUIET, BREEZY])
    assert first == second == (("C",), -1, "left", None)
    assert (failed.failure.kind, failed.failure.output) == ("illegal-action", "thinking\nso: \n")


def test_the_prolog_example_plays_under_any_name(tmp_path):
    name = "café 山.pl" if sys.platform == "win32" else "caf\udce9 é.pl"
    copy = shutil.copy(PROLOG / "examples/walker.pl", tmp_path / name)
    assert walk(QUIET, copy).actions == "FGLLFC"


def test_an_object_plays_in_this_process():
    class Learner:
        def __init__(self):
            self.scores = []

        def act(self, percept):
            return random.choice("CL") if not percept.breeze else 1 / 0

        def end(self, score):
            self.scores.append(score)

    learner, state = Learner(), random.getstate()
    run = walk(QUIET, learner)
    assert (run.player.name, learner.scores) == ("Learner", [run.score])
    assert (walk(QUIET, Learner).actions, random.getstate()) == (run.actions, state)
    assert walk(BREEZY, learner).failure.function == "act"
    assert walk(QUIET, lambda _: "jump").failure.kind == "illegal-action"
    assert "PolicyAgent" in walk(QUIET, lambda _: 5).failure.message
    with pytest.raises(TypeError, match="an agent is"):
        walk(QUIET, 3)


def test_the_command_reports_the_place(annita, agent, tmp_path):
    own = agent("def act(percept):\n    print('<b>')\n    return percept.breeze and {}[1] or 'F'")
    cave, page = GRIDS / "walk/textbook.grid", tmp_path / "page.html"
    result = annita("walk", cave, "--agent", own.path, "--json", "--why", "--html", page)
    record = json.loads(result.stdout)
    assert (result.exit_code, record["outcome"], record["score"]) == (1, "error", -1001)
    assert record["error"] == "mine.py:3, in act: KeyError: 1"
    assert record["error"] in page.read_text("utf-8")
    refused = annita("walk", cave, "--agent", tmp_path / "scripted.py", "--json")
    assert (refused.exit_code, json.loads(refused.stdout)["outcome"]) == (2, "invalid")
    assert "scripted.py: is no walking agent" in refused.stderr


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("mine.py", "todo = ['C', 'L']\ndef act(_): print(len(todo), end=''); return todo.pop()"),
        (
            "mine.pl",
            "start([left, climb]).\nstep(_, A, [A|T], T) :- length([A|T], N), write(N).",
        ),
    ],
)
def test_the_command_shows_the_prints_before_each_action(annita, agent, name, source):
    own = agent(source, name)
    assert own.form.startswith("plain")
    lines = annita("walk", "--agent", own.path).stdout.splitlines()
    assert lines[6].startswith("textbook: left without the gold")
    assert "put --agent before it" in annita("walk", own.path).stderr
    shown = [line.split()[:2] for line in lines[1:5]]
    assert shown == [["|", "2"], ["-1", "left"], ["|", "1"], ["-2", "climb"]]


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.py", "act = lambda percept: 'climb'"), ("a.pl", "run_agent(_, A) => A = climb.")],
)
def test_other_spellings_of_a_definition_are_agents(agent, name, source):
    assert walk(QUIET, agent(source, name)).actions == "C"


def test_comments_and_course_files_are_no_agents():
    assert form_of("% run_agent(Percept, Action).\ngo :- run_agent(P, A), act(A).\n") is None
    assert is_course_file("Agent", "class Agent:\n  @abstractmethod\n  def getAction(self): pass")
    assert not is_course_file("Agent", dedent(FORMS["holder-class"]))
