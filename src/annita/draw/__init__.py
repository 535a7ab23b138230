"""Worlds, runs and reports to look at. No function here writes a file."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from annita._base.text import counted
from annita._core.cave import Cave
from annita._core.scene import Depictable, Story
from annita._views import page, svg, terminal
from annita._views.looks import View
from annita.errors import InputError

if TYPE_CHECKING:
    from annita.check import ClassReport, Report
    from annita.check._report.page import report_page

__all__ = ["View", "board_svg", "board_text", "interactive", "replay_page", "report_page"]


def __getattr__(name: str) -> object:
    """The grader is slow to import, and a board does not need it."""
    if name != "report_page":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from annita.check._report.page import report_page

    return report_page


def board_text(
    subject: Depictable,
    *,
    after: int | None = None,
    color: bool | None = None,
    width: int | None = None,
) -> str:
    """A world as text, or a run: what was known `after` that many steps, beside the true world.

    The next move is marked. `color` (colour and symbols, or plain ASCII) and `width` are by
    default what standard output can show. A board too large is summarised, with an excerpt.
    """
    return terminal.board_text(_depiction(subject), after, color, width)


def board_svg(
    subject: Depictable, *, after: int | None = None, views: Sequence[View] | None = None
) -> str:
    """A picture of a world, or of a run `after` that many steps with its next move and reason.

    For a run, `views` picks the boards from "knowledge" and "world" (the default), and the heat
    maps "pit" and "wumpus". A board past the limit of 200x200 raises InputError.
    """
    return svg.board_svg(_depiction(subject), after, views)


def replay_page(run: Depictable, *, after: int = 0) -> str:
    """One self-contained HTML page that replays `run`, opened `after` that many steps.

    A run past the limits of 200x200 cells and 50,000 steps raises InputError.
    """
    story = run._depiction_() if hasattr(run, "_depiction_") else None
    if not isinstance(story, Story):
        raise TypeError(f"expected a Run, not {type(run).__name__}")
    return page.replay_page(story, after)


def interactive(
    subject: "Depictable | Report | Sequence[Report] | ClassReport", *, after: int = 0
) -> page.Framed:
    """The page of a run, a report or a class's reports, to step through in a notebook's cell.

    A run opens `after` that many steps, and a report at its faults.
    """
    from annita.check import ClassReport, Report
    from annita.check._report.page import report_page

    if not isinstance(subject, Report | ClassReport | Sequence):
        return page.Framed(replay_page(subject, after=after), str(subject))
    if after:
        raise InputError("a report opens at its faults; `after` needs a run")
    reports = [subject] if isinstance(subject, Report) else subject
    if isinstance(reports, Sequence) and not all(isinstance(each, Report) for each in reports):
        raise TypeError("expected a Run, a Report, a list of Reports or a ClassReport")
    count = len(reports if isinstance(reports, Sequence) else reports.reports)
    return page.Framed(report_page(reports), f"The report on {counted(count, 'agent')}.")


def _depiction(subject: Depictable) -> Cave | Story:
    if not hasattr(subject, "_depiction_"):
        raise TypeError(f"expected a World or a Run, not {type(subject).__name__}")
    return subject._depiction_()
