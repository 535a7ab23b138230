"""Agents and strategies on the same caves: on many, or exactly on all small ones.

An `Arena` plays one agent at a time on a `CaveSet`, and gives its `Standing`. `tournament` and a
class's tournament both rank those.
"""

from annita.walk._tournament.arena import Arena, unplayed
from annita.walk._tournament.caves import CaveSet
from annita.walk._tournament.entrants import NOT_EXACT, free_name, must_exist

__all__ = ["NOT_EXACT", "Arena", "CaveSet", "free_name", "must_exist", "unplayed"]
