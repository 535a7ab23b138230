"""The edit that makes a faulty agent right."""

from dataclasses import dataclass
from typing import Literal

from annita._base.screen import one_line
from annita._base.text import counted
from annita.check._result.blocks import Text

# What a student is shown of a repair. With "off", none is looked for.
RepairMode = Literal["edit", "line", "off"]
EDIT_COST = 0.2


@dataclass(frozen=True)
class Repair:
    """So many `edits` at these `lines` of `file` make the agent pass, each at a `cost` in marks.

    `hunks` is the body of the `diff`, or empty if the teacher shows only the lines.
    """

    edits: int
    lines: tuple[int, ...]
    hunks: str
    file: str = ""
    cost: float = EDIT_COST

    @property
    def diff(self) -> str | None:
        """A unified diff that `patch` applies."""
        # A tab tells `patch` where a name with spaces ends.
        name = one_line(self.file) + ("\t" if " " in self.file else "")
        return f"--- {name}\n+++ {name}\n{self.hunks}" if self.hunks else None

    def __str__(self) -> str:
        lines = f"line{'s' if len(self.lines) > 1 else ''} {', '.join(map(str, self.lines))}"
        return f"{counted(self.edits, 'edit')} at {lines} would mend it"


def repair_blocks(repair: Repair) -> list[Text]:
    if not repair.hunks:
        return [Text(f"{repair}. With that change it passes every world.")]
    lines = [line.rstrip("\r") for line in repair.hunks.split("\n")[1:] if line[:1] in (*" +-@",)]
    # One line on either side is enough to show where an added line goes.
    shown = (
        "..." if line.startswith("@") else f"{line[0]} {line[1:]}"
        for number, line in enumerate(lines)
        if any(near[0] in "+-" for near in lines[max(0, number - 1) : number + 2]) or line[0] == "@"
    )
    edit = Text(f"{repair}:", code="\n".join(shown))
    return [edit, Text("With this change it passes every world.")]
