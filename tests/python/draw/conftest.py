from dataclasses import replace

import pytest

from annita.check import Fault, Report, class_tournament, leaderboard_page
from annita.wumpus import World, replay, search
from browsing import give_up, program

BROWSER_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def example():
    return World(4, wumpus=(1, 2), pits=[(2, 2)], gold=(0, 3), name="example")


@pytest.fixture(scope="session")
def run(example):
    return search(example)


@pytest.fixture(scope="session")
def unsafe(example):
    run = replay(example, [("query", cell) for cell in [(0, 1), (1, 1), (2, 1), (0, 3)]])
    why = run.why((2, 1), after=2)
    return Fault(
        "unsafe", "a guess", "Prove it first.", run, 2, why.text, "example", why.counter_world
    )


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", *BROWSER_NAMES)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("playwright is not installed (it comes with the extra 'test')")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens HTML as a file, offline. A script error or a request for more fails the test."""
    problems, contexts = [], []

    def open_page(html, width=1200, height=800, **options):
        path = tmp_path / f"page-{len(contexts)}.html"
        path.write_text(html, "utf-8")
        viewport = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", problems.append)
        page.on("console", lambda note: note.type == "error" and problems.append(note.text))
        page.on("request", lambda asked: asked.url == path.as_uri() or problems.append(asked.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    # A page pasted into another cannot set that one's policy, and the browser says so.
    assert [each for each in problems if "outside the document's <head>" not in str(each)] == []


@pytest.fixture
def class_on_paper(unsafe):
    """One student needs several sheets, and one has passed."""
    skills = dict.fromkeys(["exploring", "safety", "stopping", "arrow", "answer"], 0.5)
    kinds = ("unsafe", "wrong-target", "early-shot", "second-shot")
    faults = tuple(replace(unsafe, kind=kind) for kind in kinds)
    return [
        Report("Annelies Vandenberghe-Oosterlinck", 9, 7, faults, skills=skills, mark=0.5),
        Report("Bo", 9, 9, (), skills=skills, mark=1),
    ]


@pytest.fixture(scope="session")
def leaderboard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, action in {"ann": "'forward'", "bo": "'climb'", "cy": "1 / 0"}.items():
        (folder / f"{name}.py").write_text(f"def act(percept): return {action}")
    board = class_tournament(folder, caves=4, marks={0: 5}, yardsticks=False)
    return leaderboard_page(board)
