"""The result of checking one agent. It feeds the text, the JSON, the CSV and the page."""

from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True)
class Fault:
    """One `kind` of fault: a `message` that says what went wrong, and a `hint`.

    `run` is the agent's play in the smallest world found that shows it, shrunk from the suite's
    world `found_in`. `run.steps[step]` is the wrong move; if the fault is in how the search ended,
    `step` is `len(run.steps)`. `knew` words what the agent knew at that point. For "unsafe",
    `counter_world` is a world in which the move kills. `output` is the end of what the agent
    printed. A fault that no one world shows has no run; a "load-error" may have a `line`.
    """

    kind: FaultKind
    message: str
    hint: str
    run: Run | None = None
    step: int | None = None
    knew: str = ""
    found_in: str | None = None
    counter_world: World | None = None
    output: str = ""
    line: int | None = None

    @property
    def world(self) -> World | None:
        """The smallest world found in which the agent makes this fault."""
        return None if self.run is None else self.run.world


@dataclass(frozen=True)
class Report:
    """How `agent` (a path) did on `worlds` worlds, `worlds_passed` of them without a fault.

    `faults` has one for each kind found, and `warnings` what Prolog said while loading. After a
    load error, a timeout or a lack of memory the rest of the suite is not played: `worlds_skipped`.
    """

    agent: str
    worlds: int
    worlds_passed: int
    faults: tuple[Fault, ...]
    warnings: tuple[str, ...] = ()
    worlds_skipped: int = 0

    @property
    def passed(self) -> bool:
        """Whether no fault was found."""
        return not self.faults
