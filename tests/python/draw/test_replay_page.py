import dataclasses

import pytest

from annita._views.palette import DARK, LIGHT
from annita.draw import replay_page
from annita.errors import InputError
from annita.wumpus import World, replay, search
from browsing import colours, point, spot


def test_buttons_keys_and_the_slider_move_through_the_run(visit, run):
    page = visit(replay_page(run, after=3))
    assert page.inner_text(".count") == "After 3 of 12 steps"
    for name, expected in [("Next", 4), ("Last", 12), ("Previous", 11), ("First", 0)]:
        page.get_by_role("button", name=f"{name} step").click()
        assert point(page) == expected
    keys = {"ArrowLeft": 0, "ArrowRight": 1, "PageDown": 3, "Home": 0, "End": 12, "PageUp": 10}
    for key, expected in keys.items():
        page.keyboard.press(key)
        assert point(page) == expected
    assert page.inner_text(".headline") == "Next: shoot at (0,3)"
    assert page.inner_text(".reason") == run.steps[10].reason.text
    page.get_by_role("slider").click()
    page.keyboard.press("ArrowRight")
    assert page.inner_text(".count") == "After 7 of 12 steps"


def test_it_plays_pauses_and_stops_at_the_end(visit, run):
    page = visit(replay_page(run))
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Play").click()
    for _ in range(4):
        page.keyboard.press("+")
    page.get_by_text("Found the gold at (0,3) in 12 steps.").wait_for()
    assert page.get_by_role("button", name="Play").is_visible()


@pytest.mark.parametrize(("scheme", "palette"), [("light", LIGHT), ("dark", DARK)])
def test_each_view_paints_what_it_should_and_hides_the_rest(visit, run, scheme, palette):
    page = visit(replay_page(run, after=3), color_scheme=scheme)
    seen = colours(page)
    assert palette["unknown"] in seen(2, 2)
    assert palette["rim"] not in seen(2, 2)
    assert palette["gold"] not in seen(0, 3)
    assert palette["stench"] in seen(0, 2)
    assert palette["cited"] in seen(0, 0) - seen(0, 1)
    page.get_by_role("button", name="True world").click()
    seen = colours(page)
    assert palette["rim"] in seen(2, 2)
    assert palette["gold"] in seen(0, 3)
    page.keyboard.press("3")
    assert palette["heat-5"] in colours(page)(2, 2)
    page.keyboard.press("4")
    assert palette["heat-10"] in colours(page)(1, 2)


def test_a_chosen_cell_says_why_and_shows_its_evidence(visit, run):
    page = visit(replay_page(run, after=7))
    page.mouse.click(*spot(page, (1, 2)))
    assert page.inner_text(".why") == run.why((1, 2), after=7).text
    seen = colours(page)
    assert LIGHT["cited"] in (seen(0, 2) & seen(1, 1)) - seen(2, 0)
    page.keyboard.press("Shift+ArrowDown")
    assert page.inner_text(".why") == run.why((2, 2), after=7).text
    page.keyboard.press("Escape")
    assert "Click or tap" in page.inner_text(".why")


