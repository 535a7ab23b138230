"""One player's verdict in any game. Prolog runs, audits and shrinks; this module carries."""

from typing import Any

from annita._core.game import Contestant, Game, Player
from annita._engine import Term
from annita._sandbox.confinement import confinement
from annita.check._result import Fault, Report


def grade(game: Game[Any, Any], player: Contestant, options: list[Term]) -> Report:
    reply = game.ask_about(player, "grade", options=options)
    return Report(
        player.name,
        reply["worlds"],
        reply["passed"],
        tuple(_fault(game, player, fault) for fault in reply["faults"]),
        warnings=tuple(reply["warnings"]),
        worlds_skipped=reply["worlds"] - reply["played"],
        remarks=tuple(reply["remarks"]),
        skills=dict(reply["skills"]),
        confinement=confinement(player.confine) if player.confine else "",
    )


def _fault(game: Game[Any, Any], player: Contestant, reply: dict[str, Any]) -> Fault:
    example, counter_world = reply.pop("example"), reply.pop("counter_world")
    if example is None:
        return Fault(**reply)
    world = game.world_from_json(example["world"])
    return Fault(
        **reply,
        run=game.run_from_json(world, Player("agent", player.name), example["play"]),
        step=example["step"],
        knew=example["knew"],
        found_in=example["found_in"],
        counter_world=counter_world and game.world_from_json(counter_world),
        output=example["output"].encode("latin-1").decode(errors="replace"),
        goal=example["goal"],
    )
