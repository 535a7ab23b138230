"""Tournaments of people's own agents: the leaderboard, a class, and marks."""

import csv
import pkgutil
import zipfile

import pytest

from annita import InputError, SetupError
from annita._base.neighbours import neighbours
from annita._sandbox.confinement import confinement
from annita.check import class_tournament
from annita.check._intake import intake
from annita.walk import Cave, Rules, tournament
from downloads import Pupil, download, table, written, zip_file
from tournaments import lines, uci

BLANK = (
    "from Agent import Agent\nclass MyAI(Agent):\n"
    "    def getAction(self, *percept):\n        return Agent.Action.CLIMB\n"
)
KIT = {
    "src/RandomAI.py": uci(name="RandomAI"),
    "src/ManualAI.py": uci(name="ManualAI"),
    "src/World.py": "from MyAI import MyAI\nfrom RandomAI import RandomAI\n",
    "src/Main.py": "from World import World\n",
}
PROLOG = "init_agent.\nrun_agent(_, climb).\n"
SIMULATOR = (
    "run(P) :-\n  init_agent,\n  run_agent(P,A),\n  execute(A,_).\nexecute(goforward,_) :- true.\n"
)
DRIVER = "run(P) :-\n  init_agent,\n  run_agent(P,_).\nrun_agent(P,A) :- choose(P,A).\n"
HOLDER = (
    "import Action\nclass Agent:\n    def Process(self, p):\n        return p.x or Action.CLIMB\n"
)
WRAPPER = "import Agent\ndef PyAgent_Process(*signs):\n    return mine.Process(signs)\n"


def leave(percept):
    return "climb"


class Shooter:
    """Wastes its arrow where it smells the wumpus."""

    shot = False

    def act(self, percept):
        if percept.stench and not self.shot:
            self.shot = True
            return "shoot"
        return "climb"


def test_ranks_leads_and_yardsticks():
    result = tournament([Shooter, lambda p: "climb", leave, leave, lambda p: 1 / 0], 60)
    assert [(p.standing.agent, p.rank, p.apart) for p in result.places] == [
        ("<lambda>", 1, False),
        ("leave", 1, True),
        ("Shooter", 3, True),
        ("<lambda> (2)", 4, None),
    ]
    caves = [Cave.random(seed=seed) for seed in range(60)]
    smelly = [cave.wumpus in ((1, 2), (2, 1)) for cave in caves]
    assert result["Shooter"].scores == tuple(-1 - 11 * smells for smells in smelly)
    assert {s.agent for s in result.yardsticks} == {"optimum", "bold", "complete"}
    assert result["complete"] == tournament("complete", 60)["complete"]
    assert result["leave"].lead_over(result["optimum"]).mean == pytest.approx(-346.674)
    text = str(result)
    assert "~ 0.0 [0.0, 0.0]" in text
    assert "<lambda> (2) failed in 60 caves, first in seed 0: test_tournament.py:" in text


def test_a_small_lead_on_few_caves_sets_nobody_apart():
    caves = [Cave(2, wumpus=wumpus, gold=(2, 2)) for wumpus in ((1, 2), (2, 2), (2, 2))]
    for few in (caves, caves[:1]):
        first, _ = tournament([Shooter, leave], few, yardsticks=False).places
        assert (first.lead.mean > 0, first.apart) == (True, False)


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ({}, True),
        ({"rules": "uci", "size": 4}, True),
        ({"rules": "uci"}, False),
        ({"rules": "holder"}, False),
        ({"size": (4, 3)}, False),
        ({"rules": Rules(pit_probability=0.1)}, False),
        ({"rules": Rules(tries=2)}, False),
        ({"rules": Rules(max_actions=20)}, False),
        ({"caves": [Cave(4, wumpus=(4, 4), gold=(2, 1))]}, False),
    ],
)
def test_the_optimum_is_shown_only_where_it_holds(options, holds):
    result = tournament("complete", **{"caves": 1} | options)
    assert [s.mean for s in result.yardsticks] == [345.674] * holds


