"""A walk that was made, and the questions that can be asked about any point of it."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, product, repeat
from statistics import fmean
from typing import Any, Literal, get_args

from annita._base.notebook import as_printed
from annita._base.text import counted
from annita._core.arguments import Cell, point_in, probability_option, whole_number
from annita._core.game import Player
from annita._core.knowledge import (
    Moment,
    Reason,
    cells_from_json,
    chance_text,
    moment_from_json,
    odds_text,
    reason_from_json,
)
from annita._core.scene import Flaw, Story
from annita._engine import Term, Value, ask
from annita._views.svg import notebook_svg
from annita.errors import InputError, one_of
from annita.walk._agents.agent import Failure, as_agent, rules_for
from annita.walk._agents.referee import Play, referee_for
from annita.walk._cave import GAME, Cave, as_xy, cave_from_json, cave_term, must_be_cave
from annita.walk._game import (
    MOVE_LETTERS,
    Action,
    Game,
    Move,
    Outcome,
    Percept,
    luck_of,
    parse_actions,
)
from annita.walk._rules import Rules, RuleSet, as_rules, rule_terms, rules_text
from annita.walk._steps import Step, Teller
from annita.walk._story import WalkStory, assumption_of

Strategy = Literal["complete", "bold"]

STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)
MAX_LUCK = 2**31 - 1


@dataclass(frozen=True)
class Hint:
    """The `action` that `bold` would take next, and its `reason`."""

    action: Action
    reason: Reason

    def __str__(self) -> str:
        return f"{self.action}. {self.reason}"

    _repr_pretty_ = as_printed


@dataclass(frozen=True)
class Safety:
    """Whether a cell is proved safe, in `text`, resting on the percepts in `cells`.

    If it is not, `counter_world` fits every percept so far and has a hazard there.
    """

    safe: bool
    text: str
    cells: tuple[Cell, ...]
    counter_world: Cave | None

    def __str__(self) -> str:
        counter = self.counter_world and f"\nThis cave fits every percept:\n{self.counter_world}"
        return self.text + (counter or "")

    _repr_pretty_ = as_printed


@dataclass(frozen=True)
class Odds:
    """The chance of a `pit` and of the live `wumpus` on each cell, given the size of the cave.

    The chance of a pit is exact, except on the cells in `estimated`.
    """

    pit: Mapping[Cell, float]
    wumpus: Mapping[Cell, float]
    estimated: frozenset[Cell]

    def __str__(self) -> str:
        pits, wumpus = _table(self.pit, self.estimated), _table(self.wumpus, frozenset())
        return odds_text(pits, wumpus, self.estimated)

    _repr_pretty_ = as_printed


def _table(chances: Mapping[Cell, float], estimated: frozenset[Cell]) -> str:
    width, height = max(chances)
    across = range(1, width + 1)
    rows = [
        [f"y={y}", *(chance_text(chances[x, y], (x, y) in estimated) for x in across)]
        for y in range(height, 0, -1)
    ]
    rows.append(["", *(f"x={x}" for x in across)])
    return "\n".join("".join(text.rjust(7) for text in row) for row in rows)


@dataclass(frozen=True, repr=False)
class Run:
    """The first try of `player` in `cave`: its `outcome`, `score` and `steps`.

    `percept` is the one before the first step. `scores` has the score of every try.
    If an agent crashed or hung, the outcome is "error", and `failure` says where.
    Where a method takes `after`, it asks after that many steps instead of at the end.
    """

    cave: Cave
    rules: Rules
    player: Player
    outcome: Outcome
    score: int
    scores: tuple[int, ...]
    percept: Percept
    steps: tuple[Step, ...]
    _teller: Teller = field(compare=False)
    failure: Failure | None = None

    @property
    def mean_score(self) -> float:
        """The mean over the tries."""
        return fmean(self.scores)

    @property
    def actions(self) -> str:
        """The actions as letters, such as "FFLG"."""
        return "".join(MOVE_LETTERS[step.action] for step in self.steps)

    def why(self, cell: Cell, *, after: int | None = None) -> Safety:
        """Why `cell` is safe, or a cave in which it is not."""
        place, count = as_xy(cell, "the cell"), point_in(len(self.steps), after)
        if self.outcome == "died" and count == len(self.steps) and place == self.steps[-1].cell:
            before = self.why(place, after=count - 1)
            return replace(before, text=f"Before the fatal move, {before.text}")
        reply = self._ask("why", after, place, self._prior())
        counter = reply["counter_cave"] and cave_from_json(reply["counter_cave"])
        return Safety(counter is None, reply["text"], cells_from_json(reply["cells"]), counter)

    def odds(self, *, after: int | None = None) -> Odds:
        """The chance of a pit and of the live wumpus on every cell."""
        reply = self._ask("odds", after, self._prior())
        cells = list(product(range(1, self.cave.width + 1), range(1, self.cave.height + 1)))
        pit, wumpus = (
            dict(zip(cells, json.loads(reply[hazard]), strict=True)) for hazard in ("pit", "wumpus")
        )
        return Odds(pit, wumpus, frozenset(cells_from_json(reply["estimated"])))

    def hint(self, *, after: int | None = None) -> Hint | None:
        """What `bold` would do next. None if the game is over."""
        reply = self._ask("hint", after)
        return None if reply is None else Hint(reply["action"], reason_from_json(reply["reason"]))

    def moment(self, *, after: int | None = None) -> Moment:
        """All that is known about every cell."""
        return moment_from_json(self._ask("moment", after, self._prior()))

    def changes(self) -> list[Moment]:
        """The moment before the first step, then one for each step with the cells it changed."""
        return list(map(moment_from_json, self._ask("moment_changes", None, self._prior())))

    def __repr__(self) -> str:
        steps = counted(len(self.steps), "step")
        return f"<Run of {self.player}: {self.outcome}, score {self.score}, after {steps}>"

    def __str__(self) -> str:
        return f"{self.player} {self._depiction_().outcome()} {self.failure or ''}".rstrip()

    def _repr_svg_(self) -> str | None:
        return notebook_svg(self._depiction_())

    def _depiction_(self) -> Story:
        ending, failure, length = self._teller.narration["outcome"], self.failure, len(self.steps)
        printed = {number: step.printed for number, step in enumerate(self.steps) if step.printed}
        if failure is not None:
            ending = f"failed, which counts as a death, and scores {self.score}."
            printed[length] = failure.output
        return WalkStory(
            cave=self.cave._depiction_(),
            player=self.player.name,
            length=length,
            opening=self._teller.narration["opening"],
            moments=self,
            assumption=assumption_of(self.rules),
            setting=rules_text(self.rules),
            flaws=(Flaw(length, failure.kind, str(failure), failure.source),) if failure else (),
            error=str(failure or ""),
            printed=printed,
            world=self.cave,
            rules=self.rules,
            steps=self.steps,
            ending=ending,
            scores=self.scores,
        )

    def _prior(self) -> Value:
        return [probability_option(self.rules.pit_probability)]

    def _ask(self, question: str, after: int | None, *arguments: Value) -> Any:
        actions = self._teller.actions[: point_in(len(self.steps), after)]
        return ask(GAME, question, self._teller.world, list(map(Term, actions)), *arguments)


def walk(
    cave: Cave,
    strategy: object = "complete",
    *,
    rules: Rules | RuleSet | None = None,
    luck: int | None = None,
) -> Run:
    """Let a strategy play `cave`: "complete" never takes a risk, and "bold" plays for the mean.

    Your own agent may stand in its place: an `Agent`, the path of a file, a function of the
    percept, or a class or object with a method `act`. `luck` seeds its random numbers.
    The `rules` are by default those of the course whose form it has, or else the textbook's.
    """
    if not is_strategy(strategy):
        agent = as_agent(strategy)
        rules = rules_for(agent, rules)
        luck = luck_of(0, 0) if luck is None else whole_number(luck, "the luck")
        if not 0 <= luck <= MAX_LUCK:
            raise InputError(f"the luck is {luck}; it must be from 0 to {MAX_LUCK:,}")
        prints: list[str] = []
        with referee_for(agent, rules, [must_be_cave(cave)], prints=prints) as play:
            run = run_of(cave, rules, agent.name, play(cave, luck))
        texts = chain(prints, repeat(""))
        return replace(run, steps=tuple(replace(step, printed=next(texts)) for step in run.steps))
    name = one_of(str(strategy), STRATEGIES, "strategy")
    reply = ask(GAME, "tries", world_term(cave, rules_for(name, rules)), Term(name))
    tries = list(map(parse_actions, reply["tries"]))
    return _run(cave, Rules(**reply["rules"]), Player("strategy", name), tries)


def is_strategy(agent: object) -> bool:
    """A bare word that names no file is taken for a strategy, perhaps misspelt."""
    if not isinstance(agent, str):
        return False
    return agent in STRATEGIES or (agent.isalpha() and not os.path.exists(agent))


def run_of(cave: Cave, rules: Rules, name: str, play: Play) -> Run:
    """The run of what the agent `name` played."""
    run = _run(cave, rules, Player("agent", name), list(map(parse_actions, play.actions)))
    if play.failure is None:
        return run
    score = int(play.score)
    return replace(run, outcome="error", score=score, scores=(score,), failure=play.failure)


def replay(
    cave: Cave,
    actions: str | Iterable[Move],
    *,
    rules: Rules | RuleSet = "textbook",
    name: str = "you",
) -> Run:
    """The run of your own actions, as letters ("FFLG") or names, up to the end of the game.

    A step into a cell that the percepts did not prove safe has a reason of the kind "guess".
    """
    return _run(cave, as_rules(rules), Player("moves", name), [parse_actions(actions)])


def _run(cave: Cave, rules: Rules, player: Player, tries: list[list[Move]]) -> Run:
    game = Game(cave, rules)
    first_percept = game.percept
    strategy = player.name if player.kind == "strategy" else None
    teller = Teller(world_term(cave, rules), strategy, [])
    steps = []
    for number, action in enumerate(tries[0]):
        if game.outcome != "unfinished":
            break
        game.act(action)
        teller.actions.append(action)
        steps.append(
            Step(action, game.cell, game.heading, game.percept, game.score, teller, number)
        )
    scores = game.score, *(_run(cave, rules, player, [again]).score for again in tries[1:])
    return Run(
        cave, rules, player, game.outcome, game.score, scores, first_percept, tuple(steps), teller
    )


def world_term(cave: Cave, rules: Rules) -> Term:
    return Term("walk", rule_terms(rules), cave_term(cave))
