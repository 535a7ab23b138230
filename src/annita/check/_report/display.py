"""A report in words for `print`, and with its boards for a notebook."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from annita import walk, wumpus
from annita._base.notebook import image_html, text_html
from annita._base.screen import printable
from annita._base.text import counted
from annita._core.scene import Flaw, Story
from annita._views.svg import notebook_svg

if TYPE_CHECKING:
    from annita.check._report.model import Fault, Report

_WIDTH = 80


def fault_story(fault: "Fault", run: wumpus.Run | walk.Run) -> Story:
    """With this fault as its one flaw, and without the message, which stands above the board."""
    story = run._depiction_()
    step = story.length if fault.step is None else fault.step
    return replace(story, flaws=(Flaw(step, fault.kind, ""),))


def points_text(points: float) -> str:
    """Small costs get a second decimal, and none reads as -0."""
    return f"{round(points, 2) + 0.0:,.{2 if abs(points) < 0.095 else 1}f}"


def toll_text(fault: "Fault") -> str:
    if fault.caves is None or fault.cost is None or fault.cost_interval is None:
        return ""
    often = f"It happened in {counted(fault.caves, 'cave')}"
    if fault.cost <= 0:
        return f"{often}, and cost nothing there."
    low, high = map(points_text, fault.cost_interval)
    return f"{often}, and costs {points_text(fault.cost)} points a cave (95%: {low} to {high})."


def _verdict(report: "Report") -> str:
    name = report.student or report.agent
    if report.error is not None:
        return printable(f"{name}: not checked: {report.error}")
    score = f"{report.worlds_passed:,} of {counted(report.worlds, report.unit)} without a fault"
    skipped = f" ({report.worlds_skipped:,} not played)" if report.worlds_skipped else ""
    verdict = "passed" if report.passed else "failed"
    mark = "" if report.mark is None else f"; mark {report.mark:g} of 1"
    return printable(f"{name}: {verdict}, {score}{skipped}{mark}")


def class_text(reports: Sequence["Report"], errors: Sequence[Exception]) -> str:
    passed = f"{sum(report.passed for report in reports):,} of {len(reports):,} passed."
    return "\n".join([*map(verdict_line, reports), *(printable(str(e)) for e in errors), passed])


def verdict_line(report: "Report") -> str:
    kinds = ", ".join(dict.fromkeys(fault.kind for fault in report.faults))
    return _verdict(report) + f"; faults: {kinds}" * bool(kinds)


def report_text(report: "Report") -> str:
    return "\n\n".join([_heading(report), *map(fault_text, report.faults)])


def report_html(report: "Report") -> str:
    return text_html(_heading(report)) + "".join(map(fault_html, report.faults))


def fault_text(fault: "Fault") -> str:
    return printable("\n".join(_fault_lines(fault)))


def fault_html(fault: "Fault") -> str:
    svg = fault.run and notebook_svg(fault_story(fault, fault.run), fault.step)
    image = image_html(svg.encode(), "image/svg+xml", "The board at the fault") if svg else ""
    return text_html(fault_text(fault)) + image


def _heading(report: "Report") -> str:
    notes = (_paragraph(note, "  ") for note in (*report.summary, *report.notes))
    warnings = (_paragraph(f"warning: {warning}", "  ") for warning in report.warnings)
    remarks = (_paragraph(f"remark: {remark}", "  ") for remark in report.remarks)
    return printable("\n".join([_verdict(report), *notes, *warnings, *remarks]))


def _fault_lines(fault: "Fault") -> Iterator[str]:
    yield _paragraph(f"{fault.kind}: {fault.message}", "")
    if fault.place:
        yield f"  Where: {fault.place}" + (f"\n    {fault.source}" if fault.source else "")
    for name, text in {"Cost": fault.toll, "It knew": fault.knew, "Hint": fault.hint}.items():
        if text:
            yield _paragraph(f"{name}: {text}", "  ")
    if fault.goal:
        yield f"  To play it, load grid.pl and your file in swipl and paste:\n    {fault.goal}"
    if fault.command:
        yield f"  To play it, paste into a terminal:\n    {fault.command}"
    if fault.example:
        yield f"  To see it, paste into Python:\n{textwrap.indent(fault.example, '    ')}"


def _paragraph(text: str, indent: str) -> str:
    wrapper = textwrap.TextWrapper(_WIDTH, indent, "  ", break_on_hyphens=False)
    return "\n".join(map(wrapper.fill, text.splitlines()))