@pytest.mark.parametrize(
    ("files", "entries", "review"),
    [
        (KIT | {"src/MyAI.py": uci(), "MyAI.java": "class"}, ["MyAI.py"], ""),
        (KIT | {"src/MyAI.py": BLANK, "src/mine.py": uci()}, ["mine.py"], ""),
        (KIT | {"src/MyAI.py": BLANK, "MyAI.cpp": "//"}, ["MyAI.py"], "MyAI.cpp is in C++"),
        ({"MyAI.py": BLANK, "sample_ai.py": uci()}, ["MyAI.py"], "looks like a sample"),
        ({"MyAI.java": "class", "tool.py": "print()"}, ["tool.py"], "MyAI.java is in Java"),
        (KIT, [], ""),
        ({"MyAI.py": uci(), "run.py": "import MyAI, kb", "kb.py": ""}, ["MyAI.py"], ""),
        ({"smart_agent.py": uci(), "dim_agent.py": uci()}, ["smart_agent.py", "dim_agent.py"], ""),
        ({"Agent.py": HOLDER, "PyAgent.py": WRAPPER, "Agent.o": "\x7fELF"}, ["PyAgent.py"], ""),
        ({"Agent.py": f"{HOLDER}# input('Action? ')"}, ["Agent.py"], ""),
        ({"my_agent.pl": PROLOG, "wumpus_world.pl": SIMULATOR}, ["my_agent.pl"], ""),
        (
            {"go.pl": ":- [a].\n:- [b].", "a.pl": DRIVER, "b.pl": "init_agent."},
            ["go.pl", "a.pl"],
            "",
        ),
        ({"agent": "#!/bin/sh\n", "build.sh": "#!/bin/sh\n"}, ["agent"], ""),
    ],
)
def test_what_counts_as_a_students_agent(tmp_path, files, entries, review):
    pupils = [Pupil("Ann Lee", 1, files), Pupil("Bo Chen", 2, {"MyAI.py": uci()})]
    for platform in ("moodle", "canvas", "github", "folders"):
        path = zip_file(tmp_path / f"{platform}.zip", download(platform, pupils))
        with intake([path], exercise="walk") as roll:
            ann, bo = roll.students[:: -1 if platform == "canvas" else 1]
        assert [program.own_entry.rpartition("/")[2] for program in ann.programs] == entries
        assert review in ann.review if review else not ann.review
        assert bool(ann.no_program) == (not entries)
        assert len(bo.programs) == 1


def test_one_students_kit_is_no_class(tmp_path):
    files = {"PyAgent.py": WRAPPER, "q_learner.py": WRAPPER, "Location.cc": "", "wumpsim.cc": ""}
    folder = written(tmp_path / "ann", files)
    with intake([folder]) as roll:
        assert [(each.name, len(each.programs)) for each in roll.students] == [("ann", 2)]


