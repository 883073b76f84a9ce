"""The truth and several models' labels, item by item, for comparing the models."""

import pandas as pd

from . import checks
from .errors import Answers, ResultsError
from .item_table import items_in, scored
from .labels import first_rows, relabelled, spellings
from .load import Source
from .options import Options, checked
from .reading import explain, filtered, open_table
from .table import refuse_ragged

MOST_COUNTED_ITEMS = 10_000_000  # a count column is spelt out, with a label for each item
ONE_LABEL: dict[str, Answers] = {  # the only answers to these questions that compare can use
    "label_separator": {"each cell is one class": ""},
    "tags": {"score each word's tag": "words"},
}


class Columns(list[list[str]]):
    """Lists of equal length. `how` tells how the file was read."""

    how: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # the lines of `how` that point to a likely mistake


def read_columns(
    path: Source,
    true: str | int,
    *models: str | int,
    groups: str | int | None = None,
    **more: object,
) -> Columns:
    """Named columns of a file as lists of labels: the truth, then each model's.

    The file is read as by `read_results`, with the same options. With `groups="plot"`, that
    column comes last, with a value for each of the same items.

    `leave_out=["N/A", ""]` says that these predictions mean "no answer". Their items stay in the
    lists, so that `compare` counts them as wrong. An empty prediction is returned as "(empty)".
    """
    try:
        return _read(path, true, models, groups, checked(more))
    except ResultsError as error:
        questions = error.questions | {o: ONE_LABEL[o] for o in ONE_LABEL if o in error.questions}
        raise ResultsError(error.cause, **questions) from None


def _read(
    path: Source, true: object, models: tuple[object, ...], groups: object, options: Options
) -> Columns:
    _refuse_what_cannot_be_compared(options, models)
    table = filtered(open_table(path, options), options)
    refuse_ragged(table)
    names = [table.find(str(name)) for name in (true, *models)]
    group_column = "" if groups is None else table.find(str(groups))
    items = items_in(table, options, names, group_column)
    if items.are_sets:
        raise ResultsError("To compare models, each row needs one label in each cell.")
    if items.times.sum() > MOST_COUNTED_ITEMS:
        raise ResultsError(
            f"The rows add up to {items.times.sum():,} items. The limit is {MOST_COUNTED_ITEMS:,}."
        )
    for name in filter(None, items.sides[0].cat.categories.intersection(list(options.leave_out))):
        raise ResultsError(
            f"{name!r} is a true class, and every item is compared. Remove it from leave_out=, "
            'and give compare the classes that should be scored, as in labels=["cat", "dog"].'
        )
    sides = [relabelled(side, lambda label: label or "(empty)") for side in items.sides]
    doubts: list[str] = []
    if group_column:
        items.roles.setdefault(group_column, "group")
        sides.append(_groups(table.text(group_column), options))
        doubts += checks.signs_for_missing(sides[-1], sides[-1], Options()).values()
    results = scored(table, options, items, doubts)
    explain(results, table, options, idle=["rows"])
    columns = Columns(side.to_numpy().repeat(items.times).tolist() for side in sides)
    columns.how, columns.remarks = results.how, results.remarks
    return columns


def _refuse_what_cannot_be_compared(options: Options, models: tuple[object, ...]) -> None:
    if options.predicted is not None:
        raise TypeError("read_columns has no option 'predicted'. Name the models after the truth.")
    if not models:
        raise ResultsError("Name the column of true classes, and then at least one model's column.")
    if options.shape not in (None, "predictions") or options.tags == "entities":
        raise ResultsError("To compare models, each row needs one label in each cell.")


def _groups(column: pd.Series, options: Options) -> pd.Series:
    checks.refuse_gaps(column)
    checks.refuse_error_values(column)
    return relabelled(column, spellings(first_rows([column]), options.ignore_case).get)
