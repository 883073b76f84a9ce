import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from prf_lesson import explore_code, specimen_map
from prf_lesson.multiclass import exhaustive_code, one_vs_rest_code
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
            assert f"names {'ABCD'[widget.names.index(strategy.predict([place])[0])]}." in half
        markers.add(widget.marker.value)
    assert len(markers) == len(places)


def test_flipping_answers():
    editor = explore_code(exhaustive_code(4), "abcd")
    editor.true.value = 1
    outcomes = []
    for flip in editor.flips[:3]:
        flip.click()
        outcomes.append(text(editor.view))
    assert "Decoded rightly: b." in outcomes[0]
    assert "A tie:" in outcomes[1]
    assert "Decoded wrongly: a, but it is b." in outcomes[2]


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
    editor.reset.click()
    assert editor.code == one_vs_rest_code(4)
