"""The outline of one report as a part of a page, with each fault replayed at its wrong step."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count
from xml.etree.ElementTree import Element

from annita._base.text import counted, sentence_case
from annita._core.scene import scene_of
from annita._views.film import still
from annita._views.limits import MAX_SIZE
from annita._views.markup import Child, prose, tag
from annita._views.page import json_script, player
from annita.check._result import Fault, Report
from annita.check._result.blocks import Board, Mark, Output, Section, Text, Title
from annita.check._result.marks import cost_text, share_text
from annita.check._result.report import fault_kinds, outline

# An agent in a loop makes moves without end, and a class may have many such agents.
MAX_FAULT_STEPS = 2000


def badge(kind: str) -> Element:
    return tag("span", kind, class_="badge wrong")


def verdict_badges(report: Report) -> Element:
    if report.error is not None:
        return badge("not checked")
    if report.passed:
        return tag("span", "passed", class_="badge right")
    return tag("span", *map(badge, fault_kinds(report)), class_="badges")


def bars(rows: Iterable[tuple[Element | str, float, str]]) -> Element:
    def parts(name: Element | str, share: float, value: str) -> Element:
        bar = tag("span", tag("span", style=f"width: {100 * share:.1f}%"), class_="bar")
        return tag("li", tag("span", name), bar, tag("span", value, class_="value"))

    return tag("ul", *(parts(*row) for row in rows), class_="bars")


def skill_bars(skills: Mapping[str, float], weights: Mapping[str, float]) -> Element:
    def name(skill: str) -> Element:
        weight = tag("small", f" counts for {weights[skill]:.0%}") if skill in weights else None
        return tag("span", skill, weight)

    return bars((name(skill), share, share_text(share)) for skill, share in skills.items())


def agent_section(
    report: Report, out_of: float, weights: Mapping[str, float], anchor: str | None = None
) -> Element:
    """With an `anchor`, it is one of the sections below the table of a class."""
    heading, subheading = ("h2", "h3") if anchor else ("h1", "h2")
    back = anchor and tag("a", "Back to the class", href="#class", class_="back")
    parts: list[Child] = []
    numbers = count(1)
    for block in outline(report, out_of, weights):
        match block:
            case Title(name, verdict, score):
                said = f" It {verdict} {score}." if verdict == "failed" else f" {score}"
                facts = tag("p", verdict_badges(report), said, back, class_="facts")
                parts.append(tag("header", tag(heading, name), facts))
            case Mark(points, top, skills, shares, reasons):
                mark = tag("p", tag("strong", points), f" / {top}")
                how = (tag("div", reason, class_="how") for reason in reasons)
                parts.insert(1, tag("div", mark, skill_bars(skills, shares), *how, class_="marked"))
            case Section(kind, _, message, blocks):
                if (number := next(numbers)) == 1:
                    parts.append(_costs(report, subheading, anchor or "agent"))
                title = tag(subheading, badge(kind), " ", *_words(message))
                evidence = (element for part in blocks for element in _elements(part))
                fault_id = f"{anchor or 'agent'}-fault-{number}"
                parts.append(tag("article", title, *evidence, id=fault_id, class_="fault"))
            case _:
                parts += _elements(block)
    return tag("section", *parts, id=anchor, class_="agent")


def _words(text: Text) -> list[Child]:
    return [text.text] if text.quotes else prose(text.text)


def _elements(block: Text | Output | Board) -> Iterator[Element]:
    match block:
        case Text(_, label, code):
            start = tag("strong", f"{sentence_case(label)}: ") if label else None
            below = tag("pre", code) if code else None
            yield tag("div", tag("p", start, *_words(block)), below, class_="said")
        case Output(text):
            yield _folded("What it printed", text)
        case Board(story=story) if story.cave.board.side > MAX_SIZE:
            yield tag("p", f"A board larger than {MAX_SIZE}×{MAX_SIZE} is not replayed.")
        case Board(caption, story, step, world, is_counter_world=True):
            scene = replace(scene_of(story, step), cave=world._depiction_())
            picture = tag("div", json_script(still(scene)), class_="still")
            yield tag("figure", tag("figcaption", caption), picture)
            yield _folded("The world in which it kills as a .grid file", str(world))
        case Board(_, story, step, world, origin):
            yield player(story, start=step, most_steps=MAX_FAULT_STEPS)
            if origin:
                yield tag("p", f"The smallest world found, from the suite's “{origin}”.")
            yield _folded("The world of this replay as a .grid file", str(world))


def _folded(summary: str, text: str) -> Element:
    return tag("details", tag("summary", summary), tag("pre", text))


def _costs(report: Report, heading: str, anchor: str) -> Element | None:
    costs = [fault.cost for fault in report.faults if fault.cost is not None]
    if not costs:
        return None
    played = report.worlds - report.worlds_skipped

    def row(number: int, fault: Fault) -> tuple[Element, float, str]:
        often = tag("small", f" in {fault.caves:,} of {counted(played, report.unit)}")
        name = tag("span", tag("a", badge(fault.kind), href=f"#{anchor}-fault-{number}"), often)
        cost = max(fault.cost or 0.0, 0.0)
        return name, cost and cost / max(costs), cost_text(cost)

    how = (
        "In points a cave, over all the caves: how much more `complete` scores if it takes over "
        "just before the mistake than just after it."
    )
    return tag(
        "div",
        tag(heading, "What the mistakes cost"),
        bars(row(n, fault) for n, fault in enumerate(report.faults, 1) if fault.caves),
        tag("p", *prose(how), class_="facts"),
        class_="costs",
    )
