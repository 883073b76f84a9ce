"""The slider that shrinks a test set, and its tasks."""

import pandas as pd

from prf_lesson import challenge, explore_gap
from tests.helpers import ROOT, text

ANIMALS = pd.read_csv(ROOT / "data/rodent_predictions.csv")


def test_the_gap_drowns_and_the_winner_flips_only_on_small_test_sets():
    explorer = explore_gap(ANIMALS.species, ANIMALS.plain, ANIMALS.balanced)
    box = challenge("gap-drowns", "higher-is-better", on=explorer)

    def solves(task):
        box.buttons[task].click()
        return ": done." in text(box.status)

    assert not solves(0) and not solves(1)
    explorer.box.value = 300
    assert solves(0) and not solves(1)
    explorer.box.value = 100
    assert "evidence is limited" in text(explorer.view)
    flips = []
    for _ in range(5):
        explorer.row.children[-1].click()
        tallies = explorer.state.now.tallies.values()
        a, b = (sum(counts.f1 for counts in tally.values() if counts.support) for tally in tallies)
        assert explorer.state.now.items == 100 and solves(1) == (a > b)
        flips.append(a > b)
    assert set(flips) == {True, False}


def test_an_unclear_micro_gap_beside_a_clear_macro_gap_also_solves_the_task():
    true = ["rat"] * 370 + ["mouse"] * 30
    b = ["mouse"] * 30 + true[30:]  # it finds every mouse, with as many errors as A
    explorer = explore_gap(true, ["rat"] * 400, b)
    box = challenge("gap-drowns", "higher-is-better", on=explorer)
    box.buttons[0].click()
    assert ": done." in text(box.status) and "The micro gap is 0.00" in text(box.status)
