from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.tree import DecisionTreeClassifier

from prf_lesson import multiclass as mc
from tests.helpers import ROOT


def rodents():
    table = pd.read_csv(ROOT / "data/rodents.csv")
    return np.log(table[["foot_mm", "weight_g"]].to_numpy()), pd.factorize(table.species)[0]


@pytest.fixture(params=["trees on digits", "logistic on rodents"])
def task(request):
    if request.param == "trees on digits":
        x, y = load_digits(return_X_y=True)
        model, threshold = DecisionTreeClassifier(random_state=0), 0.5
    else:
        x, y = rodents()
        model, threshold = LogisticRegression(C=1000, solver="newton-cholesky"), 0

    def run(strategy):
        fitted = strategy(model).fit(x[::2], y[::2])
        columns = [
            m.predict_proba(x[1::2])[:, 1] if threshold else m.decision_function(x[1::2])
            for m in fitted.estimators_
        ]
        return np.column_stack(columns).tolist(), threshold, fitted.predict(x[1::2]).tolist()

    return run


def test_one_vs_rest_is_scikit_learns(task):
    scores, threshold, expected = task(OneVsRestClassifier)
    claims = [mc.one_vs_rest(row, threshold) for row in scores]
    assert [claim.winner for claim in claims] == expected
    assert {0, 1, 2} <= {len(claim.claimants) for claim in claims}


def test_a_score_at_the_threshold_claims_nothing_and_wins_no_duel():
    assert mc.one_vs_rest([0.0, 0.1, -0.1]).claimants == [1]
    assert mc.one_vs_rest([0.5, 0.25, 0.25], threshold=0.5).claimants == []
    assert mc.one_vs_one(2, [0.0]).duel_winners == [0]


def test_one_vs_one_is_scikit_learns_ties_included(task):
    scores, threshold, expected = task(OneVsOneClassifier)
    votes = [mc.one_vs_one(10, row, threshold) for row in scores]
    assert [vote.winner for vote in votes] == expected
    assert any(vote.tied for vote in votes)


@pytest.mark.parametrize(
    "code",
    [mc.one_vs_rest_code(5), mc.exhaustive_code(4), mc.exhaustive_code(5), mc.random_code(6, 12)],
)
def test_distance_d_corrects_exactly_so_many_flips(code):
    def survives(flips):
        return all(
            mc.decode(code, [bit ^ (i in wrong) for i, bit in enumerate(word)]) == [k]
            for k, word in enumerate(code)
            for wrong in combinations(range(len(word)), flips)
        )

    most = (mc.min_distance(code) - 1) // 2
    assert all(survives(flips) for flips in range(most + 1))
    assert not survives(most + 1)


def test_code_books_are_sound_and_seeded():
    assert [mc.min_distance(mc.exhaustive_code(k)) for k in (3, 4, 5)] == [2, 4, 8]
    assert not any(mc.faults(mc.random_code(3, 2, seed)) for seed in range(20))
    assert mc.random_code(10, 30, 1) == mc.random_code(10, 30, 1) != mc.random_code(10, 30, 2)


def test_faults_are_named():
    equal, constant = mc.faults([[1, 0], [1, 0], [1, 1]], ["a", "b", "c"])
    assert "a and b have the same word" in equal
    assert "model 1 has a constant column" in constant


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mc.decode([[0, 1], [1, 0]], [1]), "needs 2 bits"),
        (lambda: mc.decode([[0, 1], [1, 0]], [1, -1]), "only 0 and 1"),
        (lambda: mc.random_code(4, 8), "2 to 7 bits"),
        (lambda: mc.exhaustive_code(40), "too many"),
        (lambda: mc.one_vs_one(4, [1.0]), "6 duels"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
