"""The same numeric question with other counts."""

import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from ..scores import Tally
from .questions import Numeric

APART = Fraction(12, 1000)  # more than a point, so that two digits tell the values apart


def variant(question: Numeric, seed: int) -> Numeric:
    """New counts, chosen so that the right answer and each known mistake give distinct values."""
    draw = random.Random(f"{question.id} {seed}")
    mistakes = tuple(name for name in question.mistakes if name != "misprint")
    names = list(question.tally)

    def candidate() -> Numeric:
        if question.matrix:
            sizes = [90, 21, *[9] * len(names)][: len(names)]  # the first class stays the commonest
            matrix = tuple(
                tuple(
                    draw.randint(size // 3, size) if i == j else draw.randint(1, size // 3)
                    for j in range(len(names))
                )
                for i, size in enumerate(sizes)
            )
            tally = Tally.from_confusion(matrix, "true", names)
        else:
            matrix, sizes = None, [draw.choice((8, 20, 60)) for _ in names]
            rows = [[draw.randint(1, size) for _ in range(3)] for size in sizes]
            tally = Tally(dict(zip(names, rows, strict=True)))
        return replace(question, tally=tally, matrix=matrix, mistakes=mistakes, seed=seed)

    # Some mistakes can never show (weighted recall is micro recall), so take the best draw.
    best = candidate()
    for _ in range(500):
        if _distinct(best) == len(mistakes):
            break
        best = max(best, candidate(), key=_distinct)
    return best


def _distinct(question: Numeric) -> int:
    """How many mistakes give a value of their own, less any values that lie too close."""
    values = {question.value, *(slip.value for slip in question.slips)}
    return len(values) - 1 - sum(abs(a - b) < APART for a, b in combinations(values, 2))
