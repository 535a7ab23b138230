"""A replay and a picture say all that happened, and nothing that did not."""

import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor

from annita._views.palette import LIGHT
from annita.draw import board_svg, board_text, replay_page
from annita.wumpus import Agent, World, named_worlds, replay, search
from browsing import colours, point, spot
from fixtures import AGENTS, GRIDS

# The caption of each cell's counter-world, at each point of the run.
ALL_CAPTIONS = """([size, last]) => Array.from({ length: last + 1 }, (_, back) => {
    const [board, slider] = [".board", "input"].map((part) => document.querySelector(part));
    slider.value = last - back;
    slider.dispatchEvent(new Event("input"));
    return Array.from({ length: size * size }, (_, cell) => {
        const box = board.firstElementChild.getBoundingClientRect();
        const along = (place) => 24 + ((place + 0.5) * (box.width - 24)) / size;
        const clientX = box.left + along(cell % size);
        const clientY = box.top + along(Math.floor(cell / size));
        board.dispatchEvent(new MouseEvent("click", { clientX, clientY }));
        return document.querySelector("figcaption").textContent;
    });
}).reverse()"""


def words(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).findall(".//{*}text"))


def shapes(svg, view):
    board = ElementTree.fromstring(svg).find(f"{{*}}g[@data-view='{view}']")
    uses = board.findall(".//{*}use")
    return [use.get("{http://www.w3.org/1999/xlink}href").removeprefix("#annita-") for use in uses]


@pytest.mark.parametrize("kind", ["early-shot", "gave-up", "unsafe", "wrong-target"])
def test_an_agents_fault_is_flagged_with_the_terminals_sentence(annita, visit, tmp_path, kind):
    html, svg = tmp_path / "run.html", tmp_path / "run.svg"
    world = GRIDS / ("stench-both-sides.grid" if kind == "wrong-target" else "example.grid")
    agent = AGENTS / "faulty" / f"{kind}.pl"
    said = annita("search", world, "-q", "--agent", agent, "--html", html, "--svg", svg).stdout
    sentence = re.search(rf"^{kind}: (.*)", said, re.MULTILINE)[1]
    assert sentence in words(svg.read_text("utf-8"))
    assert ("wrong" in shapes(svg.read_text("utf-8"), "knowledge")) == (kind != "gave-up")
    page = visit(html.read_text("utf-8"))
    assert sentence in page.inner_text(".at-fault")
    page.keyboard.press("End")
    assert sentence in page.inner_text(".move")
    page.keyboard.press("Home")
    assert not page.is_visible(".flaws")


def test_every_wrong_move_is_flagged_with_its_line(visit):
    run = Agent(AGENTS / "faulty" / "unsafe.pl").search(named_worlds()["miss-then-stuck"])
    assert [(m.kind, m.step, m.line) for m in run.missteps] == [("unsafe", n, 27) for n in (1, 3)]
    assert shapes(board_svg(run), "knowledge").count("wrong") == 2
    page = visit(replay_page(run, after=1))
    assert "survived by luck" in page.inner_text(".at-fault")
    page.get_by_role("button", name="Go to unsafe, at step 4").click()
    for text in ("It queried (1,1) and died", "method.pl:27: grid:query(Cell, Readings)"):
        assert text in page.inner_text(".at-fault")


def test_of_many_wrong_moves_a_picture_lists_a_few_and_the_fatal_one(tmp_path):
    path = tmp_path / "leaps.pl"
    path.write_text(
        ':- use_module("grid.pl").\n'
        "search(_, _) :- between(1, 15, N), C is 2 * N, grid:query((2,C), _), fail.\n"
    )
    run = Agent(path).search(World(31, wumpus=(9, 9), pits=[(2, 30)]))
    assert [misstep.step for misstep in run.missteps] == list(range(15))
    svg = board_svg(run)
    assert shapes(svg, "knowledge").count("wrong") == 15
    for text in (words(svg), str(run)):
        assert (text.count("by luck"), text.count("and died")) == (4, 1)
        assert "10 faults from here on are not listed" in text


