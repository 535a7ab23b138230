"""A wumpus world. Prolog reads, checks, draws and writes it; this class carries it."""

import os
import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, get_args

from annita._base.files import StrPath, source_name, write_file
from annita._base.resources import GRIDS
from annita._core.arguments import (
    DEFAULT_PIT_PROBABILITY,
    Cell,
    as_cell,
    probability_option,
    whole_number,
)
from annita._core.cave import Board, Cave
from annita._core.reading import Corner, pits_from_json, read_each, read_text, start_option
from annita._engine import Term, ask
from annita._views.svg import notebook_svg
from annita.errors import InputError, one_of

Need = Literal["neighbours", "arrow", "reasoning", "luck", "impossible"]

GAME = "exercise"
START: Cell = (0, 0)
NEEDS: tuple[Need, ...] = get_args(Need)


@dataclass(frozen=True, init=False, repr=False)
class World:
    """An immutable, legal world. Cells are `(row, column)`, with `(0, 0)` top left.

    `name` is only a label: two worlds with the same content are equal.
    """

    size: int
    wumpus: Cell
    gold: Cell | None
    pits: frozenset[Cell]
    name: str | None = field(compare=False)

    def __init__(
        self,
        size: int,
        *,
        wumpus: Cell,
        pits: Iterable[Cell],
        gold: Cell | None = None,
        name: str | None = None,
    ) -> None:
        """A world from coordinates. Raises InputError if it breaks a rule."""
        vars(self).update(
            size=whole_number(size, "the size"),
            wumpus=as_cell(wumpus, "the wumpus"),
            gold=None if gold is None else as_cell(gold, "the gold"),
            pits=frozenset(as_cell(pit, "a pit") for pit in pits),
            name=name,
        )
        ask(GAME, "check_world", world_term(self), source=name)

    @staticmethod
    def read(path: StrPath, *, start: Corner = "top-left") -> "World":
        """The world in a file of any format; "-" is standard input.

        A map that marks no start has it in the corner `start`, and is mirrored to suit.
        """
        return World.parse(read_text(path), start=start, name=source_name(path))

    @staticmethod
    def parse(text: str, *, start: Corner = "top-left", name: str | None = None) -> "World":
        """The world in `text`, which may be in any format that `read` takes."""
        if not isinstance(text, str):
            raise TypeError(f"expected the text of a world, not {type(text).__name__}")
        reply = ask(GAME, "read_world", Term("text", text), [start_option(start)], source=name)
        return world_from_json(reply, name)

    @staticmethod
    def random(
        size: int = 4,
        *,
        seed: int | None = None,
        pit_probability: float = DEFAULT_PIT_PROBABILITY,
        needs: Need | Iterable[Need] | None = None,
    ) -> "World":
        """A standard random world. A seed gives the same one as in swipl, in every version.

        With `needs`, drawing goes on until a world takes exactly that to win, or one of those.
        """
        seed = secrets.randbelow(10**9) if seed is None else whole_number(seed, "the seed")
        options = [Term("seed", seed), *draw_options(pit_probability, needs)]
        reply = ask(GAME, "random_world", whole_number(size, "the size"), options)
        return world_from_json(reply, f"seed {seed}")

    @property
    def needs(self) -> Need:
        """The least that it takes to find the gold."""
        need: Need = ask(GAME, "world_needs", world_term(self))
        return need

    def write(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Save the world as a map."""
        write_file(path, f"{self}\n", overwrite=overwrite)

    def __str__(self) -> str:
        """The world as a map."""
        return str(ask(GAME, "world_text", world_term(self))).rstrip("\n")

    def __repr__(self) -> str:
        pits = sorted(self.pits) if len(self.pits) <= 50 else f"<{len(self.pits)} cells>"
        return f"World({self.size}, wumpus={self.wumpus}, pits={pits}, gold={self.gold})"

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self._depiction_())

    def _depiction_(self) -> Cave:
        board = Board(range(self.size), range(self.size))
        return Cave(board, START, self.wumpus, self.gold, self.pits, self.name)


def read_worlds(
    *paths: StrPath,
    start: Corner = "top-left",
    on_error: Callable[[InputError], object] | None = None,
) -> Iterator[World]:
    """The worlds in `paths`, where a folder stands for the files in it.

    A bad file raises InputError, or is handed to `on_error` and skipped.
    """
    return read_each(partial(World.read, start=start), paths, on_error)


def named_worlds() -> dict[str, World]:
    """The worlds that come with Annita, such as "example", by name."""
    return {
        path.stem: World.parse(path.read_text("utf-8"), name=path.stem)
        for path in sorted(GRIDS.glob("*.grid"))
    }


def world_term(world: World) -> Term:
    if not isinstance(world, World):
        hint = "; use World.read(path)" if isinstance(world, str | os.PathLike) else ""
        raise TypeError(f"expected a World, not {type(world).__name__}{hint}")
    return Term("world", world.size, world.wumpus, world.gold, sorted(world.pits))


def world_from_json(reply: dict[str, Any], name: str | None = None) -> World:
    """A world that Prolog made, and so need not check."""
    world = object.__new__(World)
    vars(world).update(
        size=reply["rows"],
        wumpus=tuple(reply["wumpus"]),
        gold=reply["gold"] and tuple(reply["gold"]),
        pits=pits_from_json(reply),
        name=name,
    )
    return world


def draw_options(pit_probability: float, needs: Need | Iterable[Need] | None) -> list[Term]:
    options = [probability_option(pit_probability)]
    if needs is not None:
        names = needs if isinstance(needs, Iterable) and not isinstance(needs, str) else [needs]
        wanted = [Term(one_of(name, NEEDS, "need")) for name in names]
        if not wanted:
            raise InputError(f"needs is empty; choose from {', '.join(NEEDS)}")
        options.append(Term("needs", wanted))
    return options
