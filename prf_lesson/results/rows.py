"""Checks that each row is one item, and that the rows are of one test."""

import re
from collections.abc import Callable, Iterator
from typing import NoReturn

import pandas as pd

from .errors import ResultsError, quoted
from .headings import PART, SENTENCE, named
from .labels import NUMBER, as_text, as_whole, first_row
from .options import Options
from .table import Table

PART_NAMES = ["train", "training", "test", "testing", "val", "valid", "validation", "dev"]
PART_VALUES = [case(name) for name in PART_NAMES for case in (str.lower, str.title, str.upper)]
COUNT = re.compile(r"n|counts?|freq(uency)?")
MAYBE_COUNT = re.compile(r"weight|0|(n|num|number)(of)?(items|cases|samples|rows)|cnt")
ID = re.compile(r"(item|sample|example|row|image|img|doc)?(u?id|idx|index)|file(name)?|column1")
MOST_FOLDS = 1000  # in a matrix in long form, the rows that one pair of classes can have


def undecided(table: Table, options: Options, used: list[str]) -> list[str]:
    """The columns that have no use, and about which the user has said nothing."""
    settled = [*used, *map(table.find, options.only or {})]
    return [] if options.only == {} else [c for c in table.columns if c not in settled]


def refuse_parts(table: Table, options: Options, used: list[str]) -> None:
    """Several models, or training rows and test rows, must not be pooled unasked."""
    for column in undecided(table, options, used):
        cells = table.cells[column]
        is_like_parts = named(PART, [column]) or cells[cells.isin(PART_VALUES)].nunique() > 1
        if is_like_parts and 1 < table.text(column).nunique() < len(cells):
            ask_for_part(table, options, column)


def ask_for_part(table: Table, options: Options, column: str, can_pool: bool = True) -> NoReturn:
    given = dict(options.only or {})
    values = list(table.text(column).unique())
    together = {"all of them together": {**given, column: None}} if can_pool else {}
    raise ResultsError(
        f"The column {column!r} divides the rows into parts: {quoted(values)}. "
        "Which rows should be scored?",
        only=together | {f"only {value!r}": {**given, column: value} for value in values},
    )


def count_column(table: Table, sides: list[pd.Series], used: list[str]) -> str:
    """The column that says how many items a row stands for, if there clearly is one."""
    others = [column for column in table.columns if column not in used]
    labels = [str(side.name) for side in sides]
    cells = table.cells
    unique_keys = []
    if others and sides[0].groupby(sides, observed=True).size().max() <= MOST_FOLDS:
        repeating = [column for column in others if 2 * cells[column].nunique() <= len(cells)]
        keys = [labels, *([*labels, column] for column in repeating)]
        unique_keys = [key for key in keys if not cells.duplicated(key).any()]
    whole = [c for c in named(MAYBE_COUNT, others) if _is_mostly(table.text(c), _is_whole)]
    candidates = named(COUNT, others) + whole
    if labels in unique_keys and len(candidates) == 1 and named(COUNT, candidates):
        return candidates[0]
    for column in others:
        if any(column not in key for key in unique_keys) and _may_be_counts(table, column):
            candidates.append(column)
    if candidates:
        answers = {f"as many items as {column} says": column for column in candidates}
        raise ResultsError(
            f"The column {candidates[0]!r} may say how many items each row stands for.",
            count={**answers, "one item": ""},
        )
    return ""


def _may_be_counts(table: Table, column: str) -> bool:
    """Shares are asked about too, if there are enough rows to be a matrix in long form."""
    is_an_id = named(ID, [column]) or named(SENTENCE, [column])
    kind = _is_whole if len(table.cells) < 4 else NUMBER.fullmatch
    return not is_an_id and _is_mostly(table.text(column), kind)


def _is_whole(cell: str) -> bool:
    return as_whole(cell).isdecimal()


def _is_mostly(cells: pd.Series, kind: Callable[[str], object]) -> bool:
    return bool(cells.isin(list(filter(kind, cells.cat.categories))).mean() > 0.5)


def repeated_ids(table: Table, true_column: str, used: list[str]) -> Iterator[str]:
    """An id that comes again with the same truth. A first column of any name may be the ids."""
    others = [column for column in table.columns if column not in used]
    for column in others:
        is_named = bool(named(ID, [column]))
        if not (is_named or column == table.columns[0]) or pd.Index(table.cells[column]).is_unique:
            continue
        ids, true = table.cells[column], table.text(true_column)
        times = ids.value_counts()
        times = times[times > 0]
        fixes_truth = len(pd.DataFrame({"id": ids, "true": true}).drop_duplicates()) == len(times)
        if fixes_truth and len(times) > true.nunique() and (is_named or times.nunique() == 1):
            row = first_row(ids.duplicated())
            yield (
                f"Row {row} repeats the id {as_text(ids[row])!r} in the column {column!r}. If two "
                "runs were joined, keep only one in the file. Otherwise the item counts twice."
            )


def refuse_header_among_rows(table: Table, options: Options, columns: list[pd.Series]) -> None:
    """Headings that are labels too: either the header is repeated, or it is no header."""
    headings = [table.headings[str(column.name)] for column in columns]
    labels = {label for column in columns for label in column.cat.categories}
    if table.header is None or not labels.issuperset(headings):
        return
    matches = pd.concat([column == h for column, h in zip(columns, headings, strict=True)], axis=1)
    is_header = matches.all(axis="columns")
    others = {label for column in columns for label in column[~is_header].unique()}
    if not others.intersection(headings):
        raise ResultsError(
            f"Row {is_header.idxmax()} repeats the header. If two files were joined, and are of "
            "one test, delete that row. Otherwise keep only one of them."
        )
    if options.header is None:
        raise ResultsError(
            f"The headings {quoted(headings)} are labels too. Is row {table.header} a header?",
            header={
                "it is an item, and the columns are 1, 2, …": False,
                "it is a header": table.header,
            },
        )
