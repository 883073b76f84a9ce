"""Cells that hold several labels: a list as JSON or Python writes it, or text with a separator."""

import ast
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache

import pandas as pd

from .errors import ResultsError
from .labels import JSON_AS_TEXT, as_text, clean, relabelled

LIST_STARTS = ("[", "(", "{", "set()", "c(")
IN_BRACKETS = re.compile(r"\[[^\[\]]*\]|")
TWO_NUMBERS = re.compile(r"[\[(][-\d.]+, ?[-\d.]+[\])]")
MOST_LISTED_LABELS = 2_000_000
MOST_LISTS = 500_000  # different ones


def as_list(cell: str) -> list[str] | None:
    """The labels of a cell that is written as a list; None for any other cell.

    >>> as_list("['cat', 'dog']"), as_list("[250.10]"), as_list("[not toxic]"), as_list("(0, 10]")
    (['cat', 'dog'], ['250.10'], None, None)
    """
    if not cell.startswith(LIST_STARTS):
        return None
    is_plain = '"' not in cell and "\\" not in cell  # then json, which is quicker, reads Python too
    with suppress(ValueError, RecursionError):
        return list(map(str, JSON_AS_TEXT.decode(cell.replace("'", '"') if is_plain else cell)))
    code = re.sub(r"np\.\w+\((.*?)\)", r"\1", cell.removeprefix("c"))  # from NumPy, and from R
    code = re.sub(r"""(['"])\s+(['"])""", r"\1, \2", code)  # Python joins ['a' 'b'] to ['ab']
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        with warnings.catch_warnings(action="ignore"):  # about a backslash
            value = ast.literal_eval(code)
        if isinstance(value, list | tuple | set):
            return [str(part) for part in value]
    return None


def are_lists(columns: list[pd.Index]) -> bool:
    """Whether one column has only lists, and the others have lists or plain labels.

    The reader asks about [not toxic] and [1 2], and where all cells are like the interval [0, 10].
    """
    in_brackets = [cell for cells in columns for cell in cells if cell.startswith(LIST_STARTS)]
    has_no_other = any(cells.isin(in_brackets).all() for cells in columns)
    may_be_intervals = all(map(TWO_NUMBERS.fullmatch, in_brackets))
    return has_no_other and not may_be_intervals and None not in map(as_list, set(in_brackets))


def are_in_brackets(cells: Iterable[str]) -> bool:
    return all(map(IN_BRACKETS.fullmatch, cells))


def split(cells: Collection[str], separator: str) -> Iterator[list[str]]:
    """Each cell's labels. Square brackets round every cell of a column belong to no label.

    >>> list(split(["[cat; dog]", "[]"], ";")), list(split(["[cat];[dog]", "[cat]"], ";"))
    ([['cat', 'dog'], []], [['[cat]', '[dog]'], ['[cat]']])
    """
    has_brackets = are_in_brackets(cells)
    label = cache(clean)
    for cell in cells:
        parts = as_list(cell)
        if parts is None and separator:
            parts = (cell[1:-1] if has_brackets else cell).split(separator)
        yield list(filter(None, map(label, [cell] if parts is None else parts)))


def exploded(column: pd.Series, separator: str) -> pd.Series:
    """A row for each label of each cell."""
    column = relabelled(column, as_text)
    cells, codes = column.cat.categories, column.cat.codes.to_numpy()
    sizes = cells.str.count(re.escape(separator or ",")).to_numpy() + 1
    if sizes[codes].sum() > MOST_LISTED_LABELS or len(cells) > MOST_LISTS:
        raise ResultsError(
            f"A column can list up to {MOST_LISTED_LABELS:,} labels in all, in up to "
            f"{MOST_LISTS:,} different cells. For more, use Tally.from_label_sets."
        )
    lists = pd.Series(map(tuple, split(cells, separator)), name=column.name)
    return relabelled(lists.take(codes).set_axis(column.index).explode().dropna(), str)
