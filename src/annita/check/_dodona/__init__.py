"""An exercise as a folder for the Dodona platform."""

import json
from importlib.resources import files
from pathlib import Path

from annita._base.files import StrPath, write_files
from annita._base.resources import PROLOG
from annita._engine import ask
from annita.errors import one_of

EXPORTS = ("wumpus", "tiles", "flip")

_NAMES = {
    "wumpus": {"nl": "De wumpus en het goud", "en": "The wumpus and the gold"},
    "tiles": {"nl": "De hoeken van de puzzel", "en": "The corners of the puzzle"},
    "flip": {"nl": "Rijen en kolommen omkeren", "en": "Flipping rows and columns"},
}
_JUDGES = {
    "prolog": {
        "handler": "prolog",
        "time_limit": 50,
        "memory_limit": 500_000_000,
        "cutallowed": True,
    },
    "python": {"handler": "tested", "test_suite": "suite.yaml", "time_limit": 60},
}

# The judge gives a tab 10 s, and all of them must fit in the time limit even if they hang.
_TABS = 4
_RANDOM_WORLDS = 14

_TAB = """\
% The judge loads the file below before the submission; it grades in these worlds.
%- consult public "worlds/{number}.pl".
"""
_WORLDS = """\
:- use_module('../prolog/wumpus/check/dodona', []).
:- multifile wumpus_dodona:world/1.

"""


def export_dodona(
    folder: StrPath, *, seed: int = 0, overwrite: bool = False, exercise: str = "wumpus"
) -> None:
    """Write a complete `exercise`, one of `EXPORTS`: its description, tests and a solution.

    If a file is in the way and `overwrite` is not set, nothing is written.
    """
    language = "prolog" if one_of(exercise, EXPORTS, "exercise") == "wumpus" else "python"
    config = {
        "description": {"names": _NAMES[exercise]},
        "programming_language": language,
        "evaluation": _JUDGES[language],
    }
    contents = {"config.json": json.dumps(config, indent=2) + "\n"}
    for name in ("description.en.md", "description.nl.md"):
        contents[f"description/{name}"] = (files(__name__) / exercise / name).read_text("utf-8")
    if exercise == "wumpus":
        contents |= _wumpus_files(seed)
    else:
        # It needs NumPy, which is slow to load.
        from annita.check._dodona.tested import tested_files

        contents |= tested_files(exercise, seed)
    write_files(folder, contents, overwrite=overwrite)


def _wumpus_files(seed: int) -> dict[str, str]:
    grid = (PROLOG / "grid.pl").read_text("utf-8")
    suite = ask("check", "suite", seed)
    drawn = [entry for entry in suite if entry["name"] is None]
    spread = drawn[:: -(len(drawn) // _RANDOM_WORLDS)][:_RANDOM_WORLDS]
    worlds = [entry for entry in suite if entry["name"] is not None or entry in spread]
    contents = {
        "description/media/grid.pl": grid,
        "solution/solution.pl": (PROLOG / "examples" / "solution.pl").read_text("utf-8"),
        "workdir/grid.pl": grid,
    }
    for number in range(1, _TABS + 1):
        contents[f"evaluation/worlds {number}.simple.pl"] = _TAB.format(number=number)
        contents[f"evaluation/worlds/{number}.pl"] = _WORLDS + "".join(
            f"wumpus_dodona:world({entry['term']}).\n" for entry in worlds[number - 1 :: _TABS]
        )
    for source in map(Path, ask("check", "dodona_files")):
        relative = source.resolve().relative_to(PROLOG.resolve().parent).as_posix()
        contents[f"evaluation/{relative}"] = source.read_text("utf-8")
    return contents