def test_a_class_from_download_to_gradebook(annita, tmp_path):
    data = "import kb, json\nN = json.load(open('table%d.json' % kb.WHICH))"
    own = {"src/MyAI.py": uci("N", data), "src/kb.py": "WHICH = 1", "src/table1.json": "2"}
    pupils = [
        Pupil("Ann Lee", 1, KIT | own),
        Pupil("=Bo <b>Chen", 2, {"MyAI.py": uci("9"), "MyAI_v2.py": uci("5")}),
        Pupil("Cy Diaz", 3, {"MyAI.py": uci("1 // stench")}),
        Pupil("Di Eze", 5, {"MyAI.py": uci(head="print 'hello'")}),
        Pupil("Ed Fox", 6, {"MyAI.java": "class MyAI {}"}),
        Pupil("Flo Gil", 7, {"go.pl": ":- [a].\n:- [b].", "a.pl": DRIVER, "b.pl": "init_agent."}),
    ]
    pupils[-1].files["b.pl"] += "\nchoose(_, climb).\n"
    path = zip_file(tmp_path / "class.zip", download("moodle", pupils))
    rows = [(f"Participant {p.id}", p.name, "", "20.00", "") for p in pupils]
    header = "Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"
    written(tmp_path, {"book.csv": table([header, *rows])})
    outputs = {"--csv": "t.csv", "--html": "t.html", "--feedback": "fb", "--gradebook": "book.csv"}
    result = annita(
        *("tournament", path, "-n", 8, "--json", "--marks", "-6=4,-3=7,5;-1=10"),
        *(word for flag, name in outputs.items() for word in (flag, tmp_path / name)),
    )
    assert result.exit_code == 0
    records = lines(result)
    assert [(r["student"], r["rank"], r["points"]) for r in records] == [
        ("Flo Gil", 1, 10),
        ("Ann Lee", 2, 7.5),
        ("=Bo <b>Chen", 3, 4),
        ("Cy Diaz", 4, 0),
        ("Di Eze", None, 0),
        ("Ed Fox", None, 0),
    ]
    _, ann, bo, cy, di, ed = records
    assert (ann["mean"], ann["worlds"], ann["errors"], ann["mark"]) == (-3, 8, 0, 0.75)
    assert set(ann["yardsticks"]) == {"optimum", "bold", "complete"}
    assert bo["notes"] == ["The best of 2 versions counts: MyAI_v2.py."]
    assert [cy["failure"][key] for key in ("kind", "file", "line")] == ["error", "MyAI.py", 7]
    assert "Python 2" in di["failure"]["message"]
    assert (ed["errors"], ed["review"]) == (8, "MyAI.java is in Java and was not run")

    sheet = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines()))
    assert [row["yardstick"] for row in sheet] == ["False"] * 6 + ["True"] * 3
    assert (sheet[2]["student"], sheet[2]["mark"]) == ("'=Bo <b>Chen", "4")
    page = (tmp_path / "t.html").read_text("utf-8")
    assert "=Bo &lt;b&gt;Chen" in page
    assert "345.674" in page
    book = list(csv.reader((tmp_path / "book-marked.csv").read_text("utf-8-sig").splitlines()))
    assert [row[2] for row in book[1:]] == ["15", "8", "0", "0", "", "20"]
    assert book[1][4].startswith("Place 2 of 4 in the tournament, with a mean score of -3.0")
    with zipfile.ZipFile(tmp_path / "fb" / "moodle-feedback.zip") as pages:
        assert len(pages.namelist()) == 6
        own_page = pages.read("Ann Lee_1_assignsubmission_file_/feedback.html").decode()
    assert "Place 2 of 4" in own_page
    assert own_page.lower().count("mean score of -3.0") + own_page.count("Mean score -3.0") == 1
    assert "Most agents were written for the uci rules" in result.stderr
    assert "left-early" in own_page
    assert "Chen" not in own_page


def test_loose_files_get_their_data_but_not_each_other(tmp_path):
    sees = "import os\nN = int(open('turns.txt').read()) + 10 * os.path.exists('bo.py')"
    written(tmp_path, {"ann.py": uci("N", sees), "bo.py": uci(), "turns.txt": "3", "cy.py": ""})
    files = [tmp_path / f"{name}.py" for name in ("ann", "bo", "cy", "bo")]
    board = class_tournament(*files, caves=2, yardsticks=False)
    assert [s.mean for s in board.tournament] == [-1, -4, -1000]
    assert [error.source for error in board.errors] == [str(files[2])]
    assert "not played: cy.py: is no walking agent" in str(board)
    board = class_tournament(tmp_path, caves=2, yardsticks=False)
    assert {board.name(s): s.mean for s in board.tournament} == {"bo": -1, "ann": -4, "cy": -1000}


