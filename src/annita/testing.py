"""The fixtures that come with Annita, and what a right program makes of them.

Each function gives a list, for `pytest.mark.parametrize(..., ids=str)`. Listing them starts no
Prolog. `library(wumpus_testing)` reads the same files.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from annita._base.files import StrPath, folder_entries, must_be_text, read_bytes
from annita._base.resources import GRIDS, PROLOG
from annita.errors import InputError, one_of
from annita.walk import Cave, Percept
from annita.wumpus import NEEDS, STRATEGIES, Cell, Move, Strategy, World

__all__ = [
    "FIXTURES",
    "PROLOG",
    "CaveFixture",
    "ExpectedPlay",
    "ExpectedRun",
    "FlipExample",
    "MalformedFixture",
    "TileExample",
    "WorldFixture",
    "caves",
    "flip_examples",
    "malformed_caves",
    "malformed_worlds",
    "tile_examples",
    "worlds",
]

FIXTURES = GRIDS

Table = list[list[int]]
Parsed = TypeVar("Parsed")

_MAX_BYTES = 100_000_000


class ExpectedRun(NamedTuple):
    """A strategy's `moves`, its `outcome` and the `gold` if it was found, as a Run has them."""

    moves: tuple[Move, ...]
    outcome: str
    gold: Cell | None


class ExpectedPlay(NamedTuple):
    """What comes of `actions` under `rules`. The `percepts` begin with that of the start."""

    rules: str
    actions: str
    outcome: str
    score: int
    percepts: tuple[Percept, ...]


@dataclass(frozen=True, eq=False)
class _Fixture:
    name: str
    path: Path

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, eq=False)
class WorldFixture(_Fixture):
    """The `world` at `path`, what it `needs`, and the `runs` by the name of their strategy."""

    needs: str | None
    runs: dict[Strategy, ExpectedRun]

    @property
    def world(self) -> World:
        return World.read(self.path)


@dataclass(frozen=True, eq=False)
class CaveFixture(_Fixture):
    """The `cave` at `path`, its `plays`, and `results[strategy, rules]` as (outcome, score)."""

    plays: tuple[ExpectedPlay, ...]
    results: dict[tuple[Strategy, str], tuple[str, int]]

    @property
    def cave(self) -> Cave:
        return Cave.read(self.path)


@dataclass(frozen=True, eq=False)
class MalformedFixture(_Fixture):
    """Reading the file at `path` raises an InputError with this `line` and `cause`."""

    line: int | None
    cause: str


@dataclass(frozen=True, eq=False)
class TileExample(_Fixture):
    """The puzzle at `path`, with its product of `corners` and its `roughness`."""

    corners: int
    roughness: int


@dataclass(frozen=True, eq=False)
class FlipExample(_Fixture):
    """The tables `a` and `b`, and what `score`, `volgende` and `losOp` give for them, in lists."""

    a: Table
    b: Table
    score: int
    volgende: tuple[Table, int]
    losOp: Table


def worlds(folder: StrPath = FIXTURES) -> list[WorldFixture]:
    """The worlds of the exercise."""
    return list(map(_world, _grid_files(folder)))


def malformed_worlds(folder: StrPath = FIXTURES / "malformed") -> list[MalformedFixture]:
    """The files that `World.read` refuses."""
    return list(map(_malformed, _grid_files(folder)))


def caves(folder: StrPath = FIXTURES / "walk") -> list[CaveFixture]:
    """The caves of the walking game."""
    return list(map(_cave, _grid_files(folder)))


def malformed_caves(folder: StrPath = FIXTURES / "walk" / "malformed") -> list[MalformedFixture]:
    """The files that `Cave.read` refuses."""
    return malformed_worlds(folder)


def tile_examples() -> list[TileExample]:
    """The statement's puzzle, and five hard ones."""
    return [
        TileExample(Path(file).stem, FIXTURES / "tiles" / file, int(corners), int(roughness))
        for file, corners, roughness in _rows(FIXTURES / "tiles" / "answers.tsv")
    ]


def flip_examples() -> list[FlipExample]:
    """The statement's three pairs of tables, and some that show how a flip is chosen."""
    path, examples = FIXTURES / "flip" / "answers.tsv", []
    for name, *values in _rows(path):
        a, b, score, table, next_score, solved = map(json.loads, values)
        examples.append(FlipExample(name, path, a, b, score, (table, next_score), solved))
    return examples


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]]


def _world(path: Path) -> WorldFixture:
    needs = _notes(path, "needs", lambda need: one_of(need, NEEDS, "need"))
    runs = {name: run for name in STRATEGIES for run in _notes(path, name, _run, join=True)}
    return WorldFixture(path.stem, path, needs[0] if needs else None, runs)


def _run(*words: str) -> ExpectedRun:
    moves = tuple(map(_move, words[:-1]))
    outcome = one_of(words[-1], ("found", "stuck", "died"), "outcome")
    return ExpectedRun(moves, outcome, moves[-1][1] if outcome == "found" else None)


def _move(word: str) -> Move:
    row, column = map(int, word.removeprefix("shoot:").split(","))
    return "shoot" if word.startswith("shoot:") else "query", (row, column)


def _cave(path: Path) -> CaveFixture:
    def play(rules: str, actions: str, outcome: str, score: str, *signs: str) -> ExpectedPlay:
        percepts = tuple(Percept(*(bool(int(digit, 2)) for digit in each)) for each in signs)
        return ExpectedPlay(rules, actions, outcome, int(score), percepts)

    results = {
        (name, rules): result
        for name in STRATEGIES
        for rules, result in _notes(path, name, lambda rules, end, sum: (rules, (end, int(sum))))
    }
    return CaveFixture(path.stem, path, tuple(_notes(path, "play", play)), results)


def _malformed(path: Path) -> MalformedFixture:
    def error(line: str, *cause: str) -> MalformedFixture:
        number = None if line == "none" else int(line)
        return MalformedFixture(path.stem, path, number, " ".join(cause))

    if errors := _notes(path, "error", error):
        return errors[0]
    raise InputError('no line "#: error LINE CAUSE"', str(path))


def _grid_files(folder: StrPath) -> list[Path]:
    if files := [path for path in folder_entries(folder) if path.suffix.lower() == ".grid"]:
        return files
    raise InputError("has no .grid files", str(folder))  # or a test of each would pass


def _notes(path: Path, key: str, parse: Callable[..., Parsed], join: bool = False) -> list[Parsed]:
    """`parse` of the words after `#: KEY` on each such line or, with `join`, on all together."""
    text = must_be_text(read_bytes(path, _MAX_BYTES), "is not a text file", str(path))
    lines = enumerate(map(str.split, text.split("\n")), 1)
    notes = [(number, words[2:]) for number, words in lines if words[:2] == ["#:", key]]
    if join and notes:
        notes = [(notes[0][0], [word for _, words in notes for word in words])]
    parsed = []
    for number, words in notes:
        try:
            parsed.append(parse(*words))
        except (ValueError, TypeError, IndexError):
            cause = f'"#: {key}" is not followed by the notation of fixtures'
            raise InputError(cause, str(path), number) from None
    return parsed
