"""Questions and verdicts as HTML."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from ..quiz.questions import UNSURE, Choice, Prediction, Question, Verdict
from .markup import note, render

if TYPE_CHECKING:  # the web page has no exercises, since they hold their solutions
    from ..quiz.exercises import Exercise


def numbers(question: Question) -> Markup:
    if question.tally is None:
        return Markup()
    if question.matrix:
        return render("averages", "matrix", question.matrix, list(question.tally))
    return render("averages", "counts", question.tally)


def prompt(question: Question, number: str = "") -> Markup:
    lead = f"{number} {question.lead}".strip()
    return render("questions", "prompt", lead, question.text) + numbers(question)


def still_question(question: Question, number: str = "") -> Markup:
    return prompt(question, number) + render("questions", "still", question)


def feedback(question: Question, answer: str, missed_first: bool) -> Markup:
    """It names the answer that it is about, since a stopped kernel cannot clear it."""
    verdict = question.grade(answer)
    given = f"You answered {question.in_words(answer)}."
    where = f"See “{question.section}”."
    if not verdict.is_attempt:
        return note(verdict.message)
    if isinstance(question, Prediction):
        afterwards = render("questions", "afterwards", question, verdict)
        return note(f"{given} Continue, and see what happens.", lead="Saved.") + afterwards
    if not question.is_marked:
        return note(given, lead="Saved.")
    if answer == UNSURE:
        return note(f"{given} {where}", lead="Saved.")
    if not verdict.correct:
        return note(
            f"{given} {verdict.message} {where if missed_first else ''}", "wrong", "Not yet."
        )
    lead = "Right, on a later try." if missed_first else "Right."
    rest = render("questions", "other_options", question) if isinstance(question, Choice) else ""
    return note(f"{given} {verdict.message}", "right", lead) + rest


def exercise_feedback(exercise: "Exercise | None", verdict: Verdict, printed: str) -> Markup:
    output = render("questions", "printed", printed) if printed else Markup()
    if verdict.correct:
        return note(verdict.message, "right", "Right.") + output
    help = render("questions", "help", exercise) if exercise else Markup()
    if verdict.is_attempt:
        return note(verdict.message, "wrong", "Not yet.") + output + help
    return note(verdict.message, "info", "Your turn.") + output + help
