"""A student's result in a few words, for the tables of a class."""

from collections.abc import Sequence

from annita.check._result import Report
from annita.check._result.report import labels

_LINE_LENGTH = 300


def mean_text(report: Report) -> str:
    return "" if report.mean is None else f"{report.mean:.1f}"


def feedback_line(report: Report) -> str:
    """One line for the student, with nothing of anyone else."""
    if report.error is not None:
        return f"Not checked: {' '.join(report.error.split())}"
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
    return " ".join([verdict, *mean, *report.notes])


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
        "error": report.error and f"{report.agent}: could not be checked: {report.error}",
    }


def same_programs(reports: Sequence[Report], names: Sequence[str]) -> list[list[str]]:
    """The `names` of the reports, in groups that have one program."""
    groups: dict[frozenset[str], list[str]] = {}
    for report, own, name in zip(reports, labels(reports), names, strict=True):
        if report.same_as:
            groups.setdefault(frozenset([own, *report.same_as]), []).append(name)
    return list(groups.values())


def row_notes(report: Report) -> list[str]:
    """What a table says beside a student's result: why nothing ran, and which work counted."""
    unloaded = [_one_sentence(f.message) for f in report.faults if f.kind == "load-error"]
    return [*unloaded, *report.notes] if report.student else []


def _one_sentence(text: str) -> str:
    line = " ".join(text.split())
    line += "" if line.endswith((".", "?")) else "."
    return line if len(line) <= _LINE_LENGTH else line[: _LINE_LENGTH - 3] + "..."
