"""Letting an agent play caves. The physics runs here, so the agent gets nothing but percepts."""

import linecache
import random
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from annita._base.parallel import raise_if_stopped
from annita._base.text import counted
from annita._engine import passing_name
from annita._sandbox.hosting import NEW_OUTPUT, Trouble, message_of, stack_of
from annita._sandbox.process import Gone, Late, Process
from annita.errors import SetupError
from annita.walk._agents.agent import (
    Agent,
    Failure,
    FailureKind,
    OwnObject,
    SeesTheCave,
    command_of,
)
from annita.walk._agents.forms import PROLOG_FORMS
from annita.walk._agents.host import Plain
from annita.walk._cave import Cave
from annita.walk._game import ACTIONS, LETTERS, PERCEPTS, Action, Game, Outcome, Percept
from annita.walk._rules import Rules

_PERCEPT_LINES = {percept: b"percept %d %d %d %d %d\n" % percept for percept in PERCEPTS}
_ACTION_LINES = {f"action {action}".encode(): action for action in ACTIONS}
_LETTERS = {action: letter for letter, action in LETTERS.items()}
# A print without a newline may stand before the answer.
_ANSWER = re.compile(rb"(?:^action +(\S+)|action +(%s))\s*$" % "|".join(ACTIONS).encode())

_POLICY_HINT = " A policy from Gymnasium plays as annita.gym.PolicyAgent(policy, env)."

_EXTRA_SECONDS_TO_LOAD = 2
_PATIENT_HANGS = 2


class Play(NamedTuple):
    """One cave: the `actions` of each try as letters, the mean `score` and the first `outcome`.

    With a `failure` the outcome is "error", and the whole cave scores as a death at that point.
    """

    actions: tuple[str, ...]
    score: float
    outcome: Outcome
    failure: Failure | None = None


