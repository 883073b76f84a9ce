"""A table with a row for each item: its true class and its predicted class, or several of each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from ..scores import Tally
from ..scores.spans import TAG
from . import checks, rows
from .errors import ResultsError, quoted
from .headings import ROLES, SENTENCE, named, role, usual_columns, words
from .labels import BRACKETED, clean, counts_in, first_rows, relabelled, spellings, split
from .options import Options
from .results import Results, of_pairs, of_totals, refuse_unknown
from .table import Table

TAGS = {"whole entities": "entities", "each word's tag": "words"}
MOST_CELLS = 1_000_000  # different ones, in a column of labels
MOST_LISTED_LABELS = 5_000_000


@dataclass(frozen=True)
class Items:
    sides: list[pd.Series]  # the true labels, and then each model's
    times: pd.Series  # how many items each row stands for
    are_sets: bool
    roles: dict[str, str]


def read(table: Table, options: Options) -> Results:
    items = items_in(table, options, _label_columns(table, options))
    results = scored(table, options, items)
    if results.kind == "labels" and results.strays:
        results.remarks += (
            f"Predicted, but never the true class: {quoted(map(str, results.strays))}. Macro "
            "counts such a label as a class. If it means that the model gave no answer, leave "
            "it out (leave_out=), and its items count as misses.",
        )
    return results


def _label_columns(table: Table, options: Options) -> list[str]:
    given = {side: getattr(options, side) for side in ROLES}
    chosen = {side: table.find(name) for side, name in given.items() if name is not None}
    free = [column for column in table.columns if column not in chosen.values()]
    for side in ROLES:
        if side not in chosen and len(usual := usual_columns(side, free)) == 1:
            chosen[side] = usual[0]
    if "predicted" not in chosen and not options.true and not role(chosen.get("true", "")):
        chosen.pop("true", None)  # some programs call the prediction "label"
    if open_sides := [side for side in ROLES if side not in chosen]:
        answers = {column: column for column in table.columns if column not in chosen.values()}
        raise ResultsError(
            f"Which column has the {' and which the '.join(open_sides)} classes? "
            f"The columns are {quoted(table.columns)}. If no column has them, the file may be a "
            "printout or nested JSON: make one plain table first, as lesson 08 shows.",
            **dict.fromkeys(open_sides, answers),
        )
    return [chosen[side] for side in ROLES]


def refuse_a_pair_for_each_label(table: Table) -> None:
    """As in cat_true, cat_pred, dog_true and dog_pred."""
    labels: dict[str, set[str]] = {side: set() for side in ROLES}
    for column in table.columns:
        for side, pattern in ROLES.items():
            rest = [word for word in words(column) if not pattern.fullmatch(word)]
            if rest != words(column) and set(table.text(column, first=100)) <= {"0", "1"}:
                labels[side].add(" ".join(rest))
    if len(labels["true"] & labels["predicted"]) > 1:
        raise ResultsError(checks.INDICATORS)


def items_in(table: Table, options: Options, columns: list[str], groups: str = "") -> Items:
    """The labels in these columns, of which the first has the truth."""
    roles = dict.fromkeys(columns, "prediction") | {columns[0]: "truth"}
    count = options.count and table.find(options.count)
    if columns[0] in columns[1:] or count in columns:
        raise ResultsError("The truth, the prediction and any count each need their own column.")
    used = [*columns, groups, count or ""]
    for column in columns:
        if len(table.cells) > MOST_CELLS and table.cells[column].nunique() > MOST_CELLS:
            raise ResultsError(f"The column {column!r} has over {MOST_CELLS:,} different cells.")
    sides = [table.text(column) for column in columns]
    rows.refuse_header_among_rows(table, options, sides)
    rows.refuse_parts(table, options, used)
    if count is None:
        count = rows.count_column(table, columns, used)
    times = pd.Series(1, table.cells.index)
    if count:
        roles[count] = "count"
        times = counts_in(table.text(count), table.sheet.delimiter)
    for side in sides:
        checks.refuse_records(side)
    are_sets = bool(options.label_separator) or (
        options.label_separator is None and any(map(_holds_lists, sides))
    )
    if are_sets:
        sides = [_exploded(side, options.label_separator or "") for side in sides]
    return Items(_checked(sides, options, are_sets), times, are_sets, roles)


def _holds_lists(side: pd.Series) -> bool:
    return all(BRACKETED.fullmatch(cell) for cell in side.cat.categories)


def _exploded(side: pd.Series, separator: str) -> pd.Series:
    """A row for each label of each cell."""
    cells = side.cat.categories.tolist()
    sizes = np.array([cell.count(separator or ",") + 1 for cell in cells])
    if sizes[side.cat.codes].sum() > MOST_LISTED_LABELS:
        raise ResultsError(f"A column can list up to {MOST_LISTED_LABELS:,} labels in all.")
    label = cache(clean)
    lists = pd.Series([tuple(filter(None, map(label, split(cell, separator)))) for cell in cells])
    labels = lists.take(side.cat.codes.to_numpy()).set_axis(side.index).explode().dropna()
    return relabelled(pd.Series(labels, name=side.name), str)


def _checked(sides: list[pd.Series], options: Options, are_sets: bool) -> list[pd.Series]:
    """The sides with one spelling for each label, if their cells can be labels at all."""
    for side in sides[1:]:
        if are_sets:
            checks.refuse_sequences(sides[0], side)
        if not options.as_written:
            checks.refuse_probabilities(sides[0], side)
    if options.label_separator is None and not are_sets:
        checks.refuse_unsplit_lists(sides)
    if are_sets and not options.as_written:
        checks.refuse_lists_in_lists(sides)
    for side in sides:
        checks.refuse_gaps(side, is_prediction=side is not sides[0])
        checks.refuse_many_classes(side)
        if not options.as_written:
            checks.refuse_error_values(side)
    spelling = spellings(first_rows(sides), options.ignore_case)
    if options.ignore_case:
        sides = [relabelled(side, spelling.get) for side in sides]
    if not options.as_written:
        for side in sides[1:]:
            checks.refuse_other_names(sides[0], side)
    return sides


def scored(table: Table, options: Options, items: Items, doubts: Iterable[str] = ()) -> Results:
    """The first model's results, with the remarks on all the models."""
    models = items.sides[1:]
    scores = [_counted(table, items, side, options) for side in models]
    results = scores[0]
    if options.tags != "entities":
        results.remarks = _settled(table, options, items, scores, list(doubts))
    for side, score in zip(models, scores, strict=True):
        if not score.unscored and score.pooled.fp == score.pooled.fn == 0:
            results.remarks += (
                f"The column {side.name!r} equals the true class in every row. "
                "Check that the true classes were not saved twice by mistake.",
            )
        if score.kind == "labels" and checks.is_like_chance(score.pairs):
            results.remarks += (
                f"The column {side.name!r} is right about as often as guessing would be, or less. "
                "Check that these are the right columns, and that their rows are in one order.",
            )
    if items.are_sets and any(note.startswith("Empty rows") for note in table.notes):
        results.remarks += ("An empty row is not an item. For an item with no labels, write [].",)
    results.roles = items.roles
    uses = ", ".join(f"the {use} in {column!r}" for column, use in items.roles.items())
    unit = "words" if options.tags else "items"
    results.how = (f"{items.times.sum():,} {unit}, with {uses}.", *results.how)
    return results


