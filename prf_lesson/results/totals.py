"""The rows and columns of counts that are totals or scores, and not classes."""

import pandas as pd

from .checks import leaving_out, settle
from .errors import ResultsError, quoted
from .headings import TOTAL, named
from .labels import as_count
from .options import Options


def totals_in(
    tables: list[pd.DataFrame], delimiter: str, scores: list[str], options: Options
) -> tuple[list[str], tuple[str, ...]]:
    """The rows that are named like a total and add up, and the remarks on the doubtful rows.

    A table has text by its rows' names. A matrix comes twice, once with its axes swapped.
    """
    totals, wrong, doubtful = [], [], list(scores)
    for table in tables:
        cells = table.drop(index=scores, columns=scores, errors="ignore")
        sure, faulty, possible = _rows_like_totals(cells, delimiter)
        totals += sure
        wrong += faulty
        doubtful += possible
    wrong = [name for name in dict.fromkeys(wrong) if name not in options.leave_out]
    settled = [*totals, *wrong, *options.leave_out]
    asked = [name for name in dict.fromkeys(doubtful) if name not in settled]
    question = leaving_out([*wrong, *asked], "these are not classes", options)
    if wrong:
        raise ResultsError(
            f"These look like totals, but have no name or do not add up: {quoted(wrong)}. "
            "Check the counts. If one of these is a class, give it another name in the file.",
            **question,
        )
    doubt = f"These may be totals or scores, and not classes: {quoted(asked)}."
    remarks = settle([doubt] if asked else [], options, **question)
    left_out = [name for name in [*doubtful, ""] if name in options.leave_out]
    return list(dict.fromkeys([*totals, *left_out])), remarks


def _rows_like_totals(cells: pd.DataFrame, delimiter: str) -> tuple[list[str], ...]:
    """The names of the rows that are totals, that are faulty totals, and that may be totals."""
    numbers = cells.map(as_count, delimiter=delimiter).astype(float)
    names = numbers.index
    has_text = (numbers.isna() & cells.ne("")).any()
    is_unknown = cells.eq("") | has_text  # the totals' corner is often left empty
    is_sum = 2 * numbers == numbers.sum()  # the sum of the other rows is half of the whole column

    is_named = names.isin(named(TOTAL, names))
    adds_up = (is_sum | is_unknown).all(axis="columns")
    is_largest = ((numbers == numbers.max()) | is_unknown).all(axis="columns")
    sums_found = (is_sum & (numbers > 0)).sum(axis="columns")

    is_total = is_named & adds_up & (sums_found > 0)
    is_faulty = (is_named & is_largest & ~adds_up) | (names == "")
    may_be_total = is_named | (adds_up & (sums_found > 1) & (len(names) > 2))
    return list(names[is_total]), list(names[is_faulty]), list(names[may_be_total])
