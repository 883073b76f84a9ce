"""The threshold, the dial and the shrinking test set, and their tasks."""

import base64
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, f1_score, recall_score

from prf_lesson import Tally, challenge, explore_dial, explore_gap, explore_threshold
from prf_lesson.quiz.answers import AnswersFile
from tests.helpers import ROOT, text

ANIMALS = pd.read_csv(ROOT / "data/rodent_predictions.csv")
PROBABILITIES = pd.read_csv(ROOT / "data/rodent_probabilities.csv", index_col="capture")
ORDS = "Ord's kangaroo rat"
EXPLORERS = {
    "threshold": lambda: explore_threshold(ANIMALS.species, PROBABILITIES, ORDS),
    "dial": lambda: explore_dial(ANIMALS.species, PROBABILITIES),
    "gap": lambda: explore_gap(ANIMALS.species, ANIMALS.plain, ANIMALS.balanced),
}


def test_the_dial_at_zero_is_the_plain_model():
    assert list(PROBABILITIES.index) == list(ANIMALS.capture)
    assert list(PROBABILITIES.idxmax(axis=1)) == list(ANIMALS.plain)
    shown = text(EXPLORERS["dial"]().view)
    assert "86.59% 61.70%" in shown and "never predicted" in shown


def test_the_dial_scores_as_scikit_learn_does():
    dial, shares = EXPLORERS["dial"](), ANIMALS.species.value_counts(normalize=True)
    for turn in (0.5, 1.25):
        dial.box.value = turn
        named = (PROBABILITIES / shares**turn).idxmax(axis=1)
        scores = [f1_score(ANIMALS.species, named, average=name) for name in ("micro", "macro")]
        scores.append(recall_score(ANIMALS.species, named, average="macro"))
        assert " ".join(f"{score:.2%}" for score in scores) in text(dial.view)


def test_the_threshold_counts_as_scikit_learn_does():
    threshold = EXPLORERS["threshold"]()
    for step in (0, 10, 35, 100):
        threshold.slider.value = step
        predicted = PROBABILITIES[ORDS] >= step / 100
        tn, fp, fn, tp = confusion_matrix(ANIMALS.species == ORDS, predicted).flat
        assert f"{fn} misses {tp} hits {tn:,} true negatives {fp:,} false alarms" in text(
            threshold.view
        )


def test_a_users_own_predict_proba():
    features, true = load_iris(return_X_y=True)
    model = LogisticRegression().fit(features[:, :1], true)
    table = model.predict_proba(features[:, :1])
    dial = explore_dial(true, table, classes=model.classes_)
    assert dial.state.now == Tally.from_labels(true, model.predict(features[:, :1]))
    assert explore_dial(list(true), pd.DataFrame(table)[[2, 0, 1]]).state == dial.state
    one_column = explore_threshold(true, table[:, 1], 1)
    assert one_column.state == explore_threshold(true, table, 1, model.classes_).state


@pytest.mark.parametrize("classes", [2, 30])
def test_perfect_models_and_odd_names_draw_at_every_setting(classes):
    true = [f'<b>"{k}" & $co$' for k in range(classes)]
    table = pd.DataFrame(np.eye(classes), columns=true).assign(unseen=0)
    for explorer in (
        explore_dial(true, table),
        explore_threshold(true, table, true[0]),
        explore_gap(true, true, true, names=true[:2]),
    ):
        for step in range(explorer.slider.max + 1):
            explorer.slider.value = step
            assert text(explorer.message) == "" and "<b>" not in explorer.view.value
        svg = base64.b64decode(re.search('base64,([^"]+)', explorer.still())[1])
        assert true[0] in "".join(ElementTree.fromstring(svg).itertext())


@pytest.mark.parametrize(
    ("probabilities", "classes", "cause"),
    [
        ([[0.9, 0.1], [0.2, 0.8]], None, "classes=model.classes_"),
        ([[0.9, 0.1]], ["rat", "mouse"], r"each of the 2 items .* \(1, 2\)"),
        ([[0.9, 0.1], [0.2, 0.8]], ["rat", "rat"], "same class"),
        ([[0.9, 0.1], [0.2, 0.8]], [0, 1], r"\[0, 1\]"),
        ([[0.9, 0.1], [-2.5, 0.8]], ["rat", "mouse"], "row 1 has -2.5 for 'rat'"),
        ([[0.9, None], [0.2, 0.8]], ["rat", "mouse"], "row 0 has nan for 'mouse'"),
        (pd.DataFrame({"id": [7, 8], "rat": 1, "mouse": 0}), None, "7 for 'id'"),
        (pd.DataFrame({"name": ["a", "b"], "rat": 1, "mouse": 0}), None, "must all be numbers"),
    ],
)
def test_bad_probabilities_are_named(probabilities, classes, cause):
    with pytest.raises(ValueError, match=cause):
        explore_dial(["rat", "mouse"], probabilities, classes)
    with pytest.raises(ValueError, match=cause):
        explore_threshold(["rat", "mouse"], probabilities, "rat", classes)


