"""The wumpus exercise as a folder for the Dodona platform."""

import json
import re
from importlib.resources import files

from annita._base.files import StrPath, write_files
from annita._base.resources import PROLOG
from annita._engine import ask
from annita.wumpus.game import EXERCISE

_CONFIG = {
    "description": {"names": {"nl": "De wumpus en het goud", "en": "The wumpus and the gold"}},
    "programming_language": "prolog",
    "evaluation": {
        "handler": "prolog",
        "time_limit": 50,
        "memory_limit": 500_000_000,
        "cutallowed": True,
    },
}

# Each world costs a fresh swipl, and all must fit in the time limit.
_RANDOM_WORLDS = 14

_HEADER = ':- use_module("wumpus/exercise/dodona.pl", []).\n'
_BLOCK = """
:- begin_tests({unit}).
{comments}
test(search) :-
    wumpus_dodona:agent_passes({world}).
:- end_tests({unit}).
"""


def export_dodona(folder: StrPath, *, seed: int = 0, overwrite: bool = False) -> None:
    """Write a complete exercise: description, grid.pl, tests that audit, and a solution.

    If a file is in the way and `overwrite` is not set, nothing is written.
    """
    own = files(__name__)
    grid = (PROLOG / "grid.pl").read_text("utf-8")
    suite = ask(EXERCISE.name, "suite", seed)
    named = [entry for entry in suite if entry["name"] is not None]
    drawn = [entry for entry in suite if entry not in named]
    spread = drawn[:: -(len(drawn) // _RANDOM_WORLDS)][:_RANDOM_WORLDS][::-1]
    contents = {
        "config.json": json.dumps(_CONFIG, indent=2) + "\n",
        "description/description.en.md": (own / "description.en.md").read_text("utf-8"),
        "description/description.nl.md": (own / "description.nl.md").read_text("utf-8"),
        "description/media/grid.pl": grid,
        "evaluation/situations.unit.pl": _tests({entry["name"]: entry for entry in named}),
        "evaluation/random.unit.pl": _tests(
            {f"random {number}": entry for number, entry in enumerate(spread, start=1)}
        ),
        "solution/solution.pl": (PROLOG / "examples" / "solution.pl").read_text("utf-8"),
        # The judge takes any output for a failure, also while the submission loads.
        "workdir/grid.pl": f"{grid}:- set_debug(false).\n",
    }
    for source in sorted((PROLOG / "wumpus").rglob("*.pl")):
        contents[f"workdir/{source.relative_to(PROLOG).as_posix()}"] = source.read_text("utf-8")
    write_files(folder, contents, overwrite=overwrite)


def _tests(entries: dict[str, dict[str, str]]) -> str:
    return _HEADER + "".join(
        _BLOCK.format(
            unit=re.sub(r"\W", "_", name),
            comments="\n".join(f"%! {row}" for row in entry["map"].splitlines()),
            world=entry["term"],
        )
        for name, entry in entries.items()
    )
