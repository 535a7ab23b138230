"""The flip exercise: its tables, and the mistakes that are often made."""

import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, ClassVar

from annita import flip
from annita.check._exercises.functions.task import Allowance, Answer, Case, Task

Table = list[list[int]]

_EXAMPLES = [
    ([[1, 1, 1], [-1, -1, -1], [1, -1, 1]], [[1, 1, 1]] * 3),
    ([[1, 1, 1], [-1, -1, -1], [-1, 1, -1]],) * 2,
    ([[1, 1, 1], [-1, -1, -1], [-1, 1, -1]], [[-1, -1, -1]] * 3),
]
_SHAPES = [
    *((1, 2), (1, 5), (1, 8), (2, 1), (5, 1), (8, 1), (2, 2), (2, 3), (3, 2), (2, 7), (7, 2)),
    *((3, 5), (5, 3), (4, 4), (4, 6), (6, 4), (5, 5), (7, 7), (6, 9), (9, 6), (13, 20), (20, 13)),
]
_TINY = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)]

# What takes the place of a student's faulty function, so that the next one can still be judged.
_STAND_INS = {
    "score": "import numpy\ndef stand_in(a, b): return int(numpy.not_equal(a, b).sum())",
    "volgende": """import numpy
def stand_in(a, b):
    a = numpy.{array}(a)
    sums = [*(a * b).sum(axis=1), *(a * b).sum(axis=0)]
    line = sums.index(min(sums))
    if sums[line] < 0:
        (a[line] if line < len(a) else a[:, line - len(a)])[:] *= -1
    return a, int((a != b).sum())""",
}


@dataclass(frozen=True)
class Tables(Case):
    a: Table
    b: Table
    stand_ins: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.a) * len(self.a[0])

    def job(self) -> dict[str, object]:
        return {"tables": [self.a, self.b], "stand_ins": self.stand_ins}

    def expected(self, function: str) -> Any:
        if function == "volgende":
            table, score = flip.volgende(self.a, self.b)
            return [table.tolist(), score]
        if function == "losOp":
            return flip.losOp(self.a, self.b).tolist()
        return flip.score(self.a, self.b)

    def expression(self, function: str) -> str:
        return f"{function}(np.array({self.a}), np.array({self.b}))"

    def call(self, function: str) -> str:
        return f"import numpy as np; print({self.expression(function)})"

    def smaller(self) -> Iterator["Tables"]:
        a, b = self.a, self.b
        for height, width in (shape for shape in _TINY if shape[0] * shape[1] < self.size):
            rows = [list(row) for row in itertools.product((1, -1), repeat=width)]
            for table in itertools.product(rows, repeat=height):
                yield replace(self, a=list(table), b=[[1] * width] * height)
        for r in range(len(a)) if len(a) > 1 else ():
            yield replace(self, a=a[:r] + a[r + 1 :], b=b[:r] + b[r + 1 :])
        for c in range(len(a[0])) if len(a[0]) > 1 else ():
            narrow_a, narrow_b = ([row[:c] + row[c + 1 :] for row in table] for table in (a, b))
            yield replace(self, a=narrow_a, b=narrow_b)
        if any(-1 in row for row in b):
            yield replace(self, a=_agreement(a, b), b=[[1] * len(row) for row in b])


def _agreement(a: Table, b: Table) -> Table:
    return [[x * y for x, y in zip(*rows, strict=True)] for rows in zip(a, b, strict=True)]


def _step(a: Table, b: Table, mistakes: Sequence[str] = ()) -> Table:
    """The table after `volgende` with these of the `_MISTAKES`."""
    agreement = _agreement(a, b)
    rows = [(sum(row), r, -1) for r, row in enumerate(agreement)]
    columns = [(sum(column), -1, c) for c, column in enumerate(zip(*agreement, strict=True))]
    lines = columns + rows if "columns first" in mistakes else rows + columns
    lines = rows if "only rows" in mistakes else columns if "only columns" in mistakes else lines
    if "first gain" in mistakes:
        lines = [line for line in lines if line[0] < 0][:1] or lines
    change, row, column = min(lines[:: -1 if "last" in mistakes else 1], key=lambda line: line[0])
    flips = change < 0 or (change == 0 and "no gain" in mistakes) or "loss" in mistakes
    return _flipped(a, row, column) if flips else a


def _flipped(a: Table, row: int, column: int) -> Table:
    """One of `row` and `column` is -1, for none."""
    return [
        [-x if r == row or c == column else x for c, x in enumerate(a[r])] for r in range(len(a))
    ]


def _path(a: Table, b: Table, mistakes: Sequence[str] = ()) -> list[Table]:
    """The tables that `losOp` goes through."""
    path, improving = [a], [each for each in mistakes if each not in ("no gain", "loss")]
    while (table := _step(path[-1], b, improving)) != path[-1]:
        path.append(table)
    return [*path, _step(path[-1], b, mistakes)] if improving != list(mistakes) else path


def _table_with(mistakes: Sequence[str], function: str, case: Tables) -> Table:
    if function == "losOp":
        return _path(case.a, case.b, mistakes)[-1]
    return _step(case.a, case.b, mistakes)


