"""The code exercises: their cases, smallest first, and the mistakes that they recognise."""

import inspect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import combinations
from random import Random
from statistics import mean
from typing import Any

from ..multiclass import hamming
from ..scores import Tally
from ..scores.counting import of_item
from . import solutions
from .methods import METHODS, MISTAKES, Method, slips
from .questions import UPSIDE_DOWN

Function = Callable[..., Any]
Mistakes = dict[str, tuple[Function, str]]  # by name: a function that makes it, and the advice


@dataclass(frozen=True)
class Exercise:
    name: str
    section: str
    hint: str
    cases: list[tuple[Any, ...]]
    expected: Function
    mistakes: Mistakes
    errors: dict[type, str] = field(default_factory=dict)  # what to say if the code raises one

    @property
    def solution(self) -> str:
        source = inspect.getsource(getattr(solutions, self.name))
        head = f"def {self.name}({', '.join(self.parameters)}):"
        return "\n".join([head, *source.splitlines()[1:]])

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(getattr(solutions, self.name)).parameters)


def _cases(simple: list[Any], draw_one: Callable[[Random], Any]) -> list[Any]:
    """Cases that are easy to read, and then enough drawn ones that no near miss passes."""
    draw = Random(0)
    return simple + [draw_one(draw) for _ in range(30 - len(simple))]


def _counts(draw: Random) -> tuple[int, int, int]:
    most = draw.choice((3, 12, 60))
    return draw.randint(1, most), draw.randint(0, most), draw.randint(0, most)


def _matrix_and_class(draw: Random) -> tuple[list[list[int]], int]:
    classes = range(draw.randint(2, 4))
    return [[draw.randint(0, 5) for _ in classes] for _ in classes], draw.choice(classes)


def _two_sets(draw: Random) -> tuple[set[str], ...]:
    return tuple(set(draw.sample("abcdefg", draw.randint(0, 5))) for _ in range(2))


def _two_words(draw: Random) -> tuple[list[int], ...]:
    length = draw.randint(2, 8)
    return tuple(draw.choices((0, 1), k=length) for _ in range(2))


def _ranking(draw: Random) -> tuple[list[int]]:
    ranked = [1, *draw.choices((0, 1), k=draw.randint(2, 9))]  # at least one real case
    draw.shuffle(ranked)
    return (ranked,)


COUNTS = _cases([(1, 1, 1), (1, 2, 4), (3, 1, 2), (4, 0, 3), (5, 2, 0), (12, 9, 3)], _counts)
GROUPS = _cases(
    [[(1, 2, 4)], [(1, 1, 0), (3, 1, 4)], [(1, 1, 2), (1, 1, 2), (4, 1, 3)]],
    lambda draw: [_counts(draw) for _ in range(draw.randint(2, 5))],
)


def _scoring(name: str, asks: str, section: str, hint: str) -> Exercise:
    """An exercise that makes the same mistakes as a numeric question about `asks`."""
    method = METHODS[asks]

    def tally(*arguments: Any) -> Tally:
        return Tally(dict(enumerate(arguments[0] if method.average else [arguments])))

    def slipped(mistake: str, *arguments: Any) -> Fraction:
        return slips(method, tally(*arguments), [mistake])[0].value

    cases: list[tuple[Any, ...]] = [(g,) for g in GROUPS] if method.average else list(COUNTS)
    mistakes: Mistakes = {
        slip.name: (partial(slipped, slip.name), f"Your result {slip.message}")
        for slip in slips(method, tally(*cases[-1]), MISTAKES)
        if slip.name != "misprint"
    }
    mistakes["upside-down"] = (lambda *a: 1 / (method.value(tally(*a)) or 1), UPSIDE_DOWN)
    mistakes |= _mistakes_in_a_loop(method) if method.average else _mistakes_in_a_formula(method)
    return Exercise(name, section, hint, cases, lambda *a: method.value(tally(*a)), mistakes)


def _mistakes_in_a_formula(method: Method) -> Mistakes:
    def without_brackets(tp: int, fp: int, fn: int) -> float:
        errors = fp if method.score == "precision" else fn
        return tp / tp + errors

    if method.score == "f1":
        return {}
    advice = "Python divides before it adds. To divide by a sum, write `a / (b + c)`."
    return {"no-brackets": (without_brackets, advice)}


