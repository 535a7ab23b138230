"""Auditing a class of walking agents, beside only letting them play the same caves."""

import resource
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from annita.check import check_class, save_feedback
from annita.check._exercises import WALK_SAMPLE
from annita.walk import Agent, Cave, Rules
from annita.walk._agents.referee import referee_for
from bench.harness import Figure

WALKERS = Path(__file__).parents[1] / "tests" / "python" / "walkers.py"
# No two walk alike, so few verdicts can be remembered.
KINDS = "Sound Reckless Desperate Timid Unarmed Jubilant Blind Homeless Dizzy Brittle"


def cpu_seconds(job: Callable[[], object]) -> float:
    def used() -> float:
        both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(usage.ru_utime + usage.ru_stime for usage in both)

    before = used()
    job()
    return used() - before


def figures() -> Iterator[Figure]:
    rules = Rules("uci")
    caves = [Cave.random(seed=seed, rules=rules) for seed in range(WALK_SAMPLE)]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{kind}.py") for kind in KINDS.split()]
        for file in files:
            file.write_text(f"{WALKERS.read_text()}class Agent({file.stem}): pass\n")

        def audit() -> None:
            reports = check_class(*files, rules=rules).reports
            assert all(report.mean is not None for report in reports)
            save_feedback(reports, Path(folder, "pages"))

        def play() -> None:
            for file in files:
                with referee_for(Agent(file), rules) as play_cave:
                    for cave in caves:
                        play_cave(cave, 0)

        audited, played = cpu_seconds(audit), cpu_seconds(play)
    yield Figure(
        f"CPU time to audit {len(files)} agents and write their pages, over only playing",
        audited / played,
        at_most=3,
        detail=f"{audited / len(files):.1f} s a student against {played / len(files):.1f} s",
    )
