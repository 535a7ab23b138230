"""The command that starts a submission confined. `confine.py` does the confining."""

import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from annita._base.resources import GRIDS, PROLOG
from annita.errors import SetupError, one_of

Confine = Literal["auto", "require", "off"]

_PACKAGE = Path(__file__).resolve().parents[1]
_LAUNCHER = [sys.executable, "-I", "-S", str(PROLOG / "wumpus/runner/confine.py")]

_warned = threading.Lock()


@dataclass(frozen=True)
class Command:
    """The `words` that start a program, and the files and folders that it `needs` to read."""

    words: Sequence[str]
    needs: Sequence[str] = ()


def python_command(host: str, *arguments: str) -> Command:
    """Runs our file `host` as `hosting.py` says. It can import the installed packages."""
    hosting = str(Path(__file__).with_name("hosting.py"))
    packages = [path for path in sys.path if path.endswith(("site-packages", "dist-packages"))]
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    python = [f"{home}/{part}" for home in (sys.prefix, sys.base_prefix) for part in parts]
    return Command(
        [sys.executable, "-s", "-S", "-B", hosting, os.pathsep.join(packages), host, *arguments],
        [sys.executable, hosting, host, *python, *packages],
    )


def confinement(confine: Confine) -> str:
    """What keeps a submission in. Warns once if nothing can, or raises if that is required."""
    if one_of(confine, get_args(Confine), "confinement") == "off":
        return "None: it was switched off."
    if (obstacle := _obstacle()) is None:
        return (
            "Landlock and seccomp: an agent can read only its own folder, write only "
            "its scratch folder, and has no network."
        )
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
    tried = subprocess.run([*_LAUNCHER, "--"], stdin=subprocess.DEVNULL, capture_output=True)
    return tried.stderr.decode(errors="replace").strip() if tried.returncode else None


def confined(
    command: Command,
    confine: Confine,
    *,
    file: Path,
    folder: Path,
    withheld: Iterable[Path],
    scratch: str,
) -> list[str]:
    """Of our own files, it can read only those that the command needs."""
    if not is_confined(confine):
        return list(command.words)
    rights = [
        *("read", file.parent, folder, *command.needs),
        *("hide", _PACKAGE, PROLOG, GRIDS, *withheld),
        *("show", file, *filter(os.path.isfile, command.needs)),
        *("write", scratch),
    ]
    return [*_LAUNCHER, *map(str, rights), "--", *command.words]
