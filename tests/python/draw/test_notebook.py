"""Results in a real kernel, and its outputs in a browser as a notebook would put them there."""

import base64
import io
from xml.etree import ElementTree

import pytest
from PIL import Image

from annita._sandbox.confinement import confinement
from annita.check import Report
from annita.draw import interactive, replay_page, report_page
from annita.errors import InputError
from annita.walk import Cave, replay
from fixtures import AGENTS

SETUP = f"""
from annita.check import ClassReport, check
from annita.draw import interactive
from annita.flip import best
from annita.tiles import SEA_MONSTER, assemble, cut
from annita.wumpus import *
world = named_worlds()["example"]
run = search(world)
report = check({str(AGENTS / "faulty" / "unsafe.pl")!r}, repair="off")
"""
UNCONFINED = f"annita: confinement: {confinement('auto')}\n"  # said once, where there is none
HOST = """<!doctype html><body style="margin: 30px; font-family: serif">
<h1 class="marked">Notes</h1><button>Run</button><div id="outputs" style="width: 780px"></div>"""
# Unlike innerHTML, this runs the scripts, as a notebook does.
SHOW = "(html) => outputs.append(document.createRange().createContextualFragment(html))"
HOST_STYLE = """["html", "body", "h1", "button"].map((name) => {
    const style = getComputedStyle(document.querySelector(name));
    return [style.font, style.margin, style.color, style.background, style.colorScheme];
})"""


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    """Runs code in an empty folder, and gives its output by media type."""
    pytest.importorskip("ipykernel")
    from jupyter_client.manager import start_new_kernel

    manager, client = start_new_kernel(cwd=str(tmp_path_factory.mktemp("notebook")))

    def execute(code):
        output = {}

        def collect(message):
            content = message["content"]
            output.update(content.get("data", {}))
            if message["msg_type"] == "stream":
                output[content["name"]] = output.get(content["name"], "") + content["text"]

        reply = client.execute_interactive(code, output_hook=collect, timeout=90)["content"]
        assert reply["status"] == "ok", reply
        assert output.get("stderr", "") in ("", UNCONFINED)
        return output

    try:
        execute(SETUP)
        yield execute
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("report", "failed in "),
        ("ClassReport((report,), {})", "faults: unsafe\n0 of 1 passed."),
        ("report.faults[0]", "Hint: "),
        ("evaluate('complete', 200)", "complete on 200 worlds of 4x4, with pit probability 0.2"),
        ("evaluate_exactly(size=3)", "%  (exactly)"),
        ("run.why((3, 1), after=7)", "(3,1) is not proved safe"),
        ("run.odds(after=3)", "Chance of the live wumpus"),
        ("run.hint(after=1)", "Query (0,2). (0,2) is the first"),
        ("run.moment(after=1)", "(0,2) is safe: (0,1) had no breeze"),
        ("run.steps[2].reason", "(0,2) is the first safe cell"),
        ("search(named_worlds()['no-gold']).verdict", "This world has no gold."),
        ("best([[1, -1], [-1, 1]], [[1, 1], [1, 1]])", "2 -> 0 (proved optimal)"),
        ("assemble(cut(SEA_MONSTER * 2, seed=1))", "monsters: 2\nroughness: 0"),
    ],
)
def test_a_result_reads_well_in_a_cell_and_through_print(cell, code, words):
    shown = cell(code)
    text = shown.get("text/html", shown["text/plain"]).replace("&gt;", ">")
    assert words in text
    assert words in cell(f"print({code})")["stdout"]


def test_a_printed_run_has_its_ending_and_its_faults(cell):
    assert cell("print(run)")["stdout"] == "exercise: found the gold at (0,3) in 12 steps.\n"
    assert "\nunsafe, at step " in cell("print(report.faults[0].run)")["stdout"]


def test_a_flip_has_the_picture_that_the_command_saves(cell, annita, tmp_path):
    annita("flip", "-", "--best", "--png", tmp_path / "a.png", input="1 -1 1\n-1 1 1\n")
    shown = cell("best([[1, -1, 1], [-1, 1, 1]], [[1] * 3] * 2)")
    assert shown["image/png"].strip() in shown["text/html"]
    picture = Image.open(io.BytesIO(base64.b64decode(shown["image/png"])))
    with Image.open(tmp_path / "a.png") as saved:
        assert picture.tobytes() == saved.tobytes()


@pytest.mark.parametrize("size", [4, 8, 30])
def test_a_picture_fits_the_width_of_a_notebook(cell, size):
    svg = cell(f"search(World.random({size}, seed=1))")["image/svg+xml"]
    assert int(ElementTree.fromstring(svg).get("width")) <= 760


def test_runs_and_reports_are_stepped_through_in_their_cells(cell, visit):
    page = visit(HOST)
    for code in ("run, after=3", "run, after=3", "report"):
        page.evaluate(SHOW, cell(f"interactive({code})")["text/html"])
    first, second, report = (page.frame_locator(f"iframe >> nth={n}") for n in range(3))
    second.get_by_role("button", name="Next step").click()
    page.keyboard.press("ArrowRight")
    assert first.locator(".count").inner_text() == "After 3 of 12 steps"
    assert second.locator(".count").inner_text() == "After 5 of 12 steps"
    page.locator("iframe").last.scroll_into_view_if_needed()
    report.get_by_role("button", name="Last step").click()
    assert report.locator(".headline").inner_text().startswith("Died at")
    for frame in page.frames[1:]:
        frame.frame_element().scroll_into_view_if_needed()
        frame.wait_for_function("() => Math.abs(document.body.offsetHeight - innerHeight) <= 2")


def test_pages_pasted_into_another_leave_it_and_each_other_alone(visit, run, unsafe):
    page = visit(HOST, color_scheme="dark")
    before = page.evaluate(HOST_STYLE)
    for html in (replay_page(run), replay_page(run), report_page([Report("a", 9, 7, (unsafe,))])):
        page.evaluate(SHOW, html)
    assert page.evaluate(HOST_STYLE) == before
    page.locator(".replay").nth(1).click()
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="Run").press("End")
    page.locator(".fault .mounted").wait_for()
    counts = [text.split()[1] for text in page.locator(".count").all_inner_texts()]
    assert counts == ["0", "1", "2"]


def test_a_replays_caption_is_a_sentence():
    run = replay(Cave(2, wumpus=(2, 2), gold=(2, 1)), "C", name="the learner")
    assert repr(interactive(run)) == "the learner left without the gold, and scores -1."


def test_only_runs_and_reports_can_be_stepped_through(example):
    for subject in (example, "mine.pl", [example]):
        with pytest.raises(TypeError, match="expected a Run"):
            interactive(subject)
    with pytest.raises(InputError, match="`after` needs a run"):
        interactive(Report("a", 1, 1, ()), after=2)
