"""A table with a row for each item: its true class and its predicted class, or several of each."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..scores import Tally
from ..scores.spans import TAG
from . import checks, lists, rows
from .errors import Answers, ResultsError, quoted
from .headings import ROLES, SENTENCE, TOTAL, named, role, usual_columns, words
from .labels import counts_in, first_rows, relabelled, respelt, spellings
from .options import Options
from .results import Results, of_pairs, of_totals, refuse_unknown
from .table import Table

TAGS = {"whole entities": "entities", "each word's tag": "words"}
MOST_CELLS = 1_000_000  # different ones, in a column of labels


@dataclass(frozen=True)
class Items:
    sides: list[pd.Series]  # the true labels, and then each model's
    times: pd.Series  # how many items each row stands for
    are_sets: bool
    roles: dict[str, str]
    how: tuple[str, ...]


def read(table: Table, options: Options) -> Results:
    items = items_in(table, options, _label_columns(table, options))
    results = scored(table, options, items)
    if results.kind == "labels" and results.strays:
        results.remarks += (
            f"Predicted, but never the true class: {quoted(map(str, results.strays))}. Macro "
            "counts such a label as a class. If it means that the model gave no answer, leave "
            "it out with leave_out=, and its items count as misses.",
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
            f"The columns are {quoted(table.columns)}. "
            "A file that has no true classes cannot be scored.",
            **dict.fromkeys(open_sides, answers),
        )
    return [chosen[side] for side in ROLES]


def refuse_a_pair_for_each_label(table: Table) -> None:
    """As in cat_true, cat_pred, dog_true and dog_pred."""
    labels: dict[str, set[str]] = {side: set() for side in ROLES}
    for column in table.columns:
        for side, pattern in ROLES.items():
            rest = [word for word in words(column) if not pattern.fullmatch(word)]
            if rest != words(column) and checks.are_bits(table.text(column).unique()):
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
        count = rows.count_column(table, sides, used)
    times = pd.Series(1, table.cells.index)
    if count:
        roles[count] = "count"
        times = counts_in(table.text(count), table.sheet.delimiter)
    for side in sides:
        checks.refuse_records(side)
    are_sets = bool(options.label_separator)
    if options.label_separator is None:
        are_sets = lists.are_lists([side.cat.categories for side in sides])
    if are_sets:
        sides = [lists.exploded(table.cells[c], options.label_separator or "") for c in columns]
    _refuse_what_is_no_label(sides, options, are_sets)
    spelling = spellings(first_rows(sides), options.ignore_case)
    if how := respelt(spelling):
        sides = [relabelled(side, spelling.get) for side in sides]
    return Items(sides, times, are_sets, roles, how)


def _refuse_what_is_no_label(sides: list[pd.Series], options: Options, are_sets: bool) -> None:
    for side in sides[1:]:
        if are_sets:
            checks.refuse_sequences(sides[0], side)
        checks.refuse_probabilities(sides[0], side)
    if are_sets:
        checks.refuse_lists_in_lists(sides)
    elif options.label_separator is None:
        checks.refuse_unsplit_lists(sides)
    for side in sides:
        checks.refuse_many_classes(side)
        checks.refuse_error_values(side)


def _refuse_gaps(items: Items, options: Options) -> None:
    """An empty prediction passes once the user has said that it is no answer."""
    true, *models = items.sides
    for side in items.sides:
        if "" in side.cat.categories and (side is true or "" not in options.leave_out):
            no_answer = {} if side is true else _ask_about_no_answer(items, options)
            end = _ask_for_the_end(items, ["", *checks.lone_labels(items.sides)])
            checks.refuse_gaps(side, **no_answer, **end)
    for side in models:
        checks.refuse_other_names(true, side)


def _ask_about_no_answer(items: Items, options: Options) -> dict[str, Answers]:
    true = items.sides[0]
    signs: set[str] = set()
    for side in items.sides:
        signs.update(checks.signs_for_missing(side, true, options, items.are_sets))
    names = [sign for sign in signs if sign not in true.cat.categories or sign in checks.NONE]
    meaning = "no label" if items.are_sets else checks.NO_ANSWER
    return checks.leaving_out(sorted(names), meaning, options)


def _ask_for_the_end(items: Items, odd_labels: list[str]) -> dict[str, Answers]:
    """Offer to end the table above its odd labels, if no row from there on has a class."""
    is_odd = pd.concat([side.isin(odd_labels) for side in items.sides])
    row = is_odd.index[is_odd].min()
    if not odd_labels or not is_odd[is_odd.index >= row].all():
        return {}
    return {"last_row": {f"row {row} and below are not items": int(row) - 1, "no": None}}


def scored(table: Table, options: Options, items: Items, doubts: Iterable[str] = ()) -> Results:
    """The first model's results, with the remarks on all the models."""
    _refuse_gaps(items, options)
    models = items.sides[1:]
    scores = [_counted(table, items, side, options) for side in models]
    results = scores[0]
    if options.tags != "entities":
        refuse_unknown(options, sorted({name for side in items.sides for name in side.unique()}))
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
    results.how = (f"{items.times.sum():,} {unit}, with {uses}.", *items.how, *results.how)
    return results


def _counted(table: Table, items: Items, predicted: pd.Series, options: Options) -> Results:
    true = items.sides[0]
    classes = sorted({*true.cat.categories, *predicted.cat.categories}, key=_natural_order)
    if options.tags is None and checks.look_like_tags(set(classes) - {""}):
        raise ResultsError("The labels are BIO tags. What should be scored?", tags=TAGS)
    if options.tags == "entities":
        return _of_entities(table, items, options)
    count = _of_sets if items.are_sets else _of_labels
    return count(true, predicted, items.times, classes, options)


def _settled(
    table: Table, options: Options, items: Items, scores: list[Results], doubts: list[str]
) -> tuple[str, ...]:
    true, *models = items.sides
    is_counted = "count" in items.roles.values()
    for predicted, score in zip(models, scores, strict=True):
        for side, other in [(true, predicted), (predicted, true)]:
            doubts += checks.signs_for_missing(side, other, options, items.are_sets).values()
        doubts += checks.about_probabilities(predicted, true)
        doubts += checks.about_probabilities(true, predicted, fewest=2)  # one may be a rare class
        if not items.are_sets:
            doubts += checks.other_numbering(true, predicted, score.pairs)
        if is_counted and not items.are_sets:
            doubts += checks.totals_in_long_form(score.pairs)
    if checks.signs_for_missing(true, true, options):
        doubts.append("Where a true class is missing, write it in the file, or delete that row.")
    if not is_counted and not options.tags:
        doubts += rows.repeated_ids(table, str(true.name), list(items.roles))
    lone = checks.lone_labels(items.sides)
    expected = {*options.leave_out, *(filter(TAG.fullmatch, lone) if options.tags else ())}
    expected |= {k for k, row in lone.items() if items.times[row] != 1 and not named(TOTAL, [k])}
    lone = {label: row for label, row in lone.items() if label not in expected}
    doubts += checks.about_lone_labels(lone)
    if not doubts:
        return ()
    questions = _ask_about_no_answer(items, options) | _ask_for_the_end(items, list(lone))
    return checks.settle(doubts, options, **questions)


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
