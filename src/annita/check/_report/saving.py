"""Reports as files: a table for a spreadsheet, and the failing worlds as maps."""

import re
from collections.abc import Sequence
from pathlib import Path

from annita._base.files import StrPath, unused_name, write_files
from annita._base.screen import one_line, printable
from annita._base.shell import command_line
from annita._base.spreadsheet import csv_text
from annita.check._intake.names import decode_filename
from annita.check._report.rows import feedback_line, review_reason
from annita.check._result import Fault, Report
from annita.check._result.marks import mark_text, must_be_a_scale, number
from annita.check._result.report import adjustment_text, agent_options
from annita.walk import Cave
from annita.wumpus import World

_MOST_IN_A_CELL = 20


def reports_csv(reports: Sequence[Report], *, out_of: float = 1) -> str:
    """One row for each report, with its mark `out_of` so many. No text can become a formula."""
    must_be_a_scale(out_of)
    skills = list(dict.fromkeys(skill for report in reports for skill in report.skills))
    means = ["mean", "par"] if any(report.mean is not None for report in reports) else []
    costly = list(dict.fromkeys(f.kind for r in reports for f in r.faults if f.cost is not None))
    adjusted = ["adjustment"] if any(report.adjustment for report in reports) else []
    header = (
        *("agent", "passed", "worlds", "worlds_passed", "worlds_skipped", "faults", "messages"),
        *("student", "id", "mark", "out_of", *skills, "feedback", "review", "same_as"),
        *("not_graded", *means, *(f"cost_{kind}" for kind in costly), *adjusted),
    )
    rows = (
        (
            one_line(decode_filename(report.agent)),
            "yes" if report.passed else "no",
            report.worlds,
            report.worlds_passed,
            report.worlds_skipped,
            " ".join(fault.kind for fault in report.faults),
            " | ".join(fault.message for fault in report.faults),
            one_line(report.student),
            one_line(report.student_id),
            mark_text(report.mark, out_of),
            number(out_of),
            *(f"{report.skills[s]:.4g}" if s in report.skills else "" for s in skills),
            feedback_line(report, out_of),
            review_reason(report),
            listed_in_cell(report.same_as),
            listed_in_cell([f"{file.rpartition('/')[2]} {why}" for file, why in report.not_graded]),
            *(_points(report, costly) if means else ()),
            *(adjustment_text(report, out_of) for _ in adjusted),
        )
        for report in reports
    )
    return csv_text(header, rows)


def _points(report: Report, kinds: Sequence[str]) -> list[float | str]:
    """As numbers, since a text that starts with a minus would get an apostrophe."""
    if report.mean is None or report.par is None:
        return [""] * (2 + len(kinds))
    costs = (sum(f.cost or 0 for f in report.faults if f.kind == kind) for kind in kinds)
    return [round(value, 2) for value in (report.mean, report.par, *costs)]


def listed_in_cell(texts: Sequence[str]) -> str:
    more = [f"{len(texts) - _MOST_IN_A_CELL} more"] if len(texts) > _MOST_IN_A_CELL else []
    return one_line(decode_filename(" | ".join([*texts[:_MOST_IN_A_CELL], *more])))


def save_worlds(
    reports: Sequence[Report], folder: StrPath, *, overwrite: bool = False
) -> dict[Path, str]:
    """Save each fault's world and counter-world in `folder`.

    Returns each file with the command that replays it, which also heads the file.
    """
    maps: dict[str, str] = {}
    commands: dict[Path, str] = {}
    taken: set[str] = set()
    for report in reports:
        for fault in report.faults:
            for suffix, world, note in _worlds(fault):
                name = unused_name(f"{_slug(report)}-{fault.kind}{suffix}", ".grid", taken)
                path = Path(folder, name)
                verb = "walk" if report.rules else "search"
                options = [*agent_options(report, fault, report.agent), "--why"]
                commands[path] = command_line(["annita", verb, _argument(path), *options])
                lines = printable(f"{fault.kind}: {note}\n{commands[path]}").splitlines()
                maps[name] = "".join(f"# {line}\n" for line in lines) + f"{world}\n"
    write_files(folder, maps, overwrite=overwrite)
    return commands


def _worlds(fault: Fault) -> list[tuple[str, World | Cave, str]]:
    counter_note = "This world reads the same up to the wrong move, which is fatal here."
    worlds = [("", fault.world, fault.message), ("-fatal", fault.counter_world, counter_note)]
    return [(suffix, world, note) for suffix, world, note in worlds if world is not None]


def _slug(report: Report) -> str:
    """Students' files often share a name, and in a course's kit even their folders do."""
    file = Path(report.agent)
    is_named = report.rules and report.student not in ("", report.agent, file.stem)
    owner = report.student if is_named else file.parent.name
    return re.sub(r"\W+", "-", f"{owner} {file.stem}").strip("-")[-60:] or "agent"


def _argument(path: Path) -> str:
    return f"./{path}" if str(path).startswith("-") else str(path)
