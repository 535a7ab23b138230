"""A tournament among students: who stands where, and with what mark."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from functools import cached_property

from annita._base.notebook import as_printed
from annita._base.screen import one_line
from annita._base.spreadsheet import records_csv
from annita._base.text import counted, sentence_case
from annita.check._intake.names import decode_filename
from annita.check._report.rows import mark_notes, review_reason, same_programs, student_record
from annita.check._report.saving import listed_in_cell
from annita.check._result import Report
from annita.check._result.marks import Thresholds, mark_text, number, points
from annita.check._result.report import labels
from annita.errors import InputError
from annita.walk import Place, Standing, Tournament


@dataclass(frozen=True)
class Leaderboard:
    """A `tournament` on the `caves` that this text describes, with one standing for each student.

    By each standing's `agent`, `reports` says whose work it is, with the audit if that was asked
    for. The `named_files` came from no download, and go by their paths. `found`, `strays` and
    `errors` are as for a `ClassReport`.
    """

    tournament: Tournament
    caves: str = ""
    reports: Mapping[str, Report] = field(default_factory=dict)
    named_files: frozenset[str] = frozenset()
    thresholds: Thresholds | None = None
    found: tuple[str, ...] = ()
    strays: tuple[tuple[str, str], ...] = ()
    errors: tuple[InputError, ...] = ()
    confinement: str = ""

    @property
    def out_of(self) -> float:
        """The top mark."""
        return self.thresholds.out_of if self.thresholds else 1

    def mark(self, standing: Standing) -> float | None:
        """From 0 to 1; None without thresholds, or if an error of ours kept it from playing."""
        if standing.agent in self.reports:
            return self.reports[standing.agent].mark
        return self.thresholds.share(standing.mean) if self.thresholds else None

    def mark_text(self, standing: Standing) -> str:
        return mark_text(self.mark(standing), self.out_of)

    def name(self, standing: Standing) -> str:
        return self.names.get(standing.agent, standing.agent)

    def report(self, standing: Standing) -> Report:
        """An empty one for a strategy."""
        return self.reports.get(standing.agent) or Report(standing.agent, standing.worlds, 0, ())

    @cached_property
    def _places(self) -> dict[str, Place]:
        return {place.standing.agent: place for place in self.tournament.places}

    def sentences(self, report: Report) -> list[str]:
        """Where a student stands, with nothing of anyone else."""
        standing, rank, _, _ = self._places[report.agent]
        if rank is None:
            return [f"Not played: {standing.failure_text}"]
        ranked = sum(place.rank is not None for place in self._places.values())
        low, high = standing.mean_interval
        said = [
            f"Place {rank:,} of {ranked:,} in the tournament, with a mean score of "
            f"{standing.mean:.1f} (95% interval: {low:.1f} to {high:.1f}) "
            f"in {counted(standing.worlds, 'cave')}."
        ]
        if standing.failure:
            # On a student's page, "failed" is said of any cave with a fault.
            said.append(f"It broke down{standing.failure_text.removeprefix('failed')}")
        return said

    def comment(self, report: Report) -> str:
        """One line for a gradebook."""
        return one_line(" ".join([*self.sentences(report), *mark_notes(report, self.out_of)]))

    def records(self) -> Iterator[dict[str, object]]:
        """The JSON of each agent. The yardsticks are a key, so that they pass for no agent."""
        result = self.tournament
        shared = {
            "rules": asdict(result.rules),
            "yardsticks": {standing.agent: standing.mean for standing in result.yardsticks},
        }
        for place in result.places:
            standing, report = place.standing, self.report(place.standing)
            mark, failure = self.mark(standing), standing.failure
            yield {
                **_figures(place),
                "failure": failure and {**asdict(failure), "cave": standing.failed_in},
                **student_record(report),
                "mark": mark,
                "points": None if mark is None else points(mark, self.out_of),
                "out_of": None if mark is None else self.out_of,
                **shared,
            }

    def csv(self) -> str:
        """A row for each agent and, if any is not ours, for each yardstick."""
        result = self.tournament
        yardsticks = map(Place, result.yardsticks if result.has_guests else ())
        ranked = [_cells(self, place, False) for place in result.places]
        return records_csv(ranked + [_cells(self, place, True) for place in yardsticks])

    def __str__(self) -> str:
        result = self.tournament
        marks = {s.agent: self.mark_text(s) for s in result} if self.thresholds else {}
        lines = [f"{sentence_case(self.caves)}."] if result.has_guests else []
        lines.append(result.table(self.names, marks))
        lines += map(one_line, self._remarks())
        return "\n".join([*lines, *map(str, filter(None, [self.thresholds]))])

    def _remarks(self) -> Iterator[str]:
        reports = list(map(self.report, self.tournament))
        names = list(map(self.name, self.tournament))
        for report, name in zip(reports, names, strict=True):
            if notes := mark_notes(report, self.out_of):
                yield f"{name}: {' '.join(notes)}"
        for group in same_programs(reports, names):
            yield f"The same program: {', '.join(group)}."

    @cached_property
    def names(self) -> dict[str, str]:
        """What to call each student's agent."""
        named = zip(self.reports, labels(list(self.reports.values())), strict=True)
        return {agent: name for agent, name in named if agent not in self.named_files}

    _repr_pretty_ = as_printed


def _figures(place: Place) -> dict[str, object]:
    standing, rank, lead, apart = place
    names = ("agent", "worlds", "exact", "mean", "mean_interval", "gold_rate", "death_rate")
    return {
        **{name: getattr(standing, name) for name in (*names, "errors", "seconds")},
        "lead": lead and lead.mean,
        "lead_interval": lead and lead.interval,
        "rank": rank,
        "apart": apart,
    }


def _cells(board: Leaderboard, place: Place, is_yardstick: bool) -> dict[str, object]:
    standing, report = place.standing, board.report(place.standing)
    mark = "" if is_yardstick else board.mark_text(standing)
    return {
        **_figures(place),
        "agent": decode_filename(standing.agent),
        "yardstick": is_yardstick,
        "student": report.student,
        "id": report.student_id,
        "mark": mark,
        "out_of": mark and number(board.out_of),
        "failure": decode_filename(standing.failure_text),
        "notes": " ".join(mark_notes(report, board.out_of)),
        "review": review_reason(report),
        "same_as": listed_in_cell(report.same_as),
    }


def yardstick_sentence(result: Tournament) -> str:
    own = [f"`{s.agent}` scores {s.mean:.1f}" for s in result.yardsticks if not s.exact]
    said = [f"In the same caves our strategy {' and '.join(own)}."] if own else []
    said += [
        f"No agent can average more than {standing.mean:.1f} over all caves of this kind."
        for standing in result.yardsticks
        if standing.exact
    ]
    return " ".join(said)
