"""A walk in the terminal, as a picture and as a page: its heading, arrow and score."""

import re
from xml.etree import ElementTree

import pytest

from annita._views.palette import LIGHT
from annita.draw import board_svg, board_text, replay_page
from annita.walk import Cave, replay, walk
from browsing import colours, spot

CAVE = Cave((4, 2), wumpus=(3, 1), gold=(2, 1), pits=[(2, 2)])
RUN = replay(CAVE, "FSGLLFC")


def test_as_text():
    lines = board_text(RUN, after=2, color=False, width=80).splitlines()
    assert lines[2:4] == [
        "2   ok  P?  #   #        2   .   P   .   .",
        "1   . [G~>] P?  #        1   . [ G>] w   .",
    ]
    assert lines[-1] == "Score -12; at (2,1) facing right; holds nothing."


def test_as_a_picture():
    def shapes(after):
        world = ElementTree.fromstring(board_svg(RUN, after=after)).find("{*}g[@data-view='world']")
        return [next(iter(use.attrib.values()))[8:] for use in world.findall("{*}g/{*}use")]

    assert {"facing-right", "wumpus", "gold"} <= set(shapes(0))
    assert {"facing-up", "dead-wumpus"} <= set(shapes(4))
    assert (shapes(4).count("arrow"), shapes(4).count("gold")) == (2, 0)
    assert "quer" not in RUN._repr_svg_()
    assert CAVE._repr_svg_().startswith("<svg")


def test_as_a_page(visit):
    page = visit(replay_page(RUN, after=1))
    assert page.inner_text(".headline") == "Next: shoot"
    assert page.inner_text(".status") == "Score -1; at (2,1) facing right; holds the arrow."
    page.keyboard.press("End")
    assert page.inner_text(".status") == "Score 983; at (1,1) facing left; holds the gold."
    assert "quer" not in page.inner_text(".legend")


def test_a_page_may_speak_of_a_cell_behind_the_wall(visit):
    run = walk(Cave((2, 3), wumpus=(2, 3), gold=(1, 2)), rules="holder")
    assert visit(replay_page(run, after=1)).inner_text(".reason").startswith("(3,1) is safe")


@pytest.mark.parametrize(("rules", "seeds"), [("uci", [75, 76, 77]), ("holder", range(6))])
def test_a_reason_quotes_the_odds_of_the_board(rules, seeds):
    quoted = 0
    for seed in seeds:
        run = walk(Cave.random(seed=seed, rules=rules), "bold", rules=rules)
        own = replay(run.cave, run.actions, rules=rules)
        for after, step in [*enumerate(run.steps), *enumerate(own.steps)]:
            found = re.search(r"\((\d),(\d)\),.*odds\(", step.reason.term)
            cell = found and (int(found[1]), int(found[2]))
            figures = re.search(r"pit \d+%, wumpus \d+%", step.reason.text)
            if figures and cell in run.odds(after=after).pit:
                assert figures[0] in run.why(cell, after=after).text
                quoted += 1
    assert quoted > 3


def test_the_page_names_the_rules_and_what_its_odds_assume(visit):
    run = walk(Cave.random(seed=75, rules="uci"), "bold", rules="uci")
    page = visit(replay_page(run, after=28))
    assert "the uci rules" in page.inner_text("header")
    assert "pit 28%, wumpus 0%. The move is weighed by how UCI" in page.inner_text(".reason")
    assert "the true size" in page.inner_text(".assumption")
    assert "pit 28%" in str(run.hint(after=28))


@pytest.mark.parametrize("actions", [0, 6])
def test_a_page_opens_at_a_crash_with_one_score_the_line_and_the_prints(
    annita, visit, tmp_path, actions
):
    (tmp_path / "crash.py").write_text(
        "turns = []\n"
        "def act(percept):\n"
        "    print('turn', len(turns), '@ `x`')\n"
        f"    assert len(turns) < {actions}, 'no `more`'\n"
        "    turns.append(percept)\n"
        "    return 'left'\n"
    )
    annita("walk", "--agent", tmp_path / "crash.py", "--html", tmp_path / "crash.html")
    page = visit((tmp_path / "crash.html").read_text("utf-8"))
    card = page.inner_text(".at-fault")
    assert set(re.findall(r"-\d+", card)) == {str(-1000 - actions)}
    for text in ("crash.py:4", "Error: no `more`", "assert len(turns)", f"turn {actions} @ `x`"):
        assert text in card
    page.keyboard.press("Home")
    assert page.inner_text(".printed pre") == "turn 0 @ `x`"


def test_the_arrow_flies_as_the_robot_faces_and_a_sound_is_marked_once():
    def figures(actions):
        svg = ElementTree.fromstring(board_svg(replay(CAVE, actions)))
        uses = svg.findall("{*}g[@data-view='world']/{*}g/{*}use")
        return {next(iter(use.attrib.values()))[8:]: use.get("transform") for use in uses}

    assert "rotate" not in figures("S")["arrow"]
    assert figures("LSR")["arrow"].endswith("rotate(270)")
    assert figures("RF")["bump"].endswith("rotate(90)")
    assert "scream" in figures("S")
    assert not {"bump", "scream"} & {*figures("LS"), *figures("SL"), *figures("RFL")}
    assert "* bump" in board_text(replay(CAVE, "RF"))


def test_a_fitting_cave_shows_the_dead_wumpus_on_a_visited_cell(visit):
    run = replay(Cave((4, 4), wumpus=(1, 3), gold=(2, 3), pits=[(3, 1)]), "LFSFF")
    page = visit(replay_page(run, after=5))
    assert page.inner_text(".headline") == "Stopped inside the cave, and scores -15."
    page.mouse.click(*spot(page, (0, 3)))
    assert "the dead wumpus at (1,3)" in page.inner_text(".counter")
    assert LIGHT["beast"] in colours(page, ".supposed")(1, 0)


def test_after_the_wumpus_has_killed_no_other_cell_may_hold_it():
    run = replay(Cave((4, 4), wumpus=(3, 1), gold=(4, 4)), "FF")
    assert run.odds(after=1).wumpus[2, 2] == 0.5
    assert run.odds().wumpus[2, 2] == run.changes()[-1][2, 2].wumpus == 0
    assert run.why((3, 1)).text == f"Before the fatal move, {run.why((3, 1), after=1).text}"
