"""The views draw a cave that is not the exercise's: a rectangle with (1,1) at the bottom left."""

from xml.etree import ElementTree

from annita._core.cave import Board, Cave
from annita._core.knowledge import CellKnowledge, Moment, Reason
from annita._core.scene import Intent, Story, Trail
from annita._views.page import replay_page
from annita._views.svg import board_svg
from annita._views.terminal import board_text

CAVE = Cave(Board(range(2, 0, -1), range(1, 5), True), (1, 1), (4, 2), (3, 1), frozenset({(1, 2)}))
UNKNOWN = CellKnowledge("unknown", 0.2, 0.1, True, "Not known.", ())
SEEN = CellKnowledge("queried", 0, 0, True, "Seen from (1,1).", ((1, 1),))


class Stroll(Story):
    def first_trail(self):
        return Trail((1, 1), {(1, 1): ("breeze",)})

    def extend(self, trail, step):
        trail.robot, trail.readings[2, 1] = (2, 1), ()

    def intent(self, step):
        return Intent("walk to (2,1)", (2, 1), False)

    def reason(self, step):
        return Reason("hope", "hope", "It is near (1,1).", ((1, 1),))

    def result(self, step):
        return "Nothing."

    def outcome(self):
        return "rested."

    def afterword(self):
        return ""


class Sights:
    def moment(self, after):
        return Moment(dict.fromkeys([(1, 1), (2, 1)][: after + 1], SEEN), UNKNOWN)

    def changes(self):
        return [self.moment(0), self.moment(1)]


STROLL = Stroll(
    cave=CAVE, player="me", length=1, opening="It begins.", moments=Sights(), assumption="Rare."
)


def test_as_text():
    assert board_text(STROLL, 0, False, 80).splitlines()[1:4] == [
        "    1   2   3   4            1   2   3   4",
        "2   #   #   #   #        2   P   .   .   W",
        "1   b [ # ] #   #        1   . [ . ] G   .",
    ]


def test_as_a_picture():
    board = ElementTree.fromstring(board_svg(CAVE)).find("{*}g[@data-view='world']")
    assert [text.text for text in board.findall("{*}text")] == ["1", "2", "2", "1", "3", "4"]
    assert len(board.findall("{*}g/{*}rect")) == 8
    places = [use.get("transform").split(" scale")[0] for use in board.findall("{*}g/{*}use")]
    assert places == ["translate(0 0)", "translate(300 0)", "translate(200 100)"]


def test_as_a_page(visit):
    page = visit(replay_page(STROLL, 0))
    assert page.inner_text(".headline") == "Next: walk to (2,1)"
    box = page.locator(".board canvas").first.bounding_box()
    assert box["width"] > 1.8 * box["height"]
    page.mouse.click(box["x"] + box["width"] - 10, box["y"] + 40)
    assert page.inner_text(".cell-name") == "Cell (4,2)"
