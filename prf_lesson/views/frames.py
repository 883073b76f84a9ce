"""One tally, or several, as a pandas table, as CSV and as LaTeX."""

import re
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import groupby
from math import nan
from typing import Any, ClassVar

import pandas as pd

from ..scores import AVERAGES, SCORE_NAMES, Tally, points
from ..scores.tally import named_tallies
from .explanations import listed, on_strays, table_notes
from .markup import render, without_mathjax

COUNT_COLUMNS = ["TP", "FP", "FN"]
SCORE_COLUMNS = [f"{name} %" for name in SCORE_NAMES.values()]
FORMULA = re.compile(r"(?![-+]\d+$)\s*[-+=@]")
RULE = r"\hline"
LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[*`"}  # else read with the line break or the sign before
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "\n": " "}
)


class ScoreTable(pd.DataFrame):
    """A DataFrame of numbers that shows NaN as "undefined", with its notes underneath."""

    _metadata: ClassVar[list[str]] = ["notes", "averages"]
    corner: ClassVar[str] = "class"  # the heading of the first column in a CSV file
    notes: list[str]
    averages: int  # how many of the last rows

    def as_text(self) -> pd.DataFrame:
        def cell(column: str, value: float) -> str:
            if str(column).endswith(tuple(SCORE_COLUMNS)):
                return "undefined" if pd.isna(value) else f"{value:.2f}"
            return "" if pd.isna(value) else str(value)

        return pd.DataFrame({c: [cell(c, v) for v in self[c]] for c in self.columns}, self.index)

    def as_csv(self) -> bytes:
        """For a spreadsheet. A label that would run as a formula gets an apostrophe."""
        text = self.as_text().rename(lambda n: f"'{n}" if FORMULA.match(str(n)) else n)
        return text.to_csv(index_label=self.corner).encode("utf-8-sig")

    def to_latex(self, buf: Any = None, **options: Any) -> Any:
        """A tabular that needs no package. With arguments, pandas writes it, for booktabs."""
        if buf or options:
            return self.as_text().to_latex(buf, **{"escape": True, **options})
        return latex_table([["", *self.columns], *self.as_text().itertuples()], self.averages)

    def _repr_html_(self) -> str:
        return without_mathjax(
            render("frames", "score_table", self, [*self.as_text().itertuples()])
        )

    def __repr__(self) -> str:
        return "\n".join([self.as_text().to_string(max_rows=60), *self.notes])


class RowsTable(ScoreTable):
    """A row for each of several tallies, with columns such as "macro F1 %"."""

    corner = "name"

    def to_latex(self, buf: Any = None, **options: Any) -> Any:
        """A tabular that needs no package. With arguments, pandas writes it, for booktabs."""
        if buf or options:
            return super().to_latex(buf, **options)
        averages, scores = self._headings()
        rows = [["", *scores], *self.as_text().itertuples()]
        return latex_table(rows, spans=[("", 1), *averages])

    def _repr_html_(self) -> str:
        rows = list(self.as_text().itertuples())
        return without_mathjax(render("frames", "rows_table", *self._headings(), rows, self.notes))

    def _headings(self) -> tuple[list[tuple[str, int]], list[str]]:
        """The upper headings, each with the number of columns under it, and the lower ones."""
        parts = [str(column).partition(" ") for column in self.columns]
        runs = groupby(average for average, _, _ in parts)
        return [(average, len(list(run))) for average, run in runs], [score for *_, score in parts]


def table(
    tally: Tally | Mapping[Any, Tally], weighted: bool = True, items: Tally | None = None
) -> ScoreTable:
    """Each group's counts and scores, then the averages, as a DataFrame. Scores are percentages.

    tally     A Tally. Or {name: tally}, for one row of averages for each model, fold or seed.
              As in `compare`, a label with no real case is then no class, unless the tally
              was made with `labels=`.
    weighted  False leaves out the weighted average.
    items     A tally with a group for each item. It adds a row for the per-item average.

    >>> sets = Tally({"set 1": (12, 9, 3), "set 2": (50, 23, 9)})
    >>> table(sets, weighted=False)["precision %"].to_dict()
    {'set 1': 57.14, 'set 2': 68.49, 'micro': 65.96, 'macro': 62.82}
    """
    averages = [name for name in AVERAGES if weighted or name != "weighted"]
    if isinstance(tally, Tally):
        return _table_of_groups(tally, averages, items)
    if items is not None:
        raise ValueError("items= goes with one tally, not with {name: tally}")
    return _table_of_tallies(named_tallies(tally), averages)


def _table_of_groups(tally: Tally, names: list[str], items: Tally | None) -> ScoreTable:
    averages = {name: tally.average(name) for name in names}
    if items:
        averages["per-item"] = items.macro()
    rows = [[*c, *(_number(c.score(s)) for s in SCORE_NAMES)] for c in tally.values()]
    for name, average in averages.items():
        counts = tally.pooled if name == "micro" else [pd.NA] * len(COUNT_COLUMNS)
        rows.append([*counts, *(_number(average.shown(s)) for s in SCORE_NAMES)])
    frame = pd.DataFrame(rows, [*tally, *averages], [*COUNT_COLUMNS, *SCORE_COLUMNS])
    result = ScoreTable(frame.astype(dict.fromkeys(COUNT_COLUMNS, "Int64")))
    result.notes = table_notes(tally)
    result.averages = len(averages)
    return result


def _table_of_tallies(tallies: dict[Hashable, Tally], averages: list[str]) -> RowsTable:
    columns = {}
    for average in averages:
        rows = [tally.for_comparing(average).average(average) for tally in tallies.values()]
        for score, heading in zip(SCORE_NAMES, SCORE_COLUMNS, strict=True):
            columns[f"{average} {heading}"] = [_number(row.shown(score)) for row in rows]
    result = RowsTable(columns, pd.Index(list(tallies), tupleize_cols=False))
    result.notes = _notes_on_rows(tallies)
    result.averages = 0
    return result


def _notes_on_rows(tallies: dict[Hashable, Tally]) -> list[str]:
    notes = ["Macro F1 here is the mean of the F1s."]
    notes += [on_strays(name, tally, "f1") for name, tally in tallies.items() if tally.strays]
    for_macro = {name: tally.for_comparing("macro") for name, tally in tallies.items()}
    if len({frozenset(tally) for tally in for_macro.values()}) > 1:
        sizes = [f"{len(tally):,} for {name}" for name, tally in for_macro.items()]
        notes.append(f"The rows do not have the same classes. Macro is over {listed(sizes)}.")
    if undefined := [name for name, tally in for_macro.items() if _has_undefined(tally)]:
        notes.append(
            f"For {listed(undefined)}, some class has a score of 0/0. "
            "It has no weight in micro, and the other averages count it as 0."
        )
    return notes


def _has_undefined(tally: Tally) -> bool:
    return any(counts.precision is None or counts.recall is None for counts in tally.values())


def _number(score: Fraction | None) -> float:
    return nan if score is None else float(points(score))


def latex_table(
    rows: Iterable[Iterable[object]], footer: int = 0, spans: Iterable[tuple[str, int]] = ()
) -> str:
    """A tabular of text: a header, a body, and `footer` last rows that a rule sets apart.

    `spans` are headings above the header, each with the number of columns under it.
    """
    cells = [[str(cell).translate(LATEX) for cell in row] for row in rows]
    header, *body = [" & ".join(row) + r" \\" for row in cells]
    if footer:
        body.insert(-footer, RULE)
    upper = [rf"\multicolumn{{{width}}}{{c}}{{{text.translate(LATEX)}}}" for text, width in spans]
    above = [" & ".join(upper) + r" \\"] if upper else []
    columns = "l".ljust(len(cells[0]), "r")
    lines = [RULE, *above, header, RULE, *body, RULE]
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}", ""])
