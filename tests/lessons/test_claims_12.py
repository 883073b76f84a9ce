"""Lesson 12: the rules that it states, and what it says of its data."""

from contextlib import chdir
from fractions import Fraction
from functools import cache
from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, linear_model, metrics, model_selection, pipeline, preprocessing

from prf_lesson import Tally, grade
from tests.helpers import ROOT, cells, core_cells

LESSON = ROOT / "notebooks/12_the_same_averages_elsewhere.ipynb"
BENCHMARK = pd.read_csv(ROOT / "data/mmlu_pro.csv", index_col=["model", "subject"])
PHI, MATHSTRAL = BENCHMARK.loc["Phi-3-mini-4k-instruct"], BENCHMARK.loc["Mathstral-7B"]


@cache
def part(number):
    """The variables of one part, run with none of the cells before it."""
    variables = {}
    heading = ""
    with chdir(LESSON.parent):
        for cell in core_cells(LESSON):
            source = cell["source"]
            if "## Part " in source:
                heading = source
            elif cell["cell_type"] == "code" and f"## Part {number}" in heading:
                exec(source, variables)
    return SimpleNamespace(**variables)


def phis_lead(left_out=()):
    """In micro and in macro."""
    gaps = (PHI.right - MATHSTRAL.right).drop(list(left_out))
    questions = PHI.questions.drop(list(left_out))
    return gaps.sum() / questions.sum(), (gaps / questions).mean()


def test_the_two_models_swap_and_the_lesson_shows_their_averages():
    micro, macro = phis_lead()
    assert micro < 0 < macro and round(100 * macro) == 1
    assert MATHSTRAL.right.sum() - PHI.right.sum() == 15
    assert (
        f"{sum(PHI.right > MATHSTRAL.right)} of the 14" in grade("benchmark-macro", "phi").message
    )
    lesson = part(1)
    shown = lesson.averages(["law"])
    gaps = shown.loc[lesson.phi] - shown.loc[lesson.mathstral]
    assert list(gaps) == pytest.approx(phis_lead(["law"]))


def test_the_subjects_to_leave_out():
    for_phi = {subject for subject in PHI.index if min(phis_lead([subject])) > 0}
    assert for_phi == {"math", "chemistry", "engineering", "physics"}
    assert not [subject for subject in PHI.index if max(phis_lead([subject])) < 0]
    for_mathstral = [pair for pair in combinations(PHI.index, 2) if max(phis_lead(pair)) < 0]
    assert ("health", "psychology") in for_mathstral


def test_three_subjects_cause_most_of_the_difference_between_the_gaps():
    gaps = (PHI.right - MATHSTRAL.right) / PHI.questions
    extra_weight_in_macro = 1 / 14 - PHI.questions / PHI.questions.sum()
    parts = gaps * extra_weight_in_macro
    assert set(parts.nlargest(3).index) == {"math", "chemistry", "history"}
    assert parts.nlargest(3).sum() > 0.8 * parts.sum()


def test_the_simulated_luck_has_the_spread_that_the_binomial_formula_gives():
    skill = (PHI.right + MATHSTRAL.right) / (2 * PHI.questions)
    variances = 2 * skill * (1 - skill) / PHI.questions
    weights = {"micro": PHI.questions / PHI.questions.sum(), "macro": 1 / 14}
    for name, gaps in part(1).by_luck.items():
        expected = (weights[name] ** 2 * variances).sum() ** 0.5
        assert gaps.std() == pytest.approx(expected, rel=0.03)


def test_the_table_of_six_models():
    six = part(1).six
    llama, mixtral = six.loc["Llama-3.1-8B-Instruct"], six.loc["Mixtral-8x7B-Instruct"]
    assert mixtral.micro < llama.micro < mixtral.macro < llama.macro
    replies = part(1).replies
    places = replies.rank(ascending=False).loc["Phi-3-mini-4k-instruct"]
    assert (places["micro"], places["micro without them"]) == (6, 3)
    assert (replies["micro without them"] - replies.micro).idxmax() == "Phi-3-mini-4k-instruct"