def test_a_student_cannot_read_a_classmates_work_or_the_caves(tmp_path):
    if confinement("auto").startswith("None"):
        pytest.skip("this system cannot confine")
    places = [f"{tmp_path}/class/bo/MyAI.py", f"{tmp_path}/class/ann/caves/1.grid"]
    head = f"""import os
def read(path):
    try:
        return bool(open(os.path.join(os.path.dirname(__file__), path)).read())
    except OSError:
        return False
N = sum(map(read, {[*places, "../agent-1/MyAI.py", "caves/1.grid", "own.txt"]}))"""
    own = {"ann/MyAI.py": uci("N", head), "ann/own.txt": "1", "ann/caves/1.grid": "W G\nA ."}
    folder = written(tmp_path / "class", own | {"bo/MyAI.py": uci()})
    options = {"caves": [Cave.read(places[1])], "left_out": [folder / "ann" / "caves"]}
    for path in (folder, folder / "ann" / "MyAI.py"):
        board = class_tournament(path, yardsticks=False, **options)
        assert board.tournament[str(folder / "ann" / "MyAI.py")].mean == -2


def test_an_audit_that_fails_costs_no_mark(tmp_path, monkeypatch):
    def trip(*_, **__):
        raise SetupError("no room")

    monkeypatch.setattr("annita.check._class_tournament.audit_standing", trip)
    file = written(tmp_path, {"a.py": uci()}) / "a.py"
    board = class_tournament(file, caves=1, marks={-1: 3}, audit=True, yardsticks=False)
    assert [(r.mark, r.error) for r in board.reports.values()] == [(1, "no room")]


@pytest.mark.parametrize(
    "place", ["walk._tournament.batches.referee_for", "check._class_tournament.Agent.__init__"]
)
def test_a_bug_of_ours_costs_only_one_student_a_mark(annita, tmp_path, monkeypatch, place):
    sound = pkgutil.resolve_name(f"annita.{place}")

    def tripping(agent, *rest, **options):
        result = sound(agent, *rest, **options)
        return {}["bug"] if "> 0" in agent.path.read_text() else result

    monkeypatch.setattr(f"annita.{place}", tripping)
    written(tmp_path, {"ann.py": uci(), "bo.py": uci("1")})
    options = ["-n", 2, "-j", 1, "--marks", "-5=10", "--no-yardsticks", "--json"]
    result = annita("tournament", tmp_path, *options)
    bo, ann = lines(result)
    assert (result.exit_code, bo["points"], ann["points"], ann["rank"]) == (2, 10, None, None)
    assert "KeyError('bug')" in ann["review"]
    assert "ann: could not be played, and has no mark" in result.stderr


@pytest.mark.parametrize("command", [["check"], ["tournament", "--no-yardsticks", "--keep", "k"]])
def test_illegal_actions_may_pass_as_in_ucis_simulator(annita, tmp_path, monkeypatch, command):
    monkeypatch.chdir(written(tmp_path, {"a.py": uci("1").replace("Agent.Action.TURN_LEFT", "0")}))
    choices = ["uci"], ["uci", "--ignore-illegal"], ["holder"], ["holder", "--ignore-illegal"]
    results = [annita(*command, "a.py", "-n", 1, "--json", "--rules", *each) for each in choices]
    assert [lines(result)[0]["mean"] for result in results] == [-2, -2, -1000, -2]


@pytest.mark.parametrize("command", ["check", "tournament"])
def test_caves_that_the_shell_listed_are_not_taken_for_agents(annita, tmp_path, command):
    written(tmp_path, {"1.grid": "W G\nA .", "2.grid": "G W\nA ."})
    result = annita(command, "bold", "--worlds", *sorted(tmp_path.glob("*.grid")))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "2.grid would count as an agent" in result.stderr


def test_a_lone_agent_is_told_of_its_course_and_its_game(annita, tmp_path):
    file = written(tmp_path, {"MyAI.py": uci()}) / "MyAI.py"
    result = annita("tournament", file, "-n", 1, "--no-yardsticks")
    assert "The agent was written for the uci rules" in result.stdout
    assert "plays with `annita walk --agent`" in annita("search", "--agent", file).stderr


