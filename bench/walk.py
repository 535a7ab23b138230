"""The scores of the walking strategies, and what they cost."""

from collections.abc import Iterator

from annita.walk import Rules, tournament
from bench.harness import Figure
from bench.prolog import measure

CAVES, TIMED_CAVES = 40_000, 10_000
MEASURES = "walk_measures.pl"


def figures() -> Iterator[Figure]:
    exact = tournament(exact=True)
    for name, target, limit in (("complete", 338.0, 338.411), ("bold", 344.5, 345.674)):
        standing = exact[name]
        detail = (
            f"{standing.mean:.3f}: gold in {100 * standing.gold_rate:.2f} %, "
            f"death in {100 * standing.death_rate:.2f} %; "
            f"its upper limit, {limit}, comes from a search outside this project"
        )
        yield Figure(f"{name}, exact at 4x4", standing.mean, "points", limit, target, detail)
    yield from _uci_scores()

    complete, bold = measure(f"strategy_seconds({TIMED_CAVES})", MEASURES)
    detail = f"{bold:.1f} s against {complete:.1f} s for {TIMED_CAVES:,} caves"
    yield Figure("bold's time over complete's", bold / complete, at_most=10, detail=detail)
    (small, few), (large, many) = (
        measure(f"step_seconds({side}, {count})", MEASURES) for side, count in ((30, 60), (100, 8))
    )
    yield Figure(
        "a step of complete on 100x100, over one on 30x30",
        (large / many) / (small / few),
        at_most=2,
        detail=f"{1e6 * large / many:.0f} microseconds, over {many:,} steps",
    )


def _uci_scores() -> Iterator[Figure]:
    result = tournament(caves=CAVES, rules="uci")
    [unaided] = tournament("bold", CAVES, rules=Rules("uci", prior="unknown"))
    complete = result["complete"]
    for name, standing, target in (
        ("complete", complete, None),
        ("bold without UCI's prior", unaided, None),
        ("bold", result["bold"], 288),
    ):
        lead = standing.lead_over(complete)
        yield Figure(
            f"{name}, on {CAVES:,} seeded UCI caves",
            standing.mean,
            "points",
            at_least=target,
            detail=f"+- {standing.mean_interval[1] - standing.mean:.1f}; "
            f"{lead.mean:.1f} +- {lead.interval[1] - lead.mean:.1f} over complete, cave by cave",
        )
