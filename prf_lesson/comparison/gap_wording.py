"""A comparison of two models in words, for a reader who has not done the lessons."""

from ..scores import SCORE_NAMES, percent, points
from ..views.explanations import listed, on_strays
from .gaps import Gap, widening
from .samples import FEW_GROUPS, FEW_PREDICTIONS, Sample

FEW = 20  # real cases, or items on which the models differ
MOST_CLASSES = 12  # that a note lists by name
MUCH_WIDER = 1.1  # times as wide as with equal groups


def sentence(sample: Sample, average: str, score: str, gap: Gap) -> str:
    """A paragraph each for the verdict, the figures, any warning, the classes and the method."""
    a, b = sample.tallies
    of_a, of_b = map(percent, sample.scores(average, score))
    items = _many(sample.items, "item")
    classes = _many(len(sample.classes), "class", "classes")
    definition = " (the mean of the F1s)" if (average, score) == ("macro", "f1") else ""
    interval = f" (95% confidence interval {gap.interval})" if gap.has_interval else ""
    figures = (
        f"On {items} in {classes}, {average} {SCORE_NAMES[score]}{definition} was "
        f"{of_a} for {a} and {of_b} for {b}. The gap, {b} minus {a}, was "
        f"{points(gap.value)} percentage points{interval}."
    )
    notes = [warning(sample, average, score), on_classes(sample, average, score)]
    method = on_method(sample, gap) if gap.has_interval else ""
    verdict = _verdict(gap, a, b, f"{average} {SCORE_NAMES[score]}")
    return "\n".join(filter(None, [verdict, figures, *notes, method]))


def _verdict(gap: Gap, a: str, b: str, score: str) -> str:
    if gap.is_clear:
        leader, other = (b, a) if gap.value > 0 else (a, b)
        return f"On {score}, {leader} is clearly ahead of {other}: the gap's interval excludes 0."
    holds_zero = gap.has_interval and gap.low <= 0 <= gap.high
    reason = ": the gap's interval contains 0" if holds_zero else ""
    return f"On {score}, this test set cannot tell whether {a} or {b} is better{reason}."


def warning(sample: Sample, average: str, score: str) -> str:
    precision = _on_precision(sample, average) if score == "precision" else ""
    return " ".join(filter(None, [precision, _few_groups(sample), _few_cases(sample, average)]))


def _on_precision(sample: Sample, average: str) -> str:
    if sample.can_estimate_precision(average):
        return ""
    which = "Micro precision has" if average == "micro" else "Macro and weighted precision have"
    causes = [
        f"{model} predicts {listed(classes, MOST_CLASSES)} fewer than {FEW_PREDICTIONS} times"
        + (" each" if len(classes) > 1 else "")
        for model, classes in sample.seldom_predicted(average).items()
    ]
    if not causes:
        return f"{which} no interval, because all the items have the same true class."
    return (
        f"{which} no interval, because {', and '.join(causes)}. "
        "A precision cannot be estimated from so few predictions."
    )


def _few_groups(sample: Sample) -> str:
    if not sample.has_enough_groups:
        return f"Fewer than {FEW_GROUPS} groups are too few to show a clear gap."
    groups, effective = sample.group_count, sample.effective_groups
    if not groups or widening(effective) < MUCH_WIDER * widening(groups):
        return ""
    return (
        "The items on which the models differ are spread unevenly, so the "
        f"{groups:,} groups count as only {effective:.1f}. That makes the interval wider."
    )


def _few_cases(sample: Sample, average: str) -> str:
    few = [f"{name} ({cases})" for name, cases in sample.cases.items() if cases < FEW]
    if few and (average != "micro" or sum(sample.cases.values()) < FEW):
        names = listed(few, MOST_CLASSES)
        return f"The evidence is limited: there are under {FEW} real cases of {names}."
    if sample.disputed < FEW:
        return f"The evidence is limited: the models differ on under {FEW} items."
    return ""


def on_classes(sample: Sample, average: str, score: str) -> str:
    which = "that were chosen" if sample.is_listed else "that occur among the true labels"
    names = listed(sample.classes, MOST_CLASSES)
    notes = [f"Both models are scored on the classes {which}: {names}."]
    if sample.is_of_tags:
        notes.append("Each word's tag is scored by itself, so these are not scores for entities.")
    if sample.absent and average == "macro":
        notes.append("In macro, the interval allows for any score in a class with no real case.")
    for model, tally in sample.tallies.items():
        if tally.strays:
            notes.append(on_strays(model, tally, score))
    return " ".join([*notes, "A score of 0/0 counts as 0."])


def on_method(sample: Sample, gap: Gap) -> str:
    drawn, limit = "the items", "assumes that the items are independent"
    if sample.group_count:
        drawn = _many(sample.group_count, "whole group")
        limit = "assumes that the groups are independent, and holds only for groups like these"
    return (
        f"The confidence interval is from a widened paired bootstrap of {drawn}, with "
        f"{len(gap.draws):,} draws (see “How the interval is made” in prf_lesson's "
        f"docs/reference.md). It {limit}. It leaves out the luck of training "
        "(the variation that would come from training the models again)."
    )


def _many(number: int, one: str, several: str = "") -> str:
    return f"1 {one}" if number == 1 else f"{number:,} {several or one + 's'}"
