"""A board as an SVG picture, in plain attributes that slide programs understand too."""

import textwrap
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, tostring

from annita._base.text import sentence_case
from annita._core.cave import Cave
from annita._core.scene import Scene, Story, cave_of, scene_of
from annita._views.limits import must_be_drawable
from annita._views.looks import (
    HEAT_LEGEND,
    LEGEND,
    VIEW_TITLES,
    VIEWS,
    Look,
    View,
    flags,
    look,
    marks,
)
from annita._views.markup import CODE, tag
from annita._views.palette import LIGHT
from annita._views.shapes import SHAPES
from annita.errors import InputError, one_of

_MAX_NOTEBOOK_SIZE = 100
# What a notebook shows in a window of 1280 pixels, beside its list of files.
_NOTEBOOK_WIDTH = 760
_MARGIN = 20
_AXIS = 26
_TITLE = 28
_KEY = 24
# A generous mean, since the reader's font is not known.
_LETTER_WIDTH = 0.5
_SMALLEST_LETTERED_CELL = 24


def board_svg(
    subject: Cave | Story, after: int | None = None, views: Sequence[View] | None = None
) -> str:
    must_be_drawable(cave_of(subject))
    chosen = _chosen_views(subject, views)
    picture = _Picture(scene_of(subject, after), chosen)
    return tostring(picture.element(), "unicode") + "\n"


def notebook_svg(subject: Cave | Story, after: int | None = None) -> str | None:
    """A picture that fits a notebook's width. None makes a notebook fall back to text."""
    if cave_of(subject).board.side > _MAX_NOTEBOOK_SIZE:
        return None
    picture = _Picture(scene_of(subject, after), _chosen_views(subject, None), _NOTEBOOK_WIDTH)
    return tostring(picture.element(), "unicode") + "\n"


def _chosen_views(subject: Cave | Story, views: Sequence[View] | None) -> Sequence[View]:
    if views is None:
        return VIEWS[:2] if isinstance(subject, Story) else ("world",)
    if isinstance(views, str) or not views:
        raise InputError(f"views must be a list with one or more of {', '.join(VIEWS)}")
    for view in views:
        if one_of(view, VIEWS, "view") != "world" and isinstance(subject, Cave):
            raise InputError(f"the view {view!r} needs a run, not a world")
    return views


def _text(text: str, x: float, y: float, size: float, role: str = "ink", **more: object) -> Element:
    return tag("text", text, x=x, y=y, font_size=size, fill=LIGHT[role], **more)


def _quoted(text: str) -> str:
    return CODE.sub(r"“\1”", text)


def _shape(name: str) -> Iterator[Element]:
    for path in SHAPES[name]:
        yield tag(
            "path",
            d=path.outline,
            fill=LIGHT[path.fill] if path.fill else "none",
            stroke=path.stroke and LIGHT[path.stroke],
            stroke_width=path.width or None,
            stroke_dasharray=" ".join(map(str, path.dashes)) or None,
        )


