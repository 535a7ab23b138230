"""The walking game of Russell and Norvig. Cells are `(x, y)`, from `(1, 1)` bottom left.

`Rules`, `Game` and a `Cave` made from coordinates are plain Python. Files, seeds, the strategies
and their reasons come from SWI-Prolog, which starts on first use.
"""

from annita._core.arguments import Cell
from annita._core.knowledge import CellKnowledge, Moment, Reason
from annita._core.reading import CORNERS, Corner
from annita._core.scene import Heading
from annita.walk._agents.agent import Agent, Failure
from annita.walk._cave import Cave, Size, read_caves
from annita.walk._game import ACTIONS, HEADINGS, Action, Game, Outcome, Percept
from annita.walk._rules import RULE_SETS, Prior, Rules, RuleSet
from annita.walk._run import STRATEGIES, Hint, Odds, Run, Safety, Strategy, replay, walk
from annita.walk._steps import Step
from annita.walk._tournament.entrants import tournament
from annita.walk._tournament.standing import Difference, Place, Standing, Tournament

__all__ = [
    "ACTIONS",
    "CORNERS",
    "HEADINGS",
    "RULE_SETS",
    "STRATEGIES",
    "Action",
    "Agent",
    "Cave",
    "Cell",
    "CellKnowledge",
    "Corner",
    "Difference",
    "Failure",
    "Game",
    "Heading",
    "Hint",
    "Moment",
    "Odds",
    "Outcome",
    "Percept",
    "Place",
    "Prior",
    "Reason",
    "RuleSet",
    "Rules",
    "Run",
    "Safety",
    "Size",
    "Standing",
    "Step",
    "Strategy",
    "Tournament",
    "read_caves",
    "replay",
    "tournament",
    "walk",
]
