"""The question bank in Moodle's GIFT format."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import groupby

from ..quiz.questions import Choice, Numeric, Question, TrueFalse
from ..scores import percent, points
from ..views.markup import prose
from ..views.question_view import numbers

HOW_TO_TYPE = (
    "Type a percentage with two decimals, such as 41.67, without the % sign. "
    "0.4167 is also accepted."
)
WIDEST_GAP = Fraction(1, 1000)  # a typed score may be wrong by half of this: 0.05 points


def to_gift(
    questions: Iterable[Question], variants: Mapping[str, list[Numeric]] | None = None
) -> str:
    """Marked questions, in a category for each file of the bank.

    A question that has variants is replaced by them, in a category of their own.
    """
    variants = variants or {}
    blocks = []
    for lesson, group in groupby(questions, key=lambda question: question.lesson):
        of_lesson = list(group)
        blocks.append(f"$CATEGORY: prf_lesson/{lesson}")
        blocks += [_block(each, each.id) for each in of_lesson if each.id not in variants]
        for id in [each.id for each in of_lesson if each.id in variants]:
            blocks.append(f"$CATEGORY: prf_lesson/{lesson}/{id}")
            blocks += [_block(each, f"{id} {n}") for n, each in enumerate(variants[id], start=1)]
    return "\n\n".join(blocks) + "\n"


def _block(question: Question, title: str) -> str:
    text = f"<p>{prose(question.text)}</p>{numbers(question)}"
    if isinstance(question, Numeric):
        text += f"<p>{HOW_TO_TYPE}</p>"
        answers = _numeric(question)
    elif isinstance(question, Choice):
        if question.takes_several:  # Moodle shows no instruction of its own
            text += f"<p>{question.lead}</p>"
        answers = _choice(question)
    return f"::{_escape(title)}::[html]{_escape(text)}{{{answers}}}"


def _escape(html: str) -> str:
    # A question must stay on one line. In code, where line ends matter, they become <br>.
    html = re.sub(r"<code.*?</code>", lambda code: code[0].replace("\n", "<br>"), html, flags=re.S)
    return re.sub(r"([\\~=#{}:])", r"\\\1", html.replace("\n", " ").strip())


def _text(text: str) -> str:
    # A leading % or [ would be read as a weight or a format.
    return _escape(re.sub(r"^[%\[]", lambda m: f"&#{ord(m[0])};", prose(text)))


def _choice(question: Choice) -> str:
    if isinstance(question, TrueFalse):
        wrong, right = sorted(question.options, key=lambda option: option.key in question.right)
        return f"{right.key.upper()}#{_text(wrong.why)}#{_text(right.why)}"
    lines = []
    for option in question.shown:
        is_right = option.key in question.right
        mark = "=" if is_right else "~"
        if question.takes_several:
            # The right options share the marks. Moodle knows thirds and sevenths to five decimals.
            weight = round(100 / len(question.right), 5) if is_right else -100
            mark = f"~%{weight:.10g}%"
        lines.append(f"{mark}{_text(option.text)}#{_text(option.why)}")
    return "".join(f"\n{line}" for line in lines) + "\n"


def _numeric(question: Numeric) -> str:
    """Moodle takes the first answer that fits, so each range stops short of the others."""
    answers = [(question.value, 100, "Right.")]
    answers += [(slip.value, 0, f"{percent(slip.value)} {slip.message}") for slip in question.slips]
    lines = []
    for value, mark, feedback in answers:
        gaps = [abs(value - other) for other, _, _ in answers if other != value]
        tolerance = float(min([*gaps, WIDEST_GAP]) / 2)
        shown = float(points(value))
        as_percentage = f"{shown:.2f}:{100 * tolerance:.3f}"
        as_share = f"{shown / 100:.4f}:{tolerance:.5f}"
        for number in (as_percentage, as_share):
            lines.append(f"=%{mark}%{number}#{_text(feedback)}")
    general_feedback = f"####{_text(question.working)}"
    return "\n".join(["#", *lines, general_feedback])
