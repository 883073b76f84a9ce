"""The scores of many draws at once, and the ends of an interval from them.

Counts are arrays with the classes along the last axis. They need not be whole numbers.
"""

import numpy as np
from numpy.typing import NDArray

from ..scores import AVERAGES, SCORE_NAMES

Numbers = NDArray[np.float64]
Mask = NDArray[np.bool_]

TAIL = 0.025  # the share of the draws beyond each end of a 95% interval
DIGITS = 12  # beyond these, two scores differ only by rounding, and so they tie


def ratio(part: Numbers, whole: Numbers) -> Numbers:
    """0/0 counts as 0."""
    return part / np.where(whole > 0, whole, 1)


def averages(hits: Numbers, predicted: Numbers, real: Numbers, in_macro: Mask) -> Numbers:
    """Every average of every score, as in scores/average.py. `place` finds one in the result.

    >>> hits, predicted, real = np.array([[12, 50], [21, 73], [15, 59]])
    >>> print(averages(hits, predicted, real, real > 0)[place("macro", "f1")].round(4))
    0.7121
    """
    numerators = np.array([hits, hits, 2 * hits])
    divisors = np.array([predicted, real, predicted + real])
    scores = ratio(numerators, divisors)
    micro = ratio(numerators.sum(axis=-1), divisors.sum(axis=-1))
    macro = ratio((in_macro * scores).sum(axis=-1), in_macro.sum(axis=-1))
    weighted = ratio((real * scores).sum(axis=-1), real.sum(axis=-1))
    return np.array([micro, macro, weighted])


def place(average: str, score: str) -> tuple[int, int]:
    return AVERAGES.index(average), list(SCORE_NAMES).index(score)


def middle_95(*sets_of_draws: Numbers) -> tuple[float, float]:
    """The ends of the shortest interval that covers the middle 95% of each set of draws."""
    low = min(np.quantile(draws, TAIL) for draws in sets_of_draws)
    high = -min(np.quantile(-draws, TAIL) for draws in sets_of_draws)  # rounds as `low` does
    return float(low), float(high)
