"""A run as the data that the page plays: a frame for each point, with only what changed.

Looks and sentences repeat, so each is stored once in a table and named by its place there.

    cell      row * width + column, by its place on the screen
    sentence  [pattern, cell, ...]; the cells fill the pattern's gaps
    state     [looks, sentence, evidence cells]; `looks` names a look for each view
    frame     [state elsewhere or 0 if unchanged, [[cell, state], ...], last result, move]
    move      [name, reason, [[shape, cell], ...]], or null at the end
"""

import re
from collections.abc import Hashable, Iterator
from functools import cache, partial
from typing import Generic, TypeVar

from annita._base.text import sentence_case
from annita._core.arguments import Cell
from annita._core.cave import Board
from annita._core.knowledge import CellKnowledge
from annita._core.scene import Scene, Story
from annita._views.looks import VIEWS, Look, look, marks

Json = object
_Entry = TypeVar("_Entry", bound=Hashable)

_CELL = re.compile(r"\((\d+),(\d+)\)")
_GAP = "@"


class _Table(Generic[_Entry]):
    def __init__(self) -> None:
        self.places: dict[_Entry, int] = {}

    def place(self, entry: _Entry) -> int:
        return self.places.setdefault(entry, len(self.places))


def film(story: Story) -> dict[str, Json]:
    recorder = _Recorder(story)
    frames = list(recorder.frames())
    return {
        "board": _board_data(story.cave.board),
        "frames": frames,
        "hidden": list(recorder.hidden()),
        "opening": story.opening,
        "outcome": sentence_case(story.outcome()),
        "afterword": story.afterword(),
        "looks": list(recorder.looks.places),
        "lookSets": list(recorder.look_sets.places),
        "patterns": list(recorder.patterns.places),
    }


def still(scene: Scene) -> dict[str, Json]:
    """The true world of `scene` as one picture, with the next move marked."""
    board = scene.cave.board
    looks = _Table[Look]()
    cells = (board.cell(*place) for place in board.places())
    return {
        "board": _board_data(board),
        "cells": [looks.place(look(scene, cell, scene.known(cell), "world")) for cell in cells],
        "looks": list(looks.places),
        "marks": [(shape, _index(cell, board)) for shape, cell in marks(scene.story, scene.after)],
    }


def _board_data(board: Board) -> Json:
    return {"down": [*board.down], "across": [*board.across], "acrossFirst": board.across_first}


def _index(cell: Cell, board: Board) -> int:
    row, column = board.place(cell)
    return row * board.width + column


class _Recorder:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.trail = story.first_trail()
        self.scene = Scene(story.cave, self.trail)
        self.index = cache(partial(_index, board=story.cave.board))
        self.looks = _Table[Look]()
        self.look_sets = _Table[tuple[int, ...]]()
        self.patterns = _Table[str]()

    def frames(self) -> Iterator[Json]:
        story, trail = self.story, self.trail
        known: dict[Cell, CellKnowledge] = {}
        elsewhere = None
        for point, moment in enumerate(story.changes()):
            known.update(moment.cells)
            changed = set(moment.cells)
            if point:
                changed.add(trail.robot)
                story.extend(trail, point - 1)
                changed |= {trail.robot, story.intent(point - 1).cell}
            if trail.grave is not None:
                # A fatal move teaches nothing, so Prolog may know nothing of its cell.
                known.setdefault(trail.grave, moment.elsewhere)
            earlier, elsewhere = elsewhere, self.state(None, moment.elsewhere)
            yield (
                0 if elsewhere == earlier else elsewhere,
                [(self.index(c), self.state(c, known[c])) for c in sorted(changed) if c in known],
                self.sentence(story.result(point - 1)) if point else None,
                self.move(point) if point < story.length else None,
            )

    def hidden(self) -> Iterator[Json]:
        """The true look of each cell that holds something, while no reading touches it."""
        cave = self.story.cave
        untouched = CellKnowledge("unknown", 0, 0, True, "", ())
        bare = Scene(cave, self.story.first_trail())
        for cell in sorted({*cave.pits, cave.wumpus, cave.gold or cave.wumpus}):
            yield self.index(cell), self.looks.place(look(bare, cell, untouched, "world"))

    def state(self, cell: Cell | None, known: CellKnowledge) -> Json:
        looks = tuple(self.looks.place(look(self.scene, cell, known, view)) for view in VIEWS)
        evidence = list(map(self.index, known.cells))
        return self.look_sets.place(looks), self.sentence(known.text), evidence

    def move(self, step: int) -> Json:
        story = self.story
        frames = [(shape, self.index(cell)) for shape, cell in marks(story, step)]
        return (
            self.sentence(story.intent(step).name),
            self.sentence(story.reason(step).text),
            frames,
        )

    def sentence(self, text: str) -> Json:
        cells = (self.index((int(first), int(second))) for first, second in _CELL.findall(text))
        return self.patterns.place(_CELL.sub(_GAP, text)), *cells
