"""`annita check` on walking agents."""

import csv
import json
import os
import shlex
import subprocess
import sysconfig
from pathlib import Path

import pytest

from annita.check import audit_agent, check, check_class
from annita.check._exercises.walking import audit_standing
from annita.check._intake.sources import facts_of_text
from annita.walk import Agent, Cave, Rules, walk
from annita.walk._tournament import Arena, CaveSet
from downloads import written
from fixtures import needs_scripts

UCI_AGENT = """\
from Agent import Agent
class MyAI(Agent):
    def getAction(self, stench, breeze, glitter, bump, scream):
        if stench:
            return {}["<b>"]
        return Agent.Action.FORWARD if breeze else Agent.Action.CLIMB
"""


def test_a_hang_has_its_line(tmp_path):
    file = tmp_path / "spin.py"
    file.write_text("def act(percept):\n    while True: pass\n")
    cave = Cave(4, wumpus=(4, 4), gold=(2, 1))
    report = check(file, worlds=[cave], caves=0, time_limit=0.2, rules=Rules(death_cost=5))
    [fault] = report.faults
    assert (fault.kind, fault.file, fault.line, fault.cost) == ("timeout", "spin.py", 2, 994 + 5)


def test_a_slow_agents_audit_ends_without_a_mark_unless_its_caves_are_named(tmp_path, monkeypatch):
    monkeypatch.setattr("annita.check._exercises.walking.BUDGET", 0.01)
    monkeypatch.setattr("annita.check._exercises.WALK_SAMPLE", 9)
    file = tmp_path / "slow.py"
    file.write_text("import time\ndef act(percept): return time.sleep(0.25) or 'climb'\n")
    [cut] = check_class(file).reports
    assert (cut.mark, cut.mean, cut.worlds_skipped > 0) == (None, -1, True)
    assert cut.review.endswith("; -n 9 plays them all")
    monkeypatch.setattr("annita.check._exercises.walking._SHRINKING_BUDGET", -1)
    whole = check(file, caves=2)
    assert (whole.mark is None, whole.worlds_skipped) == (False, 0)


def test_an_agent_whose_process_always_dies_is_not_started_for_every_cave(tmp_path):
    file = tmp_path / "dies.py"
    file.write_text("import os\ndef act(percept): os._exit(1)\n")
    report = check(file, size=2)
    assert (report.worlds_skipped, report.mean, report.mark) == (490, -1000, 0)


def test_a_faults_command_plays_it_again_with_the_same_random_numbers(tmp_path):
    file = tmp_path / "my agent.py"
    file.write_text("import random\ndef act(percept): raise ValueError(random.random())\n")
    report = check(file, caves=1, size=2, seed=5, rules=Rules("holder", death_cost=7))
    [fault] = report.faults
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    pasted = f"{fault.command} --json"
    ran = subprocess.run(pasted, shell=True, capture_output=True, env=os.environ | {"PATH": path})
    again = json.loads(ran.stdout)
    assert (again["failure"]["message"], again["score"]) == (fault.message, -7)
    assert fault.command in str(fault)


def test_one_walk_has_the_rules_of_the_agents_course_too(annita, tmp_path):
    (file := tmp_path / "MyAI.py").write_text(UCI_AGENT)
    options = [[], ["--shot-cost", "3"], ["--rules", "holder"]]
    runs = (annita("walk", "--agent", file, "--json", *each).stdout for each in options)
    rules = [json.loads(run)["rules"] for run in runs]
    assert [(r["name"], r["shot_cost"]) for r in rules] == [("uci", 11), ("uci", 3), ("holder", 10)]
    assert walk(Cave(2, wumpus=(2, 2), gold=(2, 1)), file).rules == Rules("uci")


@pytest.mark.parametrize(
    ("source", "one", "other"),
    [
        ("def act(p):\n    import sys; return {}\n", "sys.exit()", "'climb'"),
        ("run_agent([yes|_], {}).\n", "shoot", "climb"),
        ("run_agent([{}|_], shoot).\n", "yes", "no"),
    ],
)
def test_agents_that_act_differently_are_not_called_the_same_program(source, one, other):
    shape = facts_of_text(source.format(one), None).language.shape
    assert list(shape(source.format(one))) != list(shape(source.format(other)))


