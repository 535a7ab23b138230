"""A board as text: coloured symbols on a terminal, and ASCII anywhere else."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

import click

from annita._screen import screen_height, screen_width, shows_colour_and_symbols
from annita.draw._captions import cell_name, counted, move_name, reasoning_note
from annita.draw._scene import START, Scene, scene_of, suspicions, world_of
from annita.wumpus import Cell, Run, World
from annita.wumpus._arguments import whole_number

_CELL_WIDTH = 4
_HEADING_LINES = 2
_GAP = "    "
_EXCERPT_SIZE = 8
_MAX_RULED_SIZE = 10
# Prolog deduces for the whole board, which on a larger one would cost more than the search.
_MAX_DEDUCED_SIZE = 64


_Signs = Callable[[Scene, Cell], list[str]]


class _Sign(NamedTuple):
    plain: str
    symbol: str
    colour: str | None
    meaning: str


_SIGNS = {
    "quiet": _Sign(".", "·", None, "nothing found"),
    "breeze": _Sign("b", "≈", "cyan", "breeze"),
    "stench": _Sign("s", "§", "magenta", "stench"),
    "safe": _Sign("ok", "✓", "green", "proved safe"),
    "pit": _Sign("P", "●", "bright_blue", "pit"),
    "wumpus": _Sign("W", "W", "red", "wumpus"),
    "body": _Sign("w", "w", "red", "dead wumpus"),
    "gold": _Sign("G", "★", "yellow", "gold"),
    "maybe": _Sign("?", "?", None, "possible"),
    "proved": _Sign("!", "!", None, "proved"),
    "grave": _Sign("X", "✗", "red", "died here"),
    "unknown": _Sign("#", "░░░", "bright_black", "unknown"),
    "unvisited": _Sign("#", "░░░", "bright_black", "not queried"),
    "empty": _Sign(".", "·", None, ""),
}
_READING_SIGNS = {"breeze": "breeze", "stench": "stench", "glitter": "gold", "wumpus": "body"}


def board_text(
    subject: World | Run,
    *,
    after: int | None = None,
    color: bool | None = None,
    width: int | None = None,
) -> str:
    """A world as text, or a run: what was known `after` that many steps, beside the true world.

    The next move is marked. `color` (colour and symbols, or plain ASCII) and `width` are by
    default what standard output can show. A board too large is summarised, with an excerpt.
    """
    pen = _Pen.for_screen(color, width)
    size = world_of(subject).size
    scene = scene_of(subject, after, deduce=size <= _MAX_DEDUCED_SIZE or pen.fits(size))
    panels = {"The true world": _true_signs}
    if scene.run is not None:
        panels = {f"Known after {counted(scene.after, 'step')}": _known_signs, **panels}
    return pen.board(scene, panels, _focus(scene), _contents(scene.world))


def readings_text(run: Run) -> str:
    """What a player may see: the readings, with nothing deduced and nothing revealed."""
    scene = scene_of(run, deduce=False)
    return _Pen.for_screen(None, None).board(scene, {"": _known_signs}, _focus(scene))


def surroundings_text(world: World, cell: Cell) -> str:
    """`world` or, if it is too large, the part around `cell`."""
    return _Pen.for_screen(None, None).board(Scene(world), {"": _true_signs}, cell)


def _true_signs(scene: Scene, cell: Cell) -> list[str]:
    return [*scene.things(cell)] or ["empty"]


def _known_signs(scene: Scene, cell: Cell) -> list[str]:
    if cell == scene.trail.grave:
        return ["grave"]
    if cell in scene.trail.readings:
        return [_READING_SIGNS[reading] for reading in scene.trail.readings[cell]] or ["quiet"]
    standing = scene.standing(cell)
    if standing is None:
        return ["unvisited"]
    if standing.state == "suspect":
        return [*suspicions(standing), "maybe"]
    if standing.state in ("pit", "wumpus"):
        return [standing.state, "proved"]
    return [standing.state]


def _contents(world: World) -> str:
    gold = f"the gold at {cell_name(world.gold)}" if world.gold else "no gold"
    return (
        f"It has {counted(len(world.pits), 'pit')}, "
        f"the wumpus at {cell_name(world.wumpus)} and {gold}."
    )


def _focus(scene: Scene) -> Cell:
    if scene.run is None:
        return START
    return scene.next_step.cell if scene.next_step else scene.trail.robot


def _around(centre: int, size: int, span: int) -> range:
    first = max(0, min(centre - span // 2, size - span))
    return range(first, first + span)


def _length(text: str) -> int:
    return len(click.unstyle(text))


@dataclass
class _Pen:
    """Draws one board, and remembers the signs it `used` for the legend."""

    color: bool
    width: int
    height: int
    used: set[str] = field(default_factory=set)

    @staticmethod
    def for_screen(color: bool | None, width: int | None) -> "_Pen":
        return _Pen(
            shows_colour_and_symbols() if color is None else color,
            screen_width() if width is None else whole_number(width, "the width"),
            screen_height() if width is None else sys.maxsize,
        )

    def room(self, size: int) -> int:
        """How many columns fit beside the row numbers."""
        return (self.width - len(str(size - 1)) - 2) // _CELL_WIDTH

    def fits(self, size: int) -> bool:
        return size <= max(2, min(self.room(size), self.height - _HEADING_LINES))

    def board(
        self, scene: Scene, panels: Mapping[str, _Signs], focus: Cell, contents: str = ""
    ) -> str:
        size = scene.world.size
        span = size if self.fits(size) else max(2, min(_EXCERPT_SIZE, size, self.room(size)))
        rows, columns = (_around(centre, size, span) for centre in focus)
        lines: list[str] = []
        if span < size:
            notes = [f"The {size}x{size} board is too large for the screen.", contents]
            if scene.run is not None:
                notes.append(f"Known from readings: {counted(len(scene.trail.readings), 'cell')}.")
            notes.append(f"Shown: rows {rows[0]}-{rows[-1]}, columns {columns[0]}-{columns[-1]}.")
            lines += [*self.flow(" ".join(notes).split(), " "), ""]
        blocks = [
            list(self.panel(scene, title if len(panels) > 1 else "", signs, rows, columns))
            for title, signs in panels.items()
        ]
        lines += self.arrange(blocks)
        lines += ["", *self.flow(self.legend(scene), "   ")]
        if scene.run is not None and scene.passes_over_safe_cells:
            lines += self.flow(reasoning_note(scene.run).split(), " ")
        return "\n".join(line.rstrip() for line in lines)

    def panel(
        self,
        scene: Scene,
        title: str,
        signs: _Signs,
        rows: range,
        columns: range,
    ) -> Iterator[str]:
        margin = " " * (len(str(rows[-1])) + 1)
        ruled = self.color and len(rows) <= _MAX_RULED_SIZE
        marked = scene.next_step and scene.next_step.cell

        def rule(left: str, joint: str, right: str) -> str:
            return margin + self.style(left + joint.join(["───"] * len(columns)) + right, dim=True)

        if title:
            yield margin + self.style(title, bold=True)
        numbers = "".join(f" {column % 1000:^3}" for column in columns)
        yield margin + self.style(numbers, dim=True)
        for row in rows:
            if ruled:
                yield rule(*("┌┬┐" if row == rows[0] else "├┼┤"))
            walls = [self.style("│", dim=True) if ruled else " "] * (len(columns) + 1)
            if marked and marked[0] == row:
                place = columns.index(marked[1])
                walls[place : place + 2] = (self.style(end, bold=True) for end in "[]")
            cells = [self.cell(signs(scene, (row, column))) for column in columns]
            number = self.style(f"{row} ".rjust(len(margin)), dim=True)
            yield number + "".join(map(str.__add__, walls, [*cells, ""]))
        if ruled:
            yield rule(*"└┴┘")

    def cell(self, names: list[str]) -> str:
        self.used.update(names)
        text = "".join(map(self.sign, names))
        spare = _CELL_WIDTH - 1 - _length(text)
        return " " * ((spare + 1) // 2) + text + " " * (spare // 2)

    def sign(self, name: str) -> str:
        sign = _SIGNS[name]
        if not self.color:
            return sign.plain
        return click.style(sign.symbol, fg=sign.colour) if sign.colour else sign.symbol

    def style(self, text: str, *, bold: bool | None = None, dim: bool | None = None) -> str:
        return click.style(text, bold=bold, dim=dim) if self.color else text

    def arrange(self, blocks: list[list[str]]) -> list[str]:
        """Side by side where that fits, and else one below the other."""
        widths = [max(map(_length, block)) for block in blocks]
        if sum(widths) + len(_GAP) * (len(blocks) - 1) > self.width:
            return [line for block in blocks for line in ("", *block)][1:]
        return [
            _GAP.join(
                part + " " * (width - _length(part))
                for part, width in zip(parts, widths, strict=True)
            )
            for parts in zip_longest(*blocks, fillvalue="")
        ]

    def legend(self, scene: Scene) -> Iterator[str]:
        for name, sign in _SIGNS.items():
            if name in self.used and sign.meaning:
                yield f"{self.sign(name)} {sign.meaning}"
        if scene.trail.arrow is not None:
            yield f"arrow shot at {cell_name(scene.trail.arrow)}"
        if step := scene.next_step:
            yield f"{self.style('[ ]', bold=True)} next: {move_name(step.action, step.cell)}"

    def flow(self, pieces: Iterable[str], gap: str) -> list[str]:
        """Like textwrap, but a piece stays whole and its colour codes take no room."""
        lines: list[str] = []
        for piece in pieces:
            if lines and _length(lines[-1] + gap + piece) <= self.width:
                lines[-1] += gap + piece
            else:
                lines.append(piece)
        return lines
