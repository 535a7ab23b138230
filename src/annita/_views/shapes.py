"""Everything that stands on a board, as SVG paths in a cell from (-50,-50) to (50,50).

The picture and the page both draw these, so neither depends on a font's emoji.
"""

from typing import NamedTuple


class Path(NamedTuple):
    """An `outline`, with its `fill` and `stroke` as roles of the palette."""

    outline: str
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    dashes: tuple[float, ...] = ()


def _oval(x: float, y: float, across: float, down: float) -> str:
    arc = f"a{across} {down} 0 1 0"
    return f"M{x - across} {y}{arc} {2 * across} 0{arc} {-2 * across} 0z"


def _dots(x: float, y: float, radius: float) -> str:
    """Two circles, mirrored left and right."""
    return _oval(-x, y, radius, radius) + _oval(x, y, radius, radius)


def _haloed(outline: str, stroke: str, width: float, *dashes: float) -> tuple[Path, ...]:
    """A line that shows on any ground."""
    return Path(outline, None, "paper", width + 5), Path(outline, None, stroke, width, dashes)


def _ingot(x: float, y: float) -> Path:
    return Path(f"M{x - 11} {y}h22l6 19h-34z", "gold", "gold-edge", 2.5)


def _pointer(outline: str) -> tuple[Path, ...]:
    """Drawn beside the robot, at its scale."""
    return (Path(outline, "alarm", "white", 4),)


def _question(y: float) -> Path:
    return Path(f"M-8 {y - 7}c0-11 17-11 17-1c0 7-9 7-9 14M0 {y + 14}v.5", None, "ghost", 5.5)


_FRAME = "M-38-46h76q8 0 8 8v76q0 8-8 8h-76q-8 0-8-8v-76q0-8 8-8z"
# The hairs at the sides point outwards, to keep clear of the odds.
_SIGHT = _FRAME + "M0-46v14M0 46v-14M-55 0h9M55 0h-9"
_CORNERS = "M-45-22v-23h23M22-45h23v23M45 22v23h-23M-22 45h-23v-23"
_HEM = "v24q-7 10-15 1q-7 9-15 0q-8 9-15 0q-8 9-15-1z"
_BODY = "M-30 4c0-20 12-30 30-30s30 10 30 30" + _HEM
_HORNS = "M-25-12q-14-8-9-25q6 11 19 13zM25-12q14-8 9-25q-6 11-19 13z"
_SILHOUETTE = (
    "M-30 4q0-10 4-17q-13-8-8-24q6 11 19 13q15-5 30 0q13-2 19-13q5 16-8 24q4 7 4 17" + _HEM
)
_HEAD = "M-20-22h40q10 0 10 10v32q0 10-10 10h-40q-10 0-10-10v-32q0-10 10-10z"
_BURST = "M0-46l11 20 23-8-7 23 19 11-19 11 7 23-23-8-11 20-11-20-23 8 7-23-19-11 19-11-7-23 23 8z"
_BEAST = (Path(_HORNS, "horn", "beast-edge", 2.5), Path(_BODY, "beast", "beast-edge", 2.5))

SHAPES: dict[str, tuple[Path, ...]] = {
    "pit": (
        Path(_oval(0, 0, 37, 29), "rim"),
        Path("M-20-24v14M0-29v14M20-24v14", None, "black", 1.5),
        Path(_oval(0, 7, 32, 21), "black"),
        Path(_oval(0, 0, 37, 29), None, "rim-edge", 3.5),
    ),
    "wumpus": (
        *_BEAST,
        Path(_dots(11, -6, 7.5), "white"),
        Path(_dots(9.5, -5, 3.5), "black"),
        Path("M-20-17l15 6M20-17l-15 6", None, "beast-edge", 3.5),
        Path("M-18 8h36q-2 15-18 15t-18-15z", "beast-edge"),
        Path("M-14 8h9l-4.5 9zM14 8h-9l4.5 9z", "white"),
    ),
    "dead-wumpus": (
        *_BEAST,
        Path("M-17-12l11 11m0-11l-11 11M17-12l-11 11m0-11l11 11", None, "white", 4),
        Path("M-13 17q13-10 26 0", None, "beast-edge", 4),
    ),
    "gold": (
        _ingot(-18, 9),
        _ingot(18, 9),
        _ingot(0, -11),
        Path("M0-32v10M-24-24l7 7M24-24l-7 7", None, "gold-edge", 6.5),
        Path("M0-32v10M-24-24l7 7M24-24l-7 7", None, "gold", 3.5),
    ),
    "breeze": (
        Path(
            "M-30-12h27a9 9 0 1 0-8-13M-36 2h60a10 10 0 1 0-9-14M-28 16h33a8 8 0 1 1-7 12",
            None,
            "breeze",
            6,
        ),
    ),
    "stench": (
        Path("".join(f"M{x} 28c-15-19 15-37 0-56" for x in (-19, 0, 19)), None, "stench", 6.5),
    ),
    "safe": (Path("M-19 1l13 14l25-29", None, "tick", 8),),
    "maybe": (_question(0),),
    "maybe-pit": (Path(_oval(0, 0, 37, 28), None, "ghost", 3.5, (6, 7)), _question(0)),
    "maybe-wumpus": (Path(_SILHOUETTE, None, "ghost", 3.5), _question(5)),
    "robot": (
        Path("M0-22v-13M-36-2v14M36-2v14", None, "ink", 8),
        Path(_HEAD, "robot", "black", 5),
        Path(_dots(13, -1, 6.5), "black"),
        Path("M-10 17h20", None, "black", 5),
    ),
    "facing-right": _pointer("M46-20l22 20l-22 20z"),
    "facing-up": _pointer("M-20-40l20-22l20 22z"),
    "facing-left": _pointer("M-46-20l-22 20l22 20z"),
    "facing-down": _pointer("M-20 40l20 22l20-22z"),
    "skull": (
        Path("M-17 22c-28-14-20-56 17-56s45 42 17 56v13h-34z", "white", "black", 5),
        Path(_dots(13, -2, 9) + "M0 8l5 10h-10z", "black"),
        Path("M-6 26v9M6 26v9", None, "black", 4),
    ),
    "arrow": _haloed("M-33 0H44M26-18l18 18-18 18M-46-13l13 13-13 13m15-26l13 13-13 13", "ink", 8),
    "bump": _haloed("M44-34v68M36-22l-7-7M36 22l-7 7", "alarm", 7),
    "scream": (
        Path(_BURST, "beast", "beast-edge", 3),
        Path("M0-18v20M0 17v.5", None, "white", 9),
    ),
    "next": _haloed(_FRAME, "next", 6),
    "aim": _haloed(_SIGHT, "next", 6),
    "due-next": _haloed(_FRAME, "tick", 7),
    "due-aim": _haloed(_SIGHT, "tick", 7),
    "wrong": (
        Path(_oval(-31, 31, 17, 17), "alarm", "white", 3.5),
        Path("M-31 22v10M-31 40v.5", None, "white", 5),
    ),
    "cited": _haloed(_FRAME, "cited", 5.5, 8, 11.25),
    "chosen": _haloed(_CORNERS, "next", 7),
}
