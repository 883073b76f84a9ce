"""A tally as a pandas table, and as CSV."""

import re
from fractions import Fraction
from math import nan
from typing import ClassVar

import pandas as pd

from ..scores import SCORE_NAMES, Tally, points
from .balance import shown_average
from .explanations import table_notes
from .markup import as_typed, render

COUNT_COLUMNS = ["TP", "FP", "FN"]
SCORE_COLUMNS = [f"{name} %" for name in SCORE_NAMES.values()]


class ScoreTable(pd.DataFrame):
    """A DataFrame of numbers that shows NaN as "undefined", with its notes underneath."""

    _metadata: ClassVar[list[str]] = ["notes"]
    notes: list[str]

    def as_text(self) -> pd.DataFrame:
        def cell(column: str, value: float) -> str:
            if column in SCORE_COLUMNS:
                return "undefined" if pd.isna(value) else f"{value:.2f}"
            return "" if pd.isna(value) else str(value)

        return pd.DataFrame({c: [cell(c, v) for v in self[c]] for c in self.columns}, self.index)

    def _repr_html_(self) -> str:
        html = self.as_text().to_html(max_rows=60, border=0)
        return as_typed(html + str(render("parts", "notes", self.notes)))

    def __repr__(self) -> str:
        return "\n".join([self.as_text().to_string(max_rows=60), *self.notes])


def table(tally: Tally, weighted: bool = True) -> ScoreTable:
    """Each group's counts and scores, then the averages. Scores are percentages."""

    def number(score: Fraction | None) -> float:
        return nan if score is None else float(points(score))

    averages = ["micro", "macro", "weighted"] if weighted else ["micro", "macro"]
    rows = [[*c, *(number(c.score(s)) for s in SCORE_NAMES)] for c in tally.values()]
    for average in averages:
        counts = tally.pooled if average == "micro" else [pd.NA] * 3
        rows.append([*counts, *(number(shown_average(tally, average, s)) for s in SCORE_NAMES)])
    frame = pd.DataFrame(rows, [*tally, *averages], [*COUNT_COLUMNS, *SCORE_COLUMNS])
    result = ScoreTable(frame.astype(dict.fromkeys(COUNT_COLUMNS, "Int64")))
    result.notes = table_notes(tally)
    return result


def table_csv(tally: Tally) -> bytes:
    """The table for a spreadsheet. A label that would run as a formula gets an apostrophe."""
    text = table(tally).as_text()
    formula = re.compile(r"(?![-+]\d+$)\s*[-+=@]")
    text.index = pd.Index([f"'{n}" if formula.match(str(n)) else n for n in text.index])
    return text.to_csv(index_label="class").encode("utf-8-sig")
