"""The result of checking one program, and its outline."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from posixpath import basename
from textwrap import shorten

from annita import walk
from annita._base.screen import one_line
from annita._base.shell import command_line
from annita._base.text import counted
from annita.check._result.blocks import Block, Mark, Text, Title, as_notebook_html, as_text
from annita.check._result.fault import Fault, section
from annita.check._result.marks import mark_text, number
from annita.check._result.repair import Repair, repair_blocks

_FILES_OF_A_KIND = 5
_ASIDES_OF_A_KIND = 2


@dataclass(frozen=True)
class Adjustment:
    """The mark, from 0 to 1, `before` the teacher had the last word, and their `comment`."""

    before: float | None
    comment: str


@dataclass(frozen=True)
class Report:
    """How `agent` (a path) did on `worlds` worlds, `worlds_passed` of them without a fault.

    `faults` has one for each kind found, and `warnings` what Prolog said while loading. After a
    load error, a timeout or a lack of memory the rest of the suite is not played: `worlds_skipped`.
    `remarks` are about what the statement does not forbid, and cost nothing. `skills` scores each
    skill from 0 to 1, and `confinement` says what kept the agent in.

    The `skill_mark` weighs the skills, from 0 to 1. It is the `mark`, unless a `repair` gives more
    or the teacher made an `adjustment`. There is none if an `error` of ours stopped the check.

    In a class, the work is that of `student`, known as `student_id` on the `platform`, which takes
    feedback back in `platform_folder`. `notes` say which work counted, `not_graded` has each other
    file with the reason, and `same_as` the students with the same program. `review` says why the
    teacher should look. The mark is then kept out of the gradebook, unless `mark_stands`. For a
    Python `exercise`, each world is a test.

    A walking agent has a `mean` score under its `rules`, and `par` is that of `complete` in the
    same caves. Its faults come costliest first. `summary` has sentences to stand above them.
    `ignore_illegal` is that of its `Agent`. For it and for Python functions, `points_lost` says
    what lowered each skill.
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
    repair: Repair | None = None
    skill_mark: float | None = None
    adjustment: Adjustment | None = None
    mark_stands: bool = False
    points_lost: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __repr__(self) -> str:
        return f"<Report on {verdict_line(self)}>"

    def __str__(self) -> str:
        return self.text()

    def text(self, *, full: bool = False) -> str:
        """The repair and the first fault, and a line for each of the rest; or all in `full`."""
        return as_text(outline(self, full=full))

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
    report: Report,
    out_of: float = 1,
    weights: Mapping[str, float] | None = None,
    *,
    full: bool = True,
) -> list[Block]:
    """All that a report says, in order. The terminal, `str`, notebooks and pages render this.

    Unless it is `full`, all that follows the first fault is cut short, to fit on one screen.
    """
    blocks: list[Block] = [_title(report), *(repair_blocks(report.repair) if report.repair else ())]
    blocks += [Text(sentence) for sentence in report.summary]
    blocks += [Text(one_line(note), quotes=True) for note in report.notes]
    asides = [
        Text(one_line(f"{basename(path)} {why}"), "not graded", quotes=True)
        for path, why in not_graded_in_brief(report)
    ]
    asides += [Text(warning, "warning", quotes=True) for warning in report.warnings]
    asides += [Text(remark, "remark") for remark in report.remarks]
    if full or not report.faults:
        blocks += [*map(section, report.faults), *asides]
    else:
        blocks += _in_brief(report, asides)
    if report.mark is not None:
        points, reasons = mark_text(report.mark, out_of), mark_reasons(report, out_of)
        blocks.append(Mark(points, number(out_of), report.skills, weights or {}, reasons))
    elif report.review:
        blocks.append(Text("No mark."))
    return blocks


def _in_brief(report: Report, asides: list[Text]) -> list[Block]:
    first, *others = report.faults
    shown = replace(first, knew="", output="") if report.repair else first
    rest = [Text(fault.message, fault.kind) for fault in others]
    for _, alike in groupby(asides, lambda aside: aside.label):
        rest += islice(alike, _ASIDES_OF_A_KIND)
    lines = [replace(t, text=shorten(t.text, 76 - len(t.label), placeholder=" ...")) for t in rest]
    if others or lines != asides or shown != first:
        lines.append(Text("--all shows all of this in full."))
    return [section(shown), *lines]


def _title(report: Report) -> Title:
    if report.error is not None:
        return Title(label(report), "not checked", f"because {report.error}")
    played = report.worlds - report.worlds_skipped
    worlds = counted(played, report.unit)
    if report.passed:
        score = f"in all {worlds}"
    elif not played or (fault_kinds(report) == ["load-error"] and not report.worlds_passed):
        return Title(label(report), "failed", "to load")
    elif played > report.worlds_passed:
        score = f"in {played - report.worlds_passed:,} of {worlds}"
    else:
        score = f"for a fault outside the {worlds}"
    if report.worlds_skipped:
        score += f" ({report.worlds_skipped:,} more not played)"
    return Title(label(report), "passed" if report.passed else "failed", score)


def mark_reasons(report: Report, out_of: float) -> list[str]:
    """What lowered the skills, and what else made the mark."""
    lost = report.points_lost if report.skills else {}
    reasons = [f"Points lost on {skill}: {why}." for skill, why in lost.items()]
    if report.repair and report.skill_mark is not None:
        cost = mark_text(report.repair.cost, out_of)
        reasons.append(
            f"It earns the higher of {mark_text(report.skill_mark, out_of)} for its skills, "
            f"and {number(out_of)} less {cost} for each edit."
        )
    if report.adjustment:
        reasons.append(adjustment_text(report, out_of))
    return reasons


def adjustment_text(report: Report, out_of: float) -> str:
    if report.adjustment is None:
        return ""
    before, after = (mark_text(mark, out_of) for mark in (report.adjustment.before, report.mark))
    said = f"Adjusted by the teacher from {before or 'no mark'} to {after} of {number(out_of)}"
    said = "From the teacher" if before == after else said
    return f"{said}: {report.adjustment.comment}" if report.adjustment.comment else f"{said}."


def verdict_line(report: Report) -> str:
    parts = [as_text([_title(report)])]
    if report.mark is not None:
        parts.append(f"mark {report.mark:g} of 1")
    if report.faults:
        parts.append(f"faults: {', '.join(fault_kinds(report))}")
    return "; ".join(parts)


def fault_kinds(report: Report) -> list[str]:
    return list(dict.fromkeys(fault.kind for fault in report.faults))


def unloaded(agent: str, worlds: int, fault: Fault, skills: Iterable[str]) -> Report:
    """The report on a program that is missing or does not load."""
    zeros = dict.fromkeys(skills, 0.0)
    return Report(agent, worlds, 0, (fault,), worlds_skipped=worlds, skills=zeros)


def marked(report: Report, weights: Mapping[str, float]) -> Report:
    """A check that was cut short scores no skills, and so gives no mark."""
    if not report.skills:
        return report
    by_skills = round(sum(weight * report.skills[skill] for skill, weight in weights.items()), 4)
    mended = round(1 - report.repair.cost * report.repair.edits, 4) if report.repair else 0
    return replace(report, mark=max(by_skills, mended), skill_mark=by_skills)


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
