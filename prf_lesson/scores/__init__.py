"""Precision, recall, F-score and their averages, in exact fractions."""

from .average import AVERAGES, Average
from .counts import SCORE_NAMES, Counts, harmonic_mean
from .rounding import percent, points, round_half_up
from .tally import Tally

__all__ = [
    "AVERAGES",
    "SCORE_NAMES",
    "Average",
    "Counts",
    "Tally",
    "harmonic_mean",
    "percent",
    "points",
    "round_half_up",
]
