"""The plot of `annita evaluate`: wins against the size or the pit probability."""

import io
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path

from annita._base.screen import printable
from annita.errors import InputError, SetupError
from annita.wumpus import Evaluation

# Okabe and Ito's colours, with a marker each, read without colour vision.
_COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#000000"]
_MARKERS = "os^Dv*PX"


def plot_format(path: str) -> str:
    """The format that `path` asks for. Raises before the work if the plot cannot be made."""
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in ("png", "svg", "pdf"):
        raise InputError("a plot's name must end in .png, .svg or .pdf", path)
    if find_spec("matplotlib") is None:
        raise SetupError("--plot needs matplotlib: pip install matplotlib")
    return suffix


def win_plot(results: Sequence[Evaluation], file_format: str) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    sizes = {result.size for result in results}
    probabilities = {result.pit_probability for result in results}
    by_size = len(sizes) > 1 or (len(probabilities) == 1 and sizes != {None})
    lines: defaultdict[str, dict[float, Evaluation]] = defaultdict(dict)
    for result in results:
        label = printable(result.strategy)
        if by_size and len(probabilities) > 1:
            label += f", p = {result.pit_probability:g}"
        lines[label][(result.size or 0) if by_size else result.pit_probability] = result

    figure = Figure(figsize=(7, 4.2), dpi=150, layout="constrained")
    axes = figure.subplots()
    drawn = []
    for line, colour, marker in zip(lines.values(), cycle(_COLOURS), cycle(_MARKERS)):
        xs, points = zip(*sorted(line.items()), strict=True)
        wins = [100 * point.win_rate for point in points]
        below = [100 * (point.win_rate - point.win_interval[0]) for point in points]
        above = [100 * (point.win_interval[1] - point.win_rate) for point in points]
        drawn.append(
            axes.errorbar(xs, wins, [below, above], color=colour, marker=marker, capsize=3)
        )
        axes.set_xticks(xs, [f"{x:g}" for x in xs])
    for text in axes.legend(drawn, list(lines), frameon=False).get_texts():
        text.set_parse_math(False)
    axes.set(xlabel="board size" if by_size else "pit probability", ylabel="wins (%)")
    axes.set_ylim(0, 100)
    axes.set_title(_title(results[0], len(sizes) == 1, len(probabilities) == 1), loc="left")
    axes.grid(axis="y", alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    picture = io.BytesIO()
    # With no date and no random names, the same results give the same file.
    no_date = {"CreationDate" if file_format == "pdf" else "Date": None}
    with rc_context({"svg.hashsalt": "annita"}):
        figure.savefig(picture, format=file_format, metadata=no_date)
    return picture.getvalue()


def _title(first: Evaluation, one_size: bool, one_probability: bool) -> str:
    parts = ["Exact rates" if first.exact else f"{first.worlds:,} worlds a point, 95% intervals"]
    if one_size and first.size is not None:
        parts.append(f"{first.size}×{first.size}")
    if one_probability:
        parts.append(f"p = {first.pit_probability:g}")
    return ", ".join(parts)
