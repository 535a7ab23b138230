import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from annita.tiles import SEA_MONSTER, Puzzle
from tiles.workshop import EXAMPLE, EXAMPLE_CORNERS, noise, scrambled, sheet, slices

SUMMARY = """\
corners: 20899048083289
ids:
  1951 2729 2971
  2311 1427 1489
  3079 2473 1171
monsters: 2
roughness: 273
"""


@pytest.fixture(autouse=True)
def _scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "tiles.txt")


def test_a_file_and_standard_input(annita):
    for result in annita("tiles", "tiles.txt"), annita("tiles", "-", input=EXAMPLE.read_bytes()):
        assert (result.exit_code, result.stdout, result.stderr) == (0, SUMMARY, "")


def test_a_bad_file_does_not_stop_a_batch(annita):
    result = annita("tiles", "missing.txt", "tiles.txt", "tiles.txt")
    assert result.exit_code == 2
    assert result.stdout == f"tiles.txt\n{SUMMARY}\ntiles.txt\n{SUMMARY}"
    assert result.stderr == "annita: missing.txt: cannot be read: no such file or directory\n"


def test_json_has_a_line_for_every_input(annita):
    Path("bad.txt").write_text("Tile 1:\n#.\n#x\n")
    result = annita("tiles", "bad.txt", "tiles.txt", "--json")
    bad, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert bad.keys() == good.keys()
    assert bad["corners"] is None
    assert bad["error"].startswith("bad.txt:3: stray character 'x'")
    assert np.shape(good.pop("orientations")) == (3, 3)
    assert good == {
        "file": "tiles.txt",
        "corners": EXAMPLE_CORNERS,
        "ids": [[1951, 2729, 2971], [2311, 1427, 1489], [3079, 2473, 1171]],
        "monsters": 2,
        "roughness": 273,
        "unique": True,
        "error": None,
    }


def test_an_image_that_is_not_unique_gets_a_note(annita):
    tiles = np.zeros((4, 6, 6))
    tiles[:, 1, 2] = 1
    Puzzle([1, 2, 3, 4], tiles).write("four.txt")
    assert "may also make another image" in annita("tiles", "four.txt").stdout


def test_another_pattern(annita):
    Path("dot.txt").write_text("#\n")
    assert (
        "monsters: 303\nroughness: 0\n" in annita("tiles", "tiles.txt", "--pattern=dot.txt").stdout
    )


def test_max_steps(annita):
    scrambled(slices(sheet(6, 5, 0), 5)).write("hard.txt")
    result = annita("tiles", "hard.txt", "--max-steps", 20)
    assert result.exit_code == 2
    assert "after 20 steps" in result.stderr


def test_a_picture_overwrites_only_with_force(annita):
    Path("sea.png").write_text("mine")
    refused = annita("tiles", "tiles.txt", "--png", "sea.png")
    assert (refused.exit_code, Path("sea.png").read_text()) == (2, "mine")
    assert annita("tiles", "tiles.txt", "--png", "sea.png", "--force").stdout == SUMMARY
    with Image.open("sea.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (768, 768))


def test_cutting_a_drawing(annita):
    Path("monster.txt").write_text(SEA_MONSTER)
    arguments = "tiles", "--cut", "monster.txt", "--seed", 5
    printed = annita(*arguments).stdout
    assert "monsters: 1\nroughness: 0\n" in annita("tiles", "-", input=printed).stdout
    assert annita(*arguments, "-o", "-").stdout == printed
    assert annita(*arguments, "-o", "tiles.txt").exit_code == 2
    assert Path("tiles.txt").read_bytes() == EXAMPLE.read_bytes()
    assert annita(*arguments, "-o", "tiles.txt", "--force").exit_code == 0
    assert Path("tiles.txt").read_text() == printed


def test_cutting_a_picture(annita):
    dark = noise(20, 0, 0.2)
    Image.fromarray(~dark).save("photo.png")
    annita("tiles", "--cut", "photo.png", "--tile-size", 12, "--seed", 0, "-o", "new.txt")
    result = json.loads(annita("tiles", "new.txt", "--json").stdout)
    assert (len(result["ids"]), result["roughness"]) == (2, dark.sum())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tiles.txt --seed 1", "--seed needs --cut"),
        ("tiles.txt --cut --json", "--json does not go with --cut"),
        ("tiles.txt tiles.txt --png a.png", "--png takes one FILE"),
        ("tiles.txt tiles.txt --cut", "--cut takes one FILE"),
        ("tiles.txt --png -", "--png needs a file name"),
        ("tiles.txt --pattern tiles.txt", "tiles.txt:1: stray character 'T'"),
    ],
)
def test_misuse(annita, arguments, message):
    result = annita("tiles", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
