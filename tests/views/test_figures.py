import io
from xml.etree import ElementTree

import pytest

from prf_lesson import Tally, compare, plot, plot_models, plot_spread


def test_the_legend_and_the_description_agree_on_a_pooled_zero_over_zero():
    figure = plot(Tally({"rat": (0, 0, 3), "mouse": (0, 0, 1)}))
    legend = [entry.get_text() for entry in figure.axes[0].get_legend().get_texts()]
    assert legend == ["micro undefined", "macro 0.00%"]
    assert "micro: precision undefined, recall 0.00%" in figure.description
    assert "macro: precision 0.00%" in figure.description


def test_a_missing_score_is_told_in_words_with_no_mark():
    figure = plot_models({"shy": Tally({"rat": (0, 0, 3)}), "bold": Tally({"rat": (2, 1, 1)})})
    assert [remark.get_text() for remark in figure.axes[1].texts] == ["never predicted by shy"]


@pytest.mark.parametrize("models", [{}, [], {"A": [0, 1]}, Tally({"rat": (1, 1, 1)})])
def test_models_that_are_not_named_tallies_are_refused(models):
    with pytest.raises(ValueError, match="tally"):
        plot_models(models)


@pytest.mark.filterwarnings("error")
def test_control_characters_in_names_give_well_formed_figures():
    odd = "a\x01b"
    tally = Tally({odd: (0, 0, 1)})
    both = compare([odd, "c"], [odd, "c"], ["c", "c"], names=(odd, "B"))
    for figure in plot(tally), plot_models({odd: tally}), plot_spread({odd: [0.5]}), both.plot():
        saved = io.BytesIO()
        figure.savefig(saved, format="svg")
        assert ElementTree.fromstring(saved.getvalue()).tag.endswith("svg")
