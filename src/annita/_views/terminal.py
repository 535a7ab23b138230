"""A board as text: coloured symbols on a terminal, and ASCII anywhere else."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

import click

from annita._base.screen import screen_height, screen_width, shows_colour_and_symbols
from annita._base.text import counted
from annita._core.arguments import Cell, whole_number
from annita._core.cave import Board, Cave, cell_name
from annita._core.knowledge import certainties, suspicions
from annita._core.scene import Intent, Scene, Story, cave_of, scene_of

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
    "bump": _Sign("*", "*", "red", "bump"),
    "scream": _Sign("~", "~", "red", "scream"),
    "right": _Sign(">", "▶", "bright_green", "the robot"),
    "up": _Sign("^", "▲", "bright_green", "the robot"),
    "left": _Sign("<", "◀", "bright_green", "the robot"),
    "down": _Sign("v", "▼", "bright_green", "the robot"),
    "unknown": _Sign("#", "░░░", "bright_black", "unknown"),
    "unvisited": _Sign("#", "░░░", "bright_black", "not queried"),
    "empty": _Sign(".", "·", None, ""),
}
_FRAMES = {"[]": "next", "{}": "the right move"}
_READING_SIGNS = {"breeze": "breeze", "stench": "stench", "glitter": "gold", "wumpus": "body"}


def board_text(
    subject: Cave | Story, after: int | None, color: bool | None, width: int | None
) -> str:
    pen = _Pen.for_screen(color, width)
    board = cave_of(subject).board
    scene = scene_of(subject, after, deduce=board.side <= _MAX_DEDUCED_SIZE or pen.fits(board))
    panels = {"The true world": _true_signs}
    if scene.story is not None:
        panels = {f"Known after {counted(scene.after, 'step')}": _known_signs, **panels}
    return pen.board(scene, panels, _focus(scene), _contents(scene.cave))


def readings_text(scene: Scene) -> str:
    """What a player may see, with nothing revealed."""
    return _Pen.for_screen(None, None).board(scene, {"": _known_signs}, _focus(scene))


def surroundings_text(cave: Cave, cell: Cell) -> str:
    """`cave` or, if it is too large, the part around `cell`."""
    return _Pen.for_screen(None, None).board(Scene(cave), {"": _true_signs}, cell)


def world_text(scene: Scene) -> str:
    """The true world of `scene` in plain letters, whatever the screen."""
    return _Pen(False, 10**6, sys.maxsize).board(scene, {"": _true_signs}, _focus(scene))


def _with_robot(scene: Scene, cell: Cell, names: list[str]) -> list[str]:
    trail = scene.trail
    if trail is None or trail.heading is None or cell != trail.robot or cell == trail.grave:
        return names
    # A cell has room for three signs, and the last ones matter most.
    others = [name for name in names if name not in ("quiet", "empty")]
    return [*others[2 - _CELL_WIDTH :], trail.heading]


def _true_signs(scene: Scene, cell: Cell) -> list[str]:
    return ["body" if name == "dead-wumpus" else name for name in scene.things(cell)] or ["empty"]


def _known_signs(scene: Scene, cell: Cell) -> list[str]:
    trail, known = scene.trail, scene.known(cell)
    if trail and cell == trail.grave:
        return ["grave"]
    if trail and cell in trail.readings:
        sounds = [trail.sound] if trail.sound and cell == trail.robot else []
        return [*(_READING_SIGNS[name] for name in trail.readings[cell]), *sounds] or ["quiet"]
    if known is None:
        return ["unvisited"]
    if known.state == "suspect":
        return [*suspicions(known), "maybe"]
    if known.state in ("pit", "wumpus"):
        return [*certainties(known), "proved"]
    return [known.state]


def _contents(cave: Cave) -> str:
    gold = f"the gold at {cell_name(cave.gold)}" if cave.gold else "no gold"
    return (
        f"It has {counted(len(cave.pits), 'pit')}, "
        f"the wumpus at {cell_name(cave.wumpus)} and {gold}."
    )


def _framed(scene: Scene) -> dict[str, Intent]:
    moves = {"[]": scene.intent, "{}": scene.story and scene.story.due.get(scene.after)}
    return {ends: move for ends, move in moves.items() if move}


def _focus(scene: Scene) -> Cell:
    for move in _framed(scene).values():
        return move.cell
    return scene.trail.robot if scene.trail else scene.cave.start


def _around(centre: int, size: int, span: int) -> range:
    first = max(0, min(centre - span // 2, size - span))
    return range(first, min(size, first + span))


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

    def room(self, board: Board) -> int:
        """How many columns fit beside the row numbers."""
        return (self.width - len(str(max(board.down))) - 2) // _CELL_WIDTH

    def fits(self, board: Board) -> bool:
        rows = self.height - _HEADING_LINES
        return board.width <= max(2, self.room(board)) and board.height <= max(2, rows)

    def board(
        self, scene: Scene, panels: Mapping[str, _Signs], focus: Cell, contents: str = ""
    ) -> str:
        board = scene.cave.board
        span = board.side if self.fits(board) else max(2, min(_EXCERPT_SIZE, self.room(board)))
        row, column = board.place(focus)
        rows, columns = _around(row, board.height, span), _around(column, board.width, span)
        lines: list[str] = []
        if span < board.side:
            notes = [f"The {board.extent()} board is too large for the screen.", contents]
            if scene.trail is not None:
                notes.append(f"Known from readings: {counted(len(scene.trail.readings), 'cell')}.")
            down = f"{board.down[rows[0]]}-{board.down[rows[-1]]}"
            across = f"{board.across[columns[0]]}-{board.across[columns[-1]]}"
            notes.append(f"Shown: rows {down}, columns {across}.")
            lines += [*self.flow(" ".join(notes).split(), " "), ""]
        blocks = [
            list(self.panel(scene, title if len(panels) > 1 else "", signs, rows, columns))
            for title, signs in panels.items()
        ]
        lines += self.arrange(blocks)
        lines += ["", *self.flow(self.legend(scene), "   ")]
        status = scene.trail.status if scene.trail else ""
        lines += self.flow(f"{status} {scene.epitaph} {scene.note}".split(), " ")
        return "\n".join(line.rstrip() for line in lines)

    def panel(
        self,
        scene: Scene,
        title: str,
        signs: _Signs,
        rows: range,
        columns: range,
    ) -> Iterator[str]:
        board = scene.cave.board
        margin = " " * (max(len(str(board.down[row])) for row in rows) + 1)
        ruled = self.color and len(rows) <= _MAX_RULED_SIZE
        frames = {board.place(move.cell): ends for ends, move in _framed(scene).items()}

        def rule(left: str, joint: str, right: str) -> str:
            return margin + self.style(left + joint.join(["───"] * len(columns)) + right, dim=True)

        if title:
            yield margin + self.style(title, bold=True)
        numbers = "".join(f" {board.across[column] % 1000:^3}" for column in columns)
        # The dots keep a copy of an excerpt from being read as a whole world.
        is_excerpt = (len(rows), len(columns)) != (board.height, board.width)
        yield (".." if is_excerpt else "").ljust(len(margin)) + self.style(numbers, dim=True)
        for row in rows:
            if ruled:
                yield rule(*("┌┬┐" if row == rows[0] else "├┼┤"))
            walls = [self.style("│", dim=True) if ruled else " "] * (len(columns) + 1)
            for place, column in enumerate(columns):
                if ends := frames.get((row, column)):
                    walls[place : place + 2] = (self.style(end, bold=True) for end in ends)
            line = (board.cell(row, column) for column in columns)
            cells = [self.cell(_with_robot(scene, cell, signs(scene, cell))) for cell in line]
            number = self.style(f"{board.down[row]} ".rjust(len(margin)), dim=True)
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
                yield f"{self.sign(name)} {scene.word(sign.meaning)}"
        if scene.trail and scene.trail.arrow:
            yield f"arrow shot at {cell_name(scene.trail.arrow[0])}"
        for ends, move in _framed(scene).items():
            yield f"{self.style(' '.join(ends), bold=True)} {_FRAMES[ends]}: {move.name}"

    def flow(self, pieces: Iterable[str], gap: str) -> list[str]:
        """Like textwrap, but a piece stays whole and its colour codes take no room."""
        lines: list[str] = []
        for piece in pieces:
            if lines and _length(lines[-1] + gap + piece) <= self.width:
                lines[-1] += gap + piece
            else:
                lines.append(piece)
        return lines
