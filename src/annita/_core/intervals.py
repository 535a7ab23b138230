"""95% confidence intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean

Interval = tuple[float, float]

_Z = NormalDist().inv_cdf(0.975)


def rate_interval(successes: int, trials: int) -> Interval:
    """Wilson's score interval, which stays honest at rates near 0 and 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    scale = trials + _Z**2
    low = 0.0 if successes == 0 else (centre - spread) / scale
    high = 1.0 if successes == trials else (centre + spread) / scale
    return low, high


def mean_interval(values: Sequence[float]) -> Interval:
    """The normal approximation. One value gives an interval of no width."""
    mean = fmean(values)
    variance = math.fsum((value - mean) ** 2 for value in values) / max(1, len(values) - 1)
    spread = _Z * math.sqrt(variance / len(values))
    return mean - spread, mean + spread
