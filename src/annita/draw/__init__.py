"""Worlds, runs and reports to look at. Each function returns text; none writes a file."""

from annita.draw._looks import View
from annita.draw._page import replay_page
from annita.draw._report import report_page
from annita.draw._svg import board_svg
from annita.draw._terminal import board_text

__all__ = ["View", "board_svg", "board_text", "replay_page", "report_page"]
