"""`Results`, which `read_results` returns: a Tally that also says how its file was read."""

from collections.abc import Collection, Hashable, Mapping

import pandas as pd

from ..scores import Counts, Tally
from .errors import ResultsError, quoted
from .options import Options

MOST_IN_A_MATRIX = 2000  # classes


class Results(Tally):
    """A Tally of "labels", "label sets", "entities" or "counts". `how` tells how it was read."""

    def __init__(self, groups: Mapping[Hashable, Counts], kind: str, options: Options) -> None:
        left_out = [name for name in groups if name in options.leave_out]
        if len(left_out) == len(groups):
            raise ResultsError("No class is left to score.")
        super().__init__({name: c for name, c in groups.items() if name not in left_out})
        self.kind = kind
        self.unscored = [] if kind == "counts" else left_out  # their errors count against the rest
        self.item_count = 0
        self.how: tuple[str, ...] = (f"Not scored: {quoted(map(str, left_out))}.",) * bool(left_out)
        self.remarks: tuple[str, ...] = ()  # the lines of `how` that point to a likely mistake
        self.roles: dict[str, str] = {}  # what each column was used for
        self.pairs = pd.Series()  # for "labels": how many items, by true and predicted class
        self.item_counts = pd.Series()  # for "label sets": how many items, by their TP, FP and FN

    @property
    def matrix(self) -> list[list[int]]:
        """The confusion matrix, with the truth in rows and the classes in this tally's order."""
        if self.kind != "labels":
            raise ValueError("TP, FP and FN, or several labels per item, give no confusion matrix.")
        if self.unscored:
            raise ValueError("A confusion matrix needs every class. Read it without leave_out=.")
        if len(self) > MOST_IN_A_MATRIX:
            raise ValueError(f"A confusion matrix is made for up to {MOST_IN_A_MATRIX:,} classes.")
        square = self.pairs.unstack(fill_value=0)
        return list(square.reindex(index=[*self], columns=[*self], fill_value=0).values.tolist())

    def by_item(self) -> Tally:
        """A group for each item, in no particular order, for the per-item average."""
        if self.kind != "label sets":
            raise ValueError("The per-item average needs a file with several labels per item.")
        groups: list[Counts] = []
        for counts, times in zip(self.item_counts.index, self.item_counts, strict=True):
            groups += [Counts(*counts)] * times
        return Tally(dict(enumerate(groups)))


def of_pairs(pairs: pd.Series, classes: list[str], options: Options) -> Results:
    """From the number of items for each true and predicted class."""
    real_cases, predictions = (pairs.groupby(level=side).sum() for side in (0, 1))
    groups = of_totals(hits_in(pairs), predictions, real_cases, classes)
    results = Results(groups, "labels", options)
    results.pairs = pairs
    results.item_count = int(pairs.sum())
    return results


def hits_in(pairs: pd.Series) -> pd.Series:
    true, predicted = (pairs.index.get_level_values(side) for side in (0, 1))
    return pairs[true == predicted].droplevel(1)


def of_totals(
    hits: pd.Series, predictions: pd.Series, real_cases: pd.Series, classes: list[str]
) -> dict[Hashable, Counts]:
    totals = [side.reindex(classes, fill_value=0) for side in (hits, predictions, real_cases)]
    return {
        name: Counts(tp, predicted - tp, real - tp)
        for name, tp, predicted, real in zip(classes, *totals, strict=True)
    }


def refuse_unknown(options: Options, names: Collection[Hashable]) -> None:
    if unknown := [name for name in options.leave_out if name not in names]:
        known = quoted(map(str, names))
        raise ResultsError(f"There is no {unknown[0]!r} to leave out. There are {known}.")
