"""Lesson 12: the rules that it states, and what it says of its data."""

import re
from contextlib import chdir
from fractions import Fraction
from functools import cache
from itertools import combinations, dropwhile, takewhile
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, linear_model, metrics, model_selection, pipeline, preprocessing

from prf_lesson import Tally, grade
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import ROOT, cells

LESSON = ROOT / "notebooks/12_the_same_averages_elsewhere.ipynb"
BENCHMARK = pd.read_csv(ROOT / "data/mmlu_pro.csv", index_col=["model", "subject"])
QWEN, JAMBA = BENCHMARK.loc["Qwen1.5-110B"], BENCHMARK.loc["Jamba-1.5-Large"]
SCREENING, SEGMENTATION, LANGUAGE_MODELS = 1, 2, 3


def run(lesson_cells):
    """The variables of some cells, run with none of the others."""
    variables = {"display": print}
    with chdir(LESSON.parent):
        for cell in lesson_cells:
            if cell["cell_type"] == "code":
                exec(cell["source"].removesuffix("progress()"), variables)
    return SimpleNamespace(**variables)


def starting_at(heading):
    return list(dropwhile(lambda cell: heading not in cell["source"], cells(LESSON)))


@cache
def part(number):
    first, *later = starting_at(f"## Part {number}")
    return run([first, *takewhile(lambda cell: not cell["source"].startswith("## "), later)])


@pytest.mark.parametrize("heading", ["## Key points", "### More about IoU"])
def test_mean_dice_and_mean_iou_disagree_even_if_no_part_was_run(heading):
    both = run(starting_at(heading)).both
    assert list(both.astype(float).idxmax()) == ["model Q", "model P"]


def test_the_links_inside_the_lesson_lead_to_its_headings():
    prose = "\n".join(cell["source"] for cell in cells(LESSON) if cell["cell_type"] == "markdown")
    headings = [heading.replace(" ", "-") for heading in re.findall(r"^## (.*)", prose, re.M)]
    assert set(re.findall(r"\]\(#(.*?)\)", prose)) == set(headings[:4])


def jambas_lead(left_out=(), right_guesses=0):
    """In micro and in macro."""
    gaps = JAMBA.right - QWEN.right + right_guesses * (JAMBA.no_answer - QWEN.no_answer)
    gaps = gaps.drop(list(left_out))
    questions = QWEN.questions.drop(list(left_out))
    return gaps.sum() / questions.sum(), (gaps / questions).mean()


@pytest.mark.parametrize("right_guesses", [0, 1 / 10])
def test_the_two_models_swap_with_and_without_the_authors_guesses(right_guesses):
    micro, macro = jambas_lead(right_guesses=right_guesses)
    assert micro < 0 < macro and round(100 * macro) == 1


def test_the_lesson_shows_the_two_models_averages():
    lesson = part(LANGUAGE_MODELS)
    shown = lesson.averages(["law"])
    gaps = shown.loc[lesson.jamba] - shown.loc[lesson.qwen]
    assert list(gaps) == pytest.approx(jambas_lead(["law"]))


def test_the_figures_in_the_question_on_the_benchmark():
    question = "benchmark-macro-leader"
    assert f"{QWEN.right.sum() - JAMBA.right.sum()} more right" in bank()[question].text
    assert f"{sum(JAMBA.right > QWEN.right)} of the 14" in grade(question, "jamba").message
    assert QWEN.questions[QWEN.right > JAMBA.right].min() > QWEN.questions.mean()
    assert ((QWEN.right - JAMBA.right) / QWEN.questions).idxmax() == "math"
    share = QWEN.questions["math"] / QWEN.questions.sum()
    weights = f"{share:.0%} of the weight in micro and only {1 / 14:.0%} in macro"
    assert weights in grade(question, "qwen").message


def test_the_subjects_to_leave_out():
    for_jamba = {subject for subject in QWEN.index if min(jambas_lead([subject])) > 0}
    assert for_jamba == {"math", "physics", "chemistry"} == set(QWEN.questions.nlargest(3).index)
    assert all(QWEN.right[subject] > JAMBA.right[subject] for subject in for_jamba)
    assert not [subject for subject in QWEN.index if max(jambas_lead([subject])) < 0]
    for_qwen = [pair for pair in combinations(QWEN.index, 2) if max(jambas_lead(pair)) < 0]
    assert ("business", "law") in for_qwen and len(for_qwen) > 1


