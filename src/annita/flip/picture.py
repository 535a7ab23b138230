"""Pictures of the cells that differ from the target, before and after the flips."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

MAX_TEXT_ROWS, MAX_TEXT_COLUMNS = 40, 32

_MAX_SPACED_COLUMNS = 16
_PANEL, _MIN_PANEL, _MAX_CELL = 800, 100, 32
_MARGIN, _HEADING, _MARK, _MARK_SPACE = 20, 28, 6, 10
_SAME, _DIFFERENT, _FLIPPED, _INK = (226, 230, 235), (200, 60, 20), (0, 100, 180), (30, 30, 30)


class Differences(NamedTuple):
    """The cells that differ `before` and `after` flipping `rows` and `columns`."""

    before: Mask
    after: Mask
    rows: Sequence[int]
    columns: Sequence[int]


def text_picture(differences: Differences) -> list[str]:
    """The two tables side by side and a key, in ASCII at most 80 wide; none for a large table."""
    height, width = differences.before.shape
    if height > MAX_TEXT_ROWS or width > MAX_TEXT_COLUMNS:
        return []
    join = (" " if width <= _MAX_SPACED_COLUMNS else "").join
    left = ["  before"]
    if differences.columns:
        left.append("  " + join("v" if c in differences.columns else " " for c in range(width)))
    right = ["after", ""][: len(left)]
    for row in range(height):
        mark = "> " if row in differences.rows else "  "
        left.append(mark + join(np.where(differences.before[row], "#", ".")))
        right.append(join(np.where(differences.after[row], "#", ".")))
    span = max(map(len, left)) + 4
    lines = ((one.ljust(span) + other).rstrip() for one, other in zip(left, right, strict=True))
    return ["", *lines, "", "  # differs   . equal   > v flipped"]


def png_picture(differences: Differences) -> bytes:
    """The two tables as a PNG. Where cells share a pixel, its shade is the part that differs."""
    from PIL import Image, ImageDraw, ImageFont  # it is slow to import, and a search needs none

    height, width = differences.before.shape
    size = (_pixels(width, height), _pixels(height, width))
    font = ImageFont.load_default(16)
    masks = {"before": differences.before, "after": differences.after}
    titles = [f"{name}: score {np.count_nonzero(mask):,}" for name, mask in masks.items()]
    box_width = _MARK_SPACE + max(size[0], *(int(font.getlength(title)) for title in titles))
    box_height = _HEADING + _MARK_SPACE + size[1]
    shift = (0, box_height + _MARGIN) if size[0] > 2 * size[1] else (box_width + _MARGIN, 0)
    legend_top = shift[1] + box_height + 2 * _MARGIN
    canvas = (max(340, shift[0] + box_width + 2 * _MARGIN), legend_top + 2 * _MARGIN)
    image = Image.new("RGB", canvas, "white")
    draw = ImageDraw.Draw(image)

    left, top = _MARGIN + _MARK_SPACE, _MARGIN + _HEADING + _MARK_SPACE
    for index, (title, mask) in enumerate(zip(titles, masks.values(), strict=True)):
        x, y = left + index * shift[0], top + index * shift[1]
        draw.text((x, y - _MARK_SPACE - _HEADING), title, _INK, font)
        image.paste(_shaded(mask, size, _SAME, _DIFFERENT), (x, y))
    rows, columns = np.zeros((height, 1), bool), np.zeros((1, width), bool)
    rows[list(differences.rows)] = columns[:, list(differences.columns)] = True
    image.paste(_shaded(rows, (_MARK, size[1]), "white", _FLIPPED), (_MARGIN, top))
    image.paste(_shaded(columns, (size[0], _MARK), "white", _FLIPPED), (left, top - _MARK_SPACE))

    for label, colour in (("differs", _DIFFERENT), ("equal", _SAME), ("flipped line", _FLIPPED)):
        draw.rectangle((left, legend_top + 3, left + 13, legend_top + 16), colour)
        draw.text((left + 20, legend_top), label, _INK, font)
        left += 40 + int(font.getlength(label))
    content = io.BytesIO()
    image.save(content, "PNG")
    return content.getvalue()


def _pixels(cells: int, other_cells: int) -> int:
    """The length of a side. A thin table is stretched, so that it stays visible."""
    longest = max(cells, other_cells)
    if longest > _PANEL and cells > _MIN_PANEL:
        return max(_MIN_PANEL, cells * _PANEL // longest)
    return cells * min(_MAX_CELL, max(_PANEL // longest, _MIN_PANEL // cells))


def _shaded(
    mask: Mask, size: tuple[int, int], off: str | tuple[int, ...], on: tuple[int, ...]
) -> Any:
    from PIL import Image, ImageDraw

    shade = Image.fromarray(mask.astype(np.uint8) * np.uint8(255))
    shade = shade.resize(size, Image.Resampling.BOX)
    image = Image.composite(Image.new("RGB", size, on), Image.new("RGB", size, off), shade)
    cell_width, cell_height = size[0] // mask.shape[1], size[1] // mask.shape[0]
    if min(cell_width, cell_height) >= _MARK:
        draw = ImageDraw.Draw(image)
        for x in range(cell_width, size[0], cell_width):
            draw.line((x, 0, x, size[1]), "white")
        for y in range(cell_height, size[1], cell_height):
            draw.line((0, y, size[0], y), "white")
    return image
