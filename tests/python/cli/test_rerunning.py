"""Writing what a file already holds is no overwrite, so a notebook can be run twice."""

import shutil
from pathlib import Path

import pytest

from annita import InputError
from annita.check import Report, save_feedback
from annita.tiles import SEA_MONSTER
from fixtures import AGENTS, GRIDS, ROOT

WRITERS = [
    "generate --seed 1 -o out/cave.grid",
    "generate --seed 1 -n 2 -o out",
    "search a.grid --svg out/a.svg --html out/a.html",
    "search a.grid a.grid --svg out",
    "evaluate -n 5 --plot out/wins.svg",
    "check gave-up.pl --html out/report.html --csv out/marks.csv --feedback out/f --save out/s",
    "export grid out",
    "tiles tiles.txt --png out/sea.png",
    "tiles --cut sea --seed 1 -o out/puzzle.txt",
    "flip table -o out/flipped.npy",
    "flip table -o out/flipped.csv --png out/flips.png",
]


def written():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    shutil.copytree(AGENTS / "faulty", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    shutil.copy(GRIDS / "example.grid", "a.grid")
    shutil.copy(ROOT / "tests" / "python" / "tiles" / "fixtures" / "tiles.txt", ".")
    Path("table").write_text("1 -1\n-1 -1\n")
    Path("sea").write_text(SEA_MONSTER)
    Path("out").mkdir()


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.usefixtures("short_suite")
def test_a_command_runs_again_but_spares_a_file_that_was_changed(annita, command):
    first, files = annita(*command.split()), written()
    again = annita(*command.split())
    assert (again.exit_code, written()) == (first.exit_code, files)
    assert first.exit_code < 2
    changed = min(files)
    files[changed] = files[changed][:-1] + b"?"
    changed.write_bytes(files[changed])
    refused = annita(*command.split())
    assert (refused.exit_code, written()) == (2, files)
    assert f"{changed.name}: already exists" in refused.stderr


def test_a_game_by_hand_is_never_played_in_vain(annita):
    assert annita("play", "a.grid", "--html", "out/game.html", input="quit\n").exit_code == 1
    again = annita("play", "a.grid", "--html", "out/game.html", input="quit\n")
    assert (again.exit_code, again.stdout) == (2, "")


def test_the_zip_for_moodle_is_the_same_at_any_time(monkeypatch):
    reports = [Report("ann.pl", 9, 9, (), platform_folder="Ann_1_assignsubmission_file")]
    files = save_feedback(reports, "out")
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert save_feedback(reports, "out") == files
    assert [file.suffix for file in files] == [".html", ".zip"]
    with pytest.raises(InputError, match="already exists"):
        save_feedback([Report("ann.pl", 8, 8, ())], "out")
