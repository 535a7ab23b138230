"""The worker processes of a tournament."""

import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from annita import SetupError
from annita._base.workers import Workers
from downloads import written
from tournaments import uci

SCRIPT = """\
from annita.walk import tournament
print("begun", flush=True)
print(tournament("MyAI.py", {}, workers=2, yardsticks=False).standings[0].mean)
"""


def test_a_worker_runs_neither_the_script_nor_a_file_in_the_current_folder(tmp_path):
    traps = {f"class/{name}.py": "print('trap')" for name in ("signal", "pickle", "random")}
    written(tmp_path, {"script.py": SCRIPT.format(2), "class/MyAI.py": uci()} | traps)
    command = [sys.executable, tmp_path / "script.py"]
    ran = subprocess.run(command, cwd=tmp_path / "class", capture_output=True, text=True)
    assert ran.stdout.split() == ["begun", "-1.0"]
    assert "trap" not in ran.stderr


def test_a_killed_caller_leaves_nothing_behind(tmp_path, cache):
    slow = uci("(time.sleep(0.05) or 0)", "import time")
    written(tmp_path, {"script.py": SCRIPT.format(1000), "MyAI.py": slow})
    (scratch := tmp_path / "scratch").mkdir()
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(scratch)}}
    with psutil.Popen([sys.executable, "script.py"], **options) as caller:
        while caller.poll() is None and len(list(scratch.iterdir())) < 2:
            time.sleep(0.02)
        family = caller.children(recursive=True)
        caller.kill()
    assert len(family) >= 2
    for _ in range(300):
        if not any(map(is_running, family)):
            break
        time.sleep(0.1)
    assert (list(filter(is_running, family)), list(scratch.iterdir())) == ([], [])


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_worker_that_ends_or_raises_costs_only_its_own_job():
    workers, never = Workers(1), lambda: False
    with pytest.raises(SetupError, match="worker process has ended"):
        workers.call(partial(os._exit, 1), never)
    with pytest.raises(ValueError, match="'x'"):
        workers.call(partial(int, "x"), never)
    assert workers.call(partial(int, "0"), never) == 0
    workers.close()
