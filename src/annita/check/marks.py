"""From skills to a mark, and a mark in words."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from annita.check._report.model import Report
from annita.errors import InputError

_LINE_LENGTH = 300
_FILES_OF_A_KIND = 5


def chosen_weights(
    defaults: Mapping[str, float], changes: Mapping[str, float] | None
) -> dict[str, float]:
    """Each skill's share of the mark. A skill that is not in `changes` keeps its default."""
    spelt = {skill.lower(): skill for skill in defaults}
    weights = {**defaults, **{spelt.get(skill, skill): w for skill, w in (changes or {}).items()}}
    for skill, weight in weights.items():
        if skill not in defaults:
            raise InputError(f"unknown skill {skill!r}; choose from {', '.join(defaults)}")
        if not 0 <= weight < 1e9:
            raise InputError(f"the weight of {skill} is {weight:g}; it must be 0 or more")
    total = sum(weights.values())
    if not total:
        raise InputError("every weight is 0; at least one skill must count")
    return {skill: weight / total for skill, weight in weights.items()}


def must_be_a_scale(out_of: float) -> float:
    if not 0 < out_of < math.inf:
        raise InputError(f"a mark cannot be out of {out_of:g}; name a number above 0")
    return out_of


def marked(report: Report, weights: Mapping[str, float]) -> Report:
    """A check that was cut short scores no skills, and so gives no mark."""
    if not report.skills:
        return report
    mark = sum(weight * report.skills[skill] for skill, weight in weights.items())
    return replace(report, mark=round(mark, 4))


def points(mark: float, out_of: float) -> float:
    """To two decimals, as the platforms keep them."""
    return min(math.floor(mark * out_of * 100 + 0.5 + 1e-6) / 100, out_of)


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def mark_text(report: Report, out_of: float) -> str:
    return "" if report.mark is None else number(points(report.mark, out_of))


def mean_text(report: Report) -> str:
    return "" if report.mean is None else f"{report.mean:.1f}"


def share_text(share: float) -> str:
    """Only a skill without a fault reads as 100 %."""
    return f"{min(round(100 * share), 99 if share < 1 else 100)}%"


def label(report: Report) -> str:
    return report.student or report.agent


def labels(reports: Sequence[Report]) -> list[str]:
    """Namesakes get their id."""
    counts = Counter(map(label, reports))
    return [
        f"{label(r)} ({r.student_id})" if counts[label(r)] > 1 and r.student_id else label(r)
        for r in reports
    ]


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


def _one_sentence(text: str) -> str:
    line = " ".join(text.split())
    line += "" if line.endswith((".", "?")) else "."
    return line if len(line) <= _LINE_LENGTH else line[: _LINE_LENGTH - 3] + "..."
