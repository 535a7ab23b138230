"""Reports as `annita check` shows them, in text and in JSON."""

from collections.abc import Sequence
from dataclasses import asdict

import click

from annita.check import Fault, Report
from annita.check._report.rows import feedback_line, mean_text, row_notes, student_record
from annita.check._result.marks import points
from annita.check._result.report import fault_kinds, labels
from annita.cli.output import print_table
from annita.cli.run_report import world_record
from annita.errors import InputError
from annita.walk import Cave

_PLAIN_KEYS = (
    *("kind", "message", "hint", "file", "line", "predicate", "source", "goal", "command", "call"),
    *("expected", "got", "step", "knew", "found_in", "output", "caves", "cost", "cost_interval"),
)


def report_record(report: Report, out_of: float = 1) -> dict[str, object]:
    repair = report.repair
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
        "skill_mark": report.skill_mark,
        "repair": repair and {"edits": repair.edits, "lines": repair.lines, "diff": repair.diff},
        "feedback": feedback_line(report, out_of),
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
        **{key: getattr(fault, key) for key in _PLAIN_KEYS},
        "world": world.record() if isinstance(world, Cave) else world and world_record(world),
        "steps": [{"action": step.action, "cell": step.cell} for step in steps],
        "counter_world": fault.counter_world and world_record(fault.counter_world),
    }


def print_summary(reports: Sequence[Report], out_of: float, *, by_name: bool) -> None:
    def row(report: Report, name: str) -> list[str]:
        result = "not checked" if report.error else "passed" if report.passed else "failed"
        faults = ", ".join(fault_kinds(report))
        notes = " ".join(row_notes(report, out_of))
        worlds = f"{report.worlds_passed}/{report.worlds}"
        mark = "" if report.mark is None else f"{points(report.mark, out_of):.2f}"
        mean = [mean_text(report)] if means else []
        return [name if by_name else report.agent, mark, *mean, result, worlds, faults, notes]

    means = ["mean"] if any(report.mean is not None for report in reports) else []
    who, unit = "student" if by_name else "agent", reports[0].unit
    header = [who, "mark", *means, "result", f"{unit}s", "faults"]
    rows = list(map(row, reports, labels(reports)))
    header.append("notes" if any(cells[-1] for cells in rows) else "")
    print_table([header, *rows], f"<>{'>' * len(means)}<><<")
    click.echo(f"{sum(report.passed for report in reports)} of {len(reports)} passed.")
