"""A table with a row for each class, and its TP, FP and FN."""

import re
from itertools import takewhile

import pandas as pd

from ..scores import Counts
from .checks import MOST_CLASSES, refuse_error_values, settle, signs_for_missing
from .errors import ResultsError, quoted
from .headings import COUNTS, PART, named, squashed, words
from .labels import are_numbers, counts_in, first_row, first_rows, respelt, spellings
from .options import Options
from .results import Results, refuse_unknown
from .rows import ask_for_part, undecided
from .table import Table
from .totals import totals_in

NAMES = re.compile(r"(class|label|group|category|entity)?(name|type)?")
AVERAGES = {"macro", "micro", "weighted", "average", "avg", "macroavg", "microavg"}
TRUE_NEGATIVES = re.compile(r"(n|num)?(tns?|trueneg(atives?)?)(tn)?")


def read(table: Table, options: Options) -> Results:
    found = [named(pattern, table.columns) for pattern in COUNTS.values()]
    if any(len(columns) != 1 for columns in found) or len(table.cells) > MOST_CLASSES:
        raise ResultsError(
            "A table of counts needs one column each for TP, FP and FN, and a row for each of up "
            f"to {MOST_CLASSES:,} classes. The columns are {quoted(table.columns)}. "
            "If TP, FP and FN are rows, swap the rows and the columns (.T in pandas)."
        )
    columns = [column for (column,) in found]
    names = _names(table, options, columns)
    _refuse_runs(table, options, names, columns)
    spelling = spellings(first_rows([names]), options.ignore_case)
    names = names.map(spelling)
    refuse_unknown(options, list(names))
    if names.duplicated().any():
        row = first_row(names.duplicated())
        raise ResultsError(
            f"Row {row} has the name {names[row]!r} again. Each class needs one row. If the names "
            f"are in another column than {names.name!r}, give that column the heading 'class'."
        )
    cells = pd.DataFrame({column: table.text(column).astype(object) for column in columns})
    averages = [name for name in names if AVERAGES.intersection(words(name))]
    totals, remarks = totals_in([cells.set_axis(names)], table.sheet.delimiter, averages, options)
    kept = names[~names.isin([*totals, *options.leave_out])]
    counts = [counts_in(cells.loc[kept.index, c], table.sheet.delimiter) for c in columns]
    groups = {name: Counts(*three) for name, *three in zip(kept, *counts, strict=True)}
    results = Results(groups, "counts", options)
    labels = kept.astype("category")
    refuse_error_values(labels)
    results.remarks = remarks + settle(signs_for_missing(labels, labels, options).values(), options)
    results.roles = dict(zip(columns, COUNTS, strict=True)) | {str(names.name): "class"}
    results.how = (f"Rows of TP, FP and FN: {len(groups):,}.", *respelt(spelling))
    if unused := [name for name in names if name not in groups]:
        results.how += (f"Rows not used: {quoted(unused)}.",)
    return results


def _names(table: Table, options: Options, count_columns: list[str]) -> pd.Series:
    """The column headed like "class", or one with text, or a leading one; else the rows' places."""
    numbers = [*count_columns, *named(TRUE_NEGATIVES, table.columns)]
    others = [column for column in table.columns if column not in numbers]
    with_text = [column for column in others if not are_numbers(table.text(column))]
    leading = takewhile(others.__contains__, table.columns)
    last_choice = [*_runs(others), *map(table.find, options.only or {})]
    for column in [*named(NAMES, others), *sorted([*with_text, *leading], key=last_choice.count)]:
        return table.text(column).astype(object)
    return pd.Series([str(n + 1) for n in range(len(table.cells))], table.cells.index, name="")


def _runs(columns: list[str]) -> list[str]:
    """Columns such as "model" or "threshold". Data sets, unlike models, are often pooled."""
    return [column for column in named(PART, columns) if "set" not in squashed(column)]


def _refuse_runs(table: Table, options: Options, names: pd.Series, used: list[str]) -> None:
    """Ask which model to score. Where a class comes again, any column may tell the runs apart."""
    varied = [c for c in undecided(table, options, used) if table.text(c).nunique() > 1]
    repeating = [c for c in varied if c != names.name and not table.text(c).is_unique]
    for column in _runs(varied) if names.is_unique else [*_runs(varied), *repeating]:
        ask_for_part(table, options, column, can_pool=names.is_unique)
