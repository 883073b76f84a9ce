"""The rules that 00 to 04 state, and the figures that their feedback quotes from the rodents.

tests/scores/test_properties.py has those about the averages themselves.
"""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import linear_model, metrics, model_selection, pipeline, preprocessing

from prf_lesson import Counts, Tally, grade
from prf_lesson.quiz.challenges import CHALLENGES
from tests.helpers import ROOT

number, some = st.integers(0, 60), st.integers(1, 60)
counts = st.builds(Counts, some, number, number)
groups = st.lists(counts, min_size=2, max_size=5)
matrices = st.integers(2, 4).flatmap(
    lambda k: st.lists(st.lists(some, min_size=k, max_size=k), min_size=k, max_size=k)
)
scores = st.sampled_from(["precision", "recall", "f1"])


def tally_of(groups):
    return Tally(dict(enumerate(groups)))


@given(counts, some)
def test_false_alarms_lower_only_precision_and_misses_only_recall(c, more):
    alarms, misses = Counts(c.tp, c.fp + more, c.fn), Counts(c.tp, c.fp, c.fn + more)
    assert alarms.precision < c.precision == misses.precision
    assert misses.recall < c.recall == alarms.recall


@given(counts)
def test_f1_is_at_most_twice_the_lower_score_and_equals_the_mean_only_when_they_agree(c):
    assert c.f1 <= 2 * min(c.precision, c.recall)
    assert (c.f1 == (c.precision + c.recall) / 2) == (c.precision == c.recall) == (c.fp == c.fn)


@given(counts, st.integers(1, 5))
def test_with_the_hits_unchanged_f_beta_multiplies_the_misses_by_beta_squared(c, beta):
    one_miss, alarms = Counts(c.tp, c.fp, c.fn + 1), Counts(c.tp, c.fp + beta**2, c.fn)
    assert one_miss.f_beta(beta) == alarms.f_beta(beta)


@given(counts, st.integers(1, 5))
def test_on_a_fixed_test_set_a_miss_costs_more_since_it_also_removes_a_hit(c, beta):
    one_miss, alarms = Counts(c.tp - 1, c.fp, c.fn + 1), Counts(c.tp, c.fp + beta**2, c.fn)
    assert one_miss.f_beta(beta) < alarms.f_beta(beta)


@given(counts)
def test_f2_is_nearer_to_recall_than_f1_and_f_half_nearer_to_precision(c):
    assume(c.fp != c.fn)
    assert abs(c.f_beta(2) - c.recall) < abs(c.f1 - c.recall)
    assert abs(c.f_beta(0.5) - c.precision) < abs(c.f1 - c.precision)


@given(groups, scores)
def test_micro_never_leaves_the_range_of_the_groups(groups, score):
    own = [group.score(score) for group in groups]
    assert min(own) <= tally_of(groups).micro().score(score) <= max(own)


@given(groups, scores, st.integers(2, 9))
def test_growing_every_group_alike_moves_nothing(groups, score, factor):
    before, after = tally_of(groups), tally_of(group * factor for group in groups)
    assert after.micro().score(score) == before.micro().score(score)
    assert after.macro().score(score) == before.macro().score(score)


small = st.builds(Counts, st.integers(1, 3), st.integers(0, 2), st.integers(0, 2))


@given(small, small, scores)
def test_two_groups_agree_just_when_weights_or_scores_are_equal(a, b, score):
    weight = {"precision": (1, 1, 0), "recall": (1, 0, 1), "f1": (2, 1, 1)}[score]
    weights = {sum(w * n for w, n in zip(weight, group, strict=True)) for group in (a, b)}
    tally = tally_of([a, b])
    agree = tally.micro().score(score) == tally.macro().score(score)
    assert agree == (len(weights) == 1 or a.score(score) == b.score(score))


def test_the_f1_of_the_means_strays_although_weights_and_scores_are_equal():
    tally = tally_of([(10, 30, 0), (10, 0, 30)])
    assert (tally.micro().f1, tally.macro().f1_of_means) == (Fraction(2, 5), Fraction(5, 8))


@given(counts, counts)
def test_micro_leans_towards_the_group_with_more_predictions(a, b):
    assume(a.tp + a.fp > b.tp + b.fp and a.precision != b.precision)
    micro = tally_of([a, b]).micro().precision
    assert abs(micro - a.precision) < abs(micro - b.precision)


@given(matrices, st.integers(2, 10))
def test_growing_a_class_keeps_every_recall_and_lowers_the_others_precision(matrix, factor):
    before = Tally.from_confusion(matrix, "true")
    after = Tally.from_confusion([[n * factor for n in matrix[0]], *matrix[1:]], "true")
    assert before.pooled.fp == before.pooled.fn
    assert [c.recall for c in after.values()] == [c.recall for c in before.values()]
    assert all(after[k].precision < before[k].precision for k in range(1, len(matrix)))


@given(matrices)
def test_macro_recall_is_balanced_accuracy(matrix):
    theirs = metrics.balanced_accuracy_score(*labels_of(matrix))
    assert Tally.from_confusion(matrix, "true").macro().recall == pytest.approx(theirs)


