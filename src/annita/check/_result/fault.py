"""One fault of a program, and its section of a report."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from annita import walk
from annita._base.notebook import as_printed
from annita._base.screen import one_line
from annita._base.text import counted, place_in_code
from annita._core.scene import Flaw
from annita.check._result.blocks import Board, Output, Section, Text, as_notebook_html, as_text
from annita.check._result.marks import cost_text
from annita.wumpus import Run, World

FaultKind = Literal[
    "unsafe",
    "early-shot",
    "wrong-target",
    "second-shot",
    "gave-up",
    "wrong-answer",
    "error",
    "timeout",
    "load-error",
]
WalkFaultKind = Literal[
    "illegal-action",
    "deadly",
    "gamble",
    "bad-odds",
    "left-early",
    "missed-gold",
    "lost",
    "wasted-shot",
    "unused-arrow",
    "detour",
]

# These messages may quote the student's code or its error, where a backtick is a backtick.
_QUOTING = ("load-error", "error", "wrong-answer", "illegal-action")


@dataclass(frozen=True)
class Fault:
    """One `kind` of fault: a `message` that says what went wrong, and a `hint`.

    `run` is the agent's play in the smallest world found that shows it, shrunk from the suite's
    world `found_in`. `run.steps[step]` is the wrong move; if the fault is in how the search ended,
    `step` is `len(run.steps)`. `knew` words what the agent knew at that point. For "unsafe",
    `counter_world` is a world in which the move kills. `output` is the end of what the agent
    printed. A fault that no one world shows has no run.

    Where it is known, `file` (from the agent's folder), `line` and `predicate` point into the
    agent's code, and `source` is that line. `goal` plays the world when pasted into swipl.

    A fault in a Python function has no run but a `call`, a line to paste into Python, with what
    was `expected` of it and what it `got`.

    A walking agent makes the fault in so many `caves`. Its `cost` is in points a cave, over all
    that were played, with a 95% `cost_interval`. `luck` seeded its random numbers in the `run`,
    which the shell `command` plays again.
    """

    kind: FaultKind | WalkFaultKind
    message: str
    hint: str
    run: Run | walk.Run | None = None
    step: int | None = None
    knew: str = ""
    found_in: str | None = None
    counter_world: World | None = None
    output: str = ""
    line: int | None = None
    file: str | None = None
    predicate: str | None = None
    source: str = ""
    goal: str = ""
    call: str = ""
    expected: str = ""
    got: str = ""
    caves: int | None = None
    cost: float | None = None
    cost_interval: tuple[float, float] | None = None
    luck: int | None = None
    command: str = ""

    @property
    def place(self) -> str:
        """Such as "mine.pl:12, in explore/4", or empty."""
        return place_in_code(self.file, self.line, self.predicate)

    @property
    def world(self) -> World | walk.Cave | None:
        """The smallest world found in which the agent makes this fault."""
        if isinstance(self.run, walk.Run):
            return self.run.cave
        return None if self.run is None else self.run.world

    @property
    def was_fatal(self) -> bool:
        """Whether the wrong move killed the agent, so that its own world shows the danger."""
        run = self.run
        return run is not None and run.outcome == "died" and self.step == len(run.steps) - 1

    @property
    def toll(self) -> str:
        """How often the fault happens and what it costs, in words, or empty."""
        if self.caves is None or self.cost is None or self.cost_interval is None:
            return ""
        often = f"It happened in {counted(self.caves, 'cave')}"
        if self.cost <= 0:
            return f"{often}, where by luck it did not lower the total score."
        low, high = map(cost_text, self.cost_interval)
        return f"{often}, and costs {cost_text(self.cost)} points a cave (95%: {low} to {high})."

    @property
    def example(self) -> str:
        """The `call`, with `expected` and `got` as comments, so that all of it can be pasted."""
        results = {"expected:": self.expected, "got:": self.got}
        comments = (f"# {name:9} {text}" for name, text in results.items() if text)
        return "\n".join([self.call, *comments]) if self.call else ""

    def __str__(self) -> str:
        return as_text([section(self)])

    def _repr_html_(self) -> str:
        return as_notebook_html([section(self)])

    _repr_pretty_ = as_printed


def section(fault: Fault) -> Section:
    when = ""
    if fault.run is not None and fault.step is not None:
        when = f"at step {fault.step + 1}" if fault.step < len(fault.run.steps) else "at the end"
    message = Text(fault.message, quotes=fault.kind in _QUOTING)
    return Section(fault.kind, when, message, tuple(_evidence(fault)))


def _evidence(fault: Fault) -> Iterator[Text | Output | Board]:
    if fault.toll:
        yield Text(fault.toll)
    if fault.place:
        place = one_line(fault.place) if fault.file or not fault.line else f"line {fault.place}"
        yield Text(f"At {place}{':' if fault.source else '.'}", code=fault.source, quotes=True)
    if fault.knew:
        yield Text(fault.knew, "What it knew")
    if fault.hint:
        yield Text(fault.hint, "Hint")
    if fault.run is not None and fault.world is not None:
        story = fault.run._depiction_()
        step = story.length if fault.step is None else fault.step
        # The message stands above the board already.
        story = replace(story, flaws=(Flaw(step, fault.kind, ""),))
        unit = "cave" if isinstance(fault.run, walk.Run) else "world"
        yield Board(f"The smallest {unit} found:", story, step, fault.world, fault.found_in)
        if fault.counter_world is not None and not fault.was_fatal:
            caption = "This world reads the same so far, and there the move kills:"
            yield Board(caption, story, step, fault.counter_world, is_counter_world=True)
    if fault.goal:
        yield Text("To play it, load grid.pl and your file in swipl and paste:", code=fault.goal)
    if fault.command:
        yield Text("To play it, paste into a terminal:", code=fault.command)
    if fault.example:
        yield Text("To see it, paste into Python:", code=fault.example)
    if fault.output.strip():
        yield Output(fault.output)
