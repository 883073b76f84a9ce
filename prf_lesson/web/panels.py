"""The parts of the page that change. Each function gives HTML, by the class of its place."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from markupsafe import Markup

from ..quiz.questions import Numeric, Question
from ..quiz.toml_bank import kit_bank
from ..quiz.variants import variant
from ..scores import AVERAGES, Tally
from ..views.averages import formulas, score_table
from ..views.balance import Layout, balance
from ..views.explanations import why_they_differ
from ..views.markup import note, render
from ..views.question_view import feedback, prompt
from .examples import Example

SCENARIOS = ("which-languages", "which-parcels", "which-triage")
PRACTICE = (
    "two-sets-micro-precision",
    "two-sets-macro-recall",
    "three-sets-micro-f1",
    "two-sets-mean-of-f1s",
    "matrix-class-precision",
    "matrix-macro-precision",
    "matrix-weighted-precision",
    "lopsided-f1-of-means",
)
NARROW = Layout(
    width=340,
    left=24,
    length=292,
    full_radius=20,
    most_labelled=3,
    ticks=range(0, 101, 20),
    has_titles_above=True,
)


def enlarged(tally: Tally, score: str) -> Layout:
    """Only the quarters of the scale that hold a score, so that a small gap shows on a phone."""
    scores = [group.score(score) or Fraction(0) for group in tally.values()]
    low = min(25 * floor(4 * min(scores)), 75)
    high = max(25 * ceil(4 * max(scores)), low + 25)
    return replace(NARROW, ticks=range(low, high + 1, (high - low) // 5))


def example_parts(example: Example, message: str = "") -> dict[str, Markup]:
    tally, score = example.tally, example.score
    is_sets = example.id == "sets"
    averages = ("micro", "macro") if is_sets else AVERAGES
    layout = enlarged(tally, score) if is_sets else NARROW
    return {
        "message": note(message, "wrong"),
        "picture": balance(tally, score, averages, layout=layout),
        "reason": Markup.escape(why_they_differ(tally, score)),
        "figures": formulas(tally, score, weighted=False) if is_sets else score_table(tally, True),
    }


def calculation(turn: int, seed: int) -> Question:
    """The kinds of calculation take turns, and the seed gives the counts."""
    question = kit_bank()[PRACTICE[turn % len(PRACTICE)]]
    assert isinstance(question, Numeric)
    return variant(question, seed)


def question_parts(question: Question, answer: str | None = None) -> dict[str, Markup]:
    is_right = answer is not None and question.grade(answer).correct
    return {
        "prompt": prompt(question),
        "verdict": Markup() if answer is None else feedback(question, answer, missed_first=False),
        "answer": Markup() if is_right else render("web_page", "answer", question),
    }
