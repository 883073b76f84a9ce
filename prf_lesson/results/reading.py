"""Tell which shape a file has, and hand it to that shape's reader."""

from collections import Counter
from os import PathLike
from pathlib import Path

from .cells import Labels, is_number
from .counts import read_counts
from .headings import count_columns, label_columns, words
from .matrix import find_bare_matrix, find_matrix, read_matrix
from .outcome import Results, ResultsError
from .predictions import Table, read_label_sets, read_labels
from .sheet import Row, Sheet, open_sheet


def read_results(
    path: str | PathLike[str],
    true: str | None = None,
    predicted: str | None = None,
    rows: str | None = None,
    label_separator: str | None = None,
    ignore_case: bool | None = None,
    sheet: str | None = None,
) -> Results:
    """Read predictions, counts or a confusion matrix from a CSV, TSV, text or xlsx file.

    The options are needed only where the file is ambiguous, and a ResultsError then asks for them.
    """
    if rows not in (None, "true", "predicted"):
        raise ResultsError(f'rows must be "true" or "predicted", not {rows!r}.')
    named = {k: str(v) for k, v in {"true": true, "predicted": predicted}.items() if v is not None}
    try:
        with open_sheet(Path(path).expanduser(), sheet) as opened:
            results = _read(opened, named, rows, label_separator, ignore_case)
    except OSError as error:
        raise ResultsError(f"The file cannot be opened: {error.strerror}.") from error
    results.how = (f"{Path(path).name}: {opened.description}.", *results.how)
    return results


def _read(
    sheet: Sheet,
    named: dict[str, str],
    rows: str | None,
    separator: str | None,
    ignore_case: bool | None,
) -> Results:
    if not sheet.head:
        raise ResultsError("The file is empty.")
    labels = Labels(ignore_case, sheet.delimiter)
    if not named and (layout := find_matrix(sheet, labels)):
        return read_matrix(sheet, layout, labels, rows)
    for number, cells in sheet.head:
        if not named and all(count_columns(cells).values()):
            return read_counts(sheet, number, _header(sheet, number, cells), labels)
        if all(_candidates(cells, named).values()):
            break
    else:
        _refuse_other_tables(sheet)
        if not named and (layout := find_bare_matrix(sheet)):
            return read_matrix(sheet, layout, labels, rows)
        number, cells = _likely_header(sheet)

    header = _header(sheet, number, cells)
    table = Table(sheet, number, header, *_two_columns(header, named))
    if separator:
        return read_label_sets(table, labels, separator)
    return read_labels(table, labels, may_be_lists=separator is None)


def _header(sheet: Sheet, number: int, cells: list[str]) -> list[str]:
    """The header, with a place for R's row names, which have no heading."""
    body = [row for n, row in sheet.head if n > number]
    if cells[0] == "#" and all(len(row) == len(cells) - 1 for row in body):
        return cells[1:]  # NumPy writes its header as a comment
    has_row_names = (
        bool(body)
        and all(len(row) == len(cells) + 1 for row in body)
        and len({row[0] for row in body}) == len(body)
        and (sheet.delimiter in (" ", "\t") or all(is_number(row[0]) for row in body))
    )
    return ["", *cells] if has_row_names else cells


def _likely_header(sheet: Sheet) -> Row:
    usual = Counter(len(cells) for _, cells in sheet.head).most_common(1)[0][0]
    wide = [row for row in sheet.head if len(row[1]) >= max(usual - 1, 2)]
    if not wide:
        raise ResultsError(
            "The file has one column. It needs a true and a predicted label in each row, "
            "or TP, FP and FN columns, or a confusion matrix."
        )
    return wide[0]


def _candidates(header: list[str], named: dict[str, str]) -> dict[str, list[int]]:
    found = label_columns(header)
    for side, name in named.items():
        exact = [i for i, cell in enumerate(header) if cell == name.strip()]
        found[side] = exact or [
            i for i, c in enumerate(header) if c.lower() == name.strip().lower()
        ]
    for side, other in (("true", "predicted"), ("predicted", "true")):
        if side not in named and other in named:
            found[side] = [i for i in found[side] if i not in found[other]]
    return found


def _two_columns(header: list[str], named: dict[str, str]) -> tuple[int, int]:
    found = _candidates(header, named)
    true, predicted = found["true"], found["predicted"]
    if len(true) == len(predicted) == 1 and true != predicted:
        return true[0], predicted[0]
    absent = [name for side, name in named.items() if not found[side]]
    if absent:
        cause = f"There is no column {absent[0]!r}."
    elif len(named) == 2:
        cause = "The truth and the predictions need two columns, each with a name of its own."
    else:
        cause = "It is not clear which column holds the truth, and which the predictions."
    if len(set(header)) < len(header):
        cause += " If the first row is an item, add a header row above it."
    columns = {name: name for name in header if name}
    raise ResultsError(
        f"{cause} The columns are {', '.join(map(repr, columns)):.1000}.",
        "Name the two with true= and predicted=.",
        true=columns,
        predicted=columns,
    )


def _refuse_other_tables(sheet: Sheet) -> None:
    seen = {word for _, cells in sheet.head for cell in cells for word in words(cell)}
    if all(count_columns([cells[0] for _, cells in sheet.head]).values()):
        raise ResultsError("TP, FP and FN are rows here. Transpose the table, so they are columns.")
    if {"precision", "recall"} <= seen:
        raise ResultsError(
            "This is a classification report: it holds rounded scores, not counts. "
            "Save the predictions, the confusion matrix, or TP, FP and FN instead."
        )