def test_the_page_agrees_with_prolog_on_every_cell_however_it_is_scrubbed(visit):
    run = search(World(7, wumpus=(2, 3), pits=[(0, 5), (3, 1), (4, 4), (5, 4), (6, 0)]), "bold")
    last = len(run.steps)
    assert last > 10
    page = visit(replay_page(run))
    for after in (last, 2, last // 2, last // 2 - 1, 0, last - 1):
        page.get_by_role("slider").fill(str(after))
        texts = page.evaluate(
            """Array.from({ length: 49 }, (_, cell) => {
                const box = document.querySelector(".board canvas").getBoundingClientRect();
                const along = (place) => 24 + ((place + 0.5) * (box.width - 24)) / 7;
                document.querySelector(".board").dispatchEvent(new MouseEvent("click", {
                    clientX: box.left + along(cell % 7),
                    clientY: box.top + along(Math.floor(cell / 7)),
                }));
                return document.querySelector(".why").textContent;
            })"""
        )
        moment = run.moment(after=after)
        assert texts == [moment[divmod(cell, 7)].text for cell in range(49)]


def test_a_death_far_from_any_reading_is_shown_and_taken_back(visit, example):
    page = visit(replay_page(replay(example, [("query", (2, 2))]), after=1))
    assert page.inner_text(".headline") == "Died at (2,2) after 1 step."
    assert LIGHT["proved"] in colours(page)(2, 2)
    page.keyboard.press("Home")
    assert LIGHT["proved"] not in colours(page)(2, 2)


def test_a_large_board_has_a_close_up_that_follows_the_move(visit):
    run = search(World(100, wumpus=(50, 50), pits=[(60, 60)], gold=(1, 60)))
    page = visit(replay_page(run, after=50))
    assert run.steps[50].cell == (0, 50)
    page.mouse.click(*spot(page, (1, 2), size=7, part=".close-up"))
    assert page.inner_text(".cell-name") == "Cell (1,49)"
    page.mouse.click(*spot(page, (97, 98), size=100))
    assert page.inner_text(".cell-name") == "Cell (97,98)"


def test_on_a_phone_nothing_sticks_out_and_the_answer_to_a_tap_is_in_sight(visit, example):
    hostile = "</title></script><img src=x onerror=alert(1)>$script&amp;" + "n" * 80
    world = World.parse(str(example), name=hostile)
    run = dataclasses.replace(search(world), strategy=hostile, error=hostile)
    page = visit(replay_page(run, after=12), 320, 640, has_touch=True)
    assert page.inner_text("h1") == page.inner_text(".reason") == hostile
    assert page.title() == f"{hostile}: replay"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.touchscreen.tap(*spot(page, (0, 2)))
    answer = page.locator(".why").bounding_box()
    assert page.inner_text(".why") == run.why((0, 2)).text
    assert answer["y"] + answer["height"] <= 640


def test_the_keys_do_what_the_page_says_whichever_control_was_used_last(visit, run):
    page = visit(replay_page(run, after=5))
    for control in page.locator(".replay button:visible, .replay input").all():
        control.focus()
        for key, expected in {"End": 12, "ArrowLeft": 11, "Home": 0, "ArrowRight": 1}.items():
            page.keyboard.press(key)
            assert point(page) == expected
        page.keyboard.press("2")
        assert [page.inner_text("[aria-pressed=true]"), page.inner_text(".speed")] == [
            "True world",
            "1/s",
        ]
    page.keyboard.press("Enter")
    assert page.inner_text(".speed") == "2/s"


def test_space_presses_the_button_with_the_focus_and_otherwise_plays(visit, run):
    page = visit(replay_page(run, after=5))
    page.get_by_role("button", name="Next step").focus()
    page.keyboard.press("Space")
    assert (point(page), page.locator(".playing").count()) == (6, 0)
    for control in ("[data-do=toggle]", ".replay input", ".board"):
        page.focus(control)
        for playing in (1, 0):
            page.keyboard.press("Space")
            assert page.locator(".playing").count() == playing


@pytest.mark.parametrize("screen", [(844, 390), (568, 320)])
def test_a_phone_on_its_side_shows_the_board_and_every_button(visit, example, screen):
    world = World.parse(str(example), name="a/long/path/" * 20)
    page = visit(replay_page(search(world)), *screen)
    for part in page.locator(".board canvas, .stage button, .stage input").all():
        box = part.bounding_box()
        assert box["x"] + box["width"] <= screen[0]
        assert box["y"] + box["height"] <= screen[1]
    assert page.locator(".board").bounding_box()["height"] > 0.7 * screen[1]


def test_a_reload_keeps_the_step_unless_the_file_is_new(visit, run, tmp_path):
    page = visit(replay_page(run, after=3))
    for key in ("ArrowRight", "3"):
        page.keyboard.press(key)
    page.reload()
    assert (point(page), page.inner_text("[aria-pressed=true]")) == (4, "Pit odds")
    (tmp_path / "page-0.html").write_text(replay_page(run, after=9), "utf-8")
    page.reload()
    assert point(page) == 9


def test_on_a_small_phone_the_answer_covers_nothing_and_can_be_closed(visit, run):
    page = visit(replay_page(run, after=7), 375, 600, has_touch=True)
    page.touchscreen.tap(*spot(page, (3, 1)))
    board, controls, card, why = (
        page.locator(part).bounding_box() for part in (".board", ".controls", ".cell", ".why")
    )
    assert 0 <= board["y"] < controls["y"] + controls["height"] <= card["y"]
    assert why["y"] + why["height"] <= 600
    page.get_by_role("button", name="Close").tap()
    assert "Click or tap" in page.inner_text(".why")


def test_a_run_past_the_limits_is_refused(run):
    with pytest.raises(InputError, match="example: the run has 50,004 steps, past the limit"):
        replay_page(dataclasses.replace(run, steps=run.steps * 4167))
    with pytest.raises(InputError, match="past the limit of 200x200"):
        replay_page(replay(World(201, wumpus=(5, 5), pits=[(7, 7)]), []))
