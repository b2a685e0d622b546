"""Statistics for runs that may never arrive. An unsolved run is infinite here, and is never left out."""

import math
from collections.abc import Sequence

import numpy as np

CONFIDENCE = 0.95


def quartiles(values: Sequence[float]) -> list[float]:
    """Each is a value, or midway between two, so that infinite values make no NaN."""
    ordered, places = sorted(values), [(len(values) - 1) * share for share in (0.25, 0.5, 0.75)]
    return [(ordered[math.floor(place)] + ordered[math.ceil(place)]) / 2 for place in places]


def share_interval(count: int, total: int) -> tuple[float, float]:
    """Wilson's interval."""
    from scipy.stats import binomtest

    low, high = binomtest(count, total).proportion_ci(CONFIDENCE, method="wilson")
    return float(low), float(high)


def median_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Two of the values, between which the median lies whatever the distribution. It takes six values."""
    from scipy.stats import binom

    outside = int(binom.ppf((1 - CONFIDENCE) / 2, len(values), 0.5))
    ordered = sorted(values)
    return (ordered[outside - 1], ordered[-outside]) if outside else None


def log_rank(
    first: Sequence[float], first_budget: float, second: Sequence[float], second_budget: float
) -> tuple[float, bool]:
    """The p-value for two groups arriving equally soon, and whether the first is the sooner.

    Of an unsolved run, it is only assumed that it would have taken more than its budget.
    """
    from scipy.stats import CensoredData, logrank

    def censored(values: Sequence[float], budget: float) -> CensoredData:
        return CensoredData.right_censored(np.minimum(values, budget), np.isinf(values))

    with np.errstate(invalid="ignore", divide="ignore"):  # where no run tells the groups apart
        result = logrank(censored(first, first_budget), censored(second, second_budget))
    return (float(result.pvalue) if np.isfinite(result.statistic) else 1.0), bool(result.statistic > 0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Raised, so that the chance of any false finding among them all is no more than that of one."""
    adjusted, highest = [0.0] * len(p_values), 0.0
    for place, index in enumerate(np.argsort(p_values).tolist()):
        highest = max(highest, (len(p_values) - place) * p_values[index])
        adjusted[index] = min(highest, 1.0)
    return adjusted
