"""A run as `annita search` reports it, in text and in JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice

from annita.cli.questions import Questions
from annita.cli.watching import ending_line
from annita.draw import board_text
from annita.errors import InputError
from annita.wumpus import Cell, Run, Step, World
from annita.wumpus._run import lean_steps
from annita.wumpus._steps import step_transcript

_STEPS_AT_ONCE = 5000


def run_json(run: Run, questions: Questions) -> Iterator[str]:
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
    if questions.cells:
        answers["cells"] = [_safety_record(run, cell, questions.after) for cell in questions.cells]
    if questions.odds:
        odds = run.odds(after=questions.after)
        answers["odds"] = {
            "pit": odds.pit,
            "wumpus": odds.wumpus,
            "estimated": sorted(odds.estimated),
        }
    lists = (json.dumps([_step_record(s, questions.why) for s in batch]) for batch in _batches(run))
    yield f'{json.dumps(record)[:-1]}, "steps": {next(lists, "[]")[:-1]}'
    yield from (f", {text[1:-1]}" for text in lists)
    yield f"]{', ' if answers else ''}{json.dumps(answers)[1:]}\n"


def _batches(run: Run) -> Iterator[list[Step]]:
    steps = iter(lean_steps(run))
    while batch := list(islice(steps, _STEPS_AT_ONCE)):
        yield batch


def world_record(world: World) -> dict[str, object]:
    """The keys are the arguments of `World`, so `World(**record)` gives it back."""
    return {
        "size": world.size,
        "wumpus": world.wumpus,
        "gold": world.gold,
        "pits": sorted(world.pits),
    }


def invalid_record(name: str | None, error: InputError) -> dict[str, object]:
    return {
        "world": name,
        "strategy": None,
        "outcome": "invalid",
        "gold": None,
        "verdict": None,
        "error": str(error),
        "ending": None,
        "player": None,
        "missteps": [],
        "steps": [],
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


def _safety_record(run: Run, cell: Cell, after: int | None) -> dict[str, object]:
    safety = run.why(cell, after=after)
    counter = safety.counter_world and world_record(safety.counter_world)
    return {"cell": cell, "safe": safety.safe, "text": safety.text, "counter_world": counter}


def run_text(run: Run, questions: Questions, *, quiet: bool) -> Iterator[str]:
    """The report in pieces. Whatever cannot be answered raises before the first."""
    conclusion = _conclusion(run, questions, with_board=not quiet)
    if not quiet:
        step_text = _explained if questions.why else step_transcript
        yield from ("".join(map(step_text, batch)) for batch in _batches(run))
        yield "\n"
    yield f"{conclusion}\n"


def _conclusion(run: Run, questions: Questions, *, with_board: bool) -> str:
    story = run._depiction_()
    parts = [ending_line(story)]
    for flaw in story.listed_flaws():
        if flaw.message != story.error:  # which is said above
            parts.append(f"{flaw.kind}: {flaw.message}")
        if flaw.code:
            parts.append(f"  {flaw.code}")
    for cell in questions.cells:
        safety = run.why(cell, after=questions.after)
        parts.append(f"\n{safety.text}")
        if safety.counter_world is not None:
            parts.append(f"This world fits every reading so far:\n{safety.counter_world}")
    if questions.odds:
        parts.append(f"\n{run.odds(after=questions.after)}")
    if with_board:
        parts.append(f"\n{board_text(run, after=questions.after)}")
    return "\n".join(parts)


def _explained(step: Step) -> str:
    move = step_transcript(step) or "\n"
    return f"{move}why: {step.reason.text}\n"
