"""Lesson 01's picture: a mark for each hit, false alarm and miss of one group."""

from fractions import Fraction

from markupsafe import Markup

from ..scores import Counts
from .markup import as_image, render

MOST_ITEMS = 100  # of each kind
ROWS = 5  # marks fill a panel column by column
STEP = 11  # pixels from one mark to the next
# SVG paths, drawn around the present point.
DOT = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"
CROSS = "m-3.5-3.5l7 7m0-7l-7 7"


def items_view(counts: Counts, f1: bool, still: bool = False) -> Markup:
    tp, fp, fn = counts
    description = (
        f"{fn} misses, {tp} hits and {fp} false alarms. The misses and the hits are the real "
        "cases. The hits and the false alarms are the predictions."
    )
    marks = {"fn": _marks(fn, DOT), "tp": _marks(tp, DOT), "fp": _marks(fp, CROSS)}
    svg = render("item_picture", "picture", counts, marks, description)
    picture = as_image(svg, description) if still else svg
    return picture + render("item_picture", "scores", counts, _ordinary_mean(counts), f1)


def _ordinary_mean(counts: Counts) -> Fraction | None:
    if counts.precision is None or counts.recall is None:
        return None
    return (counts.precision + counts.recall) / 2


def _marks(count: int, shape: str) -> str:
    """One path with this many marks, the first of them at 0, 0."""
    places = (divmod(number, ROWS) for number in range(count))
    return "".join(f"M{STEP * column} {STEP * row}{shape}" for column, row in places)
