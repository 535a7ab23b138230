"""The bridge to SWI-Prolog: a request goes in as a term, and JSON comes out."""

from annita._engine._bridge import ask
from annita._engine._installation import LOCATION_VARIABLES, probe_library, swipl_executable
from annita._engine._paths import lasting_openable_path, openable_path, path_text
from annita._engine._terms import Term, Value

__all__ = [
    "LOCATION_VARIABLES",
    "Term",
    "Value",
    "ask",
    "lasting_openable_path",
    "openable_path",
    "path_text",
    "probe_library",
    "swipl_executable",
]
