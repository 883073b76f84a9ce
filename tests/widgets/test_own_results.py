from datetime import UTC, datetime

import pytest

from prf_lesson import Counts, score_file
from tests.helpers import ROOT, text


@pytest.fixture
def desk():
    return score_file(ROOT / "data/sample_results.csv")


def upload(desk, content):
    file = {
        "name": "mine.csv",
        "type": "",
        "size": len(content),
        "last_modified": datetime.now(UTC),
    }
    desk.upload.value = [{**file, "content": memoryview(content.encode())}]


def choose(desk, *answers):
    for radio, value in zip(desk.chooser.choices.values(), answers, strict=True):
        radio.value = value
    return text(desk.report)


def test_the_sentence_names_average_definition_classes_and_zeros(desk):
    assert "985 items" in text(desk.how) and "classes that pull" in text(desk.view)
    sentence = choose(desk, "class", "one", "f1")
    for part in ("Macro F1 was 58.13%", "10 classes", "mean of the per-class F1s", "counted as 0"):
        assert part in sentence
    assert "Micro recall was 86.29%" in choose(desk, "decision", "one", "recall")
    assert "several labels" in choose(desk, "item", "several", "f1")


def test_a_class_is_asked_for_and_never_assumed(desk):
    assert "Choose the class" in choose(desk, "one", "one", "recall")
    desk.chosen.value = "Ord's kangaroo rat"
    assert "Recall was 19.75%" in text(desk.report)
    assert "9 classes" in choose(desk, "class", "background", "f1")


@pytest.mark.parametrize(
    ("content", "answers", "counts"),
    [
        ("x,z\na,a\na,b\n", {"true": "x", "predicted": "z"}, Counts(1, 0, 1)),
        (",a,b\na,5,1\nb,2,3\n", {"rows": "predicted"}, Counts(5, 1, 2)),
        ("true,pred\na;b,a\na,b\n", {"label_separator": ";"}, Counts(1, 0, 1)),
        ("true,pred\na,A\nb,b\n", {"ignore_case": True}, Counts(1, 0, 0)),
    ],
)
def test_each_question_is_a_control(desk, content, answers, counts):
    upload(desk, content)
    assert (desk.results, desk.view.value, desk.report.value) == (None, "", "")
    assert "A question about your file" in text(desk.message)
    for name, value in answers.items():
        desk.options[name].value = value
    assert (desk.results["a"], desk.message.value) == (counts, "")


def test_a_path_forgets_the_last_files_answers(desk, tmp_path):
    upload(desk, ",a,b\na,5,1\nb,2,3\n")
    desk.options["rows"].value = "true"
    desk.path.value = f'"{tmp_path / "other.csv"}"'
    assert "There is no file" in text(desk.message)
    (tmp_path / "other.csv").write_text(",a,b\na,5,1\nb,2,3\n")
    desk.read.click()
    assert desk.options["rows"].value is None
