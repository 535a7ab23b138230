"""Q-learning in the textbook's 4x4 caves: `python -m annita.gym.example [EPISODES] [--plot FILE]`.

The learner sees the map so far, cut down to a few features so that a table can hold it. It is
told nothing of what the actions do, and needs no Prolog.
"""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

import click
import gymnasium

from annita.gym import MapObservation

OPTIMUM = 345.674  # not ours: see docs/benchmarks.md
POINTS = 20
DISCOUNT = 0.97
HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
# Cells are numbered from 0 to 15. For each, the one that lies in each heading, or -1 for a wall.
STEPS = [
    [4 * (x + dx) + y + dy if 0 <= x + dx < 4 and 0 <= y + dy < 4 else -1 for dx, dy in HEADINGS]
    for x in range(4)
    for y in range(4)
]


def features(planes: Any) -> Hashable:
    """The pose, what there is left to do, and the cells ahead, to the left and to the right."""
    visited, stench, breeze, glitter, _, _, *facing, _, gold, _ = (
        {cell for cell in range(16) if plane[cell]} for plane in planes.reshape(-1, 16).tolist()
    )
    heading = next(number for number, cells in enumerate(facing) if cells)
    [here] = facing[heading]
    safe = beside(visited - breeze) & beside(visited - stench) - visited
    task = "grab" if here in glitter else "home" if gold or not safe else "explore"
    around = (STEPS[here][(heading + turn) % 4] for turn in (0, 1, 3))
    kinds = ["old" if cell in visited else "new" if cell in safe else "no" for cell in around]
    return here, heading, task, bool(gold), *kinds


def beside(cells: set[int]) -> set[int]:
    return {near for cell in cells for near in STEPS[cell]} - {-1}


def learn(episodes: int, seed: int = 0) -> Iterator[float]:
    """The score of each episode. Random actions become rare as it goes on."""
    env = MapObservation(gymnasium.make("annita/Wumpus-v0", max_episode_steps=100))
    rng = random.Random(seed)
    values: dict[Hashable, list[float]] = defaultdict(lambda: [50.0] * 6)
    for episode in range(episodes):
        ahead = 1 - episode / episodes
        planes, _ = env.reset(seed=seed if episode == 0 else None)
        row, score, is_over, steps = values[features(planes)], 0.0, False, []
        while not is_over:
            action = rng.randrange(6) if rng.random() < 0.1 * ahead**3 else row.index(max(row))
            planes, reward, terminated, truncated, _ = env.step(action)
            following = [0.0] if terminated else values[features(planes)]
            steps.append((row, action, float(reward), following))
            update(*steps[-1], rate=0.02 + 0.1 * ahead)
            row, score, is_over = following, score + float(reward), terminated or truncated
        # Going over it again backwards carries the gold's reward to the first action at once.
        for step in reversed(steps):
            update(*step, rate=0.02 + 0.1 * ahead)
        yield score


def update(
    row: list[float], action: int, reward: float, following: list[float], *, rate: float
) -> None:
    row[action] += rate * (reward + DISCOUNT * max(following) - row[action])


@click.command()
@click.argument("episodes", type=click.IntRange(POINTS), default=40_000)
@click.option("--plot", type=click.Path(path_type=Path), help="Save the curve as this SVG file.")
def main(episodes: int, plot: Path | None) -> None:
    """Learn for so many EPISODES, and print the curve beside the best possible score."""
    if plot is not None and (plot.exists() or not plot.parent.is_dir()):
        raise click.UsageError(f"{plot} must be a new file in a folder that exists")
    if plot is not None and find_spec("matplotlib") is None:
        raise click.UsageError("--plot needs matplotlib: pip install 'annita[plot]'")
    click.echo("The optimum is the best possible mean score, from a search outside Annita.")
    scores, stretch = learn(episodes), episodes // POINTS
    curve = {}
    for done in range(stretch, episodes + 1, stretch):
        curve[done] = mean = fmean(islice(scores, stretch))
        bar = "#" * round(40 * mean / OPTIMUM)
        click.echo(f"{done:9,} episodes {mean:7.1f} {bar:40}| optimum {OPTIMUM}")
    if plot is not None:
        save_curve(curve, plot)


def save_curve(curve: dict[int, float], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.4), layout="constrained")
    axes = figure.subplots()
    axes.plot(list(curve), list(curve.values()), label="Q-learning")
    axes.axhline(
        OPTIMUM, color="black", linestyle="--", label="the best possible (found outside Annita)"
    )
    axes.set(xlabel="episodes", ylabel=f"mean score of the last {min(curve):,}")
    axes.legend(loc="lower right")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, format="svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
