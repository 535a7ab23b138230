"""Elements for pictures and pages. Whatever is put in one stays text."""

import re
from importlib.resources import files
from xml.etree.ElementTree import Element

from annita._base.screen import printable

Child = Element | str | None

# How our own sentences mark code. Prolog's messages close a backtick with an apostrophe.
CODE = re.compile(r"`([^`'\n]+)`")


def tag(name: str, /, *children: Child, **attributes: object) -> Element:
    """In an attribute's name, `_` stands for `-` and is dropped at the end: `class_`, `data_x`."""
    element = Element(
        name,
        {
            key.rstrip("_").replace("_", "-"): _attribute(value)
            for key, value in attributes.items()
            if value is not None
        },
    )
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif child and len(element):
            element[-1].tail = (element[-1].tail or "") + printable(child)
        elif child:
            element.text = (element.text or "") + printable(child)
    return element


def prose(text: str) -> list[Child]:
    """`text`, with what stands between backticks set as code."""
    return [tag("code", part) if place % 2 else part for place, part in enumerate(CODE.split(text))]


def asset(name: str) -> str:
    return (files("annita._views") / "assets" / name).read_text("utf-8")


def _attribute(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else printable(str(value))
