"""Lessons 06 and 07: many classes from two-class models.

rules.py        one-vs-rest and one-vs-one
code_books.py   output codes; code_view.py draws them, and code_explorer.py edits them
fitted.py       two fitted strategies' scores; species_map.py draws them, for specimen_explorer.py
"""

from .code_books import (
    Code,
    Word,
    decode,
    exhaustive_code,
    faults,
    hamming,
    min_distance,
    one_vs_rest_code,
    random_code,
)
from .rules import Claims, Vote, one_vs_one, one_vs_rest, pairs

__all__ = [
    "Claims",
    "Code",
    "Vote",
    "Word",
    "decode",
    "exhaustive_code",
    "faults",
    "hamming",
    "min_distance",
    "one_vs_one",
    "one_vs_rest",
    "one_vs_rest_code",
    "pairs",
    "random_code",
]
