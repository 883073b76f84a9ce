"""Which deciding number a learner's function calculates, and whether it fits the client."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import isclose
from numbers import Real
from random import Random

import pandas as pd

from .clients import COST, DECIDING_NUMBERS, OF_ONE_CLASS, Client, Labels
from .feedback import Feedback

Score = Callable[[pd.Series, pd.Series], float]
Trial = tuple[Labels, Labels]  # true and predicted classes

OF_ANY_CLIENT = [name for name in DECIDING_NUMBERS if name not in (COST, *OF_ONE_CLASS)]
TRIALS = 4  # with one, two deciding numbers could round to the same value
MOST_DECIMALS = 9


def check_choice(score: Score, client: Client, classes: Labels) -> Feedback:
    """Try `score(true, predicted)` on made-up predictions, and say if it fits the client.

    `classes` is a column of true classes.
    """
    feedback = _judge(score, client, classes)
    return replace(feedback, for_marking={"fits": feedback.correct, "check": repr(feedback)})


def _judge(score: Score, client: Client, classes: Labels) -> Feedback:
    trials = [_made_up(classes, seed) for seed in range(TRIALS)]
    results = [score(pd.Series(true), pd.Series(predicted)) for true, predicted in trials]
    if not all(isinstance(result, Real) for result in results):
        return _not_yet("Your function must return one number.")

    for name in [client.deciding_number, *OF_ANY_CLIENT]:
        expected = [client.score(name, *trial) for trial in trials]
        if _agree(results, expected):
            return _verdict(name, client)
        if slip := _slip_of_scale(results, expected, trials):
            return _not_yet(slip)
    advice = "Copy the whole code from the lesson's row for your deciding number."
    return Feedback("wrong", "The kit does not know this number.", advice)


def _verdict(name: str, client: Client) -> Feedback:
    if name == client.deciding_number:
        said = f"Your function calculates {client.number_in_words}."
        return Feedback("right", "That fits your client.", f"{said} {DECIDING_NUMBERS[name]}")
    said = f"Your function calculates {name}. {DECIDING_NUMBERS[name]}"
    advice = "Read again what your client wants."
    return Feedback("wrong", "That does not fit your client.", f"{said} {advice}")


def _slip_of_scale(results: list[float], expected: list[float], trials: list[Trial]) -> str:
    """What to say if the results are the expected values times 100, or the like."""
    totals = [value * len(true) for value, (true, _) in zip(expected, trials, strict=True)]
    no_division = "Your function returns a total. Divide it by the number of items, `len(true)`."
    if _agree(results, totals) or _agree(results, [total / 100 for total in totals]):
        return no_division
    if _agree(results, [value * 100 for value in expected]):
        return "Your function multiplies by 100 twice. Do it only once, in the line with `return`."
    if _agree([result * 100 for result in results], expected):
        return "Multiply the result by 100 before you return it."
    return ""


def _agree(results: Sequence[float], expected: Sequence[float]) -> bool:
    """Whether the results are the expected values, rounded to some number of decimals."""

    def is_rounded(result: float, value: float, decimals: int) -> bool:
        is_near = abs(result - value) <= 0.501 * 10**-decimals  # a half may round either way
        return isclose(result, value) or (is_near and isclose(result, round(result, decimals)))

    pairs = list(zip(results, expected, strict=True))
    return any(
        all(is_rounded(result, value, decimals) for result, value in pairs)
        for decimals in range(MOST_DECIMALS)
    )


def _made_up(classes: Labels, seed: int) -> Trial:
    """Classes of unequal sizes and recalls, so that the deciding numbers all differ."""
    draw = Random(seed)
    names = list(dict.fromkeys(classes))
    turn = seed % len(names)  # so that no class is the weakest in every trial
    true = []
    predicted = []
    names = names[turn:] + names[:turn]
    for place, name in enumerate(names):
        hits = [name] * (draw.randint(20, 80) if place else draw.randint(1, 3))
        others = [other for other in names if other != name]
        weights = [len(names)] + [1] * (len(others) - 1)  # one class gets most false alarms
        misses = draw.choices(others, weights, k=draw.randint(10, 40))
        true += [name] * len(hits + misses)
        predicted += hits + misses
    return true, predicted


def _not_yet(advice: str) -> Feedback:
    return Feedback("wrong", "Not yet.", advice)
