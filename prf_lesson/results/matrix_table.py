"""A confusion matrix: counts whose rows and columns are named by the same classes."""

import re
from collections.abc import Iterator

import pandas as pd

from .axes import Axes, axes_of
from .checks import MISSING, NO_ANSWER, leaving_out, settle
from .errors import ResultsError, quoted
from .labels import counts_in, first_row, likeness, respelt, spellings
from .options import Options
from .results import MOST_IN_A_MATRIX, Results, of_pairs, refuse_unknown
from .table import Table
from .totals import totals_in

ROWS = {"each row is a true class": "true", "each row is a predicted class": "predicted"}
SCORE = re.compile(r"%|\b(accuracy|precision|recall|f1|correct|rate|share)\b", re.I)


def read(table: Table, options: Options) -> Results:
    if max(table.cells.shape) > MOST_IN_A_MATRIX:
        raise ResultsError(f"A confusion matrix can have up to {MOST_IN_A_MATRIX:,} classes.")
    axes = axes_of(table)
    _refuse_notes(axes)
    spelling = _spelling(axes, table.header or 1, options)
    cells, names = axes.cells.rename(columns=spelling), axes.names.map(spelling)
    _refuse_repeats(names, cells.columns, table.header or 1)
    refuse_unknown(options, [*names, *cells.columns])
    by_name = cells.set_axis(names)
    on_one_axis = by_name.index.symmetric_difference(by_name.columns)
    scores = [name for name in on_one_axis if SCORE.search(name)]
    margins, remarks = totals_in([by_name, by_name.T], table.sheet.delimiter, scores, options)
    cells = cells.loc[~names.isin(margins), ~cells.columns.isin(margins)].replace("", "0")
    if cells.empty:
        raise ResultsError("The matrix has no counts.")
    counts = cells.apply(counts_in, args=(table.sheet.delimiter,)).rename(index=dict(names))
    _refuse_other_names(counts, options)
    classes = list(dict.fromkeys([*counts.index, *counts.columns]))
    rows = options.rows or axes.rows or _ask_for_rows(counts)
    if rows == "predicted":
        counts = counts.T
    results = of_pairs(pd.Series(counts.stack()), classes, options)
    extra = list(counts.columns.difference([*counts.index, *options.leave_out]))
    question = leaving_out(extra, NO_ANSWER, options)
    results.remarks = remarks + settle(_doubts(counts, results, extra), options, **question)
    results.roles = dict.fromkeys(table.columns, "")
    results.how += (f"A matrix of {results.item_count:,} items, with the {rows} classes in rows.",)
    results.how += respelt(spelling)
    if margins:
        results.how += (f"Rows and columns not used: {quoted(margins)}.",)
    return results


def _refuse_notes(axes: Axes) -> None:
    has_no_counts = axes.cells.eq("").all(axis="columns")
    is_note = has_no_counts & ~axes.names.isin(axes.cells.columns)
    if is_note.any():
        row = first_row(is_note)
        raise ResultsError(
            f"Row {row}, {axes.names[row][:60]!r}, has no counts. Is it a note below the matrix?",
            last_row={f"row {row} and below are not part of the matrix": row - 1},
        )


def _spelling(axes: Axes, header: int, options: Options) -> dict[str, str]:
    first_rows = dict(zip(axes.names, axes.names.index, strict=True))
    first_rows |= dict.fromkeys(axes.cells.columns, header)
    ignore_case = options.ignore_case
    if ignore_case is None and axes.names.map(likeness).is_unique:
        ignore_case = axes.cells.columns.map(likeness).is_unique or None  # only the axes differ
    return spellings(first_rows, ignore_case)


def _refuse_repeats(names: pd.Series, headings: pd.Index, header: int) -> None:
    if names.duplicated().any():
        row = first_row(names.duplicated())
        raise ResultsError(f"Row {row} has {names[row]!r} again. Keep only one table in the file.")
    for twice in headings[headings.duplicated()]:
        raise ResultsError(f"Row {header} has {twice!r} twice. Keep only one table in the file.")


def _refuse_other_names(counts: pd.DataFrame, options: Options) -> None:
    only_rows = counts.index.difference([*counts.columns, *options.leave_out])
    only_columns = counts.columns.difference([*counts.index, *options.leave_out])
    if len(only_rows) and len(only_columns):
        raise ResultsError(
            f"The names differ: only the rows have {quoted(only_rows)}, and only the columns have "
            f"{quoted(only_columns)}. Give both the same names. If these really are different "
            "classes, add a row or a column of zeros for each."
        )


def _ask_for_rows(counts: pd.DataFrame) -> str:
    cells = pd.Series(counts.stack())
    row, column = max(cells.index, key=lambda names: (names[0] != names[1], cells[names]))
    raise ResultsError(
        "Are the rows of this matrix the true classes, or the predicted classes? The row "
        f"{row!r} has {counts.loc[row, column]} in the column {column!r}: were those items really "
        f"{row!r}, or predicted to be {row!r}? scikit-learn puts the true classes in rows.",
        rows=ROWS,
    )


def _doubts(counts: pd.DataFrame, results: Results, extra: list[str]) -> Iterator[str]:
    if extra:
        yield (
            f"Predicted, but not among the true classes: {quoted(extra)}. This may be a class, or "
            "the items that got no class. If it is totals or shares, delete it from the file."
        )
    for name in filter(MISSING.fullmatch, map(str, results)):
        yield f"The name {name!r} may stand for a missing label. If so, delete its row and column."
    for name, sums in [("row", counts.sum(axis="columns")), ("column", counts.sum())]:
        if sums.between(99, 101).all():
            yield f"Every {name} adds up to about 100. If these are percentages, save the counts."
