"""Observations that remember, since one percept does not tell what is worth doing."""

from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from annita.gym._env import wumpus_under
from annita.walk import HEADINGS
from annita.walk._game import OFFSETS

Planes = NDArray[np.float32]

MAP_PLANES = (
    "visited",
    "stench",
    "breeze",
    "glitter",
    "wall",
    "arrow_path",
    *(f"facing_{heading}" for heading in HEADINGS),
    "has_arrow",
    "has_gold",
    "wumpus_dead",
)
_VISITED, _STENCH, _BREEZE, _GLITTER, _WALL, _ARROW_PATH, _FACING = range(7)
_HAS_ARROW = MAP_PLANES.index("has_arrow")
_MAX_REMEMBERED_BYTES = 2**27


class MapObservation(
    gymnasium.Wrapper[Planes, int, Any, int], gymnasium.utils.RecordConstructorArgs
):
    """Observes all that the percepts so far have shown, as 0 or 1 by `[plane, x - 1, y - 1]`.

    `MAP_PLANES` names the planes. "wall" has the cells that a bump has ruled out, and the robot
    is on one of the "facing" planes. The last three are the same on every cell.
    """

    def __init__(self, env: gymnasium.Env[Any, int]) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self)
        gymnasium.Wrapper.__init__(self, env)
        self._wumpus = wumpus_under(env)
        self._planes = np.zeros((len(MAP_PLANES), *self._wumpus.extent), dtype=np.float32)
        self.observation_space = spaces.Box(0, 1, self._planes.shape, np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        _, info = self.env.reset(seed=seed, options=options)
        self._planes[:] = 0
        return self._observe(), info

    def step(self, action: int) -> tuple[Planes, SupportsFloat, bool, bool, dict[str, Any]]:
        _, reward, terminated, truncated, info = self.env.step(action)
        return self._observe(), reward, terminated, truncated, info

    def _observe(self) -> Planes:
        """Of the game this reads only what follows from the actions and percepts."""
        game, planes = self._wumpus.game, self._planes
        x, y = game.cell[0] - 1, game.cell[1] - 1
        if game.outcome != "died":
            planes[:_WALL, x, y] = 1, *game.percept[:3]
        if game.percept.bump and game.heading in ("right", "up"):
            beyond = np.s_[x + 1 :] if game.heading == "right" else np.s_[:, y + 1 :]
            planes[_WALL][beyond] = 1
        if planes[_HAS_ARROW, 0, 0] and not game.has_arrow:
            dx, dy = OFFSETS[game.heading]
            line, place = (planes[_ARROW_PATH, :, y], x) if dx else (planes[_ARROW_PATH, x], y)
            line[np.s_[place + 1 :] if dx + dy > 0 else np.s_[:place]] = 1
        planes[_FACING:] = 0
        planes[_FACING + HEADINGS.index(game.heading), x, y] = 1
        for plane, is_set in enumerate((game.has_arrow, game.has_gold, not game.wumpus_alive)):
            planes[_HAS_ARROW + plane] = is_set
        return planes.copy()


class OddsObservation(MapObservation):
    """`MapObservation` with two more planes: the chance of a pit, and of the live wumpus.

    They are those of `Run.odds`, which takes the size as known, and need SWI-Prolog. It is asked
    only about a map that has not come before.
    """

    def __init__(self, env: gymnasium.Env[Any, int]) -> None:
        super().__init__(env)
        shape = (len(MAP_PLANES) + 2, *self._wumpus.extent)
        self.observation_space = spaces.Box(0, 1, shape, np.float32)
        self._remembered: dict[object, Planes] = {}

    def _observe(self) -> Planes:
        planes, game = super()._observe(), self._wumpus.game
        facts = planes[[_VISITED, _STENCH, _BREEZE, _ARROW_PATH]].astype(bool).tobytes()
        key = facts, game.wumpus_alive, game.cave.size, game.rules.pit_probability
        if key not in self._remembered:
            if len(self._remembered) * (3 * len(facts) + 400) > _MAX_REMEMBERED_BYTES:
                self._remembered.clear()
            self._remembered[key] = self._odds()
        return np.concatenate([planes, self._remembered[key]])

    def _odds(self) -> Planes:
        odds, planes = self._wumpus.run().odds(), np.zeros_like(self._planes[:2])
        for plane, chances in zip(planes, (odds.pit, odds.wumpus), strict=True):
            for (x, y), chance in chances.items():
                plane[x - 1, y - 1] = chance
        return planes
