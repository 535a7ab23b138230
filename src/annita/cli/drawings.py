"""The files that `--svg` and `--html` ask for: where each goes, and what it holds."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from annita._base.files import (
    STANDARD_INPUT,
    ensure_all_writable,
    ensure_writable,
    make_folder,
    unused_name,
)
from annita._core.scene import Depictable, Story
from annita._views.looks import VIEWS
from annita.cli.destinations import STARTS, names_a_folder
from annita.draw import board_svg, replay_page
from annita.errors import InputError


def reserve_files(
    wanted: Mapping[str, str], names: Sequence[str | None], *, several: bool, overwrite: bool
) -> dict[str, list[Path]]:
    """For each suffix that is `wanted` at some path, a file for each of the worlds with `names`.

    It refuses before any work if one is in the way.
    """
    targets, folders = {}, []
    for suffix, path in wanted.items():
        must_be_a_name(path)
        is_folder = names_a_folder(path)
        if not is_folder and not several:
            targets[suffix] = [Path(path)]
            ensure_writable(path, overwrite=overwrite)
            continue
        if not is_folder and path.lower().endswith(suffix):
            raise InputError("one file cannot show several worlds; name a folder", path)
        folders.append(path)
        taken: set[str] = set()
        stems = (Path(name or "world").stem for name in names)
        targets[suffix] = [Path(path, unused_name(stem, suffix, taken)) for stem in stems]
        ensure_all_writable(targets[suffix], overwrite=overwrite, starts=STARTS[f"--{suffix[1:]}"])
    places = [target.resolve() for target in chain(*targets.values())]
    if len(set(places)) < len(places):
        raise InputError("cannot be both the picture and the page", wanted[".svg"])
    for folder in folders:
        make_folder(folder)
    return targets


def drawing(run: Depictable, suffix: str, after: int | None, with_odds: bool) -> str:
    """By default a picture shows the end of the run, and a page opens at its first fault."""
    if suffix == ".svg":
        return board_svg(run, after=after, views=VIEWS if with_odds else None)
    if after is None:
        story = run._depiction_()
        after = story.flaws[0].step if isinstance(story, Story) and story.flaws else 0
    return replay_page(run, after=after)


def must_be_a_name(path: str) -> None:
    if path in ("", STANDARD_INPUT):
        raise InputError(f"{path!r} is no name for a picture or a page; name a file")
