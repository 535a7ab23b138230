"""The result of checking one agent. It feeds the text, the JSON, the CSV and the page."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from annita import walk
from annita._base.notebook import as_printed
from annita._base.text import place_in_code
from annita.check._report import display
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
        return display.toll_text(self)

    @property
    def example(self) -> str:
        """The `call`, with `expected` and `got` as comments, so that all of it can be pasted."""
        results = {"expected:": self.expected, "got:": self.got}
        comments = (f"# {name:9} {text}" for name, text in results.items() if text)
        return "\n".join([self.call, *comments]) if self.call else ""

    def __str__(self) -> str:
        return display.fault_text(self)

    def _repr_html_(self) -> str:
        return display.fault_html(self)

    _repr_pretty_ = as_printed


@dataclass(frozen=True)
class Report:
    """How `agent` (a path) did on `worlds` worlds, `worlds_passed` of them without a fault.

    `faults` has one for each kind found, and `warnings` what Prolog said while loading. After a
    load error, a timeout or a lack of memory the rest of the suite is not played: `worlds_skipped`.
    `remarks` are about what the statement does not forbid, and cost nothing. `skills` scores each
    skill from 0 to 1, and `confinement` says what kept the agent in.

    The `mark` weighs the skills, from 0 to 1. It is None if a fault of ours, the `error`, stopped
    the check. In a class, the work is that of `student`, known as `student_id` on the `platform`,
    which takes feedback back in `platform_folder`. `notes` say which work counted, `not_graded`
    has each other file with the reason, and `same_as` the students with the same program.
    `review` names work that might earn more, but was not run. For a Python `exercise`, each world
    is a test.

    A walking agent has a `mean` score under its `rules`, and `par` is that of `complete` in the
    same caves. Its faults come dearest first. `summary` has sentences to stand above them.
    `ignore_illegal` is that of its `Agent`.
    """

    agent: str
    worlds: int
    worlds_passed: int
    faults: tuple[Fault, ...]
    warnings: tuple[str, ...] = ()
    worlds_skipped: int = 0
    remarks: tuple[str, ...] = ()
    skills: Mapping[str, float] = field(default_factory=dict, hash=False)
    confinement: str = ""
    mark: float | None = None
    error: str | None = None
    student: str = ""
    student_id: str = ""
    platform: str = ""
    platform_folder: str = ""
    notes: tuple[str, ...] = ()
    not_graded: tuple[tuple[str, str], ...] = ()
    same_as: tuple[str, ...] = ()
    review: str = ""
    exercise: str = "wumpus"
    rules: walk.Rules | None = None
    mean: float | None = None
    par: float | None = None
    summary: tuple[str, ...] = ()
    ignore_illegal: bool = False

    def __repr__(self) -> str:
        return f"<Report on {display.verdict_line(self)}>"

    def __str__(self) -> str:
        return display.report_text(self)

    def _repr_html_(self) -> str:
        return display.report_html(self)

    @property
    def unit(self) -> str:
        """What the exercise calls one of its `worlds`."""
        return {"tiles": "test", "flip": "test", "walk": "cave"}.get(self.exercise, "world")

    @property
    def passed(self) -> bool:
        """Whether the agent was checked, and no fault was found."""
        return not self.faults and self.error is None
