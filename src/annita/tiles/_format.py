"""The text of a puzzle file: blocks of a `Tile 2311:` line and rows of '#' and '.'."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from annita._base.text import with_newlines, without_invisible
from annita.errors import InputError
from annita.tiles._types import Pixels

MAX_TILES = 256**2
MAX_ID_DIGITS = 18
MAX_LINES = 5_000_000

_CLEAN_START = re.compile(r"Tile [0-9]+:\n([#.]+)\n")
_HEADING = re.compile(r"tile[\s#:]*([0-9]+)\s*:?", re.IGNORECASE)
_WRITTEN_LINE = re.compile(r"\S[^\n]*")
_CODE_FENCE = re.compile(r"(```|~~~)\w*")
_NO_PIXEL = re.compile(r"[^#.]")


@dataclass
class _Block:
    id: int
    line: int
    rows: list[str] = field(default_factory=list)
    row_lines: list[int] = field(default_factory=list)


def parse_tiles(text: str, source: str | None) -> tuple[list[int], Pixels]:
    """The ids, and the tiles as one array."""
    return _parse_clean(text) or _parse_by_line(text, source)


def format_tiles(ids: Sequence[int], tiles: Pixels) -> str:
    count, size, _ = tiles.shape
    rows = np.full((count, size, size + 1), ord("\n"), np.uint8)
    rows[..., :size] = np.where(tiles, np.uint8(ord("#")), np.uint8(ord(".")))
    return "\n".join(
        f"Tile {id_}:\n{tile.tobytes().decode()}" for id_, tile in zip(ids, rows, strict=True)
    )


def _parse_clean(text: str) -> tuple[list[int], Pixels] | None:
    """Reads a faultless file in one regular expression; gives None for any other."""
    start = _CLEAN_START.match(text)
    if start is None:
        return None
    size = len(start[1])
    block = rf"Tile ([0-9]{{1,{MAX_ID_DIGITS}}}):((?:\n[#.]{{{size}}}){{{size}}})(?:\n+|\Z)"
    parts = re.split(block, text, maxsplit=MAX_TILES)
    ids = list(map(int, parts[1::3]))
    if any(parts[::3]) or len(set(ids)) < len(ids):
        return None
    return ids, _pixels("".join(parts[2::3])).reshape(-1, size, size + 1)[..., 1:]


def _parse_by_line(text: str, source: str | None) -> tuple[list[int], Pixels]:
    if text.count("\n") > MAX_LINES:
        raise InputError(f"has more lines than the limit of {MAX_LINES:,}", source)
    title, blocks = _split_blocks(text, source)
    if not blocks:
        cause = "has no line such as 'Tile 2311:'" if text.strip() else "is empty"
        raise InputError(f"holds no tiles: it {cause}", source)
    # The commonest width, so that a fault in the very first row is blamed on that row.
    widths = Counter(len(row) for block in blocks for row in block.rows)
    size = widths.most_common(1)[0][0] if widths else 1
    for block in blocks:
        _check_shape(block, size, source)
    headless = [line for line, width in title if width == size]
    if len(headless) >= max(size, 2):
        raise InputError("these rows need a line such as 'Tile 2311:' above", source, headless[0])
    pixels = _pixels("".join(row for block in blocks for row in block.rows))
    return [block.id for block in blocks], pixels.reshape(-1, size, size)


def _split_blocks(text: str, source: str | None) -> tuple[list[tuple[int, int]], list[_Block]]:
    """The line and width of each row of pixels above the first tile, and the tiles."""
    title = []
    blocks: dict[int, _Block] = {}
    block = None
    for line, content in _written_lines(text):
        row = "".join(content.split())
        stray = _NO_PIXEL.search(row)
        if not stray and block:
            block.rows.append(row)
            block.row_lines.append(line)
        elif not stray:
            title.append((line, len(row)))
        elif heading := _HEADING.fullmatch(content):
            block = _open_block(heading[1], line, blocks, source)
        elif block and not _CODE_FENCE.fullmatch(content):
            raise InputError(_stray_cause(content, stray[0], block), source, line)
    return title, list(blocks.values())


def _written_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, stripped, with its number."""
    if not text.isascii():
        # NFKC also undoes a word processor's ellipsis for three dots.
        text = unicodedata.normalize("NFKC", text)
    text = with_newlines(without_invisible(text))
    line, position = 1, 0
    for match in _WRITTEN_LINE.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.end()
        yield line, match[0].rstrip()


def _open_block(digits: str, line: int, blocks: dict[int, _Block], source: str | None) -> _Block:
    if len(digits) > MAX_ID_DIGITS:
        raise InputError(f"the tile id is longer than {MAX_ID_DIGITS} digits", source, line)
    id_ = int(digits)
    if id_ in blocks:
        cause = f"duplicate id: there is already a tile {id_} on line {blocks[id_].line}"
        raise InputError(cause, source, line)
    if len(blocks) == MAX_TILES:
        raise InputError(f"there are more tiles than the limit of {MAX_TILES:,}", source, line)
    blocks[id_] = _Block(id_, line)
    return blocks[id_]


def _stray_cause(content: str, character: str, block: _Block) -> str:
    if 2 * (content.count("#") + content.count(".")) >= len(content):
        return f"stray character {character!r} in tile {block.id}; a row holds only '#' and '.'"
    shown = content if len(content) <= 40 else f"{content[:40]}…"
    return f"expected a row of '#' and '.' or a line such as 'Tile 2311:', found {shown!r}"


def _check_shape(block: _Block, size: int, source: str | None) -> None:
    for row, line in zip(block.rows, block.row_lines, strict=True):
        if len(row) != size:
            fault = "short" if len(row) < size else "long"
            cause = f"{fault} row in tile {block.id}: its length is {len(row)}, not {size}"
            raise InputError(cause, source, line)
    if not block.rows:
        raise InputError(f"tile {block.id} has no rows", source, block.line)
    if len(block.rows) != size:
        cause = f"tile {block.id} is not square: it is {size} wide and {len(block.rows)} high"
        raise InputError(cause, source, block.line)


def _pixels(rows: str) -> Pixels:
    pixels: Pixels = np.frombuffer(rows.encode(), np.uint8) == ord("#")
    return pixels
