"""Lesson 10: the rules that it states, and the figures in its questions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score

from prf_lesson import grade, percent
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import ROOT, cells

EIGHT = [1, 0, 1, 1, 0, 0, 0, 0]
REAL = pd.get_dummies(pd.read_csv(ROOT / "data/rodents.csv").species)
PROBABILITIES = pd.read_csv(ROOT / "data/rodent_probabilities.csv").drop(columns="capture")


def right_option(id):
    (option,) = [o for o in bank()[id].options if o.key in bank()[id].right]
    return option


def drawn(seed, items=40):
    """Which of three classes each item is, and probabilities with many ties."""
    draw = np.random.default_rng(seed)
    classes = [0, 1, 2, *draw.choice(3, items - 3, p=[0.7, 0.2, 0.1])]
    return np.eye(3, dtype=bool)[classes], draw.integers(0, 11, (items, 3)) / 10


def test_the_answers_about_the_eight_animals():
    assert right_option("precision-of-five").text == f"{sum(EIGHT[:5])} / 5"
    recall = f"{sum(EIGHT[:5])} / {sum(EIGHT)}"
    assert recall in [
        o.text for o in bank()["precision-of-five"].options if o.key != "three-of-five"
    ]
    in_order = round(15 * roc_auc_score(EIGHT, range(8, 0, -1)))
    assert right_option("auc-by-pairs").text == f"{in_order} / 15"


@pytest.mark.parametrize("seed", range(10))
def test_the_rules_of_the_lesson(seed):
    real, table = drawn(seed)
    column, is_real = table[:, 0], real[:, 0]
    pairs = np.sign(column[is_real][:, None] - column[~is_real])
    assert roc_auc_score(is_real, column) == pytest.approx((pairs.mean() + 1) / 2)

    nothing = np.tile(real.mean(axis=0), (len(real), 1))
    assert roc_auc_score(real, nothing, average=None) == pytest.approx([0.5] * 3)
    assert average_precision_score(real, nothing, average=None) == pytest.approx(real.mean(axis=0))

    halved = table / [2, 1, 1]
    for area in (roc_auc_score, average_precision_score):
        assert area(real, table) == pytest.approx(area(real, table, average=None).mean())
        assert area(real, table, average="micro") == area(real.ravel(), table.ravel())
        assert area(real, halved) == pytest.approx(area(real, table))
        assert area(real, halved, average="micro") != area(real, table, average="micro")


def test_what_the_lesson_says_of_the_rodents():
    assert "cactus mouse" not in set(PROBABILITIES.idxmax(axis=1))
    cactus = REAL["cactus mouse"], PROBABILITIES["cactus mouse"]
    assert round(100 * roc_auc_score(*cactus)) == 95
    precisions, _, _ = precision_recall_curve(*cactus)
    assert max(precisions[:-1]) < 1 / 3  # the last one belongs to no threshold
    for option in ("low", "same"):
        feedback = grade("cactus-average-precision", option).message
        assert percent(average_precision_score(*cactus)) in feedback
    nothing = np.tile(REAL.mean(), (len(REAL), 1))
    micro = roc_auc_score(REAL, nothing, average="micro")
    assert percent(micro) in right_option("do-nothing-micro-auc").why
    assert REAL.mean().nlargest(2).sum() > 0.5


def test_an_auc_of_95_for_a_rare_class_allows_an_average_precision_of_95_or_a_low_one():
    order = range(1000, 0, -1)
    one_is_last = [1] * 19 + [0] * 980 + [1]
    all_are_a_little_low = [0] * 49 + [1] * 20 + [0] * 931
    for ranked in (one_is_last, all_are_a_little_low):
        assert roc_auc_score(ranked, order) == pytest.approx(0.95)
    assert average_precision_score(one_is_last, order) > 0.95
    assert average_precision_score(all_are_a_little_low, order) < 0.2


@pytest.fixture(scope="module")
def areas():
    """The function that learners copy, from its cell alone."""
    lesson = cells(ROOT / "notebooks/10_curves.ipynb")
    (source,) = [cell["source"] for cell in lesson if "def areas(" in cell["source"]]
    variables = {}
    exec(source, variables)
    return variables["areas"]


@pytest.mark.parametrize("names", [["rat", "mouse", "bat"], [10, 2, 1]])
@pytest.mark.parametrize("container", [list, np.array, pd.Series, pd.Categorical])
def test_areas_pairs_columns_by_name_and_rows_by_position(areas, names, container):
    real, table = drawn(seed=0)
    true = container([names[column] for column in real.argmax(axis=1)])
    frame = pd.DataFrame(table, columns=names, index=range(len(table), 0, -1))
    result = areas(true, frame.iloc[:, [1, 2, 0]])
    for column, area in {"AUC": roc_auc_score, "AP": average_precision_score}.items():
        assert list(result.loc[names, column]) == pytest.approx(area(real, table, average=None))
        for average in ("micro", "macro"):
            assert result.loc[average, column] == pytest.approx(area(real, table, average=average))


def test_areas_leaves_a_class_with_no_real_case_out_of_macro(areas):
    real, table = drawn(seed=1)
    result = areas(real.argmax(axis=1), pd.DataFrame(table).assign(absent=0.25))
    assert result.loc["absent"].isna().all()
    expected = [roc_auc_score(real, table), average_precision_score(real, table)]
    assert list(result.loc["macro"]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"rat": [0.9, 0.2]}, "no column for {'mouse'}"),
        ({"id": [1, 2], "rat": [0.9, 0.2], "mouse": [0.1, 0.8]}, "only probabilities"),
    ],
)
def test_areas_names_what_is_wrong_with_a_table(areas, table, cause):
    with pytest.raises(ValueError, match=cause):
        areas(["rat", "mouse"], pd.DataFrame(table))


@pytest.mark.parametrize("seed", range(10))
def test_tied_real_cases_get_the_precision_after_the_last_tied_item(seed):
    real, table = drawn(seed)
    is_real, column = real[:, 0], table[:, 0]
    precisions = [is_real[column >= probability].mean() for probability in column[is_real]]
    assert np.mean(precisions) == pytest.approx(average_precision_score(is_real, column))
