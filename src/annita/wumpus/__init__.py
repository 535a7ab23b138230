"""The wumpus exercise. All of it runs in SWI-Prolog, which starts on first use."""

from annita.wumpus._agent import Agent
from annita.wumpus._arguments import Cell
from annita.wumpus._evaluation import Evaluation, evaluate, evaluate_exactly
from annita.wumpus._knowledge import Moment, Odds, Reason, Safety, Standing, Verdict
from annita.wumpus._run import STRATEGIES, Outcome, Run, Strategy, replay, search
from annita.wumpus._steps import Hint, Step
from annita.wumpus._world import NEEDS, Need, World, named_worlds, read_worlds

__all__ = [
    "NEEDS",
    "STRATEGIES",
    "Agent",
    "Cell",
    "Evaluation",
    "Hint",
    "Moment",
    "Need",
    "Odds",
    "Outcome",
    "Reason",
    "Run",
    "Safety",
    "Standing",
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
