"""The result of a tournament, and its table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from annita._base.notebook import as_printed
from annita._base.screen import printable, table_lines
from annita._base.text import counted
from annita._core.intervals import Interval, mean_interval
from annita.walk._agents.agent import Failure, FailureKind
from annita.walk._game import Outcome
from annita.walk._rules import Rules
from annita.walk._run import STRATEGIES

OPTIMUM = "optimum"
OPTIMUM_NOTE = (
    "The optimum is the best mean that any agent can have over all caves of this kind. "
    "It comes from a search outside Annita. In a sample of caves, luck can put an agent "
    "above it."
)
_FAILURE_LENGTH = 300
_FIGURES = ("mean score", "gold %", "deaths %")


class Difference(NamedTuple):
    """By how much one agent leads another, cave by cave: the `mean` and its 95% `interval`."""

    mean: float
    interval: Interval


@dataclass(frozen=True)
class Standing:
    """How `agent` did in `worlds` caves: its `mean` score with a 95% interval, and its rates.

    `scores` and `outcomes` have one entry for each cave, in order. With several tries a score is
    their mean, and the outcome that of the first. `seconds` is summed over the workers. If
    `exact`, the figures are the true ones, and no caves are listed. The first of the `errors` is
    the `failure`, in the cave called `failed_in`, and `failure_kinds` are those of all.
    `failures` has the first of each kind and line, with the index of its cave.
    """

    agent: str
    worlds: int
    exact: bool
    mean: float
    mean_interval: Interval
    gold_rate: float
    death_rate: float
    errors: int
    seconds: float = field(compare=False)
    scores: tuple[float, ...] = field(default=(), repr=False)
    outcomes: tuple[Outcome, ...] = field(default=(), repr=False)
    failure: Failure | None = field(default=None, repr=False, compare=False)
    failed_in: str = field(default="", repr=False, compare=False)
    failure_kinds: frozenset[FailureKind] = field(default=frozenset(), repr=False, compare=False)
    failures: tuple[tuple[int, Failure], ...] = field(default=(), repr=False, compare=False)

    @property
    def played(self) -> bool:
        """False for an agent that does not load. It has a death in every cave, and no rank."""
        is_unloaded = self.failure is not None and self.failure.kind == "load-error"
        return not (is_unloaded and self.errors == self.worlds)

    @property
    def failure_text(self) -> str:
        """The failure on one line, or nothing."""
        cause = " ".join(str(self.failure or "").split())
        cause = cause if len(cause) <= _FAILURE_LENGTH else f"{cause[: _FAILURE_LENGTH - 3]}..."
        if not (cause and self.played):
            return cause
        return f"failed in {counted(self.errors, 'cave')}, first in {self.failed_in}: {cause}"

    def lead_over(self, other: "Standing") -> Difference:
        """Paired on the same caves, which is far sharper than comparing the two intervals."""
        lead = self.mean - other.mean
        if self.exact or other.exact:
            (low, high), (least, most) = self.mean_interval, other.mean_interval
            return Difference(lead, (low - most, high - least))
        gaps = [own - theirs for own, theirs in zip(self.scores, other.scores, strict=True)]
        return Difference(lead, mean_interval(gaps))


class Place(NamedTuple):
    """A `standing` with its `rank`, its `lead` over the next, and whether that sets it `apart`."""

    standing: Standing
    rank: int | None = None
    lead: Difference | None = None
    apart: bool | None = None


@dataclass(frozen=True)
class Tournament:
    """The `standings` under `rules`, best first. `result["bold"]` finds one by its name.

    `yardsticks` have no rank: our strategies on the same caves, and where it is known the
    "optimum". `resumed` counts the games that an earlier run had played.
    """

    rules: Rules
    standings: tuple[Standing, ...]
    yardsticks: tuple[Standing, ...] = field(default=(), compare=False)
    resumed: int = field(default=0, compare=False)

    def __iter__(self) -> Iterator[Standing]:
        return iter(self.standings)

    def __getitem__(self, agent: str) -> Standing:
        return {standing.agent: standing for standing in (*self.yardsticks, *self)}[agent]

    @cached_property
    def leads(self) -> tuple[Difference | None, ...]:
        """The lead of each standing over the next, and None for the last that played."""
        pairs = pairwise(self)
        return (*(a.lead_over(b) if a.played and b.played else None for a, b in pairs), None)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """Each standing with its rank, which equal means share."""
        means = [round(standing.mean, 9) for standing in self]
        return tuple(
            Place(standing, means.index(mean) + 1, lead, lead and _is_clear(lead, standing))
            if standing.played
            else Place(standing)
            for standing, mean, lead in zip(self, means, self.leads, strict=False)
        )

    @property
    def has_guests(self) -> bool:
        """Whether any agent is not one of our strategies."""
        return any(standing.agent not in STRATEGIES for standing in self)

    def table(self, names: Mapping[str, str], marks: Mapping[str, str]) -> str:
        """As `str`, with other `names` and a column of `marks`. Both are by agent."""
        columns = ["agent", "caves", *_FIGURES, "lead over next", "seconds"]
        if self.has_guests:
            start = ["rank", "agent", "mark"] if marks else ["rank", "agent"]
            columns = [*start, *_FIGURES, "errors", *columns[-2:]]
        rows, failures = [columns], []
        for place in (*self.places, *map(Place, self.yardsticks)):
            standing = place.standing
            name = " ".join(names.get(standing.agent, standing.agent).splitlines())
            cells = _cells(place) | {"agent": name, "mark": marks.get(standing.agent, "")}
            rows.append([cells[column] for column in columns if column in cells])
            if not standing.played:
                rows[-1].append(f"not played: {standing.failure_text}")
            elif standing.failure:
                failures.append(printable(f"{name} {standing.failure_text}"))
        lines = table_lines(rows, "".join("<" if column == "agent" else ">" for column in columns))
        if self.yardsticks:
            lines.insert(len(self.standings) + 1, "Yardsticks:")
        if not self.standings[0].exact:
            lines.append("In brackets: 95% confidence intervals. A lead is measured cave by cave.")
            if any(place.apart is False for place in self.places):
                lines.append("~ marks an agent that these caves cannot tell apart from the next.")
            lines += [OPTIMUM_NOTE for standing in self.yardsticks if standing.exact]
        return "\n".join([*lines, *failures])

    def __str__(self) -> str:
        return self.table({}, {})

    _repr_pretty_ = as_printed


def _is_clear(lead: Difference, ahead: Standing) -> bool:
    # One cave gives an interval of no width, which proves nothing.
    return lead.interval[0] > 1e-9 and ahead.worlds > 1


def in_order(standings: Sequence[Standing]) -> tuple[Standing, ...]:
    return tuple(sorted(standings, key=lambda s: (not s.played, -round(s.mean, 9))))


def _figure(value: float, interval: Interval, exact: bool) -> str:
    return f"{value:.3f}" if exact else "{:.1f} [{:.1f}, {:.1f}]".format(value, *interval)


def _cells(place: Place) -> dict[str, str]:
    standing, exact = place.standing, place.standing.exact
    if not standing.played:
        return {"rank": "-"}
    decimals = 3 if exact else 1
    is_quoted = exact and standing.agent == OPTIMUM
    lead = _figure(*place.lead, exact) if place.lead else ""
    return {
        "rank": str(place.rank or ""),
        "caves": "all" if exact else f"{standing.worlds:,}",
        "mean score": _figure(standing.mean, standing.mean_interval, exact),
        "gold %": f"{100 * standing.gold_rate:.{1 if is_quoted else decimals}f}",
        "deaths %": f"{100 * standing.death_rate:.{2 if is_quoted else decimals}f}",
        "errors": "" if exact else f"{standing.errors:,}",
        "lead over next": f"~ {lead}" if place.apart is False and not exact else lead,
        "seconds": "" if is_quoted else f"{standing.seconds:.2f}",
    }
