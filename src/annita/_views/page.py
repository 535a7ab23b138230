"""The self-contained page around a replay or a report."""

import base64
import hashlib
import json
from collections.abc import Iterable
from itertools import chain
from string import Template
from xml.etree.ElementTree import Element, tostring

from annita._core.arguments import point_in
from annita._core.scene import Story
from annita._views.film import film
from annita._views.limits import must_be_drawable
from annita._views.looks import HEAT_LEGEND, LEGEND, VIEW_TITLES
from annita._views.markup import CODE, asset, tag
from annita._views.palette import DARK, LIGHT
from annita._views.shapes import SHAPES
from annita.errors import InputError

_MAX_STEPS = 50_000
_SCRIPTS = ("art.js", "board.js", "timeline.js", "legend.js", "notes.js", "replay.js", "page.js")
_STYLES = ("page.css", "marks.css", "print.css")
# The frame takes the height that the page in it reports.
_FIT_FRAME = (
    "window.addEventListener('message', ({ source, data }) => {"
    " if (source === this.contentWindow && data.height > 0) this.height = data.height; });"
    "this.contentWindow.postMessage('measure', '*')"
)


class Framed:
    """A page that a notebook shows in a frame, where neither can disturb the other."""

    def __init__(self, html: str, summary: str) -> None:
        self._html = html
        self._summary = summary

    def __repr__(self) -> str:
        return self._summary

    def _repr_html_(self) -> str:
        frame = tag(
            "iframe",
            srcdoc=self._html,
            sandbox="allow-scripts",
            title=self._summary,
            height=720,
            onload=_FIT_FRAME,
            style="width: 100%; border: 0",
        )
        # A notebook that is not trusted drops the frame and the attribute that hides this.
        fallback = tag("p", self._summary, " Run this cell to step through it.", hidden="")
        return _html(tag("div", frame, fallback))


def replay_page(story: Story, after: int) -> str:
    must_be_drawable(story.cave)
    if story.length > _MAX_STEPS:
        raise InputError(
            f"the run has {story.length:,} steps, past the limit of {_MAX_STEPS:,} "
            "for a replay page",
            story.cave.name,
        )
    name, extent = story.cave.title, story.cave.board.extent("×")
    facts = " · ".join(
        filter(None, (f"Player: {story.player}", story.setting, extent, story.extent()))
    )
    header = tag("header", tag("h1", name), tag("p", facts, class_="facts"))
    return page(f"{name}: replay", header, player(story, start=point_in(story.length, after)))


def player(story: Story, *, start: int, most_steps: int | None = None) -> Element:
    """A replay that opens at `start`. Past `most_steps` it has the part that leads there."""
    held = min(story.length, most_steps or story.length)
    last = min(story.length, max(held, start + 1))
    data = json_script({**film(story, range(last - held, last + 1)), "start": start})
    return tag("div", data, class_="replay")


def json_script(data: object, **attributes: str) -> Element:
    # With no "<" left, nothing in the data can close the element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", text, type="application/json", **attributes)


def page(title: str, *content: Element, more: Iterable[Element] = ()) -> str:
    """`more` follows the `content`, and is made one element at a time."""
    art = {
        "shapes": SHAPES,
        "light": LIGHT,
        "dark": DARK,
        "views": list(VIEW_TITLES.items()),
        "legend": list(LEGEND.items()),
        "heatLegend": list(HEAT_LEGEND.items()),
        "code": CODE.pattern,
    }
    # Script and style keep to their own element, since a page may be pasted into another.
    script = "\n".join(['(() => {\n"use strict";', *map(asset, _SCRIPTS), "})();"])
    return Template(asset("page.html")).substitute(
        title=_html(tag("title", title)),
        style="\n".join([".annita {", *map(asset, _STYLES), "}"]),
        content=f"<main>{''.join(map(_html, chain(content, more)))}</main>",
        art=_html(json_script(art, class_="art")),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _html(element: Element) -> str:
    return tostring(element, "unicode", method="html")
