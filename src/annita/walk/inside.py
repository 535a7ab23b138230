"""What the other packages of Annita use of the game's inside. Not a public interface."""

from annita.walk._cave import board_of, sides, trusted_cave
from annita.walk._game import LETTERS, OFFSETS, PERCEPTS, parse_actions
from annita.walk._rules import PRIORS, as_rules
from annita.walk._story import WalkTrail

__all__ = [
    "LETTERS",
    "OFFSETS",
    "PERCEPTS",
    "PRIORS",
    "WalkTrail",
    "as_rules",
    "board_of",
    "parse_actions",
    "sides",
    "trusted_cave",
]