@pytest.mark.parametrize("names", [("rat", "mouse"), (1, 0), (5, 3)])
def test_a_frames_own_column_names_say_which_class_is_which(names):
    true, in_order = list(names), sorted(names)
    for frame in (pd.DataFrame(np.eye(2), columns=c) for c in (true, [*map(str, true)])):
        assert explore_dial(true, frame, classes=in_order).state.now.micro().f1 == 1
        assert explore_threshold(true, frame, true[0], classes=in_order).state.now.f1 == 1


def test_classes_names_columns_that_have_other_names_or_none():
    for columns in (None, ["p1", "p2"]):
        frame = pd.DataFrame(np.eye(2), columns=columns)
        assert explore_dial([1, 2], frame, classes=[1, 2]).state.now.micro().f1 == 1


def test_probabilities_that_can_be_read_in_two_ways_are_refused():
    true = pd.Series(["rat", "mouse"])
    frame = pd.DataFrame(np.eye(2), columns=true)
    with pytest.raises(ValueError, match="those of 'mouse', not of 'rat'"):
        explore_threshold(true, frame["mouse"], "rat")
    with pytest.raises(ValueError, match="leave out classes="):
        explore_dial(true, frame, classes=["mouse", "vole"])
    with pytest.raises(ValueError, match="to_numpy"):
        explore_dial([0, 1], pd.DataFrame(np.eye(2)), classes=[1, 0])
    for reordered in (frame[::-1], frame["rat"][::-1]):
        with pytest.raises(ValueError, match="same index in different orders"):
            explore_threshold(true, reordered, "rat")


def test_the_dial_takes_a_class_with_no_real_case_to_be_as_rare_as_the_rarest():
    """At 1, the first item has 0.6 / 4 for the rat and 0.4 / 1 for the vole."""
    true = ["rat"] * 4 + ["mouse"]
    table = [[0.6, 0, 0.4], *[[1, 0, 0]] * 3, [0, 0.6, 0.4]]
    tally = explore_dial(true, table, classes=["rat", "mouse", "vole"]).state.results[1]
    assert (tally["rat"].fn, tally["mouse"].fn, tally["vole"].fp) == (1, 0, 1)


def test_a_do_nothing_baseline_can_be_explored_on_the_smallest_sets():
    true = list(range(10)) * 50
    explorer = explore_gap(true, [0] * 500, true)
    for _ in range(4):
        explorer.row.children[-1].click()
        assert text(explorer.message) == "" and explorer.state.results[10].gap("micro").value > 0


@pytest.mark.parametrize("kind", EXPLORERS)
def test_the_arrow_keys_in_the_box_visit_every_setting(kind):
    explorer = EXPLORERS[kind]()
    settings = list(explorer.state.results)
    explorer.slider.value = 0
    for sign, route in ((1, settings[1:]), (-1, settings[-2::-1])):
        for setting in route:
            explorer.box.value = round(explorer.box.value + sign * explorer.box.step, 2)
            assert (explorer.state.setting, text(explorer.message)) == (setting, "")


def test_a_typed_setting_that_does_not_exist_is_said_to_be_moved():
    dial = EXPLORERS["dial"]()
    dial.box.value = 0.52
    assert text(dial.message) == "There is no setting 0.52. The nearest is 0.5."
    assert (dial.state.setting, dial.slider.value) == (0.5, 10)


@pytest.mark.parametrize(
    ("id", "kind", "winners"),
    [
        ("threshold-best-f1", "threshold", [0.34]),
        ("threshold-recall", "threshold", [0.19]),
        ("dial-archive", "dial", [0.45, 0.5]),
        ("dial-survey", "dial", [0.8]),
        ("dial-every-species", "dial", [1, 1.05, 1.1]),
    ],
)
def test_a_task_takes_just_its_settings_and_a_drag_saves_nothing(id, kind, winners):
    explorer = EXPLORERS[kind]()
    box, taken = challenge(id, on=explorer), []
    for setting in explorer.state.results:
        explorer.box.value = setting
    assert not AnswersFile().read().attempts
    for setting in explorer.state.results:
        explorer.box.value = setting
        box.buttons[0].click()
        if ": done." in text(box.status):
            taken.append(setting)
    assert taken == winners
    assert [attempt.id for attempt in AnswersFile().read().attempts] == [id]
    assert text(challenge(id, on=explorer).ticks[0]) == "✓ solved earlier"


def test_a_task_needs_its_own_kind_of_explorer():
    for on in (None, EXPLORERS["threshold"]()):
        with pytest.raises(ValueError, match="needs on=explore_dial"):
            challenge("dial-archive", on=on)
    with pytest.raises(ValueError, match="set it alone"):
        challenge("macro-is-lower", "micro-30-above")
