import re

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from prf_lesson import explore_code, specimen_map
from prf_lesson.multiclass import exhaustive_code, one_vs_rest_code
from prf_lesson.multiclass.fitted import Scores
from prf_lesson.multiclass.species_map import decisions
from tests.helpers import ROOT, text


def test_the_specimen_meets_every_case_and_agrees_with_the_models():
    rodents = pd.read_csv(ROOT / "data/rodents.csv")
    four = rodents[rodents.species.isin(rodents.species.value_counts().index[:4])]
    x, y = four[["foot_mm", "weight_g"]].to_numpy(), four.species
    model = make_pipeline(FunctionTransformer(np.log), StandardScaler(), LogisticRegression())
    rest, duels = OneVsRestClassifier(model).fit(x, y), OneVsOneClassifier(model).fit(x, y)
    widget = specimen_map(rest, duels, x, y)
    places = {
        (28, 19): "No claim.",
        (18, 40): "Several claims.",
        (35, 9): "A tie",
        (23, 13): "One claim.",
    }
    markers = set()
    for place, says in places.items():
        widget.foot.slider.value, widget.weight.box.value = place
        left, right = text(widget.view).split("beats")
        assert says in left + right
        for half, strategy in [(left, rest), (right, duels)]:
            assert f"predicts {'ABCD'[widget.names.index(strategy.predict([place])[0])]}." in half
        markers.add(widget.marker.value)
    assert len(markers) == len(places)


def shown_numbers(rest, duels):
    """The one-vs-rest scores and the duels' sums, as a learner reads them."""
    shown = text(decisions("abc", Scores(rest, duels)))
    numbers = re.findall(r"[-+]\d+\.\d+", shown)
    return numbers[:3], numbers[3:], shown


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([2.5, -1.0, 0.3], ["+2.5", "-1.0", "+0.3"]),
        ([1.41, 1.44, -3.0], ["+1.41", "+1.44", "-3.00"]),
        ([-0.70004, -0.70001, -2.0], ["-0.70004", "-0.70001", "-2.00000"]),
        ([0.004, -1.0, -2.0], ["+0.004", "-1.000", "-2.000"]),
    ],
)
def test_the_score_that_decides_looks_different(scores, expected):
    assert shown_numbers(scores, [1.0, 1.0, 1.0])[0] == expected


def test_the_sum_that_breaks_a_tie_looks_different():
    _, sums, shown = shown_numbers([1.0, 2.0, 3.0], [-1.0, 1.01, -1.04])
    assert sums == ["-0.01", "+0.04", "-0.03"]
    assert "has the highest sum, so it predicts B." in shown


def test_numbers_that_are_really_equal_are_said_to_be():
    shown = shown_numbers([-1.0, 2.0, 2.0], [-1.0, 1.0, -1.0])[2]
    assert "Several scores are equal and highest, so it takes the first and predicts B." in shown
    assert "Their sums are equal too, so it takes the first and predicts A." in shown


def test_the_grid_shows_the_answers_and_each_words_distance():
    editor = explore_code(one_vs_rest_code(4), "abcd")
    editor.flips[1].click()
    assert [flip.description for flip in editor.flips] == ["1", "1 ✗", "0", "0"]
    assert [bit.description for bit in editor.bits[2]] == ["[0]", "[0]", "[1]", "0"]
    assert [text(d) for d in editor.distances] == ["1, nearest", "1, nearest", "3", "3"]
    editor.flips[1].click()
    assert [text(d) for d in editor.distances] == ["0, nearest", "2", "2", "2"]


def test_a_book_once_taken_is_not_changed_by_later_edits():
    given = one_vs_rest_code(4)
    editor = explore_code(given, "abcd")
    seen = [editor.code]
    editor.on_change(lambda: seen.append(editor.code))
    editor.bits[0][0].click()
    editor.add.click()
    assert [book[0] for book in seen] == [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0, 0]]
    assert given == one_vs_rest_code(4)


def test_flipping_answers():
    editor = explore_code(exhaustive_code(4), "abcd")
    editor.true.value = 1
    outcomes = []
    for flip in editor.flips[:3]:
        flip.click()
        outcomes.append(text(editor.view))
    assert "Decoded correctly: the nearest word belongs to b." in outcomes[0]
    assert "A tie:" in outcomes[1]
    assert "Decoded wrongly: the nearest word belongs to a, but the true class is b." in outcomes[2]


def test_editing_the_book():
    editor = explore_code(one_vs_rest_code(4), "abcd")
    editor.bits[0][0].click()
    assert "distance 1" in text(editor.summary)
    assert "model 1 has a constant column" in text(editor.summary)
    editor.bits[0][1].click()
    assert "a and b have the same word" in text(editor.summary)
    for _ in range(4):
        editor.remove.click()
    assert "1 to 12 models" in text(editor.message)
    editor.true.value = 2
    editor.reset.click()
    assert editor.code == one_vs_rest_code(4)
    assert editor.true.value == 0 and "Decoded correctly: the nearest word belongs to a." in text(
        editor.view
    )
