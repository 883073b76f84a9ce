import base64
import re
from datetime import UTC, datetime
from io import BytesIO
from types import SimpleNamespace

import pandas as pd
import pytest

from prf_lesson import Counts, read_results, score_file
from prf_lesson.results import page as page_module
from prf_lesson.results.confusion_figure import confusion_figure
from prf_lesson.results.options import KINDS
from prf_lesson.results.write_up import Report
from tests.helpers import ROOT, text

# none 6/2/1, owl 1/0/2, rat 2/2/0, and elk 0/0/1, which is never predicted
MATRIX = "true,none,owl,rat,elk\nnone,6,0,1,0\nowl,1,1,1,0\nrat,0,0,2,0\nelk,1,0,0,0\n"
SETS = "true,pred\na;b,a\na;b,a\nb,\n"
MODELS = "set,truth,pred,other\n" + "x,é,é,b\nx,b,b,b\ny,é,b,é\ny,b,é,b\n" * 2


@pytest.fixture
def desk():
    return score_file(ROOT / "data/two_sets.csv")  # it has no figure, so it is quick


def upload(desk, content, name="mine"):
    content = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    desk.upload.button.value = [{**file, "content": memoryview(content)}]


def choose(desk, *answers):
    for radio, value in zip(desk.chooser.choices.values(), answers, strict=True):
        radio.value = value
    return text(desk.report)


def downloads(desk):
    links = re.findall(r';base64,([^"]*)"', desk.report.value)
    return [base64.b64decode(link).decode("utf-8-sig") for link in links[-2:]]


def pick(desk, **options):
    for option, value in options.items():
        desk.choices.lists[option].value = value


def made(desk):
    return {option: value for option, value in desk.choices.options.items() if value is not None}


def test_what_was_read_comes_before_any_score():
    desk = score_file(ROOT / "data/sample_results.csv")
    how = text(desk.how)
    assert "not used truth prediction capture actual predicted row 2 30160" in how
    sample = pd.read_csv(ROOT / "data/sample_results.csv")
    for name, real_cases in sample.actual.value_counts().items():
        assert f"{name} {real_cases} {sum(sample.predicted == name)}" in how
    assert "%" not in how and desk.children.index(desk.how) < desk.children.index(desk.report)
    assert "classes that do most" in text(desk.view) and desk.view.value.strip().startswith(
        "<details"
    )
    choose(desk, "class", "one", "f1")
    assert "<details" not in desk.view.value


@pytest.mark.parametrize(
    ("answers", "sentence"),
    [
        (
            ("class", "one", "f1"),
            "On 13 items, macro F1 was 49.17% (precision 56.25%, recall 54.76%) over 4 classes "
            "(none, owl, rat and elk). F1 is the mean of the classes' F1s. Undefined scores (0/0) "
            "were counted as 0: precision for 1 of the 4 classes.",
        ),
        (
            ("share", "one", "precision"),
            "On 13 items, weighted precision was 71.15% (recall 69.23%, F1 64.87%) over 4 classes "
            "(none, owl, rat and elk). F1 is the mean of the classes' F1s, weighted by their real",
        ),
        (
            ("decision", "one", "recall"),
            "On 13 items, micro F1 was 69.23% (precision 69.23%, recall 69.23%) over 4 classes "
            "(none, owl, rat and elk). F1 is computed from the pooled counts, and equals accuracy. "
            "No score was 0/0.",
        ),
    ],
)
def test_the_sentence(desk, answers, sentence):
    upload(desk, MATRIX)
    assert sentence in choose(desk, *answers)


def test_a_class_left_out_is_left_out_everywhere(desk):
    upload(desk, MATRIX)
    assert "Choose the class" in choose(desk, "class", "background", "f1")
    desk.chosen.value = "none"
    csv, latex = downloads(desk)
    assert "macro F1 was 38.89%" in text(desk.report)
    assert "The class “none” was not scored" in text(desk.report)
    assert "macro 50.00 44.44 38.89" in text(desk.view) and "none 6" not in text(desk.view)
    assert "macro,,,,50.00,44.44,38.89" in csv and "50.00 & 44.44 & 38.89" in latex
    assert "none" not in csv + latex


def test_the_class_left_out_does_not_become_the_class_that_matters(desk):
    upload(desk, MATRIX)
    choose(desk, "class", "background", "recall")
    desk.chosen.value = "none"
    assert "Choose the class" in choose(desk, "one", "background", "recall")
    desk.chosen.value = "elk"
    assert "recall was 0.00% (precision undefined, F1 0.00%) for “elk”" in text(desk.report)


def test_the_per_item_score_has_a_row_and_counts_its_zeros(desk):
    upload(desk, SETS)
    pick(desk, label_separator=";")
    sentence = choose(desk, "item", "several", "f1")
    assert "On 3 items, per-item F1 was 44.44% (precision 66.67%, recall 33.33%)" in sentence
    assert "precision for 1 of the 3 items." in sentence
    assert "per-item 66.67 33.33 44.44" in text(desk.view)
    assert "per-item,,,,66.67,33.33,44.44" in downloads(desk)[0]
    assert "Answer “Any number”" in choose(desk, "decision", "one", "f1")


