"""The steps of a walk. Prolog words them only when someone asks."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from annita._core.arguments import Cell
from annita._core.knowledge import Reason, reason_from_json
from annita._core.scene import Heading
from annita._engine import Term, ask
from annita.walk._cave import GAME
from annita.walk._game import Move, Percept


@dataclass(frozen=True)
class Teller:
    """Asks Prolog for the words of a run, once, and only if they are wanted."""

    world: Term
    strategy: str | None
    actions: list[Move]

    @cached_property
    def reasons(self) -> list[Reason]:
        moves = Term("moves", list(map(Term, self.actions)))
        player = Term("strategy", Term(self.strategy)) if self.strategy else moves
        return list(map(reason_from_json, ask(GAME, "reasons", self.world, player)))

    @cached_property
    def narration(self) -> Any:
        """The run's "opening", the "results" of its actions, and its "outcome"."""
        return ask(GAME, "results", self.world, list(map(Term, self.actions)))


@dataclass(frozen=True)
class Step:
    """An `action`, and the robot's `cell`, `heading`, `percept` and `score` after it.

    `printed` is the end of what an agent from a file printed while it chose the action.
    """

    action: Move
    cell: Cell
    heading: Heading
    percept: Percept
    score: int
    _teller: Teller = field(repr=False, compare=False)
    _number: int = field(repr=False, compare=False)
    printed: str = field(default="", repr=False, compare=False)

    @property
    def reason(self) -> Reason:
        """Why the action was taken. Its kind is "on_route" if an earlier decision holds."""
        return self._teller.reasons[self._number]

    @property
    def result(self) -> str:
        """What came of the action, as a sentence."""
        return str(self._teller.narration["results"][self._number])