def _counted(table: Table, items: Items, predicted: pd.Series, options: Options) -> Results:
    true = items.sides[0]
    classes = sorted({*true.cat.categories, *predicted.cat.categories}, key=_natural_order)
    if options.tags is None and checks.look_like_tags(set(classes)):
        raise ResultsError("The labels are BIO tags. What should be scored?", tags=TAGS)
    if options.tags == "entities":
        return _of_entities(table, items, options)
    refuse_unknown(options, classes)
    count = _of_sets if items.are_sets else _of_labels
    return count(true, predicted, items.times, classes, options)


def _settled(
    table: Table, options: Options, items: Items, scores: list[Results], doubts: list[str]
) -> tuple[str, ...]:
    true, *models = items.sides
    is_counted = "count" in items.roles.values()
    for predicted, score in zip(models, scores, strict=True):
        doubts += checks.signs_for_missing(true, predicted, options)
        doubts += checks.signs_for_missing(predicted, true, options, is_prediction=True)
        if not items.are_sets:
            doubts += checks.other_numbering(true, predicted, score.pairs)
        if is_counted and not items.are_sets:
            doubts += checks.totals_in_long_form(score.pairs)
    if not is_counted and not options.tags:
        doubts += rows.repeated_ids(table, str(true.name), list(items.roles))
    lone = checks.lone_labels(items.sides)
    expected = {*options.leave_out, *(filter(TAG.fullmatch, lone) if options.tags else ())}
    lone = {k: row for k, row in lone.items() if k not in expected and items.times[row] == 1}
    doubts += checks.about_lone_labels(lone)
    lone_rows = sorted(set(lone.values()))
    has_a_class = any((side.index.isin(lone_rows) & ~side.isin(lone)).any() for side in items.sides)
    if lone and not has_a_class and lone_rows == list(table.cells.index[-len(lone_rows) :]):
        ends = {f"row {lone_rows[0]} and below are not items": lone_rows[0] - 1, "items": None}
        return checks.settle(doubts, options, last_row=ends)
    return checks.settle(doubts, options)


