"""Two models' labels as numbers, and whether there are enough of them for an interval."""

from collections.abc import Collection, Hashable
from fractions import Fraction
from itertools import repeat
from math import inf
from operator import ne

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..scores import Tally
from ..scores.counting import as_list
from ..scores.spans import are_tags

Codes = NDArray[np.int_]
Column = Collection[Hashable]

FEW_GROUPS = 10  # with fewer, no gap is called clear
MANY_GROUPS = 20  # with fewer, the groups are counted more cautiously
FEW_PREDICTIONS = 5  # with fewer, a precision cannot be estimated


class Sample:
    """`tallies` holds A's and then B's, by name. `columns` are the true labels, A's and B's."""

    def __init__(self, tallies: dict[str, Tally], columns: list[Column], groups: Column | None):
        tally, _ = tallies.values()
        self.tallies = tallies
        self.is_listed = tally.is_listed
        true, a, b = columns
        true_labels = set(true)
        self.is_of_tags = are_tags(true_labels)
        self.has_one_class = len(true_labels) == 1
        self.classes = list(tally.for_comparing("macro"))
        self.cases = {name: tally[name].support for name in self.classes}
        self.codes = len(self.classes) + 1  # the last is for every label that is no class
        self.labels = np.array([_class_codes(column, self.classes) for column in columns])
        self.items = len(true)
        self.disputed = sum(map(ne, a, b))
        self.groups = None if groups is None else _group_codes(groups, self.items)
        self.group_count = 0 if self.groups is None else int(self.groups.max()) + 1
        self.has_enough_groups = groups is None or self.group_count >= FEW_GROUPS
        self.effective_groups = inf  # with no groups, the interval is not widened
        if self.groups is not None:
            differing = self.groups[self.labels[1] != self.labels[2]]
            self.effective_groups = kish(np.bincount(differing, minlength=self.group_count))

    @property
    def absent(self) -> float:
        """The share of the classes that have no real case. Only `labels=` can name such a class."""
        return list(self.cases.values()).count(0) / len(self.classes)

    def scores(self, average: str, score: str) -> list[Fraction]:
        tallies = [tally.for_comparing(average) for tally in self.tallies.values()]
        return [tally.average(average).score(score) or Fraction(0) for tally in tallies]

    def can_estimate_precision(self, average: str) -> bool:
        """With one true class, no item could have been a false alarm of that class."""
        is_accuracy = average == "micro" and not self.is_listed
        return not self.seldom_predicted(average) and (is_accuracy or not self.has_one_class)

    def seldom_predicted(self, average: str) -> dict[str, list[Hashable]]:
        """For each model that has any, the classes whose precision cannot be estimated."""
        found = {}
        for model, tally in self.tallies.items():
            # Micro pools the predictions, so there it is enough that the pool is large.
            if average == "micro" and tally.pooled.predictions >= FEW_PREDICTIONS:
                continue
            if few := [name for name in self.classes if tally[name].predictions < FEW_PREDICTIONS]:
                found[model] = few
        return found


def kish(differences: Codes) -> float:
    """How many equal groups there seem to be, from each group's items on which the models differ.

    Pick two of those items. With G equal groups, they are in the same group one time in G.
    """
    groups, total = len(differences), differences.sum()
    pairs, in_one_group = total**2, (differences**2).sum()
    if groups >= MANY_GROUPS:  # pair no item with itself: few items would look like few groups
        pairs, in_one_group = pairs - total, in_one_group - total
    return min(groups, float(pairs / in_one_group)) if in_one_group else groups


def _class_codes(column: Column, classes: list[Hashable]) -> Codes:
    code = {name: number for number, name in enumerate(classes)}
    return np.fromiter(map(code.get, column, repeat(len(classes))), int)


def _group_codes(groups: Column, items: int) -> Codes:
    names = pd.Series(as_list(groups, "groups (a column with each item's group)"), dtype=object)
    if len(names) != items:
        raise ValueError(
            f"groups needs one value for each of the {items:,} items, but it has {len(names):,}"
        )
    missing = names.isna() | (names.astype(str).str.strip() == "")
    if missing.any():
        raise ValueError(f"groups[{missing.argmax()}] is missing. Every item needs a group")
    codes: Codes = pd.factorize(names, sort=True)[0]
    return codes
