"""How a cell looks in each view. The picture and the page only paint what is decided here."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from annita._base.text import percent
from annita._core.arguments import Cell
from annita._core.knowledge import CellKnowledge, certainties, chance_text, suspicions
from annita._core.scene import ANGLES, Heading, Intent, Scene, Story, Trail
from annita._views.palette import HEAT_LEVELS

View = Literal["knowledge", "world", "pit", "wumpus"]

VIEWS: tuple[View, ...] = get_args(View)
VIEW_TITLES: dict[View, str] = {
    "knowledge": "Knowledge",
    "world": "True world",
    "pit": "Pit odds",
    "wumpus": "Wumpus odds",
}


class Figure(NamedTuple):
    shape: str
    x: int = 0
    y: int = 0
    scale: float = 1
    angle: int = 0


class Look(NamedTuple):
    """A `ground` colour with `figures` on it, and a `label` in the colour `ink`."""

    ground: str
    figures: tuple[Figure, ...] = ()
    label: str = ""
    ink: str = "black"


class Mark(NamedTuple):
    """A frame around a cell."""

    shape: str
    cell: Cell


_ROBOT_ALONE = Figure("robot", 0, 2, 0.62)
_GROUNDS = {"pit": "proved", "wumpus": "proved"}
_READING_SHAPES = {"glitter": "gold", "wumpus": "dead-wumpus"}
# The places of one, two and three figures that share a cell.
_PLACES = (
    (),
    ((0, 0, 1.0),),
    ((-23, 8, 0.58), (23, 8, 0.58)),
    ((-22, 22, 0.54), (0, -20, 0.54), (22, 22, 0.54)),
)
_CORNERS = ((-30, 31), (30, 31), (30, -31), (-30, -31))

LEGEND: dict[str, Look] = {
    "queried": Look("queried"),
    "breeze": Look("queried", (Figure("breeze"),)),
    "stench": Look("queried", (Figure("stench"),)),
    "proved safe": Look("safe", (Figure("safe"),)),
    "pit possible": Look("suspect", (Figure("maybe-pit"),)),
    "wumpus possible": Look("suspect", (Figure("maybe-wumpus"),)),
    "suspected": Look("suspect", (Figure("maybe"),)),
    "proved deadly": Look("proved"),
    "unknown": Look("unknown"),
    **{
        name: Look("paper", (Figure(shape),))
        for name, shape in {
            "pit": "pit",
            "wumpus": "wumpus",
            "dead wumpus": "dead-wumpus",
            "gold": "gold",
            "last query": "robot",
            "arrow": "arrow",
            "bump": "bump",
            "scream": "scream",
            "died here": "skull",
            "next query": "next",
            "next shot": "aim",
            "should query": "due-next",
            "should shoot": "due-aim",
            "evidence": "cited",
        }.items()
    },
    "wrong move": Look("paper", (Figure("wrong", 68, -68, 2.2),)),
}
HEAT_LEGEND = {
    f"{percent(level / HEAT_LEVELS)}%": Look(f"heat-{level}")
    for level in range(0, HEAT_LEVELS + 1, HEAT_LEVELS // 4)
}


def look(
    scene: Scene,
    cell: Cell | None,
    known: CellKnowledge | None,
    view: View,
    supposed: Sequence[str] = (),
) -> Look:
    """The look of `cell` with the `supposed` things. None is any cell that no reading touches."""
    things = scene.things(cell) if cell is not None and view == "world" else [*supposed]
    trail = scene.trail
    if known is None or trail is None:
        return Look("queried", _share(things))
    readings = () if cell is None else trail.readings.get(cell, ())
    badges = () if cell is None else tuple(_badges(trail, cell))
    if cell is not None and cell == trail.grave:
        killers = _share(scene.things(cell))
        return Look("proved", (*killers, *badges, Figure("skull", 25, -25, 0.5)))
    if view in ("pit", "wumpus") and known.state not in ("queried", "safe"):
        return _heat(known, view, badges)
    seen = [_READING_SHAPES[name] for name in readings if name in _READING_SHAPES]
    occupants = things or seen or _deduced(known, view)
    signs = [name for name in readings if name not in _READING_SHAPES]
    ground = _GROUNDS.get(known.state, known.state)
    if cell == trail.robot and trail.heading is not None:
        return Look(
            ground, _around_walker([*occupants, *signs], badges, trail.heading, trail.sound)
        )
    if cell == trail.robot and not (occupants or signs):
        badges = tuple(_ROBOT_ALONE if badge.shape == "robot" else badge for badge in badges)
    return Look(ground, _arrange(occupants, signs) + badges)


def supposed_look(things: Sequence[str]) -> Look:
    """The look of an unvisited cell that holds `things` in a counter-world."""
    return Look("unknown", _share(things))


def marks(story: Story | None, step: int) -> list[Mark]:
    """The frames for a move that is about to be made: its evidence, and then its target."""
    if story is None or step >= story.length:
        return []
    intent = story.intent(step)
    evidence = [Mark("cited", cell) for cell in story.reason(step).cells]
    return [*evidence, Mark("aim" if intent.is_shot else "next", intent.cell)]


def flags(story: Story | None, after: int) -> list[Mark]:
    """A flag on each wrong move so far, and on the next if that is one; a frame on what is due."""
    if story is None:
        return []
    steps = sorted({flaw.step for flaw in story.flaws if flaw.step <= after})
    due = [due_mark(story.due[after])] if after in story.due else []
    return due + [Mark("wrong", story.intent(step).cell) for step in steps if step < story.length]


def due_mark(move: Intent) -> Mark:
    return Mark("due-aim" if move.is_shot else "due-next", move.cell)


def _deduced(known: CellKnowledge, view: View) -> list[str]:
    if known.state == "safe":
        return ["safe"]
    if known.state in ("queried", "unknown"):
        return []
    proved = certainties(known)
    if view == "world":
        # Beside the true pits, the outline of one would read as one more.
        return [*proved] or ["maybe"]
    return [name if name in proved else f"maybe-{name}" for name in suspicions(known)]


def _heat(known: CellKnowledge, view: View, badges: tuple[Figure, ...]) -> Look:
    chance = known.pit if view == "pit" else known.wumpus
    level = math.ceil(round(chance * HEAT_LEVELS, 6))
    label = chance_text(chance, view == "pit" and not known.exact, 0) + "%"
    return Look(f"heat-{level}", badges, label, "white" if level > 0.55 * HEAT_LEVELS else "black")


def _badges(trail: Trail, cell: Cell) -> Iterator[Figure]:
    if cell in trail.arrow:
        yield Figure("arrow", -29, -29, 0.34, trail.arrow_angle)
    if cell == trail.robot and cell != trail.grave:
        yield Figure("robot", 28, -28, 0.36)


def _around_walker(
    shapes: Sequence[str], badges: Sequence[Figure], heading: Heading, sound: str | None
) -> tuple[Figure, ...]:
    """A robot that walks keeps the middle, where its heading shows; the rest go to the corners."""
    shapes = [*shapes, sound] if sound == "scream" else shapes
    wall = [Figure("bump", angle=ANGLES[heading])] if sound == "bump" else []
    small = (Figure(shape, x, y, 0.34) for shape, (x, y) in zip(shapes, _CORNERS, strict=False))
    arrow = (badge for badge in badges if badge.shape == "arrow" and len(shapes) < len(_CORNERS))
    robot = Figure("robot", 0, 0, 0.54), Figure(f"facing-{heading}", 0, 0, 0.6)
    return *small, *arrow, *wall, *robot


def _share(shapes: Sequence[str], scale: float = 1, lift: int = 0) -> tuple[Figure, ...]:
    return tuple(
        Figure(shape, round(x * scale), round(y * scale) - lift, round(size * scale, 2))
        for shape, (x, y, size) in zip(shapes, _PLACES[len(shapes)], strict=True)
    )


def _arrange(occupants: Sequence[str], signs: Sequence[str]) -> tuple[Figure, ...]:
    if not signs:
        return _share(occupants)
    if not occupants and len(signs) == 1:
        return _share(signs, 0.72)
    if not occupants:
        return Figure(signs[0], -20, 4, 0.52), Figure(signs[1], 23, 4, 0.56)
    below = (Figure(sign, x, 31, 0.34) for sign, x in zip(signs, (-27, 27), strict=False))
    return (*_share(occupants, 0.76, 8), *below)
