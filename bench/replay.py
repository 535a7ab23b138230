"""The replay page: how it grows with the run, and how smoothly a browser plays it at 100x100."""

import shutil
import statistics
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Browser, sync_playwright

from annita.draw import replay_page
from annita.wumpus import Run, World, search
from bench.harness import Figure, best_times

PIT_PROBABILITY = 0.05
# Linear growth is 1 a step; quadratic growth would be about 11.
LINEAR = 1.5
# A ratio of 2 would be every other frame dropped.
SMOOTH = 1.5

# The time between frames, in ms, while the slider moves on by `stride` steps in each.
_FRAME_TIMES = """async (stride) => {
    const slider = document.querySelector("input");
    const frame = () => new Promise(requestAnimationFrame);
    const times = [];
    let before = await frame();
    for (let count = 1; count <= 120; count++) {
        slider.value = (count * stride) % (Number(slider.max) + 1);
        slider.dispatchEvent(new Event("input"));
        const now = await frame();
        times.push(now - before);
        before = now;
    }
    return times;
}"""


def figures() -> Iterator[Figure]:
    small, large = _whole_board(30), _whole_board(100)
    yield from _growth(small, large)
    yield from _smoothness(_whole_board(10), large)


def _whole_board(size: int) -> Run:
    """Without gold the agent goes on until it has seen all that it can."""
    drawn = World.random(size, seed=2, pit_probability=PIT_PROBABILITY)
    world = World(size, wumpus=drawn.wumpus, pits=drawn.pits)
    return search(world, "complete", pit_probability=PIT_PROBABILITY)


def _fresh_page(run: Run) -> str:
    """A run remembers its reasons, and wording them is part of the cost."""
    return replay_page(search(run.world, "complete", pit_probability=PIT_PROBABILITY))


def _growth(small: Run, large: Run) -> Iterator[Figure]:
    few, many = len(small.steps), len(large.steps)
    quick, slow = best_times(partial(_fresh_page, small), partial(_fresh_page, large), repeats=2)
    yield Figure(
        "time a step to write the page, 100x100 over 30x30",
        (slow / many) / (quick / few),
        at_most=LINEAR,
        detail=f"{slow:.2f} s for {many:,} steps, {quick:.2f} s for {few:,}",
    )
    runs = (_whole_board(2), small, large)
    fixed, light, heavy = (len(replay_page(run).encode()) for run in runs)
    yield Figure(
        "bytes a step, 100x100 over 30x30",
        ((heavy - fixed) / many) / ((light - fixed) / few),
        at_most=LINEAR,
        detail=f"{heavy:,} and {light:,} bytes, of which {fixed:,} are in every page",
    )


def _smoothness(small: Run, large: Run) -> Iterator[Figure]:
    program = shutil.which("chromium")
    if program is None:
        raise SystemExit("this benchmark needs chromium on PATH (apt-get install chromium)")
    pages = [replay_page(run) for run in (small, large)]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        for name, frames in (("stepping", None), ("scrubbing end to end each second", 60)):
            strides = (max(1, len(run.steps) // frames) if frames else 1 for run in (small, large))
            base, time = map(partial(_frame_time, browser), pages, strides)
            yield Figure(
                f"time a frame while {name}, 100x100 over 10x10",
                time / base,
                at_most=SMOOTH,
                detail=f"{time:.1f} ms and {base:.1f} ms, without a GPU",
            )
        browser.close()


def _frame_time(browser: Browser, html: str, stride: int) -> float:
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_content(html)
    times = [statistics.mean(page.evaluate(_FRAME_TIMES, stride)) for _ in range(2)]
    page.close()
    return float(min(times))
