from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics

from prf_lesson.project import Client, interval

COSTS = pd.DataFrame([[0, 1, 2], [1, 0, 2], [10, 10, 0]])
CLIENTS = {
    "accuracy": ({}, metrics.accuracy_score),
    "macro F1": ({}, lambda t, p: metrics.f1_score(t, p, average="macro")),
    "weighted F1": ({}, lambda t, p: metrics.f1_score(t, p, average="weighted")),
    "macro recall": ({}, metrics.balanced_accuracy_score),
    "lowest recall": ({}, lambda t, p: min(metrics.recall_score(t, p, average=None))),
    "cost per 100 items": ({"cost_table": COSTS}, lambda t, p: COSTS.to_numpy()[t, p].mean()),
    "recall": ({"of": 2}, lambda t, p: metrics.recall_score(t == 2, p == 2)),
    "F-beta": ({"of": 2, "beta": 2}, lambda t, p: metrics.fbeta_score(t == 2, p == 2, beta=2)),
}
POPULATION = np.array([[640, 50, 10], [60, 200, 10], [3, 3, 24]])
each_number = pytest.mark.parametrize("name", CLIENTS)


def client_and_score(name):
    options, score = CLIENTS[name]
    return Client("Us", "", name, **options), lambda t, p: 100 * score(t, p)


def labels(matrix):
    return np.divmod(np.repeat(np.arange(9), np.ravel(matrix)), 3)


@pytest.mark.slow
@each_number
def test_it_holds_the_populations_score_although_one_class_has_six_items(name):
    client, score = client_and_score(name)
    truth = score(*labels(POPULATION))
    random = np.random.default_rng(0)
    held = 0
    for _ in range(100):
        sample = [random.multinomial(row.sum() // 5, row / row.sum()) for row in POPULATION]
        low, high = interval(client, *labels(sample))
        held += low <= truth <= high
    assert held >= 90


@each_number
def test_on_a_large_test_part_it_closes_in_on_the_score(name):
    client, score = client_and_score(name)
    low, high = interval(client, *labels(POPULATION * 100))
    assert low < score(*labels(POPULATION)) < high < low + 3.2


@each_number
@pytest.mark.parametrize("predict", [lambda t: t, lambda t: (t + 1) % 3, lambda t: 0 * t])
def test_it_never_has_zero_width_and_holds_the_score_itself(name, predict):
    client, score = client_and_score(name)
    true = np.repeat([0, 1, 2], [100, 20, 6])
    low, high = interval(client, true, predict(true))
    assert high - low > 1
    assert low - 1e-9 <= score(true, predict(true)) <= high + 1e-9


def test_one_recall_has_the_exact_binomial_interval():
    client, _ = client_and_score("recall")
    exact = binomtest(24, 30).proportion_ci()
    assert interval(client, *labels(POPULATION)) == pytest.approx([100 * end for end in exact])


def test_the_order_of_the_items_does_not_matter():
    client, _ = client_and_score("macro F1")
    true, predicted = labels(POPULATION)
    assert interval(client, true, predicted) == interval(client, true[::-1], predicted[::-1])


@pytest.mark.parametrize(("row", "column"), list(permutations(range(3), 2)))
def test_a_costly_error_that_the_test_part_lacks_widens_the_interval(row, column):
    matrix = POPULATION.copy()
    matrix[row, column] = 0

    def upper_end(cost):
        costs = 1 - np.eye(3)
        costs[row, column] = cost
        client = Client("Us", "", "cost per 100 items", pd.DataFrame(costs))
        return interval(client, *labels(matrix))[1]

    one_such_error = 100 * 10_000 / matrix.sum()
    assert upper_end(1) < 20 and one_such_error < upper_end(10_000) < 4 * one_such_error


def test_it_holds_a_cost_that_comes_from_an_error_which_half_of_the_test_parts_lack():
    population = np.array([[6400, 500, 100], [600, 2000, 100], [30, 7, 263]])
    costs = np.array([[0, 1, 1], [1, 0, 1], [1, 1000, 0]])
    client = Client("Us", "", "cost per 100 items", pd.DataFrame(costs))
    truth = 100 * (population * costs).sum() / population.sum()
    samples = np.random.default_rng(0).multinomial(1000, population.ravel() / 10_000, 100)
    intervals = [interval(client, *labels(sample)) for sample in samples]
    assert sum(low <= truth <= high for low, high in intervals) >= 92