@pytest.mark.parametrize(("kind", "action"), [("gave-up", "shoot"), ("early-shot", "query")])
def test_the_move_that_was_passed_over_is_framed(visit, example, kind, action):
    run = Agent(AGENTS / "faulty" / f"{kind}.pl").search(example)
    step, (due, cell) = run.missteps[0].step, run.missteps[0].due
    assert (due, cell) == (action, (1, 0) if due == "query" else (0, 3))
    assert "({},{}) is".format(*cell) in run.missteps[0].message
    text = board_text(run, after=step)
    assert "{ ok}" in text
    assert ("neighbour rule" in text) == (due == "shoot")
    assert ("due-aim" if due == "shoot" else "due-next") in shapes(
        board_svg(run, after=step), "knowledge"
    )
    page = visit(replay_page(run, after=step))
    assert page.is_visible(".note") == (due == "shoot")
    edge = [round(n) for n in spot(page, cell, across=0.04)]
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    assert screen.getpixel(edge) == ImageColor.getrgb(LIGHT["tick"])


@pytest.mark.parametrize(("wumpus", "chance"), [((0, 2), 0), ((1, 1), 1)])
def test_a_death_shows_whether_the_wumpus_is_there(wumpus, chance):
    world = World(4, wumpus=wumpus, pits=[(0, 2)])
    run = replay(world, [("query", (0, 1)), ("query", (0, 2))])
    assert run.odds(after=1).wumpus[1][1] == 0.5
    assert run.odds().wumpus[1][1] == run.changes()[-1][1, 1].wumpus == chance
    assert run.moment()[1, 1].text == run.why((1, 1)).text
    assert run.why((0, 2)).text == f"Before the fatal move, {run.why((0, 2), after=1)}"


def test_a_doubted_cell_is_shown_in_a_world_where_it_kills(visit, run):
    page = visit(replay_page(run, after=7))
    page.mouse.click(*spot(page, (3, 1)))
    assert "It has a pit at (3,1), and the wumpus at (1,2)." in page.inner_text(".counter")
    seen = colours(page, ".supposed")
    assert LIGHT["black"] in seen(3, 1) - seen(2, 2)
    assert LIGHT["beast"] in seen(1, 2)
    page.mouse.click(*spot(page, (3, 0)))
    assert not page.is_visible(".counter")


@pytest.mark.parametrize("world", ["wumpus-in-pit", "hit", "smallest", 11])
def test_every_counter_world_on_the_page_is_the_one_that_prolog_gives(visit, world):
    world = named_worlds().get(world) or World.random(5, seed=world, pit_probability=0.15)
    run = search(world, "bold")
    last = len(run.steps) - (run.outcome == "died")
    captions = visit(replay_page(run)).evaluate(ALL_CAPTIONS, [world.size, last])
    for after, row in enumerate(captions):
        for index, caption in enumerate(row):
            counter = run.why(divmod(index, world.size), after=after).counter_world
            named = [tuple(map(int, cell)) for cell in re.findall(r"(\d),(\d)", caption)]
            assert named == ([*sorted(counter.pits), counter.wumpus] if counter else [])


def test_moves_that_were_broken_off_are_stopped_and_not_stuck(visit):
    world = named_worlds()["needs-reasoning"]
    page = visit(replay_page(replay(world, [("query", (0, 1)), ("query", (1, 0))]), after=2))
    assert (page.inner_text(".headline"), page.inner_text(".reason")) == (
        "Stopped after 2 steps.",
        "",
    )


def test_code_in_a_sentence_has_no_backticks(visit):
    run = search(named_worlds()["needs-reasoning"])
    page = visit(replay_page(run, after=len(run.steps)))
    assert "the strategy complete finds it" in page.inner_text(".reason")
    assert "the strategy “complete” finds it" in words(board_svg(run))


def test_the_pit_probability_is_stated(visit, example):
    run = search(example, pit_probability=0.01)
    assumption = "The odds assume a pit probability of 0.01."
    assert assumption in words(board_svg(run))
    assert visit(replay_page(run)).inner_text(".assumption") == assumption


