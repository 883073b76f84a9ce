"""Cells as labels, and as counts."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

import numpy as np
import pandas as pd

from .errors import ResultsError, quoted

INVISIBLE = re.compile("[\ufeff\u200b]")
WHOLE_DECIMAL = re.compile(r"-?\d{1,15}(\.0*|,0+|(\.\d+)?[eE]\+(0\d|1[0-4]))")
THOUSANDS = re.compile(r"[1-9]\d{0,2}([,.' ]\d{3})+")
NUMBER = re.compile(r"[-+]?\.?\d[\d.,' ]*([eE][-+]?\d+)? ?%?")
JSON_AS_TEXT = json.JSONDecoder(parse_float=str)  # so that 250.10 does not become 250.1
ALIKE = {"they are the same": True, "they are different": False}
MOST_DIGITS = 12  # of a count, so that no sum overflows


def as_text(value: Any) -> str:
    """Any value of a workbook, of JSON or of a DataFrame, as a cell of a CSV file."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        return json.dumps([as_text(part) for part in value], ensure_ascii=False)
    return "" if pd.isna(value) else str(value)


def clean(cell: str) -> str:
    """A label without the differences that nobody can see."""
    visible = cell if cell.isascii() else unicodedata.normalize("NFC", INVISIBLE.sub("", cell))
    label = " ".join(visible.split())
    return cell if label == cell else label  # one copy in memory, and not two


def as_whole(label: str) -> str:
    """1.0 as 1. Anything but a whole number stays as it is."""
    if WHOLE_DECIMAL.fullmatch(label) and not THOUSANDS.fullmatch(label):
        return str(float(label.replace(",", "."))).removesuffix(".0")
    return label


def relabelled(column: pd.Series, change: Callable[[Any], str | None]) -> pd.Series:
    """A categorical column of `change(cell)`, which is called once for each different cell."""
    codes, found = pd.factorize(column)
    cells = found.tolist() + ([None] if -1 in codes else [])  # a missing cell has the code -1
    new_codes, labels = pd.factorize(np.array(list(map(change, cells)), dtype=object))
    changed = pd.Categorical.from_codes(new_codes[codes], pd.Index(labels, dtype=object))
    return pd.Series(changed, column.index, name=column.name)


def are_numbers(cells: pd.Series) -> bool:
    return all(NUMBER.fullmatch(cell or "0") for cell in cells.unique())


def first_row(is_so: pd.Series) -> int:
    """The number of the first row where something is so."""
    return int(is_so.index[int(is_so.argmax())])


def likeness(label: str) -> str:
    """What is the same in labels that are nearly alike, such as "Red fox." and "red_fox"."""
    plain = unicodedata.normalize("NFKC", as_whole(label)).casefold()
    return re.sub(r"^0+(?=\d)|\.$|[ _]", "", plain) or plain


def spellings(first_rows: Mapping[str, int], ignore_case: bool | None) -> dict[str, str]:
    """The spelling to use for each label: its own, or that of the first label that is like it.

    1.0 is 1 only where all the labels are whole numbers. Among codes, 250.0 may differ from 250.
    """
    are_whole = all(as_whole(label).removeprefix("-").isdecimal() for label in first_rows if label)
    plain = {label: as_whole(label) if are_whole else label for label in first_rows}
    first_alike: dict[str, str] = {}
    chosen = {}
    for label, row in first_rows.items():
        first = first_alike.setdefault(likeness(label), label)
        if plain[first] != plain[label] and ignore_case is None:
            raise ResultsError(
                f"{label!r} (row {row}) and {first!r} (row {first_rows[first]}) are nearly alike.",
                ignore_case=ALIKE,
            )
        chosen[label] = plain[first if ignore_case else label]
    return chosen


def respelt(spelling: Mapping[str, str]) -> tuple[str, ...]:
    """A line for `how`, if any label was given another spelling."""
    old = [label for label in spelling if spelling[label] != label]
    new = [spelling[label] for label in old]
    return (f"Spelt in another way: {quoted(old)}, as {quoted(new)}.",) if old else ()


def first_rows(columns: Iterable[pd.Series]) -> dict[str, int]:
    """Each label with its first row. They come column by column, and the most common first."""
    found: dict[str, int] = {}
    for column in columns:
        times = column.value_counts().to_dict()
        firsts = column.drop_duplicates().items()
        for row, label in sorted(firsts, key=lambda first: (-times[first[1]], first[1])):
            found.setdefault(label, cast(int, row))
    return found


def as_count(cell: str, delimiter: str) -> int | None:
    """None if it is no count. 1.200 may be a decimal, and so may 1,200 unless commas part cells."""
    cell = as_whole(cell)
    if THOUSANDS.fullmatch(cell):
        cell = re.sub("[,' ]" if delimiter == "," else "[' ]", "", cell)
    return int(cell) if cell.isdecimal() and len(cell) <= MOST_DIGITS else None


def counts_in(column: pd.Series, delimiter: str) -> pd.Series:
    counts = {cell: as_count(cell, delimiter) for cell in column.unique()}
    for cell, count in counts.items():
        if count is None:
            raise ResultsError(
                f"Row {first_row(column == cell)} has {cell[:60]!r} in the column {column.name!r}, "
                "where a count should be. Write whole numbers with digits only. Delete any shares, "
                "scores and notes, so that the file has one table of counts."
            )
    return column.map(counts).astype("int64")
