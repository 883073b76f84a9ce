"""Output codes: a word of bits for each class, and which word is nearest to the answers."""

import random
from collections.abc import Sequence
from itertools import combinations, product

from .rules import pairs

Word = Sequence[int]
Code = Sequence[Word]


def one_vs_rest_code(classes: int) -> list[list[int]]:
    """One-vs-rest as a code book: a row for each class, a column for each model."""
    _count_splits(classes)
    return [[int(row == column) for column in range(classes)] for row in range(classes)]


def exhaustive_code(classes: int) -> list[list[int]]:
    """Every way to split the classes in two, once each: 2**(K-1) - 1 columns.

    >>> exhaustive_code(3)
    [[1, 1, 1], [0, 0, 1], [0, 1, 0]]
    """
    splits = _count_splits(classes)
    if classes > 16:
        raise ValueError(f"{classes} classes have too many splits to list; use random_code")
    columns = [(1, *rest) for rest in product((0, 1), repeat=classes - 1)][:splits]
    return [list(row) for row in zip(*columns, strict=True)]


def random_code(classes: int, bits: int, seed: int = 0) -> list[list[int]]:
    """The book with the largest distance among 100 draws of `bits` different splits."""
    splits, fewest = _count_splits(classes), (classes - 1).bit_length()
    if not fewest <= bits <= splits:
        raise ValueError(f"{classes} classes need {fewest} to {splits} bits, not {bits}")
    draw = random.Random(seed)

    def book() -> list[list[int]]:
        columns: set[int] = set()  # bit k of a column is the side that class k is on
        while len(columns) < bits:
            columns.add(draw.randint(1, splits))
        return [[column >> k & 1 for column in sorted(columns)] for k in range(classes)]

    best = max((book() for _ in range(100)), key=min_distance)
    if faults(best):
        raise ValueError(f"no draw of {bits} bits told all {classes} classes apart; use more bits")
    return best


def hamming(a: Word, b: Word) -> int:
    """The number of places where two words differ."""
    return sum(int(x != y) for x, y in zip(a, b, strict=True))


def min_distance(code: Code) -> int:
    """The distance d between the two closest words. The code corrects (d - 1) // 2 wrong bits."""
    _check_bits(code)
    return min(hamming(a, b) for a, b in combinations(code, 2))


def decode(code: Code, bits: Word) -> list[int]:
    """The classes whose words are nearest to the models' answers; more than one is a tie.

    >>> decode(one_vs_rest_code(4), [0, 1, 1, 0])
    [1, 2]
    """
    _check_bits(code, bits)
    distances = [hamming(word, bits) for word in code]
    return [k for k, distance in enumerate(distances) if distance == min(distances)]


def faults(code: Code, names: Sequence[str] | None = None) -> list[str]:
    """What makes a code book unusable: equal words and constant columns."""
    _check_bits(code)
    names = names or [f"class {k}" for k in range(len(code))]
    equal = [
        f"{names[a]} and {names[b]} have the same word, so nothing tells them apart"
        for a, b in pairs(len(code))
        if hamming(code[a], code[b]) == 0
    ]
    constant = [
        f"model {number} has a constant column, so it has nothing to learn"
        for number, column in enumerate(zip(*code, strict=True), start=1)
        if len(set(column)) == 1
    ]
    return equal + constant


def _count_splits(classes: int) -> int:
    if classes < 2:
        raise ValueError(f"a code book needs at least 2 classes, not {classes}")
    return (1 << classes - 1) - 1


def _check_bits(code: Code, *answers: Word) -> None:
    _count_splits(len(code))
    for word in [*code, *answers]:
        if len(word) != len(code[0]):
            raise ValueError(f"every word needs {len(code[0])} bits, but one has {len(word)}")
        if not set(word) <= {0, 1}:
            raise ValueError(f"a word holds only 0 and 1, not {list(word)}")
