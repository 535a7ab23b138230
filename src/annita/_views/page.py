"""The self-contained page around a replay or a report."""

import base64
import hashlib
import json
from string import Template
from xml.etree.ElementTree import Element, tostring

from annita._base.text import counted
from annita._core.arguments import point_in
from annita._core.scene import Story
from annita._views.film import film
from annita._views.limits import must_be_replayable
from annita._views.looks import HEAT_LEGEND, LEGEND, VIEW_TITLES
from annita._views.markup import asset, tag
from annita._views.palette import DARK, LIGHT
from annita._views.shapes import SHAPES

_SCRIPTS = ("board.js", "timeline.js", "replay.js", "page.js")


def replay_page(story: Story, after: int) -> str:
    must_be_replayable(story)
    name, extent = story.cave.title, story.cave.board.extent("×")
    facts = f"Player: {story.player} · {extent} · {counted(story.length, 'step')}"
    header = tag("header", tag("h1", name), tag("p", facts, class_="facts"))
    footer = [tag("footer", story.note, class_="facts")] if story.note else []
    replay = player(story, start=point_in(story.length, after))
    return page(f"{name}: replay", header, replay, *footer)


def player(story: Story, *, start: int, wrong: int | None = None, **ending: str) -> Element:
    """A replay that opens at `start` and flags the point `wrong`; `ending` rewords its end."""
    data = json_script({**film(story), "start": start, "wrong": wrong, **ending})
    return tag("div", data, class_="replay")


def json_script(data: object, **attributes: str) -> Element:
    # With no "<" left, nothing in the data can close the element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return tag("script", text, type="application/json", **attributes)


def page(title: str, *content: Element) -> str:
    art = {
        "shapes": SHAPES,
        "light": LIGHT,
        "dark": DARK,
        "views": list(VIEW_TITLES.items()),
        "legend": list(LEGEND.items()),
        "heatLegend": list(HEAT_LEGEND.items()),
    }
    script = '"use strict";\n' + "\n".join(map(asset, _SCRIPTS))
    return Template(asset("page.html")).substitute(
        title=_html(tag("title", title)),
        style=asset("page.css"),
        content=_html(tag("main", *content)),
        art=_html(json_script(art, id="art")),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _html(element: Element) -> str:
    return tostring(element, "unicode", method="html")
