"""How large a board a picture or a page may hold."""

from annita._core.cave import Board, Cave
from annita.errors import InputError

MAX_SIZE = 200


def must_be_drawable(cave: Cave) -> None:
    must_fit_a_picture(cave.board, cave.name)


def must_fit_a_picture(board: Board, name: str | None = None) -> None:
    if board.side > MAX_SIZE:
        raise InputError(
            f"the board is {board.extent()}, past the limit of {MAX_SIZE}x{MAX_SIZE} "
            "for a picture or a replay page",
            name,
        )
