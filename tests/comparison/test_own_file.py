"""Lesson 09's two cells for a learner's own file, edited as the lesson says, in a new kernel."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from prf_lesson.results.errors import ResultsError
from tests.helpers import ROOT, cells

CODE = {cell["id"]: cell["source"] for cell in cells(ROOT / "notebooks/09_is_the_gap_real.ipynb")}
TWO_MODELS, MANY_MODELS = CODE["3665c46d"], CODE["81d89330"]


@pytest.fixture
def rows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random = np.random.default_rng(0)
    true = random.integers(3, size=300)
    is_right = random.random((3, 300)) < [[0.6], [0.9], [0.7]]
    plain, balanced, forest = np.where(is_right, true, (true + 1) % 3)
    columns = {"species": true, "plain": plain, "balanced": balanced, "forest": forest}
    return pd.DataFrame({**columns, "patient": np.arange(300) // 10}).astype(str)


def run(rows, options="", labels=None):
    """The result of `compare`, and the table of three models."""
    rows.to_csv("mine.csv", index=False)
    code = TWO_MODELS.replace("../data/rodent_tuned.csv", "mine.csv")
    code = re.sub(r'groups="plot",.*', lambda _: options, code)
    code = code.replace("labels = None", f"labels = {labels}")
    code = code.replace('"balanced"]', '"balanced", "forest"]')
    names = {}
    exec(f"{code}\n{MANY_MODELS}", names)
    return names["own"], eval(MANY_MODELS.splitlines()[-1], names)


def assert_scores(rows, own, many, labels):
    expected = [
        f1_score(rows.species, rows[model], labels=labels, average="macro")
        for model in ("plain", "balanced", "forest")
    ]
    assert own.gap().value == pytest.approx(expected[1] - expected[0])
    assert list(many["macro F1 %"]) == pytest.approx(100 * np.array(expected), abs=0.0051)


@pytest.mark.parametrize("options", ["", 'groups="patient",'])
def test_the_verdict_is_printed_first(rows, options, capsys):
    own, many = run(rows, options)
    assert capsys.readouterr().out.startswith("On macro F1, balanced is clearly ahead of plain")
    assert ("30 whole groups" in own.sentence()) == bool(options)
    assert_scores(rows, own, many, ["0", "1", "2"])


def test_listed_numbers_match_the_files_classes(rows):
    assert_scores(rows, *run(rows, labels=[0, 1]), ["0", "1"])


def test_a_listed_label_that_is_nowhere_in_the_file_is_an_error(rows):
    with pytest.raises(ValueError, match="lists “3”, which no item has"):
        run(rows, labels=[0, 3])


@pytest.mark.parametrize("groups", ["", 'groups="patient",'])
@pytest.mark.parametrize("signs", [["N/A"], ["-1"], [""], ["N/A", "-1", ""]], ids=repr)
def test_the_advice_on_predictions_with_no_answer_leads_to_the_right_scores(rows, signs, groups):
    for place, sign in enumerate(signs):
        rows.loc[place::17, "balanced"] = sign
        rows.loc[place::23, "forest"] = sign
    with pytest.raises(ResultsError) as error:
        run(rows, groups)
    (advice,) = [line for line in error.value._render_traceback_() if "leave_out=" in line]
    options = f"{groups}\n{advice}"
    assert_scores(rows, *run(rows, options), ["0", "1", "2"])
    assert_scores(rows, *run(rows, options, labels=[0, 1]), ["0", "1"])


def test_the_readers_remarks_are_printed(rows, capsys):
    run(rows.assign(balanced=rows.species))
    assert "The column 'balanced' equals the true class" in capsys.readouterr().out


def test_an_option_that_only_a_third_model_needs_serves_both_cells(rows):
    rows.loc[::9, "forest"] = "N/A"
    with pytest.raises(ResultsError, match=r"leave_out=\[.N/A.\]"):
        run(rows)
    assert_scores(rows, *run(rows, 'leave_out=["N/A"],'), ["0", "1", "2"])
