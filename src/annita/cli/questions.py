"""What may be asked about a run of either game."""

import re
from dataclasses import dataclass

from annita._core.arguments import Cell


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
