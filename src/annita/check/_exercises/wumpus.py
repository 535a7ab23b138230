"""One agent's verdict in the exercise. Prolog runs, audits and shrinks; this module carries."""

from collections.abc import Callable, Iterable
from typing import Any

from annita._core.arguments import whole_number
from annita._engine import Term
from annita._sandbox.confinement import confinement
from annita.check._result import Fault, Report
from annita.wumpus import Agent, World
from annita.wumpus.game import ask_about, recorded_run, world_from_json, world_term


def grade(
    agent: Agent,
    seed: int,
    strict: bool,
    worlds: Iterable[World],
    repair: bool = False,
    on_repair: Callable[[], object] | None = None,
) -> Report:
    added = [Term("-", Term("named", w.name or "added"), world_term(w)) for w in worlds]
    options = [Term("strict", Term("true" if strict else "false"))]
    reply = ask_about(agent, "grade", whole_number(seed, "the seed"), added, options=options)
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
