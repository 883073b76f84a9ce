import ipywidgets as w
import pytest
from ipywidgets.widgets.widget import _instances

from prf_lesson import Counts, Tally, explore, explore_counts, explore_matrix, read_results
from tests.helpers import TWO_SETS, text

MATRIX = [[50, 8, 2], [6, 22, 2], [1, 6, 3]]


@pytest.fixture
def explorer():
    explorer = explore(TWO_SETS)
    explorer.table.value = True
    return explorer


@pytest.mark.parametrize("group", TWO_SETS)
@pytest.mark.parametrize("position", [0, 1, 2])
@pytest.mark.parametrize("part", ["box", "slider"])
def test_every_count_control(explorer, group, position, part):
    control = explorer.rows[group][position]
    getattr(control, part).value = 77
    tp, fp, fn = (77 if i == position else n for i, n in enumerate(TWO_SETS[group]))
    assert explorer.tally[group] == Counts(tp, fp, fn)
    assert control.box.value == control.slider.value == 77
    assert f"{group} {tp} {fp} {fn} {100 * tp / (tp + fp):.2f}" in text(explorer.view)


def test_the_score_switch(explorer):
    assert "12 + 50 divided by 21 + 73 = 62 divided by 94 = 65.96%" in text(explorer.view)
    assert "rounded" not in text(explorer.view)
    explorer.score.value = "recall"
    assert "84.75 divided by 2 = 82.37% (82.38% from the rounded scores;" in text(explorer.view)
    explorer.score.value = "f1"
    assert "124 divided by 168 = 73.81%" in text(explorer.view)


def test_growth_belongs_to_its_group_and_reset_undoes_everything(explorer):
    start = explore(TWO_SETS).view.value
    explorer.factor.slider.value = 10
    assert "micro 170 113 39 60.07" in text(explorer.view) and "macro 62.82" in text(explorer.view)
    assert [control.box.value for control in explorer.rows["set 1"]] == [120, 90, 30]
    explorer.picked.value = "set 2"
    assert explorer.factor.box.value == 1
    assert explorer.tally["set 1"] == Counts(120, 90, 30)
    explorer.remove.click()
    explorer.score.value = "f1"
    explorer.reset.click()
    assert (explorer.tally, explorer.view.value) == (TWO_SETS, start)


def test_one_to_twelve_groups(explorer):
    for _ in range(11):
        explorer.add.click()
    assert len(explorer.tally) == 12 and "holds 12 groups" in text(explorer.message)
    assert "L group 12 5 5 5" in text(explorer.view)
    for _ in range(12):
        explorer.remove.click()
    assert len(explorer.tally) == 1 and "last group cannot be removed" in text(explorer.message)


@pytest.mark.parametrize("bad", [-1, 2.5, 1_000_001])
def test_a_bad_count_is_refused_aloud(explorer, bad):
    control = explorer.rows["set 1"][0]
    control.box.value = bad
    assert f"not {bad}. It stays 12." in text(explorer.message)
    assert (explorer.tally, control.box.value) == (TWO_SETS, 12)
    control.box.value = 1_000_000
    assert (control.slider.value, explorer.message.value) == (1_000_000, "")
    control.box.value = 3
    assert explorer.tally["set 1"].tp == control.slider.value == 3


def test_a_failing_callback_is_shown(explorer):
    explorer.on_change(lambda: 1 / 0)
    explorer.score.value = "recall"
    assert "ZeroDivisionError" in text(explorer.message)


def test_explorers_are_independent(explorer):
    other = explore(TWO_SETS)
    other.factor.box.value = 5
    assert explorer.tally == TWO_SETS != other.tally


def test_names_stay_text_and_zero_over_zero_is_undefined():
    explorer = explore({"<b>x</b>": (0, 0, 1), "$5 to $10": (0, 0, 0)})
    explorer.table.value = True
    assert "A <b>x</b> 0 0 1 undefined" in text(explorer.view)
    assert "0/0, weight 1" in text(explorer.view)
    assert "micro 0 0 1 undefined" in text(explorer.view)
    assert text(explorer.rows["<b>x</b>"][0].box.description) == "<b>x</b> TP"


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: explore(Tally(dict.fromkeys(range(13), (1, 1, 1)))), "1 to 12 groups"),
        (lambda: explore({"a": (2_000_000, 1, 1)}), "up to 1,000,000"),
        (lambda: explore_matrix([[1] * 7] * 7, "true"), "2 to 6 classes"),
    ],
)
def test_too_much_for_the_controls_still_shows(make, why):
    explorer = make()
    explorer.score.value, explorer.table.value = "recall", True
    assert why in " ".join(text(c) for c in explorer.children if isinstance(c, w.HTML))
    assert "Macro recall" in text(explorer.view) and "<table>" in explorer.view.value


def test_the_matrix_explorer():
    explorer = explore_matrix(MATRIX, "true", ["rat", "pocket", "cactus"])
    explorer.picked.value = "pocket"
    marks = [[text(cell.description)[-2:] for cell in row] for row in explorer.cells]
    assert (marks[1], [row[1] for row in marks]) == (["FN", "TP", "FN"], ["FP", "TP", "FP"])
    assert "TP 22, FP 14" in text(explorer.line) and "Weighted precision" in text(explorer.view)

    before = explorer.tally
    explorer.factor.slider.value = 10
    assert [c.recall for c in explorer.tally.values()] == [c.recall for c in before.values()]
    assert explorer.tally["rat"].precision < before["rat"].precision
    assert "273 of 370" in text(explorer.line)
    assert [row[2].value for row in explorer.cells] == [2, 20, 3]  # the column fills
    explorer.cells[1][0].value = 61  # an edit keeps the rest of the grown row
    assert (explorer.matrix[1], explorer.factor.box.value) == ([61, 220, 20], 1)

    explorer.reset.click()
    for row in explorer.cells:
        for cell in row:
            cell.value = 1
    assert "3 of 9, 33.33%" in text(explorer.line)
    assert explore_matrix([[1, 2], [3, 4]], "predicted").matrix == [[1, 3], [2, 4]]


def test_the_picture_of_items():
    explorer = explore_counts((12, 9, 3))
    for control, number in zip(explorer.controls, (0, 10, 90), strict=True):
        control.slider.value = number
    assert "ordinary mean is 55.00%, and F1 is 18.18%" in text(explorer.view)
    assert explorer.view.value.count("l7 7") == 90  # a cross for each false alarm
    explorer.reset.click()
    assert "57.14%" in text(explorer.view)


def test_redrawing_and_closing_leak_no_widgets():
    before = set(_instances)
    explorer = explore(TWO_SETS)
    open_now = len(_instances)
    for _ in range(5):
        explorer.add.click()
        explorer.reset.click()
    assert len(_instances) == open_now
    explorer.close()
    assert set(_instances) <= before


def test_the_matrix_explorer_takes_what_read_results_read(tmp_path):
    (tmp_path / "mine.csv").write_text("predicted\\true,cat,dog\ncat,5,1\ndog,2,3\n")
    explorer = explore_matrix(read_results(tmp_path / "mine.csv"))
    assert (explorer.names, explorer.matrix) == (["cat", "dog"], [[5, 2], [1, 3]])
    with pytest.raises(ValueError, match="use explore"):
        explore_matrix(TWO_SETS)
    with pytest.raises(ValueError, match="rows must be"):
        explore_matrix(MATRIX)
