"""Whether students' programs are confined. The launcher does the confining."""

import logging
import subprocess
import sys
import threading
from functools import cache
from typing import Literal, get_args

from annita._base.resources import PROLOG
from annita.errors import SetupError, one_of

Confine = Literal["auto", "require", "off"]

LAUNCHER = [sys.executable, "-E", "-s", "-S", "-B", str(PROLOG / "wumpus/runner/launcher.py")]
CONFINED = (
    "Landlock and seccomp: an agent can read only its own folder, write only its scratch folder, "
    "and has no network."
)
SWITCHED_OFF = "None: it was switched off."

_warned = threading.Lock()


def confinement(confine: Confine) -> str:
    """What keeps a submission in. Warns once if nothing can, or raises if that is required."""
    if one_of(confine, get_args(Confine), "confinement") == "off":
        return SWITCHED_OFF
    if (obstacle := _obstacle()) is None:
        return CONFINED
    if confine == "require":
        raise SetupError(f"agents cannot be confined here, as {obstacle}")
    text = f"None, as {obstacle}: an agent can use your files and the network."
    if _warned.acquire(blocking=False):
        logging.getLogger("annita").warning("annita: confinement: %s", text)
    return text


def is_confined(confine: Confine) -> bool:
    """Warns or raises as `confinement` does."""
    confinement(confine)
    return confine != "off" and _obstacle() is None


@cache
def _obstacle() -> str | None:
    if sys.platform != "linux":
        return "it needs Linux"
    tried = subprocess.run(LAUNCHER, stdin=subprocess.DEVNULL, capture_output=True)
    return tried.stderr.decode(errors="replace").strip() if tried.returncode else None
