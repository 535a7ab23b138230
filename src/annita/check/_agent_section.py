"""One agent's part of a page: each fault, replayed at its wrong step."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from annita._base.text import counted
from annita._core.scene import Story, scene_of
from annita._views.film import still
from annita._views.limits import MAX_SIZE
from annita._views.markup import tag
from annita._views.page import json_script, player
from annita.check._report import Fault, Report
from annita.wumpus import Run

# An agent in a loop makes moves without end, and a class may have many such agents.
MAX_FAULT_STEPS = 2000


def badge(kind: str) -> Element:
    return tag("span", kind, class_="badge wrong")


def verdict_badges(report: Report) -> Element:
    if report.passed:
        return tag("span", "passed", class_="badge right")
    return tag("span", *(badge(fault.kind) for fault in report.faults), class_="badges")


def skipped_note(report: Report) -> Element | None:
    if not report.worlds_skipped:
        return None
    return tag("span", f" ({report.worlds_skipped:,} not played)", class_="skipped")


def agent_section(
    report: Report, heading: str, subheading: str, anchor: str | None = None
) -> Element:
    score = f" {report.worlds_passed:,} of {counted(report.worlds, 'world')} without a fault"
    back = anchor and tag("a", "Back to the class", href="#class", class_="back")
    return tag(
        "section",
        tag(
            "header",
            tag(heading, report.agent),
            tag("p", verdict_badges(report), score, skipped_note(report), back, class_="facts"),
        ),
        _folded(f"{counted(len(report.warnings), 'warning')} on loading", *report.warnings),
        *(_fault(fault, subheading) for fault in report.faults),
        id=anchor,
        class_="agent",
    )


def _folded(summary: str, *texts: str) -> Element | None:
    if not any(texts):
        return None
    return tag("details", tag("summary", summary), tag("pre", "\n".join(texts)))


def _fault(fault: Fault, heading: str) -> Element:
    notes = {
        "Line": fault.line and str(fault.line),
        "It knew": fault.knew,
        "Hint": fault.hint,
        "World": fault.found_in and f"The smallest found, from the suite's “{fault.found_in}”.",
    }
    entries = (
        part for name, text in notes.items() if text for part in (tag("dt", name), tag("dd", text))
    )
    return tag(
        "article",
        tag(heading, badge(fault.kind), " ", fault.message),
        tag("dl", *entries),
        *(_evidence(fault, fault.run) if fault.run else ()),
        _folded("What the agent printed", fault.output),
        class_="fault",
    )


def _evidence(fault: Fault, run: Run) -> Iterator[Element | None]:
    story = run._depiction_()
    if story.cave.board.side > MAX_SIZE:
        yield tag("p", f"A board larger than {MAX_SIZE}×{MAX_SIZE} is not replayed.")
        return
    wrong = story.length if fault.step is None else fault.step
    yield _replay(story, wrong)
    if fault.counter_world is not None:
        scene = scene_of(story.retold(wrong + 1, fault.counter_world), wrong)
        caption = (
            tag("strong", "A world in which that move kills. "),
            "It gives the same readings up to that point, so the agent could not rule it out.",
        )
        yield tag(
            "figure",
            tag("div", json_script(still(scene)), class_="still"),
            tag("figcaption", *caption),
        )
    yield _folded("This world as a .grid file", str(run.world))


def _replay(story: Story, wrong: int) -> Element:
    if story.length <= MAX_FAULT_STEPS:
        return player(story, start=wrong, wrong=wrong)
    return player(
        story.retold(MAX_FAULT_STEPS),
        start=min(wrong, MAX_FAULT_STEPS),
        wrong=wrong if wrong < MAX_FAULT_STEPS else None,
        outcome="The replay stops here.",
        afterword=f"It has the first {MAX_FAULT_STEPS:,} of {story.length:,} steps.",
    )
