"""Populations whose true gaps are known, and how often compare's intervals hold those gaps."""

from dataclasses import dataclass, replace
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.metrics import multilabel_confusion_matrix, precision_recall_fscore_support

from prf_lesson import compare
from prf_lesson.comparison.draws import middle_95
from tests.helpers import ROOT

AVERAGES, SCORES = ("micro", "macro", "weighted"), ("precision", "recall", "f1")
ITEMS, GROUPS = 200_000, 4000


@dataclass
class Population:
    labels: np.ndarray  # three rows: true, A and B
    members: list | None = None  # each group's items, where test sets are made of whole groups
    listed: list | None = None  # compare is given those that occur in the test set, as labels=

    def test_set(self, size, random):
        """`size` items or groups, and the group of each item."""
        if self.members is None:
            return self.labels[:, random.integers(self.labels.shape[1], size=size)], None
        taken = [self.members[k] for k in random.integers(len(self.members), size=size)]
        groups = np.repeat(np.arange(size), [len(items) for items in taken])
        return self.labels[:, np.concatenate(taken)], groups


def their_gaps(true, a, b, labels=None):
    """B minus A by scikit-learn. Macro is over the true classes, unless some are listed."""

    def scores(predicted, average):
        classes = np.unique(true) if labels is None and average == "macro" else labels
        return precision_recall_fscore_support(
            true, predicted, average=average, labels=classes, zero_division=0
        )[:3]

    return np.array([np.subtract(scores(b, name), scores(a, name)) for name in AVERAGES])


def true_gaps(population):
    """A function from the classes that a sentence names to the population's nine gaps."""
    true, *models = population.labels
    every = range(population.labels.max() + 1)
    options = {"labels": every, "zero_division": 0}
    a, b = (np.array(precision_recall_fscore_support(true, m, **options)) for m in models)
    matrices = [multilabel_confusion_matrix(true, m, labels=every) for m in models]

    def over(classes):
        pooled = classes if population.listed else every
        of_a, of_b = (_scores(matrix[pooled].sum(axis=0)) for matrix in matrices)
        micro = of_b - of_a
        by_class, cases = (b - a)[:3, classes], a[3, classes]
        return np.array([micro, by_class.mean(axis=1), by_class @ cases / cases.sum()])

    return over


def _scores(matrix):
    (_, fp), (fn, tp) = matrix
    return np.array([tp / (tp + fp), tp / (tp + fn), 2 * tp / (2 * tp + fp + fn)])


def outcomes(population, size, test_sets, draws):
    """By test set and score: 1 if the printed interval held the true gap, 0 if not, or nan."""
    gaps_over = true_gaps(population)
    random = np.random.default_rng(0)
    held = []
    for seed in range(test_sets):
        labels, groups = population.test_set(size, random)
        listed = population.listed and [name for name in population.listed if name in labels]
        result = compare(*labels, labels=listed, groups=groups, draws=draws, seed=seed)
        truth = 100 * gaps_over(listed or np.unique(labels[0])).ravel()
        printed = [result.gap(name, score).interval for name in AVERAGES for score in SCORES]
        held.append(list(map(_holds, printed, truth)))
    return np.array(held, float)


def placebo(population, size, groups, test_sets, draws):
    """By test set, for each F1: the width with groups that mean nothing, over that with none."""
    random = np.random.default_rng(0)
    ratios = []
    for seed in range(test_sets):
        labels, _ = population.test_set(size, random)
        meaningless = random.permutation(size) % groups
        with_groups = _widths(compare(*labels, groups=meaningless, draws=draws, seed=seed))
        ratios.append(with_groups / _widths(compare(*labels, draws=draws, seed=seed)))
    return np.array(ratios)


def _widths(result):
    return np.array([gap.high - gap.low for gap in map(result.gap, AVERAGES)])


def _holds(interval, truth):
    if interval == "none":
        return np.nan
    low, high = map(float, interval.split(" to "))
    return low <= truth <= high


def all_listed(population):
    return replace(population, listed=np.unique(population.labels[0]).tolist())


def rodents(file="rodent_predictions.csv", by_plot=False):
    animals = pd.read_csv(ROOT / "data" / file)
    names = animals[["species", "plain", "balanced"]].to_numpy(str).T
    labels = np.unique(names, return_inverse=True)[1].reshape(names.shape)
    if not by_plot:
        return Population(labels)
    return Population(labels, list(animals.groupby("plot").indices.values()))


def falling(classes):
    """Class sizes of 1, 1/2, 1/3 and so on."""
    return 1 / np.arange(1, classes + 1)


def made_up(sizes, right_a, right_b):
    """Each model is right with its own chance: one for all classes, or one for each."""
    random = np.random.default_rng(1)
    true = random.choice(len(sizes), ITEMS, p=np.divide(sizes, sum(sizes)))
    chances = [np.broadcast_to(right, len(sizes))[true] for right in (right_a, right_b)]
    return Population(_predicted(true, chances, random))


