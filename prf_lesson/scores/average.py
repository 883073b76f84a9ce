"""Every average is a weighted mean of the groups' scores. Only the weights differ."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm

from .counts import Counts, harmonic_mean
from .rounding import percent


def weighted_mean(scored: Iterable[tuple[Fraction, int]]) -> Fraction | None:
    """The mean of (score, weight) pairs; None if there is no weight."""
    tops: Counter[int] = Counter()
    total = 0
    for score, weight in scored:
        tops[score.denominator] += score.numerator * weight
        total += weight
    # Adding in pairs keeps the common denominator short until the last few steps,
    # which matters when there are thousands of classes.
    sums = list(tops.items())
    while len(sums) > 1:
        merged = sums[-1:] if len(sums) % 2 else []
        for (a, top_a), (b, top_b) in zip(sums[::2], sums[1::2], strict=False):
            common = lcm(a, b)
            merged.append((common, top_a * (common // a) + top_b * (common // b)))
        sums = merged
    return Fraction(sums[0][1], sums[0][0] * total) if total else None


@dataclass(frozen=True, repr=False)
class Average:
    """One way to sum up many groups. Get it from `Tally.micro`, `.macro` or `.weighted`.

    A score of 0/0 counts as `zero_division`: 0, 1, or nan to leave it out.
    An average with nothing left to average is None.
    """

    name: str
    groups: tuple[Counts, ...]
    zero_division: float

    def __post_init__(self) -> None:
        fill = self.zero_division
        if fill not in (0, 1) and fill == fill:
            raise ValueError(f"zero_division must be 0, 1 or nan, not {fill!r}")

    @cached_property
    def precision(self) -> Fraction | None:
        return self._mean(lambda group: group.precision)

    @cached_property
    def recall(self) -> Fraction | None:
        return self._mean(lambda group: group.recall)

    @cached_property
    def f1(self) -> Fraction | None:
        """For macro, the mean of the F1s, as in scikit-learn."""
        return self._mean(lambda group: group.f1)

    @property
    def f1_of_means(self) -> Fraction | None:
        """The harmonic mean of this average's precision and recall: the other macro F1."""
        if self.precision is None or self.recall is None:
            return None
        return harmonic_mean(self.precision, self.recall)

    def f_beta(self, beta: float | Fraction) -> Fraction | None:
        return self._mean(lambda group: group.f_beta(beta))

    def score(self, name: str) -> Fraction | None:
        """Precision, recall or F1, by its key in SCORE_NAMES."""
        value: Fraction | None = getattr(self, name)
        return value

    def _mean(self, score: Callable[[Counts], Fraction | None]) -> Fraction | None:
        fill = Fraction(int(self.zero_division)) if self.zero_division in (0, 1) else None
        scores = [fill if (s := score(group)) is None else s for group in self.groups]
        kept = [(s, group) for s, group in zip(scores, self.groups, strict=True) if s is not None]
        # With no real cases at all there is nothing to weight by; scikit-learn then weights alike.
        if self.name == "weighted" and any(group.support for _, group in kept):
            return weighted_mean((s, group.support) for s, group in kept)
        return weighted_mean((s, 1) for s, _ in kept)

    def __repr__(self) -> str:
        return (
            f"{self.name}: precision {percent(self.precision)}, "
            f"recall {percent(self.recall)}, F1 {percent(self.f1)}"
        )
