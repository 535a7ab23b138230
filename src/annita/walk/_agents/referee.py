"""Letting an agent play caves. The physics runs here, so the agent gets nothing but percepts."""

import math
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, cast, get_args

from annita._base.parallel import raise_if_stopped
from annita._sandbox.patience import Patience
from annita._sandbox.session import Breakdown
from annita.walk._agents.agent import Agent, Failure, FailureKind, OwnObject
from annita.walk._agents.in_process import InProcessAgent
from annita.walk._agents.in_subprocess import SubprocessAgent
from annita.walk._cave import Cave
from annita.walk._game import MOVE_LETTERS, Game, Outcome
from annita.walk._rules import Rules

_HANGS_BEFORE_HURRY = 2
# Both have the same methods, any of which may raise Breakdown.
_Player = InProcessAgent | SubprocessAgent


class Play(NamedTuple):
    """One cave: the `actions` of each try as letters, the mean `score` and the first `outcome`.

    With a `failure` the outcome is "error", and the whole cave scores as a death at that point.
    """

    actions: tuple[str, ...]
    score: float
    outcome: Outcome
    failure: Failure | None = None


@dataclass(frozen=True)
class Referee:
    """Call it with a cave, and the `luck` that seeds the agent's random numbers there."""

    player: _Player
    rules: Rules
    patience: Patience

    def __call__(self, cave: Cave, luck: int) -> Play:
        raise_if_stopped()
        player, rules = self.player, self.rules
        tries: list[str] = []
        games, letters = [Game(cave, rules)], list[str]()
        try:
            player.enter_cave(cave, rules, luck)
            while True:
                game = games[-1]
                player.start()
                while game.outcome == "unfinished":
                    action = player.choose(game.percept)
                    game.act(action)
                    letters.append(MOVE_LETTERS[action])
                player.end(game.score)
                tries.append("".join(letters))
                if len(tries) == rules.tries:
                    break
                games, letters = [*games, Game(cave, rules)], []
        except Breakdown as breakdown:
            self.patience.count_play(breakdown)
            game, failure = games[-1], _failure(breakdown, len(games))
            score = game.score - rules.gold_reward * (game.outcome == "gold")
            score -= rules.death_cost * (game.outcome != "died")
            return Play((*tries, "".join(letters)), score, "error", failure)
        self.patience.count_play(None)
        total = sum(game.score for game in games)
        return Play(tuple(tries), total / len(games) if games[1:] else total, games[0].outcome)


@contextmanager
def referee_for(
    agent: Agent | OwnObject,
    rules: Rules,
    caves: Iterable[Cave] = (),
    *,
    prints: list[str] | None = None,
    most_hangs: float = math.inf,
) -> Iterator[Referee]:
    """The agent cannot read the files that `caves` came from.

    What a file prints before each of its actions is added to `prints`.
    """
    limit = agent.time_limit if isinstance(agent, Agent) else math.inf
    patience = Patience(limit, _HANGS_BEFORE_HURRY, most_hangs)
    is_uci = rules.name == "uci"  # its simulator lets an illegal action pass
    player: _Player
    if isinstance(agent, Agent):
        withheld = (*agent.withheld, *_files_of(caves, agent))
        player = SubprocessAgent(agent, withheld, patience, prints, is_uci or agent.ignore_illegal)
    else:
        player = InProcessAgent(agent, is_uci)
    with closing(player):
        yield Referee(player, rules, patience)


def _files_of(caves: Iterable[Cave], agent: Agent) -> set[Path]:
    """The paths that hide the caves' files from the agent.

    There may be thousands, so a whole folder is hidden unless the agent is in it.
    """
    names = {cave.name for cave in caves if cave.name and not cave.name.startswith("seed ")}
    hidden: set[Path] = set()
    for folder in set(map(os.path.dirname, names)):
        place = Path(folder).resolve()
        if agent.path.is_relative_to(place):
            hidden.update(Path(name).resolve() for name in names if name.startswith(folder))
        elif place.is_relative_to(agent.folder) or place.is_relative_to(agent.path.parent):
            hidden.add(place)
    return {path for path in hidden if not agent.path.is_relative_to(path)}


def _failure(breakdown: Breakdown, tries: int) -> Failure:
    kind = breakdown.kind if breakdown.kind in get_args(FailureKind) else "error"
    message = f"In try {tries}: {breakdown.message}" if tries > 1 else breakdown.message
    place = breakdown.file or None, breakdown.line or None, breakdown.function or None
    return Failure(cast(FailureKind, kind), message, *place, breakdown.source, breakdown.output)
