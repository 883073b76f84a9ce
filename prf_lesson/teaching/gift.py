"""The question bank in Moodle's GIFT format."""

import re
from collections.abc import Iterable
from fractions import Fraction

from ..quiz.questions import Choice, Numeric, Question
from ..scores import percent, points
from ..views.markup import prose
from ..views.questions import numbers


def to_gift(questions: Iterable[Question]) -> str:
    """Every question that has a right answer to learn from: no predictions and no pre-check."""
    blocks, lesson = [], None
    for question in questions:
        if question.kind in ("prediction", "precheck"):
            continue
        if question.lesson != lesson:
            lesson = question.lesson
            blocks.append(f"$CATEGORY: prf_lesson/{lesson}")
        text = f"<p>{prose(question.text)}</p>{numbers(question)}"
        if isinstance(question, Numeric):
            text += "<p>Give a percentage with two decimals, without the % sign.</p>"
        answers = _numeric(question) if isinstance(question, Numeric) else _choice(question)
        blocks.append(f"::{_escape(question.id)}::[html]{_escape(text)}{{{answers}}}")
    return "\n\n".join(blocks) + "\n"


def _escape(html: str) -> str:
    return re.sub(r"([\\~=#{}:])", r"\\\1", " ".join(html.split()))


def _text(text: str) -> str:
    # A leading % or [ would be read as a weight or a format.
    return _escape(re.sub(r"^[%\[]", lambda m: f"&#{ord(m[0])};", prose(text)))


def _choice(question: Choice) -> str:
    if question.kind == "truefalse":
        wrong, right = sorted(question.options, key=lambda option: option.key in question.right)
        return f"{right.key.upper()}#{_text(wrong.why)}#{_text(right.why)}"
    lines = []
    for option in question.shown:
        is_right = option.key in question.right
        mark = "=" if is_right else "~"
        if question.kind == "several":
            mark = f"~%{round(100 / len(question.right), 5):.10g}%" if is_right else "~%-100%"
        lines.append(f"{mark}{_text(option.text)}#{_text(option.why)}")
    return "".join(f"\n{line}" for line in lines) + "\n"


def _numeric(question: Numeric) -> str:
    """Moodle takes the first answer that fits, so each range stops short of the others."""
    values = {question.value, *(slip.value for slip in question.slips)}

    def answer(value: Fraction) -> str:
        room = min((abs(value - other) * 50 for other in values - {value}), default=1)
        return f"{points(value)}:{float(min(room, Fraction(5, 100))):.3f}"

    lines = [f"=%100%{answer(question.value)}#{_text(question.working)}"]
    lines += [
        f"=%0%{answer(slip.value)}#{_text(f'{percent(slip.value)} {slip.message}')}"
        for slip in question.slips
    ]
    return "#" + "".join(f"\n{line}" for line in lines) + "\n"
