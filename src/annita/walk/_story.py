"""A walk as the views want it told. Reasons and results are worded in Prolog."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count, takewhile
from statistics import fmean

from annita._core.arguments import Cell
from annita._core.cave import cell_name
from annita._core.knowledge import Reason
from annita._core.scene import ANGLES, Heading, Intent, Reading, Story, Trail
from annita.walk._cave import START, Cave
from annita.walk._game import OFFSETS, Game, Move
from annita.walk._rules import Rules
from annita.walk._steps import Step

_WORDS = {
    "queried": "visited",
    "not queried": "not visited",
    "last query": "robot",
    "next query": "next action",
}
_SIGNS: tuple[Reading, ...] = ("breeze", "stench", "glitter")
_NAMES = {"left": "turn left", "right": "turn right", "lost-turn": "a lost turn"}


class WalkTrail(Trail):
    """A trail that follows a game of its own. `scores` overrule its own after so many actions."""

    def __init__(self, game: Game, scores: Mapping[int, int] | None = None) -> None:
        super().__init__(START, words=_WORDS)
        self.game, self.scores = game, scores or {}
        self.update()

    def take(self, action: Move) -> int:
        """Act, and give the points."""
        game = self.game
        if action == "shoot" and game.has_arrow:
            self.arrow = cells_ahead(game.cave, game.cell, game.heading)
            self.arrow_angle = ANGLES[game.heading]
        points = game.act(action)
        self.update()
        return points

    def update(self) -> None:
        game = self.game
        self.robot, self.heading, self.has_gold = game.cell, game.heading, game.has_gold
        if game.outcome == "died":
            self.grave = game.cell
        else:
            self.readings[game.cell] = tuple(sign for sign in _SIGNS if getattr(game.percept, sign))
        self.sound = "bump" if game.percept.bump else "scream" if game.percept.scream else None
        self.status = _status(game, self.scores.get(game.actions, game.score))


def _status(game: Game, score: int) -> str:
    held = compress(["the arrow", "the gold"], [game.has_arrow, game.has_gold])
    place = f"at {cell_name(game.cell)} facing {game.heading}"
    return f"Score {score}; {place}; holds {' and '.join(held) or 'nothing'}."


def cells_ahead(cave: Cave, cell: Cell, heading: Heading) -> tuple[Cell, ...]:
    (x, y), (dx, dy) = cell, OFFSETS[heading]
    line = ((x + far * dx, y + far * dy) for far in count(1))
    return tuple(takewhile(lambda c: 1 <= c[0] <= cave.width and 1 <= c[1] <= cave.height, line))


def assumption_of(rules: Rules) -> str:
    assumption = f"The odds assume a pit probability of {rules.pit_probability:g}"
    if rules.prior != "told":
        assumption += " on every cell, and the true size, which the robot is not told"
    return f"{assumption}."


@dataclass(frozen=True, kw_only=True)
class WalkStory(Story):
    world: Cave
    rules: Rules
    steps: Sequence[Step]
    ending: str
    scores: Sequence[int]

    def first_trail(self) -> Trail:
        # A breakdown costs points that no action shows.
        return WalkTrail(Game(self.world, self.rules), {self.length: self.scores[0]})

    def extend(self, trail: Trail, step: int) -> None:
        assert isinstance(trail, WalkTrail)
        trail.take(self.steps[step].action)

    def intent(self, step: int) -> Intent:
        made = self.steps[step]
        ahead = cells_ahead(self.world, made.cell, made.heading) if made.action == "shoot" else ()
        name = _NAMES.get(made.action, made.action)
        return Intent(name, ahead[0] if ahead else made.cell, made.action == "shoot")

    def reason(self, step: int) -> Reason:
        return self.steps[step].reason

    def result(self, step: int) -> str:
        return self.steps[step].result

    def outcome(self) -> str:
        return self.ending

    def afterword(self) -> str:
        scores = self.scores
        if len(scores) == 1:
            return ""
        when = "each later try" if len(set(scores[1:])) == 1 else "the last try"
        return (
            f"With what it learnt, it scores {scores[-1]} in {when}; "
            f"the mean of {len(scores):,} is {fmean(scores):.1f}."
        )
