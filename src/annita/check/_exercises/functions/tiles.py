"""The tile exercise: its puzzles, and the mistakes that are often made."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any, ClassVar

from annita._base.resources import GRIDS
from annita.check._exercises.functions.task import Allowance, Answer, Case, Task
from annita.tiles import Puzzle, assemble, cut, orient

EXAMPLE_FILE = "tiles.txt"
_EXAMPLE = (GRIDS / "tiles" / EXAMPLE_FILE).read_text("utf-8")
# In a puzzle of side 2 every tile is a corner, so those prove little.
_SIDES = (2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5)
_INSIDE = 8
_CORNERS = [0, 0, -1, -1], [0, -1, 0, -1]

_assembled = lru_cache(maxsize=64)(assemble)


@dataclass(frozen=True)
class Tiles(Case):
    """The `file` has the `puzzle`, with this `ending` after its last row."""

    file: str
    puzzle: Puzzle
    ending: str = "\n"

    @property
    def size(self) -> int:
        return len(self.puzzle.ids)

    @property
    def patience(self) -> float:
        """The statement asks for no speed, and trying each tile in each place is a fair method."""
        return max(1, self.size / 9) ** 3

    @property
    def text(self) -> str:
        return str(self.puzzle).rstrip() + self.ending

    def job(self) -> dict[str, object]:
        return {"file": self.file, "text": self.text}

    def expected(self, function: str) -> int:
        return _assembled(self.puzzle).corners

    def expression(self, function: str) -> str:
        return f"{function}({self.file!r})"

    def call(self, function: str) -> str:
        write = f"pathlib.Path('failing-puzzle.txt').write_text({self.text!r})"
        return f"import pathlib; _ = {write}; print({function}('failing-puzzle.txt'))"

    def upright(self) -> "Tiles":
        """The same tiles, with none turned or mirrored."""
        solved = _assembled(self.puzzle)
        turns = dict(zip(solved.ids.ravel().tolist(), solved.orientations.flat, strict=True))
        pairs = zip(self.puzzle.ids, self.puzzle.tiles, strict=True)
        tiles = [orient(tile, int(turns[number])) for number, tile in pairs]
        return replace(self, puzzle=Puzzle(self.puzzle.ids, tiles))


@cache
def _suite(seed: int | str) -> list[Tiles]:
    chance = random.Random(f"tiles {seed}")
    cases = [Tiles(EXAMPLE_FILE, Puzzle.parse(_EXAMPLE))]
    for number, side in enumerate(_SIDES, 1):
        image = [chance.choices((0, 1), k=side * _INSIDE) for _ in range(side * _INSIDE)]
        cases.append(Tiles(f"puzzle-{number}.txt", cut(image, seed=chance.getrandbits(64))))
    return cases


class Corners(Task):
    forms: ClassVar = {"corners": "int"}
    weights: ClassVar = {"corners": 1.0}
    files: ClassVar = {EXAMPLE_FILE: _EXAMPLE}

    def cases(self, seed: int | str) -> Sequence[Tiles]:
        return _suite(seed)

    def allowances(
        self, function: str, faulty: Sequence[str], in_place: Sequence[str]
    ) -> Iterator[Allowance]:
        for ending, words in (("", "without a line end"), ("\n\n", "with a blank line")):
            yield Allowance(
                partial(replace, ending=ending),
                f"It needs a file that ends {words}. The statement does not say how one ends.",
            )

    def cause(
        self, function: str, answers: Sequence[tuple[Tiles, Answer]], passes: Callable[[Any], bool]
    ) -> str:
        def all_are(value: Callable[[Tiles], object]) -> bool:
            return all(answer.value == value(case) for case, answer in answers)

        if all_are(lambda _: answers[0][1].value) and isinstance(answers[0][1].value, int):
            if answers[0][1].value == answers[0][0].expected(function):
                return "It always gives the example's answer: read the file that is passed to it."
        elif all_are(lambda case: int(_assembled(case.puzzle).ids[_CORNERS].sum())):
            return "It adds the ids of the corners, but must multiply them."
        elif all_are(lambda case: math.prod(case.puzzle.ids)):
            return "It takes every tile for a corner."
        right = [case for case, answer in answers if answer.value == case.expected(function)]
        wrong = [case for case, _ in answers if case not in right]
        if any(answer.form == "float" for _, answer in answers):
            return "A float cannot hold every product exactly: multiply ints."
        if all(passes(case.upright()) for case in [c for c in wrong if c.size > 4][:2] or wrong):
            return (
                "It misses mirrored edges: it is right when no tile is turned or mirrored. "
                "An edge also fits one that reads the same backwards."
            )
        if right and {case.size for case in right} == {9} and all(c.size != 9 for c in wrong):
            return "It is right for 9 tiles only, but any square number of tiles may come."
        return ""
