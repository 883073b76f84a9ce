import re
from base64 import b64decode
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from prf_lesson import Tally, explore, plot, plot_models, reveal
from prf_lesson.views.averages import overview
from prf_lesson.views.balance import WIDE, beams
from prf_lesson.views.explanations import why_they_differ
from tests.helpers import TWO_SETS, text

count = st.sampled_from([0, 1, 2, 10, 11, 500, 1_000_000])
AWKWARD = Tally({"<b>x</b>": (0, 0, 3), "$5 to $10": (4, 1, 0), r"$\oops$": (1, 1, 1)})


@given(st.lists(st.tuples(count, count, count), min_size=1, max_size=12))
def test_discs_neither_collide_nor_leave_the_picture(rows):
    tally = Tally(dict(enumerate(rows)))
    for beam in beams(tally, "precision", ("micro", "macro", "weighted"), WIDE):
        for a, b in combinations(beam.discs, 2):
            assert abs(a.x - b.x) >= (a.width + b.width) / 2 - 1e-6
        assert all(d.x - d.width / 2 > 150 for d in beam.discs)
        assert all(d.x + d.width / 2 < WIDE.width + 1e-6 for d in beam.discs)
        if beam.value is not None:
            assert sum(d.share * d.spot for d in beam.discs) == pytest.approx(beam.pivot)


def test_the_discs_of_the_worked_example_stand_exactly_at_their_scores():
    for beam in beams(TWO_SETS, "precision", ("micro", "macro"), WIDE):
        assert [disc.x for disc in beam.discs] == pytest.approx([disc.spot for disc in beam.discs])


@pytest.mark.parametrize(
    ("groups", "says"),
    [
        (TWO_SETS, "3.14 points above macro: “set 2” has 73 of the 94 predictions"),
        ({"a": (1, 9, 0), "b": (2, 0, 0)}, "30.00 points below macro: “a” has 10 of the 12"),
        ({"a": (9, 1, 0), "b": (9, 1, 0), "c": (0, 1, 0)}, "“c” has only 1 of the 21"),
        ({"a": (9, 1, 0), "b": (9, 1, 0), "c": (0, 0, 4)}, "counts as 0 in macro"),
        ({k: (k, 5, 0) for k in range(1, 60)}, "more predictions tend to score better"),
        ({"a": (1, 1, 0), "b": (5, 5, 0)}, "the same precision"),
        ({"a": (1, 3, 0), "b": (3, 1, 0)}, "weights are equal"),
        ({"a": (1, 3, 0)}, "one group"),
        ({"a": (0, 0, 3)}, "undefined"),
    ],
)
def test_the_reason(groups, says):
    assert says in why_they_differ(Tally(groups), "precision")


def test_figures_draw_the_scores_and_take_any_name():
    figure = plot(TWO_SETS)
    assert isinstance(figure, Figure)
    assert [round(bar.get_width(), 2) for bar in figure.axes[0].patches] == [57.14, 68.49]
    assert [round(line.get_xdata()[0], 2) for line in figure.axes[0].lines] == [65.96, 62.82]
    for awkward in (plot(AWKWARD), plot_models({"$a$": AWKWARD})):
        assert "$5 to $10" in text(awkward._repr_html_())


def test_hundreds_of_classes_stay_readable():
    tally = Tally({f"class {k}": (k % 7, k % 5, k % 11) for k in range(800)})
    html = overview(tally, "f1", weighted=True)
    assert html.count("<circle") <= 3 * 51
    assert html.partition("<details>")[0].count("<tr>") == 1 + 12 + 3
    assert plot(tally).get_figheight() < 6


def test_reveal_is_closed_and_keeps_text_as_text():
    folded = reveal("<b>65.96</b>")
    assert "<details><summary>" in folded._repr_html_()
    assert "<b>65.96</b>" in text(folded._repr_html_())
    assert "65.96" not in repr(folded)


@pytest.mark.filterwarnings("ignore:Glyph")
def test_no_character_in_a_label_makes_a_picture_ill_formed():
    name = "a" + "".join(map(chr, [*range(32), 0x7F, 0xFFFE, 0xFFFF])) + "b"
    tally = Tally({name: (1, 2, 3), "\x01<&>": (4, 5, 6)})
    pages = [plot(tally)._repr_html_(), explore(tally).still()]
    pages.append(plot_models({name: tally, "other": tally})._repr_html_())
    for page in pages:
        (svg,) = re.findall(r"image/svg\+xml;base64,([^\"]+)", page)
        assert ElementTree.fromstring(b64decode(svg)).tag.endswith("svg")
