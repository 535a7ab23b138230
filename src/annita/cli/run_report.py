"""A run as `annita search` reports it, in text and in JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice

from annita import walk
from annita.cli.watching import Watch, ending_line
from annita.draw import board_text
from annita.wumpus import Cell, Run, Step, World
from annita.wumpus._run import lean_steps
from annita.wumpus._steps import step_transcript

UNPLAYED: dict[str, object] = {
    "world": None,
    "strategy": None,
    "outcome": "invalid",
    **dict.fromkeys(["gold", "verdict", "error", "ending", "player"]),
    "missteps": [],
    "steps": [],
}

_STEPS_AT_ONCE = 5000


def run_json(run: Run, asked: Watch) -> Iterator[str]:
    """One line, in pieces. Whatever cannot be answered raises before the first."""
    record: dict[str, object] = {
        "world": run.world.name,
        "strategy": run.strategy,
        "outcome": run.outcome,
        "gold": run.gold,
        "verdict": run.verdict and asdict(run.verdict),
        "error": run.error,
        "ending": run.ending,
        "player": asdict(run.player),
        "missteps": list(map(asdict, run.missteps)),
    }
    answers: dict[str, object] = {}
    if asked.cells:
        answers["cells"] = [safety_record(run, cell, asked.after) for cell in asked.cells]
    if asked.odds:
        odds = run.odds(after=asked.after)
        answers["odds"] = {
            "pit": odds.pit,
            "wumpus": odds.wumpus,
            "estimated": sorted(odds.estimated),
        }
    lists = (json.dumps([_step_record(s, asked.why) for s in batch]) for batch in _batches(run))
    yield f'{json.dumps(record)[:-1]}, "steps": {next(lists, "[]")[:-1]}'
    yield from (f", {text[1:-1]}" for text in lists)
    yield f"]{', ' if answers else ''}{json.dumps(answers)[1:]}\n"


def _batches(run: Run) -> Iterator[list[Step]]:
    steps = iter(lean_steps(run))
    while batch := list(islice(steps, _STEPS_AT_ONCE)):
        yield batch


def world_record(world: World | walk.Cave) -> dict[str, object]:
    """The keys are the arguments of its class, so `World(**record)` gives a world back."""
    return {
        "size": world.size,
        "wumpus": world.wumpus,
        "gold": world.gold,
        "pits": sorted(world.pits),
    }


def _step_record(step: Step, with_reason: bool) -> dict[str, object]:
    record: dict[str, object] = {
        "action": step.action,
        "cell": step.cell,
        "readings": step.readings,
        "succeeded": step.succeeded,
    }
    if with_reason:
        record["reason"] = asdict(step.reason)
    return record


def safety_record(run: Run | walk.Run, cell: Cell, after: int | None) -> dict[str, object]:
    safety = run.why(cell, after=after)
    counter = safety.counter_world and world_record(safety.counter_world)
    return {"cell": cell, "safe": safety.safe, "text": safety.text, "counter_world": counter}


def run_text(run: Run, asked: Watch) -> Iterator[str]:
    """The report in pieces. Whatever cannot be answered raises before the first."""
    conclusion = _conclusion(run, asked)
    if not asked.quiet:
        step_text = _explained if asked.why else step_transcript
        yield from ("".join(map(step_text, batch)) for batch in _batches(run))
        yield "\n"
    yield f"{conclusion}\n"


def _conclusion(run: Run, asked: Watch) -> str:
    story = run._depiction_()
    parts = [ending_line(story)]
    for flaw in story.listed_flaws():
        if flaw.message != story.error:  # which is said above
            parts.append(f"{flaw.kind}: {flaw.message}")
        if flaw.code:
            parts.append(f"  {flaw.code}")
    for cell in asked.cells:
        safety = run.why(cell, after=asked.after)
        parts.append(f"\n{safety.text}")
        if safety.counter_world is not None:
            parts.append(f"This world fits every reading so far:\n{safety.counter_world}")
    if asked.odds:
        parts.append(f"\n{run.odds(after=asked.after)}")
    if not asked.quiet:
        parts.append(f"\n{board_text(run, after=asked.after)}")
    return "\n".join(parts)


def _explained(step: Step) -> str:
    move = step_transcript(step) or "\n"
    return f"{move}why: {step.reason.text}\n"
