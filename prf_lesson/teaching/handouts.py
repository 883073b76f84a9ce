"""The worksheet, its key, the summary page and the GIFT file, from the question bank."""

from pathlib import Path

from ..quiz.challenges import TWO_SETS
from ..quiz.questions import Numeric, Question
from ..quiz.toml_bank import bank, question
from ..quiz.variants import variant
from ..scores import Tally
from ..views.balance import balance
from ..views.markup import render, stylesheet
from ..views.questions import numbers
from .gift import to_gift

# The parts of the worksheet, whose teaching text is in handouts.html, and their questions.
PARTS = {
    "scores": ["one-group-recall", "one-group-f1", "perfect-recall"],
    "averages": [
        "two-sets-micro-precision",
        "two-sets-macro-recall",
        "post-growth",
        "when-they-differ",
        "two-sets-mean-of-f1s",
    ],
    "classes": ["matrix-class-precision", "errors-pooled", "matrix-macro-recall"],
    "choosing": [
        "which-parcels",
        "which-languages",
        "which-triage",
        "which-digits",
        "one-deciding-number",
    ],
}
EXAMPLE = {"set 1": (3, 7, 2), "set 2": (32, 8, 18)}  # not the worked example, which is a task


def write_handouts(folder: Path, seed: int | None = None) -> list[Path]:
    def dealt(question: Question) -> Question:
        if seed is None or not isinstance(question, Numeric):
            return question
        return variant(question, seed)

    parts = {part: [dealt(question(id)) for id in ids] for part, ids in PARTS.items()}
    example, two_sets = Tally(EXAMPLE), Tally(TWO_SETS)
    both = ("micro", "macro")
    bodies = {
        "worksheet": render(
            "handouts", "worksheet", parts, numbers, example, balance(example, "precision", both)
        ),
        "key": render("handouts", "answer_key", parts, numbers),
        "summary": render("handouts", "summary", two_sets, balance(two_sets, "precision", both)),
    }
    files = {
        f"{name}.html": str(
            render(
                "handouts", "page", name, body, None if name == "summary" else seed, stylesheet()
            )
        )
        for name, body in bodies.items()
    }
    files["questions.gift"] = to_gift(map(dealt, bank().values()))
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in files]