def _mistakes_in_a_loop(method: Method) -> Mistakes:
    def value(groups: solutions.Groups) -> Fraction:
        return method.value(Tally(dict(enumerate(groups)))) or Fraction(0)

    def divided_by_two(groups: solutions.Groups) -> Fraction:
        return len(groups) * value(groups) / 2

    def one_group(index: int, groups: solutions.Groups) -> Fraction:
        return value([groups[index]])

    mistakes: Mistakes = {}
    if method.average == "macro":
        mistakes["divided-by-two"] = (
            divided_by_two,
            "You divide by 2, but there can be any number of groups. Divide by `len(groups)`.",
        )
    for which, index in {"first": 0, "last": -1}.items():
        mistakes[f"{which}-group-only"] = (
            partial(one_group, index),
            f"Your result is the score of only the {which} group. Check that the loop "
            "adds each group to a total, and that `return` comes after the loop.",
        )
    return mistakes


def _class_counts(matrix: list[list[int]], k: int, rows: str = "true") -> tuple[int, ...]:
    return tuple(Tally.from_confusion(matrix, rows)[k])


def _leaders(winners: list[str]) -> list[str]:
    ranked = Counter(winners).most_common()
    return sorted(name for name, votes in ranked if votes == ranked[0][1])


def _precisions(ranked: list[int]) -> list[Fraction]:
    """The precision of the first item, of the first two items, and so on."""
    return [Fraction(sum(ranked[:place]), place) for place in range(1, len(ranked) + 1)]


def _at_real_cases(ranked: list[int]) -> list[Fraction]:
    return [p for p, is_real in zip(_precisions(ranked), ranked, strict=True) if is_real]


def _average_precision(ranked: list[int]) -> Fraction:
    return mean(_at_real_cases(ranked))


def _hit_counted_late(ranked: list[int]) -> Fraction:
    places = [place for place, is_real in enumerate(ranked, start=1) if is_real]
    return mean(Fraction(hits, place) for hits, place in enumerate(places))


def _mean_recall(ranked: list[int]) -> Fraction:
    real_cases = sum(ranked)
    return mean(Fraction(hits, real_cases) for hits in range(1, real_cases + 1))


POOL = (
    "Start two totals at 0. The loop “for tp, fp, fn in groups:” gives you one group at a time. "
    "In the loop, add tp to the first total, and tp + {} to the second. "
    "After the loop, return the first total divided by the second."
)
MEAN = "Make a list with each group's {}. Then divide the sum of the list by its length."
SMALL = [[5, 1], [3, 2]]