def test_a_bad_cave_has_its_line_of_json(annita, tmp_path):
    written(tmp_path, {"bad.grid": "?", "good.grid": "W G\nA ."})
    result = annita("tournament", "complete", "--worlds", tmp_path, "--json")
    refusal, complete = lines(result)
    assert (refusal["file"], complete["worlds"]) == (str(tmp_path / "bad.grid"), 1)
    assert result.exit_code == 2


def test_the_files_that_a_program_may_name(tmp_path):
    code = "# notes\nimport kb\nopen('.seen'), glob('*.npy'), load('data')"
    used = {"kb.py": "import deep", "deep.py": "", ".seen": "", "w.npy": "", "data/x/y": ""}
    others = {"notes.txt": "", "other.py": "", "run.log": "", ".git/HEAD": ""}
    written(tmp_path, {"a.py": code.encode("utf-16")} | used | others)
    found = neighbours(tmp_path / "a.py", tmp_path)
    assert set(found) == {tmp_path / name for name in ("a.py", *used)}


def test_canvas_gives_an_agent_its_latest_helpers_and_data(tmp_path):
    head = "import kb\nN = kb.N + int(open('turns.txt').read())"
    own = {"MyAI-1.py": uci("N", head), "kb-1.py": "N = 1", "turns-1.txt": "5", "turns-2.txt": "2"}
    pupils = [Pupil("Ann Lee", 1, own), Pupil("Bo Chen", 2, {"report.pdf": "%PDF"})]
    path = zip_file(tmp_path / "class.zip", download("canvas", pupils))
    board = class_tournament(path, caves=2, yardsticks=False)
    assert [(board.name(s), s.mean) for s in board.tournament] == [
        ("leeann", -4),
        ("chenbo", -1000),
    ]


def test_a_named_strategy_is_one_line_with_no_other_beside_it(annita):
    [record] = lines(annita("tournament", "complete", "-n", 3, "--json"))
    assert (record["agent"], record["yardsticks"]) == ("complete", {"optimum": 345.674})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.py", "--exact"], "a.py: only our strategies can be weighed exactly"),
        (["a.py", "complet"], "unknown strategy 'complet'"),
        (["a.py", "b.py"], "b.py: no such file"),
        (["notes.txt"], "notes.txt: is no walking agent"),
        (["a.py", "--marks", "250=A"], "takes pairs of numbers"),
        (["a.py", "--marks", "0=9,100=5"], "write each threshold as SCORE=MARK"),
        (["a.py", "--marks", "0=9,0=5"], "names the score 0 twice"),
        (["a.py", "--marks", "0=9", "--out-of", 5], "cannot be given out of 5"),
        (["a.py", "--gradebook", "notes.txt"], "--gradebook needs --marks"),
        (["a.py", "--html", "notes.txt"], "already exists"),
        (["a.py", "--html", "no/t.html"], "there is no folder"),
        (["a.py", "--keep", "notes.txt"], "cannot be made a folder"),
        (["a.py", "--feedback", "notes.txt"], "is a file"),
        (["a.py", "--time-limit", 0], "time limit"),
        (["a.py", "-n", 10**8], "from 1 to 10,000,000"),
    ],
)
def test_refusals_come_before_any_play(annita, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(written(tmp_path, {"a.py": uci(), "notes.txt": "Hello"}))
    monkeypatch.setattr("annita.walk._tournament.Arena.play", pytest.fail)
    result = annita("tournament", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_python_refuses_a_class_and_an_exact_agent(tmp_path):
    with pytest.raises(InputError, match="class_tournament"):
        tournament(tmp_path)
    with pytest.raises(InputError, match="weighed exactly"):
        tournament(leave, exact=True)


def test_python_refuses_a_seed_beside_given_caves():
    with pytest.raises(InputError, match="seed is for random caves"):
        tournament(leave, [Cave.random(seed=1)], seed=1)
