"""The answers that Annita itself publishes, and that anyone can hand in."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from annita._base.resources import PROLOG
from annita.check._intake.sources import LANGUAGES
from annita.check._intake.work import shape_of

_DODONA = Path(__file__).parents[1] / "_dodona"
_SOLUTIONS = {
    "wumpus": [PROLOG / "examples" / "solution.pl"],
    "walk": [PROLOG / "examples" / "walker.pl", PROLOG.parent / "examples" / "dodger.py"],
    "tiles": [_DODONA / "tiles" / "solution.py"],
    "flip": [_DODONA / "flip" / "solution.py"],
}
_STEP = re.compile(r"^% (?:Save as|Add to|Replace (\w+)/\d+ in) mine\.pl:\n(.*?)^```", re.M | re.S)


@cache
def published(exercise: str) -> dict[str, str]:
    """What each is called, by its shape."""
    texts = {file.read_text("utf-8"): f"published {file.name}" for file in _SOLUTIONS[exercise]}
    if exercise == "wumpus":
        texts |= dict.fromkeys(_tutorial_agents(), "tutorial")
    languages = LANGUAGES[exercise]
    return {shape_of(each, text): name for text, name in texts.items() for each in languages}


def _tutorial_agents() -> Iterator[str]:
    """The reader's file after each step."""
    text = ""
    for replaced, clauses in _STEP.findall((PROLOG.parent / "docs/tutorial.md").read_text("utf-8")):
        old = re.search(rf"^{replaced}\(.*?\.\n", text, re.M | re.S) if replaced else None
        text = text.replace(old[0], clauses) if old else text + clauses
        yield text
