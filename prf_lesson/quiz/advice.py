"""From three answers about a task to an average, its reason and its scikit-learn call."""

from dataclasses import dataclass

from ..scores import SCORE_NAMES

QUESTIONS = {
    "equal": (
        "What should count equally?",
        {
            "decision": "Every decision: an error costs the same in any class",
            "class": "Every class, however rare",
            "item": "Every item, however many labels it has",
            "share": "Each class's score, by its share of the real cases",
            "one": "Nothing: one class is what matters",
        },
    ),
    "labels": (
        "What labels does an item have?",
        {
            "one": "Exactly one",
            "background": "One, but a background class such as “none” should not count",
            "several": "Any number",
        },
    ),
    "cost": (
        "Which error is worse?",
        {"f1": "Both matter", "precision": "A false alarm", "recall": "A miss"},
    ),
}
REASONS = {
    "micro": "Pooling the counts gives every decision the same say, so large classes lead.",
    "macro": "Each class gets one vote, so a rare class is heard. Its score is also less sure.",
    "per-item": "Each item is scored on its own labels and gets one vote.",
    "weighted": "Each class votes by its real cases, so rare classes are hidden, as in micro.",
    "one class": "An average would only blur the class that you care about.",
}


@dataclass(frozen=True)
class Advice:
    average: str  # a key of REASONS
    score: str
    leaves_out_background: bool
    reason: str
    call: str

    @property
    def name(self) -> str:
        score = SCORE_NAMES[self.score]
        return (
            f"that class's own {score}"
            if self.average == "one class"
            else f"{self.average} {score}"
        )


def advise(equal: str, labels: str, cost: str) -> Advice:
    """The arguments are keys of the options in QUESTIONS."""
    average = {
        "decision": "micro",
        "class": "macro",
        "item": "per-item" if labels == "several" else "micro",
        "share": "weighted",
        "one": "one class",
    }[equal]
    leaves_out = labels == "background" and average != "one class"
    reason = REASONS[average]
    if average == "micro" and labels == "one":
        reason += " With one label per item, micro precision, recall and F1 all equal accuracy."
    if average == "macro" and cost == "f1":
        reason += " Say that yours is the mean of the F1s."
    if leaves_out:
        reason += " List every class but the background in labels=."
    if labels == "several":
        reason += " scikit-learn wants the labels as 0/1 columns: see MultiLabelBinarizer."
    arguments = {
        "per-item": 'average="samples"',
        "one class": "labels=[the_class], average=None",
    }.get(average, f'{"labels=real_classes, " * leaves_out}average="{average}"')
    call = f"{cost}_score(y_true, y_pred, {arguments}, zero_division=0)"
    return Advice(average, cost, leaves_out, reason, call)
