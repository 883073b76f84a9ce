"""Checks of the labels. A `refuse_` function stops. The others give doubts, which `settle` asks.

A side is a categorical column of labels by row number. With several labels, a number repeats.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping

import pandas as pd

from ..scores.spans import WORD_TAG, are_tags
from .errors import RECIPE, Answers, ResultsError, quoted
from .headings import TOTAL, named
from .labels import NUMBER, as_whole, first_row
from .lists import LIST_STARTS, are_in_brackets, split
from .options import Options
from .results import hits_in

MISSING = re.compile(r"n/?a|n\.a\.|nan|null|<na>|\(blank\)|\?+|[-–—.]+|-100|-99+", re.I)
MAYBE_MISSING = {"None", "none", "-1"}  # if only one side has it
NONE = {"none", "None", "NONE", "no label", "no labels"}  # in a column of lists
FRACTION = re.compile(r"\d[.,]\d+$|\d[eE]-|%")
UNCLOSED = re.compile(r"c?[\[({][^\])}]*")
ERROR_VALUE = re.compile(r"#(N/[AD]|NV|\u041d/\u0414|[¡¿]?[^\W\d_a-z]+(/0)?[!?]|##+)|Err:\d+")
SEPARATORS = {
    "semicolons": ";",
    "bars": "|",
    "commas": ",",
    "spaces": " ",
    "plus signs": "+",
    "slashes": "/",
}
AS_WRITTEN = {"I have checked it, and the table is right as it is": True}
NO_ANSWER = "the model gave no answer, which counts as wrong"
LONG_TAIL = 10  # classes that are in three rows or fewer
MOST_CLASSES = 50_000
MOST_PAIRS = 2000  # of classes, in the search for a better naming
INDICATORS = f"The table has 0/1 indicators, and not the labels. To count those, {RECIPE}"
SENTENCES = f"Each row is a sentence of tags. To score those with Tally.from_spans, {RECIPE}"


def settle(doubts: Iterable[str], options: Options, **questions: Answers) -> tuple[str, ...]:
    """All doubts are shown together, since one answer lets them all pass, as remarks."""
    doubts = tuple(dict.fromkeys(doubts))
    if doubts and not options.as_written:
        raise ResultsError(" ".join(doubts), **questions, as_written=AS_WRITTEN)
    return doubts


def leaving_out(names: list[str], meaning: str, options: Options) -> dict[str, Answers]:
    """The question whether to leave these out too, if there are any."""
    answers = {meaning: [*options.leave_out, *names], "no": None}
    return {"leave_out": answers} if names else {}


def _cell(side: pd.Series, label: str) -> str:
    return f"Row {side.eq(label).idxmax()} has {label[:60]!r} in the column {side.name!r}"


def refuse_gaps(side: pd.Series, **questions: Answers) -> None:
    if "" in side.cat.categories:
        way_on = "If you know the label, write it there."
        if "leave_out" in questions:
            way_on = "If the model gave no answer, leave that label out: the item counts as wrong."
        raise ResultsError(
            f"Row {first_row(side.eq(''))} has a missing label in the column {side.name!r}. "
            f"{way_on} If the row is not an item, delete it.",
            **questions,
        )


def refuse_error_values(side: pd.Series) -> None:
    for label in filter(ERROR_VALUE.fullmatch, side.cat.categories):
        raise ResultsError(f"{_cell(side, label)}, which is an error value. Correct that cell.")


def probabilities(side: pd.Series, other: pd.Series) -> list[str]:
    """Classes such as 3.5 stars are on both sides, and so are the parts of a list such as 1,2."""
    known = {part for label in other.cat.categories for part in label.split(",")}
    numbers = filter(NUMBER.fullmatch, side.cat.categories)
    fractions = [label for label in numbers if FRACTION.search(as_whole(label))]
    strays = [label for label in fractions if not known.issuperset(label.split(","))]
    return strays if 2 * len(strays) > len(fractions) else []


def about_probabilities(side: pd.Series, other: pd.Series, fewest: int = 1) -> Iterator[str]:
    if len(labels := probabilities(side, other)) >= fewest:
        yield (
            f"{_cell(side, labels[0])}, which looks like a probability or a score. "
            "Choose columns that hold classes, and delete any rows of scores."
        )


def refuse_probabilities(true: pd.Series, predicted: pd.Series) -> None:
    """A few such labels may be codes, and are only a doubt."""
    if 2 * len(probabilities(predicted, true)) >= max(len(predicted.cat.categories), 3):
        raise ResultsError(*about_probabilities(predicted, true))


def refuse_many_classes(side: pd.Series) -> None:
    if side.nunique() > MOST_CLASSES:
        raise ResultsError(
            f"The column {side.name!r} passes the limit of {MOST_CLASSES:,} classes. "
            "Does it hold ids or probabilities, and not classes?"
        )


def refuse_unsplit_lists(sides: list[pd.Series]) -> None:
    examples = {mark: _cell_like_a_list(sides, mark) for mark in SEPARATORS.values()}
    answers = {f"{name} separate labels": m for name, m in SEPARATORS.items() if examples[m]}
    for example in filter(None, examples.values()):
        raise ResultsError(
            f"{example}, which may be a list of labels.",
            label_separator={**answers, "each cell is one class": ""},
        )


def _cell_like_a_list(sides: list[pd.Series], mark: str) -> str:
    """A space, + or / is often part of a name, so it needs a further sign that it parts labels."""
    cells = {cell: side for side in sides for cell in side.cat.categories}
    marked = [cell for cell in cells if mark in cell.strip(mark) and not MISSING.fullmatch(cell)]
    parts, sizes, are_labels = set(), set(), False
    for labels in split(marked, mark):
        parts.update(labels)
        sizes.add(len(labels))
        are_labels |= (all if mark == " " else any)(label in cells for label in labels)
    if look_like_tags(parts):
        raise ResultsError(SENTENCES)
    if are_bits(parts) and len(sizes) == 1 and not are_labels:
        raise ResultsError(INDICATORS)
    are_combined = len(marked) > 1.5 * len(parts)
    if marked and (mark in ";|," or are_labels or are_combined or are_in_brackets(cells)):
        return _cell(cells[marked[0]], marked[0])
    return ""


def refuse_lists_in_lists(sides: list[pd.Series]) -> None:
    """A label that lists other labels, or opens a bracket, is from a list of another kind."""
    labels = {label: side for side in sides for label in side.cat.categories}
    for label, side in labels.items():
        parts = re.split(r" *[;|,] *", label.strip("[]"))
        if UNCLOSED.fullmatch(label) or (len(parts) > 1 and labels.keys() >= set(parts)):
            raise ResultsError(
                f"{_cell(side, label)}, which is not one whole label. Write all the lists in the "
                "same way, with a separator that is in no label."
            )


def refuse_other_names(true: pd.Series, predicted: pd.Series) -> None:
    of_true, of_predicted = true.cat.categories, predicted.cat.categories
    if len(predicted) and of_true.intersection(of_predicted).empty:
        raise ResultsError(
            f"The columns share no label: {true.name!r} has {quoted(of_true, 5)}, but "
            f"{predicted.name!r} has {quoted(of_predicted, 5)}. Check that these are the right "
            f"columns. If one has codes and the other has names, {RECIPE}"
        )


def refuse_sequences(true: pd.Series, predicted: pd.Series) -> None:
    """Lists of equal length whose order matters are not sets."""
    labels = {*true.cat.categories, *predicted.cat.categories}
    are_paired = true.index.equals(predicted.index) and true.index.has_duplicates
    if are_paired and are_bits(true.cat.categories) and true.index.value_counts().nunique() == 1:
        raise ResultsError(INDICATORS)
    has_repeat = are_paired and pd.MultiIndex.from_arrays([true.index, true]).has_duplicates
    if look_like_tags(labels) or has_repeat:
        raise ResultsError(SENTENCES)


def refuse_records(side: pd.Series) -> None:
    for cell in side.cat.categories:
        if cell.startswith(LIST_STARTS) and re.search(r"""\{\\?['"].*['"]:""", cell):
            raise ResultsError(
                f"{_cell(side, cell)}, which has fields of its own. "
                f"To unpack them with pd.json_normalize, {RECIPE}"
            )


def are_bits(labels: Iterable[str]) -> bool:
    return all(as_whole(label) in ("0", "1") for label in labels)


def look_like_tags(labels: set[str]) -> bool:
    tags = {label for label in labels if WORD_TAG.fullmatch(label)}
    return are_tags(tags if 2 * len(tags) >= len(labels) > 3 else labels)


def signs_for_missing(
    side: pd.Series, other: pd.Series, options: Options, are_sets: bool = False
) -> dict[str, str]:
    """The labels that may stand for a missing one, each with its doubt."""
    labels = side.cat.categories
    odd = MAYBE_MISSING.difference(other.cat.categories) if len(labels) > 2 else set()
    return {
        label: f"{_cell(side, label)}, which may stand for a missing label."
        for label in labels.difference(list(options.leave_out))
        if not label or label in odd or MISSING.fullmatch(label) or (are_sets and label in NONE)
    }


def lone_labels(sides: list[pd.Series]) -> dict[str, int]:
    """The labels that are in one row of the whole file, with that row. A long tail is ordinary."""
    times: Counter[Hashable] = Counter()
    for side in sides:
        times |= Counter(side.value_counts().to_dict())  # the most on any side
    once = [label for label in times if times[label] == 1]
    if not once:
        return {}
    places = pd.concat([side[side.isin(once)].astype(object) for side in sides]).sort_index()
    rows = places.reset_index().drop_duplicates().set_axis(["row", "label"], axis="columns")
    rows = rows.drop_duplicates("label", keep=False)
    lone = dict(zip(rows["label"], rows["row"], strict=True))
    has_long_tail = sum(n <= 3 for n in times.values()) > LONG_TAIL
    if has_long_tail or 2 * rows["row"].nunique() >= len(sides[0]):
        return {label: lone[label] for label in named(TOTAL, lone)}
    return lone


def about_lone_labels(lone: Mapping[str, int]) -> Iterator[str]:
    if lone:
        places = ", ".join(f"{label[:60]!r} (row {row})" for label, row in lone.items())
        yield f"In one row only: {places}. This may be a rare class, a typing error or a note."


def totals_in_long_form(pairs: pd.Series) -> Iterator[str]:
    """A total holds half of all the items, on each side that has it."""
    sums = pd.concat([pairs.groupby(level=side).sum() for side in (0, 1)], axis=1)
    is_total = (sums.isna() | (2 * sums == sums.sum())).all(axis="columns")
    if len(sums) > 2 and is_total.any():
        totals = quoted(sums.index[is_total])
        yield f"The rows of {totals} add up the others. If they are totals, delete them."


def is_like_chance(pairs: pd.Series) -> bool:
    """Whether Cohen's kappa is near 0, as it is when two columns are in different orders."""
    items = pairs.sum()
    true, predicted = (pairs.groupby(level=side).sum() / items for side in (0, 1))
    by_chance = (true * predicted).sum()
    accuracy = hits_in(pairs).sum() / items
    is_varied = min(len(true), len(predicted)) > 1
    return bool(items >= 50 and is_varied and accuracy - by_chance < 0.1 * (1 - by_chance))


def other_numbering(true: pd.Series, predicted: pd.Series, pairs: pd.Series) -> Iterator[str]:
    """Whether renaming the predicted classes would raise accuracy by far more than chance does."""
    items = pairs.sum()
    hits = hits_in(pairs).sum()
    suspicious = hits + max(0.2 * items, 2.5 * items**0.5)
    if pairs.groupby(level=1).max().sum() > suspicious:  # no renaming can do better than this
        from scipy.optimize import linear_sum_assignment

        common = pairs.nlargest(MOST_PAIRS).unstack(fill_value=0).to_numpy()
        best = common[linear_sum_assignment(common, maximize=True)].sum()
        if best > suspicious:
            yield (
                f"The columns {true.name!r} and {predicted.name!r} agree on {hits:,} of {items:,} "
                f"items, but would agree on {best:,} if the predicted classes were renamed. "
                "Do both number the classes alike? If not, correct the file."
            )
