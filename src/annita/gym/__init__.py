"""The walking game as the Gymnasium environment `annita/Wumpus-v0`, which this import registers.

Only `OddsObservation`, and a cave given as a file, need SWI-Prolog.
"""

from annita.errors import SetupError

try:
    import gymnasium
except ImportError:
    raise SetupError("annita.gym needs Gymnasium: pip install 'annita[gym]'") from None

from annita.gym._env import WumpusEnv
from annita.gym._policy import PolicyAgent
from annita.gym._vector import WumpusVectorEnv
from annita.gym._wrappers import MAP_PLANES, MapObservation, OddsObservation

__all__ = [
    "MAP_PLANES",
    "MapObservation",
    "OddsObservation",
    "PolicyAgent",
    "WumpusEnv",
    "WumpusVectorEnv",
]

# The environment checks the order of calls itself, and a wrapper would cost as much as a step.
gymnasium.register(
    "annita/Wumpus-v0",
    entry_point="annita.gym:WumpusEnv",
    vector_entry_point="annita.gym:WumpusVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
