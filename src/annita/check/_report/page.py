"""The pages of `annita check`: the report on a class, and one student's feedback."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from posixpath import basename
from xml.etree.ElementTree import Element

from annita._base.text import counted, sentence_case
from annita._views.markup import tag
from annita._views.page import page
from annita.check._classroom import ClassReport
from annita.check._report.agent_section import (
    agent_section,
    badge,
    bars,
    skill_bars,
    verdict_badges,
)
from annita.check._report.rows import mean_text, review_reason, row_notes, same_programs
from annita.check._result import Report
from annita.check._result.marks import must_be_a_scale, number, points, share_text
from annita.check._result.report import fault_kinds, label, labels, not_graded_in_brief

_BINS = 10


def report_page(reports: Sequence[Report] | ClassReport, *, out_of: float = 1) -> str:
    """One self-contained HTML page on a student or a class, with a replay of each fault.

    Marks are shown `out_of` so many.
    """
    must_be_a_scale(out_of)
    graded = reports if isinstance(reports, ClassReport) else ClassReport(tuple(reports), {})
    rows = graded.reports
    if len(rows) == 1 and not graded.strays and not graded.errors:
        return feedback_page(rows[0], out_of=out_of, weights=graded.weights)
    noun = "student" if any(report.student for report in rows) else "agent"
    title = f"{sum(report.passed for report in rows):,} of {counted(len(rows), noun)} passed"
    confinements = dict.fromkeys(f"Confinement: {r.confinement}" for r in rows if r.confinement)
    names = labels(rows)
    parts = (
        *class_heading(title, [*graded.found, *confinements], rows, names, graded.errors),
        tag("div", _spread(rows, out_of), _faults(rows), _skills(graded), class_="overview"),
        _table(rows, names, out_of, noun),
        _same_programs(rows, names),
        _not_graded(graded, names),
    )
    sections = (
        agent_section(replace(report, student=name), out_of, graded.weights, f"agent-{place}")
        for place, (report, name) in enumerate(zip(rows, names, strict=True), 1)
    )
    return page(title, *(part for part in parts if part is not None), more=sections)


def feedback_page(
    report: Report, *, out_of: float = 1, weights: Mapping[str, float] | None = None
) -> str:
    """The page for one student. It has nothing of anyone else."""
    return page(f"{label(report)}: check", agent_section(report, out_of, weights or {}, None))


def class_heading(
    title: str,
    facts: Iterable[str],
    reports: Iterable[Report],
    names: Iterable[str],
    errors: Iterable[Exception],
) -> Iterator[Element]:
    """The top of a page on a class, with all that the teacher must look at."""
    yield tag("header", tag("h1", title), *(tag("p", fact, class_="facts") for fact in facts))
    reasons = zip(names, map(review_reason, reports), strict=True)
    lines = [tag("li", tag("strong", name), f": {why}") for name, why in reasons if why]
    if lines := lines + [tag("li", str(error)) for error in errors]:
        yield _panel("For you to look at", tag("ul", *lines), class_="listed urgent")


def _panel(title: str, *content: Element | None, class_: str = "panel") -> Element:
    return tag("section", tag("h2", title), *content, class_=class_)


def _spread(reports: Sequence[Report], out_of: float) -> Element | None:
    marks = [report.mark for report in reports if report.mark is not None]
    if not marks:
        return None
    counts = Counter(
        min(int(points(mark, out_of) / out_of * _BINS + 1e-9), _BINS - 1) for mark in marks
    )

    def column(place: int) -> Element:
        low, high = (number(out_of * edge / _BINS) for edge in (place, place + 1))
        height = f"height: {85 * counts[place] / max(counts.values()):.1f}%"
        said = f"{low} to {high}: {counted(counts[place], 'student')}"
        return tag("li", str(counts[place] or ""), tag("span", style=height), title=said)

    mean, median = (number(points(f(marks), out_of)) for f in (statistics.fmean, statistics.median))
    lowest, highest = (number(points(f(marks), out_of)) for f in (min, max))
    return _panel(
        f"Marks out of {number(out_of)}",
        tag("ul", *map(column, range(_BINS)), class_="spread"),
        tag("p", *(tag("span", number(out_of * at)) for at in (0, 0.5, 1)), class_="axis"),
        tag("p", f"Mean {mean}, median {median}, from {lowest} to {highest}.", class_="facts"),
    )


def _faults(reports: Sequence[Report]) -> Element | None:
    kinds = Counter(kind for r in reports for kind in fault_kinds(r))
    if not kinds:
        return None
    rows = ((badge(kind), n / len(reports), f"{n:,}") for kind, n in kinds.most_common())
    return _panel("Commonest faults", bars(rows))


def _skills(graded: ClassReport) -> Element | None:
    scored = [report.skills for report in graded.reports if report.skills]
    if not scored:
        return None
    means = {skill: statistics.fmean(s.get(skill, 0) for s in scored) for skill in scored[0]}
    return _panel("Skills, on average", skill_bars(means, graded.weights))


def _table(reports: Sequence[Report], names: list[str], out_of: float, noun: str) -> Element:
    has_marks = any(report.mark is not None for report in reports)
    has_means = any(report.mean is not None for report in reports)
    skills = list(dict.fromkeys(skill for report in reports for skill in report.skills))

    def skill_cell(share: float | None) -> Element:
        text = None if share is None else share_text(share)
        return tag("td", text, class_="skill full" if share == 1 else "skill")

    def row(place: int, report: Report, name: str) -> Element:
        link = tag("a", name, href=f"#agent-{place}")
        notes = (tag("small", note) for note in row_notes(report, out_of))
        mark = "" if report.mark is None else f"{points(report.mark, out_of):.2f}"
        return tag(
            "tr",
            tag("th", link, *notes, scope="row"),
            tag("td", mark, class_="mark") if has_marks else None,
            tag("td", mean_text(report)) if has_means else None,
            *(skill_cell(report.skills.get(skill)) for skill in skills),
            tag("td", f"{report.worlds_passed:,} / {report.worlds:,}", _skipped(report)),
            tag("td", verdict_badges(report)),
        )

    head = tag(
        "tr",
        tag("th", noun.title()),
        tag("th", "Mark", class_="mark") if has_marks else None,
        tag("th", "Mean score") if has_means else None,
        *(tag("th", sentence_case(skill), class_="skill") for skill in skills),
        tag("th", f"{reports[0].unit.title() if reports else 'World'}s passed"),
        tag("th", "Result"),
    )
    rows = (row(place, *pair) for place, pair in enumerate(zip(reports, names, strict=True), 1))
    narrow = tag("caption", "A name leads to that student's skills.") if skills else None
    return tag("table", narrow, tag("thead", head), tag("tbody", *rows), id="class")


def _skipped(report: Report) -> Element | None:
    if not report.worlds_skipped:
        return None
    return tag("span", f" ({report.worlds_skipped:,} not played)", class_="skipped")


def _same_programs(reports: Sequence[Report], names: list[str]) -> Element | None:
    if not (groups := same_programs(reports, names)):
        return None
    fact = "Each line's programs differ only in names, layout and comments. No mark was changed."
    lines = (tag("li", " · ".join(group)) for group in groups)
    return _panel(
        "The same program", tag("p", fact, class_="facts"), tag("ul", *lines), class_="listed"
    )


def _not_graded(graded: ClassReport, names: list[str]) -> Element | None:
    lines = [tag("li", tag("code", path), f" {why}.") for path, why in graded.strays]
    lines += [
        tag(
            "li",
            tag("strong", name),
            ": ",
            tag("code", basename(path), title=path),
            f" {why}.",
        )
        for report, name in zip(graded.reports, names, strict=True)
        for path, why in not_graded_in_brief(report)
    ]
    if not lines:
        return None
    files = len(graded.strays) + sum(len(report.not_graded) for report in graded.reports)
    summary = tag("summary", counted(files, "file"))
    listing = tag("details", summary, tag("ul", *lines), open="" if len(lines) <= 20 else None)
    return _panel("Not graded", listing, class_="listed")
