"""Every kind of output, through a pipe that is not UTF-8."""

import os
import shutil
import subprocess
import sys

import pytest

from fixtures import AGENTS, GRIDS

NAME = "Zoë 山"


@pytest.mark.parametrize(
    ("words", "status", "encoding"),
    [
        (["search", f"{NAME}.grid", "--why", "--odds"], 0, "cp1252"),
        (["search", f"{NAME}.grid", "--json"], 0, "ascii"),
        (["search", f"{NAME}.missing"], 2, "cp437"),
        (["search", f"--{NAME}"], 2, "cp437"),
        (["play", f"{NAME}.grid"], 1, "cp850"),
        (["walk", f"{NAME}.cave", "--why"], 0, "cp437"),
        (["check", f"{NAME}.pl", "--repair=off"], 1, "cp437"),
        (["tiles", f"{NAME}.txt", f"{NAME}.txt"], 0, "cp437"),
    ],
    ids=ascii,
)
def test_a_name_that_the_output_cannot_spell(tmp_path, words, status, encoding):
    shutil.copy(GRIDS / "example.grid", tmp_path / f"{NAME}.grid")
    shutil.copy(GRIDS / "walk" / "textbook.grid", tmp_path / f"{NAME}.cave")
    shutil.copy(GRIDS / "tiles" / "tiles.txt", tmp_path / f"{NAME}.txt")
    shutil.copy(AGENTS / "faulty" / "load-error.pl", tmp_path / f"{NAME}.pl")
    child = subprocess.run(
        [sys.executable, "-m", "annita", *words],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        input=f"{NAME}\n".encode(encoding, "backslashreplace") + b"\x81\n",
        capture_output=True,
    )
    shown = (child.stdout + child.stderr).decode(encoding)
    assert (child.returncode, "Traceback" in shown) == (status, False)
    assert "\\u5c71" in shown
