"""A person's game: what each typed line does, and what is said afterwards."""

import difflib
import re
import unicodedata
from collections.abc import Iterator

from annita._base.text import counted, sentence_case, without_invisible
from annita._core.scene import Scene
from annita._views.terminal import readings_text, surroundings_text
from annita.cli.options import parse_cell
from annita.cli.output import prose
from annita.draw import board_text
from annita.errors import InputError
from annita.wumpus import STRATEGIES, Action, Cell, Grid, Run, World, replay, search
from annita.wumpus._steps import move_name
from annita.wumpus._story import extend_trail, first_trail, step_result

_HELP = """\
  2,1         query the cell in row 2, column 1
  shoot 2,1   shoot your one arrow at it
  why 2,1     ask why it is safe, or why not
  hint        ask what an agent would do
  board       show the board again
  help        show this list
  quit        stop and see the world"""
_RULES = (
    "Query any cell you like, but a pit or the live wumpus ends the game. "
    "Beside a pit there is a breeze, beside the wumpus a stench, and on the gold glitter."
)
_CELL_COMMANDS = ("query", "shoot", "why")
_COMMANDS = (*_CELL_COMMANDS, "hint", "board", "help", "quit")
_ALIASES = {
    "s": "shoot",
    "w": "why",
    "h": "hint",
    "b": "board",
    "?": "help",
    "exit": "quit",
    "stop": "quit",
}
_GAMBLES = ("gamble", "covering_shot")


class Game(Grid):
    def __init__(self, world: World, pit_probability: float) -> None:
        super().__init__(world, pit_probability=pit_probability)
        self._trail = first_trail(world.size)
        self._scene = Scene(world._depiction_(), self._trail)
        self.is_over = False

    def run(self) -> Run:
        """Without faults: a person need not keep to the exercise's method."""
        return replay(self.world, self._steps, pit_probability=self._start.pit_probability)

    def opening(self) -> str:
        extent = self._scene.cave.board.extent()
        welcome = prose(f"Find the gold in a hidden {extent} world. {_RULES}")
        return f"{welcome}\n\n{_HELP}\n\n{readings_text(self._scene)}"

    def answer(self, line: str) -> str:
        """A line that is not understood is explained, and is never a move."""
        try:
            return self._obey(*_parse(line))
        except InputError as error:
            return prose(f"{sentence_case(error.cause)}.")

    def _obey(self, command: str, cell: Cell | None) -> str:
        if cell is not None and command == "why":
            return self._why(cell)
        if cell is not None:
            return self._act("shoot" if command == "shoot" else "query", cell)
        if command == "hint":
            return self._hint()
        if command == "board":
            return readings_text(self._scene)
        if command == "help":
            return f"{prose(_RULES)}\n\n{_HELP}"
        self.is_over = command == "quit"
        return ""

    def _act(self, action: Action, cell: Cell) -> str:
        step = self._move(action, cell)
        assert step is not None
        if action == "shoot" and not step.succeeded:
            return self._steps.pop().reason.text  # a second shot is no move
        extend_trail(self._trail, step)
        result = step_result(step)
        if action == "shoot":
            return prose(f"{result} You are not told whether it hit.")
        self.is_over = not step.succeeded or "glitter" in step.readings
        return result if self.is_over else f"{result}\n\n{readings_text(self._scene)}"

    def _why(self, cell: Cell) -> str:
        safety = self.run().why(cell)
        if safety.counter_world is None:
            return prose(safety.text)
        lead = prose(f"{safety.text} For all you know, the world is this one:")
        return f"{lead}\n\n{surroundings_text(safety.counter_world._depiction_(), cell)}"

    def _hint(self) -> str:
        hint = self.run().hint()
        if hint is None:
            return prose("No cell is left that you could survive. Type quit to see the world.")
        return prose(str(hint))


def debrief(run: Run) -> str:
    parts = [f"You {run._depiction_().outcome()}", board_text(run)]
    parts += "\n".join(_guesses(run)), "\n".join(_rivals(run))
    return "\n" + "\n\n".join(filter(None, parts))


def _guesses(run: Run) -> Iterator[str]:
    queries = [index for index, step in enumerate(run.steps) if step.action == "query"]
    guesses = [index for index in queries if run.steps[index].reason.kind == "guess"]
    if guesses:
        yield f"Guesses: {len(guesses)} of your {counted(len(run.steps), 'step')}."
    elif queries:
        yield "No guesses: every cell that you queried was proved safe."
    for index in guesses:
        better = run.hint(after=index)
        if better is None or better.reason.kind in _GAMBLES:
            remark = "There was no safe move."
        else:
            remark = f"A safe move was to {move_name(better.action, better.cell)}."
        yield prose(f"step {index + 1}: {run.steps[index].reason} {remark}", "  ")


def _rivals(run: Run) -> Iterator[str]:
    yield "The agents in this world:"
    rivals = {
        name: search(run.world, name, pit_probability=run.pit_probability) for name in STRATEGIES
    }
    for name, rival in rivals.items():
        yield f"  {name:<9} {rival._depiction_().outcome()}"
    if verdict := rivals["complete"].verdict:
        yield prose(verdict.text)


def _parse(line: str) -> tuple[str, Cell | None]:
    """The command in `line`, or "" if it is blank, and its cell."""
    text = without_invisible(unicodedata.normalize("NFKC", line)).strip().lower()
    if not text:
        return "", None
    word, rest = re.findall(r"^(\?|[^\W\d_]*)\s*(?:at\b)?(.*)", text, re.DOTALL)[0]
    rest = rest.rstrip(".?!")
    command = _ALIASES.get(word, word)
    if word in ("", "q"):
        command = "quit" if word and not rest else "query"
    if command not in _COMMANDS:
        raise InputError(_not_a_command(word))
    if command not in _CELL_COMMANDS:
        if rest:
            raise InputError(f"type {command} by itself")
        return command, None
    cell = parse_cell(rest)
    if cell is None:
        example = f"{command} 2,1" if word else "2,1, or type help"
        raise InputError(f"give a row and a column, as in {example}")
    return command, cell


def _not_a_command(word: str) -> str:
    near = difflib.get_close_matches(word[:20], _COMMANDS, n=1)
    advice = f"perhaps you meant {near[0]}" if near else "type help for the list"
    return f'there is no command "{word[:20]}"; {advice}'
