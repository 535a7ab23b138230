"""The caves that everyone in a tournament plays. Random ones are drawn as they are needed."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from annita._base.text import counted
from annita._core.arguments import whole_number
from annita._core.tally import listed_batches, seeded_batches
from annita._engine import Term
from annita.errors import InputError
from annita.walk._cave import Cave, Size, cave_term, draw_options, random_caves, sides
from annita.walk._rules import Rules, RuleSet, as_rules, rule_terms, rules_text

_LARGEST_USUAL_SIDE = 7
_REMEMBERED_BATCHES = 16


class CaveSet:
    """The given `caves`, or that many random ones. `batches` are the caves as Prolog plays them.

    `size` is that of the caves if they are random and all alike.
    """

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
            self._given, options = list(caves), rule_terms(rules)
            terms = [Term("walk", options, cave_term(cave)) for cave in self._given]
            side = max((max(cave.size) for cave in self._given), default=1)
            self._count, self.batches = len(terms), listed_batches(terms, side)
        else:
            self.size = self.size or (None if rules.name == "uci" else (4, 4))
            side = max(self.size) if self.size else _LARGEST_USUAL_SIDE
            self._count = whole_number(caves, "the number of caves")
            self.batches = seeded_batches(self._count, side, self.seed, draw_options(rules, size))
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
