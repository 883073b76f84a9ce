"""ROC curves in exact fractions, for the four items of lesson 10's challenge."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

TRUE_CLASSES = "AAAB"
CERTAIN = 100  # probabilities are whole percentages


@dataclass(frozen=True)
class Ranking:
    """The probabilities that a model gave to the real cases, and to the other items."""

    real: tuple[int, ...]
    others: tuple[int, ...]

    @property
    def auc(self) -> Fraction:
        """The share of (real case, other item) pairs in the right order. A tie counts as half.

        >>> Ranking(real=(90, 40), others=(60, 10)).auc
        Fraction(3, 4)
        """
        pairs = list(product(self.real, self.others))
        in_order = [(real, other) for real, other in pairs if real > other]
        tied = [(real, other) for real, other in pairs if real == other]
        return (len(in_order) + Fraction(len(tied), 2)) / len(pairs)

    @property
    def roc_points(self) -> list[tuple[Fraction, Fraction]]:
        """(false alarm rate, recall) at each threshold, from the highest to the lowest."""
        points = [(Fraction(0), Fraction(0))]
        for threshold in sorted({*self.real, *self.others}, reverse=True):
            points.append((_reaching(self.others, threshold), _reaching(self.real, threshold)))
        return points


def _reaching(probabilities: tuple[int, ...], threshold: int) -> Fraction:
    return Fraction(len([p for p in probabilities if p >= threshold]), len(probabilities))


def rankings(of_a: tuple[int, ...]) -> dict[str, Ranking]:
    """The rankings "A", "B" and "micro", from each item's probability of class A."""
    items = list(zip(TRUE_CLASSES, of_a, strict=True))
    a = Ranking(
        real=tuple(p for true, p in items if true == "A"),
        others=tuple(p for true, p in items if true == "B"),
    )
    b = Ranking(
        real=tuple(CERTAIN - p for p in a.others),
        others=tuple(CERTAIN - p for p in a.real),
    )
    return {"A": a, "B": b, "micro": Ranking(a.real + b.real, a.others + b.others)}
