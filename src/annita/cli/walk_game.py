"""A person's walk: what each key does, and what is said afterwards."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import click

from annita._base.screen import printable
from annita._base.text import counted, sentence_case, without_invisible
from annita._core.scene import Scene
from annita._views.terminal import readings_text
from annita.cli.output import prose
from annita.draw import board_text
from annita.walk import ACTIONS, STRATEGIES, Action, Cave, Game, Rules, Run, replay, walk
from annita.walk._cave import board_of
from annita.walk._game import LETTERS
from annita.walk._story import WalkTrail

_HELP = """\
  f or Up      go forward         g   grab the gold     h   ask for a hint
  l or Left    turn left          s   shoot ahead       w   ask if the cell ahead is safe
  r or Right   turn right         c   climb out         ?   show this list      q   quit"""
_ARROW_KEYS = {
    prefix + code: key
    for prefix, codes in (("\x1b[", "ADC"), ("\x1bO", "ADC"), ("\xe0", "HKM"), ("\0", "HKM"))
    for code, key in zip(codes, "flr", strict=True)
}
_WORDS = (*ACTIONS, "hint", "why", "quit")


class WalkGame:
    def __init__(self, cave: Cave, rules: Rules) -> None:
        self._game = Game(cave, rules)
        self._trail = WalkTrail(self._game)
        self._actions: list[Action] = []
        self.is_over = False
        # The board shows no more of the size than the robot knows.
        self._walls = list(cave.size) if rules.prior == "told" else [0, 0]

    def run(self, *further: Action) -> Run:
        return replay(self._game.cave, [*self._actions, *further], rules=self._game.rules)

    def opening(self) -> str:
        rules = self._game.rules
        extent = "{}x{} cave".format(*self._walls) if all(self._walls) else "cave of unknown size"
        welcome = (
            f"Find the gold in a {extent}, and climb out with it at (1,1) for {rules.gold_reward} "
            f"points. An action costs {rules.action_cost}, your one shot {rules.shot_cost}, and a "
            f"pit or the live wumpus {rules.death_cost}. Beside a pit there is a breeze, beside "
            "the wumpus a stench, and on the gold glitter."
        )
        start = prose(self.run()._depiction_().opening)
        return f"{prose(welcome)}\n\n{_HELP}\n\n{start}\n\n{self._board()}"

    def answer(self, key: str) -> str:
        """A key that is not understood is explained, and is never an action."""
        if key.upper() in LETTERS:
            return self._act(LETTERS[key.upper()])
        if key == "h":
            return prose(f"Hint: {self.run().hint()}")
        if key == "w":
            reason = self.run("forward").steps[-1].reason
            return prose(reason.text if reason.kind != "own" else "A step ahead risks nothing.")
        if key == "?":
            return _HELP
        self.is_over = key == "q"
        return (
            "" if self.is_over else f"{printable(repr(key[:20]))} does nothing; ? lists the keys."
        )

    def _act(self, action: Action) -> str:
        game = self._game
        self._trail.take(action)
        self._actions.append(action)
        self.is_over = game.outcome != "unfinished"
        if game.percept.bump and game.heading in ("right", "up"):
            axis = game.heading == "up"
            self._walls[axis] = game.cell[axis]
        result = f"{sentence_case(action)}. {self.run().steps[-1].result}"
        return result if self.is_over else f"{result}\n\n{self._board()}"

    def _board(self) -> str:
        furthest = map(max, zip(*self._trail.readings, strict=True))
        sides = (wall or far + 1 for wall, far in zip(self._walls, furthest, strict=True))
        cave = replace(self._game.cave._depiction_(), board=board_of(*sides))
        return readings_text(Scene(cave, self._trail))


def pressed_keys() -> Iterator[str]:
    """Single keys from a terminal; from a pipe, letters and the names of actions."""
    if sys.stdin is None:
        return
    if not sys.stdin.isatty():
        for line in sys.stdin:
            yield from _keys_in(line)
        return
    try:
        while True:
            pressed = click.getchar()
            for sequence, key in _ARROW_KEYS.items():
                pressed = pressed.replace(sequence, key)
            # The letters in another key's code must not pass for actions.
            if not pressed.startswith(("\x1b", "\xe0", "\0")):
                yield from "".join(pressed.partition("\x1b")[0].lower().split())
    except EOFError:
        return


def _keys_in(line: str) -> Iterator[str]:
    for word in without_invisible(line).lower().replace(",", " ").split():
        if word in _WORDS:
            yield word[0]
        elif set(word) <= set("flrgschwq?"):
            yield from word
        else:
            yield "?" if word == "help" else word


def walk_debrief(run: Run) -> str:
    parts = [f"The robot {run._depiction_().outcome()}", board_text(run)]
    parts += "\n".join(_guesses(run)), "\n".join(_rivals(run))
    return "\n" + "\n\n".join(filter(None, parts))


def _guesses(run: Run) -> Iterator[str]:
    kinds = [step.reason.kind for step in run.steps]
    if "guess" in kinds:
        yield f"Guesses: {kinds.count('guess')} of your {counted(len(kinds), 'action')}."
    elif "safe_step" in kinds:
        yield "No guesses: every cell that you entered was proved safe."
    for number, step in enumerate(run.steps, 1):
        if step.reason.kind == "guess":
            yield prose(f"action {number}: {step.reason}", "  ")


def _rivals(run: Run) -> Iterator[str]:
    yield "The agents in this cave:"
    for name in STRATEGIES:
        yield f"  {name:<9} {walk(run.cave, name, rules=run.rules)._depiction_().outcome()}"
