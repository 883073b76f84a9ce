"""A 95% interval for one model's deciding number.

A plain draw can only repeat what the test part holds: if all six animals of a species were
found, no draw doubts its recall. So, as in `compare`, a second set of draws has imaginary items.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betaincinv

from ..comparison.draws import TAIL, Numbers, averages, middle_95, place, ratio
from ..scores import Counts, Tally
from .clients import COST, Client, Labels, cost_of_each

DRAWS = 4000
IMAGINARY = 0.5  # each class gets this much of a hit, and this much of a miss
AS_AN_AVERAGE = {
    "accuracy": ("micro", "recall"),
    "macro F1": ("macro", "f1"),
    "weighted F1": ("weighted", "f1"),
    "macro recall": ("macro", "recall"),
}


def interval(client: Client, true: Labels, predicted: Labels) -> tuple[float, float]:
    """The two ends of a 95% interval of the client's deciding number, out of 100.

    >>> clinic = Client("The clinic", "We must find every illness.", "lowest recall")
    >>> low, high = interval(clinic, ["flu"] * 6 + ["cold"] * 50, ["cold"] * 56)
    >>> round(low, 2), round(high, 2)
    (0.0, 51.83)
    """
    tally = Tally.from_labels(true, predicted)
    if len(tally) < 2:
        raise ValueError("an interval needs at least two classes")
    if client.of is not None:
        its_class = client.counts_of_its_class(tally)  # or an error, if there is no such class
    if client.deciding_number == "lowest recall":
        low, high = _of_lowest_recall([counts for counts in tally.values() if counts.support])
    elif client.deciding_number == "recall":
        low, high = _of_lowest_recall([its_class])
    elif client.deciding_number == COST:
        low, high = _of_cost(client.costs, true, predicted)
    else:
        low, high = _from_draws(client, tally, true, predicted)
    return 100 * low, 100 * high


def _of_lowest_recall(classes: list[Counts]) -> tuple[float, float]:
    """From the exact binomial ends of each recall.

    Any class can be the lowest by bad luck, so the classes share the tail of the upper end.
    """
    upper = 1 - TAIL / len(classes)
    lows = [betaincinv(tp, fn + 1, TAIL) if tp else 0 for tp, _, fn in classes]
    highs = [betaincinv(tp + 1, fn, upper) if fn else 1 for tp, _, fn in classes]
    return float(min(lows)), float(min(highs))


def _of_cost(costs: pd.DataFrame, true: Labels, predicted: Labels) -> tuple[float, float]:
    """As `_from_draws`, but a class's imaginary miss is its most costly one."""
    real, counts = np.unique(cost_of_each(costs, true, predicted), return_counts=True)
    imaginary = np.hstack([costs.min(axis=1), costs.max(axis=1)])
    plain, padded = _weights(counts, len(costs))
    mean_costs = plain @ real / plain.sum(axis=1)
    padded_costs = padded @ np.hstack([real, imaginary]) / padded.sum(axis=1)
    return middle_95(mean_costs, padded_costs)


def _from_draws(
    client: Client, tally: Tally, true: Labels, predicted: Labels
) -> tuple[float, float]:
    """The Bayesian bootstrap: gamma weights on the cells of the confusion matrix."""
    classes = pd.Index(sorted(tally, key=lambda name: (tally[name].support, str(name))))
    items = [classes.get_indexer(pd.Index(labels)) for labels in (true, predicted)]
    real_cells, counts = np.unique(items, axis=1, return_counts=True)
    each = np.arange(len(classes))
    hit_cells = [each, each]
    miss_cells = [each, np.roll(each, 1)]  # so that each class gets a false alarm too
    all_cells = np.hstack([real_cells, hit_cells, miss_cells])
    plain, padded = _weights(counts, len(classes))
    scores = _scores(client, classes, real_cells, plain)
    padded_scores = _scores(client, classes, all_cells, padded)
    return middle_95(scores, padded_scores)


def _weights(counts: NDArray[np.intp], classes: int) -> tuple[Numbers, Numbers]:
    """A row for each draw: plain, and then with a hit and a miss more for each class."""
    random = np.random.default_rng(0)
    plain = random.standard_gamma(counts, (DRAWS, len(counts)))
    imaginary = random.standard_gamma(IMAGINARY, (DRAWS, 2 * classes))
    return plain, np.hstack([plain, imaginary])


def _scores(
    client: Client, classes: pd.Index, cells: NDArray[np.intp], weights: Numbers
) -> Numbers:
    """The deciding number of each draw. A draw is a row of weights, one for each cell."""
    rows, columns = cells
    in_row = np.eye(len(classes))[rows]
    in_column = np.eye(len(classes))[columns]
    hits = weights @ (in_row * in_column)
    predicted = weights @ in_column
    real = weights @ in_row
    if client.beta is not None:
        f_betas = ratio((1 + client.beta**2) * hits, client.beta**2 * real + predicted)
        return f_betas[:, list(classes).index(client.of)]
    scores = averages(hits, predicted, real, in_macro=np.full(len(classes), True))
    return np.asarray(scores[place(*AS_AN_AVERAGE[client.deciding_number])])
