"""Assembles an image from square tiles that were shuffled, turned and mirrored.

The puzzle is Advent of Code 2020, day 20, by Eric Wastl. `corners` is the exercise's function,
`assemble` gives the whole solution, and `cut` makes new puzzles.
"""

from annita.tiles._assembly import Assembly, assemble, corners
from annita.tiles._errors import AmbiguousCornersError, AssemblyError, SearchLimitError
from annita.tiles._generator import cut
from annita.tiles._images import read_image
from annita.tiles._orientation import orient
from annita.tiles._patterns import SEA_MONSTER, Matches, find_pattern
from annita.tiles._patterns import as_pattern as as_pattern
from annita.tiles._puzzle import Puzzle
from annita.tiles._solver import MAX_STEPS as MAX_STEPS

__all__ = [
    "SEA_MONSTER",
    "AmbiguousCornersError",
    "Assembly",
    "AssemblyError",
    "Matches",
    "Puzzle",
    "SearchLimitError",
    "assemble",
    "corners",
    "cut",
    "find_pattern",
    "orient",
    "read_image",
]
