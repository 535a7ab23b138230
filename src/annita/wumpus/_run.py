"""A run: one game, and the questions that can be asked about any point of it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

from annita.errors import InputError
from annita.wumpus._arguments import (
    DEFAULT_PIT_PROBABILITY,
    Cell,
    as_cell,
    one_of,
    probability_option,
    whole_number,
)
from annita.wumpus._bridge import ask
from annita.wumpus._knowledge import (
    Moment,
    Odds,
    Safety,
    Verdict,
    cells_from_json,
    moment_from_json,
    reason_from_json,
)
from annita.wumpus._steps import (
    Action,
    Hint,
    Misstep,
    Move,
    Step,
    move_terms,
    must_be_explainable,
    transcript_of,
    unpack_steps,
)
from annita.wumpus._terms import Term, Value
from annita.wumpus._world import World, world_from_json, world_term

Strategy = Literal["exercise", "complete", "bold"]
Outcome = Literal["found", "stuck", "died"]

STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


@dataclass(frozen=True, repr=False)
class Run:
    """One game in `world`: its `outcome`, the `gold` if it was found, and its `steps`.

    `strategy` names who played, and `pit_probability` is what the odds assume. For an agent from
    a file, `error` says if it raised, hung or answered wrongly, and `missteps` has its faults.
    Where a method takes `after`, it asks after that many steps instead of at the end.
    """

    world: World
    strategy: str
    pit_probability: float
    outcome: Outcome
    gold: Cell | None
    steps: tuple[Step, ...]
    error: str | None = None
    missteps: tuple[Misstep, ...] = ()

    @cached_property
    def transcript(self) -> str:
        """The debug text of `grid.pl`, as swipl prints it."""
        return transcript_of(self.steps)

    @cached_property
    def verdict(self) -> Verdict | None:
        """If no move was left: whether reasoning, only a gamble or nothing would have won."""
        stopped_short = self.error or any(m.kind == "gave-up" for m in self.missteps)
        if self.outcome != "stuck" or stopped_short:
            return None
        return Verdict(**ask("verdict", world_term(self.world)))

    def why(self, cell: Cell, *, after: int | None = None) -> Safety:
        """Why `cell` is safe, or a world in which it is not."""
        reply = self._ask("why", after, as_cell(cell, "the cell"))
        counter = reply["counter_world"] and world_from_json(reply["counter_world"])
        return Safety(counter is None, reply["text"], cells_from_json(reply["cells"]), counter)

    def odds(self, *, after: int | None = None) -> Odds:
        """The chance of a pit and of the live wumpus on every cell."""
        reply = self._ask("odds", after)
        pit, wumpus = (self._rows(json.loads(reply[hazard])) for hazard in ("pit", "wumpus"))
        return Odds(pit, wumpus, frozenset(cells_from_json(reply["estimated"])))

    def hint(self, *, after: int | None = None) -> Hint | None:
        """What `bold` would do next: a safe move if there is one. None if no move is left."""
        reply = self._ask("hint", after)
        if reply is None:
            return None
        return Hint(reply["action"], tuple(reply["cell"]), reason_from_json(reply["reason"]))

    def moment(self, *, after: int | None = None) -> Moment:
        """All that is known about every cell."""
        must_be_explainable(point_in(self, after))
        return moment_from_json(self._ask("moment", after))

    def changes(self) -> list[Moment]:
        """The moment before the first step, then one for each step with the cells it changed."""
        must_be_explainable(len(self.steps))
        return list(map(moment_from_json, self._ask("moment_changes", None)))

    def __repr__(self) -> str:
        gold = f" at {self.gold}" if self.gold else ""
        return f"<Run of {self.strategy}: {self.outcome}{gold} after {len(self.steps)} steps>"

    def _repr_svg_(self) -> str | None:
        from annita.draw._svg import notebook_svg

        return notebook_svg(self)

    def _ask(self, question: str, after: int | None, *arguments: Value) -> Any:
        moves = move_terms(self.steps[: point_in(self, after)])
        options = [probability_option(self.pit_probability)]
        return ask(question, world_term(self.world), moves, *arguments, options)

    def _rows(self, chances: list[float]) -> tuple[tuple[float, ...], ...]:
        size = self.world.size
        return tuple(tuple(chances[row * size : (row + 1) * size]) for row in range(size))


def search(
    world: World,
    strategy: Strategy = "exercise",
    *,
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
) -> Run:
    """Let the Prolog agent look for the gold in `world`."""
    return _play(world, strategy, Term("strategy", strategy_term(strategy)), pit_probability)


def replay(
    world: World,
    moves: Iterable[Move | Step],
    *,
    name: str = "you",
    pit_probability: float = DEFAULT_PIT_PROBABILITY,
) -> Run:
    """The run of your own moves, such as `("query", (0, 1))`, up to a fatal one.

    A move that the readings did not prove safe has a reason of the kind "guess".
    """
    return _play(world, name, Term("moves", list(map(_move_term, moves))), pit_probability)


def _move_term(move: Any) -> Term:
    match move:
        case [str(action), cell] | Step(action=action, cell=cell):
            return Term(one_of(action, get_args(Action), "action"), as_cell(cell, "a move's cell"))
    raise InputError(f'a move must be like ("query", (0, 1)), not {move!r}')


def point_in(run: Run, after: int | None) -> int:
    """How many steps of `run` have been made; None stands for all."""
    count = len(run.steps) if after is None else whole_number(after, "after")
    if not 0 <= count <= len(run.steps):
        raise InputError(f"there is no point after {count} steps in a run of {len(run.steps)}")
    return count


def strategy_term(strategy: str) -> Term:
    if hasattr(strategy, "search"):
        raise TypeError("an Agent plays by its own method: agent.search(world)")
    return Term(one_of(strategy, STRATEGIES, "strategy"))


def _play(world: World, name: str, player: Term, pit_probability: float) -> Run:
    request = (world_term(world), player, [probability_option(pit_probability)])
    reply = ask("play", *request)
    gold = reply["gold"] and tuple(reply["gold"])
    steps = unpack_steps(reply["turns"], request)
    return Run(world, name, pit_probability, reply["outcome"], gold, steps)