def test_any_number_of_labels_leads_to_the_separator(desk):
    upload(desk, "true,pred\n" + "red ash,red oak\nred oak,red oak\n" * 2)
    assert "In a cell" in choose(desk, "decision", "several", "f1")
    pick(desk, label_separator=" ")
    assert "micro F1 was 75.00%" in text(desk.report)


@pytest.mark.parametrize(
    ("content", "answers", "counts"),
    [
        ("x,z\na,a\na,b\nb,b", {"true": "x", "predicted": "z"}, (1, 0, 1)),
        (",a,b\na,5,1\nb,2,3\n", {"rows": "predicted"}, (5, 1, 2)),
        ("true,pred\na,A\nb,b\n", {"ignore_case": True}, (1, 0, 0)),
        ("true,pred,k\na,a,7\na,b,3\n", {"count": "k"}, (7, 0, 3)),
        ("true,a,b,c\na,9,1,7\nb,3,8,9", {"leave_out": ["c"]}, (9, 3, 8)),
        ("true,pred\nB-a,B-a\nO,O", {"tags": "entities"}, (1, 0, 0)),
        ("true,pred\na,a\na,a\nsum,2", {"last_row": 3}, (2, 0, 0)),
        ("true,pred\na,a\nNA,a\na,a", {"as_written": True}, (2, 1, 0)),
    ],
)
def test_each_question_marks_the_control_that_answers_it(desk, content, answers, counts):
    upload(desk, content)
    assert (desk.results, desk.view.value, desk.report.value) == (None, "", "")
    for option, value in answers.items():
        control = desk.choices.lists[option]
        assert control in desk.choices.asked.children and desk.choices.more.selected_index is None
        assert "A question about your file" in text(desk.message)
        assert "prf-needs-answer" in control._dom_classes
        control.value = value
    assert (tuple(desk.results["a"]), desk.message.value) == (counts, "")


def test_every_option_has_a_control(desk):
    assert desk.choices.options.keys() == KINDS.keys()


def test_changing_one_control_never_changes_another(desk):
    upload(desk, MODELS)
    pick(desk, only={"set": "y"}, predicted="other")
    chosen, before = made(desk), desk.results
    assert before == {"b": Counts(2, 0, 0), "é": Counts(2, 0, 0)}
    for option, control in desk.choices.lists.items():
        if option not in chosen:
            for index in range(1, min(len(control.options), 4)):
                control.index = index
                assert made(desk) == {**chosen, option: control.value}
            control.index = 0
            assert desk.results == before


def test_any_column_can_filter_the_rows_and_a_second_filter_follows(desk):
    upload(desk, MODELS)
    only = desk.choices.lists["only"]
    assert desk.results is None
    assert [words for words, _ in only.options[1:]] == [
        "set is anything",
        "set is 'x'",
        "set is 'y'",
    ]
    only.label = "set is anything"
    assert desk.results.item_count == 8
    only.label = "set is anything and other is 'b'"
    assert desk.results.item_count == 6


def test_a_question_shows_only_its_own_list_which_stays_once_it_is_answered(desk):
    lists, asked = desk.choices.lists, desk.choices.asked
    assert asked.children == ()
    upload(desk, "true,pred,k\na,a,7\na,A,3\n")
    assert asked.children == (lists["count"],)
    pick(desk, count="k")
    assert asked.children == (lists["count"], lists["ignore_case"])
    assert [o for o in lists if "prf-needs-answer" in lists[o]._dom_classes] == ["ignore_case"]
    upload(desk, MATRIX, name="another")
    assert asked.children == ()


def test_the_chosen_class_outlasts_a_change_of_choices_while_it_exists(desk):
    upload(desk, "true,pred,other\n" + "a,a,a\nb,b,a\nb,c,b\n" * 2)
    choose(desk, "one", "one", "recall")
    desk.chosen.value = "b"
    pick(desk, predicted="true")
    assert desk.results is None
    pick(desk, predicted="other")
    assert "recall was 50.00% (precision 100.00%, F1 66.67%) for “b”" in text(desk.report)
    pick(desk, predicted="pred")
    desk.chosen.value = "c"
    pick(desk, predicted="other")
    assert desk.chosen.value is None and "Choose the class" in text(desk.report)


def test_a_sheet_can_be_chosen_and_changed(desk):
    content = BytesIO()
    with pd.ExcelWriter(content) as book:
        for name in ("old", "new"):
            pd.DataFrame({"true": [name], "pred": [name]}).to_excel(book, sheet_name=name)
    upload(desk, content.getvalue())
    for name in ("old", "new"):
        pick(desk, sheet=name)
        assert list(desk.results) == [name]


