"""A row for each group, with its TP, FP and FN."""

from ..scores import Counts, Tally
from .cells import Labels, as_count, is_number
from .headings import NAMES, SCORES, TOTALS, count_columns, may_be_total, squashed
from .outcome import Results, ResultsError
from .sheet import Sheet


def read_counts(sheet: Sheet, header_row: int, header: list[str], labels: Labels) -> Results:
    found = count_columns(header)
    if twice := [name.upper() for name, columns in found.items() if len(columns) > 1]:
        raise ResultsError(f"Row {header_row} has several {twice[0]} columns. Keep one.")
    columns = [found[name][0] for name in ("tp", "fp", "fn")]
    named = _name_column(sheet, header_row, header, columns)
    source = "numbered in order" if named is None else f"named in column {named + 1}"
    how = [f"Counts of TP, FP and FN, with the groups {source}.", *sheet.above(header_row)]

    groups: dict[str, Counts] = {}
    rows: dict[str, int] = {}
    for row, cells in sheet.filled(after=header_row):
        if len(cells) > len(header):
            raise ResultsError(
                f"Row {row} has {len(cells)} cells, but the header has {len(header)}."
            )
        cells += [""] * (len(header) - len(cells))
        name = str(len(groups) + 1) if named is None else cells[named]
        if _is_summary(name, [cells[i] for i in columns]):
            how.append(f"Row {row}, {name!r}, sums up the others and is not a group.")
            continue
        name = labels.add(name, row)
        if name in groups and not name:
            raise ResultsError(f"Row {rows[name]} has counts but a missing name.")
        if name in groups:
            raise ResultsError(f"Rows {rows[name]} and {row} both name the group {name!r}.")
        groups[name] = Counts(*(as_count(cells[i], row, sheet.delimiter) for i in columns))
        rows[name] = row
    if not groups:
        raise ResultsError("There are no rows under the header.")

    for name in _totals(groups, rows):
        del groups[name]
        how.append(f"Row {rows[name]}, {name!r}, is a total and not a group.")
    if "" in groups:
        raise ResultsError(f"Row {rows['']} has counts but a missing name.")
    *others, last = groups
    if len(others) > 2 and Tally(groups).without(last).pooled == groups[last]:
        raise ResultsError(
            f"Row {rows[last]} is the exact sum of the rows above it. Remove it if it is a total, "
            "or move it up if it is a group."
        )
    return Results(groups, how)


def _is_summary(name: str, counts: list[str]) -> bool:
    """A row such as "macro avg". One called "average" with whole counts may well be a class."""
    key = squashed(name)
    if key == "mean" or key.startswith(("macroav", "weightedav")):
        return True
    if key in SCORES:
        return not all(count.removesuffix(".0").isdigit() for count in counts)
    return bool(key) and may_be_total(name) and not any(counts)


def _name_column(sheet: Sheet, header_row: int, header: list[str], used: list[int]) -> int | None:
    """A column called something like "class", else one of text, else the first."""
    body = [cells for row, cells in sheet.head if row > header_row]

    def merit(column: int) -> tuple[bool, bool, bool]:
        values = [cells[column] for cells in body if column < len(cells)]
        is_text = 2 * sum(map(is_number, values)) < len(values)
        return len(set(values)) == len(values), squashed(header[column]) in NAMES, is_text

    others = [
        i
        for i, name in enumerate(header)
        if i not in used and squashed(name) not in SCORES | {"tn", "truenegatives"}
    ]
    likely = [i for i in others if i == 0 or any(merit(i)[1:])]
    return max(likely, key=lambda i: (any(merit(i)[1:]), *merit(i)), default=None)


def _totals(groups: dict[str, Counts], rows: dict[str, int]) -> list[str]:
    """The rows that are named like a total and add up like one. "ALL" may also be a class."""
    suspects = [n for n in groups if may_be_total(n)]
    sure = [name for name in suspects if squashed(name) in TOTALS]
    for left_out in (suspects, sure, suspects[-1:]):
        if rest := {name: counts for name, counts in groups.items() if name not in left_out}:
            pooled = Tally(rest).pooled
            is_evidence = len(rest) > 1 or left_out == sure  # two classes may just score alike
            if left_out and is_evidence and all(groups[name] == pooled for name in left_out):
                return left_out
    if len(groups) == 1 or not sure:
        return []
    raise ResultsError(
        f"Row {rows[sure[0]]} is called {sure[0]!r}, but is not the sum of the other rows. "
        "Mend it, remove it, or rename it if it is a group."
    )
