"""The physics of a walk: the twin of `walk/physics.pl` and `walk/robot.pl`.

It lets a learner play millions of actions without Prolog. The fixtures in `grids/walk/` and a
property test hold the two to the same percepts and scores.
"""

import hashlib
import re
from collections.abc import Iterable
from itertools import product
from typing import Literal, get_args

from annita._base.text import without_invisible
from annita._core.arguments import Cell
from annita._core.scene import Heading
from annita.errors import InputError, one_of
from annita.walk._cave import START, Cave, must_be_cave
from annita.walk._percept import Percept as Percept
from annita.walk._rules import Rules, RuleSet, as_rules

Action = Literal["forward", "left", "right", "grab", "shoot", "climb"]
# What happened in a turn. It is lost if the agent gave no legal action, and that is let pass.
Move = Action | Literal["lost-turn"]
Outcome = Literal["gold", "left", "died", "limit", "unfinished", "error"]

ACTIONS: tuple[Action, ...] = get_args(Action)
HEADINGS: tuple[Heading, ...] = get_args(Heading)
LETTERS: dict[str, Action] = dict(zip("FLRGSC", ACTIONS, strict=True))
MOVE_LETTERS: dict[Move, str] = {"lost-turn": "-", **{a: letter for letter, a in LETTERS.items()}}
OFFSETS: dict[Heading, Cell] = {"right": (1, 0), "up": (0, 1), "left": (-1, 0), "down": (0, -1)}

_MOVES = {letter: move for move, letter in MOVE_LETTERS.items()}
_TO_THE_LEFT = dict(zip(HEADINGS, HEADINGS[1:] + HEADINGS[:1], strict=True))
_TO_THE_RIGHT = {turned: heading for heading, turned in _TO_THE_LEFT.items()}


# Made once, since making a named tuple would take a third of an action's time.
PERCEPTS = tuple(map(Percept._make, product((False, True), repeat=5)))
_STENCH, _BREEZE, _GLITTER, _BUMP, _SCREAM = 16, 8, 4, 2, 1


class Game:
    """One try at `cave`, an action at a time.

    Read `percept`, `cell`, `heading`, `has_arrow`, `has_gold`, `wumpus_alive`, `score`, the number
    of `actions` and the `outcome`, which is "unfinished" until the game is over.
    """

    def __init__(self, cave: Cave, rules: Rules | RuleSet = "textbook") -> None:
        self.cave = must_be_cave(cave)
        self.rules = as_rules(rules)
        self.cell = START
        self.heading: Heading = "right"
        self.has_arrow = True
        self.has_gold = False
        self.wumpus_alive = True
        self.score = 0
        self.actions = 0
        self.outcome: Outcome = "unfinished"
        self._signs = self._signs_here()
        self.percept = PERCEPTS[self._signs]

    def act(self, action: Move) -> int:
        """Take `action`, and give the points that it adds to the score."""
        if self.outcome != "unfinished":
            raise InputError("the game is over")
        rules = self.rules
        points, sound = -rules.action_cost, 0
        if action == "forward":
            if not self._step():
                sound = _BUMP
            elif self.cell in self.cave.pits or (
                self.cell == self.cave.wumpus and self.wumpus_alive
            ):
                points -= rules.death_cost
                self.outcome = "died"
        elif action == "left":
            self.heading = _TO_THE_LEFT[self.heading]
        elif action == "right":
            self.heading = _TO_THE_RIGHT[self.heading]
        elif action == "grab":
            if self._signs & _GLITTER:
                self.has_gold = True
                self._signs ^= _GLITTER
        elif action == "shoot":
            if self.has_arrow:
                self.has_arrow, points = False, -rules.shot_cost
                if self._faces_wumpus():
                    self.wumpus_alive, sound = False, _SCREAM
                    points += rules.kill_reward
        elif action == "climb":
            if self.cell == START:
                points += rules.gold_reward * self.has_gold
                self.outcome = "gold" if self.has_gold else "left"
        elif action != "lost-turn":
            one_of(action, ACTIONS, "action")
        self.score += points
        self.actions += 1
        self.percept = PERCEPTS[self._signs | sound]
        is_spent = rules.min_score is not None and self.score < rules.min_score
        if (is_spent or self.actions == rules.max_actions) and self.outcome == "unfinished":
            self.outcome = "limit"
        return points

    def _step(self) -> bool:
        (x, y), (dx, dy) = self.cell, OFFSETS[self.heading]
        if not (0 < x + dx <= self.cave.width and 0 < y + dy <= self.cave.height):
            return False
        self.cell = x + dx, y + dy
        self._signs = self._signs_here()
        return True

    def _signs_here(self) -> int:
        cave, (x, y) = self.cave, self.cell
        signs = _STENCH if abs(cave.wumpus[0] - x) + abs(cave.wumpus[1] - y) <= 1 else 0
        if not cave.pits.isdisjoint(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))):
            signs |= _BREEZE
        if self.cell == cave.gold and not self.has_gold:
            signs |= _GLITTER
        return signs

    def _faces_wumpus(self) -> bool:
        dx, dy = self.cave.wumpus[0] - self.cell[0], self.cave.wumpus[1] - self.cell[1]
        return ((dx > 0) - (dx < 0), (dy > 0) - (dy < 0)) == OFFSETS[self.heading]


def luck_of(seed: int, index: int) -> int:
    """What seeds the agent's `random` in a cave. The cave's own seed would give the cave away."""
    digest = hashlib.blake2s(b"%d %d" % (seed, index), digest_size=4).digest()
    return int.from_bytes(digest, "big") >> 1


def parse_actions(actions: str | Iterable[Move]) -> list[Move]:
    """Names, or a text of letters and names such as "FFLG" or "forward, left"."""
    if not isinstance(actions, str):
        listed = list(actions)
        for action in listed:
            one_of(action, tuple(MOVE_LETTERS), "action")
        return listed
    parsed: list[Move] = []
    for word in re.findall(r"[^\s,;]+", without_invisible(actions).upper()):
        letters = word[0] if word.lower() in ACTIONS else word
        if strange := next((letter for letter in letters if letter not in _MOVES), None):
            raise InputError(
                f"{strange!r} in {word[:20]!r} is no action; "
                "use F L R G S C, for forward, left, right, grab, shoot and climb"
            )
        parsed += (_MOVES[letter] for letter in letters)
    return parsed