class _Failed(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class _Seat(Protocol):
    """An agent as the referee meets it. Any of these may raise _Failed."""

    # How often a failure has cost it its process.
    lost_processes: int
    # What its process has been charged in all, as for the time limit.
    seconds: float

    def enter_cave(self, cave: Cave, rules: Rules, luck: int) -> None: ...
    def start(self) -> None: ...
    def choose(self, percept: Percept) -> Action: ...
    def end(self, score: int) -> None: ...
    def close(self) -> None: ...


@dataclass(frozen=True)
class Referee:
    """Call it with a cave, and the `luck` that seeds the agent's random numbers there."""

    seat: _Seat
    rules: Rules

    def __call__(self, cave: Cave, luck: int) -> Play:
        return _play(self.seat, self.rules, cave, luck)


@contextmanager
def seated(
    agent: Agent | OwnObject,
    rules: Rules,
    caves: Iterable[Cave] = (),
    *,
    prints: list[str] | None = None,
) -> Iterator[Referee]:
    """The agent cannot read the files that `caves` came from.

    What a file prints before each of its actions is added to `prints`.
    """
    seat: _Seat
    if isinstance(agent, Agent):
        withheld = (*agent.withheld, *_files_of(caves, agent))
        seat = (
            SubprocessAgent(agent, withheld)
            if prints is None
            else _Watched(agent, withheld, prints)
        )
    else:
        seat = InProcessAgent(agent)
    with closing(seat):
        yield Referee(seat, rules)


def _files_of(caves: Iterable[Cave], agent: Agent) -> set[Path]:
    """Their folders, where that leaves the agent its own: there may be thousands of files."""
    names = {cave.name for cave in caves if cave.name and not cave.name.startswith("seed ")}
    hidden: set[Path] = set()
    for folder in {name.rpartition("/")[0] + "/" * ("/" in name) for name in names}:
        place = Path(folder).resolve()
        if agent.path.is_relative_to(place):
            hidden.update(Path(name).resolve() for name in names if name.startswith(folder))
        elif place.is_relative_to(agent.folder) or place.is_relative_to(agent.path.parent):
            hidden.add(place)
    return {path for path in hidden if not agent.path.is_relative_to(path)}


def _play(seat: _Seat, rules: Rules, cave: Cave, luck: int) -> Play:
    raise_if_stopped()
    tries: list[str] = []
    games, letters = [Game(cave, rules)], list[str]()
    try:
        seat.enter_cave(cave, rules, luck)
        while True:
            game = games[-1]
            seat.start()
            while game.outcome == "unfinished":
                action = seat.choose(game.percept)
                game.act(action)
                letters.append(_LETTERS[action])
            seat.end(game.score)
            tries.append("".join(letters))
            if len(tries) == rules.tries:
                break
            games, letters = [*games, Game(cave, rules)], []
    except _Failed as failed:
        game, failure = games[-1], failed.failure
        if tries:
            failure = replace(failure, message=f"In try {len(games)}: {failure.message}")
        score = game.score - rules.gold_reward * (game.outcome == "gold")
        score -= rules.death_cost * (game.outcome != "died")
        return Play((*tries, "".join(letters)), score, "error", failure)
    total = sum(game.score for game in games)
    return Play(tuple(tries), total / len(games) if games[1:] else total, games[0].outcome)


class InProcessAgent:
    """The caller's own object. Its `random` is seeded, and the caller's state put back after."""

    lost_processes, seconds = 0, 0.0

    def __init__(self, own: OwnObject) -> None:
        self._own = own
        self._random_state = random.getstate()

    def enter_cave(self, cave: Cave, rules: Rules, luck: int) -> None:
        random.seed(luck)
        if isinstance(self._own.agent, SeesTheCave):
            self._own.agent._enter(cave, rules)
        self._agent = Plain(self._own.agent)

    def start(self) -> None:
        self._guarded(self._agent.start)

    def choose(self, percept: Percept) -> Action:
        answer = self._guarded(self._agent.choose, percept)
        if (name := self._agent.action_name(answer)) is None:
            hint = _POLICY_HINT if hasattr(answer, "__index__") else ""
            raise _Failed(Failure("illegal-action", self._agent.refusal(answer) + hint))
        return cast(Action, name)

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
            raise _Failed(Failure("error", message_of(error), *place, source)) from None


class SubprocessAgent:
    """An agent in its own process, which is started again when it has hung or ended."""

    _is_watched = False

    def __init__(self, agent: Agent, withheld: Iterable[Path]) -> None:
        self._agent, self._withheld = agent, withheld
        self._is_hosted = agent.form != "program"
        self._process: Process
        self._running = ExitStack()
        self._is_running = self._answers_end = self._is_used = False
        self._load_failure: Failure | None = None
        self._unsent = self._opening = b""
        self._hangs, self._slowest = 0, 0.0
        self.lost_processes, self.seconds = 0, 0.0

    def enter_cave(self, cave: Cave, rules: Rules, luck: int) -> None:
        if self._load_failure:
            raise _Failed(self._load_failure)
        self._is_used = self._is_running
        if not self._is_running:
            self._launch()
        self._opening = b"cave %d %d\n" % (luck, rules.tries)
        self._unsent += self._opening
        if not self._is_hosted:
            self._process.keep_output(NEW_OUTPUT.encode())

    def _launch(self) -> None:
        agent = self._agent
        self._process = Process(
            command_of(agent, is_watched=self._is_watched),
            file=agent.path,
            folder=agent.folder,
            withheld=self._withheld,
            confine=agent.confine,
        )
        self._running.enter_context(self._process)
        self._is_running, self._unsent = True, b""
        if not self._is_hosted:
            return
        if agent.form in PROLOG_FORMS:
            name = self._running.enter_context(passing_name(agent.path))
            self._process.send(name.encode().hex().encode() + b"\n")
        self._allow(agent.time_limit + _EXTRA_SECONDS_TO_LOAD)
        try:
            self._answers_end = self._answer(self._receive(), b"ready") == b"ready done"
        except _Failed as failed:
            self.close()
            self._load_failure = replace(failed.failure, kind="load-error")
            raise _Failed(self._load_failure) from None

    def _allow(self, seconds: float) -> None:
        self._allowed = seconds
        self._process.allow(seconds)

    def start(self) -> None:
        """An agent that keeps hanging would hold up the class, so then we wait less long."""
        limit = self._agent.time_limit
        if self._hangs >= _PATIENT_HANGS:
            limit = min(limit, max(limit / 10, 10 * self._slowest, 0.2))
        self._allow(limit)

    def choose(self, percept: Percept) -> Action:
        self._process.send(self._unsent + _PERCEPT_LINES[percept])
        opening, self._unsent = self._unsent and self._opening, b""
        try:
            line = self._process.receive()
            while (action := _ACTION_LINES.get(line) or self._action_in(line)) is None:
                line = self._process.receive()
        except (Late, Gone) as stop:
            if opening and self._is_used and isinstance(stop, Gone) and not self._is_hosted:
                return self._choose_anew(opening, percept)
            raise self._stopped(stop) from None
        return action

    def _choose_anew(self, opening: bytes, percept: Percept) -> Action:
        """A program may end after each cave."""
        self.close()
        self._launch()
        self._unsent, self._is_used = opening, False
        self.start()
        return SubprocessAgent.choose(self, percept)

    def _action_in(self, line: bytes) -> Action | None:
        if self._is_hosted:
            self._answer(line, b"action")
        if (found := _ANSWER.search(line[-200:])) is None:
            self._process.keep_output(line + b"\n")
            return None
        name = (found[1] or found[2]).decode(errors="replace")
        if name not in ACTIONS:
            said = f"It answered {name[:40]!r}, which is no action: use {', '.join(ACTIONS)}."
            raise self._fatal(Trouble("illegal-action", said))
        return name

    def end(self, score: int) -> None:
        self._unsent, self._opening = b"end %d\n" % score, b""
        if self._answers_end:
            self._process.send(self._unsent)
            self._unsent = b""
            self._answer(self._receive(), b"done")
        self._slowest = max(self._slowest, self._process.seconds)
        self.seconds += self._process.seconds

    def close(self) -> None:
        self._is_running = False
        self._running.close()

    def _receive(self) -> bytes:
        try:
            return self._process.receive()
        except (Late, Gone) as stop:
            raise self._stopped(stop) from None

    def _answer(self, line: bytes, expected: bytes) -> bytes:
        if line.startswith(expected):
            return line
        if trouble := Trouble.parse(line):
            raise self._failed(trouble)
        raise self._stopped(Gone("wrote to the pipe that carries its actions"))

    def _stopped(self, stop: Late | Gone) -> _Failed:
        trouble = Trouble("error", f"Its process {stop}.")
        if isinstance(stop, Late):
            self._hangs += 1
            said = f"It gave no answer in the time limit of {self._agent.time_limit:g} s."
            if self._allowed < self._agent.time_limit:
                said = f"It hung again, as in {counted(_PATIENT_HANGS, 'earlier cave')}."
            place = self._process.whereabouts() if self._is_hosted else None
            trouble = (place or trouble)._replace(kind="timeout", message=said)
        return self._fatal(trouble)

    def _fatal(self, trouble: Trouble) -> _Failed:
        self.lost_processes += 1
        try:
            return self._failed(trouble)
        finally:
            self.close()

    def _failed(self, trouble: Trouble) -> _Failed:
        kind, message, file, line, function, source = trouble
        self.seconds += self._process.seconds
        if kind == "setup" and shutil.disk_usage(self._process.scratch).free < 1 << 20:
            raise SetupError(f"{message}; make room there, or set TMPDIR to another folder")
        known = cast(FailureKind, kind if kind in ("timeout", "illegal-action") else "error")
        place = file or self._agent.path.name, line or None, function or None
        return _Failed(Failure(known, message, *place, source, self._process.output()))


class _Watched(SubprocessAgent):
    """Its prints come before its answer, so they are in the pipe once that is."""

    _is_watched = True

    def __init__(self, agent: Agent, withheld: Iterable[Path], prints: list[str]) -> None:
        super().__init__(agent, withheld)
        self._prints = prints

    def choose(self, percept: Percept) -> Action:
        action = super().choose(percept)
        self._prints.append(self._process.output())
        self._process.keep_output(NEW_OUTPUT.encode())
        return action
