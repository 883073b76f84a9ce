"""Where a confusion matrix has its names, and what its titles say that its rows are."""

import re
from dataclasses import dataclass

import pandas as pd

from .errors import ResultsError, quoted
from .headings import ROLES, role
from .labels import NUMBER, are_numbers, clean, likeness
from .results import MOST_IN_A_MATRIX
from .table import Table

OTHER_SIDE = {"true": "predicted", "predicted": "true"}
PREFIXED = re.compile(r"([^\W_]+)[\W_]+(.+)")
PLAIN_TITLE = re.compile(r"[\w .:]+")  # an arrow or a slash leaves open which axis is meant
LEADING_COLUMNS = 3  # an index, an axis title and the rows' names


@dataclass(frozen=True)
class Axes:
    cells: pd.DataFrame  # text, by row number and the column's class
    names: pd.Series  # of the rows, by row number
    rows: str | None = None  # "true" or "predicted", if the file says so


def shares_names(table: Table) -> bool:
    """Whether enough rows are named like a column, even if a second matrix stands below."""
    column = _names_column(table)
    shared = _shared(table, column) if column else 0
    return 2 * shared >= len(table.cells) or (shared > 1 and 4 * shared >= len(table.cells))


def is_square(table: Table) -> bool:
    """Whether it is a square of numbers, with or without a column of names."""
    spare_columns = len(table.columns) - len(table.cells)
    return spare_columns in (0, 1) and all(are_numbers(table.text(c)) for c in table.columns[1:])


def axes_of(table: Table) -> Axes:
    text = pd.DataFrame({column: table.text(column).astype(object) for column in table.columns})
    column = _names_column(table)
    if column is None:
        return _without_row_names(table, text)
    place = table.columns.index(column)
    is_title = text.iloc[:, place + 1 :].eq("").all(axis="columns") & text[column].map(role).notna()
    titles, text = text[column][is_title], text[~is_title]
    headings = list(table.headings.values())[place + 1 :]
    (down, prefix_of_rows), (across, prefix_of_columns) = _names(list(text[column]), headings)
    if stray := [left for left in table.columns[:place] if left in down]:
        raise ResultsError(f"Move the column {stray[0]!r} to the right of the rows' names.")

    corner_of_rows, _, corner_of_columns = table.headings[column].partition("\\")
    beside = [*titles, *table.columns[:place], *text.iloc[:, :place].to_numpy().flat]
    above = table.sheet.top.get((table.header or 0) - 1, [])[1:]
    of_rows = _sides([corner_of_rows, prefix_of_rows, *beside])
    of_columns = _sides([corner_of_columns, prefix_of_columns, *map(clean, above)])
    said = of_rows | {OTHER_SIDE[side] for side in of_columns}

    cells = text.iloc[:, place + 1 :].set_axis(across, axis="columns")
    return Axes(cells, pd.Series(down, cells.index), said.pop() if len(said) == 1 else None)


def _names_column(table: Table) -> str | None:
    """Under a header of numbers alone, a count that equals a heading is still a count."""
    has_no_corner = all(map(NUMBER.fullmatch, table.headings.values()))
    if table.header is None or (has_no_corner and len(table.columns) == len(table.cells)):
        return None
    shared = {column: _shared(table, column) for column in table.columns[:LEADING_COLUMNS]}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] else None


def _shared(table: Table, column: str) -> int:
    """How many of a column's cells are the headings of columns to its right."""
    cells = list(table.text(column, first=MOST_IN_A_MATRIX))
    (down, _), (across, _) = _names(cells, table.columns[table.columns.index(column) + 1 :])
    return _in_common(down, across)


def _in_common(down: list[str], across: list[str]) -> int:
    return len(set(map(likeness, down)) & set(map(likeness, across)))


def _names(down: list[str], across: list[str]) -> list[tuple[list[str], str]]:
    """Each axis with its prefix. That is taken off only if the two axes then match better."""
    bare = [_without_prefix(down), _without_prefix(across)]
    is_better = _in_common(bare[0][0], bare[1][0]) > _in_common(down, across)
    return bare if is_better else [(down, ""), (across, "")]


def _without_row_names(table: Table, text: pd.DataFrame) -> Axes:
    """The rows are then the columns' classes, in their order. An index column is no name."""
    first = table.columns[0]
    from_0, from_1 = ([str(n + start) for n in range(len(text))] for start in (0, 1))
    if not table.headings[first] and list(text[first]) in (from_0, from_1):
        text = text.drop(columns=first)
    if len(text) != len(text.columns) or not are_numbers(text.iloc[:, 0]):
        raise ResultsError(
            "The rows and the columns of a confusion matrix need the same names. Here the columns "
            f"are {quoted(table.columns)}, and the rows begin with {quoted(table.text(first))}."
        )
    if table.header is None:
        text.columns = pd.Index(from_0)
    return Axes(text, pd.Series(text.columns, text.index))


def _without_prefix(names: list[str]) -> tuple[list[str], str]:
    """From pred_cat and pred_dog to cat and dog, and "predicted"."""
    matches = [match for match in map(PREFIXED.fullmatch, names) if match]
    for side, pattern in ROLES.items():
        bare = {match[0]: match[2] for match in matches if pattern.fullmatch(match[1].lower())}
        if len(bare) > max(1, len(names) / 2):
            return [bare.get(name, name) for name in names], side
    return names, ""


def _sides(titles: list[str]) -> set[str]:
    return {side for side in map(role, filter(PLAIN_TITLE.fullmatch, titles)) if side}
