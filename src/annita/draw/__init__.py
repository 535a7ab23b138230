"""Worlds, runs and reports to look at. Each function returns text; none writes a file."""

from annita.draw._report import report_page
from annita.draw._terminal import board_text

__all__ = ["board_text", "report_page"]
