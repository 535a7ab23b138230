"""The wumpus exercise. All of it runs in SWI-Prolog, which starts on first use."""

from annita._core.arguments import Cell
from annita._core.game import Player
from annita._core.knowledge import CellKnowledge, Moment, Odds, Reason, State
from annita._core.scene import Reading
from annita.wumpus._agent import Agent
from annita.wumpus._evaluation import Evaluation, evaluate, evaluate_exactly
from annita.wumpus._grid import Grid
from annita.wumpus._run import (
    STRATEGIES,
    Outcome,
    Run,
    Safety,
    Strategy,
    Verdict,
    replay,
    search,
)
from annita.wumpus._steps import Action, Ending, Hint, Misstep, Move, Step
from annita.wumpus._world import NEEDS, Need, World, named_worlds, read_worlds

Standing = CellKnowledge

__all__ = [
    "NEEDS",
    "STRATEGIES",
    "Action",
    "Agent",
    "Cell",
    "CellKnowledge",
    "Ending",
    "Evaluation",
    "Grid",
    "Hint",
    "Misstep",
    "Moment",
    "Move",
    "Need",
    "Odds",
    "Outcome",
    "Player",
    "Reading",
    "Reason",
    "Run",
    "Safety",
    "Standing",
    "State",
    "Step",
    "Strategy",
    "Verdict",
    "World",
    "evaluate",
    "evaluate_exactly",
    "named_worlds",
    "read_worlds",
    "replay",
    "search",
]