class _Picture:
    """Lays out a caption, the boards and a legend from the top down; `y` is how far it is."""

    def __init__(self, scene: Scene, views: Sequence[View], room: int | None = None) -> None:
        self.scene = scene
        self.views = views
        self.board = scene.cave.board
        size = self.board.side
        self.side = min(max(75 * size, 300), 480) if size <= 20 else min(24 * size, 800)
        self.across = 2 if len(views) == 4 else min(len(views), 3)
        if room is not None:
            self.across = self.across if size <= 12 else 1
            self.side = min(self.side, (room - _MARGIN) // self.across - _AXIS - _MARGIN)
        self.cell = self.side / size
        self.width = self.across * (_AXIS + self.side + _MARGIN) + _MARGIN
        self.y: float = _MARGIN
        self.shapes: set[str] = set()
        self.grounds: set[str] = set()

    def element(self) -> Element:
        heading, remark = self.caption()
        parts = [*self.paragraph(heading, 18, "ink", "bold"), *self.paragraph(remark, 15, "faint")]
        story, trail = self.scene.story, self.scene.trail
        parts += self.paragraph(trail.status if trail else "", 15, "ink")
        if story is not None:
            for flaw in story.listed_flaws():
                parts += self.paragraph(story.flaw_text(flaw), 15, "alarm")
        parts += self.paragraph(self.scene.note, 15, "faint")
        parts += self.boards()
        parts += self.legend()
        if story is not None:
            self.y += 6
            parts += self.paragraph(story.assumption, 13, "faint")
        height = round(self.y + _MARGIN - 6)
        return tag(
            "svg",
            tag("title", f"{heading} {remark}".strip() or self.scene.cave.title),
            tag("defs", *(tag("g", *_shape(n), id=f"annita-{n}") for n in sorted(self.shapes))),
            tag("rect", width=self.width, height=height, rx=10, fill=LIGHT["paper"]),
            *parts,
            xmlns="http://www.w3.org/2000/svg",
            **{"xmlns:xlink": "http://www.w3.org/1999/xlink"},
            viewBox=f"0 0 {self.width} {height}",
            width=self.width,
            height=height,
            role="img",
            font_family="Helvetica, Arial, sans-serif",
            stroke_linecap="round",
            stroke_linejoin="round",
        )

    def caption(self) -> tuple[str, str]:
        story, after, intent = self.scene.story, self.scene.after, self.scene.intent
        if story is None:
            return "", ""
        if intent is None:
            closing = story.closing() if story.error else _quoted(story.closing())
            return sentence_case(story.outcome()), f"{self.scene.epitaph} {closing}".strip()
        return f"{story.progress(after)}. Next: {intent.name}", _quoted(story.reason(after).text)

    def paragraph(
        self, text: str, size: int, role: str, weight: str | None = None
    ) -> Iterator[Element]:
        letters = int((self.width - 2 * _MARGIN) / (size * _LETTER_WIDTH))
        for line in textwrap.wrap(text, letters, max_lines=6):
            yield _text(line, _MARGIN, self.y + 16, size, role, font_weight=weight)
            self.y += size + 7

    def boards(self) -> Iterator[Element]:
        title = _TITLE + 8 if self.scene.story else 0
        for first in range(0, len(self.views), self.across):
            top = self.y + title + 18
            for place, view in enumerate(self.views[first : first + self.across]):
                left = _MARGIN + _AXIS + place * (_AXIS + self.side + _MARGIN)
                board = tag("g", data_view=view, transform=f"translate({left} {top:g})")
                if title:
                    board.append(_text(VIEW_TITLES[view], 0, -26, 15, font_weight="bold"))
                board.extend([*self.axes(), self.cells(view)])
                yield board
            self.y = top + round(self.board.height * self.cell) + 8

    def axes(self) -> Iterator[Element]:
        stride = next(n for n in (1, 2, 5, 10) if n * self.cell >= 22)
        for place in range(0, self.board.side, stride):
            middle = (place + 0.5) * self.cell
            for number in self.board.across[place : place + 1]:
                yield _text(str(number), middle, -6, 12, "faint", text_anchor="middle")
            for number in self.board.down[place : place + 1]:
                yield _text(str(number), -7, middle + 4, 12, "faint", text_anchor="end")

    def cells(self, view: View) -> Element:
        """In units of a hundredth of a cell, from the middle of the first."""
        scene = self.scene
        board = tag("g", transform=f"scale({self.cell / 100:g}) translate(50 50)")
        roomy = self.cell >= _SMALLEST_LETTERED_CELL
        for row, column in self.board.places():
            cell = self.board.cell(row, column)
            seen = look(scene, cell, scene.known(cell), view)
            board.extend(self.paint(seen, 100 * column, 100 * row, lettered=roomy))
        # On small cells a frame is drawn larger than the cell, or it would not be found.
        scale = max(1.0, 18 / self.cell)
        for shape, cell in marks(scene.story, scene.after) + flags(scene.story, scene.after):
            row, column = self.board.place(cell)
            board.append(self.figure(shape, 100 * column, 100 * row, scale))
        return board

    def paint(self, seen: Look, x: int, y: int, *, lettered: bool) -> Iterator[Element]:
        self.grounds.add(seen.ground)
        fill = LIGHT[seen.ground]
        yield tag("rect", x=x - 48, y=y - 48, width=96, height=96, rx=9, fill=fill)
        for shape, right, down, scale, angle in seen.figures:
            yield self.figure(shape, x + right, y + down, scale, angle)
        if seen.label and lettered:
            size = 32 if self.cell < 40 and len(seen.label) < 4 else 27
            style = {"text_anchor": "middle", "font_weight": "bold"}
            yield _text(seen.label, x, y + round(0.35 * size), size, seen.ink, **style)

    def figure(self, shape: str, x: int, y: int, scale: float, angle: int = 0) -> Element:
        self.shapes.add(shape)
        transform = f"translate({x} {y}) scale({scale:g})" + (f" rotate({angle})" if angle else "")
        return tag("use", **{"xlink:href": f"#annita-{shape}"}, transform=transform)

    def keys(self) -> dict[str, Look]:
        def is_shown(key: Look) -> bool:
            if key.figures:
                return key.figures[0].shape in self.shapes
            return self.scene.story is not None and key.ground in self.grounds

        return {self.scene.word(name): key for name, key in LEGEND.items() if is_shown(key)}

    def legend(self) -> Iterator[Element]:
        self.y += 2
        yield from self.key_rows(self.keys(), 140 if self.scene.story else 96)
        if any(ground.startswith("heat") for ground in self.grounds):
            yield from self.key_rows(HEAT_LEGEND, 66)

    def key_rows(self, keys: dict[str, Look], pitch: int) -> Iterator[Element]:
        across = (self.width - _AXIS - _MARGIN) // pitch
        top = self.y + 6
        for place, (name, key) in enumerate(keys.items()):
            x = _MARGIN + _AXIS + place % across * pitch
            y = top + place // across * (_KEY + 6)
            middle = f"translate({x + _KEY / 2:g} {y + _KEY / 2:g}) scale({_KEY / 100:g})"
            yield tag("g", *self.paint(key, 0, 0, lettered=False), transform=middle)
            yield _text(name, x + _KEY + 6, y + 16.5, 13, "faint")
            self.y = y + _KEY
