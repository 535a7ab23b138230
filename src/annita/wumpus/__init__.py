"""The wumpus exercise. All of it runs in SWI-Prolog, which starts on first use."""

from annita.wumpus.agent import Agent
from annita.wumpus.arguments import Cell
from annita.wumpus.evaluation import Evaluation, evaluate, evaluate_exactly
from annita.wumpus.knowledge import Moment, Odds, Reason, Safety, Standing, Verdict
from annita.wumpus.run import STRATEGIES, Run, replay, search
from annita.wumpus.steps import Hint, Step
from annita.wumpus.world import NEEDS, World, named_worlds, read_worlds

__all__ = [
    "NEEDS",
    "STRATEGIES",
    "Agent",
    "Cell",
    "Evaluation",
    "Hint",
    "Moment",
    "Odds",
    "Reason",
    "Run",
    "Safety",
    "Standing",
    "Step",
    "Verdict",
    "World",
    "evaluate",
    "evaluate_exactly",
    "named_worlds",
    "read_worlds",
    "replay",
    "search",
]