_NOT_BETTER = "It makes a flip that does not improve: if none lowers the score, a stays as it is."
_MISTAKES = {
    "columns first": "It tries columns before rows, but on a tie a row goes first.",
    "last": "It takes the last flip on a tie, not the first: compare with < and not <=.",
    "no gain": _NOT_BETTER,
    "loss": _NOT_BETTER,
    "only rows": "It flips only rows, never a column.",
    "only columns": "It flips only columns, never a row.",
    "first gain": "It takes the first flip that improves, not the one that improves most.",
}


@cache
def _suite(seed: int | str) -> list[Tables]:
    chance = random.Random(f"flip {seed}")

    def drawn(height: int, width: int) -> Tables:
        a, b = ([chance.choices((1, -1), k=width) for _ in range(height)] for _ in "ab")
        return Tables(a, b)

    def showing(mistake: str, function: str) -> Tables:
        while True:
            case = drawn(chance.randint(2, 5), chance.randint(2, 5))
            if _table_with([mistake], function, case) != _table_with([], function, case):
                return case

    cases = [Tables([[1]], [[-1]]), Tables([[-1]], [[-1]]), *itertools.starmap(drawn, _SHAPES)]
    # Ties, and tables that no flip improves, are too rare to leave to chance.
    cases += [showing(mistake, name) for mistake in _MISTAKES for name in ("volgende", "losOp")]
    cases += [showing(mistake, "volgende") for mistake in ("columns first", "last", "no gain")]
    # A loop that is one short, or as long as the wrong side, misses one of these.
    for (height, width), end in itertools.product([(3, 6), (6, 3)], (0, -1)):
        b = drawn(height, width).b
        row, column = range(height)[end], range(width)[end]
        cases += [Tables(_flipped(b, row, -1), b), Tables(_flipped(b, -1, column), b)]
    # After a few hangs the rest is not tried, so the first must be a fair sample.
    chance.shuffle(cases)
    return [*(Tables(*example) for example in _EXAMPLES), *cases]


class Flip(Task):
    forms: ClassVar = {"score": "int", "volgende": "(array, int)", "losOp": "array"}
    weights: ClassVar = {"score": 0.2, "volgende": 0.5, "losOp": 0.3}
    libraries = ("numpy",)
    takes_floats = True

    def cases(self, seed: int | str) -> Sequence[Tables]:
        return _suite(seed)

    def allowances(
        self, function: str, faulty: Sequence[str], in_place: Sequence[str]
    ) -> Iterator[Allowance]:
        if not faulty:
            return
        array = "asarray" if "volgende" in in_place else "array"
        stand_ins = {name: _STAND_INS[name].format(array=array) for name in faulty}
        names = " and ".join(faulty)
        yield Allowance(
            partial(replace, stand_ins=stand_ins),
            f"{function} was tested with a correct {names}, so that one mistake counts once.",
            f"With a correct {names} in place of yours, ",
        )

    def cause(
        self, function: str, answers: Sequence[tuple[Tables, Answer]], passes: Callable[[Any], bool]
    ) -> str:
        wrong = [case for case, answer in answers if answer.value != case.expected(function)]
        results = [(case, answer.value) for case, answer in answers if not answer.breakdown]
        if len(results) == len(answers) and (cause := _CAUSES[function](results)):
            return cause
        if len(wrong) > 2 and all(len(case.a) != len(case.a[0]) for case in wrong):
            return "It is right on square tables only: are the height and the width mixed up?"
        return ""


_Results = list[tuple[Tables, Any]]


def _score_cause(results: _Results) -> str:
    if all(got == case.size - case.expected("score") for case, got in results):
        return "It counts the cells that are equal, not those that differ."
    if all(got == 2 * case.expected("score") for case, got in results):
        return "It counts each cell twice, since +1 and -1 are 2 apart."
    return ""


def _volgende_cause(results: _Results) -> str:
    if not all(isinstance(got, list) and len(got) == 2 for _, got in results):
        return "It must return two things: the table, and then its score."
    tables = [(case, got[0]) for case, got in results]
    if all(table == _step(case.a, case.b) for case, table in tables):
        return "The table is right, but the score must be that of the table after the flip."
    if all(got == [case.a, case.expected("volgende")[1]] for case, got in results):
        return "The score is right, but the table comes back without the flip."
    return _mistakes("volgende", tables)


def _losop_cause(results: _Results) -> str:
    if all(got in _path(case.a, case.b) for case, got in results):
        return "It stops early: go on until volgende no longer lowers the score."
    if all(got == flip.score(case.expected("losOp"), case.b) for case, got in results):
        return "It returns the score, but must return the table."
    return _mistakes("losOp", results)


def _mistakes(function: str, tables: _Results) -> str:
    for count in (1, 2, 3):
        for mistakes in itertools.combinations(_MISTAKES, count):
            if all(got == _table_with(mistakes, function, case) for case, got in tables):
                return " ".join(_MISTAKES[mistake] for mistake in mistakes)
    return ""


_CAUSES = {"score": _score_cause, "volgende": _volgende_cause, "losOp": _losop_cause}
