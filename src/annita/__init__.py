"""Three course exercises: a wumpus agent in Prolog, image tiles and sign flips.

The statements' functions are here; `annita.wumpus`, `annita.walk`, `annita.check`, `annita.draw`,
`annita.tiles`, `annita.flip` and `annita.testing` hold the rest, and are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from annita.errors import AnnitaError, InputError, PrologError, SetupError

if TYPE_CHECKING:
    from annita.flip import losOp, score, volgende
    from annita.tiles import corners

__all__ = [
    "AnnitaError",
    "InputError",
    "PrologError",
    "SetupError",
    "corners",
    "losOp",
    "score",
    "volgende",
]

_HOME_OF = {"corners": "tiles", "losOp": "flip", "score": "flip", "volgende": "flip"}


def __getattr__(name: str) -> object:
    if name in _HOME_OF:
        return getattr(import_module(f"annita.{_HOME_OF[name]}"), name)
    if name in ("check", "draw", "flip", "testing", "tiles", "walk", "wumpus"):
        return import_module(f"annita.{name}")
    raise AttributeError(f"module 'annita' has no attribute {name!r}")
