"""The page of `annita check --html`."""

from collections.abc import Sequence
from xml.etree.ElementTree import tostring

from annita.check.report import Report
from annita.draw._markup import tag


def report_page(reports: Sequence[Report]) -> str:
    """One self-contained HTML page on the faults of a student or a class."""
    body = tag("body")
    for report in reports:
        body.append(tag("h2", report.agent))
        body.extend(tag("p", f"{f.kind}: {f.message} {f.hint}") for f in report.faults)
    return "<!doctype html>" + tostring(body, "unicode", method="html")
