"""A table with a row for each class, and its TP, FP and FN."""

import re

import pandas as pd

from ..scores import Counts
from .checks import AS_WRITTEN, MOST_CLASSES, refuse_error_values, settle, signs_for_missing
from .errors import ResultsError, quoted
from .headings import COUNTS, TOTAL, named
from .labels import NUMBER, as_count, counts_in, first_row, first_rows, spellings
from .options import Options
from .results import Results, refuse_unknown
from .rows import refuse_parts
from .table import Table

NAMES = re.compile(r"(class|label|group|category|entity)?(name|type)?")
AVERAGE = re.compile(r".*(macro|micro|weighted|average|avg).*")


def read(table: Table, options: Options) -> Results:
    found = [named(pattern, table.columns) for pattern in COUNTS.values()]
    if any(len(columns) != 1 for columns in found) or len(table.cells) > MOST_CLASSES:
        raise ResultsError(
            "A table of counts needs one column each for TP, FP and FN, and a row for each of up "
            f"to {MOST_CLASSES:,} classes. The columns are {quoted(table.columns)}. "
            "If TP, FP and FN are rows, swap the rows and the columns (.T in pandas)."
        )
    columns = [column for (column,) in found]
    names = _names(table, columns)
    refuse_parts(table, options, used=[*columns, str(names.name)])
    names = names.map(spellings(first_rows([names]), options.ignore_case))
    refuse_unknown(options, list(names))
    if names.duplicated().any():
        row = first_row(names.duplicated())
        raise ResultsError(
            f"Row {row} has the name {names[row]!r} again. Each class needs one row. If the table "
            "has several runs, choose one with only=. If the names are in another column than "
            f"{names.name!r}, give that column the heading 'class'."
        )
    kept = names[~names.isin(options.leave_out)]
    cells = pd.DataFrame({column: table.text(column).astype(object) for column in columns})
    numbers = cells.loc[kept.index].map(as_count, delimiter=table.sheet.delimiter).astype(float)
    kept = kept.drop(_totals(numbers, kept, options))
    counts = [counts_in(cells.loc[kept.index, c], table.sheet.delimiter) for c in columns]
    groups = {name: Counts(*three) for name, *three in zip(kept, *counts, strict=True)}
    results = Results(groups, "counts", options)
    labels = kept.astype("category")
    refuse_error_values(labels)
    results.remarks = settle(signs_for_missing(labels, labels, options), options)
    results.roles = dict(zip(columns, COUNTS, strict=True)) | {str(names.name): "class"}
    results.how = (f"Rows of TP, FP and FN: {len(groups):,}.",)
    if unused := [name for name in names if name not in groups]:
        results.how += (f"Rows not used: {quoted(unused)}.",)
    return results


def _names(table: Table, count_columns: list[str]) -> pd.Series:
    """The column headed like "class", or one with text, or the first; else the rows' places."""
    others = [column for column in table.columns if column not in count_columns]
    with_text = [column for column in others if not all(map(NUMBER.fullmatch, table.text(column)))]
    leading = [column for column in others if column == table.columns[0]]
    for column in [*named(NAMES, others), *with_text, *leading]:
        return table.text(column).astype(object)
    return pd.Series([str(n + 1) for n in range(len(table.cells))], table.cells.index, name="")


def _totals(numbers: pd.DataFrame, names: pd.Series, options: Options) -> list[int]:
    """The rows that are named like a total, and are one. With one of the two signs, it asks."""
    adds_up = (2 * numbers == numbers.sum()).all(axis="columns") & numbers.any(axis="columns")
    is_named = names.isin(["", *named(TOTAL, names), *named(AVERAGE, names)])
    doubtful = names[(is_named != adds_up) & (is_named | (len(names) > 2))]
    if len(doubtful) and not options.as_written:
        raise ResultsError(
            f"These may be totals or averages, and not classes: {quoted(doubtful)}. "
            f"The first is in row {doubtful.index[0]}.",
            leave_out={"these are not classes": [*options.leave_out, *doubtful], "classes": None},
            as_written=AS_WRITTEN,
        )
    return list(names.index[is_named & adds_up])
