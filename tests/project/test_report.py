"""The record of openings, and the facts that `check_report` shows from it."""

import json
import re
import zipfile
from base64 import b64decode

import pandas as pd
import pytest

from prf_lesson.project import (
    Client,
    Parts,
    check_report,
    client_for,
    pick,
    save_opening,
    show_facts,
    show_openings,
)
from prf_lesson.project.openings import read_openings
from tests.helpers import ROOT, text

ARCHIVE = Client("Us", "", "accuracy")
# Accuracy is 800/1200 on the test part, 3/4 on the validation part and 1/2 for doing nothing.
VALIDATION = ["rat", "rat", "rat", "Ord's"], ["rat"] * 4
TEST = ["rat"] * 600 + ["Ord's"] * 600, ["rat"] * 1000 + ["Ord's"] * 200
NOTHING = ["rat"] * 1200
ANSWERS = ["Every error costs you the same.", "The test score.", "Check these rats."]


def facts(client, file):
    return text(show_facts(client, file)._repr_html_())


@pytest.fixture
def file(tmp_path):
    save_opening(tmp_path / "mine.json", VALIDATION, TEST, NOTHING)
    return tmp_path / "mine.json"


def test_the_paragraph_names_each_score(file):
    paragraph = (
        r"The deciding number is accuracy, and higher is better\. "
        r"The model's validation score is 75\.00%\. Its test score, on 1,200 items, is 66\.67%\. "
        r"The 95% interval of the test score is 6[34]\.\d\d% to 69\.\d\d%\. "
        r"The baseline scores 50\.00% on the same items, so the model's test score is better\. "
        r"The lowest recall on the test part is 33\.33%\. "
        r"The weakest class is “Ord's” \(200 of 600 found\)\. The record has one opening"
    )
    assert re.search(paragraph, facts(ARCHIVE, file))
    assert re.search(paragraph, text(check_report(ANSWERS, ARCHIVE, file)._repr_html_()))
    assert "Ord's 200 0 400 100.00 33.33 50.00" in facts(ARCHIVE, file)


def test_classes_that_share_the_lowest_recall_are_all_named(file):
    test = ["a", "a", "b", "c"], ["a"] * 4
    save_opening(file, test, test, test[1])
    shown = facts(ARCHIVE, file)
    assert "classes are “b” (0 of 1 found), “c” (0 of 1 found)." in shown
    assert "test score is not better" in shown


def test_no_answer_is_called_right_and_no_number_is_judged(file):
    invented = ["<i>50 trees", "It is between 87% and 88%.", "Trust me."]
    for answers in (ANSWERS, invented):
        report = check_report(answers, ARCHIVE, file)
        assert repr(report).endswith("The kit has not checked your words.") and not report.correct
        assert all(answer in text(report._repr_html_()) for answer in answers)


def test_it_says_what_is_still_to_do(file, tmp_path):
    report = check_report(["因为", "\n...\n", ""], ARCHIVE, file)
    assert repr(report).endswith("in. Write answer 2 in step 7. Write answer 3 in step 7.")
    report = check_report(ANSWERS, ARCHIVE, tmp_path / "none.json")
    assert repr(report) == "Not ready to hand in. Open the test part in step 6."


def test_a_lower_cost_is_better(file):
    costs = pd.DataFrame({"rat": [0, 3], "Ord's": [1, 0]}, index=["rat", "Ord's"])
    shown = facts(Client("Us", "", "cost per 100 items", costs), file)
    assert "lower is better" in shown and "items, is 100.00. " in shown
    assert "scores 150.00 on the same items, so the model's test score is better" in shown


@pytest.mark.parametrize(
    ("found", "says"), [(2, "is below"), (3, "reaches"), (4, "reaches")], ids=str
)
def test_a_recall_exactly_at_the_minimum_reaches_it(tmp_path, found, says):
    test = ["a"] * 10 + ["b"], ["a"] * found + ["b"] * (11 - found)
    save_opening(tmp_path / "f", test, test, ["a"] * 11)
    client = Client("Us", "", "lowest recall", minimum=30)
    assert f"That {says} the client's minimum of 30%." in facts(client, tmp_path / "f")


def test_only_other_predictions_count_as_another_opening_and_none_is_lost(file):
    again = save_opening(file, VALIDATION, tuple(map(pd.Series, TEST)), NOTHING)
    assert repr(again).startswith("One opening is recorded.")
    changed = save_opening(file, VALIDATION, (TEST[0], TEST[0]), NOTHING)
    assert repr(changed).startswith("2 openings") and "random_state" in repr(changed)
    assert "Their test scores are: 66.67%, 100.00%." in facts(ARCHIVE, file)
    saved = json.loads(file.read_text())
    assert [opening["test_predicted"] for opening in saved] == [TEST[1], TEST[0]]


