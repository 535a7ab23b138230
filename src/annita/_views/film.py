"""A run as the data that the page plays: a frame for each point, with only what changed.

Looks and sentences repeat, so each is stored once in a table and named by its place there.

    cell      row * width + column, by its place on the screen
    sentence  [pattern, cell, ...]; the cells fill the pattern's gaps
    state     [looks, sentence, evidence cells, hazard]; `hazard` is that of its counter-world
    looks     a look for each view, and then null or, if the cell is visited, its look in a
              counter-world that has the dead wumpus there
    frame     [state elsewhere or 0 if unchanged, [[cell, state], ...], last result, move,
               whether the story's note is due, parts or 0 if unchanged, [[breeze, pit], ...],
               the status if the game has one]
    parts     [[[cell, "wumpus" or "dead-wumpus"], ...], spare pit]; see `CounterParts`
    move      [name, reason, [[shape, cell], ...]], or null at the end
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import count, islice

from annita._base.screen import printable
from annita._base.text import sentence_case
from annita._core.arguments import Cell
from annita._core.cave import Board
from annita._core.knowledge import CellKnowledge, CounterParts, Moment, suspicions
from annita._core.scene import Scene, Story
from annita._views.looks import VIEWS, Mark, due_mark, look, marks, supposed_look

Json = object

_CELL = re.compile(r"\((\d+),(\d+)\)")
_GAP = "@"
_SUPPOSED = ("", "pit", "wumpus", "dead-wumpus", "pit wumpus", "pit dead-wumpus")


def _table() -> defaultdict[Hashable, int]:
    """Looking up an entry gives its place, and adds it if it is new."""
    return defaultdict(count().__next__)


def film(story: Story, points: range) -> dict[str, Json]:
    """The part of `story` that has these `points`, counted in steps made."""
    recorder = _Recorder(story)
    frames = list(recorder.frames(points))
    return {
        "board": _board_data(story.cave.board),
        "frames": frames,
        "skipped": points.start,
        "length": story.length,
        "gap": story.gap,
        "hidden": list(recorder.hidden()),
        "supposed": {key: recorder.looks[supposed_look(key.split())] for key in _SUPPOSED},
        "flaws": [{**flaw._asdict(), "when": story.when(flaw)} for flaw in story.flaws],
        "due": {at: recorder.mark(due_mark(move)) for at, move in story.due.items()},
        "printed": {at: printable(text) for at, text in story.printed.items() if at in points},
        "opening": story.opening,
        "words": dict(recorder.trail.words),
        "note": story.note,
        "assumption": story.assumption,
        "outcome": sentence_case(story.outcome()),
        "afterword": f"{recorder.scene.epitaph} {story.closing()}".strip(),
        "isQuoted": bool(story.error),
        "looks": list(recorder.looks),
        "lookSets": list(recorder.look_sets),
        "patterns": list(recorder.patterns),
    }


def still(scene: Scene) -> dict[str, Json]:
    """The true world of `scene` as one picture, with the next move marked."""
    board = scene.cave.board
    looks = _table()
    cells = (board.cell(*place) for place in board.places())
    return {
        "board": _board_data(board),
        "cells": [looks[look(scene, cell, scene.known(cell), "world")] for cell in cells],
        "looks": list(looks),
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
        self.looks = _table()
        self.look_sets = _table()
        self.patterns = _table()
        self.known: dict[Cell, CellKnowledge] = {}
        self.safe: set[Cell] = set()

    def frames(self, points: range) -> Iterator[Json]:
        story = self.story
        changed: set[Cell] = set()
        sources: dict[Cell, Cell] = {}
        elsewhere = parts = None
        for point, moment in enumerate(islice(story.moments.changes(), points.stop)):
            changed |= self.advance(point, moment)
            counter = moment._counter_parts_
            sources.update(counter.sources if counter else {})
            if point < points.start:
                continue
            earlier = elsewhere, parts
            elsewhere, parts = self.state(None, moment.elsewhere), counter and self.parts(counter)
            yield (
                0 if elsewhere == earlier[0] else elsewhere,
                [
                    (self.index(cell), self.state(cell, self.known[cell]))
                    for cell in sorted(changed)
                ],
                self.sentence(story.result(point - 1)) if point else None,
                self.move(point) if point < story.length else None,
                int(bool(story.note and self.safe and story.is_out_of_safe_moves(point))),
                0 if parts == earlier[1] else parts,
                [(self.index(breeze), self.index(pit)) for breeze, pit in sources.items()],
                *([self.trail.status] if self.trail.status else []),
            )
            changed, sources = set(), {}

    def advance(self, point: int, moment: Moment) -> set[Cell]:
        """Go on to `point`, and give the cells that may look different there."""
        trail = self.trail
        self.known.update(moment.cells)
        self.safe.difference_update(moment.cells)
        self.safe.update(cell for cell, known in moment.cells.items() if known.state == "safe")
        changed = set(moment.cells)
        if point:
            robot, arrow = trail.robot, trail.arrow
            self.story.extend(trail, point - 1)
            changed |= {robot, trail.robot, self.story.intent(point - 1).cell}
            changed |= {*arrow} ^ {*trail.arrow}
        if trail.grave is not None:
            # A fatal move teaches nothing, so Prolog may know nothing of its cell.
            self.known.setdefault(trail.grave, moment.elsewhere)
        return changed & self.known.keys()

    def hidden(self) -> Iterator[Json]:
        """The true look of each cell that holds something, while no reading touches it."""
        cave = self.story.cave
        untouched = CellKnowledge("unknown", 0, 0, True, "", ())
        bare = Scene(cave, self.story.first_trail())
        for cell in sorted({*cave.pits, cave.wumpus, cave.gold or cave.wumpus}):
            yield self.index(cell), self.looks[look(bare, cell, untouched, "world")]

    def state(self, cell: Cell | None, known: CellKnowledge) -> Json:
        looks = tuple(self.looks[look(self.scene, cell, known, view)] for view in VIEWS)
        body = None
        if known.state == "queried":
            body = self.looks[look(self.scene, cell, known, "knowledge", ["dead-wumpus"])]
        place = self.look_sets[(*looks, body)]
        if cell is not None and cell == self.trail.grave:
            return place, self.sentence(self.scene.epitaph), ()
        return (
            place,
            self.sentence(known.text),
            [*map(self.index, known.cells)],
            *suspicions(known)[:1],
        )

    def parts(self, counter: CounterParts) -> Json:
        places = [
            (self.index(cell), "wumpus" if lives else "dead-wumpus")
            for cell, lives in counter.places
        ]
        return places, counter.spare_pit and self.index(counter.spare_pit)

    def mark(self, mark: Mark) -> Json:
        return mark.shape, self.index(mark.cell)

    def move(self, step: int) -> Json:
        name, reason = self.story.intent(step).name, self.story.reason(step).text
        return (
            self.sentence(name),
            self.sentence(reason),
            [*map(self.mark, marks(self.story, step))],
        )

    def sentence(self, text: str) -> Json:
        cells = []

        def gap(match: re.Match[str]) -> str:
            # A robot that does not know the walls may speak of a cell beyond them.
            with suppress(ValueError):
                cells.append(self.index((int(match[1]), int(match[2]))))
                return _GAP
            return match[0]

        return self.patterns[_CELL.sub(gap, text)], *cells
