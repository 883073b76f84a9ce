from pathlib import Path

import pytest

from prf_lesson import ask, practice, scenarios
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.attempts import Attempt
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores import points
from tests.helpers import answer, text
from tests.quiz.test_bank import OWN

MICRO = "two-sets-micro-precision"


def saved():
    return [(attempt.id, attempt.answer) for attempt in AnswersFile().read().attempts]


def on_show(quiz):
    return [box.question.id for box in quiz.boxes if box.layout.display != "none"]


def test_every_question_starts_blank_and_takes_its_right_answer():
    for id, question in bank().items():
        (box,) = ask(id).boxes
        assert (box.answer, box.feedback.value) == ("", "")
        right = points(question.value) if question.kind == "numeric" else ",".join(question.right)
        lead = {"prediction": "Saved.", "precheck": "Saved."}.get(question.kind, "Right.")
        assert answer(box, right).startswith(f"{lead} You answered")
        assert not box.submit.disabled


def test_answers_come_back_with_the_first_attempt_known_and_no_repeats():
    (box,) = ask(MICRO).boxes
    assert "not one number" in answer(box, "no idea")
    assert "62.82% is the macro average" in answer(box, "62.82")
    for again in ("62.82", "62/94 = 65.96", "62/94 = 65.96", "my name = 65.96"):
        answer(box, again)
    assert saved() == [(MICRO, "62.82"), (MICRO, "65.96")]
    assert text(ask(MICRO).boxes[0].feedback).startswith("Right, on a later try.")


@pytest.mark.parametrize(
    ("id", "first", "says", "second"),
    [
        (MICRO, "62/94", "Right. You answered “62/94”.", "99"),
        ("two-clinics", "micro", "Right. You answered “Micro”.", "macro"),
        ("what-raises-f1", "fewer-fp", "Not yet. You answered “One false alarm fewer”.", "swap"),
    ],
)
def test_a_verdict_names_its_answer_and_goes_with_it(id, first, says, second):
    (box,) = ask(id).boxes
    assert answer(box, first).startswith(says)
    box.answer = second
    assert box.feedback.value == ""


def test_where_one_answer_is_taken_the_page_shows_the_one_that_counts():
    (stale,) = ask("pre-names").boxes
    for key in ("micro", "macro"):  # as another notebook, and then a merge, may leave them
        AnswersFile().append(Attempt("question", "pre-names", key, key == "macro"))
    answer(stale, "unsure")
    quiz = ask("pre-names", "two-clinics")
    assert (stale.answer, quiz.boxes[0].answer, len(saved())) == ("micro", "micro", 2)
    quiz.next.click()
    assert text(quiz.end).startswith(f"Saved: {stale.question.in_words('micro')}")


def test_one_question_at_a_time_with_a_way_back_and_an_end():
    quiz = ask("pre-names", "two-clinics", "post-which-average")
    assert (on_show(quiz), text(quiz.heading)) == (["pre-names"], "Question 1 of 3")
    quiz.boxes[0].answer = "micro"
    quiz.next.click()  # saves it
    quiz.boxes[1].answer = "macro"
    quiz.next.click()  # checks it, and stays for the verdict
    assert on_show(quiz) == ["two-clinics"] and "Not yet." in text(quiz.boxes[1].feedback)
    quiz.next.click()
    quiz.next.click()
    assert on_show(quiz) == [] and quiz.next.disabled
    assert text(quiz.end).startswith(
        "Saved: “The micro average” Not yet right: “Macro” Not answered. 2 of 3 answered."
    )
    quiz.back.click()
    assert (
        on_show(quiz)
        == on_show(ask("pre-names", "two-clinics", "post-which-average"))
        == ["post-which-average"]
    )
    assert saved() == [("pre-names", "micro"), ("two-clinics", "macro")]


def test_a_pick_that_was_not_handed_in_outlives_a_second_run_of_its_cell():
    quiz = ask("pre-names", "two-clinics")
    answer(quiz.boxes[0], "micro")
    answer(quiz.boxes[1], "macro")
    quiz.boxes[1].answer = "micro"
    quiz.close()
    again = ask("pre-names", "two-clinics")
    assert (on_show(again), again.boxes[1].answer) == (["two-clinics"], "micro")
    assert text(again.boxes[1].feedback) == "Not saved yet. Press Check to save this answer."
    again.next.click()
    assert saved()[-1] == ("two-clinics", "micro")


def test_both_checks_let_a_learner_not_know():
    for box in ask("pre-names", "post-which-average").boxes:
        assert answer(box, "unsure").startswith("Saved. You answered “I don't know yet”.")
    assert "unsure" not in dict(map(reversed, ask("two-clinics").boxes[0].inputs[0].options))


def test_a_stored_answer_survives_rewording_and_reordering(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = Path("my_questions.toml")
    own.write_text(OWN)
    answer(ask("mine").boxes[0], "b")
    lines = OWN.replace("That", "The other").splitlines()
    own.write_text("\n".join(lines[:6] + lines[8:] + lines[6:8]))
    assert ask("mine").boxes[0].inputs[0].label == "The other"
    own.write_text(OWN.replace("option.b", "option.c"))
    assert ask("mine").boxes[0].answer == ""


def test_predictions_and_the_precheck_give_nothing_away():
    wrong, right, check = ask("two-sets-growth", "errors-pooled", "pre-names").boxes
    for box, key in [(wrong, "both"), (right, "equal")]:
        answer(box, key)
        assert box.inputs[0].disabled
        assert text(box.feedback.value.partition("<details>")[0]).endswith("and see what happens.")
    assert "what you predicted" in text(right.feedback) and "wrong" not in text(right.feedback)
    assert answer(check, "micro") == "Saved. You answered “The micro average”."
    assert "Answer" not in ask("pre-names").still()
    assert "Answer" not in ask("post-precision", "post-micro-fell").still()


def test_a_folder_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "blocked").touch()
    monkeypatch.setenv("PRF_LESSON_ANSWERS", str(tmp_path / "blocked/answers.jsonl"))
    shown = answer(ask("two-clinics").boxes[0], "micro")
    assert shown.startswith("Right.") and "Cannot save" in shown


def test_practice_deals_new_numbers_and_carries_on():
    deck = practice("02")
    first = deck.box.question
    deck.another.click()
    assert deck.box.question.tally != first.tally
    assert answer(deck.box, points(deck.box.question.value)).startswith("Right.")
    assert practice("02").box.question.seed == 3
    assert ask(deck.box.question.id).boxes[0].answer == ""


def test_scenarios_start_at_the_first_one_open_and_have_an_end():
    deck = scenarios(skip=7)
    answer(deck.boxes[0], *deck.boxes[0].question.right)
    assert text(scenarios(skip=7).heading) == "Question 2 of 14"
    with pytest.raises(ValueError, match="leaves none"):
        scenarios(skip=21)
