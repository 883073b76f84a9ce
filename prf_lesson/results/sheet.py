"""A Sheet: the rows of a file of any format, numbered as in a spreadsheet."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pandas as pd

from .errors import ResultsError
from .labels import as_text

TOP_ROWS = 1000
# Whatever passes these is read within 1 GB. tests/benchmarks/scoring.py measures that.
MOST_MEGABYTES = {"text": 100, "JSON": 50, "a workbook, once unpacked,": 50, "Markdown": 5}
MOST_LINES = 2_000_000
MOST_COLUMNS = 2500
MOST_CELLS = {"text": 6_000_000, "JSON": 3_000_000, "a sheet": 3_000_000}


@dataclass(frozen=True)
class Sheet:
    kind: str  # in words, for `how`
    top: dict[int, list[str]]  # the first rows, by number
    below: Callable[[int], pd.DataFrame]  # the rows after this one, with numbered columns
    delimiter: str = ""
    header: int | None = None  # where the format itself has one
    encoding: str = "utf-8"


def refuse_large(
    kind: str, size: int = 0, cells: int = 0, columns: int = 0, lines: int = 0
) -> None:
    if size and size > MOST_MEGABYTES[kind] * 10**6:
        limit = f"{MOST_MEGABYTES[kind]} MB"
    elif cells and cells > MOST_CELLS[kind]:
        limit = f"{MOST_CELLS[kind]:,} cells"
    elif columns > MOST_COLUMNS:
        limit = f"{MOST_COLUMNS:,} columns"
    elif lines > MOST_LINES:
        limit = f"{MOST_LINES:,} lines"
    else:
        return
    raise ResultsError(
        f"The file is too large: the limit for {kind} is {limit}. "
        "Save only the columns that you need as CSV, or give them as a DataFrame."
    )


def of_rows(lines: Iterable[list[str]], kind: str) -> Sheet:
    rows = []
    width = 0
    for row in lines:
        rows.append(row)
        width = max(width, len(row))
        refuse_large("a sheet", cells=len(rows) * width, columns=width)
    rows = [row + [""] * (width - len(row)) for row in rows]
    frame = pd.DataFrame(rows, index=range(1, len(rows) + 1), dtype=object)
    return Sheet(kind, dict(enumerate(rows[:TOP_ROWS], 1)), lambda row: frame.loc[row + 1 :])


def of_frame(data: Any, kind: str, header: int) -> Sheet:
    """The index becomes a column, unless it only numbers the rows."""
    frame = pd.DataFrame(data)
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        corner = "\\".join(str(axis.names[0] or "") for axis in frame.axes).rstrip("\\")
        frame = frame.reset_index(names=[corner, *frame.index.names[1:]], allow_duplicates=True)
    headings = [as_text(heading) for heading in frame.columns]
    columns = {place: _hashable(frame.iloc[:, place]) for place in range(len(headings))}
    body = pd.DataFrame(columns, copy=False).set_axis(range(header + 1, header + 1 + len(frame)))
    lines = islice(body.itertuples(name=None), TOP_ROWS)
    top = {header: headings} | {row: list(map(as_text, cells)) for row, *cells in lines}

    def below(row: int) -> pd.DataFrame:
        if row < header:
            return pd.concat([pd.DataFrame([headings], [header]), body])
        return body.loc[row + 1 :]

    return Sheet(kind, top, below, header=header)


def _hashable(column: pd.Series) -> pd.Series:
    may_hold_lists = pd.api.types.infer_dtype(column).startswith("mixed")
    return column.map(as_text) if may_hold_lists else column
