"""Reports as `annita check` shows them, in text and in JSON."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import asdict

import click

from annita._base.screen import printable
from annita.check import Fault, Report
from annita.check.marks import (
    feedback_line,
    label,
    labels,
    mark_text,
    mean_text,
    not_graded_in_brief,
    number,
    points,
    row_notes,
    share_text,
    student_record,
)
from annita.cli.output import print_table
from annita.cli.run_report import world_record
from annita.draw import board_text
from annita.errors import InputError
from annita.walk import Cave
from annita.walk.inside import cave_record

_OUTPUT_LINES = 5


def report_record(report: Report, out_of: float = 1) -> dict[str, object]:
    return {
        "agent": report.agent,
        "exercise": report.exercise or None,
        "passed": report.passed,
        "worlds": report.worlds,
        "worlds_passed": report.worlds_passed,
        "worlds_skipped": report.worlds_skipped,
        "faults": list(map(_fault_record, report.faults)),
        "warnings": report.warnings,
        "remarks": report.remarks,
        "confinement": report.confinement,
        **student_record(report),
        "mark": report.mark,
        "points": None if report.mark is None else points(report.mark, out_of),
        "out_of": out_of,
        "skills": dict(report.skills),
        "feedback": feedback_line(report),
        "rules": report.rules and asdict(report.rules),
        "mean": report.mean,
        "par": report.par,
    }


def invalid_record(error: InputError) -> dict[str, object]:
    report = Report(error.source or "", 0, 0, (), error=error.cause, exercise="")
    return report_record(report) | {"error": str(error)}


def _fault_record(fault: Fault) -> dict[str, object]:
    steps, world = fault.run.steps if fault.run else (), fault.world
    return {
        "kind": fault.kind,
        "message": fault.message,
        "hint": fault.hint,
        "file": fault.file,
        "line": fault.line,
        "predicate": fault.predicate,
        "source": fault.source,
        "goal": fault.goal,
        "command": fault.command,
        "call": fault.call,
        "expected": fault.expected,
        "got": fault.got,
        "world": cave_record(world) if isinstance(world, Cave) else world and world_record(world),
        "steps": [{"action": step.action, "cell": step.cell} for step in steps],
        "step": fault.step,
        "knew": fault.knew,
        "found_in": fault.found_in,
        "counter_world": fault.counter_world and world_record(fault.counter_world),
        "output": fault.output,
        "caves": fault.caves,
        "cost": fault.cost,
        "cost_interval": fault.cost_interval,
    }


def print_report(report: Report, out_of: float, *, by_name: bool) -> None:
    verdict = (
        click.style("passed", fg="green") if report.passed else click.style("failed", fg="red")
    )
    score = f"{report.worlds_passed} of {report.worlds} {report.unit}s without a fault"
    if report.worlds_skipped:
        score += f" ({report.worlds_skipped} not played)"
    click.echo(f"{printable(label(report) if by_name else report.agent)}: {verdict}, {score}")
    for note in (*report.summary, *report.notes):
        click.echo(textwrap.indent(_paragraph(note), "  "))
    for file, why in not_graded_in_brief(report):
        click.echo(printable(f"  not graded: {file.rpartition('/')[2]} {why}"))
    for warning in report.warnings:
        click.echo(textwrap.indent(printable(f"warning: {warning}"), "  "))
    for remark in report.remarks:
        click.echo(textwrap.indent(_paragraph(f"remark: {remark}"), "  "))
    for fault in report.faults:
        click.echo(textwrap.indent("\n" + "\n".join(_fault_lines(fault, report.unit)), "  "))
    if report.faults:
        click.echo()
    skills = ", ".join(f"{skill} {share_text(share)}" for skill, share in report.skills.items())
    mark = f"Mark: {mark_text(report, out_of)} of {number(out_of)}"
    click.echo("  No mark." if report.mark is None else f"  {mark} ({skills})")


def _fault_lines(fault: Fault, unit: str) -> Iterator[str]:
    yield f"{click.style(fault.kind, bold=True)}{_when(fault)}"
    if fault.toll:
        yield _paragraph(fault.toll)
    yield _paragraph(fault.message)
    if fault.place:
        yield printable(f"At {fault.place}" + (f":\n    {fault.source}" if fault.source else "."))
    if fault.knew:
        yield _paragraph(f"What it knew: {fault.knew}")
    if fault.hint:
        yield _paragraph(f"Hint: {fault.hint}")
    if fault.run is not None:
        yield f"\nThe smallest {unit} found:\n{board_text(fault.run, after=fault.step)}"
    if fault.goal:
        yield f"\nTo play it, load grid.pl and your file in swipl and paste:\n    {fault.goal}"
    if fault.command:
        yield printable(f"\nTo play it, paste into a terminal:\n    {fault.command}")
    if fault.example:
        yield "\nTo see it, paste into Python:"
        yield textwrap.indent(printable(fault.example), "    ")
    if fault.counter_world is not None and not fault.was_fatal:
        yield "\nThis world reads the same so far, and there the move kills:"
        yield board_text(fault.counter_world)
    if fault.output.strip():
        yield "\nThe last that it printed:"
        yield from (
            f"| {printable(line)[:76]}" for line in fault.output.splitlines()[-_OUTPUT_LINES:]
        )


def _when(fault: Fault) -> str:
    if fault.run is None or fault.step is None:
        return ""
    return f", at step {fault.step + 1}" if fault.step < len(fault.run.steps) else ", at the end"


def _paragraph(text: str) -> str:
    return "\n".join(textwrap.fill(line, 78) for line in printable(text).splitlines())


def print_summary(reports: Sequence[Report], out_of: float, *, by_name: bool) -> None:
    def row(report: Report, name: str) -> list[str]:
        result = "not checked" if report.error else "passed" if report.passed else "failed"
        faults = ", ".join(dict.fromkeys(fault.kind for fault in report.faults))
        notes = " ".join(row_notes(report))
        worlds = f"{report.worlds_passed}/{report.worlds}"
        mark = "" if report.mark is None else f"{points(report.mark, out_of):.2f}"
        mean = [mean_text(report)] * len(means)
        return [name if by_name else report.agent, mark, *mean, result, worlds, faults, notes]

    means = ["mean"] * any(report.mean is not None for report in reports)
    who, unit = "student" if by_name else "agent", reports[0].unit
    header = [who, "mark", *means, "result", f"{unit}s", "faults"]
    rows = list(map(row, reports, labels(reports)))
    header.append("notes" * any(cells[-1] for cells in rows))
    print_table([header, *rows], f"<>{'>' * len(means)}<><<")
    click.echo(f"{sum(report.passed for report in reports)} of {len(reports)} passed.")
