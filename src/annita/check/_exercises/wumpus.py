"""One agent's verdict in the exercise. Prolog runs, audits and shrinks; this module carries."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from annita._core.arguments import whole_number
from annita._engine import Term, Value
from annita._sandbox.confinement import confinement
from annita.check._exercises.diff import unified_hunks
from annita.check._result import Fault, Repair, Report
from annita.wumpus import Agent, World
from annita.wumpus._agent import ask_about, recorded_run
from annita.wumpus._world import world_from_json, world_term


def grade(
    agent: Agent,
    seed: int,
    strict: bool,
    worlds: Iterable[World],
    repair: bool = False,
    on_repair: Callable[[], object] | None = None,
) -> Report:
    """With `repair`, a faulty agent gets one if there is one; `on_repair` hears of the search."""
    added = [Term("-", Term("named", w.name or "added"), world_term(w)) for w in worlds]
    suite = whole_number(seed, "the seed"), added
    options = [Term("strict", Term("true" if strict else "false"))]
    report = _report(agent, ask_about(agent, "grade", *suite, options=options))
    if report.passed or not repair:
        return report
    if on_repair:
        on_repair()
    found = _find_repair(agent, *suite, options=options)
    # A hint is a guess at the cause, and the repair is the cause.
    faults = tuple(replace(fault, hint="") if found else fault for fault in report.faults)
    return replace(report, faults=faults, repair=found)


def _find_repair(agent: Agent, *suite: Value, options: list[Term]) -> Repair | None:
    reply = ask_about(agent, "repair", *suite, options=options)
    if reply is None:
        return None
    hunks = unified_hunks(agent.path.read_bytes(), reply["changes"])
    return Repair(reply["edits"], tuple(reply["lines"]), hunks)


def _report(agent: Agent, reply: dict[str, Any]) -> Report:
    return Report(
        agent.name,
        reply["worlds"],
        reply["passed"],
        tuple(_fault(agent.name, fault) for fault in reply["faults"]),
        warnings=tuple(reply["warnings"]),
        worlds_skipped=reply["worlds"] - reply["played"],
        remarks=tuple(reply["remarks"]),
        skills=dict(reply["skills"]),
        confinement=confinement(agent.confine),
    )


def _fault(name: str, reply: dict[str, Any]) -> Fault:
    example, counter_world = reply.pop("example"), reply.pop("counter_world")
    if example is None:
        return Fault(**reply)
    world = world_from_json(example["world"])
    return Fault(
        **reply,
        run=recorded_run(world, name, example["play"]),
        step=example["step"],
        knew=example["knew"],
        found_in=example["found_in"],
        counter_world=counter_world and world_from_json(counter_world),
        output=example["output"].encode("latin-1").decode(errors="replace"),
        goal=example["goal"],
    )
