"""A walk as `annita walk` reports it, in text and in JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict

from annita._base.screen import printable
from annita.cli.run_report import safety_record
from annita.cli.watching import Watch, ending_line
from annita.draw import board_text
from annita.walk import Cave, Cell, Failure, Run, Step

UNPLAYED: dict[str, object] = {
    **dict.fromkeys(["world", "rules", "player", "score", "failure", "percept"]),
    "outcome": "invalid",
    "scores": [],
    "error": None,
    "steps": [],
}

_NO_DECISIONS = ("on_route", "own")
_PRINTED_LINES = 20


def walk_record(run: Run, asked: Watch) -> dict[str, object]:
    record: dict[str, object] = {
        "world": run.cave.name,
        "rules": asdict(run.rules),
        "player": asdict(run.player),
        "outcome": run.outcome,
        "score": run.score if len(run.scores) == 1 else run.mean_score,
        "scores": run.scores,
        "error": run.failure and str(run.failure),
        "failure": run.failure and asdict(run.failure),
        "percept": run.percept._asdict(),
        "steps": [_step_record(step, asked.why) for step in run.steps],
    }
    if asked.cells:
        record["cells"] = [safety_record(run, cell, asked.after) for cell in asked.cells]
    if asked.odds:
        odds = run.odds(after=asked.after)
        pit, wumpus = (_columns(chances, run.cave) for chances in (odds.pit, odds.wumpus))
        record["odds"] = {"pit": pit, "wumpus": wumpus, "estimated": sorted(odds.estimated)}
    return record


def _step_record(step: Step, with_reason: bool) -> dict[str, object]:
    return {
        "action": step.action,
        "cell": step.cell,
        "heading": step.heading,
        "percept": step.percept._asdict(),
        "score": step.score,
        **({"printed": step.printed} if step.printed else {}),
        **({"reason": asdict(step.reason)} if with_reason else {}),
    }


def _columns(chances: Mapping[Cell, float], cave: Cave) -> list[list[float]]:
    return [[chances[x + 1, y + 1] for y in range(cave.height)] for x in range(cave.width)]


def walk_text(run: Run, asked: Watch) -> str:
    story, after = run._depiction_(), asked.after
    parts = [] if asked.quiet else [story.opening, *_transcript(run, asked.why), ""]
    parts.append(ending_line(story))
    if run.failure and not asked.quiet:
        parts += _evidence(run.failure)
    parts += (f"\n{run.why(cell, after=after)}" for cell in asked.cells)
    if asked.odds:
        parts.append(f"\n{run.odds(after=after)}\n{story.assumption}")
    if not asked.quiet:
        parts.append(f"\n{board_text(run, after=after)}")
    return "\n".join(parts)


def _evidence(failure: Failure) -> Iterator[str]:
    if failure.source:
        yield printable(f"    {failure.source}")
    if failure.output.strip():
        yield "The last that it printed:"
        yield from _last_lines(failure.output, "    ")


def _last_lines(printed: str, margin: str) -> Iterator[str]:
    return (printable(margin + line) for line in printed.splitlines()[-_PRINTED_LINES:])


def _transcript(run: Run, why: bool) -> Iterator[str]:
    for step in run.steps:
        yield from _last_lines(step.printed, "      | ")
        if why and step.reason.kind not in _NO_DECISIONS:
            yield f"why: {step.reason}"
        yield f"{step.score:6}  {step.action:<8} {step.result}"
