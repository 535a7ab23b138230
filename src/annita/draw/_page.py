"""The self-contained page around a replay or a report."""

import base64
import hashlib
import json
from string import Template
from xml.etree.ElementTree import Element, tostring

from annita.draw import _captions as captions
from annita.draw._film import film
from annita.draw._limits import must_be_replayable
from annita.draw._looks import HEAT_LEGEND, LEGEND, VIEW_TITLES
from annita.draw._markup import asset, tag
from annita.draw._palette import DARK, LIGHT
from annita.draw._shapes import SHAPES
from annita.wumpus import Run
from annita.wumpus._run import point_in

_SCRIPTS = ("board.js", "timeline.js", "replay.js", "page.js")


def replay_page(run: Run, *, after: int = 0) -> str:
    """One self-contained HTML page that replays `run`, opened `after` that many steps.

    A run past the limits of 200x200 cells and 50,000 steps raises InputError.
    """
    if not isinstance(run, Run):
        raise TypeError(f"expected a Run, not {type(run).__name__}")
    must_be_replayable(run)
    name, size = captions.world_name(run.world), run.world.size
    facts = f"Player: {run.strategy} · {size}×{size} · {captions.counted(len(run.steps), 'step')}"
    header = tag("header", tag("h1", name), tag("p", facts, class_="facts"))
    note = captions.reasoning_note(run)
    footer = [tag("footer", note, class_="facts")] if note else []
    return page(f"{name}: replay", header, player(run, start=point_in(run, after)), *footer)


def player(run: Run, *, start: int, wrong: int | None = None, **ending: str) -> Element:
    """A replay that opens at `start` and flags the point `wrong`; `ending` rewords its end."""
    data = json_script({**film(run), "start": start, "wrong": wrong, **ending})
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
