import base64
import re
from pathlib import Path

from prf_lesson import ask, chooser, practice, progress, scenarios
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores import points
from tests.helpers import text
from tests.quiz.test_bank import OWN


def answer(box, given):
    box.answer = given
    box.submit.click()
    return text(box.feedback)


def test_every_question_starts_blank_and_takes_its_right_answer():
    for id, question in bank().items():
        (box,) = ask(id).boxes
        assert (box.answer, box.feedback.value) == ("", "")
        right = points(question.value) if question.kind == "numeric" else ",".join(question.right)
        lead = {"prediction": "Committed.", "precheck": "Noted."}.get(question.kind, "Right.")
        assert answer(box, right).startswith(lead)


def test_answers_come_back_with_the_first_attempt_known():
    (box,) = ask("two-sets-micro-precision").boxes
    assert "does not read" in answer(box, "no idea")
    assert "62.82% is the macro average" in answer(box, "62.82")
    answer(box, "62.82")
    answer(box, "my name = 65.96")
    assert [a.answer for a in AnswersFile().read().attempts] == ["62.82", "65.96"]
    (again,) = ask("two-sets-micro-precision").boxes
    assert text(again.feedback).startswith("Right, on a later try.")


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
    guess, check = ask("two-sets-growth", "pre-names").boxes
    answer(guess, "both")
    assert guess.inputs[0].disabled
    assert "micro" not in guess.feedback.value.partition("<details>")[0]
    assert answer(check, "micro").startswith("Noted.")
    assert "Answer" not in ask("pre-names").still()
    assert "00 1 of 6 none" in text(progress().view)


def test_a_folder_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "blocked").touch()
    monkeypatch.setenv("PRF_LESSON_ANSWERS", str(tmp_path / "blocked/answers.jsonl"))
    shown = answer(ask("two-clinics").boxes[0], "micro")
    assert shown.startswith("Right.") and "Cannot save" in shown


def test_progress_lists_what_to_revisit_and_offers_the_file(answers_path):
    view = progress()
    assert "No answers yet" in text(view.view)
    box = ask("two-clinics").boxes[0]
    answer(box, "macro")
    answer(box, "micro")
    view.refresh()
    assert re.search(r"02 1 of \d+ 02 The balance", text(view.view))
    assert (
        base64.b64decode(re.search(r'base64,([^"]+)', view.view.value)[1])
        == answers_path.read_bytes()
    )


def test_practice_deals_new_numbers_and_carries_on():
    deck = practice("02")
    first = deck.box.question
    deck.another.click()
    assert deck.box.question.tally != first.tally
    assert answer(deck.box, points(deck.box.question.value)).startswith("Right.")
    assert practice("02").box.question.seed == 3
    assert ask(deck.box.question.id).boxes[0].answer == ""


def test_scenarios_start_at_the_first_one_open():
    deck = scenarios(skip=6)
    first = deck.box.question
    answer(deck.box, *first.right)
    deck.another.click()
    assert scenarios(skip=6).box.question == deck.box.question != first


def test_the_chooser_waits_for_all_three_answers():
    widget = chooser()
    for name, value in {"equal": "class", "labels": "background", "cost": "recall"}.items():
        assert "Answer all three" in text(widget.view)
        widget.choices[name].value = value
    assert 'recall_score(y_true, y_pred, labels=real_classes, average="macro"' in text(widget.view)
