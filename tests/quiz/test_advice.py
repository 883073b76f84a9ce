import numpy as np
import pytest
from sklearn import metrics

from prf_lesson import Tally
from prf_lesson.quiz.advice import QUESTIONS, advise


@pytest.mark.parametrize("equal", QUESTIONS["equal"][1])
@pytest.mark.parametrize("labels", QUESTIONS["labels"][1])
@pytest.mark.parametrize("cost", QUESTIONS["cost"][1])
def test_the_choosers_call_computes_the_average_that_it_names(equal, labels, cost):
    advice = advise(equal, labels, cost)
    true, predicted = [0, 0, 0, 0, 1, 1, 2, 2, 2], [0, 0, 0, 1, 1, 0, 2, 1, 1]
    tally = Tally.from_labels(true, predicted, [1, 2] if advice.leaves_out_background else None)
    if labels == "several":
        sets = [{0, 1}, {1}, {0, 2}], [{0}, {1, 2}, {0, 1, 2}]
        tally = (Tally.per_item if advice.average == "per-item" else Tally.from_label_sets)(*sets)
        true, predicted = (np.array([[k in s for k in range(3)] for s in side]) for side in sets)
    ours = {"micro": tally.micro(), "weighted": tally.weighted(), "one class": tally[1]}
    names = {"y_true": true, "y_pred": predicted, "real_classes": [1, 2], "the_class": 1}
    expected = float(ours.get(advice.average, tally.macro()).score(cost))
    assert eval(advice.call, vars(metrics) | names) == pytest.approx(expected)