def test_a_wumpus_that_was_hit_is_dead_in_the_true_world_only(visit):
    run = search(named_worlds()["hit"])
    for after, shape in [(5, "wumpus"), (6, "dead-wumpus")]:
        assert {"wumpus", "dead-wumpus"} & {*shapes(board_svg(run, after=after), "world")} == {
            shape
        }
    assert "dead-wumpus" not in shapes(board_svg(run, after=6), "knowledge")
    assert "w dead wumpus" in board_text(run, after=6)
    page = visit(replay_page(run, after=5))
    page.keyboard.press("2")
    assert "dead wumpus" not in page.inner_text(".legend")
    page.keyboard.press("ArrowRight")
    assert "dead wumpus" in page.inner_text(".legend")


def test_a_proved_wumpus_shows_in_its_proved_pit():
    run = search(named_worlds()["wumpus-in-pit"], "bold")
    assert {"pit", "wumpus"} <= {*shapes(board_svg(run), "knowledge")}
    assert "PW!" in board_text(run)


def test_the_last_cell_left_for_a_hazard_is_proved_to_hold_it():
    run = replay(World(3, wumpus=(2, 2), pits=[(2, 2)]), [("query", (0, 2)), ("query", (1, 1))])
    assert run.moment()[2, 2].state == "unknown"
    run = replay(run.world, [*run.steps, ("query", (2, 0))])
    assert run.moment()[2, 2] == run.changes()[-1][2, 2]
    assert (
        run.moment()[2, 2].text
        == run.why((2, 2)).text
        == (
            "(2,2) is not safe: no other cell can hold a pit or the wumpus, and the cave has both. "
            "Odds: pit 100%, wumpus 100%."
        )
    )
    assert {"pit", "wumpus"} <= {*shapes(board_svg(run), "knowledge")}


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ((2, 2), "The robot fell into the pit at (2,2)."),
        ((1, 2), "The wumpus killed the robot at (1,2)."),
    ],
)
def test_a_death_has_its_cause_and_is_not_given_away(visit, example, cell, cause):
    run = replay(example, [("query", cell)])
    assert cause in words(board_svg(run))
    assert cause in board_text(run)
    page = visit(replay_page(run))
    assert "died" not in page.inner_text(".legend")
    page.keyboard.press("End")
    page.mouse.click(*spot(page, cell))
    assert page.inner_text(".why") == page.inner_text(".reason") == cause
    assert "died here" in page.inner_text(".legend")


def test_a_shot_at_a_ticked_cell_is_explained_in_the_same_card(visit, run):
    page = visit(replay_page(run, after=10))
    assert "this agent uses only the neighbour rule" in page.inner_text(".move")
    page.keyboard.press("ArrowLeft")
    assert not page.is_visible(".note")


@pytest.mark.parametrize(
    ("body", "is_counted"),
    [
        ("forall(between(1, 50, _), grid:query((0,1), _)), fail", True),
        ("forall(between(1, 3000, _), grid:query((0,1), _)), fail", False),
        ("forall(between(1, 30, _), ignore(grid:shoot((0,1)))), fail", False),
        ("repeat, grid:query((0,1), _), fail", False),
    ],
)
def test_no_count_is_stated_that_the_record_cannot_know(visit, example, tmp_path, body, is_counted):
    (tmp_path / "agent").mkdir()
    path = tmp_path / "agent" / "loop.pl"
    path.write_text(f':- use_module("grid.pl").\nsearch(_, _) :- {body}.\n')
    run = Agent(path, time_limit=0.5).search(example)
    page = visit(replay_page(run, after=1))
    expected = "After 1 of 50 steps" if is_counted else "After 1 step"
    assert page.inner_text(".count") == expected
    page.keyboard.press("Home")
    page.locator(".to-faults button").last.click()
    assert (point(page), page.is_visible(".at-fault")) == (run.missteps[-1].step, True)
    page.keyboard.press("End")
    for text in (page.inner_text(".headline"), page.inner_text("header"), words(board_svg(run))):
        assert ("at least" not in text) == is_counted