@given(matrices, scores)
def test_a_class_can_move_weighted_by_no_more_than_its_share_of_the_real_cases(matrix, score):
    tally = Tally.from_confusion(matrix, "true")
    failed = Tally({**tally, 0: (0, 1, sum(matrix[0]))})
    share = Fraction(sum(matrix[0]), sum(map(sum, matrix)))
    assert 0 < tally.weighted().score(score) - failed.weighted().score(score) <= share


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9)), min_size=1), st.integers(1, 9))
def test_a_lower_threshold_never_lowers_recall(items, threshold):
    true = [is_real for is_real, _ in items]
    low, high = ([score >= t for _, score in items] for t in (threshold - 1, threshold))
    recalls = (Tally.from_labels(true, flags, [True])[True].recall or 0 for flags in (low, high))
    assert next(recalls) >= next(recalls)


def labels_of(matrix):
    pairs = [(i, j) for i, row in enumerate(matrix) for j, n in enumerate(row) for _ in range(n)]
    return tuple(zip(*pairs, strict=True))


@given(matrices)
def test_each_line_of_the_report_is_the_average_that_03_says(matrix):
    report = metrics.classification_report(*labels_of(matrix), output_dict=True)
    tally = Tally.from_confusion(matrix, "true")
    for score, column in {"precision": "precision", "recall": "recall", "f1": "f1-score"}.items():
        assert report["accuracy"] == pytest.approx(tally.micro().score(score))
        assert report["macro avg"][column] == pytest.approx(tally.macro().score(score))
        assert report["weighted avg"][column] == pytest.approx(tally.weighted().score(score))


@pytest.mark.parametrize("score", [metrics.precision_score, metrics.recall_score, metrics.f1_score])
def test_without_the_cactus_mouses_hits_macro_falls_most_and_weighted_a_little(score):
    before, after = (labels_of([[50, 8, 2], [6, 22, 2], [1, 6, hits]]) for hits in (3, 0))
    micro, macro, weighted = (
        score(*before, average=average) - score(*after, average=average)
        for average in ("micro", "macro", "weighted")
    )
    assert 0 < micro < macro / 4 and 0 < weighted < macro / 4


def test_what_the_question_on_the_report_says_of_a_model_that_does_nothing():
    true = [0] * 80 + [1, 2, 3, 4] * 5
    for key, average in {"weighted": "weighted", "accuracy": "micro"}.items():
        score = metrics.f1_score(true, [0] * 100, average=average)
        assert grade("which-report-line", key).message.endswith(f" {score:.0%}.")


def test_the_two_ways_in_02_to_put_macro_above_micro():
    for groups in [(120, 90, 30), (50, 23, 9)], [(12, 9, 3), (50, 60, 9)]:
        hits, predictions = [tp for tp, _, _ in groups], [tp + fp for tp, fp, _ in groups]
        assert np.divide(hits, predictions).mean() > sum(hits) / sum(predictions)
        assert CHALLENGES["macro-is-lower"].grade(tally_of(groups)).correct


def test_what_the_feedback_of_04_says_of_the_rodents():
    animals = pd.read_csv(ROOT / "data/rodent_predictions.csv")
    true, by_size = animals.species, list(animals.species.value_counts().index)
    plain, balanced = (
        metrics.precision_recall_fscore_support(true, animals[m], labels=by_size, zero_division=0)
        for m in ("plain", "balanced")
    )
    assert list(plain[2] > balanced[2]) == [True] * 4 + [False] * 6
    assert sum(plain[1] < 0.5) == 4 and min(balanced[1]) > 0.5

    def named(model, species):
        return (animals[model] == species).sum(), (
            (animals[model] == true) & (true == species)
        ).sum()

    rat = "hispid cotton rat"
    (_, plain_finds), (balanced_names, balanced_finds) = named("plain", rat), named("balanced", rat)
    assert balanced_finds < balanced_names / 2
    errors = [(animals[model] != true).sum() for model in ("plain", "balanced")]
    for id, key, says in [
        ("ship-for-survey", "balanced", f"{balanced[1].mean():.2%} (balanced)"),
        ("ship-for-survey", "balanced", f"{plain[1].mean():.2%} (plain)"),
        ("ship-for-survey", "either", f"finds {plain_finds} and the other {balanced_finds}"),
        ("ship-for-survey", "plain", f"finds {named('plain', 'cactus mouse')[1]} of the 105"),
        ("ship-for-records", "plain", "{:,} errors, and the balanced model {:,}".format(*errors)),
        ("ship-for-records", "balanced", f"{errors[1] - errors[0]} more"),
    ]:
        assert says in grade(id, key).message


@given(matrices, matrices)
def test_where_micro_is_accuracy_a_higher_score_means_a_smaller_share_of_errors(a, b):
    def share_of_errors(matrix):
        hits = sum(row[k] for k, row in enumerate(matrix))
        return 1 - Fraction(hits, sum(map(sum, matrix)))

    f1_a, f1_b = (Tally.from_confusion(matrix, "true").micro().f1 for matrix in (a, b))
    assert (f1_a > f1_b) == (share_of_errors(a) < share_of_errors(b))


