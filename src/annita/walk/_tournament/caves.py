"""The caves that everyone in a tournament plays. Random ones are drawn as they are needed."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from annita._base.text import counted
from annita._core.arguments import whole_number
from annita._core.tally import listed_batches, must_be_a_count, seeded_batches
from annita._engine import Term
from annita.errors import InputError
from annita.walk._cave import Cave, Size, cave_term, draw_options, must_be_cave, random_caves, sides
from annita.walk._rules import Rules, RuleSet, as_rules, rules_text

_LARGEST_USUAL_SIDE = 7
_REMEMBERED_BATCHES = 16


class CaveSet:
    """The given `caves`, or that many random ones. `size` is set if they are random and alike."""

    def __init__(
        self, caves: int | Iterable[Cave], rules: Rules | RuleSet, size: Size | None, seed: int
    ) -> None:
        rules = as_rules(rules)
        self.rules, self.seed = rules, whole_number(seed, "the seed")
        self.size = None if size is None else sides(size)
        self._given: list[Cave] | None = None
        if isinstance(caves, Iterable):
            if size is not None:
                raise InputError("size is for random caves, not for given ones")
            if seed:
                raise InputError("seed is for random caves, not for given ones")
            self._given = list(map(must_be_cave, caves))
            caves = len(self._given)
        else:
            self.size = self.size or (None if rules.name == "uci" else (4, 4))
        self._count = must_be_a_count(whole_number(caves, "the number of caves"))
        self._drawn = lru_cache(maxsize=_REMEMBERED_BATCHES)(random_caves)

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, part: slice) -> Sequence[Cave]:
        if self._given is not None:
            return self._given[part]
        return self._drawn(range(self.seed, self.seed + self._count)[part], self.rules, self.size)

    def __str__(self) -> str:
        caves = counted(self._count, "given cave")
        if self._given is None:
            size = " {}x{}".format(*self.size) if self.size else ""
            caves = f"{counted(self._count, f'random{size} cave')} from seed {self.seed}"
        return f"{caves}, under {rules_text(self.rules)}"

    def batches(self) -> list[Term]:
        """The caves as Prolog plays them."""
        options = draw_options(self.rules, self.size)
        if self._given is None:
            side = max(self.size) if self.size else _LARGEST_USUAL_SIDE
            return seeded_batches(self._count, side, self.seed, options)
        terms = [Term("walk", options, cave_term(cave)) for cave in self._given]
        return listed_batches(terms, max(max(cave.size) for cave in self._given))

    def name_of(self, index: int) -> str:
        if self._given is None:
            return f"seed {self.seed + index}"
        return self._given[index].name or f"cave {index + 1}"

    @cached_property
    def identity(self) -> tuple[object, ...]:
        content = hashlib.sha256()
        for cave in self._given or ():
            content.update(repr((cave.size, cave.wumpus, cave.gold, sorted(cave.pits))).encode())
        return self.rules, self.seed, self.size, self._count, content.hexdigest()
