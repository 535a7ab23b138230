"""A run as `annita search` reports it, in text and in JSON."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from annita._base.screen import printable
from annita.draw import board_text
from annita.errors import InputError
from annita.wumpus import Cell, Run, Step, World
from annita.wumpus.game import move_transcripts


@dataclass(frozen=True)
class Questions:
    """What was asked besides the run: reasons, the safety of `cells` and odds, `after` a step."""

    why: bool
    cells: tuple[Cell, ...]
    odds: bool
    after: int | None


def parse_cell(text: str) -> Cell | None:
    """The cell in text such as "2,1", "2 1" or "(2, 1)"."""
    match = re.fullmatch(r"[\s(\[]*(-?\d{1,9})(?:\s*[,;.]\s*|\s+)(-?\d{1,9})[\s)\].]*", text)
    return match and (int(match[1]), int(match[2]))


def run_record(run: Run, questions: Questions) -> dict[str, object]:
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
        "steps": [_step_record(step, questions.why) for step in run.steps],
    }
    if questions.cells:
        record["cells"] = [_safety_record(run, cell, questions.after) for cell in questions.cells]
    if questions.odds:
        odds = run.odds(after=questions.after)
        record["odds"] = {
            "pit": odds.pit,
            "wumpus": odds.wumpus,
            "estimated": sorted(odds.estimated),
        }
    return record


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


def run_text(run: Run, questions: Questions, *, quiet: bool) -> str:
    parts = []
    if not quiet:
        parts.append("".join(_explained_steps(run)) if questions.why else run.transcript)
    story = run._depiction_()
    parts.append(f"{printable(story.cave.title)}: {story.outcome()} {story.afterword()}".rstrip())
    for misstep in run.missteps:
        # The error, said above, is the fault in how the run ended.
        if not (run.error and misstep is run.missteps[-1]):
            parts.append(printable(f"{misstep.kind}: {misstep.message}"))
        if misstep.line is not None:
            parts.append(printable(f"  {misstep.file}:{misstep.line}: {misstep.source}"))
    for cell in questions.cells:
        safety = run.why(cell, after=questions.after)
        parts.append(f"\n{safety.text}")
        if safety.counter_world is not None:
            parts.append(f"This world fits every reading so far:\n{safety.counter_world}")
    if questions.odds:
        parts.append(f"\n{run.odds(after=questions.after)}")
    if not quiet:
        parts.append(f"\n{board_text(run, after=questions.after)}")
    return "\n".join(parts)


def _explained_steps(run: Run) -> Iterator[str]:
    for step, text in zip(run.steps, move_transcripts(run.world, run.steps), strict=True):
        yield text or "\n"
        yield f"why: {step.reason.text}\n"
