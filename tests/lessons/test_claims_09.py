"""What lesson 09 and its questions say about the tuned models, the plots and the folds."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score, precision_score, recall_score

from prf_lesson import compare
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import ROOT, cells

DEFAULT = pd.read_csv(ROOT / "data/rodent_predictions.csv")
TUNED = pd.read_csv(ROOT / "data/rodent_tuned.csv")
CODE = {cell["id"]: cell["source"] for cell in cells(ROOT / "notebooks/09_is_the_gap_real.ipynb")}


def compared(animals, groups=None):
    return compare(animals.species, animals.plain, animals.balanced, groups=groups)


def percentile_interval(animals, score, average, groups=None, draws=200):
    """The usual paired bootstrap of the gap, in points, with none of the kit's code."""
    names = animals[["species", "plain", "balanced"]].to_numpy(str)
    labels = np.unique(names, return_inverse=True)[1].reshape(names.shape)
    kinds, kind_of_item = np.unique(labels, axis=0, return_inverse=True)
    true, a, b = kinds.T
    unit = np.arange(len(animals)) if groups is None else pd.factorize(groups)[0]
    units = unit.max() + 1
    random = np.random.default_rng(0)
    gaps = []
    for _ in range(draws):
        times = np.bincount(random.integers(units, size=units), minlength=units)
        weights = np.bincount(kind_of_item, times[unit])
        options = {"average": average, "sample_weight": weights, "zero_division": 0}
        gaps.append(100 * (score(true, b, **options) - score(true, a, **options)))
    return np.quantile(gaps, [0.025, 0.975])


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


def test_the_fair_fight_ends_the_same_way_by_the_usual_method():
    low, high = percentile_interval(TUNED, f1_score, "macro", TUNED["plot"])
    assert low < 0 < high
    assert percentile_interval(TUNED, recall_score, "macro", TUNED["plot"])[0] > 0


def test_real_plots_widen_micros_interval_by_the_usual_method_and_shuffled_plots_do_not():
    shuffled = np.random.default_rng(0).permutation(TUNED["plot"])
    single, real, meaningless = (
        percentile_interval(DEFAULT, f1_score, "micro", groups)
        for groups in (None, TUNED["plot"], shuffled)
    )
    assert np.ptp(real) > 2.5 * np.ptp(single) and real[1] < 0
    assert np.ptp(meaningless) < 1.3 * np.ptp(single)


def test_the_change_that_the_learner_makes_draws_whole_plots(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "notebooks")
    before = [CODE[id] for id in ("c99e4ecf", "a67112c5", "f3240141", "dc18c5a6")]
    changed = CODE["09-draw-plots"].replace("draw(animals, seed)", "draw_plots(seed)")
    with_few_draws = re.sub(r"range\(\d+\)", "range(2)", "\n".join(before))
    exec(f"{with_few_draws}\n{changed}", {})
    printed = capsys.readouterr().out.rpartition(":")[2].split(" to ")
    expected = percentile_interval(DEFAULT, f1_score, "micro", TUNED["plot"])
    assert list(map(int, printed)) == pytest.approx(expected, abs=1.5)


def test_with_plots_as_groups_compare_finds_the_gaps_that_the_usual_method_finds():
    by_plot = compared(DEFAULT, TUNED["plot"])
    assert percentile_interval(DEFAULT, f1_score, "macro", TUNED["plot"])[0] > 0
    assert by_plot.gap("macro").is_clear and by_plot.gap("micro").is_clear


def test_with_the_plots_shuffled_the_gap_in_macro_f1_stays_clear():
    random = np.random.default_rng(0)
    for _ in range(10):
        assert compared(DEFAULT, random.permutation(TUNED["plot"])).gap().is_clear


def test_misses_in_the_large_class_move_micro_more():
    true = [0] * 900 + [1] * 95 + [2] * 5
    b = [1] * 90 + true[90:]
    micro, macro = (100 - 100 * recall_score(true, b, average=name) for name in ("micro", "macro"))
    assert macro == pytest.approx(10 / 3)
    assert f"which is {micro:.0f} points" in feedback("large-class-misses")


def test_of_the_two_gaps_in_precision_only_micros_is_clear():
    micro, macro = (compared(DEFAULT).gap(name, "precision") for name in ("micro", "macro"))
    assert macro.value < micro.value < micro.high < 0 and not macro.has_interval
    low, high = percentile_interval(DEFAULT, precision_score, "macro")
    assert low < 0 < high
    cotton_rats = DEFAULT[DEFAULT.plain == "hispid cotton rat"]
    assert list(cotton_rats.species) == ["hispid cotton rat"] * 2
    assert "cactus mouse" not in set(DEFAULT.plain)


def test_the_two_rules_for_an_answer_off_the_list_can_pick_different_winners():
    true = ["cat", "dog"] * 10
    a, b = ["dog", "cat", *true[2:]], ["unsure", *true[1:]]
    assert f1_score(true, b, average="macro") < f1_score(true, a, average="macro")
    assert compare(true, a, b).gap().value > 0
