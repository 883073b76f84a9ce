"""Messages in the order in which a slow line delivers them."""

import pytest

from prf_lesson import ask, practice
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.widgets import in_step
from tests.helpers import text

PRECHECK = ("pre-names", "pre-growth", "pre-precision")


@pytest.fixture(autouse=True)
def browser(monkeypatch):
    monkeypatch.setattr(in_step, "has_browser", lambda: True)


def reply(*controls):
    for control in controls:
        control.set_state({"heard": control.asked})


def saved():
    return [attempt.answer for attempt in AnswersFile().read().attempts]


@pytest.mark.parametrize(
    ("id", "first", "second"),
    [
        ("two-sets-micro-precision", "65", "65.96"),
        ("pre-names", "micro", "macro"),
        ("what-raises-f1", "swap", "fewer-fp"),
    ],
)
def test_an_answer_that_the_click_overtook_is_the_one_saved(id, first, second):
    (box,) = ask(id).boxes
    box.answer = first
    box.submit.click()
    reply(*box.inputs[1:])
    box.answer = second
    reply(box.inputs[0])
    assert saved() == [second] == [box.answer]


def test_a_change_that_arrives_after_the_lock_is_put_back():
    (box,) = ask("pre-names").boxes
    box.answer = "micro"
    index = box.inputs[0].index
    box.submit.click()
    reply(*box.inputs)
    box.inputs[0].set_state({"index": 1 if index == 0 else 0})
    assert (saved(), box.answer, box.inputs[0].index) == (["micro"], "micro", index)
    assert text(box.feedback).startswith("Saved.")


def test_clicks_made_before_the_page_turned_on_screen_turn_one_page():
    quiz = ask(*PRECHECK)
    for _ in range(4):
        quiz.next.click()
        reply(*quiz.boxes[quiz.page].inputs)
    assert quiz.page == 1


def test_a_quick_learner_is_not_taken_for_a_double_click():
    quiz = ask(*PRECHECK)
    for box in quiz.boxes:
        box.answer = "unsure"
        quiz.next.click()
        reply(*box.inputs, quiz.next)
    assert saved() == ["unsure"] * 3


def test_clicks_on_another_before_the_verdict_is_on_screen_leave_it_to_be_read():
    deck = practice("02", seed=1)
    deck.box.answer = "1"
    for _ in range(2):
        deck.another.click()
        reply(*deck.box.inputs)
    assert text(deck.box.feedback).startswith("Not yet.")
