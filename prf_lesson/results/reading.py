"""The one path from a file to its results: load it, choose its shape, check it and count."""

from collections.abc import Iterable
from itertools import islice

from . import axes, counts_table, item_table, matrix_table
from .errors import ResultsError, quoted
from .headings import COUNTS, named, names_counts, names_labels, squashed
from .load import OLD_ENCODINGS, Source, load
from .options import Options, checked
from .results import Results
from .table import Table, refuse_ragged, table_on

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
    **more: object,
) -> Results:
    """Read one plain table of predictions or counts, or a confusion matrix: a file or a DataFrame.

    An option that you give is obeyed. Where one is needed, a ResultsError asks for it.
    The result's `.how` says how the file was read. docs/files.md lists all the options.
    """
    given = {"true": true, "predicted": predicted, "rows": rows, "sheet": sheet}
    given |= {"label_separator": label_separator, "ignore_case": ignore_case}
    options = checked({**given, **more})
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
    first_column = list(table.text(table.columns[0], first=10))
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
        _refuse_report(names)
    item_table.refuse_a_pair_for_each_label(table)
    return "matrix" if axes.is_square(table) else "predictions"


def _refuse_report(names: Iterable[str]) -> None:
    if {"precision", "recall"} <= {squashed(name) for name in names}:
        raise ResultsError(
            "This is a classification report. It has scores, and not the counts that they came "
            "from. Save the true and the predicted class of each item, or the confusion matrix."
        )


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