@pytest.mark.parametrize("seed", range(5))
def test_dice_is_f1_and_gives_iou_for_masks_of_0_and_255_too(seed):
    true, predicted = np.random.default_rng(seed).integers(0, 2, (2, 3, 6, 6), dtype=np.uint8)
    tally = Tally(part(2).count(255 * true, predicted))
    rows = true.reshape(3, -1), predicted.reshape(3, -1)
    assert tally.micro().f1 == pytest.approx(metrics.f1_score(*rows, average="micro"))
    assert tally.macro().f1 == pytest.approx(metrics.f1_score(*rows, average="samples"))
    dice = tally.micro().f1
    assert dice / (2 - dice) == pytest.approx(metrics.jaccard_score(*rows, average="micro"))


def test_what_the_lesson_says_of_its_masks():
    lesson = part(2)
    a, b = lesson.model_x, lesson.model_y
    assert [tuple(counts) for counts in a.values()] == [(56, 0, 8), (20, 4, 0), (0, 0, 4)]
    assert [tuple(counts) for counts in b.values()] == [(49, 15, 15), (16, 4, 4), (4, 2, 0)]
    assert a.micro().f1 > b.micro().f1 and a.macro().f1 < b.macro().f1
    assert "40 wrong pixels, and X has only 16" in grade("masks-ranks", "y").message
    mended = Tally(lesson.count(lesson.true_masks, [*lesson.masks_x[:2], lesson.true_masks[2]]))
    assert mended.macro().f1 - a.macro().f1 == Fraction(1, 3)
    assert mended.micro().f1 - a.micro().f1 < Fraction(3, 100)
    assert list(lesson.means.loc["model X"] > lesson.means.loc["model Y"]) == [False, True, True]


def test_the_shipped_matrix_is_that_of_the_model_in_the_readme():
    lumps = datasets.load_breast_cancer(as_frame=True)
    model = pipeline.make_pipeline(
        preprocessing.StandardScaler(), linear_model.LogisticRegression()
    )
    folds = model_selection.StratifiedKFold(5, shuffle=True, random_state=0)
    features = lumps.data[["mean radius", "mean texture"]]
    predicted = model_selection.cross_val_predict(model, features, lumps.target, cv=folds)
    assert list(lumps.target_names) == ["malignant", "benign"]
    expected = metrics.confusion_matrix(lumps.target, predicted)
    assert part(3).matrix.to_numpy().tolist() == expected.tolist()


def test_only_the_recalls_and_their_mean_stay_when_the_disease_is_rarer():
    scores = pd.DataFrame(part(3).experiment).T
    same = [name for name in scores if scores[name].nunique() == 1]
    assert same == ["sensitivity", "specificity", "macro recall"]
    rising = [name for name in scores if scores[name].iloc[-1] > scores[name].iloc[0]]
    assert rising == ["micro F1 (accuracy)"]


@pytest.mark.parametrize(("ill", "macro_f1"), [(50, 90), (1, 55)])
def test_one_test_in_two_hospitals(ill, macro_f1):
    well = 100 - ill
    people = [9 * ill, ill, well, 9 * well]
    score = metrics.f1_score([1, 1, 0, 0], [1, 0, 1, 0], average="macro", sample_weight=people)
    assert round(100 * score) == macro_f1
    assert f"macro F1 is {macro_f1}%" in grade("two-hospitals-macro-f1", "prevalence").message


def test_mean_dice_and_mean_iou_rank_the_two_models_differently():
    (source,) = [cell["source"] for cell in cells(LESSON) if '"model P"' in cell["source"]]
    variables = dict(vars(part(2)))
    exec(source, variables)
    assert list(variables["both"].astype(float).idxmax()) == ["model Q", "model P"]