def test_read_again_keeps_the_choices_and_a_new_file_clears_them(desk, tmp_path):
    desk.path.value = f'"{tmp_path / "r.csv"}"'
    assert "no file to read" in text(desk.message)
    (tmp_path / "r.csv").write_text(",a,b\na,5,1\nb,2,3\n")
    desk.read.click()
    pick(desk, rows="true")
    (tmp_path / "r.csv").write_text(",a,b\na,6,1\nb,2,3\n")
    desk.read.click()
    assert desk.results["a"] == Counts(6, 2, 1)
    upload(desk, ",a,b\na,5,1\nb,2,3\n")
    assert (desk.results, made(desk), desk.path.value) == (None, {}, "")
    desk.read.click()
    assert "that you uploaded" in text(desk.message)


def test_read_again_works_after_a_refused_upload(desk):
    desk.upload.sizes.files = ({"name": "large.csv", "size": 10**8},)
    assert "too large" in text(desk.message) and desk.results is None
    desk.read.click()
    assert (list(desk.results), desk.message.value) == (["set 1", "set 2"], "")


def test_a_data_frame_whose_labels_stay_text():
    desk = score_file(pd.DataFrame({"true": ["<b>x</b>"], "pred": ["<b>x</b>"], "<b>x</b>": "a"}))
    assert "(<b>x</b>)" in choose(desk, "class", "one", "f1")
    assert "<b>x</b>" not in desk.how.value + desk.report.value + desk.view.value


def test_the_sentence_is_kept_in_an_output_and_can_be_downloaded(desk, monkeypatch):
    shown = []
    handle = SimpleNamespace(display=shown.append, update=shown.append)
    monkeypatch.setattr(page_module, "DisplayHandle", lambda: handle)
    desk.keep_sentence()
    assert "no sentence yet" in shown[-1].data
    upload(desk, MATRIX.replace("owl", "<owl> & co"))
    choose(desk, "class", "one", "f1")
    link = re.search(r'sentence.txt" href="[^,]*,([^"]*)"', desk.report.value)[1]
    sentence = base64.b64decode(link).decode()
    assert sentence.startswith("On 13 items, macro F1 was 49.17%") and "<owl> & co" in sentence
    assert text(shown[-1].data) == f"Your sentence about “mine” {sentence}"
    upload(desk, "")
    assert "no sentence yet" in shown[-1].data
    upload(desk, MATRIX)
    desk.close()  # as running its cell again does
    assert text(shown[-1].data).startswith("The page was started again")


def test_the_five_strongest_pulls_are_listed_with_the_strongest_first():
    # Every F1 is 100 or 0, so macro is 50, and a pull is 50 times the gap between the two weights.
    # Macro's weight is 1/8. Micro's is 2 TP + FN, out of 800: the gaps are given in 800ths.
    weights = {"a": 102, "b": 10, "c": 300, "d": 96, "e": 99, "f": 150, "g": 3, "h": 40}
    rows = [f"{k},{w // 2},0,0" if k in "abcd" else f"{k},0,0,{w}" for k, w in weights.items()]
    results = read_results("\n".join(["class,TP,FP,FN", *rows]).encode())
    _, _, listed = text(Report(results, None, None).scores()).partition("weight in macro points")
    assert re.findall(r"([a-h]) \S+ \S+ \S+ (\S+)", listed) == [
        ("c", "+12.50"),  # 200 above
        ("g", "+6.06"),  # 97 below
        ("b", "-5.62"),  # 90 below
        ("h", "+3.75"),  # 60 below
        ("f", "-3.12"),  # 50 above
    ]


def test_the_confusion_matrix_has_the_truth_in_rows_and_its_labels_stay_text(desk):
    content = "pred\\true,$a^$,b\n$a^$,5,2\nb,1,3"
    [axes] = confusion_figure(read_results(content.encode())).axes
    assert axes.images[0].get_array().tolist() == [[5, 1], [2, 3]]
    assert (axes.get_ylabel(), axes.get_yticklabels()[0].get_text()) == ("true class", "$a^$")
    upload(desk, content)
    assert "$a^$: 5, 1. b: 2, 3." in desk.matrix.value and "image/png" in desk.matrix.value
    upload(desk, "class,TP,FP,FN\na,5,2,1")
    assert desk.matrix.value == ""


def test_predictions_that_equal_the_truth_get_a_remark(desk):
    upload(desk, "true,pred\na,a\nb,b\n")
    assert "Please check. The column 'pred' equals the true class in every row" in text(desk.how)
    upload(desk, "true,pred\na,a\nb,a\n")
    assert "Please check" not in text(desk.how)


def test_a_corrected_upload_keeps_the_choices_and_another_file_does_not(desk):
    models = "true,pred,other\n" + "a,a,b\nb,b,b\n" * 4
    upload(desk, models)
    pick(desk, predicted="other")
    upload(desk, models + "a,a,a\n")
    assert (made(desk), desk.results["a"]) == ({"predicted": "other"}, Counts(1, 0, 4))
    upload(desk, models, name="another")
    assert made(desk) == {}


def test_an_answer_off_the_list_can_be_counted_as_a_miss(desk):
    upload(desk, "true,pred\n" + "a,a\nb,b\nb,unsure\n" * 3)
    assert "never the true class: 'unsure'" in text(desk.how)
    pick(desk, leave_out=["unsure"])
    assert dict(desk.results) == {"a": Counts(3, 0, 0), "b": Counts(3, 0, 3)}
