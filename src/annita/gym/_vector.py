"""Many caves at once, in NumPy. A test holds it to `Game`, action for action."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import InvalidAction, ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from annita._base.files import StrPath
from annita._core.arguments import whole_number
from annita.errors import InputError
from annita.gym._caves import CaveSource
from annita.walk import ACTIONS, HEADINGS, Cave, Rules, RuleSet, Size
from annita.walk._cave import trusted_cave
from annita.walk._game import OFFSETS, PERCEPTS

Array = NDArray[Any]

# The first five are a place in PERCEPTS. Of a cell, the bump's bit says that it is a wall.
_STENCH, _BREEZE, _GOLD, _WALL, _SCREAM, _PIT, _LIVE_WUMPUS = 16, 8, 4, 2, 1, 32, 64
_OBSERVATIONS = np.array(PERCEPTS, dtype=np.int8)
_FORWARD, _LEFT, _RIGHT, _GRAB, _SHOOT, _CLIMB = range(len(ACTIONS))
_QUARTER_TURNS = np.array([0, 1, 3, 0, 0, 0])
_DIRECTIONS = np.array([OFFSETS[heading] for heading in HEADINGS])
_MAX_CELLS = 10**9


class WumpusVectorEnv(VectorEnv[Array, Array, Array]):
    """`num_envs` of `WumpusEnv`. After an episode ends, its next step starts another.

    Each cave is a row of flags with walls around it, and a robot is a place in all those rows.
    """

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | RuleSet = "textbook",
        size: Size | None = None,
        cave: Cave | StrPath | None = None,
        render_mode: None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError('to render many caves, make them with vectorization_mode="sync"')
        self._source = CaveSource(rules, size, cave)
        self.rules = self._source.rules
        self._max_steps = max_episode_steps
        if max_episode_steps is not None and whole_number(max_episode_steps, "the limit") < 1:
            raise InputError("max_episode_steps must be at least 1")
        self._shape = self._source.extent[0] + 2, self._source.extent[1] + 2
        area, stride = self._shape[0] * self._shape[1], self._shape[1]
        self.num_envs = count = whole_number(num_envs, "the number of environments")
        if not 1 <= count <= _MAX_CELLS // area:
            raise InputError(f"the number of environments must be from 1 to {_MAX_CELLS // area:,}")
        self.single_observation_space = spaces.MultiBinary(5)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        self._offsets = _DIRECTIONS @ (stride, 1)
        self._floors = np.zeros((count, *self._shape), dtype=np.uint8)
        self._start = np.arange(count) * area + stride + 1
        self._place, self._lair = self._start.copy(), self._start.copy()
        self._heading, self._score, self._actions = np.zeros((3, count), dtype=np.int64)
        # Each row has a size, a wumpus and a gold.
        self._things = np.zeros((count, 6), dtype=np.intp)
        self._stock: tuple[Array, Array] = self._floors[:0], self._things[:0]
        self._has_arrow, self._has_gold = np.zeros((2, count), dtype=bool)
        self._ended: Array | None = None
        self._sounds = np.zeros(count, dtype=np.uint8)
        # These environments were given a seed of their own.
        self._generators: dict[int, np.random.Generator] = {}

    def cave(self, index: int) -> Cave:
        """The cave that environment `index` is in."""
        if self._ended is None:
            raise ResetNeeded("call reset() first")
        (width, height), wumpus, gold = map(tuple, self._things[index].reshape(3, 2).tolist())
        pits = frozenset((int(x), int(y)) for x, y in np.argwhere(self._floors[index] & _PIT))
        return trusted_cave(width, height, wumpus, gold, pits)

    def reset(
        self,
        *,
        seed: int | Iterable[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """With a list of seeds, each plays the caves of a `WumpusEnv` that has its seed."""
        if set(options or ()) - {"reset_mask"}:
            raise InputError('options other than reset_mask need vectorization_mode="sync"')
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, dtype=bool)))
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise InputError(f"reset_mask must be {self.num_envs} booleans")
        if self._ended is None and not mask.all():
            raise ResetNeeded("reset all environments first")
        if isinstance(seed, Iterable):
            if len(seeds := list(seed)) != self.num_envs:
                raise InputError(f"expected {self.num_envs} seeds, not {len(seeds)}")
            given = {n: each for n, each in enumerate(seeds) if mask[n] and each is not None}
            self._generators |= {n: np.random.default_rng(each) for n, each in given.items()}
        elif seed is not None:
            super().reset(seed=seed)
            self._generators = {n: rng for n, rng in self._generators.items() if not mask[n]}
        self._stock = self._floors[:0], self._things[:0]
        self._begin(which := np.flatnonzero(mask))
        self._sounds[which] = 0
        self._ended = which[:0] if self._ended is None else np.setdiff1d(self._ended, which)
        return self._observations(), {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if self._ended is None:
            raise ResetNeeded("call reset() first")
        actions = self._checked(actions)
        rules, floors, ended = self.rules, self._floors.reshape(-1), self._ended
        points = np.full(self.num_envs, -rules.action_cost, dtype=np.int64)

        self._heading = (self._heading + _QUARTER_TURNS.take(actions)) & 3
        ahead = self._place + self._offsets.take(self._heading) * (actions == _FORWARD)
        sounds = floors.take(ahead) & _WALL
        self._place = np.where(sounds, self._place, ahead)
        here = floors.take(self._place)
        died = (here & (_PIT | _LIVE_WUMPUS)) != 0
        points -= died * rules.death_cost

        grabbers = np.flatnonzero((actions == _GRAB) & ((here & _GOLD) != 0))
        self._has_gold[grabbers] = True
        floors[self._place[grabbers]] ^= _GOLD

        shooters = np.flatnonzero((actions == _SHOOT) & self._has_arrow)
        killers = self._shoot(shooters)
        points[shooters] = -rules.shot_cost
        points[killers] += rules.kill_reward
        sounds[killers] = _SCREAM

        climbed = (actions == _CLIMB) & (self._place == self._start)
        points += (climbed & self._has_gold) * rules.gold_reward
        self._score += points
        self._actions += 1
        terminated = died | climbed
        truncated = self._at_limit() & ~terminated
        if self._max_steps is not None:
            truncated |= self._actions >= self._max_steps

        # Those that had ended played on in vain, which is quicker than leaving them out.
        self._begin(ended)
        points[ended] = sounds[ended] = terminated[ended] = truncated[ended] = 0
        self._ended = np.flatnonzero(terminated | truncated)
        self._sounds = sounds
        return self._observations(), points.astype(np.float64), terminated, truncated, {}

    def _observations(self) -> Array:
        return _OBSERVATIONS.take((self._floors.take(self._place) & 31) | self._sounds, axis=0)

    def _checked(self, given: Array) -> Array:
        actions = np.asarray(given)
        is_fit = actions.shape == (self.num_envs,) and actions.dtype.kind in "iu"
        if not (is_fit and actions.min() >= 0 and actions.max() < len(ACTIONS)):
            raise InvalidAction(f"expected {self.num_envs} whole numbers from 0 to 5")
        return actions

    def _shoot(self, shooters: Array) -> Array:
        """Spend the arrows of `shooters`, and give those of them that hit."""
        self._has_arrow[shooters] = False
        stride, place, lair = self._shape[1], self._place[shooters], self._lair[shooters]
        offset = self._offsets.take(self._heading[shooters])
        same_x, same_y = lair // stride == place // stride, (lair - place) % stride == 0
        hits = np.where(abs(offset) == 1, same_x, same_y) & ((lair - place) * offset > 0)
        self._floors.reshape(-1)[lair[hits]] &= 255 - _LIVE_WUMPUS
        killers: Array = shooters[hits]
        return killers

    def _at_limit(self) -> Array:
        spent = np.zeros(self.num_envs, dtype=bool)
        if self.rules.max_actions is not None:
            spent |= self._actions >= self.rules.max_actions
        if self.rules.min_score is not None:
            spent |= self._score < self.rules.min_score
        return spent

    def _begin(self, which: Array) -> None:
        # Drawing a stock for all at once is quicker than drawing a few at each step.
        if len(self._stock[0]) < len(which):
            self._stock = self._furnished(*self._source.draw_many(self.np_random, self.num_envs))
        floors, things = (stock[: len(which)] for stock in self._stock)
        self._stock = self._stock[0][len(which) :], self._stock[1][len(which) :]
        self._floors[which], self._things[which] = floors, things
        if self._generators and (own := [n for n in which.tolist() if n in self._generators]):
            caves = self._source.as_arrays([self._source.draw(self._generators[n]) for n in own])
            self._floors[own], self._things[own] = self._furnished(*caves)
            things = self._things[which]
        self._place[which] = start = self._start[which]
        self._lair[which] = start + (things[:, 2] - 1) * self._shape[1] + things[:, 3] - 1
        self._heading[which] = self._score[which] = self._actions[which] = 0
        self._has_arrow[which], self._has_gold[which] = True, False

    def _furnished(
        self, size: Array, wumpus: Array, gold: Array, pits: Array
    ) -> tuple[Array, Array]:
        count, stride = len(pits), self._shape[1]
        floors = np.zeros((count, *self._shape), dtype=np.uint8)
        floors[:, 1:-1, 1:-1] = pits
        flat = floors.reshape(-1)
        breezy = np.zeros_like(flat)
        for offset in (1, stride):
            breezy[offset:] |= flat[:-offset]
            breezy[:-offset] |= flat[offset:]
        flat *= _PIT
        flat |= breezy * np.uint8(_BREEZE)
        caves = np.arange(count)
        corners = caves * floors[0].size
        lairs = corners + wumpus[0] * stride + wumpus[1]
        flat[lairs[:, None] + self._offsets] |= _STENCH
        flat[lairs] |= _STENCH | _LIVE_WUMPUS
        flat[corners + gold[0] * stride + gold[1]] |= _GOLD
        floors[:, 0] = floors[:, :, 0] = floors[caves, size[0] + 1] = _WALL
        floors[caves, :, size[1] + 1] = _WALL
        return floors, np.vstack([size, wumpus, gold]).T
