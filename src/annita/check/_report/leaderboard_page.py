"""The page of `annita tournament`."""

from xml.etree.ElementTree import Element

from annita._base.text import counted, sentence_case
from annita._views.markup import tag
from annita._views.page import page
from annita.check._report.agent_section import badge
from annita.check._report.leaderboard import Leaderboard
from annita.check._report.page import class_heading
from annita.check._report.rows import mark_notes
from annita.check._report.saving import listed_in_cell
from annita.walk import Place, Standing
from annita.walk._tournament.standing import OPTIMUM_NOTE

_FIGURES = ("Mean score", "", "Lead over next", "Gold", "Deaths", "Errors")
_NOT_APART = (
    "A lead is measured cave by cave, which is far sharper than comparing two intervals. "
    "~ marks an agent that these caves cannot tell apart from the next."
)


def leaderboard_page(board: Leaderboard) -> str:
    """One self-contained HTML page. It shows every student's name."""
    result = board.tournament
    title = f"Tournament of {counted(len(result.standings), 'student' if board.names else 'agent')}"
    facts = [
        f"{sentence_case(board.caves)}." if board.caves else f"Exact, under {result.rules!r}.",
        *board.found,
        *map(str, filter(None, [board.thresholds])),
    ]
    notes = []
    if not result.standings[0].exact:
        notes = ["Bars and small figures are 95% confidence intervals.", _NOT_APART]
        notes += [OPTIMUM_NOTE for standing in result.yardsticks if standing.exact]
    notes += [f"Confinement: {board.confinement}"] if board.confinement else []
    return page(
        title,
        *class_heading(
            title, facts, map(board.report, result), map(board.name, result), board.errors
        ),
        tag("div", _Table(board).element(), class_="leaderboard"),
        *(tag("p", note, class_="facts") for note in notes),
    )


class _Table:
    def __init__(self, board: Leaderboard) -> None:
        self._board, result = board, board.tournament
        shown = [standing for standing in (*result, *result.yardsticks) if standing.played]
        # One agent that always dies must not squeeze the rest into a corner.
        ends = sorted(standing.mean_interval[0] for standing in shown) or [0]
        self._high = max((standing.mean_interval[1] for standing in shown), default=1)
        self._low = max(ends[0], min(0, ends[len(ends) // 2]) - abs(self._high) / 4)

    def element(self) -> Element:
        board, result = self._board, self._board.tournament
        head = tag(
            "tr",
            tag("th", "Rank"),
            tag("th", "Student" if board.names else "Agent"),
            tag("th", "Mark", class_="mark") if board.thresholds else None,
            *(tag("th", heading, class_="figure" if heading else "range") for heading in _FIGURES),
        )
        ranked = (self._row(place, board.mark_text(place.standing)) for place in result.places)
        yardsticks = [self._row(Place(standing), "") for standing in result.yardsticks]
        caption = tag("tr", tag("th", "Yardsticks", colspan=len(head), scope="rowgroup"))
        return tag(
            "table",
            tag("thead", head),
            tag("tbody", *ranked),
            tag("tbody", caption, *yardsticks, class_="yardsticks") if yardsticks else None,
            id="class",
        )

    def _row(self, place: Place, mark: str) -> Element:
        standing, rank, lead, apart = place
        report = self._board.report(standing)
        notes = mark_notes(report, self._board.out_of)
        if report.same_as:
            notes.append(f"Same program as {listed_in_cell(report.same_as)}.")
        failure = standing.failure_text
        if failure and standing.played:
            notes.insert(0, f"It {failure}")
        name = tag("span", self._board.name(standing), title=standing.agent)
        start = (
            tag("td", str(rank or "")),
            tag("th", name, *(tag("small", note) for note in notes), scope="row"),
            tag("td", mark, class_="mark", data_heading="Mark") if self._board.thresholds else None,
        )
        if not standing.played:
            why_not = tag("td", badge("not played"), f" {failure}", colspan=6, class_="why-not")
            return tag("tr", *start, why_not)
        is_close = apart is False and not standing.exact
        figures = (
            _figure(standing.mean, standing.mean_interval, standing.exact),
            tag("td", self._range(standing), class_="range"),
            _figure(*lead, standing.exact, "~ " if is_close else "") if lead else tag("td"),
            tag("td", f"{standing.gold_rate:.1%}", class_="figure"),
            tag("td", f"{standing.death_rate:.1%}", class_="figure"),
            tag("td", "" if standing.exact else f"{standing.errors:,}", class_="figure"),
        )
        # On a narrow screen, each figure stands below its own heading.
        for cell, heading in zip(figures, _FIGURES, strict=True):
            cell.set("data-heading", heading)
        return tag("tr", *start, *figures, class_="close-to-next" if is_close else None)

    def _range(self, standing: Standing) -> Element | None:
        if standing.mean < self._low:
            return tag("small", "← off the scale")
        low, mean, high = (
            100 * max(0, score - self._low) / (self._high - self._low or 1)
            for score in (standing.mean_interval[0], standing.mean, standing.mean_interval[1])
        )
        bar = tag("span", style=f"left: {low:.1f}%; width: {high - low:.1f}%")
        return tag("div", bar, tag("i", style=f"left: {mean:.1f}%"))


def _figure(value: float, interval: tuple[float, float], exact: bool, sign: str = "") -> Element:
    bounds = None if exact else tag("small", "{:.1f} to {:.1f}".format(*interval))
    return tag("td", f"{sign}{value:.{3 if exact else 1}f}", bounds, class_="figure")
