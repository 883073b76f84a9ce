"""The pictures under one slider. Each has a backdrop, drawn once, and marks that move over it."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import floor
from typing import Any

from markupsafe import Markup

from ..scores import SCORE_NAMES, Counts, Tally
from ..scores.sweeps import DIAL_SCORES, Sweep
from .markup import as_image, render

THRESHOLD_HEIGHT = 372  # in pixels
DIAL_HEIGHT = 340
DIAL_TOP = 14  # where the dial's highest level is drawn
DIAL_BOTTOM = 234  # and its lowest
MOST_ROWS = 10  # of classes, beside the dial
LEAST_ROOM = 10  # the threshold's bars have room for this many items at least
TALLEST_BARS = 2  # of each side, which may be cut off


@dataclass(frozen=True)
class Drawing:
    template: str
    height: int
    facts: Mapping[str, object]  # what holds at every setting

    def svg(self, sweep: Sweep[Any], *layers: str) -> Markup:
        content = Markup().join(self._part(layer, sweep) for layer in layers)
        description = self._part("description", sweep) if "marks" in layers else ""
        return render("sweeps", "svg", content, self.height, description)

    def still(self, sweep: Sweep[Any]) -> Markup:
        return as_image(self.svg(sweep, "backdrop", "marks"), self._part("description", sweep))

    def _part(self, macro: str, sweep: Sweep[Any]) -> Markup:
        return render(self.template, macro, sweep, self.facts)


def threshold_drawing(sweep: Sweep[Counts], positive: object) -> Drawing:
    # A bar holds the items that are predicted at one threshold, and no longer at the next.
    steps = list(pairwise([*sweep.results.values(), Counts(0, 0, 0)]))
    real = [here.tp - after.tp for here, after in steps]
    others = [here.fp - after.fp for here, after in steps]
    # Most items pile up at 0 or 1, and so the tallest bars of a side do not set the scale.
    above, below = (max(LEAST_ROOM, sorted(bars)[-1 - TALLEST_BARS]) for bars in (real, others))
    room_above = max(above, below // 2)  # neither side's scale is more than twice the other's
    room_below = max(below, above // 2)
    room = room_above, room_below
    curves = {
        name: {setting: counts.score(score) for setting, counts in sweep.results.items()}
        for score, name in SCORE_NAMES.items()
    }
    facts = {"positive": positive, "real": real, "others": others, "room": room, "curves": curves}
    return Drawing("threshold", THRESHOLD_HEIGHT, facts)


def dial_drawing(sweep: Sweep[Tally]) -> Drawing:
    curves = {
        name: {setting: score(tally) for setting, tally in sweep.results.items()}
        for name, score in DIAL_SCORES.items()
    }
    best = {name: sweep.best(score) for name, score in DIAL_SCORES.items()}
    real = [name for name, counts in sweep.now.items() if counts.support]
    classes = sorted(real, key=lambda name: -sweep.now[name].support)
    half = MOST_ROWS // 2
    rows = classes if len(classes) <= MOST_ROWS else classes[:half] + classes[-half:]
    scores = [score for curve in curves.values() for score in curve.values()]
    facts = {"curves": curves, "best": best, "rows": rows, "classes": len(classes)}
    return Drawing("dial", DIAL_HEIGHT, facts | _dial_axis(min(scores), max(scores)))


def _dial_axis(lowest: Fraction, highest: Fraction) -> dict[str, object]:
    """Levels of whole tenths round the scores, and the scale that takes a score to its pixel."""
    low = min(floor(10 * lowest), 9)
    high = min(floor(10 * highest) + 1, 10)
    pixels_per_tenth = (DIAL_BOTTOM - DIAL_TOP) / (high - low)
    up = (DIAL_BOTTOM + low * pixels_per_tenth, -10 * pixels_per_tenth)
    return {"levels": range(10 * low, 10 * high + 1, 10), "up": up, "bottom": DIAL_BOTTOM}
