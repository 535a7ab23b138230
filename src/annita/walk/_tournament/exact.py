"""The true figures of a strategy over all caves of a small size, and the best possible ones."""

import time
from collections.abc import Sequence

from annita._engine import Term, ask
from annita.walk._cave import GAME, draw_options
from annita.walk._rules import Rules
from annita.walk._tournament.journal import Records
from annita.walk._tournament.standing import OPTIMUM, Standing

# The mean, and the rates of gold and of death. They come from a search outside this project.
_BEST_POSSIBLE = 345.674, 0.377, 0.0175


def weigh(rules: Rules, size: tuple[int, int], job: tuple[str, Records]) -> Standing:
    name, records = job
    if (record := records.read(0)) is None:
        start = time.perf_counter()
        options = [Term("strategy", Term(name)), *draw_options(rules, size)]
        reply = ask(GAME, "exact_score", options)
        record = reply["mean"], reply["gold"], reply["death"], time.perf_counter() - start
        records.write(0, record)
    return _exact_standing(name, rules, size, record[:3], record[3])


def _exact_standing(
    name: str, rules: Rules, size: tuple[int, int], figures: Sequence[float], seconds: float = 0.0
) -> Standing:
    mean, gold, death = figures
    places = size[0] * size[1] - 1
    worlds = places**2 * 2 ** (min(size) ** 2 - 1 if rules.name == "uci" else places)
    return Standing(name, worlds, True, mean, (mean, mean), gold, death, 0, seconds)


def optimum(rules: Rules, size: tuple[int, int] | None) -> tuple[Standing, ...]:
    """The optimum is known only for 4x4 and the textbook's numbers, with no tighter limit."""
    textbook = Rules()
    numbers = ("action_cost", "shot_cost", "death_cost", "gold_reward", "kill_reward", "tries")
    if (
        size == (4, 4)
        and all(getattr(rules, n) == getattr(textbook, n) for n in (*numbers, "pit_probability"))
        and (rules.max_actions is None or rules.max_actions >= 1000)
        and (rules.min_score is None or rules.min_score <= -1000)
    ):
        return (_exact_standing(OPTIMUM, rules, size, _BEST_POSSIBLE),)
    return ()
