"""What lesson 09 and its questions say about the tuned models, the plots and the folds."""

import pandas as pd
import pytest
from sklearn.metrics import f1_score, recall_score

from prf_lesson import compare
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import ROOT

DEFAULT = pd.read_csv(ROOT / "data/rodent_predictions.csv")
TUNED = pd.read_csv(ROOT / "data/rodent_tuned.csv")


def compared(animals, groups=None):
    return compare(animals.species, animals.plain, animals.balanced, groups=groups)


def feedback(id):
    return " ".join(option.why for option in bank()[id].options).replace("−", "-")


def test_the_tuned_file_has_the_same_captures_on_24_plots():
    assert TUNED[["capture", "species"]].equals(DEFAULT[["capture", "species"]])
    assert set(TUNED["plot"]) == set(range(1, 25))


@pytest.mark.parametrize("animals", [DEFAULT, TUNED], ids=["default", "tuned"])
@pytest.mark.parametrize("score", [f1_score, recall_score])
def test_the_feedback_on_tuning_quotes_scikit_learns_gaps(animals, score):
    a, b = (score(animals.species, animals[m], average="macro") for m in ("plain", "balanced"))
    assert f" {100 * (b - a):.2f}" in feedback("which-gap-survives")


def test_after_tuning_the_lead_in_macro_recall_stays_and_that_in_macro_f1_goes():
    fair = compared(TUNED, TUNED["plot"])
    assert fair.gap("macro", "recall").low > 0 > fair.gap("macro").value


def test_plots_make_micros_interval_over_four_times_as_wide_and_macro_f1_unclear():
    by_capture, by_plot = (compared(DEFAULT, groups) for groups in (None, TUNED["plot"]))
    gaps = by_capture.gap("micro"), by_plot.gap("micro")
    narrow, wide = (100 * (gap.high - gap.low) for gap in gaps)
    assert 4 < wide / narrow < 5 and gaps[1].is_clear
    said = f"about {narrow:.0f} points wide to about {wide:.0f}: it is now {gaps[1].interval}."
    assert said in feedback("plots-as-groups")
    assert by_capture.gap().is_clear and not by_plot.gap().is_clear
    assert by_plot.gap("macro", "recall").is_clear


def test_of_the_two_gaps_in_precision_only_micros_is_clear():
    micro, macro = (compared(DEFAULT).gap(name, "precision") for name in ("micro", "macro"))
    assert macro.value < micro.value < micro.high < 0 and not macro.has_interval
    cotton_rats = DEFAULT[DEFAULT.plain == "hispid cotton rat"]
    assert list(cotton_rats.species) == ["hispid cotton rat"] * 2
    assert "cactus mouse" not in set(DEFAULT.plain)


def test_the_two_rules_for_an_answer_off_the_list_can_pick_different_winners():
    true = ["cat", "dog"] * 10
    a, b = ["dog", "cat", *true[2:]], ["unsure", *true[1:]]
    assert f1_score(true, b, average="macro") < f1_score(true, a, average="macro")
    assert compare(true, a, b).gap().value > 0
