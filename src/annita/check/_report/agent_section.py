"""One agent's part of a page: each fault, replayed at its wrong step."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from annita import walk, wumpus
from annita._base.text import counted
from annita._core.scene import scene_of
from annita._views.film import still
from annita._views.limits import MAX_SIZE
from annita._views.markup import Child, prose, tag
from annita._views.page import json_script, player
from annita.check._report.display import fault_story, points_text
from annita.check._report.model import Fault, Report

# An agent in a loop makes moves without end, and a class may have many such agents.
MAX_FAULT_STEPS = 2000


def badge(kind: str) -> Element:
    return tag("span", kind, class_="badge wrong")


def verdict_badges(report: Report) -> Element:
    if report.error is not None:
        return badge("not checked")
    if report.passed:
        return tag("span", "passed", class_="badge right")
    kinds = dict.fromkeys(fault.kind for fault in report.faults)
    return tag("span", *map(badge, kinds), class_="badges")


def bars(rows: Iterable[tuple[Element | str, float, str]]) -> Element:
    def parts(name: Element | str, share: float, value: str) -> Element:
        bar = tag("span", tag("span", style=f"width: {100 * share:.1f}%"), class_="bar")
        return tag("li", tag("span", name), bar, tag("span", value, class_="value"))

    return tag("ul", *(parts(*row) for row in rows), class_="bars")


def skipped_note(report: Report) -> Element | None:
    if not report.worlds_skipped:
        return None
    return tag("span", f" ({report.worlds_skipped:,} not played)", class_="skipped")


def agent_section(
    report: Report, heading: str, subheading: str, anchor: str | None = None
) -> Element:
    score = f" {report.worlds_passed:,} of {counted(report.worlds, report.unit)} without a fault"
    score = score if report.error is None else ""
    back = anchor and tag("a", "Back to the class", href="#class", class_="back")
    fault_ids = [f"{anchor or 'agent'}-fault-{n}" for n in range(1, len(report.faults) + 1)]
    return tag(
        "section",
        tag(
            "header",
            tag(heading, report.agent),
            tag("p", verdict_badges(report), score, skipped_note(report), back, class_="facts"),
        ),
        _folded(f"{counted(len(report.warnings), 'warning')} on loading", *report.warnings),
        *(tag("p", *prose(line), class_="summary") for line in report.summary),
        _costs(report, subheading, fault_ids),
        *(_fault(f, subheading, id) for f, id in zip(report.faults, fault_ids, strict=True)),
        _remarks(report, subheading),
        id=anchor,
        class_="agent",
    )


def _folded(summary: str, *texts: str) -> Element | None:
    if not any(texts):
        return None
    return tag("details", tag("summary", summary), tag("pre", "\n".join(texts)))


def _costs(report: Report, heading: str, fault_ids: list[str]) -> Element | None:
    costs = [fault.cost for fault in report.faults if fault.cost is not None]
    if not costs:
        return None
    played = report.worlds - report.worlds_skipped

    def row(fault: Fault, fault_id: str) -> tuple[Element, float, str]:
        often = tag("small", f" in {fault.caves:,} of {counted(played, report.unit)}")
        name = tag("span", tag("a", badge(fault.kind), href=f"#{fault_id}"), often)
        cost = max(fault.cost or 0.0, 0.0)
        return name, cost and cost / max(costs), points_text(cost)

    how = (
        "In points a cave, over all the caves: how much more `complete` scores if it takes over "
        "just before the mistake than just after it."
    )
    return tag(
        "div",
        tag(heading, "What the mistakes cost"),
        bars(map(row, report.faults, fault_ids)),
        tag("p", *prose(how), class_="facts"),
        class_="costs",
    )


def _remarks(report: Report, heading: str) -> Element | None:
    if not report.remarks:
        return None
    remarks = (tag("p", *prose(remark)) for remark in report.remarks)
    return tag("div", tag(heading, "Remarks, which cost nothing"), *remarks, class_="remarks")


def _fault(fault: Fault, heading: str, anchor: str) -> Element:
    place = fault.place if fault.file or not fault.line else f"line {fault.place}"
    found_in = fault.found_in and f"The smallest found, from the suite's “{fault.found_in}”."
    notes: dict[str, list[Child]] = {
        "Cost": [fault.toll],
        "Where": [place, tag("pre", fault.source) if fault.source else None],
        "It knew": [fault.knew],
        "Hint": prose(fault.hint),
        "World": [found_in],
        "Example": [tag("pre", fault.example) if fault.example else None],
    }
    entries = (
        part
        for name, content in notes.items()
        if any(child not in (None, "") for child in content)
        for part in (tag("dt", name), tag("dd", *content))
    )
    # A load error quotes the student's code, in which a backtick is a backtick.
    message = [fault.message] if fault.kind == "load-error" else prose(fault.message)
    return tag(
        "article",
        tag(heading, badge(fault.kind), " ", *message),
        tag("dl", *entries),
        *(_evidence(fault, fault.run) if fault.run else ()),
        _folded(
            "What the program printed" if fault.call else "What the agent printed", fault.output
        ),
        id=anchor,
        class_="fault",
    )


def _evidence(fault: Fault, run: wumpus.Run | walk.Run) -> Iterator[Element | None]:
    story = fault_story(fault, run)
    if story.cave.board.side > MAX_SIZE:
        yield tag("p", f"A board larger than {MAX_SIZE}×{MAX_SIZE} is not replayed.")
        return
    wrong = story.flaws[0].step
    yield player(story, start=wrong, most_steps=MAX_FAULT_STEPS)
    if fault.goal:
        advice = "To play it, load grid.pl and your file in swipl and paste:"
        yield tag("div", advice, tag("pre", fault.goal))
    if fault.command:
        yield tag("div", "To play it, paste into a terminal:", tag("pre", fault.command))
    yield _folded("The world of this replay as a .grid file", str(fault.world))
    if fault.counter_world is not None and not fault.was_fatal:
        scene = replace(scene_of(story, wrong), cave=fault.counter_world._depiction_())
        caption = (
            tag("strong", "A world in which that move kills. "),
            "It gives the same readings up to that point, so the agent could not rule it out.",
        )
        yield tag(
            "figure",
            tag("div", json_script(still(scene)), class_="still"),
            tag("figcaption", *caption),
        )
        yield _folded("The world in which it kills as a .grid file", str(fault.counter_world))
