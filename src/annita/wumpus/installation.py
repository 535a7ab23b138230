"""Finding SWI-Prolog, and trying it out where a crash can do no harm."""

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


def probe_library() -> str:
    """The version of SWI-Prolog that pyswip starts, tried in a child: a wrong home aborts."""
    child = subprocess.run(
        [sys.executable, "-c", _PROBE],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | {"XDG_CONFIG_HOME": os.devnull},
    )
    if child.returncode == 0:
        version = int(child.stdout.split()[-1])
        return f"{version // 10000}.{version // 100 % 100}.{version % 100}"
    if "SwiPrologNotFoundError" in child.stderr:
        raise not_found()
    said = child.stderr.strip().splitlines() or [f"exit status {child.returncode}"]
    cause = next((line for line in said if "FATAL" in line), said[-1])
    if "FATAL" in cause and said.index(cause) + 1 < len(said):
        cause = said[said.index(cause) + 1]
    settings = [f"{name}={os.environ[name]}" for name in LOCATION_VARIABLES if name in os.environ]
    advice = f"Correct or unset {' and '.join(settings)}." if settings else "Install it again."
    raise SetupError(f"SWI-Prolog does not start: {cause.strip(' []')}\n{advice}")
