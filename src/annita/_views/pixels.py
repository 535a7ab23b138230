"""The true world of a scene as an image, painted from the same looks and shapes as a picture."""

import cmath
import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from annita._core.knowledge import CellKnowledge
from annita._core.scene import Scene
from annita._views.looks import Figure, Look, look
from annita._views.palette import LIGHT
from annita._views.shapes import SHAPES

_LARGEST_CELL = 96
_LARGEST_BOARD = 800
_NARROWEST = 384
_STATUS_HEIGHT = 32
# Pillow draws no smooth edges, so a cell is painted large and then shrunk.
_PAINTED_CELL = 300
_CURVE_POINTS = [step / 12 for step in range(1, 13)]
_ARGUMENTS = {"m": 2, "l": 2, "h": 1, "v": 1, "q": 4, "t": 2, "c": 6, "s": 4, "a": 7}
_VISITED = CellKnowledge("queried", 0, 0, True, "", ())
_UNVISITED = CellKnowledge("unknown", 0, 0, True, "", ())


def board_image(scene: Scene, columns: int, rows: int) -> Image.Image:
    """It has room for `columns` and `rows`, so that the frames of a film have one size."""
    side = max(2, min(_LARGEST_CELL, _LARGEST_BOARD // max(columns, rows)) // 2 * 2)
    size = max(_NARROWEST, columns * side), rows * side + _STATUS_HEIGHT
    image = Image.new("RGB", size, LIGHT["paper"])
    board, trail = scene.cave.board, scene.trail
    for row, column in board.places():
        cell = board.cell(row, column)
        known = _VISITED if trail is None or cell in trail.readings else _UNVISITED
        corner = column * side, (rows - board.height + row) * side
        image.paste(_tile(look(scene, cell, known, "world"), side), corner)
    if trail is not None:
        place = 4, rows * side + 8
        ImageDraw.Draw(image).text(place, trail.status, LIGHT["ink"], ImageFont.load_default(12))
    return image


@lru_cache(maxsize=1024)
def _tile(seen: Look, side: int) -> Image.Image:
    tile = Image.new("RGB", (_PAINTED_CELL, _PAINTED_CELL), LIGHT["paper"])
    pen, unit = ImageDraw.Draw(tile), _PAINTED_CELL / 100
    pen.rounded_rectangle((2 * unit, 2 * unit, 98 * unit, 98 * unit), 9 * unit, LIGHT[seen.ground])
    for figure in seen.figures:
        _paint(pen, figure, unit)
    return tile.resize((side, side), Image.Resampling.LANCZOS)


def _paint(pen: ImageDraw.ImageDraw, figure: Figure, unit: float) -> None:
    centre = complex(50 + figure.x, 50 + figure.y)
    factor = cmath.rect(figure.scale, math.radians(figure.angle))
    for path in SHAPES[figure.shape]:
        for line in _lines(path.outline):
            placed = [(centre + point * factor) * unit for point in line]
            points = [(point.real, point.imag) for point in placed]
            if path.fill:
                pen.polygon(points, LIGHT[path.fill])
            if path.stroke:
                colour, radius = LIGHT[path.stroke], path.width * figure.scale * unit / 2
                pen.line(points, colour, round(2 * radius))
                for x, y in points:
                    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)


@cache
def _lines(outline: str) -> list[list[complex]]:
    """The parts of an SVG path, each as the points of a broken line."""
    lines: list[list[complex]] = []
    here = control = 0j
    for command, numbers in _segments(outline):
        kind, origin = command.lower(), here if command.islower() else 0j
        pairs = [origin + complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=False)]
        if kind == "m":
            lines.append(pairs)
        elif kind == "z":
            lines[-1].append(lines[-1][0])
        elif kind == "h":
            lines[-1].append(complex(origin.real + numbers[0], here.imag))
        elif kind == "v":
            lines[-1].append(complex(here.real, origin.imag + numbers[0]))
        elif kind == "a":
            lines[-1] += _arc(here, origin + complex(numbers[5], numbers[6]), numbers)
        else:
            controls = [here, *([2 * here - control] if kind in "st" else []), *pairs]
            lines[-1] += (_bezier(controls, share) for share in _CURVE_POINTS)
            control = controls[-2]
        here = lines[-1][-1]
    return lines


def _segments(outline: str) -> Iterator[tuple[str, list[float]]]:
    for command, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", outline):
        numbers = list(map(float, re.findall(r"-?(?:\d*\.\d+|\d+)", text)))
        count = _ARGUMENTS.get(command.lower(), 1)
        for first in range(0, max(1, len(numbers)), count):
            yield command, numbers[first : first + count]
            command = {"M": "L", "m": "l"}.get(command, command)


def _bezier(controls: list[complex], share: float) -> complex:
    while len(controls) > 1:
        controls = [a + (b - a) * share for a, b in pairwise(controls)]
    return controls[0]


def _arc(start: complex, end: complex, numbers: list[float]) -> Iterator[complex]:
    """Worked out on a unit circle, which is then stretched to the ellipse."""
    across, down, _, is_large, is_clockwise = numbers[:5]
    a, b = (complex(point.real / across, point.imag / down) for point in (start, end))
    half = (b - a) / 2
    rise = math.sqrt(max(0, 1 - abs(half) ** 2)) * (1 if is_large != is_clockwise else -1)
    centre = a + half + 1j * half / abs(half) * rise
    turn = (b - centre) / (a - centre)
    angle = math.atan2(turn.imag, turn.real) % math.tau - (0 if is_clockwise else math.tau)
    for share in _CURVE_POINTS:
        point = centre + (a - centre) * complex(math.cos(angle * share), math.sin(angle * share))
        yield complex(point.real * across, point.imag * down)
