"""The page of `annita check --html`, on one agent or on a class."""

from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from annita._base.text import counted
from annita._views.markup import tag
from annita._views.page import page
from annita.check._agent_section import agent_section, badge, skipped_note, verdict_badges
from annita.check._report import Report


def report_page(reports: Sequence[Report]) -> str:
    """One self-contained HTML page on a student or a class, with a replay of each fault."""
    if len(reports) == 1:
        (report,) = reports
        return page(f"{report.agent}: check", agent_section(report, "h1", "h2"))
    passed = sum(report.passed for report in reports)
    title = f"{passed:,} of {counted(len(reports), 'agent')} passed"
    kinds = Counter(fault.kind for report in reports for fault in report.faults)
    tally = (tag("li", badge(kind), f" {count:,}") for kind, count in kinds.most_common())
    return page(
        title,
        tag("header", tag("h1", title), tag("ul", *tally, class_="tally")),
        _table(reports),
        *(
            agent_section(report, "h2", "h3", f"agent-{number}")
            for number, report in enumerate(reports, 1)
            if _has_details(report)
        ),
    )


def _has_details(report: Report) -> bool:
    return bool(report.faults or report.warnings)


def _table(reports: Sequence[Report]) -> Element:
    def row(number: int, report: Report) -> Element:
        link = tag("a", report.agent, href=f"#agent-{number}")
        return tag(
            "tr",
            tag("th", link if _has_details(report) else report.agent, scope="row"),
            tag("td", f"{report.worlds_passed:,} / {report.worlds:,}", skipped_note(report)),
            tag("td", verdict_badges(report)),
        )

    head = tag("tr", *(tag("th", name) for name in ("Agent", "Worlds passed", "Result")))
    rows = (row(number, report) for number, report in enumerate(reports, 1))
    return tag("table", tag("thead", head), tag("tbody", *rows), id="class")
