import io
from dataclasses import replace

from PIL import Image, ImageColor

from annita._views.palette import LIGHT
from annita.check._result import Fault, Report
from annita.draw import report_page
from annita.wumpus import World, replay
from browsing import assert_sheets_are_named, point, sheets

HOSTILE = "</pre></script><img src=x onerror=alert(1)><!-- $art &lt;"


def test_a_fault_opens_at_its_wrong_step_beside_the_world_in_which_it_kills(visit, unsafe):
    page = visit(report_page([Report("ann.pl", 9, 7, (unsafe,))]))
    page.locator(".mounted").wait_for()
    assert page.inner_text(".headline") == "Next: query (2,1)"
    assert page.inner_text(".flaws") == "unsafe at step 3"
    for text in ("failed in 2 of 9 worlds", unsafe.hint, unsafe.knew):
        assert text in page.inner_text("main")
    page.get_by_role("button", name="Next step").click()
    assert not page.is_visible(".flaws")
    page.get_by_role("button", name="Go to the fault").click()
    assert page.inner_text(".count") == "After 2 of 4 steps"
    still = Image.open(io.BytesIO(page.locator(".still").screenshot())).convert("RGB")
    row_2_column_1 = still.crop((93, 162, 162, 231)).getcolors(2**16)
    assert ImageColor.getrgb(LIGHT["beast"]) in [rgb for _, rgb in row_2_column_1]


def test_a_class_has_a_table_and_replays_that_start_when_they_are_reached(visit, unsafe):
    failing = [Report(f"student-{number}.pl", 9, 7, (unsafe,)) for number in range(12)]
    page = visit(report_page([Report("good.pl", 9, 9, ()), *failing]))
    assert page.inner_text("h1") == "1 of 13 agents passed"
    assert page.inner_text("tbody tr").split() == ["good.pl", "9", "/", "9", "passed"]
    assert page.locator(".mounted").count() < 4
    page.get_by_role("link", name="student-11.pl").click()
    page.locator("#agent-13 .board").click()
    page.keyboard.press("Home")
    assert page.inner_text("#agent-13 .count") == "After 0 of 4 steps"
    assert page.inner_text("#agent-12 .count") == "After 2 of 4 steps"


def test_whatever_a_student_wrote_stays_text(visit, run):
    fault = Fault("error", HOSTILE, HOSTILE, run, 12, HOSTILE, HOSTILE, output=f"\x1b{HOSTILE}")
    broken = Fault("load-error", HOSTILE, "Mend it.", line=41)
    unplayed = Report("b\udcff.pl", 9, 0, (broken,), worlds_skipped=9)
    reports = [Report(HOSTILE, 9, 0, (fault,), (HOSTILE,)), unplayed]
    page = visit(report_page(reports), 320, 640)
    assert page.text_content("main").count(HOSTILE) == 10
    assert page.locator("img").count() == 0
    assert "0 / 9 (9 not played)" in page.inner_text("table")
    assert "At line 41." in page.inner_text("#agent-2")
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_run_too_long_or_too_large_does_not_cost_the_report(visit, example, monkeypatch):
    monkeypatch.setattr("annita.check._report.agent_section.MAX_FAULT_STEPS", 20)
    endless = replay(example, [("query", (0, 1))] * 30)
    huge = replay(World(201, wumpus=(5, 5), pits=[(7, 7)]), [])
    faults = (Fault("timeout", "", "", endless, 30), Fault("gave-up", "", "", huge, 0))
    html = report_page([Report("loop.pl", 9, 0, faults)])
    page = visit(html)
    assert page.inner_text(".excerpt") == "This replay has only steps 11 to 30."
    assert page.inner_text(".flaws") == "timeout at the end"
    assert "larger than 200×200 is not replayed" in html


def test_a_message_that_begins_with_a_file_name_keeps_its_case():
    fault = Fault("load-error", "mine.pl:5: Syntax error", "Mend it.", line=5)
    assert " mine.pl:5: Syntax error" in report_page([Report("mine.pl", 9, 0, (fault,))])


def test_the_keys_outlast_the_button_that_goes_to_the_fault(visit, unsafe):
    page = visit(report_page([Report("ann.pl", 9, 7, (unsafe,))]))
    page.get_by_role("button", name="First step").click()
    page.get_by_role("button", name="Go to the fault").click()
    page.keyboard.press("ArrowRight")
    assert point(page) == 3