def test_elsewhere_a_higher_micro_f1_can_come_with_more_errors():
    careful, eager = Counts(50, 0, 50), Counts(90, 55, 10)
    assert careful.support == eager.support
    for model, errors, f1 in [(careful, 50, "66.7%"), (eager, 65, "73.5%")]:
        assert (model.fp + model.fn, f"{float(model.f1):.1%}") == (errors, f1)
        for key in ("errors", "micro"):
            feedback = grade("which-editor-time", key).message
            assert f1 in feedback and f"{errors} errors" in feedback


def test_macro_can_prefer_a_model_that_fails_on_three_languages():
    unequal = tally_of([(100, 0, 0)] * 27 + [(0, 0, 100)] * 3)
    equal = tally_of([(89, 0, 11)] * 30)
    assert unequal.macro().recall == Fraction(90, 100) > equal.macro().recall
    assert not grade("which-every-language", "macro").correct


@given(groups)
def test_a_fine_for_each_point_of_recall_follows_from_macro_recall(towns):
    points_missed = sum(Fraction(100 * town.fn, town.tp + town.fn) for town in towns)
    assert points_missed == 100 * len(towns) * (1 - tally_of(towns).macro().recall)


@given(groups)
def test_the_f1_of_the_means_lies_between_macro_precision_and_macro_recall(groups):
    macro = tally_of(groups).macro()
    low, high = sorted([macro.precision, macro.recall])
    assert low <= macro.f1_of_means <= high


def test_what_01_says_of_the_threshold():
    true = pd.read_csv(ROOT / "data/rodents.csv").species
    ords = "Ord's kangaroo rat"
    is_predicted = pd.read_csv(ROOT / "data/rodent_probabilities.csv")[ords] >= 0.5
    is_real = true == ords
    misses = f"{sum(is_real & ~is_predicted)} of the {sum(is_real)}"
    assert misses in grade("where-is-best-f1", "lower").message
    false_alarms = true[is_predicted & ~is_real]
    assert (false_alarms == "Merriam's kangaroo rat").mean() > 1 / 2


def test_with_the_dial_at_one_half_micro_f1_rises_and_macro_f1_rises_much_more():
    true = pd.read_csv(ROOT / "data/rodent_predictions.csv").species
    probabilities = pd.read_csv(ROOT / "data/rodent_probabilities.csv", index_col="capture")
    shares = true.value_counts(normalize=True)
    at_zero, at_one_half = ((probabilities / shares**dial).idxmax(axis=1) for dial in (0, 0.5))
    micro, macro = (
        metrics.f1_score(true, at_one_half, average=average)
        - metrics.f1_score(true, at_zero, average=average)
        for average in ("micro", "macro")
    )
    assert 0 < micro < macro / 4


def test_most_of_the_dials_gain_in_micro_f1_comes_from_the_default_settings():
    animals = pd.read_csv(ROOT / "data/rodents.csv")
    features = np.log(animals[["foot_mm", "weight_g"]])
    shares = animals.species.value_counts(normalize=True).sort_index()
    folds = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)

    def best_gain(**settings):
        regression = linear_model.LogisticRegression(max_iter=1000, **settings)
        model = pipeline.make_pipeline(preprocessing.StandardScaler(), regression)
        table = model_selection.cross_val_predict(
            model, features, animals.species, cv=folds, method="predict_proba"
        )
        probabilities = pd.DataFrame(table, columns=shares.index)
        accuracies = []
        for dial in np.linspace(0, 1, 21):
            predicted = (probabilities / shares**dial).idxmax(axis=1)
            accuracies.append((predicted == animals.species).mean())
        return max(accuracies) - accuracies[0]

    assert best_gain(C=100) < best_gain() / 2


def test_the_balanced_models_lead_in_macro_f1_disappears_when_both_are_tuned():
    def lead(file):
        animals = pd.read_csv(ROOT / "data" / file)
        plain, balanced = (
            metrics.f1_score(animals.species, animals[model], average="macro")
            for model in ("plain", "balanced")
        )
        return balanced - plain

    assert lead("rodent_tuned.csv") <= 0 < lead("rodent_predictions.csv")


def test_the_totals_of_the_sites_and_of_the_folds_are_as_the_data_readme_says():
    readme = " ".join((ROOT / "data/README.md").read_text(encoding="utf-8").split())
    sites = pd.read_csv(ROOT / "data/sites.csv", index_col="plot_type")
    assert "(TP {}, FP {}, FN {})".format(*sites.sum()) in readme
    animals = pd.read_csv(ROOT / "data/rodent_predictions.csv")
    is_rat = animals[["species", "plain"]] == "Merriam's kangaroo rat"
    _, fp, fn, tp = metrics.confusion_matrix(is_rat.species, is_rat.plain).ravel()
    assert f"({tp}, {fp}, {fn})" in readme
