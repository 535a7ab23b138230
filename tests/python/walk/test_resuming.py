"""An interrupted tournament goes on where it stopped, and never with stale results."""

import os
import signal
import subprocess
import sys
import time

import pytest

from annita.walk import Agent, Cave, Rules, tournament
from annita.walk._tournament.journal import Records
from downloads import written
from fixtures import windows_lacks
from tournaments import lines, uci


def interrupt_at(games):
    def progress(done, total):
        if done >= games:
            raise KeyboardInterrupt

    return progress


def test_an_interrupted_tournament_resumes_all_but_a_damaged_file(tmp_path, cache):
    file = written(tmp_path, {"MyAI.py": uci("random.randrange(9)", "import random")}) / "MyAI.py"
    whole = tournament([file, "complete"], 32, yardsticks=False)
    assert (whole.resumed, list(cache.iterdir())) == (0, [])
    for is_damaged, resumed in ((False, 64), (True, 32)):
        with pytest.raises(KeyboardInterrupt):
            tournament([file, "complete"], 32, yardsticks=False, progress=interrupt_at(64))
        if is_damaged:
            os.truncate(min(cache.iterdir()), 5000)
        (tmp_path / "run.log").write_text("interrupted")
        again = tournament([file, "complete"], 32, yardsticks=False)
        assert (again, again.resumed, list(cache.iterdir())) == (whole, resumed, [])


def test_a_copy_of_an_agent_is_no_earlier_run(tmp_path):
    written(tmp_path, {"a/MyAI.py": uci(), "b/MyAI.py": uci()})
    files = sorted(tmp_path.glob("*/MyAI.py"))
    options = {"workers": 1, "yardsticks": False, "keep": tmp_path / "kept"}
    assert [tournament(files, 2, **options).resumed for _ in range(2)] == [0, 4]


def has_records(cache):
    return any(Records(file).read(0) for file in cache.glob("*.sqlite3"))


@pytest.mark.parametrize("how", [pytest.param("SIGINT", marks=windows_lacks("signals")), "SIGKILL"])
def test_the_command_goes_on_from_the_middle_of_an_agents_caves(
    annita, tmp_path, tmp_path_factory, cache, how
):
    slow = uci("(time.sleep(0.02) or random.randrange(2))", "import random, time")
    written(tmp_path, {"ann/MyAI.py": slow, "bo/MyAI.py": uci("5")})
    arguments = ["tournament", str(tmp_path), "-n", "50", "-j", "1", "--no-yardsticks", "--json"]
    command = [sys.executable, "-m", "annita", *arguments]
    scratch = tmp_path_factory.mktemp("scratch")
    options = {"env": {**os.environ, "TMPDIR": str(scratch)}, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **options) as child:
        while child.poll() is None and not has_records(cache):
            time.sleep(0.01)
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.Signals[how])
    again = annita(*arguments)
    assert 0 < int(again.stderr.partition("resumed: ")[2].split()[0]) < 50
    (tmp_path / "ann" / "MyAI.py").write_text(slow.replace("0.02", "0"))
    assert [r | {"seconds": 0} for r in lines(again)] == [
        r | {"seconds": 0} for r in lines(annita(*arguments))
    ]
    if sys.platform == "linux":  # elsewhere no launcher outlives the command to clear up
        assert list(scratch.iterdir()) == []


def test_nothing_stale_is_resumed(tmp_path):
    head = "import kb\nN = kb.N + int(open('turns%d.dat' % 1).read())"
    folder = written(tmp_path / "a", {"a.py": uci("N", head), "kb.py": "N = 0", "turns1.dat": "0"})

    def played(caves=2, **options):
        agent = Agent(folder / "a.py", time_limit=options.pop("limit", 3))
        options |= {"keep": tmp_path / "kept", "workers": 1}
        result = tournament(agent, caves, yardsticks=False, **options)
        return result.resumed, result.standings[0].mean

    assert [played(), played(), played(fresh=True)] == [(0, -1), (2, -1), (0, -1)]
    changes = {"kb.py": "N = 1", "turns1.dat": "1", "a.py": uci("N + 1", head)}
    for turns, (name, text) in enumerate(changes.items(), 1):
        (folder / name).write_text(text)
        assert played() == (0, -1 - turns)
    assert played(rules=Rules(action_cost=2)) == (0, -8)
    assert played(seed=1) == played(limit=2) == played(size=3) == (0, -4)
    for gold in ((1, 2), (2, 1)):
        assert played([Cave(2, wumpus=(2, 2), gold=gold)]) == (0, -4)


def test_another_version_of_ours_plays_anew(tmp_path, monkeypatch):
    assert [tournament("complete", 2, keep=tmp_path).resumed for _ in range(2)] == [0, 2]
    monkeypatch.setattr("annita.walk._tournament.journal._our_version", lambda: ("next",))
    assert tournament("complete", 2, keep=tmp_path).resumed == 0


def test_a_cache_that_cannot_be_written_costs_only_the_resuming(cache, caplog):
    cache.parent.write_text("")
    assert tournament("complete", 2)["complete"].worlds == 2
    assert "would start over" in caplog.text
