"""Runs the examples of each page in order, in a scratch folder. `...` stands for any text.

A Prolog block is typed at the prompt of `swipl prolog/wumpus.pl`, or of the `$ swipl FILE` on its
first line. A block whose first line matches EDIT goes into a file instead.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fixtures import GRIDS, PROLOG, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(pycon|python|console|prolog)\n(.*?)^```", re.MULTILINE | re.DOTALL)
EDIT = re.compile(r"[%#] (?:Save as|Add to|Replace (\w+)/\d+ in) ([\w.]+):\n")
SLOW_PICTURES = {"learning.svg"}  # every other picture is drawn by an example on its page
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def assert_prints(command, expected, typed=""):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.run(
        command,
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
        timeout=120,
    ).stdout
    if sys.platform != "linux":
        printed = re.sub(r"(?im)^.*confinement: None, as it needs Linux.*\n", "", printed)
    assert doctest.OutputChecker().check_output(expected, printed, FLAGS), f"{command}\n{printed}"


def run_console(block, _):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        if re.fullmatch(r"annita [\w .,/:=-]*", command):
            assert_prints([sys.executable, "-m", *command.split()], expected)
        elif sys.platform == "win32":
            pytest.skip(f"Windows has no Unix shell for `{command}`")
        else:
            assert_prints(["sh", "-c", command], expected)


def edit_file(name, replaced, clauses):
    file = Path(name)
    text = file.read_text("utf-8") + "\n" if file.exists() else ""
    if replaced:
        old = re.compile(rf"^{replaced}\(.*?\.\n", re.MULTILINE | re.DOTALL)
        text, count = old.subn(lambda _: clauses, text[:-1])
        assert count == 1, f"{name} has {count} clauses of {replaced}"
    else:
        text += clauses
    file.write_text(text, "utf-8")


def run_prolog(block, _):
    program = "prolog/wumpus.pl"
    if start := re.match(r"\$ swipl (\S+)\n", block):
        program, block = start[1], block[start.end() :]
    query = re.compile(r"^\?- (.*\n)", re.MULTILINE)
    typed = "".join(query.findall(block))
    assert_prints(["swipl", "-f", "none", "-q", program], query.sub("", block), typed)


def run_pycon(block, names):
    test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
    names.update(test.globs)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.stem
)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(GRIDS, tmp_path / "grids")
    shutil.copytree(PROLOG, tmp_path / "prolog")
    shutil.copy(GRIDS / "tiles" / "tiles.txt", tmp_path)
    monkeypatch.chdir(tmp_path)
    names, text = {}, page.read_text("utf-8")
    for kind, block in BLOCK.findall(text):
        if edit := EDIT.match(block):
            edit_file(edit[2], edit[1], block[edit.end() :])
        else:
            {"console": run_console, "prolog": run_prolog, "pycon": run_pycon}[kind](block, names)
    for name in set(re.findall(r"\]\((?:\.\./)?images/(\S+)\)", text)) - SLOW_PICTURES:
        drawn, shown = tmp_path / name, ROOT / "docs" / "images" / name
        same = shown.exists() and shown.read_text("utf-8") == drawn.read_text("utf-8")
        assert same, f"The picture is stale. Look at the new one, and then: cp {drawn} {shown}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")], ids=lambda p: p.stem
)
def test_python_examples_need_no_files_and_run_twice(page, tmp_path, monkeypatch):
    """After `pip install` there is no checkout, and a notebook is run again and again."""
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in 2 * BLOCK.findall(page.read_text("utf-8")):
        if kind == "pycon":
            run_pycon(block, names)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links(page):
    link = f"({page.relative_to(ROOT).as_posix()})"
    assert page == PAGES[0] or link in PAGES[0].read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = (page.parent / file) if file else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    "package", ["", ".wumpus", ".walk", ".gym", ".check", ".draw", ".tiles", ".flip", ".testing"]
)
def test_public_names_have_docstrings(package):
    module = __import__(f"annita{package}", fromlist=["__all__"])
    exported = [getattr(module, name) for name in module.__all__]
    ours = [thing for thing in exported if getattr(thing, "__module__", "").startswith("annita")]
    assert ours
    # A dataclass without a docstring gets its signature as one.
    assert [t for t in ours if not t.__doc__ or t.__doc__.startswith(f"{t.__name__}(")] == []
