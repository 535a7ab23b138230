"""Where the Prolog library and the named worlds are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries both folders inside the package; an editable install uses the checkout's.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

PROLOG = _ROOT / "prolog"
GRIDS = _ROOT / "grids"
