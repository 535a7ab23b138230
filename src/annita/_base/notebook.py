"""How results show themselves in a notebook. Nothing here needs IPython."""

import base64
from html import escape
from typing import Any

from annita._base.screen import printable


def as_printed(result: object, printer: Any, _is_cycle: bool) -> None:
    """A `_repr_pretty_` that shows what `print` does. IPython finds it only in the class itself."""
    first, *others = str(result).split("\n")
    printer.text(first)
    for line in others:
        printer.break_()
        printer.text(line)


def text_html(text: str) -> str:
    return f'<pre style="white-space: pre-wrap; word-break: normal">{escape(printable(text))}</pre>'


def image_html(image: bytes, media_type: str, description: str) -> str:
    """An image that shrinks to the width of the notebook."""
    source = f"data:{media_type};base64,{base64.b64encode(image).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" style="max-width: 100%">'
