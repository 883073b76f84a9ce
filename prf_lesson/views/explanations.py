"""Sentences about counts: why averages differ, what became of a 0/0, why a count is refused."""

from collections.abc import Hashable, Sequence
from fractions import Fraction

from ..scores import SCORE_NAMES, Tally, percent, points

# What a group's weight in micro is a number of.
UNITS = {"precision": "predictions", "recall": "real cases", "f1": "predictions and real cases"}
ENOUGH_TO_EXPLAIN = Fraction(1, 5)  # of the gap between micro and macro, from one group
PULL_DECIMALS = 12  # pulls that agree this far are equal
LARGEST_COUNT = 1_000_000  # that a control takes


def accepted(typed: float, name: str, present: int, limits: tuple[int, int]) -> int:
    """A number that was typed in a box, or an error that says why the box keeps its present one."""
    low, high = limits
    if not (low <= typed <= high and typed.is_integer()):
        raise ValueError(
            f"{name} must be a whole number from {low} to {high:,}, not {typed:.15g}. "
            f"It stays {present:,}."
        )
    return int(typed)


def listed(names: Sequence[Hashable], most: int = 4) -> str:
    words = [str(name) for name in names[:most]]
    if len(names) > most:
        words.append(f"{len(names) - most:,} more")
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def quoted(names: Sequence[Hashable]) -> str:
    return listed([f"“{name}”" for name in names])


def capitalised(name: str) -> str:
    """With a capital first letter. Unlike str.capitalize, it leaves the rest as it is."""
    return name[:1].upper() + name[1:]


def why_they_differ(tally: Tally, score: str) -> str:
    micro = tally.pooled.score(score)
    macro = tally.macro().score(score) or Fraction(0)
    if micro is None:
        return f"There are no {UNITS[score]}, so micro {SCORE_NAMES[score]} is 0/0: undefined."
    if micro == macro:
        return _why_equal(tally, score)
    size = points(abs(micro - macro))
    if size == "0.00":
        size = "less than 0.01"
    side = "above" if micro > macro else "below"
    return f"Micro is {size} points {side} macro: {_cause_of_gap(tally, score, micro - macro)}."


def _why_equal(tally: Tally, score: str) -> str:
    if len(tally) == 1:
        return "With one group there is nothing to average, so micro equals macro."
    if len({group.score(score) for group in tally.values()}) == 1:
        reason = f"every group has the same {SCORE_NAMES[score]}, so the weights do not matter"
    elif len(set(tally.micro().weights(score))) == 1:
        reason = f"every group has the same number of {UNITS[score]}, so the weights are equal"
    else:
        reason = "some groups raise micro, and others lower it by exactly as much"
    return f"Micro equals macro: {reason}."


def _cause_of_gap(tally: Tally, score: str, gap: Fraction) -> str:
    """The group that does most to move micro away from macro, and how it does so."""
    unit = UNITS[score]
    weights = dict(zip(tally, tally.micro().weights(score), strict=True))
    total = sum(weights.values())
    pulls = tally.pulls(score)
    direction = 1 if gap > 0 else -1

    def strength(group: Hashable) -> tuple[float, int]:
        # Of two groups that pull equally hard, the heavier one is easier to explain.
        return round(direction * pulls[group], PULL_DECIMALS), weights[group]

    lead = max(tally, key=strength)
    own_score = tally[lead].score(score)
    share = f"{weights[lead]:,} of the {total:,} {unit}"
    if abs(pulls[lead]) < ENOUGH_TO_EXPLAIN * abs(gap):
        trend = "better" if gap > 0 else "worse"
        return f"no single group explains it, but those with more {unit} tend to score {trend}"
    if weights[lead] > total / len(tally):
        return f"“{lead}” has {share}, so it pulls micro towards its own {percent(own_score)}"
    if own_score is None:
        return f"“{lead}” has no {unit}, so it has no weight in micro, but counts as 0 in macro"
    return (
        f"“{lead}” has only {share}, but in macro its {percent(own_score)} "
        "counts as much as any other score"
    )


def table_notes(tally: Tally) -> list[str]:
    """What a table of scores needs under it."""
    notes = [
        f"Macro F1 here is the mean of the F1s. The F1 of the means is "
        f"{percent(tally.macro().f1_of_means)}."
    ]
    for score, name in SCORE_NAMES.items():
        if undefined := [group for group, counts in tally.items() if counts.score(score) is None]:
            notes.append(
                f"{capitalised(name)} is undefined (0/0) for {listed(undefined)}. "
                "It has no weight in micro, and the other averages count it as 0."
            )
    if tally.strays:
        notes.append(
            f"Without {quoted(tally.strays)}, macro F1 is "
            f"{percent(tally.for_comparing('macro').macro().f1)}. A comparison of models gives "
            "that figure, because it leaves out of macro whatever has no real case."
        )
    return notes


def on_strays(model: Hashable, tally: Tally, score: str) -> str:
    """For a model that predicts a label which is never true: the rule, and the other figure."""
    return (
        f"For {model}, a label that is never true ({quoted(tally.strays)}) counts as an error, "
        "not a class. If such labels are classes, as predicted labels are by default in "
        f"scikit-learn, its macro {SCORE_NAMES[score]} is {percent(tally.macro().score(score))}."
    )
