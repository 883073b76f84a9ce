"""A confusion matrix as pandas, R, NumPy or a spreadsheet saves it."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from ..scores import Counts
from .cells import Labels, as_count, is_number
from .headings import SCORES, TOTALS, is_known_header, may_be_total, role, squashed
from .outcome import Results, ResultsError
from .sheet import HEAD_ROWS, Row, Sheet

OTHER = {"true": "predicted", "predicted": "true"}
PREFIX = re.compile(r"([A-Za-z]+)[\s_:.=]+(.+)")  # as in "pred_cat" and "Actual: cat"


@dataclass
class Layout:
    header_row: int  # 0 if there is none
    body_after: int
    first: int  # the first column of numbers; the row names stand just before it
    columns: list[str]
    rows_are: str | None  # what the file itself says


def find_matrix(sheet: Sheet, labels: Labels) -> Layout | None:
    """A header over a block of numbers whose rows are named like its columns."""
    head = sheet.head
    for at in range(len(head) - 1):
        if layout := _under(head, at, labels, is_printout=sheet.delimiter == " "):
            return layout
        if is_known_header(head[at][1]) or all(map(is_number, head[at][1])):
            break  # what follows is data, however much a row of it looks like a header
    return None


def find_bare_matrix(sheet: Sheet) -> Layout | None:
    """A square of numbers whose rows have no names."""
    head = sheet.head
    block = [(row, cells) for row, cells in head if all(map(is_number, cells))]
    width = len(block[0][1]) if block else 0
    if width < 2 or block != head[-len(block) :] or any(len(cells) != width for _, cells in block):
        return None
    above = [row for row in head[: -len(block)][-1:] if len(row[1]) == width]
    height = sum(1 for _ in islice(sheet.filled(after=block[0][0] - 1), width + 2))
    if height == width + 1 and block[0][1] == [str(k) for k in range(width)]:
        above, height = block[:1], width
    if height != width:
        return None
    if above:
        return Layout(above[0][0], above[0][0], 0, above[0][1], None)
    names = [str(k) for k in range(width)]
    if width > 2 and all(_ends_in_its_sum(cells) for _, cells in block):
        names[-1] = "total"
    return Layout(0, block[0][0] - 1, 0, names, None)


def _ends_in_its_sum(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and sum(map(int, cells[:-1])) == int(cells[-1])


def _under(head: list[Row], at: int, labels: Labels, is_printout: bool) -> Layout | None:
    (header_row, header), body = head[at], head[at + 1 :]
    if len(header) < 2 or (all(map(is_number, header)) and len(header) >= len(body[0][1])):
        return None
    body_after, row_axis = header_row, ""
    if len(body[0][1]) == 1 and len(body) > 1 and body[0][1][0] not in header[1:]:
        body_after, row_axis = body[0][0], body[0][1][0]  # pandas gives the row axis its own line
        body = body[1:]

    # A spreadsheet may have the row axis's name in a column of its own, left of the row names.
    seconds = [cells[1] for _, cells in body if len(cells) > 1 and cells[1]]
    is_text = 2 * sum(map(is_number, seconds)) < len(seconds)
    first = 2 if is_text or not all(cells[0] for _, cells in body) else 1
    width = max(len(cells) for _, cells in body)
    if width == len(header) + 1 and first == 1 and header[0]:
        header = ["", *header]  # R writes no corner cell
    columns, column_axis = _without_prefix(header[first:])
    names, named_axis = _without_prefix(
        [cells[first - 1] for _, cells in body if len(cells) >= first]
    )
    columns = _as_before_r(columns, names)
    down = {labels.clean(name).casefold() for name in names} - {""}
    across = {labels.clean(name).casefold() for name in columns} - {""}
    numbers = [cell for _, cells in body for cell in cells[first:] if cell]
    if (
        not down & across
        or len(down) < len(names) - 1
        or (len(head) < HEAD_ROWS and 2 * len(down & across) < min(len(down), len(across)))
        or 2 * sum(map(is_number, numbers)) <= len(numbers)
    ):
        return None

    corner = header[first - 1] or header[0]
    over = [cell for _, cells in head[at - 1 : at] for cell in cells if cell] if at else []
    beside = [cells[0] for _, cells in body if cells[0]] if first == 2 else []
    halves = re.split(r"[\\/↓]| vs\.? ", corner)
    says_rows = [named_axis, role(row_axis), *map(role, beside)]
    names_columns = bool(row_axis) or (len(halves) == 1 and "→" in corner)
    says_rows.append(None if names_columns else role(halves[0]))
    says_columns = [column_axis, role(corner) if names_columns else None, *map(role, halves[1:2])]
    # A word above the columns names their axis. In the first cell it may be only a title.
    if 0 < len(set(over)) <= 2 and (is_printout or len(head[at - 1][1]) > 1):
        says_columns.append(role(over[-1]))
    claims = {*filter(None, says_rows), *(OTHER[axis] for axis in says_columns if axis)}
    return Layout(
        header_row, body_after, first, columns, claims.pop() if len(claims) == 1 else None
    )


def _as_before_r(columns: list[str], rows: list[str]) -> list[str]:
    """R turns the column "big cat" into "big.cat", and "1" into "X1" or "V1"."""
    dotted = {re.sub(r"\W", ".", name): name for name in rows}
    original = {prefix + key: name for key, name in dotted.items() for prefix in ("", "X", "V")}
    return [name if name in rows else original.get(name, name) for name in columns]


def _without_prefix(names: list[str]) -> tuple[list[str], str | None]:
    """Names such as "pred_cat" as "cat", and the axis that their prefix names."""
    matches = {n: PREFIX.fullmatch(n) for n in names if not may_be_total(n)}
    roles = {role(match[1]) if match else None for match in matches.values()}
    if len(roles) != 1 or None in roles:
        return names, None
    return [m[2] if (m := matches.get(name)) else name for name in names], roles.pop()


def read_matrix(sheet: Sheet, layout: Layout, labels: Labels, rows_are: str | None) -> Results:
    first, how = layout.first, sheet.above(layout.header_row or layout.body_after + 1)
    body_names = [c[first - 1] for _, c in sheet.head if first and len(c) >= first]
    columns = {
        first + offset: labels.add(name, layout.header_row)
        for offset, name in enumerate(layout.columns)
        if squashed(name) not in SCORES or name in body_names
    }
    if len(set(columns.values())) < len(columns):
        raise ResultsError(f"Row {layout.header_row} names a class twice.")
    if len(columns) < len(layout.columns):
        how.append("Columns of scores beside the matrix are not used.")

    has_prefix = _without_prefix(
        [c[first - 1] for n, c in sheet.head if n > layout.body_after and len(c) >= first > 0]
    )[1]
    cells: dict[str, dict[str, int]] = {}  # only those that are not 0
    for row, texts in sheet.filled(after=layout.body_after):
        if len(texts) > first + len(layout.columns) or len(texts) < first:
            raise ResultsError(f"Row {row} does not fit under the header of the matrix.")
        name = texts[first - 1] if first else layout.columns[len(cells) % len(layout.columns)]
        if squashed(name) in SCORES and name not in columns.values():
            how.append(f"Row {row}, {name!r}, holds scores and is not used.")
            continue
        name = labels.add(_without_prefix([name])[0][0] if has_prefix else name, row)
        if name in cells:
            raise ResultsError(f"Row {row} names the class {name!r} a second time.")
        if len(texts) == first and name not in columns.values():
            raise ResultsError(
                f"Row {row}, {name!r:.60}, has no counts. Remove it if it is a note."
            )
        cells[name] = {
            columns[i]: as_count(text, row, sheet.delimiter)
            for i, text in enumerate(texts)
            if i in columns and text not in ("", "0")
        }

    across = list(columns.values())
    if margins := _drop_margins(cells, across):
        how.append(f"Margins, which are not classes: {', '.join(map(repr, margins))}.")
    if "" in cells or "" in across:
        raise ResultsError("A row or a column of the matrix has a missing name.")
    lone_rows = {squashed(name): name for name in cells if name not in across}
    for name in across:
        if name not in cells and squashed(name) in lone_rows:
            twin = lone_rows[squashed(name)]
            raise ResultsError(f"The row {twin!r} and the column {name!r} need the same spelling.")
    rows = rows_are or layout.rows_are
    if rows is None:
        raise ResultsError(
            "This is a confusion matrix, but it does not say which axis is the truth. "
            "Swapping the axes swaps precision and recall.",
            'Pass rows="true" (as in scikit-learn) or rows="predicted" (as in R\'s caret).',
            rows={
                "the truth (as in scikit-learn)": "true",
                "the predictions (as in R's caret package)": "predicted",
            },
        )
    if all(abs(sum(row.values()) - 100) <= 1 for row in cells.values()):
        how.append("Every row adds up to about 100. The cells are read as counts, not percentages.")
    source = "as you said" if rows_are else "as the file says"
    return Results(
        _counts(cells, across, rows),
        [f"A confusion matrix whose rows are the {rows} classes, {source}.", *how],
    )


def _drop_margins(cells: dict[str, dict[str, int]], across: list[str]) -> list[str]:
    """Remove a row and a column that are named like totals and add up like them."""

    def adds_up(name: str) -> bool:
        rows = cells.values()
        as_column = all(2 * row.get(name, 0) == sum(row.values()) for row in rows)
        as_row = name in cells and all(
            2 * cells[name].get(c, 0) == sum(row.get(c, 0) for row in rows) for c in across
        )
        return (as_column or name not in across) and (as_row or name not in cells)

    dropped = [n for n in dict.fromkeys([*across, *cells]) if may_be_total(n) and adds_up(n)]
    across[:] = [name for name in across if name not in dropped]
    for name in dropped:
        cells.pop(name, None)
        for row in cells.values():
            row.pop(name, None)
    if wrong := [name for name in [*cells, *across] if squashed(name) in TOTALS]:
        raise ResultsError(
            f"The margin {wrong[0]!r} is not the sum of the other cells. "
            "Mend it, remove it, or rename it if it is a class."
        )
    return dropped


def _counts(cells: dict[str, dict[str, int]], across: list[str], rows: str) -> dict[str, Counts]:
    column_sums: Counter[str] = Counter()
    for row in cells.values():
        column_sums.update(row)
    groups = {}
    for name in dict.fromkeys([*cells, *across]):
        row = cells.get(name, {})
        tp = row.get(name, 0)
        in_row, in_column = sum(row.values()) - tp, column_sums[name] - tp
        groups[name] = Counts(tp, *((in_column, in_row) if rows == "true" else (in_row, in_column)))
    return groups
