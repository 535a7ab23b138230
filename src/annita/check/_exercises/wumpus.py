"""One agent's verdict in the exercise. Prolog runs, audits and shrinks; this module carries."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from annita._base.parallel import Progress, run_jobs
from annita._core.arguments import whole_number
from annita._engine import Term, Value, openable_path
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
    on_repair: Progress | None = None,
) -> Report:
    """With `repair`, a faulty agent gets one if there is one; `on_repair` follows the search."""
    added = [Term("-", Term("named", w.name or "added"), world_term(w)) for w in worlds]
    suite = whole_number(seed, "the seed"), added
    options = [Term("strict", Term("true" if strict else "false"))]
    report = _report(agent, ask_about(agent, "grade", *suite, options=options))
    if report.passed or not repair:
        return report
    reply = _find_repair(agent, suite, options, on_repair)
    if reply is None:
        return report
    if why := reply.get("cut_short"):
        return replace(report, warnings=(why, *report.warnings), review=why)
    hunks = unified_hunks(agent.path.read_bytes(), reply["changes"])
    # A hint is a guess at the cause, and the repair is the cause.
    faults = tuple(replace(fault, hint="") for fault in report.faults)
    return replace(
        report, faults=faults, repair=Repair(reply["edits"], tuple(reply["lines"]), hunks)
    )


def _find_repair(
    agent: Agent, suite: Iterable[Value], options: list[Term], progress: Progress | None
) -> Any:
    """A request has only one reply, so Prolog adds each percentage to a file meanwhile."""

    def search(progress_file: str) -> Any:
        return ask_about(agent, "repair", *suite, Term(progress_file), options=options)

    if progress is None:
        return search(os.devnull)
    with TemporaryDirectory(prefix="annita-") as folder:
        percentages = Path(folder, "progress")
        percentages.write_text("0\n", "ascii")

        def tell(*_: int) -> None:
            progress(int(percentages.read_text("ascii").split()[-1]), 100)

        with openable_path(percentages) as path:
            return run_jobs(search, [path], progress=tell)[0]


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
