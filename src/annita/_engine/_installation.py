"""Finding SWI-Prolog, and trying it out where a crash can do no harm."""

import locale
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from annita._engine._paths import is_utf8, lasting_openable_path
from annita.errors import SetupError

_DOWNLOAD = "https://www.swi-prolog.org/download/stable"
_HOW_TO_INSTALL = {
    "linux": """\
  Debian, Ubuntu:  sudo apt-get update && sudo apt-get install swi-prolog-nox
  without root:    micromamba create -p ~/swipl -c conda-forge swi-prolog=9.2.9
                   export PATH=~/swipl/bin:$PATH""",
    "win32": f"""\
  run the 64-bit installer from {_DOWNLOAD},
  and let it add swipl to the PATH; then open a new terminal""",
    "darwin": f"  put the app from {_DOWNLOAD} in Applications",
}

LOCATION_VARIABLES = ("SWI_HOME_DIR", "LIBSWIPL_PATH")

_MACOS_BUNDLE = Path("/Applications/SWI-Prolog.app/Contents")
# From Prolog's home: on Unix, on Windows, in a conda prefix, and in the old and new macOS bundle.
_EXECUTABLES = (
    "bin/*/swipl",
    "bin/swipl.exe",
    "../../bin/swipl",
    "../MacOS/swipl",
    "../../MacOS/swipl",
)

_TELL_EXECUTABLE = (
    "set_stream(user_output, encoding(utf8)), current_prolog_flag(executable, Own), write(Own)"
)
_PROBE = """\
import os, pyswip
[answer] = pyswip.Prolog.query("current_prolog_flag(version, V)")
print(answer["V"], flush=True)
os._exit(0)
"""


def not_found() -> SetupError:
    advice = _HOW_TO_INSTALL.get(sys.platform, f"  see {_DOWNLOAD}")
    return SetupError(f"SWI-Prolog was not found. To install it:\n{advice}")


def swipl_executable() -> str:
    """The swipl that goes with the engine: one of another version cannot start in its home."""
    home = os.environ.get("SWI_HOME_DIR")
    if not home and sys.platform in ("darwin", "win32"):  # where pyswip looks past the PATH
        home = getattr(sys.modules.get("pyswip.core"), "SWI_HOME_DIR", None)
    own = [file for pattern in _EXECUTABLES for file in Path(home).glob(pattern)] if home else []
    for candidate in (*map(str, own), "swipl"):
        if executable := shutil.which(candidate):
            return os.path.normpath(Path(executable).absolute())
    if home:
        raise SetupError(f"the SWI-Prolog in {home} has no swipl; put its folder on the PATH")
    raise not_found()


@contextmanager
def clean_start() -> Iterator[None]:
    """The surroundings in which to import pyswip, which starts Prolog and passes it no options.

    The user's init.pl does not run, and Prolog meets no name that it cannot spell.
    """
    settings: dict[str, str | None] = {
        name: None for name, value in os.environ.items() if not is_utf8(value)
    }
    settings.pop("PATH", None)
    settings["XDG_CONFIG_HOME"] = lasting_openable_path(Path(__file__).with_name("config"))
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        settings["LC_ALL"] = "C.UTF-8"
    arguments, sys.argv = sys.argv, list(filter(is_utf8, sys.argv))
    if "SWI_HOME_DIR" not in os.environ:
        settings |= _location_on_windows() if sys.platform == "win32" else _bundle_location()
    try:
        with _environment(settings), _utf8_working_folder():
            yield
    finally:
        sys.argv = arguments


def _location_on_windows() -> dict[str, str]:
    """That of the swipl on the PATH. Without one, pyswip reads the registry."""
    if (swipl := shutil.which("swipl")) is None:
        return {}
    library = Path(swipl).resolve().with_name("libswipl.dll")
    if not library.is_file():  # a package manager's launcher for the real one
        command = [swipl, "-f", "none", "-g", _TELL_EXECUTABLE, "-t", "halt"]
        told = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        library = Path(told.stdout.decode(errors="replace")).parent / library.name
    found = {"SWI_HOME_DIR": str(library.parent.parent), "LIBSWIPL_PATH": str(library)}
    return found if library.is_absolute() and library.is_file() else {}


def _bundle_location() -> dict[str, str]:
    """SWI-Prolog 10 moved its home in the macOS bundle to where pyswip does not look."""
    home = _MACOS_BUNDLE / "Resources" / "swipl"
    libraries = sorted(_MACOS_BUNDLE.glob("Frameworks/libswipl*.dylib"))
    if not (libraries and home.is_dir()):
        return {}
    return {"SWI_HOME_DIR": str(home), "LIBSWIPL_PATH": str(libraries[0])}


@contextmanager
def _environment(settings: Mapping[str, str | None]) -> Iterator[None]:
    def apply(values: Mapping[str, str | None]) -> None:
        for name, value in values.items():
            if value is None:
                os.environ.pop(name, None)
            else:
                os.environ[name] = value

    earlier = {name: os.environ.get(name) for name in settings}
    apply(settings)
    try:
        yield
    finally:
        apply(earlier)


@contextmanager
def _utf8_working_folder() -> Iterator[None]:
    """Prolog asks for it only once, and we give it absolute paths."""
    will_do = False
    with suppress(FileNotFoundError):
        will_do = is_utf8(Path.cwd())
    if will_do:
        yield
        return
    earlier = os.open(".", os.O_RDONLY)
    try:
        os.chdir("/")
        yield
    finally:
        os.fchdir(earlier)
        os.close(earlier)


def probe_library() -> str:
    """The version of SWI-Prolog that pyswip starts, tried in a child: a wrong home aborts."""
    with clean_start():
        child = subprocess.run(
            [sys.executable, "-c", _PROBE],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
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
