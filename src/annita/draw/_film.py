"""A run as the data that the page plays: a frame for each point, with only what changed.

Looks and sentences repeat, so each is stored once in a table and named by its place there.

    cell      row * size + column
    sentence  [pattern, cell, ...]; the cells fill the pattern's gaps
    standing  [looks, sentence, evidence cells]; `looks` names a look for each view
    frame     [standing elsewhere or 0 if unchanged, [[cell, standing], ...], last result, move]
    move      [name, reason, [[shape, cell], ...]], or null at the end
"""

import re
from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

from annita.draw import _captions as captions
from annita.draw._looks import VIEWS, Look, look, marks
from annita.draw._scene import Scene
from annita.wumpus import Cell, Run, Standing, Step, World

Json = object
_Entry = TypeVar("_Entry", bound=Hashable)

_CELL = re.compile(r"\((\d+),(\d+)\)")
_GAP = "@"


class _Table(Generic[_Entry]):
    def __init__(self) -> None:
        self.places: dict[_Entry, int] = {}

    def place(self, entry: _Entry) -> int:
        return self.places.setdefault(entry, len(self.places))


def film(run: Run) -> dict[str, Json]:
    recorder = _Recorder(run.world)
    frames = list(recorder.frames(run))
    return {
        "size": run.world.size,
        "frames": frames,
        "hidden": list(recorder.hidden()),
        "outcome": captions.sentence_case(captions.outcome(run)),
        "afterword": captions.afterword(run),
        "looks": list(recorder.looks.places),
        "lookSets": list(recorder.look_sets.places),
        "patterns": list(recorder.patterns.places),
    }


def still(scene: Scene) -> dict[str, Json]:
    """The true world of `scene` as one picture, with the next move marked."""
    size = scene.world.size
    looks = _Table[Look]()
    cells = [
        looks.place(look(scene, cell, scene.standing(cell), "world")) for cell in scene.cells()
    ]
    marked = _mark_data(scene.next_step, size)
    return {"size": size, "cells": cells, "looks": list(looks.places), "marks": marked}


def _index(cell: Cell, size: int) -> int:
    return cell[0] * size + cell[1]


def _mark_data(step: Step | None, size: int) -> Json:
    return [(shape, _index(cell, size)) for shape, cell in marks(step)]


class _Recorder:
    def __init__(self, world: World) -> None:
        self.scene = Scene(world)
        self.size = world.size
        self.looks = _Table[Look]()
        self.look_sets = _Table[tuple[int, ...]]()
        self.patterns = _Table[str]()

    def frames(self, run: Run) -> Iterator[Json]:
        trail = self.scene.trail
        known: dict[Cell, Standing] = {}
        elsewhere = None
        steps = (None, *run.steps, None)
        for moment, last, following in zip(run.changes(), steps, steps[1:], strict=False):
            known.update(moment.cells)
            changed = set(moment.cells)
            if last is not None:
                changed |= {trail.robot, last.cell}
                trail.extend(last)
            earlier, elsewhere = elsewhere, self.standing(None, moment.elsewhere)
            yield (
                0 if elsewhere == earlier else elsewhere,
                [
                    (_index(cell, self.size), self.standing(cell, known[cell]))
                    for cell in sorted(changed)
                    if cell in known
                ]
                + self.grave(known, moment.elsewhere),
                last and self.sentence(captions.step_result(last)),
                following and self.move(following),
            )

    def grave(self, known: dict[Cell, Standing], elsewhere: Standing) -> list[tuple[int, Json]]:
        """A fatal query teaches nothing, so Prolog may have no standing for its cell."""
        cell = self.scene.trail.grave
        if cell is None or cell in known:
            return []
        return [(_index(cell, self.size), self.standing(cell, elsewhere))]

    def hidden(self) -> Iterator[Json]:
        """The true look of each cell that holds something, while no reading touches it."""
        world = self.scene.world
        untouched = Standing("unknown", 0, 0, True, "", ())
        bare = Scene(world)
        for cell in sorted({*world.pits, world.wumpus, world.gold or world.wumpus}):
            yield _index(cell, self.size), self.looks.place(look(bare, cell, untouched, "world"))

    def standing(self, cell: Cell | None, standing: Standing) -> Json:
        looks = tuple(self.looks.place(look(self.scene, cell, standing, view)) for view in VIEWS)
        evidence = [_index(cited, self.size) for cited in standing.cells]
        return self.look_sets.place(looks), self.sentence(standing.text), evidence

    def move(self, step: Step) -> Json:
        name = self.sentence(captions.move_name(step.action, step.cell))
        return name, self.sentence(step.reason.text), _mark_data(step, self.size)

    def sentence(self, text: str) -> Json:
        cells = (_index((int(row), int(column)), self.size) for row, column in _CELL.findall(text))
        return self.patterns.place(_CELL.sub(_GAP, text)), *cells
