"""The files that `--svg` and `--html` ask for: where each goes, and what it holds."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from annita._base.files import (
    STANDARD_INPUT,
    ensure_all_writable,
    ensure_writable,
    make_folder,
    unused_name,
)
from annita._core.scene import Depictable, Story, cave_of
from annita._views.limits import must_be_drawable
from annita._views.looks import VIEWS
from annita.cli.destinations import STARTS, names_a_folder
from annita.cli.questions import Questions
from annita.draw import board_svg, replay_page
from annita.errors import InputError


class Drawings:
    def __init__(self, svg: str | None, html: str | None, questions: Questions) -> None:
        given = {".svg": svg, ".html": html}
        self.wanted = {suffix: path for suffix, path in given.items() if path is not None}
        self._questions = questions
        self._targets: dict[str, list[Path]] = {}

    def reserve(self, worlds: Sequence[Depictable], *, several: bool, overwrite: bool) -> None:
        """Choose a file for each world, and refuse before any work if one is in the way."""
        folders = []
        for suffix, path in self.wanted.items():
            must_be_a_name(path)
            is_folder = names_a_folder(path)
            if not is_folder and not several:
                self._targets[suffix] = [Path(path)]
                ensure_writable(path, overwrite=overwrite)
                continue
            if not is_folder and path.lower().endswith(suffix):
                raise InputError("one file cannot show several worlds; name a folder", path)
            folders.append(path)
            taken: set[str] = set()
            stems = (Path(cave_of(world._depiction_()).name or "world").stem for world in worlds)
            targets = [Path(path, unused_name(stem, suffix, taken)) for stem in stems]
            self._targets[suffix] = targets
            ensure_all_writable(targets, overwrite=overwrite, starts=STARTS[f"--{suffix[1:]}"])
        places = [target.resolve() for target in chain(*self._targets.values())]
        if len(set(places)) < len(places):
            raise InputError("cannot be both the picture and the page", self.wanted[".svg"])
        for folder in folders:
            make_folder(folder)

    def must_fit(self, world: Depictable) -> None:
        if self.wanted:
            must_be_drawable(cave_of(world._depiction_()))

    def contents(self, number: int, run: Depictable) -> dict[Path, str]:
        """The text of each file for `run`, which is in the world with that `number`."""
        after, views = self._questions.after, VIEWS if self._questions.odds else None
        draw = {
            ".svg": lambda: board_svg(run, after=after, views=views),
            ".html": lambda: replay_page(run, after=_first_fault(run) if after is None else after),
        }
        return {targets[number]: draw[suffix]() for suffix, targets in self._targets.items()}


def _first_fault(run: Depictable) -> int:
    story = run._depiction_()
    return story.flaws[0].step if isinstance(story, Story) and story.flaws else 0


def must_be_a_name(path: str) -> None:
    if path in ("", STANDARD_INPUT):
        raise InputError(f"{path!r} is no name for a picture or a page; name a file")
