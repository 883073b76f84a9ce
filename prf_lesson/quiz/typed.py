"""Read a score as people type it. The text is matched against patterns, never evaluated."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

LONGEST = 60
NUMBER = r"(?>[0-9]+[.,]?[0-9]*|[.,][0-9]+)"
SUM = rf"\(\s*{NUMBER}(?:\s*\+\s*{NUMBER})*\s*\)"
SIDE = f"({NUMBER}|{SUM})"
PATTERN = re.compile(rf"[+~≈]?\s*{SIDE}(?:\s*[/÷\u2044]\s*{SIDE})?\s*(%|per ?cent)?\.?")


@dataclass(frozen=True)
class Typed:
    """A share from 0 to 1, give or take `slack`, with so many significant digits."""

    value: Fraction
    slack: Fraction
    digits: int

    def fits(self, value: Fraction) -> bool:
        return abs(self.value - value) <= self.slack


def read_score(text: str) -> list[Typed]:
    """What the text can mean, likeliest first: "0.8" is 80%, but might be 0.8%."""
    if len(text) > LONGEST:
        return []
    result = unicodedata.normalize("NFKC", text).lower().rpartition("=")[2].strip()
    result = re.sub(r"np\.float64\((.*)\)", r"\1", result)  # as a notebook shows it
    if not (match := PATTERN.fullmatch(result)):
        return []
    top, bottom, is_percent = (part.replace(",", ".") for part in match.groups(""))
    above, below = (sum(map(Fraction, re.findall(NUMBER, side))) for side in (top, bottom or "1"))
    if not below or (top.startswith("(") and not bottom):
        return []
    value = Fraction(above, below)
    scales = (100,) if is_percent else (100, 1) if value > 1 else (1, 100)
    if bottom:  # a fraction claims to be exact, so it gets the slack of the fourth decimal
        return [Typed(value / scales[0], Fraction(1, 20_000), LONGEST)]
    slack = Fraction(1, 2 * 10 ** len(top.partition(".")[2]))
    slack = max(slack, Fraction(1, 10**10))  # the last digits of a pasted float are noise
    digits = len(top.replace(".", "").lstrip("0"))
    return [Typed(value / scale, slack / scale, digits) for scale in scales]
