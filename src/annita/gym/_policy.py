"""A trained policy as a walking agent."""

from collections.abc import Callable
from typing import Any

import gymnasium

from annita.gym._env import wumpus_under
from annita.walk import Action, Cave, Percept, Rules
from annita.walk._agents.agent import SeesTheCave


class PolicyAgent(SeesTheCave):
    """Lets `policy(observation) -> action` play in `walk`, `tournament` and `audit_agent`.

    `env` plays each cave alongside, under the rules of the game at hand, so the policy observes
    through the same wrappers as in its training. This ends any episode that `env` was in.
    """

    def __init__(
        self,
        policy: Callable[[Any], Any],
        env: gymnasium.Env[Any, Any],
        *,
        name: str | None = None,
    ) -> None:
        if not callable(policy):
            raise TypeError(f"a policy is a function of the observation, not {policy!r:.60}")
        self.name = name or getattr(policy, "__name__", type(policy).__name__)
        self._policy, self._env, self._wumpus = policy, env, wumpus_under(env)

    def _enter(self, cave: Cave, rules: Rules) -> None:
        self._options = {"cave": self._wumpus._must_fit(cave), "rules": rules}

    def start(self) -> None:
        self._observation, _ = self._env.reset(options=self._options)
        self._taken = 0

    def act(self, percept: Percept) -> Action:
        """One step of a wrapper may be several actions of the robot."""
        if self._taken == len(self._wumpus._actions):
            self._observation, *_ = self._env.step(self._policy(self._observation))
        self._taken += 1
        return self._wumpus._actions[self._taken - 1]
