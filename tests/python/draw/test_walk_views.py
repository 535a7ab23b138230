"""A walk in the terminal, as a picture and as a page: its heading, arrow and score."""

from xml.etree import ElementTree

from annita.draw import board_svg, board_text, replay_page
from annita.walk import Cave, replay, walk

CAVE = Cave((4, 2), wumpus=(3, 1), gold=(2, 1), pits=[(2, 2)])
RUN = replay(CAVE, "FSGLLFC")


def test_as_text():
    lines = board_text(RUN, after=2, color=False, width=80).splitlines()
    assert lines[2:4] == [
        "2   ok  P?  #   #        2   .   P   .   .",
        "1   . [sG>] P?  #        1   . [ G>] w   .",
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