def test_a_class(annita, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for student, text in {"ann": UCI_AGENT, "bob": UCI_AGENT + "print 'x'\n", "cy": ""}.items():
        Path("class", student).mkdir(parents=True)
        Path("class", student, "MyAI.py").write_text(text)
    for number in range(30):
        Path("class/ann", f"notes{number}.pdf").write_text("notes")
    outputs = ["--csv", "t.csv", "--html", "t.html", "--feedback", "pages", "--save", "caves"]
    result = annita("check", "class", "bold", "-n", "20", "--json", *outputs)
    assert result.exit_code == 1, result.output
    ann, bob, cy, bold = map(json.loads, result.stdout.splitlines())
    assert (ann["student"], ann["rules"]["name"], ann["worlds"]) == ("ann", "uci", 20)
    costs = [fault["cost"] for fault in ann["faults"]]
    assert costs == sorted(costs, reverse=True)
    crash = next(fault for fault in ann["faults"] if fault["kind"] == "error")
    assert (crash["file"], crash["line"], Cave(**crash["world"]).size) == ("MyAI.py", 5, (4, 4))
    assert [(f["kind"], f["line"]) for f in bob["faults"]] == [("load-error", 7)]
    assert (bob["mark"], cy["mark"], bold["mark"]) == (0, 0, 1)
    assert list(cy["skills"]) == list(ann["skills"])

    row = next(csv.DictReader(Path("t.csv").read_text("utf-8").splitlines()))
    assert float(row["mean"]) == pytest.approx(ann["mean"], abs=0.01)
    assert float(row["cost_error"]) == pytest.approx(crash["cost"], abs=0.01)
    page = Path("pages/ann.html").read_text("utf-8")
    assert page.count('class="replay"') == len(costs)
    assert "What the mistakes cost" in page
    assert "<b>" not in page
    assert (len(ann["not_graded"]), page.count("Not graded: ")) == (30, 6)
    assert "and 25 more: each is not a" in page

    command = Path("caves/ann-MyAI-error.grid").read_text().splitlines()[1].removeprefix("# ")
    assert "MyAI.py:5" in annita(*shlex.split(command.replace(os.sep, "/"))[1:]).output


def test_the_text_says_what_a_fault_costs(annita, tmp_path):
    file = tmp_path / "out.py"
    file.write_text("def act(percept):\n    return 'climb'\n")
    result = annita("check", str(file), "-n", "40", "--rules", "holder")
    text = " ".join(result.output.split())
    assert "Mean score -1.0 in 40 caves under the holder rules" in text
    assert audit_agent(file, 40, rules="holder").faults[0].toll in text
    assert "The smallest cave found" in text


@needs_scripts
def test_an_executable_is_taken_for_a_walking_agent(tmp_path):
    file = tmp_path / "mine"
    file.write_text("#!/bin/sh\nwhile read a b; do [ $a = percept ] && echo action climb; done\n")
    file.chmod(0o755)
    report = check(file, caves=10)
    assert (report.exercise, report.mean, report.mark) == ("walk", -1, 0)


def test_a_tournaments_audit_has_the_crashes_after_its_sample(annita, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr("annita.check._exercises.walking.SAMPLE", 1)
    (file := tmp_path / "MyAI.py").write_text(UCI_AGENT)
    quiet, smelly = (Cave(3, wumpus=wumpus, gold=(2, 2)) for wumpus in ((3, 3), (2, 1)))
    agent, caves = Agent(file), CaveSet([quiet, quiet, smelly, smelly], "uci", None, 0)
    with Arena(caves, keep=tmp_path / "kept", workers=1) as arena:
        report = audit_standing(agent, caves, arena.play(agent))
    [crash] = [fault for fault in report.faults if fault.kind == "error"]
    assert (crash.line, crash.world, crash.run.score) == (5, smelly, -1000)
    assert "first met this in cave 3" in str(crash)
    options = ["--worlds", tmp_path / "caves", "--feedback", tmp_path / "pages", "--marks", "-9=5"]
    written(tmp_path / "caves", {"1.grid": str(quiet), "2.grid": str(smelly)})
    assert annita("tournament", file, "--no-yardsticks", "-j", 1, *options).exit_code == 0
    page = (tmp_path / "pages" / "MyAI.html").read_text("utf-8")
    assert "first met this in" in page
    assert "It broke down in 1 cave" in page
    assert "left-early" in page
    assert "Points lost" not in page
