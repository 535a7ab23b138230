"""A cave of the walking game. Prolog reads, draws and writes it."""

import logging
import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from annita._base.files import StrPath, source_name, write_file
from annita._base.screen import printable
from annita._core import cave as neutral
from annita._core.arguments import Cell, as_cell, whole_number
from annita._core.reading import Corner, pits_from_json, read_each, read_text, start_option
from annita._engine import Term, ask
from annita._views.svg import notebook_svg
from annita.errors import InputError
from annita.walk._rules import Rules, RuleSet, as_rules, rule_terms

Size = int | tuple[int, int]

GAME = "walk"
START: Cell = (1, 1)
MAX_SIDE = 500


@dataclass(frozen=True, init=False, repr=False)
class Cave:
    """An immutable, legal cave. The start is `(1, 1)`, bottom left.

    `name` is only a label: two caves with the same content are equal. `unmarked` says that the
    cave came from a map that marks no start.
    """

    width: int
    height: int
    wumpus: Cell
    gold: Cell
    pits: frozenset[Cell]
    name: str | None = field(compare=False)
    unmarked: bool = field(compare=False)

    def __init__(
        self,
        size: Size,
        *,
        wumpus: Cell,
        gold: Cell,
        pits: Iterable[Cell] = (),
        name: str | None = None,
    ) -> None:
        """`size` is a side, or `(width, height)`. Raises InputError if a rule is broken."""
        width, height = sides(size)

        def placed(value: Any, what: str) -> Cell:
            x, y = cell = as_xy(value, what)
            if cell == START:
                raise InputError(f"the start must be empty, but has {what}", name)
            if not (1 <= x <= width and 1 <= y <= height):
                raise InputError(f"{what} at ({x},{y}) is outside the {width}x{height} cave", name)
            return cell

        things = placed(wumpus, "the wumpus"), placed(gold, "the gold")
        holes = frozenset(placed(pit, "a pit") for pit in pits)
        vars(self).update(vars(trusted_cave(width, height, *things, holes, name)))

    @staticmethod
    def read(path: StrPath, *, start: Corner = "bottom-left") -> "Cave":
        """The cave in a file of any format; "-" is standard input.

        A map that marks no start has it in the corner `start`, and is mirrored to suit. If it
        can be read in another size, a logged warning says how it was read.
        """
        return Cave.parse(read_text(path), start=start, name=source_name(path))

    @staticmethod
    def parse(text: str, *, start: Corner = "bottom-left", name: str | None = None) -> "Cave":
        """The cave in `text`, which may be in any format that `read` takes."""
        if not isinstance(text, str):
            raise TypeError(f"expected the text of a cave, not {type(text).__name__}")
        reply = ask(GAME, "read_cave", Term("text", text), [start_option(start)], source=name)
        if reply["doubt"]:
            note = InputError(reply["doubt"], name)
            logging.getLogger("annita").warning("annita: %s", printable(str(note)))
        return cave_from_json(reply["cave"], name, unmarked=reply["unmarked"])

    @staticmethod
    def random(
        size: Size | None = None, *, seed: int | None = None, rules: Rules | RuleSet = "textbook"
    ) -> "Cave":
        """A cave as `rules` draw them. A seed gives the same one as in swipl, in every version."""
        seed = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed")
        return random_caves(range(seed, seed + 1), as_rules(rules), size)[0]

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def record(self) -> dict[str, object]:
        """The cave as data for JSON. `Cave(**record)` gives it back."""
        pits = sorted(self.pits)
        return {"size": self.size, "wumpus": self.wumpus, "gold": self.gold, "pits": pits}

    def write(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Save the cave as a map."""
        write_file(path, f"{self}\n", overwrite=overwrite)

    def __str__(self) -> str:
        """The cave as a map, with the start marked."""
        return str(ask(GAME, "cave_map", cave_term(self))).rstrip("\n")

    def __repr__(self) -> str:
        pits = sorted(self.pits) if len(self.pits) <= 50 else f"<{len(self.pits)} cells>"
        return f"Cave({self.size}, wumpus={self.wumpus}, gold={self.gold}, pits={pits})"

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self._depiction_())

    def _depiction_(self) -> neutral.Cave:
        board = board_of(self.width, self.height)
        return neutral.Cave(board, START, self.wumpus, self.gold, self.pits, self.name)


def read_caves(
    *paths: StrPath,
    start: Corner = "bottom-left",
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[Cave]:
    """The caves in `paths`, where a folder stands for the files in it.

    A bad file raises InputError, or is handed to `on_error` and skipped.
    """
    return read_each(partial(Cave.read, start=start), paths, on_error)


def random_caves(seeds: range, rules: Rules, size: Size | None) -> list[Cave]:
    drawn = ask(GAME, "random_caves", seeds.start, seeds.stop - 1, draw_options(rules, size))
    return [cave_from_json(cave, f"seed {seed}") for seed, cave in zip(seeds, drawn, strict=True)]


def board_of(width: int, height: int) -> neutral.Board:
    return neutral.Board(range(height, 0, -1), range(1, width + 1), across_first=True)


def as_xy(value: Any, what: str) -> Cell:
    return as_cell(value, what, "an (x, y)")


def sides(size: Size) -> tuple[int, int]:
    pair = size if isinstance(size, Iterable) else [whole_number(size, "the size")] * 2
    width, height = as_xy(pair, "the size")
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE and width * height > 1):
        raise InputError(
            f"the size is {width}x{height}; "
            f"a cave has at least 2 cells, and at most {MAX_SIDE}x{MAX_SIDE}"
        )
    return width, height


def draw_options(rules: Rules, size: Size | None) -> list[Term]:
    return rule_terms(rules) + ([] if size is None else [Term("size", *sides(size))])


def must_be_cave(cave: object) -> Cave:
    if not isinstance(cave, Cave):
        hint = "; use Cave.read(path)" if isinstance(cave, str | os.PathLike) else ""
        raise TypeError(f"expected a Cave, not {type(cave).__name__}{hint}")
    return cave


def cave_term(cave: Cave) -> Term:
    size = Term("size", *must_be_cave(cave).size)
    return Term("cave", size, cave.wumpus, cave.gold, sorted(cave.pits))


def trusted_cave(
    width: int,
    height: int,
    wumpus: Cell,
    gold: Cell,
    pits: frozenset[Cell],
    name: str | None = None,
    unmarked: bool = False,
) -> Cave:
    """A cave that is known to be legal, and so is not checked."""
    cave = object.__new__(Cave)
    vars(cave).update(
        width=width,
        height=height,
        wumpus=wumpus,
        gold=gold,
        pits=pits,
        name=name,
        unmarked=unmarked,
    )
    return cave


def cave_from_json(reply: dict[str, Any], name: str | None = None, unmarked: bool = False) -> Cave:
    # Prolog's shared code calls a cell's first number its row, and here that is x.
    wumpus, gold, pits = tuple(reply["wumpus"]), tuple(reply["gold"]), pits_from_json(reply)
    return trusted_cave(reply["rows"], reply["columns"], wumpus, gold, pits, name, unmarked)
