"""The wumpus exercise. All of it runs in SWI-Prolog, which starts on first use."""

from annita.wumpus._agent import Agent
from annita.wumpus._arguments import Cell
from annita.wumpus._evaluation import Evaluation, evaluate, evaluate_exactly
from annita.wumpus._knowledge import Moment, Odds, Reason, Safety, Standing, State, Verdict
from annita.wumpus._run import STRATEGIES, Outcome, Run, Strategy, replay, search
from annita.wumpus._steps import Action, Hint, Misstep, Move, Reading, Step
from annita.wumpus._world import NEEDS, Need, World, named_worlds, read_worlds

__all__ = [
    "NEEDS",
    "STRATEGIES",
    "Action",
    "Agent",
    "Cell",
    "Evaluation",
    "Hint",
    "Misstep",
    "Moment",
    "Move",
    "Need",
    "Odds",
    "Outcome",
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
