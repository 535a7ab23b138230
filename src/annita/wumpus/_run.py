"""A run: one game, and the questions that can be asked about any point of it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args

from annita._base.notebook import as_printed
from annita._base.screen import printable
from annita._core.arguments import (
    DEFAULT_PIT_PROBABILITY,
    Cell,
    as_cell,
    point_in,
    probability_option,
)
from annita._core.game import Player, PlayerKind
from annita._core.knowledge import (
    Moment,
    Odds,
    cells_from_json,
    moment_from_json,
    reason_from_json,
)
from annita._core.scene import Story
from annita._engine import Term, Value, ask
from annita._views.svg import notebook_svg
from annita.errors import InputError, one_of
from annita.wumpus._steps import (
    MAX_EXPLAINED_STEPS,
    Action,
    Ending,
    Hint,
    Misstep,
    Move,
    PackedSteps,
    Step,
    misstep_from_json,
    move_terms,
    must_be_explainable,
    step_transcript,
)
from annita.wumpus._story import SearchStory, first_gap, flaw_of, intent_of, note_on
from annita.wumpus._world import GAME, World, world_from_json, world_term

Strategy = Literal["exercise", "complete", "bold"]
Outcome = Literal["found", "stuck", "died"]

STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)


@dataclass(frozen=True)
class Safety:
    """Whether a cell is proved safe, in `text`, resting on the readings of `cells`.

    If it is not, `counter_world` fits every reading so far and has a hazard there.
    """

    safe: bool
    text: str
    cells: tuple[Cell, ...]
    counter_world: World | None

    def __str__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        world = (
            self.counter_world and f"\nThis world fits every reading so far:\n{self.counter_world}"
        )
        as_printed(f"{self}{world or ''}", printer, is_cycle)


@dataclass(frozen=True)
class Verdict:
    """What else could have come of a stuck run: its `kind`, worded in `text`."""

    kind: Literal["better_reasoning", "only_a_gamble", "gold_in_pit", "no_gold"]
    text: str

    def __str__(self) -> str:
        return self.text

    _repr_pretty_ = as_printed


class _UnpackedWhenRead:
    """The field `steps`. As a tuple, those of the largest board take a gigabyte."""

    def __get__(self, run: "Run | None", _: type | None = None) -> tuple[Step, ...]:
        if run is None:
            raise AttributeError("steps")  # so that the field has no default
        steps = vars(run)["steps"] = tuple(lean_steps(run))
        return steps

    def __set__(self, run: "Run", steps: Sequence[Step]) -> None:
        vars(run)["steps"] = steps


def lean_steps(run: "Run") -> Sequence[Step]:
    """`run.steps`, without keeping them all in memory."""
    steps: Sequence[Step] = vars(run)["steps"]
    return steps


@dataclass(frozen=True, repr=False)
class Run:
    """One game in `world`: its `outcome`, the `gold` if it was found, and its `steps`.

    `strategy` is the name of the `player`, and `pit_probability` is what the odds assume. For an
    agent from a file, `error` says if it raised, hung or answered wrongly, and `missteps` has its
    faults. Where a method takes `after`, it asks after that many steps instead of at the end.
    """

    world: World
    strategy: str
    pit_probability: float
    outcome: Outcome
    gold: Cell | None
    steps: tuple[Step, ...] = _UnpackedWhenRead()  # type: ignore[assignment]
    error: str | None = None
    missteps: tuple[Misstep, ...] = ()
    _player_kind: PlayerKind = field(default="strategy", compare=False, kw_only=True)
    _ending: Ending = field(default="stuck", compare=False, kw_only=True)

    @property
    def player(self) -> Player:
        """Who played: a strategy, an agent from a file, or a list of moves."""
        return Player(self._player_kind, self.strategy)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The action and the cell of each step."""
        return tuple((step.action, step.cell) for step in lean_steps(self))

    @property
    def ending(self) -> Ending:
        """The `outcome`, but "stuck" only if no move was left, and otherwise why the run ended."""
        return self._ending if self.outcome == "stuck" else self.outcome

    @cached_property
    def transcript(self) -> str:
        """The debug text of `grid.pl`, as swipl prints it."""
        return "".join(map(step_transcript, lean_steps(self)))

    @cached_property
    def verdict(self) -> Verdict | None:
        """If no move was left: whether reasoning, only a gamble or nothing would have won."""
        if self.ending not in ("stuck", "unfinished"):
            return None
        return Verdict(**ask(GAME, "verdict", world_term(self.world)))

    def why(self, cell: Cell, *, after: int | None = None) -> Safety:
        """Why `cell` is safe, or a world in which it is not."""
        place = as_cell(cell, "the cell")
        must_allow_questions(self.world, cells=[place])
        steps, count = lean_steps(self), point_in(len(lean_steps(self)), after)
        if self.outcome == "died" and count == len(steps) and place == steps[-1].cell:
            before = self.why(place, after=count - 1)
            return replace(before, text=f"Before the fatal move, {before}")
        reply = self._ask("why", after, place)
        counter = reply["counter_cave"] and world_from_json(reply["counter_cave"])
        return Safety(counter is None, reply["text"], cells_from_json(reply["cells"]), counter)

    def odds(self, *, after: int | None = None) -> Odds:
        """The chance of a pit and of the live wumpus on every cell."""
        must_allow_questions(self.world, odds=True)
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
        must_be_explainable(point_in(len(lean_steps(self)), after))
        return moment_from_json(self._ask("moment", after))

    def changes(self) -> list[Moment]:
        """The moment before the first step, then one for each step with the cells it changed."""
        must_be_explainable(len(lean_steps(self)))
        return list(map(moment_from_json, self._ask("moment_changes", None)))

    def __repr__(self) -> str:
        gold = f" at {self.gold}" if self.gold else ""
        return f"<Run of {self.strategy}: {self.ending}{gold} after {self._depiction_().extent()}>"

    def __str__(self) -> str:
        """How the run ended, and its faults."""
        story = self._depiction_()
        ending = f"{self.strategy}: {story.outcome()} {story.closing()}".rstrip()
        return "\n".join([ending, *map(story.flaw_text, story.listed_flaws())])

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self._depiction_())

    def _depiction_(self) -> Story:
        steps = lean_steps(self)
        return SearchStory(
            cave=self.world._depiction_(),
            player=self.player.name,
            length=len(steps),
            moments=self,
            assumption=f"The odds assume a pit probability of {self.pit_probability:g}.",
            note=note_on(self.player, bool(self.missteps)),
            flaws=tuple(map(flaw_of, self.missteps)),
            due={m.step: intent_of(*m.due) for m in self.missteps if m.due},
            error=printable(self.error or ""),
            gap=first_gap(steps, self.ending) if self.player.kind == "agent" else None,
            steps=steps,
            ending=self.ending,
            gold=self.gold,
            verdict=lambda: self.verdict,
        )

    def _ask(self, question: str, after: int | None, *arguments: Value) -> Any:
        steps = lean_steps(self)
        count = point_in(len(steps), after)
        options = [probability_option(self.pit_probability)]
        moves: Value
        if count > MAX_EXPLAINED_STEPS and self.player.kind == "strategy":
            # So many are cheaper to choose again than to send.
            moves = Term("first", count, _strategy_term(self.strategy), options)
        else:
            moves = move_terms(steps[:count])
        return ask(GAME, question, world_term(self.world), moves, *arguments, options)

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
    name = built_in(strategy)
    return _play(world, Player("strategy", name), _strategy_term(name), pit_probability)