EXERCISES = {
    exercise.name: exercise
    for exercise in [
        _scoring(
            "precision",
            "precision",
            "01 Write precision",
            "The predictions are the hits and the false alarms. Divide the hits by that total.",
        ),
        _scoring(
            "recall",
            "recall",
            "01 Write recall and F1",
            "The real cases are the hits and the misses. Divide the hits by that total.",
        ),
        _scoring(
            "f1",
            "F1",
            "01 Write recall and F1",
            "First calculate precision p and recall r. Then divide 2 * p * r by (p + r).",
        ),
        _scoring(
            "micro_precision", "micro precision", "02 Write micro precision", POOL.format("fp")
        ),
        _scoring(
            "macro_precision", "macro precision", "02 Write more averages", MEAN.format("precision")
        ),
        _scoring("micro_recall", "micro recall", "02 Write more averages", POOL.format("fn")),
        _scoring("macro_recall", "macro recall", "02 Write more averages", MEAN.format("recall")),
        _scoring("macro_f1", "mean of the F1s", "02 Write more averages", MEAN.format("F1")),
        Exercise(
            "class_counts",
            "03 Code the counts",
            "TP is matrix[k][k]. FN is the sum of row k, minus TP. "
            "FP is the sum of column k, minus TP.",
            _cases([(SMALL, 0), (SMALL, 1)], _matrix_and_class),
            _class_counts,
            {
                "rows-for-columns": (
                    partial(_class_counts, rows="predicted"),
                    "You swapped FP and FN. Each row is a true class. So a class's misses (FN) "
                    "are in its row, and its false alarms (FP) are in its column.",
                ),
                "hits-as-errors": (
                    lambda m, k: (m[k][k], sum(row[k] for row in m), sum(m[k])),
                    "Your FP and FN include the hits. Subtract `matrix[k][k]` from both sums.",
                ),
            },
        ),
        Exercise(
            "item_counts",
            "05 Several labels per item",
            "For two sets, a & b holds the labels that are in both. a - b holds the labels that "
            "are in a but not in b. Count each with len.",
            _cases([({"a"}, {"a"}), ({"a"}, {"a", "b"}), ({"a", "b"}, set())], _two_sets),
            lambda true, predicted: tuple(of_item(true, predicted)),
            {
                "fp-for-fn": (
                    lambda true, predicted: tuple(of_item(predicted, true)),
                    "You swapped FP and FN. A false alarm (FP) is predicted but not true.",
                )
            },
        ),
        Exercise(
            "vote",
            "06 Write the vote",
            "winners.count(name) is the number of votes for one class. Find the largest number. "
            "Then return every class that has this number, with no class twice.",
            _cases(
                [(list(winners),) for winners in ["A", "BCB", "ACB", "BCDBDD", "ACABBC"]],
                lambda draw: ([draw.choice(duel) for duel in combinations("ABCDE", 2)],),
            ),
            _leaders,
            {
                "tie-hidden": (
                    lambda winners: [max(winners, key=winners.count)],
                    "You return only one class, even when several classes have the most votes. "
                    "Return all of them.",
                ),
                "majority": (
                    lambda winners: sorted(
                        {w for w in winners if 2 * winners.count(w) > len(winners)}
                    ),
                    "Your winner must have more than half of the votes. But a class wins "
                    "whenever no other class has more votes.",
                ),
            },
        ),
        Exercise(
            "distance",
            "07 Write the distance",
            "Look at each position in turn. Count the positions where the two bits differ.",
            _cases([([0], [1]), ([1], [0]), ([0, 1], [1, 0]), ([1, 1], [1, 0])], _two_words),
            hamming,
            {
                "matches-for-differences": (
                    lambda a, b: len(a) - hamming(a, b),
                    "You count the positions where the two words are the same. "
                    "Count the positions where they differ.",
                ),
                "differences-cancel": (
                    lambda a, b: abs(sum(a) - sum(b)),
                    "You compare how many 1s the two words have. "
                    "Compare their bits one position at a time.",
                ),
            },
        ),
        Exercise(
            "average_precision",
            "10 Write average precision",
            "Go through the list, and count the hits so far. At each 1, divide the hits so far "
            "by the number of items so far, and keep the result. Return the mean of the results.",
            _cases([([1, 0],), ([0, 1],), ([1, 0, 1],), ([0, 1, 1, 0],)], _ranking),
            _average_precision,
            {
                "every-place": (
                    lambda ranked: mean(_precisions(ranked)),
                    "You take the precision at every item. Take it only at the real cases, the 1s.",
                ),
                "divided-by-items": (
                    lambda ranked: sum(_at_real_cases(ranked)) / len(ranked),
                    "You divide by the number of items. Divide by the number of real cases.",
                ),
                "sum-for-mean": (
                    lambda ranked: sum(_at_real_cases(ranked)),
                    "Your result is the sum of the precisions. "
                    "Divide it by the number of real cases.",
                ),
                "hit-counted-late": (
                    _hit_counted_late,
                    "Each of your precisions leaves out the newest hit. "
                    "Add 1 to the hits first, and then divide.",
                ),
                "recall-for-precision": (
                    _mean_recall,
                    "You divide the hits so far by all the real cases, which gives recall. "
                    "For precision, divide by the number of items so far.",
                ),
                "first-hit-only": (
                    lambda ranked: _at_real_cases(ranked)[0],
                    "Your result is the precision at only the first real case. "
                    "Check that `return` comes after the loop.",
                ),
                "last-hit-only": (
                    lambda ranked: _at_real_cases(ranked)[-1],
                    "Your result is the precision at only the last real case. "
                    "Keep the precision at every real case, and return their mean.",
                ),
                "whole-list": (
                    lambda ranked: _precisions(ranked)[-1],
                    "Your result is the precision of the whole list, so the order has no effect. "
                    "Calculate a precision at each real case, from the items so far.",
                ),
            },
            errors={
                ZeroDivisionError: "Python counts positions from 0. At position `i`, the number "
                "of items so far is `i + 1`. Check that you divide by that."
            },
        ),
    ]
}
