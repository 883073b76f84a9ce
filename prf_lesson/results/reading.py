"""The one path from a file to its results: load it, choose its shape, check it and count."""

from collections.abc import Iterable, Mapping
from itertools import islice

from . import axes, counts_table, item_table, matrix_table
from .errors import ResultsError, quoted
from .headings import COUNTS, named, names_counts, names_labels
from .load import OLD_ENCODINGS, Source, load
from .options import KINDS, Options, checked
from .results import MOST_IN_A_MATRIX, Results
from .table import Table, refuse_ragged, refuse_report, table_on

SHAPES = {"a row for each item": "predictions", "a confusion matrix": "matrix", "counts": "counts"}
FOR_ITEMS = ("true", "predicted", "count", "label_separator", "tags")


def read_results(
    path: Source,
    true: str | int | None = None,
    predicted: str | int | None = None,
    rows: str | None = None,
    label_separator: str | None = None,
    ignore_case: bool | None = None,
    sheet: str | None = None,
    *,
    count: str | int | None = None,
    only: tuple[object, ...] | Mapping[str, object] | None = None,
    leave_out: Iterable[object] | None = None,
    tags: str | None = None,
    as_written: bool | None = None,
    shape: str | None = None,
    header: int | None = None,
    last_row: int | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Results:
    """Read one plain table of predictions or counts, or a confusion matrix, as a Tally.

    Start with only the path. Where an option is needed, a ResultsError asks for it.
    The result's `.how` says how the file was read. docs/files.md has the details.

    path             A CSV, Excel, JSON or Markdown file, or a DataFrame.
    true, predicted  The two columns of classes: each a name, or a number from 1.
    rows             What the rows of a confusion matrix are: "true" or "predicted".
    label_separator  What stands between several labels in a cell, such as ";".
    ignore_case      Whether labels such as "Red fox" and "red_fox" are one class.
    sheet            The name of a workbook's sheet.
    count            The column that says how many items a row stands for.
    only             Only the rows with this value in this column, as in ("set", "test").
    leave_out        Classes that get no score, as in ["O"].
    tags             How to score tags such as B-PER: "entities" or "words".
    as_written       True says that what the reader has doubts about is no mistake.
    shape            What the table is: "predictions", "matrix" or "counts".
    header           The number of the row of headings, from 1. False if there is none.
    last_row         The number of the last row to read.
    delimiter        The character between cells, such as ";".
    encoding         The encoding of a text file, such as "utf-8".

    >>> import pandas as pd
    >>> frame = pd.DataFrame({"animal": ["rat", "bat"] * 2, "answer": ["rat"] * 3 + ["bat"]})
    >>> read_results(frame, true="animal", predicted="answer")["rat"]
    Counts(tp=2, fp=1, fn=0)
    """
    arguments = locals()
    options = checked({option: arguments[option] for option in KINDS})
    return score(open_table(path, options), options)


def open_table(source: Source, options: Options) -> Table:
    try:
        return table_on(load(source, options), options)
    except UnicodeError as error:
        raise ResultsError(
            f"The file cannot be read as {getattr(error, 'encoding', options.encoding)} text. "
            "Save it as CSV in UTF-8, or give the encoding that it has."
        ) from None


def score(table: Table, options: Options) -> Results:
    table = filtered(table, options)
    shape = options.shape or _shape(table, options)
    refuse_ragged(table)
    reader = {"predictions": item_table, "matrix": matrix_table, "counts": counts_table}[shape]
    results: Results = reader.read(table, options)
    idle = {"predictions": ["rows"], "matrix": [*FOR_ITEMS], "counts": [*FOR_ITEMS, "rows"]}[shape]
    explain(results, table, options, idle)
    return results


def filtered(table: Table, options: Options) -> Table:
    for name, value in (options.only or {}).items():
        column = table.find(name)
        table = table if value is None else table.only(column, value)
    return table


def _shape(table: Table, options: Options) -> str:
    if options.true or options.predicted:
        return "predictions"
    may_be_a_matrix = len(table.cells) <= MOST_IN_A_MATRIX
    first_column = list(table.text(table.columns[0]).unique()) if may_be_a_matrix else []
    headings = [name for name in table.columns if name not in first_column]  # True may be a class
    has_hits = bool(named(COUNTS["TP"], headings))
    if names_labels(headings) and has_hits:
        answers = {words: shape for words, shape in SHAPES.items() if shape != "matrix"}
        raise ResultsError("The headings fit both predictions and counts.", shape=answers)
    if names_labels(headings):
        return "predictions"
    if has_hits or names_counts(first_column):
        return "counts"
    if axes.shares_names(table):
        return "matrix"
    for names in [first_column, *islice(table.sheet.top.values(), 10)]:
        refuse_report(names)
    item_table.refuse_a_pair_for_each_label(table)
    return "matrix" if axes.is_square(table) else "predictions"


def explain(results: Results, table: Table, options: Options, idle: list[str]) -> None:
    """Complete `how` with what is the same for every shape."""
    filters = {table.find(name): "filter" for name in options.only or {}}
    results.roles = filters | results.roles
    lines = [f"The source is {table.sheet.kind}.", *results.how, *table.notes]
    if unused := [column for column in table.columns if column not in results.roles]:
        lines.append(f"Columns not used: {quoted(unused)}.")
    if idle := [option for option in idle if getattr(options, option) is not None]:
        lines.append(f"Options that do not apply to this table: {', '.join(idle)}.")
    accented = [name for name in map(str, results) if not name.isascii()]
    if accented and not options.encoding and table.sheet.encoding in OLD_ENCODINGS:
        results.remarks += (
            f"The encoding is a guess. If {accented[0]!r} is misspelt, give the right encoding.",
        )
    results.how = (*lines, *results.remarks)