@pytest.fixture
def leave_out(capsys):
    """What the lesson's function prints."""
    function = part(LANGUAGE_MODELS).leave_out

    def printed(*typed):
        capsys.readouterr()
        function(*typed)
        return capsys.readouterr().out

    return printed


def test_a_task_is_called_solved_exactly_when_it_is(leave_out):
    for subject in QWEN.index:
        assert ("Task 1 is solved" in leave_out(subject)) == (min(jambas_lead([subject])) > 0)
    for pair in combinations(QWEN.index, 2):
        assert ("Task 2 is solved" in leave_out(*pair)) == (max(jambas_lead(pair)) < 0)


@pytest.mark.parametrize(
    "typed",
    [
        "law, business",
        " Law,BUSINESS, ",
        "law, business, law",
        "law and business",
        ["law", "business"],
    ],
)
def test_subjects_as_people_type_them(leave_out, typed):
    assert "Task 2 is solved" in leave_out(typed)


@pytest.mark.parametrize("typed", ["maths", "law, busines", "law business", "math (1,324)", 3])
def test_a_misspelt_subject_gets_one_line_with_the_subjects(leave_out, typed):
    (line,) = leave_out(typed).splitlines()
    assert "is not a subject" in line and all(subject in line for subject in QWEN.index)


@pytest.mark.parametrize("typed", ["", ", ".join(QWEN.index)])
def test_no_subject_or_too_many(leave_out, typed):
    assert leave_out(typed) == "Type one or two subjects between the quotes.\n"


def test_the_mixed_table():
    six = part(LANGUAGE_MODELS).six
    llama, mixtral = six.loc["Llama-3.1-8B-Instruct"], six.loc["Mixtral-8x7B-Instruct"]
    assert mixtral.micro < llama.micro < mixtral.macro < llama.macro
    table = starting_at("### A mixed table")[0]["source"]
    assert re.findall(r"[\d.]+%", table) == [f"{mixtral.macro:.2%}", f"{llama.micro:.2%}"]


MASK = np.eye(4, dtype=bool)


@pytest.mark.parametrize(
    ("true", "predicted", "cause"),
    [
        ([MASK], [np.where(MASK, 0.9, 0.1)], "only True and False"),
        ([255 * MASK], [MASK], "only True and False"),
        ([MASK], [MASK[:, :, None]], "shapes differ"),
        ([MASK], [MASK[:1]], "shapes differ"),
        ([MASK], [MASK, MASK], "a true and a predicted mask"),
        ([MASK, MASK], [MASK], "a true and a predicted mask"),
        (MASK, MASK, "lists of masks"),
    ],
)
def test_count_refuses_masks_that_it_would_score_wrongly(true, predicted, cause):
    with pytest.raises(ValueError, match=cause):
        part(SEGMENTATION).count(true, predicted)


@pytest.mark.parametrize("seed", range(5))
def test_dice_is_f1_and_gives_iou(seed):
    true, predicted = np.random.default_rng(seed).random((2, 3, 6, 6)) < 0.5
    tally = Tally(part(SEGMENTATION).count(true, predicted.tolist()))
    rows = true.reshape(3, -1), predicted.reshape(3, -1)
    assert tally.micro().f1 == pytest.approx(metrics.f1_score(*rows, average="micro"))
    assert tally.macro().f1 == pytest.approx(metrics.f1_score(*rows, average="samples"))
    dice = tally.micro().f1
    assert dice / (2 - dice) == pytest.approx(metrics.jaccard_score(*rows, average="micro"))


def test_what_the_lesson_says_of_its_masks():
    lesson = part(SEGMENTATION)
    a, b = lesson.model_x, lesson.model_y
    assert [tuple(counts) for counts in a.values()] == [(56, 0, 8), (20, 4, 0), (0, 0, 4)]
    assert [tuple(counts) for counts in b.values()] == [(49, 15, 15), (16, 4, 4), (4, 2, 0)]
    assert a.micro().f1 > b.micro().f1 and a.macro().f1 < b.macro().f1
    quoted = re.findall(r"\d+", grade("masks-ranks", "y").message)
    totals = [count for tp, fp, fn in (b.pooled, a.pooled) for count in (tp, fp + fn)]
    assert [int(figure) for figure in quoted] == totals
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
    assert part(SCREENING).matrix.to_numpy().tolist() == expected.tolist()


def test_only_the_recalls_and_their_mean_stay_when_the_disease_is_rarer():
    scores = pd.DataFrame(part(SCREENING).experiment).T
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


def test_the_share_that_both_hospitals_miss():
    assert "misses 10% of the ill people" in grade("two-hospitals-macro-f1", "misses").message
