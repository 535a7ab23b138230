"""The true world of a scene as an image, painted from the same looks and shapes as a picture."""

import cmath
import math
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont
from svg.path import Linear, Move, parse_path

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
    for segment in parse_path(outline):
        if isinstance(segment, Move):
            lines.append([segment.start])
        elif isinstance(segment, Linear):
            lines[-1].append(segment.end)
        else:
            lines[-1] += map(segment.point, _CURVE_POINTS)
    return lines
