"""The caller's own function, class or object as an agent."""

import linecache
import random
from collections.abc import Callable
from pathlib import Path
from typing import cast

from annita._sandbox.session import Breakdown
from annita._sandbox.submission import message_of, stack_of
from annita.walk._agents.adapters import Plain
from annita.walk._agents.agent import OwnObject, SeesTheCave
from annita.walk._cave import Cave
from annita.walk._game import Move, Percept
from annita.walk._rules import Rules

_POLICY_HINT = " A policy from Gymnasium plays as annita.gym.PolicyAgent(policy, env)."


class InProcessAgent:
    """Its `random` is seeded, and the caller's state put back after."""

    def __init__(self, own: OwnObject, ignores_illegal: bool) -> None:
        self._own, self._ignores_illegal = own, ignores_illegal
        self._random_state = random.getstate()

    def enter_cave(self, cave: Cave, rules: Rules, luck: int) -> None:
        random.seed(luck)
        if isinstance(self._own.agent, SeesTheCave):
            self._own.agent._enter(cave, rules)
        self._agent = Plain(self._own.agent)

    def start(self) -> None:
        self._guarded(self._agent.start)

    def choose(self, percept: Percept) -> Move:
        answer = self._guarded(self._agent.choose, percept)
        if (name := self._agent.action_name(answer)) is None and not self._ignores_illegal:
            hint = _POLICY_HINT if hasattr(answer, "__index__") else ""
            raise Breakdown("illegal-action", self._agent.refusal(answer) + hint)
        return cast(Move, name or "lost-turn")

    def end(self, score: int) -> None:
        self._guarded(self._agent.end, score)

    def close(self) -> None:
        random.setstate(self._random_state)

    @staticmethod
    def _guarded(function: Callable[..., object], *arguments: object) -> object:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            code, line = stack_of(error.__traceback__)[-1]
            place = Path(code.co_filename).name, line, code.co_name
            source = linecache.getline(code.co_filename, line).strip()
            raise Breakdown("error", message_of(error), *place, source) from None