def seldom_predicted(sizes, classes, found=0.03, wrongly=0.02):
    """A finds only this share of the last classes, and keeps that share of its false alarms."""
    population = made_up(sizes, 0.8, 0.8)
    true, a, _ = population.labels
    kept = np.random.default_rng(2).random(ITEMS) < np.where(true == a, found / 0.8, wrongly)
    a[(a >= len(sizes) - classes) & ~kept] = 0
    return population


def off_the_list(sizes):
    """Each model sometimes answers with a label that is never true."""
    population = made_up(sizes, 0.7, 0.8)
    is_off = np.random.default_rng(2).random((2, ITEMS)) < [[0.002], [0.05]]
    population.labels[1:][is_off] = len(sizes)
    return population


def grouped(sizes, right_a, right_b, uneven=0.0, one_class=False):
    """Groups of about 20 items, in each of which a model has good or bad luck throughout.

    `uneven` is the standard deviation of the logarithm of a group's size.
    """
    random = np.random.default_rng(1)
    lengths = np.ceil(20 * random.lognormal(0, uneven, GROUPS)).astype(int)
    group = np.repeat(np.arange(GROUPS), lengths)
    true = random.choice(len(sizes), len(group), p=np.divide(sizes, sum(sizes)))
    if one_class:
        true = true[group]
    chances = [random.beta(2 * p, 2 * (1 - p), GROUPS)[group] for p in (right_a, right_b)]
    return Population(_predicted(true, chances, random), _members(lengths))


def a_few_large_groups():
    """One group in ten is 50 times as large, and most groups are nearly all right or all wrong."""
    random = np.random.default_rng(1)
    lengths = np.where(random.random(GROUPS) < 0.1, 250, 5)
    true = random.integers(3, size=lengths.sum())
    chances = [random.beta(p / 2, (1 - p) / 2, GROUPS).repeat(lengths) for p in (0.6, 0.7)]
    return Population(_predicted(true, chances, random), _members(lengths))


def worse_in_large_groups():
    """B is ahead in the small groups and behind in the large ones, which a test set may lack."""
    random = np.random.default_rng(1)
    largeness = random.normal(size=GROUPS)
    lengths = np.ceil(20 * np.exp(largeness)).astype(int)
    true = random.integers(3, size=lengths.sum())
    chances = [np.full(len(true), 0.8), (0.9 - 0.15 * largeness).repeat(lengths)]
    return Population(_predicted(true, chances, random), _members(lengths))


def a_rare_kind_of_group():
    """B is ahead, but it fails in one group in 40, and a test set may have no such group."""
    random = np.random.default_rng(1)
    lengths = np.full(GROUPS, 500)
    true = random.integers(3, size=lengths.sum())
    of_b = np.where(random.random(GROUPS) < 1 / 40, 0, 0.85)
    chances = [np.full(len(true), 0.8), of_b.repeat(lengths)]
    return Population(_predicted(true, chances, random), _members(lengths))


def _members(lengths):
    return np.split(np.arange(lengths.sum()), np.cumsum(lengths)[:-1])


def _predicted(true, chances, random):
    classes = true.max() + 1
    wrong = (true + random.integers(1, classes, size=(2, len(true)))) % classes
    return np.array([true, *np.where(random.random(wrong.shape) < chances, true, wrong)])


def _without(name, replacement):
    return patch(f"prf_lesson.comparison.{name}", replacement)


PLACEBOS = {  # how to make each population, and the size of its test sets
    "rodents": (rodents, 4922),
    "few rodents": (rodents, 300),
    "2 even classes": (lambda: made_up([1, 1], 0.8, 0.85), 100),
    "30 uneven classes": (lambda: made_up(falling(30), 0.7, 0.8), 1000),
    "the models differ on about 2 items": (lambda: made_up([1, 1], 0.999, 0.99), 200),
    "the models differ on about 5 items": (lambda: made_up([1, 1], 0.999, 0.99), 500),
}
NEEDED_BY = {  # for each step of the method: a population and a size, and the step's removal
    "the moved draws": (
        lambda: made_up([1] * 100, 0.05, 0.6),
        600,
        _without("gaps.middle_95", lambda plain, moved, padded: middle_95(plain, padded)),
    ),
    "the imaginary items": (
        lambda: made_up([1, 1], 0.999, 0.99),
        100,
        _without("bootstrap._imaginary", lambda *_: 0),
    ),
    "G / (G - 2)": (a_few_large_groups, 20, _without("gaps.LOST_GROUPS", 0)),
    "Kish's formula": (a_few_large_groups, 30, _without("samples.kish", len)),
    "more caution with under 20 groups": (
        lambda: grouped([1, 1], 0.995, 0.95),
        10,
        _without("samples.MANY_GROUPS", 0),
    ),
    "any score in an absent class": (
        lambda: all_listed(made_up(falling(40), 0.5, 0.9)),
        100,
        _without("samples.Sample.absent", 0),
    ),
    "no interval from few predictions": (
        lambda: seldom_predicted([4] * 5 + [1] * 5, 5, wrongly=0),
        1000,
        _without("samples.FEW_PREDICTIONS", 0),
    ),
}
