"""The caves of an environment: one that is given, or random ones from its own generator.

Random caves have the distribution of `Cave.random`, but not its seeds, which are Prolog's.
"""

import os
from functools import cache
from itertools import compress, product

import numpy as np
from numpy.typing import NDArray

from annita._base.files import StrPath
from annita.errors import InputError
from annita.walk import Cave, Cell, Rules, RuleSet, Size
from annita.walk._cave import sides, trusted_cave
from annita.walk._rules import as_rules

# A quarter are 4x4, and the other sizes have a twentieth each.
_UCI_SIZES = [(4, 4)] * 4 + list(product(range(4, 8), range(4, 8)))

# Sizes, wumpuses and golds, each as a row of x and one of y; and pits by `[cave, x, y]`.
CaveArrays = tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp], NDArray[np.bool_]]


class CaveSource:
    """`sizes` are equally likely, and `extent` is large enough for them all."""

    def __init__(
        self, rules: Rules | RuleSet, size: Size | None, cave: Cave | StrPath | None
    ) -> None:
        self.rules = as_rules(rules)
        if self.rules.tries > 1:
            raise InputError("an episode is one try; to play a cave again, give it as `cave`")
        if cave is not None and size is not None:
            raise InputError("give either a size or a cave")
        self.given = None if cave is None else as_cave(cave)
        if self.given is not None:
            self.sizes = [self.given.size]
        elif size is None and self.rules.name == "uci":
            self.sizes = _UCI_SIZES
        else:
            self.sizes = [sides(4 if size is None else size)]
        self.extent = max(self.sizes)

    def draw(self, rng: np.random.Generator) -> Cave:
        if self.given is not None:
            return self.given
        fractions: list[float] = rng.random(self.extent[0] * self.extent[1] + 2).tolist()
        size = self.sizes[int(fractions.pop() * len(self.sizes))]
        cells = _off_start(size)
        wumpus = cells[int(fractions.pop() * len(cells))]
        gold = cells[int(fractions.pop() * len(cells))]
        is_pit = map(self.rules.pit_probability.__gt__, fractions)
        pit_area = (min(size), min(size)) if self.rules.name == "uci" else size
        pits = frozenset(compress(_off_start(pit_area), is_pit))
        return trusted_cave(*size, wumpus, gold, pits)

    def as_arrays(self, caves: list[Cave]) -> CaveArrays:
        pits = np.zeros((len(caves), *self.extent), dtype=bool)
        for index, cave in enumerate(caves):
            for x, y in cave.pits:
                pits[index, x - 1, y - 1] = True
        size, wumpus, gold = np.array([(c.size, c.wumpus, c.gold) for c in caves]).transpose(
            1, 2, 0
        )
        return size, wumpus, gold, pits

    def draw_many(self, rng: np.random.Generator, count: int) -> CaveArrays:
        if self.given is not None:
            *things, pits = self.as_arrays([self.given])
            size, wumpus, gold = np.repeat(things, count, axis=2)
            return size, wumpus, gold, pits.repeat(count, axis=0)
        size = np.array(self.sizes).T[:, rng.integers(len(self.sizes), size=count)]
        numbers = 1 + (rng.random((2, count)) * (size[0] * size[1] - 1)).astype(np.intp)
        wumpus, gold = (np.stack(np.divmod(number, size[1])) + 1 for number in numbers)
        pits = rng.random((count, *self.extent), dtype=np.float32) < self.rules.pit_probability
        pits[:, 0, 0] = False
        if self.rules.name == "uci":
            furthest = np.maximum.outer(*map(np.arange, self.extent))
            pits &= furthest < size.min(axis=0)[:, None, None]
        return size, wumpus, gold, pits


def as_cave(cave: Cave | StrPath) -> Cave:
    if isinstance(cave, str | os.PathLike):
        return Cave.read(cave)
    if not isinstance(cave, Cave):
        raise TypeError(f"expected a Cave or a file name, not {type(cave).__name__}")
    return cave


@cache
def _off_start(size: tuple[int, int]) -> list[Cell]:
    return list(product(range(1, size[0] + 1), range(1, size[1] + 1)))[1:]
