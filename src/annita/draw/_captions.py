"""The short labels around a board. The reasons themselves are worded in Prolog."""

from annita._screen import printable
from annita.wumpus import Cell, Run, Step, World

_READINGS = {
    "breeze": "a breeze",
    "stench": "a stench",
    "glitter": "glitter",
    "wumpus": "the dead wumpus",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cell_name(cell: Cell) -> str:
    return f"({cell[0]},{cell[1]})"


def world_name(world: World) -> str:
    return world.name or f"{world.size}x{world.size} world"


def move_name(action: str, cell: Cell) -> str:
    return f"{'shoot at' if action == 'shoot' else 'query'} {cell_name(cell)}"


def step_result(step: Step) -> str:
    place = cell_name(step.cell)
    if step.action == "shoot":
        return f"The arrow flew to {place}." if step.succeeded else "There was no arrow left."
    if not step.succeeded:
        return f"The query of {place} was fatal."
    readings = [_READINGS[name] for name in step.readings]
    *others, last = readings or ["no breeze", "no stench", "no glitter"]
    return f"{place} has {', '.join(others)}{' and ' if others else ''}{last}."


def outcome(run: Run) -> str:
    steps = counted(len(run.steps), "step")
    if run.gold is not None:
        return f"found the gold at {cell_name(run.gold)} in {steps}."
    if run.outcome == "died":
        return f"died at {cell_name(run.steps[-1].cell)} after {steps}."
    return f"{'stuck' if run.verdict else 'stopped'} after {steps}."


def afterword(run: Run) -> str:
    """What went wrong in the agent, or what else could have come of a stuck run."""
    remark = run.error or run.verdict
    return printable(str(remark)) if remark else ""


def reasoning_note(run: Run) -> str:
    """Without this, a shot beside a cell marked safe would look like a fault."""
    if run.strategy != "exercise":
        return ""
    return "The board shows all that the readings prove; this agent uses only the neighbour rule."


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """Rounding must not turn a risk into none, or into a certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1:
        return ">99%"
    return f"{int(100 * chance + 0.5 + 1e-9)}%"