def _natural_order(name: str) -> tuple[bool, int, str]:
    """Numbers first, with 2 before 10, and then the words."""
    return (False, len(name), name) if name.isdigit() else (True, 0, name)


def _of_labels(
    true: pd.Series, predicted: pd.Series, times: pd.Series, classes: list[str], options: Options
) -> Results:
    """Grouping by one number for each pair is quicker than grouping by two columns."""
    levels = [true.cat.categories, predicted.cat.categories]
    width = len(levels[1])
    pairs = times.groupby(true.cat.codes.astype("int64") * width + predicted.cat.codes).sum()
    codes = np.divmod(pairs.index, width)
    pairs.index = pd.MultiIndex.from_arrays([levels[0][codes[0]], levels[1][codes[1]]])
    return of_pairs(pairs, classes, options)


def _of_sets(
    true: pd.Series, predicted: pd.Series, times: pd.Series, classes: list[str], options: Options
) -> Results:
    """Each side becomes a sparse table of 0s and 1s: items in rows, and labels in columns."""
    from scipy.sparse import csr_array

    marks = []
    for side in (true, predicted):
        places = times.index.get_indexer(side.index), side.cat.set_categories(classes).cat.codes
        marks.append(csr_array((np.ones(len(side), bool), places), (len(times), len(classes))))
    true_marks, predicted_marks = marks
    tables = true_marks * predicted_marks, predicted_marks, true_marks
    hits, predictions, real_cases = (pd.Series(times.to_numpy() @ t, classes) for t in tables)
    results = Results(of_totals(hits, predictions, real_cases, classes), "label sets", options)
    is_scored = np.array([name in results for name in classes], dtype=int)
    tp, found, real = (table @ is_scored for table in tables)
    results.item_counts = times.groupby([tp, found - tp, real - tp]).sum()
    results.item_count = int(times.sum())
    return results


def _of_entities(table: Table, items: Items, options: Options) -> Results:
    """A sentence ends at an empty row, and where a column such as sentence_id changes."""
    if items.are_sets or "count" in items.roles.values():
        raise ResultsError("To score entities, each row must be one word, with one tag in a cell.")
    for label, row in first_rows(items.sides).items():
        if not TAG.fullmatch(label):
            raise ResultsError(f"Row {row} has {label!r}, which is not a BIO tag such as 'B-LOC'.")
    if set(first_rows(items.sides)) == {"O"}:
        raise ResultsError("Every tag is 'O', so there is no entity to score.")
    is_start = np.diff(items.times.index) > 1
    ends = "An empty row"
    for column in named(SENTENCE, table.columns):
        numbers = table.text(column).to_numpy()
        is_start |= (numbers[1:] != numbers[:-1]) & (numbers[1:] != "")
        ends += f", or a change in the column {column!r},"
    starts = np.flatnonzero(is_start) + 1
    tally = Tally.from_spans(*(np.split(side.to_numpy(), starts) for side in items.sides))
    refuse_unknown(options, [*map(str, tally), "O"])
    results = Results(tally, "entities", options)
    results.how += (f"Whole entities. {ends} ends a sentence. Sentences: {len(starts) + 1:,}.",)
    return results