def _strategy_term(name: str) -> Term:
    return Term("strategy", Term(name))


def must_allow_questions(world: World, *, cells: Sequence[Cell] = (), odds: bool = False) -> None:
    """Refuse at once what no run in `world` could answer."""
    if cells:
        ask(GAME, "check_cells", world.size, list(cells))
    if odds:
        ask(GAME, "check_odds", world.size)


def must_have_reasons(world: World, strategy: Strategy, pit_probability: float) -> None:
    """Refuse a search that is too long to explain, having played no more of it than the limit."""
    if most_steps(world) > MAX_EXPLAINED_STEPS:
        player, options = _strategy_term(strategy), [probability_option(pit_probability)]
        enough = MAX_EXPLAINED_STEPS + 1
        must_be_explainable(ask(GAME, "count_steps", world_term(world), player, options, enough))


def most_steps(world: World) -> int:
    """A strategy queries no cell twice, and shoots once."""
    return world.size * world.size + 1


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
    source = Term("moves", list(map(_move_term, moves)))
    return _play(world, Player("moves", name), source, pit_probability)


def _move_term(move: Any) -> Term:
    match move:
        case [str(action), cell] | Step(action=action, cell=cell):
            return Term(one_of(action, get_args(Action), "action"), as_cell(cell, "a move's cell"))
    raise InputError(f'a move must be like ("query", (0, 1)), not {move!r}')


def built_in(strategy: str) -> str:
    if hasattr(strategy, "search"):
        raise TypeError("an Agent plays by its own method: agent.search(world)")
    return one_of(strategy, STRATEGIES, "strategy")


def _play(world: World, player: Player, source: Term, pit_probability: float) -> Run:
    reply = ask(GAME, "play", world_term(world), source, [probability_option(pit_probability)])
    return run_from_json(world, player, source, pit_probability, reply)


def run_from_json(
    world: World, player: Player, source: Term, pit_probability: float, reply: dict[str, Any]
) -> Run:
    """`source` is the strategy or the moves with which Prolog can play the run again."""
    request = (world_term(world), source, [probability_option(pit_probability)])
    return Run(
        world,
        player.name,
        pit_probability,
        reply["outcome"],
        reply["gold"] and tuple(reply["gold"]),
        PackedSteps(reply["turns"], request),  # type: ignore[arg-type]
        reply["error"],
        tuple(map(misstep_from_json, reply["faults"])),
        _player_kind=player.kind,
        _ending=reply["ending"],
    )
