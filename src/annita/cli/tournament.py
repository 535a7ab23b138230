"""`annita tournament`: rank walking agents on the same caves."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from annita._base.text import counted
from annita.check import Layout, Leaderboard, class_tournament, leaderboard_page
from annita.cli.handing_back import (
    Outputs,
    announcer,
    layout_option,
    note_doubts,
    show_and_write,
    show_confinement,
    with_outputs,
)
from annita.cli.help import FOR_TEACHERS, GroupedCommand
from annita.cli.options import refuse_beside, refuse_spilt_worlds, start_option, workers_option
from annita.cli.output import (
    BAD_INPUT,
    YES,
    json_option,
    print_json,
    progress_bar,
    report_note,
    report_refusal,
)
from annita.cli.walk_options import SIZE, StartNotice, play_options, with_rules
from annita.errors import InputError
from annita.walk import STRATEGIES, Cave, Corner, read_caves, tournament
from annita.walk._tournament import NOT_EXACT, must_exist

# A comma is a decimal one, unless a threshold follows it.
_NUMBER = r"(?:\d+(?:[.,]\d+(?![\d.]|\s*[=:]))?|\.\d+)"
_THRESHOLD = re.compile(rf"[\s,;]*([-+]?(?:\d+(?:\.\d+)?))\s*[=:]\s*({_NUMBER})(?![\d.])[\s,;]*")


@click.command(
    "tournament",
    cls=GroupedCommand,
    groups={"For teachers": f"{FOR_TEACHERS} --marks --keep --fresh --workers"},
)
@click.argument("agents", metavar="[AGENT]...", nargs=-1)
@click.option(
    "--worlds", "paths", metavar="PATH", multiple=True, help="Play this file or folder of caves."
)
@click.option("-n", "--count", type=int, help="How many random caves. Default: 1000.")
@click.option("--seed", type=int, help="The first cave's seed. Default: 0.")
@click.option("--size", type=SIZE, help="The size of the random caves, such as 4 or 5x7.")
@click.option("--exact", is_flag=True, help="Our strategies' true means over all caves, up to 4x4.")
@start_option
@with_rules("textbook")
@play_options
@layout_option
@click.option("--no-yardsticks", is_flag=True, help="Play only the agents that are named.")
@click.option(
    "--marks",
    metavar="SCORE=MARK,...",
    multiple=True,
    help="The mark that a mean score earns, such as 0=5,150=8,250=10.",
)
@click.option("--out-of", type=float, metavar="N", help="The top mark. Default: the highest given.")
@click.option("--keep", metavar="FOLDER", help="Keep the results here, to play only what changes.")
@click.option("--fresh", is_flag=True, help="Play everything anew, also after an interruption.")
@workers_option
@with_outputs("Also save the leaderboard as a page.")
@json_option
def command(
    agents: tuple[str, ...],
    *,
    paths: tuple[str, ...],
    count: int | None,
    seed: int | None,
    exact: bool,
    start: Corner | None,
    pit_probability: float,
    no_yardsticks: bool,
    marks: tuple[str, ...],
    out_of: float | None,
    layout: Layout,
    outputs: Outputs,
    as_json: bool,
    **options: Any,
) -> None:
    """Rank agents of the walking game on the same caves.

    An AGENT is a strategy (complete or bold; by default both play), a file, or a class as `check`
    takes it. If it is interrupted, the same command goes on where it stopped.
    """
    agents = agents or STRATEGIES
    guests = [agent for agent in agents if agent not in STRATEGIES]
    for guest in guests:
        must_exist(guest)
    refuse_spilt_worlds(paths, guests)
    drawing: dict[str, object] = {"--count": count, "--seed": seed}
    if paths:
        refuse_beside("--worlds", {**drawing, "--size": options["size"], "--exact": exact or None})
    else:
        refuse_beside("random caves", {"--start": start})
    if exact:
        refuse_beside("--exact", drawing | {"--marks": list(marks), "--adjust": outputs.adjust})
        if guests:
            raise InputError(NOT_EXACT, guests[0])
    feedback, gradebook = outputs.feedback, outputs.gradebook
    if not guests:
        refuse_beside("our strategies alone", {"--feedback": feedback, "--gradebook": gradebook})
    if not marks and (gradebook or out_of is not None):
        raise click.UsageError(f"{'--gradebook' if gradebook else '--out-of'} needs --marks")
    thresholds = _thresholds(";".join(marks)) if marks else None
    outputs.prepare(guests)
    caves, all_read = _read(paths, start)
    if paths and not caves:
        click.get_current_context().exit(BAD_INPUT)
    with _resumable(), progress_bar("Playing") as update:
        options |= {"yardsticks": not no_yardsticks, "progress": update}
        if exact:
            board = Leaderboard(tournament(agents, exact=True, **options))
        else:
            board = class_tournament(
                *agents,
                caves=caves or (1000 if count is None else count),
                seed=seed or 0,
                marks=thresholds,
                out_of=out_of,
                audit=feedback is not None,
                layout=layout,
                gradebook=outputs.book,
                adjust=outputs.adjust,
                left_out=[*outputs.left_out(), *paths],
                on_found=announcer(as_json),
                **options,
            )
    reports = list(board.reports.values())
    writing = outputs.write(
        reports,
        board.out_of,
        {},
        table=board.csv,
        page=lambda: leaderboard_page(board),
        comment=board.comment,
    )
    show_and_write(lambda: _show(board, as_json), writing, as_json)
    is_whole = all_read and not board.errors and not any(report.error for report in reports)
    click.get_current_context().exit(YES if is_whole else BAD_INPUT)


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        report_note("the same command, without --fresh, will go on from here")
        raise


def _thresholds(text: str) -> dict[float, float]:
    pairs = _THRESHOLD.findall(text)
    if _THRESHOLD.sub("", text) or not pairs:
        raise InputError(f"--marks takes pairs of numbers such as 0=5,150=8,250=10, not {text!r}")
    marks: dict[float, float] = {}
    for score, mark in pairs:
        if float(score) in marks:
            raise InputError(f"--marks names the score {score} twice")
        marks[float(score)] = float(mark.replace(",", "."))
    return marks


def _read(paths: tuple[str, ...], start: Corner | None) -> tuple[list[Cave], bool]:
    """The caves, and whether every file held one."""
    refused: list[InputError] = []

    def refuse(error: InputError) -> None:
        refused.append(error)
        report_refusal(error)

    found = read_caves(*paths, start=start or "bottom-left", on_error=refuse)
    return list(map(StartNotice(start), found)), not refused


def _show(board: Leaderboard, as_json: bool) -> None:
    if as_json:
        for record in board.records():
            print_json(record)
    else:
        click.echo(board)
        show_confinement(board.confinement, len(board.reports))
    sys.stdout.flush()
    if resumed := board.tournament.resumed:
        report_note(f"resumed: {counted(resumed, 'game')} came from an earlier run")
    for path, why in board.strays:
        report_note(f"{path}: not played, as it {why}")
    for standing in board.tournament:
        done = "audited" if standing.played else "played"
        note_doubts(board.name(standing), board.report(standing), done)
    for error in board.errors:
        report_note(str(error))
