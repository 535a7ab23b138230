"""How much a picture or a page may hold."""

from annita._core.cave import Board, Cave
from annita._core.scene import Story
from annita.errors import InputError

MAX_SIZE = 200
MAX_STEPS = 50_000


def must_be_drawable(cave: Cave) -> None:
    must_fit_a_picture(cave.board, cave.name)


def must_fit_a_picture(board: Board, name: str | None = None) -> None:
    if board.side > MAX_SIZE:
        raise InputError(
            f"the board is {board.extent()}, past the limit of {MAX_SIZE}x{MAX_SIZE} "
            "for a picture or a replay page",
            name,
        )


def must_be_replayable(story: Story) -> None:
    must_be_drawable(story.cave)
    if story.length > MAX_STEPS:
        raise InputError(
            f"the run has {story.length:,} steps, past the limit of {MAX_STEPS:,} "
            "for a replay page",
            story.cave.name,
        )
