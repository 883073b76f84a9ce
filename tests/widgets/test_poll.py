import re
from pathlib import Path

import pytest

from prf_lesson import ask, poll
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import text


def type_hands(widget, *hands):
    for box, number in zip(widget.controls, hands, strict=False):
        box.value = str(number)


def test_two_rounds_the_answer_and_a_reset():
    vote = poll("two-sets-pooled")
    fresh = vote.view.value
    type_hands(vote, 20, 10, 0)
    assert re.findall(r"\d+ (?:alone|after)", text(vote.view)) == [
        "20 alone",
        "10 alone",
        "0 alone",
    ]
    type_hands(vote, 20, 10, 0, 5, 25)
    assert re.findall(r"width:([\d.]+)%", vote.view.value) == [
        *("48.0", "12.0", "24.0", "60.0", "0.0", "0.0")
    ]
    assert "Right" not in text(vote.view)
    vote.reveal.click()
    assert "Nearer to set 2's precision ✓ Right" in text(vote.view) and "25 after pairs" in text(
        vote.view
    )
    vote.reset.click()
    assert vote.view.value == fresh and [box.value for box in vote.controls] == [""] * 6


@pytest.mark.parametrize("id", bank())
def test_every_question_keeps_its_answer_until_it_is_revealed(id):
    question, vote = bank()[id], poll(id)
    if question.kind == "numeric":
        reasons, rights = [question.working, *(slip.message for slip in question.slips)], 1
    else:
        reasons, rights = [option.why for option in question.options], len(question.right)
    reasons = [" ".join(reason.replace("`", "").split()) for reason in reasons]
    assert not any(reason in text(vote.still()) for reason in [*reasons, "✓"])
    vote.reveal.click()
    assert text(vote.view).count("✓") == rights
    assert reasons[0] in text(vote.view) and reasons[-1] in text(vote.view)
    vote.close()


def test_a_sum_offers_its_known_mistakes_in_order_of_size():
    vote = poll("two-sets-micro-precision")
    assert "A 58.49% B 62.82% C 65.96% D 83.78%" in text(vote.view)
    vote.reveal.click()
    assert "B 62.82% That is the macro average" in text(vote.view)
    assert "C 65.96% ✓ Right" in text(vote.view)


def test_a_sum_with_no_known_mistakes_does_not_show_its_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_questions.toml").write_text(
        '[mine]\nkind = "numeric"\nsection = "01"\ntext = "<i>Recall?"\n'
        'asks = "recall"\ncounts = { a = [1, 0, 3] }'
    )
    vote = poll("mine")
    assert "25.00" not in vote.view.value and "<i>Recall?" in text(vote.view)
    vote.reveal.click()
    assert "25.00% ✓" in text(vote.view)


def test_it_neither_reads_nor_writes_the_answers_file(answers_path):
    fresh = poll("two-sets-pooled")
    unanswered = fresh.view.value
    type_hands(fresh, 1, 2, 3)
    fresh.reveal.click()
    assert not answers_path.exists()
    (box,) = ask("two-sets-pooled").boxes
    box.answer = "halfway"
    box.submit.click()
    assert answers_path.exists() and poll("two-sets-pooled").view.value == unanswered


@pytest.mark.parametrize("hands", [-1, 2.5, 1000, "five", "²"])
def test_an_impossible_count_is_refused_out_loud(hands):
    vote = poll("two-sets-pooled")
    type_hands(vote, hands)
    assert "Alone A must be a whole number" in text(vote.message) and vote.state.hands == {}
    vote.controls[1].value = " 5 "
    assert "Alone A" in text(vote.message) and "5 alone" in text(vote.view)
    vote.controls[0].value = ""
    assert vote.message.value == ""


def test_a_sums_options_are_sorted_as_numbers_and_not_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_questions.toml").write_text(
        '[mine]\nkind = "numeric"\nsection = "01"\ntext = "Recall?"\nasks = "recall"\n'
        'counts = { a = [9, 0, 91] }\nmistakes = ["precision-for-recall"]'
    )
    assert "A 9.00% B 100.00%" in text(poll("mine").view)
