"""The reach of the tile and flip suites: a mutant that passes must be right on further inputs."""

import runpy
import tempfile
from collections.abc import Iterator
from pathlib import Path

from annita.check import check_class
from bench.harness import Figure

MUTANTS = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "python" / "python_mutants.py"))
FURTHER_INPUTS = 500


def figures() -> Iterator[Figure]:
    for exercise in ("flip", "tiles"):
        texts = MUTANTS["mutants"](exercise)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            for number, text in enumerate(texts):
                (folder / f"mutant-{number}.py").write_text(text)
            graded = check_class(folder, exercise=exercise, layout="files", time_limit=0.3)
            passed = [Path(report.agent).read_text() for report in graded.reports if report.passed]
            right = sum(MUTANTS["is_right"](exercise, t, folder, FURTHER_INPUTS) for t in passed)
        yield Figure(
            f"wrong mutants of the {exercise} solution that pass",
            len(passed) - right,
            unit="mutants",
            at_most=0,
            detail=f"of {len(graded.reports)}, {len(graded.reports) - len(passed)} fail, "
            f"and {right} pass and are right on {FURTHER_INPUTS} further inputs",
        )
