"""How a score is written: a percentage with two decimals, rounded once, half up."""

from fractions import Fraction
from math import floor


def round_half_up(value: Fraction, decimals: int) -> Fraction:
    return Fraction(floor(value * 10**decimals + Fraction(1, 2)), 10**decimals)


def points(score: Fraction | float | None) -> str:
    """A score out of 100, without the % sign."""
    if score is None or score != score:
        return "undefined"
    # Through str, a float such as 0.82375 means what was typed and not its binary neighbour.
    top, bottom = (
        score if isinstance(score, Fraction) else Fraction(str(score))
    ).as_integer_ratio()
    hundredths = (20_000 * abs(top) + bottom) // (2 * bottom)
    return f"{'-' if top < 0 and hundredths else ''}{hundredths // 100}.{hundredths % 100:02}"


def percent(score: Fraction | float | None) -> str:
    """A score as the lessons write it.

    >>> percent(12 / 21), percent(None)
    ('57.14%', 'undefined')
    """
    text = points(score)
    return text if text == "undefined" else f"{text}%"
