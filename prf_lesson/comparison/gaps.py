"""The gap between two models' scores, and its 95% confidence interval."""

from dataclasses import dataclass, field
from math import floor, inf, log10, sqrt

from ..scores import points
from .draws import DIGITS, Numbers, middle_95

END_ERROR = 0.68  # for a bell curve, an end's standard error is this * width / sqrt(draws)
LOST_GROUPS = 2  # G / (G - 2) is close to Student's t correction for a sample of G groups


@dataclass(frozen=True)
class Gap:
    """B's score minus A's, with the ends of its 95% confidence interval. All are shares.

    Where the test set gives no interval, any gap is possible, and so the ends are -1 and 1.
    """

    value: float
    low: float
    high: float
    draws: Numbers = field(repr=False, compare=False)  # the draws with no imaginary item
    has_enough_groups: bool = True
    has_interval: bool = True

    @property
    def is_clear(self) -> bool:
        """Whether the whole interval lies on one side of 0, and rests on enough groups."""
        return self.has_enough_groups and (self.low > 0 or self.high < 0)

    @property
    def interval(self) -> str:
        """The ends in points, without the decimals that another seed would change."""
        if not self.has_interval:
            return "none"
        width = max(self.high - self.low, 10.0**-DIGITS)
        error = END_ERROR * width / sqrt(len(self.draws))
        decimals = max(0, floor(-log10(100 * error)))
        return " to ".join(self._written(end, decimals) for end in (self.low, self.high))

    def _written(self, end: float, decimals: int) -> str:
        excludes_zero = self.low > 0 or self.high < 0
        while excludes_zero and round(100 * end, decimals) == 0:
            decimals += 1  # a 0 would hide which side the interval is on
        return f"{100 * end:z.{decimals}f}"

    def __str__(self) -> str:
        if not self.has_interval:
            return f"{points(self.value)} points (no confidence interval)"
        return f"{points(self.value)} points (95% confidence interval {self.interval})"


def interval_ends(
    value: float, plain: Numbers, padded: Numbers, groups: float, unknown: float
) -> tuple[float, float]:
    """The steps of "How the interval is made" in docs/reference.md.

    `unknown` is the share of the average that comes from classes with no real case.
    """
    # If the draws lie to one side of the test set's gap, that gap tends to lie as far to the
    # same side of the true gap. So the draws are also taken with both of those steps undone.
    bias = float(plain.mean()) - value
    low, high = middle_95(plain, plain - 2 * bias, padded)
    factor = widening(groups)
    if factor == inf:
        return -1.0, 1.0
    down = factor * max(0, value - low) + unknown
    up = factor * max(0, high - value) + unknown
    return max(-1.0, round(value - down, DIGITS)), min(1.0, round(value + up, DIGITS))


def widening(groups: float) -> float:
    """How many times as long each side of an interval must be, with this many equal groups."""
    return 1 / (1 - LOST_GROUPS / groups) if groups > LOST_GROUPS else inf
