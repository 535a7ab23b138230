"""The blocks of an outline, and how they read as text and in a notebook.

`outline` decides what a report says, and in what order. A renderer only decides how it looks.
"""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import click

from annita import walk, wumpus
from annita._base.notebook import image_html, text_html
from annita._base.screen import one_line, printable
from annita._core.cave import Cave
from annita._core.scene import Story
from annita._views.svg import notebook_svg
from annita._views.terminal import board_text
from annita.check._result.marks import share_text

_WIDTH = 80
_LAST_LINES = 5


@dataclass(frozen=True)
class Title:
    """The `verdict` is "passed", "failed" or "not checked", and the `score` goes on from it."""

    name: str
    verdict: str
    score: str


@dataclass(frozen=True)
class Text:
    """A paragraph above some `code`. Backticks mark code in it, unless it `quotes` a student."""

    text: str
    label: str = ""
    code: str = ""
    quotes: bool = False


@dataclass(frozen=True)
class Output:
    """What a program printed."""

    text: str


@dataclass(frozen=True)
class Board:
    """The `story` in its own `world` at the wrong move, or in a counter-world.

    `origin` names the world of the suite that it was shrunk from.
    """

    caption: str
    story: Story
    step: int
    world: wumpus.World | walk.Cave
    origin: str | None = None
    is_counter_world: bool = False


@dataclass(frozen=True)
class Mark:
    points: str
    out_of: str
    skills: Mapping[str, float]
    weights: Mapping[str, float]
    reasons: Sequence[str]


@dataclass(frozen=True)
class Section:
    """One fault: its `kind`, `when` it happened, what went wrong, and the evidence."""

    kind: str
    when: str
    message: Text
    blocks: Sequence[Text | Output | Board]


Block = Title | Text | Output | Board | Mark | Section


def as_text(blocks: Sequence[Block], *, for_screen: bool = False) -> str:
    """Plain and 80 columns wide, or in the colours and symbols that standard output can show."""
    parts = (_text(block, indent, for_screen) for block, indent in _flattened(blocks))
    text = "\n".join(parts)
    return text if for_screen else click.unstyle(text)


def as_notebook_html(blocks: Sequence[Block]) -> str:
    """The same text, with a picture for each board."""
    html = []
    lines: list[str] = []
    for block, indent in _flattened(blocks):
        if isinstance(block, Board) and (svg := notebook_svg(*_subject(block))):
            html.append(text_html("\n".join([*lines, indent + block.caption])))
            html.append(image_html(svg.encode(), "image/svg+xml", block.caption))
            lines = []
        else:
            lines.append(click.unstyle(_text(block, indent, False)))
    return "".join([*html, text_html("\n".join(lines))])


def _flattened(blocks: Sequence[Block]) -> Iterator[tuple[Block | None, str]]:
    """Each block with its indentation. None is the blank line around a section."""
    indent = "  " if isinstance(blocks[0], Title) else ""
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and Section in (type(before), type(block)):
            yield None, ""
        yield block, "" if isinstance(block, Title) else indent
        if isinstance(block, Section):
            yield from ((part, indent) for part in (block.message, *block.blocks))


def _text(block: Block | None, indent: str, for_screen: bool) -> str:
    lines = []
    match block:
        case Title(name, verdict, score):
            verdict = click.style(verdict, fg="green" if verdict == "passed" else "red")
            lines = [f"{one_line(name)}: {verdict} {one_line(score)}"]
        case Section(kind, when):
            lines = [click.style(kind, bold=True) + (f", {when}" if when else "")]
        case Text(text, label, code):
            paragraphs = printable(f"{label}: {text}" if label else text).splitlines()
            width = _WIDTH - len(indent)
            lines = [textwrap.fill(each, width, break_on_hyphens=False) for each in paragraphs]
            lines += [f"    {line}" for line in printable(code).splitlines()]
        case Output(text):
            last = (f"| {printable(line)[:76]}" for line in text.splitlines()[-_LAST_LINES:])
            lines = ["The last that it printed:", *last]
        case Board(caption):
            color, columns = (None, None) if for_screen else (False, _WIDTH)
            lines = [caption, board_text(*_subject(block), color, columns)]
        case Mark(points, out_of, skills):
            shares = ", ".join(f"{skill} {share_text(share)}" for skill, share in skills.items())
            lines = [f"Mark: {points} of {out_of}" + (f" ({shares})" if shares else "")]
            lines += [textwrap.fill(one_line(each), _WIDTH - len(indent)) for each in block.reasons]
    return textwrap.indent("\n".join(lines), indent)


def _subject(board: Board) -> tuple[Story | Cave, int | None]:
    if board.is_counter_world:
        return board.world._depiction_(), None
    return board.story, board.step