def test_a_fault_shows_its_place_and_goal_with_the_buttons_above_the_fold(visit, unsafe):
    code = {"file": "ann.pl", "line": 12, "predicate": "go/2", "source": "go(X, `a`) :-"}
    fault = replace(unsafe, **code, goal="search(4, P).", hint="Leave out `halt`. " * 12)
    page = visit(report_page([Report("ann.pl", 9, 7, (fault,), remarks=("It is slow.",))]), 1280)
    buttons = page.locator(".controls").bounding_box()
    assert buttons["y"] + buttons["height"] < 500
    for text in (
        "ann.pl:12, in go/2",
        "go(X, `a`) :-",
        "search(4, P).",
        "out halt.",
        "It is slow.",
    ):
        assert text in page.inner_text("main")
    assert "Hint" not in report_page([Report("ann.pl", 9, 7, (replace(unsafe, hint=""),))])


def test_each_board_has_its_own_world_as_a_file(visit, unsafe):
    page = visit(report_page([Report("ann.pl", 9, 7, (unsafe,))]))
    assert World.parse(page.text_content(".replay ~ details pre")) == unsafe.world
    assert World.parse(page.text_content("figure + details pre")) == unsafe.counter_world


def test_a_fault_far_into_a_long_run_is_in_its_replay(visit, example, monkeypatch):
    monkeypatch.setattr("annita.check._report.agent_section.MAX_FAULT_STEPS", 5)
    cells = [(0, 1), (1, 1), *[(0, 1)] * 20, (2, 1), *[(0, 1)] * 9]
    run = replay(example, [("query", cell) for cell in cells])
    page = visit(report_page([Report("ann.pl", 9, 7, (Fault("unsafe", "", "", run, 22),))]))
    assert page.inner_text(".flaws") == "unsafe at step 23"
    assert page.inner_text(".excerpt") == "This replay has only steps 19 to 23."
    page.locator(".board").press("Shift+ArrowDown")
    page.keyboard.press("Home")
    assert (point(page), page.inner_text(".why")) == (18, run.why((2, 1), after=18).text)


def test_on_paper_each_student_has_sheets_with_boards_and_all_text(visit, unsafe):
    fault = replace(unsafe, output="".join(f"line {number}\n" for number in range(30)))
    reports = [Report(f"student-{n}.pl", 9, 7, (fault,), ("Singleton",)) for n in range(5)]
    page = visit(report_page(reports), color_scheme="dark")
    _, *printed = sheets(page.pdf())
    text = " ".join(words for words, _ in printed)
    assert text.count("line 29") == text.count("Singleton") == text.count("Next: query (2,1)") == 5
    assert not any(word in text for word in ("Go to", "Pit odds", "Back to", "Space", "1/s"))
    assert_sheets_are_named(printed, reports)
    boards = [seen for words, seen in printed if "Next: query" in words]
    assert all({LIGHT["unknown"], LIGHT["safe"], LIGHT["suspect"]} <= seen for seen in boards)
    assert page.locator("details[open], .drawing").count() == 0


def test_on_paper_a_replay_shows_its_fault_wherever_it_was_left(visit, unsafe):
    page = visit(report_page([Report("ann.pl", 9, 7, (unsafe,))]))
    page.get_by_role("button", name="Last step").click()
    page.get_by_role("button", name="Pit odds").click()
    text = " ".join(words for words, _ in sheets(page.pdf()))
    assert "Next: query (2,1)" in text
    assert "Pit odds" not in text
    assert (point(page), page.inner_text("[aria-pressed=true]")) == (4, "Pit odds")


def test_a_class_may_be_empty():
    assert "0 of 0 agents passed" in report_page([])


def test_on_paper_every_sheet_has_its_students_name(visit, class_on_paper):
    overview, *printed = sheets(visit(report_page(class_on_paper)).pdf(format="A4"))
    assert_sheets_are_named(printed, class_on_paper)
    assert len(printed) > len(class_on_paper)
    assert "Vandenberghe-Oosterlinck" in overview[0].replace("- ", "-")


def test_on_paper_no_column_of_a_leaderboard_is_cut_off(visit, leaderboard):
    page = visit(leaderboard)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})  # A4, less its margins
    assert page.locator(".leaderboard").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_on_a_phone_a_leaderboard_shows_every_figure(visit, leaderboard):
    page = visit(leaderboard, 360, 700)
    boxes = [cell.bounding_box() for cell in page.locator("td.figure, td.mark").all()]
    assert len(boxes) > 15
    assert all(box and box["x"] + box["width"] <= 360 for box in boxes)