def test_the_facts_are_of_the_last_opening(file):
    last = TEST[0], ["rat"] * 300 + ["Ord's"] * 900
    save_opening(file, (VALIDATION[0], VALIDATION[0]), last, NOTHING)
    shown = facts(ARCHIVE, file)
    assert "validation score is 100.00%" in shown and "items, is 75.00%" in shown
    assert re.search(r"is 72\.\d\d% to 77\.\d\d%.*“rat” \(300 of 600 found\)", shown)


@pytest.mark.parametrize("bad", ["Rat", 0, None, float("nan"), [0.2, 0.8]], ids=str)
def test_one_bad_opening_does_not_break_the_report_for_good(file, bad):
    costs = pd.DataFrame({"rat": [0, 3], "Ord's": [1, 0]}, index=["rat", "Ord's"])
    client = Client("Us", "", "cost per 100 items", costs)
    save_opening(file, VALIDATION, (TEST[0], [bad] * 1200), NOTHING)
    with pytest.raises(ValueError, match="Run step 6"):
        check_report(ANSWERS, client, file)
    save_opening(file, VALIDATION, TEST, NOTHING)
    shown = text(check_report(ANSWERS, client, file)._repr_html_())
    assert "Their test scores are: 100.00, none (it cannot be scored), 100.00." in shown


@pytest.fixture(scope="module")
def parts():
    return Parts(ROOT / "data/rodents.csv", "species", 16)


@pytest.mark.parametrize(
    "predict",
    [
        lambda rows: ["mouse"] * len(rows),
        lambda rows: range(len(rows)),
        lambda rows: rows[["foot_mm", "weight_g"]],
        lambda rows: "cactus mouse",
        lambda rows: None,
    ],
)
def test_predictions_that_are_no_classes_open_nothing(parts, tmp_path, predict):
    with pytest.raises(ValueError, match="one of the classes for each row"):
        parts.open_test(predict, ARCHIVE, tmp_path / "f")
    assert list(tmp_path.iterdir()) == []


def test_the_learners_function_never_gets_the_true_classes(parts, tmp_path):
    given = []

    def predict(rows):
        given.append(list(rows))
        return ["cactus mouse"] * len(rows)

    parts.open_test(predict, ARCHIVE, tmp_path / "f")
    assert given == [["capture", "foot_mm", "weight_g"]] * 2


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        (lambda _: pick({"tree": 1, "Bayes": 2}, "tre"), 'these names: "tree", "Bayes".'),
        (lambda parts: parts.test, "Step 6 scores your model on the test part."),
        (lambda _: ARCHIVE.costs, "do not use client.costs."),
    ],
)
def test_a_notebook_shows_a_slip_as_one_line(parts, slip, says):
    with pytest.raises(ValueError) as raised:
        slip(parts)
    (line,) = raised.value._render_traceback_()
    assert line.endswith(says) and not hasattr(parts, "test")


def test_the_button_downloads_the_record(file, tmp_path):
    html = show_openings(file)._repr_html_()
    link = re.search(r'download="mine.json" href="data:.*?,(.*?)"', html)
    assert b64decode(link[1]) == file.read_bytes()
    assert "href" not in show_openings(tmp_path / "none.json")._repr_html_()
    assert "No facts yet" in facts(ARCHIVE, tmp_path / "none.json")


@pytest.mark.parametrize("content", ["", "[{", '{"a": 1}', "7", "[7]", '[{"client": 7}]'])
def test_a_damaged_record_is_named_and_kept(file, content):
    file.write_text(content)
    with pytest.raises(ValueError, match="damaged"):
        save_opening(file, VALIDATION, TEST, NOTHING)
    assert file.read_text() == content


def test_a_record_of_release_1_2_0_opens_whole_and_can_be_continued(parts, tmp_path):
    with zipfile.ZipFile(ROOT / "tests/project/hand_in_1.2.0.zip") as hand_in:
        file = tmp_path / hand_in.extract("project_16_predictions.json", tmp_path)
    (old,) = json.loads(file.read_text())
    client = client_for(16, parts.train.species)
    shown = facts(client, file)
    assert all(figure in shown for figure in ("73.13%", "74.14%", "5.64%", "4 of 26"))  # as then

    def as_before(rows):
        is_validation = rows.index.equals(parts.validation.index)
        return old["validation_predicted" if is_validation else "test_predicted"]

    parts.open_test(as_before, client, file)
    assert len(read_openings(file)) == 1
    parts.open_test(lambda rows: ["cactus mouse"] * len(rows), client, file)
    first, _ = json.loads(file.read_text())
    assert first.items() >= old.items()


@pytest.mark.parametrize(
    ("content", "cause"), [("a;kind\n1;x", "no column 'kind'"), ("a,kind\n1,\n2,x", "are empty")]
)
def test_data_that_cannot_be_split(tmp_path, content, cause):
    (tmp_path / "data.csv").write_text(content)
    with pytest.raises(ValueError, match=cause):
        Parts(tmp_path / "data.csv", "kind", 1)
