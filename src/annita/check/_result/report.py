"""The result of checking one program, and its outline."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from annita import walk
from annita._base.shell import command_line
from annita._base.text import counted
from annita.check._result.blocks import Block, Mark, Text, Title, as_notebook_html, as_text
from annita.check._result.fault import Fault, section
from annita.check._result.marks import mark_text, number

_FILES_OF_A_KIND = 5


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
        return f"<Report on {verdict_line(self)}>"

    def __str__(self) -> str:
        return as_text(outline(self))

    def _repr_html_(self) -> str:
        return as_notebook_html(outline(self))

    @property
    def unit(self) -> str:
        """What the exercise calls one of its `worlds`."""
        return {"tiles": "test", "flip": "test", "walk": "cave"}.get(self.exercise, "world")

    @property
    def passed(self) -> bool:
        """Whether the agent was checked, and no fault was found."""
        return not self.faults and self.error is None


def outline(
    report: Report, out_of: float = 1, weights: Mapping[str, float] | None = None
) -> list[Block]:
    """All that a report says, in order. The terminal, `str`, notebooks and pages render this."""
    blocks: list[Block] = [_title(report)]
    blocks += [Text(sentence) for sentence in report.summary]
    blocks += [Text(note, quotes=True) for note in report.notes]
    blocks += map(section, report.faults)
    for path, why in not_graded_in_brief(report):
        blocks.append(Text(f"{path.rpartition('/')[2]} {why}", "not graded", quotes=True))
    blocks += [Text(warning, "warning", quotes=True) for warning in report.warnings]
    blocks += [Text(remark, "remark") for remark in report.remarks]
    if report.mark is not None:
        points = mark_text(report.mark, out_of)
        blocks.append(Mark(points, number(out_of), report.skills, weights or {}))
    elif report.review:
        blocks.append(Text("No mark."))
    return blocks


def _title(report: Report) -> Title:
    if report.error is not None:
        return Title(label(report), "not checked", f"as {report.error}")
    score = f"{report.worlds_passed:,} of {counted(report.worlds, report.unit)} without a fault"
    if report.worlds_skipped:
        score += f" ({report.worlds_skipped:,} not played)"
    return Title(label(report), "passed" if report.passed else "failed", score)


def verdict_line(report: Report) -> str:
    parts = [as_text([_title(report)])]
    if report.mark is not None:
        parts.append(f"mark {report.mark:g} of 1")
    if report.faults:
        parts.append(f"faults: {', '.join(fault_kinds(report))}")
    return "; ".join(parts)


def fault_kinds(report: Report) -> list[str]:
    return list(dict.fromkeys(fault.kind for fault in report.faults))


def marked(report: Report, weights: Mapping[str, float]) -> Report:
    """A check that was cut short scores no skills, and so gives no mark."""
    if not report.skills:
        return report
    mark = sum(weight * report.skills[skill] for skill, weight in weights.items())
    return replace(report, mark=round(mark, 4))


def label(report: Report) -> str:
    return report.student or report.agent


def labels(reports: Sequence[Report]) -> list[str]:
    """Namesakes get their id."""
    counts = Counter(map(label, reports))
    return [
        f"{label(r)} ({r.student_id})" if counts[label(r)] > 1 and r.student_id else label(r)
        for r in reports
    ]


def not_graded_in_brief(report: Report) -> list[tuple[str, str]]:
    """A student may hand in thousands of caves. The first few files stand for all of a kind."""
    counts = Counter[str]()
    brief = []
    for path, why in report.not_graded:
        counts[why] += 1
        if counts[why] <= _FILES_OF_A_KIND:
            brief.append((path, why))
    rest = ((count - _FILES_OF_A_KIND, why) for why, count in counts.items())
    return brief + [(f"and {more:,} more:", f"each {why}") for more, why in rest if more > 0]


def agent_options(report: Report, fault: Fault, file: str) -> list[str]:
    """The options that make the agent in `file` play as it did when it made this fault."""
    options = ["--agent", file, *(report.rules.options() if report.rules else ())]
    if report.ignore_illegal:
        options.append("--ignore-illegal")
    return options if fault.luck is None else [*options, "--luck", str(fault.luck)]


def with_commands(report: Report, file: str) -> Report:
    """Each fault in a cave gets the command that plays it again with the agent in `file`."""

    def with_command(fault: Fault) -> Fault:
        if not isinstance(cave := fault.world, walk.Cave):
            return fault
        term = f"cave(size{cave.size},{cave.wumpus},{cave.gold},{sorted(cave.pits)})"
        echo = command_line(["echo", term.replace(" ", "")])
        play = command_line(["annita", "walk", "-", *agent_options(report, fault, file)])
        return replace(fault, command=f"{echo} | {play}")

    return replace(report, faults=tuple(map(with_command, report.faults)))
