"""The percept. It has a module of its own, since an agent's process loads it too."""

from typing import NamedTuple


class Percept(NamedTuple):
    """What the robot senses before an action."""

    stench: bool
    breeze: bool
    glitter: bool
    bump: bool
    scream: bool
