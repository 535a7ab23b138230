"""From files whose names say whose they are, to each student's latest attempt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from annita.check._intake.model import HandIn, Item
from annita.check._intake.names import is_document
from annita.check._intake.sources import Code


class Piece(NamedTuple):
    """An `item` whose name says at `place` whose it is, and perhaps what they called the `file`.

    It is of some `attempt`, and a later one has a higher `order`. A receipt is the platform's own.
    """

    item: Item
    place: int
    name: str
    id: str
    file: str | None
    attempt: str = ""
    order: Any = 0
    is_receipt: bool = False


def fitting(
    pattern: re.Pattern[str], items: list[Item], start: int = 0
) -> Iterator[tuple[Item, re.Match[str], int]]:
    """Each item with the outermost part of its name from `start` that fits, and its place."""
    for item in items:
        for place, part in enumerate(item.name[start:], start):
            if match := pattern.fullmatch(part):
                yield item, match, place
                break


def hand_ins(platform: str, pieces: Iterable[Piece], code: Code) -> dict[tuple[str, str], HandIn]:
    """By the students' names and ids."""
    owners: dict[tuple[str, str], list[Piece]] = defaultdict(list)
    for piece in pieces:
        owners[piece.name, piece.id].append(piece)
    return {owner: _latest(platform, own, code) for owner, own in owners.items()}


def _latest(platform: str, pieces: list[Piece], code: Code) -> HandIn:
    """A report that is handed in afterwards is no new attempt at the program."""
    work = [each for each in pieces if not (each.is_receipt or is_document(each.item.name[-1]))]
    last = max([each for each in work if each.item.is_file] or pieces, key=lambda each: each.order)
    counting = {each.attempt for each in pieces if each.order == last.order}
    student = HandIn(last.name, last.item.shown_up_to(last.place + 1), last.id, platform)
    for piece in pieces:
        item, inside = piece.item, piece.item.name[piece.place + 1 :]
        if piece.is_receipt:
            student.set_aside[item] = ""
        elif piece.attempt in counting or piece.order > last.order:
            folder = (piece.attempt,) if len(counting) > 1 else ()
            student.add(
                folder + ((piece.file, *inside) if piece.file else inside or item.name[-1:]), item
            )
        else:
            student.set_aside[item] = "is from an earlier attempt"
    if len(counting) > 1:
        student.doubts.append(f"the latest of {len(counting)} attempts cannot be told")
    elif (count := len({piece.attempt for piece in pieces})) > 1:
        which = "" if last.order == max(piece.order for piece in pieces) else " with code"
        student.notes.append(f"The latest of {count} attempts{which} counts ({last.attempt}).")
    earlier = {item.name: item for item in student.set_aside}
    if code.has_program(earlier) and not code.has_program(student.files):
        student.doubts.append("only an earlier attempt has a program")
    return student
