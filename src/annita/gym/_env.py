"""One cave at a time."""

from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import InvalidAction, ResetNeeded
from numpy.typing import NDArray

from annita._base.files import StrPath
from annita._core.scene import Scene
from annita._views.terminal import world_text
from annita.errors import InputError, one_of
from annita.gym._caves import CaveSource, as_cave
from annita.walk import ACTIONS, Action, Cave, Game, Rules, RuleSet, Run, Size, replay
from annita.walk._game import PERCEPTS
from annita.walk._story import WalkTrail

Observation = NDArray[np.int8]

_OBSERVATIONS = {percept: np.array(percept, dtype=np.int8) for percept in PERCEPTS}
_ACTIONS = dict(enumerate(ACTIONS))


class WumpusEnv(gymnasium.Env[Observation, int]):
    """The walking game under `rules`, in random caves of `size` or always in `cave`.

    An observation is the percept: stench, breeze, glitter, bump, scream. An action is a place in
    `annita.walk.ACTIONS`. The rewards of an episode add up to its score. It is terminated by a
    climb or a death, and truncated at the rules' limit; `info` then has `outcome` and `score`.
    The `options` of `reset` may give one episode its own "cave" and "rules".
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | RuleSet = "textbook",
        size: Size | None = None,
        cave: Cave | StrPath | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            one_of(render_mode, tuple(self.metadata["render_modes"]), "render mode")
        self.render_mode = render_mode
        self._source = CaveSource(rules, size, cave)
        self.rules = self._source.rules
        self.extent = self._source.extent
        self.observation_space = spaces.MultiBinary(5)
        self.action_space = cast("spaces.Space[int]", spaces.Discrete(len(ACTIONS)))
        self._game: Game | None = None
        self._actions: list[Action] = []

    @property
    def game(self) -> Game:
        """The episode's game. It holds the cave, which is no part of an observation."""
        if self._game is None:
            raise ResetNeeded("call reset() first")
        return self._game

    def run(self) -> Run:
        """The episode so far, to explain or to draw."""
        return replay(self.game.cave, self._actions, rules=self.game.rules, name="the learner")

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        options = options or {}
        if "cave" in options:
            cave = self._must_fit(as_cave(options["cave"]))
        else:
            cave = self._source.draw(self.np_random)
        self._game, self._actions = Game(cave, options.get("rules", self.rules)), []
        return _OBSERVATIONS[self._game.percept].copy(), {}

    def _must_fit(self, cave: Cave) -> Cave:
        if cave.width > self.extent[0] or cave.height > self.extent[1]:
            raise InputError(
                "the cave is larger than this environment's {}x{}".format(*self.extent)
            )
        return cave

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._game
        if game is None or game.outcome != "unfinished":
            raise ResetNeeded("no episode is under way; call reset()")
        try:
            name = _ACTIONS[action.__index__()]
        except (AttributeError, KeyError, TypeError):
            raise InvalidAction(
                f"an action is a whole number from 0 to 5, not {action!r}"
            ) from None
        reward = float(game.act(name))
        self._actions.append(name)
        observation, outcome = _OBSERVATIONS[game.percept].copy(), game.outcome
        if outcome == "unfinished":
            return observation, reward, False, False, {}
        info = {"outcome": outcome, "score": game.score}
        return observation, reward, outcome != "limit", outcome == "limit", info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        trail = WalkTrail(Game(self.game.cave, self.game.rules))
        for action in self._actions:
            trail.take(action)
        scene = Scene(self.game.cave._depiction_(), trail)
        if self.render_mode == "ansi":
            return world_text(scene) + "\n"
        from annita._views.pixels import board_image

        return np.array(board_image(scene, *self.extent))


def wumpus_under(env: gymnasium.Env[Any, Any]) -> WumpusEnv:
    inner = getattr(env, "unwrapped", None)
    if not isinstance(inner, WumpusEnv):
        raise TypeError("expected an environment made from annita/Wumpus-v0")
    return inner
