"""How much a picture or a page may hold."""

from annita.errors import InputError
from annita.wumpus import Run, World

MAX_SIZE = 200
MAX_STEPS = 50_000


def must_be_drawable(world: World) -> None:
    if world.size > MAX_SIZE:
        raise InputError(
            f"the board is {world.size}x{world.size}, past the limit of {MAX_SIZE}x{MAX_SIZE} "
            "for a picture or a replay page",
            world.name,
        )


def must_be_replayable(run: Run) -> None:
    must_be_drawable(run.world)
    if len(run.steps) > MAX_STEPS:
        raise InputError(
            f"the run has {len(run.steps):,} steps, past the limit of {MAX_STEPS:,} "
            "for a replay page",
            run.world.name,
        )
