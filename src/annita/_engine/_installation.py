"""Finding SWI-Prolog, and trying it out where a crash can do no harm."""

import locale
import os
import shutil
import subprocess
import sys

from annita.errors import SetupError

HOW_TO_INSTALL = """\
  Debian, Ubuntu:       sudo apt-get update && sudo apt-get install swi-prolog-nox
  Linux, without root:  micromamba create -p ~/swipl -c conda-forge swi-prolog=9.2.9
                        export PATH=~/swipl/bin:$PATH
  elsewhere:            https://www.swi-prolog.org/download/stable"""

LOCATION_VARIABLES = ("SWI_HOME_DIR", "LIBSWIPL_PATH")

_PROBE = """\
import os, pyswip
[answer] = pyswip.Prolog.query("current_prolog_flag(version, V)")
print(answer["V"], flush=True)
os._exit(0)
"""


def not_found() -> SetupError:
    return SetupError(f"SWI-Prolog was not found. To install it:\n{HOW_TO_INSTALL}")


def swipl_executable() -> str:
    executable = shutil.which("swipl")
    if executable is None:
        raise not_found()
    return executable


def startup_settings() -> dict[str, str]:
    """Variables that keep the user's init.pl from running, and let Prolog spell accented paths."""
    settings = {"XDG_CONFIG_HOME": os.devnull}
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        settings["LC_ALL"] = "C.UTF-8"
    return settings


def probe_library() -> str:
    """The version of SWI-Prolog that pyswip starts, tried in a child: a wrong home aborts."""
    child = subprocess.run(
        [sys.executable, "-c", _PROBE],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | startup_settings(),
    )
    if child.returncode == 0:
        version = int(child.stdout.split()[-1])
        return f"{version // 10000}.{version // 100 % 100}.{version % 100}"
    if "SwiPrologNotFoundError" in child.stderr:
        raise not_found()
    said = child.stderr.strip().splitlines() or [f"exit status {child.returncode}"]
    settings = [f"{name}={os.environ[name]}" for name in LOCATION_VARIABLES if name in os.environ]
    advice = f"Correct or unset {' and '.join(settings)}." if settings else "Install it again."
    raise SetupError(f"SWI-Prolog does not start: {said[-1].strip().strip('[]')}\n{advice}")
