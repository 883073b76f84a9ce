"""What an explorer shows of a tally: the balance, the reason, the formulas and the table."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import islice

from markupsafe import Markup

from ..scores import SCORE_NAMES, Counts, Tally
from .balance import balance, shown_average
from .explanations import table_notes, why_they_differ
from .markup import KEYS, render

MOST_TERMS = 12
MOST_ROWS = 500


def overview(tally: Tally, score: str, weighted: bool, still: bool = False) -> Markup:
    averages = ("micro", "macro", "weighted") if weighted else ("micro", "macro")
    values = {a: {s: shown_average(tally, a, s) for s in SCORE_NAMES} for a in averages}
    rows = [
        _row(index if len(tally) <= len(KEYS) else None, str(name), counts)
        for index, (name, counts) in enumerate(islice(tally.items(), MOST_ROWS))
    ]
    return Markup().join(
        [
            balance(tally, score, averages, still),
            render("averages", "reason", why_they_differ(tally, score)),
            render("averages", "formulas", tally, score, values, len(tally) <= MOST_TERMS),
            render(
                "averages",
                "table",
                rows,
                len(tally),
                len(KEYS),
                tally.pooled,
                values,
                table_notes(tally),
            ),
        ]
    )


@lru_cache(maxsize=256)  # a drag changes one row
def _row(index: int | None, name: str, counts: Counts) -> Markup:
    return render("averages", "row", index, name, counts)


def counts_table(tally: Tally) -> Markup:
    return render("averages", "counts", tally)


def matrix_table(matrix: Sequence[Sequence[int]], names: Sequence[Hashable]) -> Markup:
    return render("averages", "matrix", matrix, names)


def class_line(tally: Tally, name: Hashable) -> Markup:
    """One class's counts in words, and the accuracy."""
    return render("averages", "class_line", name, tally[name], tally.pooled)
