"""A class of 150 from a Moodle zip, beside single checks and beside a smaller class."""

import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from annita._base.parallel import core_count, run_jobs
from annita._base.resources import PROLOG
from bench.harness import Figure, command_memory

STUDENTS, SAMPLE = 150, 30
BUGS = [
    ("", ""),
    ("Arrow == ready", "fail"),
    ("    no_wumpus(Cell, Known).", "    true."),
    ("Plaats = Gold", "Plaats = (0,0)"),
    ("Last is N - 1", "Last is N - 2"),
]


def program(number: int) -> str:
    """No two are the same, so that each is graded."""
    text = (PROLOG / "examples" / "solution.pl").read_text()
    return text.replace(*BUGS[number % len(BUGS)]) + f"student({number}).\n"


def check(*arguments: object) -> int:
    """The command's peak memory, in bytes."""
    return command_memory("check", *arguments, "--repair", "off", statuses=(0, 1))


def check_class(folder: Path, students: int) -> tuple[float, int]:
    download = folder / f"{students}.zip"
    with zipfile.ZipFile(download, "w") as archive:
        for number in range(students):
            archive.writestr(f"S{number}_{number}_assignsubmission_file/w.pl", program(number))
    start = time.perf_counter()
    memory = check(download, "--csv", f"{download}.csv", "--feedback", f"{download}.pages")
    return time.perf_counter() - start, memory


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = [folder / f"{number}.pl" for number in range(SAMPLE)]
        for number, file in enumerate(files):
            file.write_text(program(number))
        start = time.perf_counter()
        run_jobs(check, files)
        singles = (time.perf_counter() - start) * STUDENTS / SAMPLE
        seconds, memory = check_class(folder, STUDENTS)
        _, small = check_class(folder, SAMPLE)
    yield Figure(
        f"a class of {STUDENTS} with its table and pages, over as many single checks",
        seconds / singles,
        at_most=1,
        detail=f"{seconds:.0f} s against {singles:.0f} s on {core_count()} cores",
    )
    yield Figure(
        f"its peak memory, over that of a class of {SAMPLE}",
        memory / small,
        at_most=1.1,
        detail=f"{memory / 1e6:.0f} MB against {small / 1e6:.0f} MB",
    )
