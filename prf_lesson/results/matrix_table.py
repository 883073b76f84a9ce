"""A confusion matrix: counts whose rows and columns are named by the same classes."""

import re
from collections.abc import Iterator

import pandas as pd

from .axes import Axes, axes_of
from .checks import AS_WRITTEN, MISSING, settle
from .errors import ResultsError, quoted
from .headings import TOTAL, named
from .labels import as_count, counts_in, first_row, likeness, spellings
from .options import Options
from .results import MOST_IN_A_MATRIX, Results, of_pairs, refuse_unknown
from .table import Table

ROWS = {"each row is a true class": "true", "each row is a predicted class": "predicted"}
SCORE = re.compile(r"%|\b(accuracy|precision|recall|f1|correct|rate|share)\b", re.I)


def read(table: Table, options: Options) -> Results:
    if max(table.cells.shape) > MOST_IN_A_MATRIX:
        raise ResultsError(f"A confusion matrix can have up to {MOST_IN_A_MATRIX:,} classes.")
    axes = axes_of(table)
    _refuse_notes(axes)
    cells, names = _with_one_spelling(axes, table.header or 1, options)
    margins = _margins(cells.set_axis(names), table.sheet.delimiter, options)
    cells = cells.loc[~names.isin(margins), ~cells.columns.isin(margins)].replace("", "0")
    if cells.empty:
        raise ResultsError("The matrix has no counts.")
    counts = cells.apply(counts_in, args=(table.sheet.delimiter,)).rename(index=dict(names))
    _refuse_other_names(counts, options)
    classes = list(dict.fromkeys([*counts.index, *counts.columns]))
    rows = options.rows or axes.rows or _ask_for_rows(counts)
    if rows == "predicted":
        counts = counts.T
    _refuse_extra_prediction(counts, options)
    results = of_pairs(pd.Series(counts.stack()), classes, options)
    results.remarks = settle(_doubts(counts, list(map(str, results))), options)
    results.roles = dict.fromkeys(table.columns, "")
    results.how += (f"A matrix of {results.item_count:,} items, with the {rows} classes in rows.",)
    if margins:
        results.how += (f"Rows and columns not used: {quoted(margins)}.",)
    return results


def _refuse_notes(axes: Axes) -> None:
    has_no_counts = axes.cells.eq("").all(axis="columns")
    is_note = has_no_counts & ~axes.names.isin(axes.cells.columns)
    if is_note.any():
        row = first_row(is_note)
        raise ResultsError(
            f"Row {row}, {axes.names[row][:60]!r}, has no counts. Keep only the matrix in the "
            "file, or give the number of its last row (last_row=)."
        )


def _with_one_spelling(axes: Axes, header: int, options: Options) -> tuple[pd.DataFrame, pd.Series]:
    first_rows = dict(zip(axes.names, axes.names.index, strict=True))
    first_rows |= dict.fromkeys(axes.cells.columns, header)
    ignore_case = options.ignore_case
    if ignore_case is None and axes.names.map(likeness).is_unique:
        ignore_case = axes.cells.columns.map(likeness).is_unique or None  # only the axes differ
    spelling = spellings(first_rows, ignore_case)
    cells, names = axes.cells.rename(columns=spelling), axes.names.map(spelling)
    if names.duplicated().any():
        row = first_row(names.duplicated())
        raise ResultsError(f"Row {row} has {names[row]!r} again. Keep only one table in the file.")
    if cells.columns.has_duplicates:
        twice = cells.columns[cells.columns.duplicated()][0]
        raise ResultsError(f"Row {header} has {twice!r} twice. Keep only one table in the file.")
    refuse_unknown(options, [*names, *cells.columns])
    return cells, names


def _margins(cells: pd.DataFrame, delimiter: str, options: Options) -> list[str]:
    """The rows and columns of totals or scores. It asks about those that only may be such."""
    on_one_axis = cells.index.symmetric_difference(cells.columns)
    scores = [name for name in on_one_axis if SCORE.search(name)]
    rest = cells.drop(index=scores, columns=scores, errors="ignore")
    numbers = rest.map(as_count, delimiter=delimiter).astype(float)
    sums = [*_rows_that_add_up(numbers), *_rows_that_add_up(numbers.T)]
    names = [*cells.index, *cells.columns]
    totals = [name for name in names if not name or named(TOTAL, [name])]
    margins = list(dict.fromkeys([*sums, *totals, *scores]))
    certain = {*options.leave_out, *(name for name in sums if name in totals)}
    doubtful = [name for name in margins if name not in certain]
    if "" in doubtful or (doubtful and not options.as_written):
        raise ResultsError(
            f"These may be totals or scores, and not classes: {quoted(doubtful)}.",
            leave_out={"these are not classes": [*options.leave_out, *doubtful], "classes": None},
            as_written=AS_WRITTEN,
        )
    return [name for name in margins if name in certain]


def _rows_that_add_up(numbers: pd.DataFrame) -> list[str]:
    """An empty cell proves nothing: the corner of the totals is often left empty."""
    is_sum = (2 * numbers == numbers.sum()) & (numbers > 0)
    may_be_sum = is_sum | numbers.isna() | (numbers.sum() == 0)
    adds_up = may_be_sum.all(axis="columns") & (is_sum.sum(axis="columns") > 1)
    return list(numbers.index[adds_up]) if len(numbers) > 2 else []


def _refuse_other_names(counts: pd.DataFrame, options: Options) -> None:
    only_rows = counts.index.difference([*counts.columns, *options.leave_out])
    only_columns = counts.columns.difference([*counts.index, *options.leave_out])
    if len(only_rows) and len(only_columns) and not options.as_written:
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


def _refuse_extra_prediction(counts: pd.DataFrame, options: Options) -> None:
    extra = counts.columns.difference([*counts.index, *options.leave_out])
    if len(extra) and not options.as_written:
        raise ResultsError(
            f"Predicted, but not among the true classes: {quoted(extra)}. This may be a class, or "
            "the items that got no class. If it is totals or shares, delete it from the file.",
            leave_out={
                "count these items as misses": [*options.leave_out, *extra],
                "class": None,
            },
            as_written=AS_WRITTEN,
        )


def _doubts(counts: pd.DataFrame, classes: list[str]) -> Iterator[str]:
    for name in filter(MISSING.fullmatch, classes):
        yield f"The name {name!r} may stand for a missing label. If so, delete its row and column."
    for name, sums in [("row", counts.sum(axis="columns")), ("column", counts.sum())]:
        if sums.between(99, 101).all():
            yield f"Every {name} adds up to about 100. If these are percentages, save the counts."
