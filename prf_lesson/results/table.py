"""The one table on a sheet: its header, and the cells below it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from statistics import multimode

import pandas as pd

from .errors import RECIPE, ResultsError, quoted
from .headings import are_usual, column_names, role, squashed
from .labels import NUMBER, as_text, as_whole, clean, relabelled
from .options import Options
from .sheet import Sheet

MOST_TITLES = 2  # rows that are as wide as the table, and yet stand above its header


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header: int | None  # its row
    headings: dict[str, str]  # by the column's name, which differs if one is empty or repeated
    cells: pd.DataFrame  # by row number and column name
    notes: list[str] = field(default_factory=list)  # on the rows that are not in `cells`

    @property
    def columns(self) -> list[str]:
        return list(self.headings)

    def text(self, column: str, first: int | None = None) -> pd.Series:
        """A column as clean text, or its `first` rows."""
        return relabelled(self.cells[column].iloc[:first], lambda cell: clean(as_text(cell)))

    def find(self, name: str) -> str:
        """The column with this name, in any letter case; else the one with this number, from 1."""
        exact = [column for column in self.columns if column == clean(name)]
        alike = [column for column in self.columns if column.lower() == clean(name).lower()]
        numbered = [column for n, column in enumerate(self.columns, 1) if str(n) == name]
        for found in (exact, alike, numbered):
            if len(found) == 1:
                return found[0]
        raise ResultsError(f"There is no column {name!r}. The columns are {quoted(self.columns)}.")

    def only(self, column: str, value: str) -> "Table":
        values = self.text(column)
        kept = self.cells[relabelled(values, as_whole) == as_whole(value)]
        if kept.empty:
            known = quoted(values.unique())
            raise ResultsError(f"No row has {value!r} in the column {column!r}. It has {known}.")
        note = f"Only the {len(kept):,} of {len(values):,} rows where {column!r} is {value!r}."
        return replace(self, cells=kept, notes=[*self.notes, note])


def table_on(sheet: Sheet, options: Options) -> Table:
    top = {row: [clean(cell) for cell in cells] for row, cells in sheet.top.items()}
    top = {row: cells for row, cells in top.items() if any(cells)}
    header = _header(top, sheet.header, options.header)
    rows = sheet.below(min(sheet.top) - 1 if header is None else header).loc[: options.last_row]
    cells = rows.drop(index=empty) if len(empty := _empty_rows(rows)) else rows
    if cells.empty:
        raise ResultsError("The table has no rows below its header.")
    written = dict(enumerate([] if header is None else top[header]))
    places = [p for p in range(cells.shape[1]) if written.get(p) or not _is_empty(cells[p]).all()]
    if header is None:
        written = {place: str(number) for number, place in enumerate(places, start=1)}
    headings = [written.get(place, "") for place in places]
    names = column_names(headings)
    notes = []
    if titles := [" ".join(filter(None, top[row])) for row in top if row < (header or 0)]:
        notes.append(f"Above the header: {quoted(titles)}.")
    if len(cells) < len(rows):
        notes.append(f"Empty rows, not used: {len(rows) - len(cells):,}.")
    if options.last_row:
        notes.append(f"Any rows after row {options.last_row} were not used.")
    cells = cells[places].set_axis(names, axis="columns")
    return Table(sheet, header, dict(zip(names, headings, strict=True)), cells, notes)


def _header(top: dict[int, list[str]], of_format: int | None, given: int | None) -> int | None:
    """The first row that is as wide as the table. A bare square of numbers has no header."""
    filled = {row: [place for place, cell in enumerate(top[row]) if cell] for row in top}
    ends = {row: places[-1] for row, places in filled.items() if len(places) > 1}
    if not ends:
        raise ResultsError(
            "The file is empty, or has only one column. A table needs two or more, with the same "
            f"delimiter in every row. For two files, or for nested JSON, {RECIPE}"
        )
    if given is False:
        return None
    if given is not None and given not in top:
        raise ResultsError(f"Row {given} is empty or too far down, so it cannot be the header.")
    if given is not None or of_format is not None:
        return given or of_format
    end = max(multimode(ends.values()))
    wide = [row for row in ends if ends[row] >= end]
    is_square = all(len(places) == len(top) for places in filled.values())
    if is_square and all(NUMBER.fullmatch(top[r][p]) for r in top for p in filled[r]):
        return None
    for row in wide[: MOST_TITLES + 1]:
        if are_usual(top[row]):
            return row
    _refuse_header_as_title(top, wide[0])
    return wide[0]


def _refuse_header_as_title(top: dict[int, list[str]], header: int) -> None:
    """A header is shorter than its table where the last columns, such as totals, have none."""
    width = sum(map(bool, top[header]))
    for row in (row for row in top if row < header):
        cells = list(filter(None, top[row]))
        if len(cells) >= max(2, width // 2) and not all(map(role, cells)):
            refuse_report(cells)
            raise ResultsError(
                f"Row {row} has {quoted(cells, 5)}, but fewer cells than row {header}. Which row "
                "has the headings? Every column needs a heading, also a column of totals.",
                header={f"row {row}": row, f"row {header}": header},
            )


def refuse_report(names: Iterable[str]) -> None:
    if {"precision", "recall"} <= {squashed(name) for name in names}:
        raise ResultsError(
            "This is a classification report. It has scores, and not the counts that they came "
            "from. Save the true and the predicted class of each item, or the confusion matrix."
        )


def _is_empty(column: pd.Series) -> pd.Series:
    return column.isna() if column.dtype.kind in "iufb" else column.isna() | column.isin([""])


def _empty_rows(rows: pd.DataFrame) -> pd.Index:
    for place in rows.columns:
        rows = rows[_is_empty(rows[place])] if len(rows) else rows
    return rows.index


def refuse_ragged(table: Table) -> None:
    """In text, a cell too many or too few may mean that the others are in the wrong columns."""
    last = table.columns[-1]
    if table.sheet.delimiter and not table.headings[last]:
        raise ResultsError(
            f"Row {_is_empty(table.cells[last]).idxmin()} has more cells than the header. Put a "
            "label in quotes if it contains the delimiter, and give every column a heading."
        )
    if table.sheet.delimiter == " " and _is_empty(table.cells[last]).any():
        raise ResultsError(
            f"Row {_is_empty(table.cells[last]).idxmax()} has fewer cells than the header, where "
            "each space starts a new cell. Save one table as CSV, in place of a printout."
        )
