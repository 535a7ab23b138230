"""A student's result in a few words, for the tables of a class."""

from collections.abc import Sequence
from dataclasses import asdict

from annita._base.screen import one_line
from annita.check._result import Report
from annita.check._result.report import adjustment_text, labels, mark_reasons

_LINE_LENGTH = 300


def mean_text(report: Report) -> str:
    return "" if report.mean is None else f"{report.mean:.1f}"


def feedback_line(report: Report, out_of: float = 1) -> str:
    """One line for the student, with nothing of anyone else."""
    if report.error is not None:
        said = f"Not checked: {' '.join(report.error.split())}"
        return " ".join([said, *mark_reasons(report, out_of)])
    verdict = f"Passed all {report.worlds - report.worlds_skipped} {report.unit}s."
    if report.faults:
        first, *others = report.faults
        verdict = _one_sentence(first.message)
        if first.kind != "load-error":
            verdict = f"Passed {report.worlds_passed} of {report.worlds} {report.unit}s. {verdict}"
        if first.toll:
            verdict += f" {first.toll}"
        if others:
            verdict += f" Other faults: {', '.join(fault.kind for fault in others)}."
    mean = [] if report.mean is None else [f"Mean score {mean_text(report)}."]
    repair = [f"{report.repair}."] if report.repair else []
    return one_line(" ".join([*repair, verdict, *mean, *mark_notes(report, out_of)]))


def mark_notes(report: Report, out_of: float) -> list[str]:
    """Which work counted, and what made the mark."""
    return [*report.notes, *mark_reasons(report, out_of)]


def review_reason(report: Report) -> str:
    """Why the teacher should look at this student before the mark goes out, if they should."""
    return f"not checked: {' '.join(report.error.split())}" if report.error else report.review


def student_record(report: Report) -> dict[str, object]:
    """The JSON keys that `check` and `tournament` share."""
    return {
        "student": report.student,
        "id": report.student_id,
        "notes": report.notes,
        "not_graded": [{"file": file, "reason": why} for file, why in report.not_graded],
        "same_as": report.same_as,
        "review": review_reason(report),
        "adjustment": report.adjustment and asdict(report.adjustment),
        "error": report.error and f"{report.agent}: could not be checked: {report.error}",
    }


def same_programs(reports: Sequence[Report], names: Sequence[str]) -> list[list[str]]:
    """The `names` of the reports, in groups that have one program."""
    groups: dict[frozenset[str], list[str]] = {}
    for report, own, name in zip(reports, labels(reports), names, strict=True):
        if report.same_as:
            groups.setdefault(frozenset([own, *report.same_as]), []).append(name)
    return list(groups.values())


def row_notes(report: Report, out_of: float) -> list[str]:
    """What a table says beside a student's result, such as why nothing ran."""
    unloaded = [_one_sentence(f.message) for f in report.faults if f.kind == "load-error"]
    notes = [f"{report.repair}."] if report.repair else unloaded
    return [*notes, *report.notes, *filter(None, [adjustment_text(report, out_of)])]


def _one_sentence(text: str) -> str:
    line = " ".join(text.split())
    line += "" if line.endswith((".", "?")) else "."
    return line if len(line) <= _LINE_LENGTH else line[: _LINE_LENGTH - 3] + "..."
