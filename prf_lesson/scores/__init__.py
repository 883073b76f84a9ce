"""Precision, recall, F-score and their averages, in exact fractions."""

# ruff: noqa: F401 - these are the public names
from .average import AVERAGES, Average
from .counts import SCORE_NAMES, Counts, harmonic_mean
from .rounding import percent, points, round_half_up
from .tally import Tally
