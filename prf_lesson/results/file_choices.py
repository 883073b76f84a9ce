"""A list for each option of the reader. Only the learner, or a new file, changes a choice."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from ..views.markup import render
from .checks import AS_WRITTEN, SEPARATORS
from .errors import Answers, quoted
from .item_table import TAGS
from .labels import ALIKE
from .matrix_table import ROWS
from .reading import SHAPES
from .table import Table
from .text import DELIMITERS

ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western": "cp1252",
    "Central European": "cp1250",
    "Turkish": "cp1254",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Japanese": "cp932",
    "Chinese": "gb18030",
    "Korean": "cp949",
}
FOR_ANY_FILE: dict[str, Answers] = {  # the empty ones are filled from the table and its questions
    "true": {},
    "predicted": {},
    "only": {},
    "sheet": {},
    "encoding": ENCODINGS,
    "delimiter": DELIMITERS,
    "header": {"missing": False} | {f"row {row}": row for row in range(1, 21)},
    "last_row": {},
    "shape": SHAPES,
    "rows": ROWS,
    "count": {"one item": ""},
    "label_separator": {f"{name} separate labels": mark for name, mark in SEPARATORS.items()}
    | {"each cell is one class": ""},
    "tags": TAGS,
    "ignore_case": ALIKE,
    "leave_out": {},
    "as_written": AS_WRITTEN,
}
MOST_VALUES = 50  # in a column that is offered as a filter


class FileChoices(w.VBox):
    """All the lists are folded. One that was asked about is also shown above the fold."""

    def __init__(self, changed: Callable[..., None]) -> None:
        self._changed = changed
        self._is_drawing = False  # True while the page, and not the learner, changes the lists
        self._offered: dict[str, Answers] = {}  # by the questions about this file, so far
        self.lists = {
            option: w.Dropdown(description=render("own_results", "title", option))
            for option in FOR_ANY_FILE
        }
        for control in self.lists.values():
            control.observe(self._chosen, "value")
        self.asked = w.VBox(_dom_classes=["prf-asked"])
        self.more = w.Accordion([w.VBox([*self.lists.values()])], titles=["Choices about the file"])
        self.more.add_class("prf-more")
        super().__init__([self.asked, self.more])

    @property
    def options(self) -> dict[str, Any]:
        return {option: control.value for option, control in self.lists.items()}

    def clear(self) -> None:
        self._is_drawing = True
        self._offered = {}
        for control in self.lists.values():
            control.value = None
        self._is_drawing = False

    def show(self, table: Table | None, questions: Mapping[str, Answers]) -> None:
        """An answered question keeps its list, so the focus stays and the answer can change."""
        for option, answers in questions.items():
            self._offered[option] = {**self._offered.get(option, {}), **_in_words(option, answers)}
        of_table = self._answers_in(table, has_filters="only" not in questions) if table else {}
        self._is_drawing = True
        for option, control in self.lists.items():
            offered = self._offered.get(option, {})
            answers = {**offered, **FOR_ANY_FILE[option], **of_table.get(option, {})}
            _offer(control, "(not chosen)" if offered else "automatic", answers)
            (control.add_class if option in questions else control.remove_class)("prf-needs-answer")
        self._is_drawing = False
        self.asked.children = [self.lists[option] for option in self._offered]

    def _answers_in(self, table: Table, has_filters: bool) -> dict[str, Answers]:
        """Any column may hold classes or counts. A filter is added to those that are chosen."""
        columns = {column: column for column in table.columns}
        counts = {f"as many items as {column} says": column for column in columns}
        chosen = self.options["only"] or {}
        filters = [chosen] if chosen else []
        for column in columns if has_filters else ():
            if 1 < table.cells[column].nunique() <= MOST_VALUES:
                filters += [{**chosen, column: value} for value in table.text(column).unique()]
        only = {_filter_in_words(each): each for each in filters}
        return {"true": columns, "predicted": columns, "count": counts, "only": only}

    def _chosen(self, _: object) -> None:
        if not self._is_drawing:
            self._changed()


def _in_words(option: str, answers: Mapping[str, Any]) -> Answers:
    """An answer in a list must say all that it does, because the question is gone by then."""
    answers = {words: value for words, value in answers.items() if value is not None}
    if option == "leave_out":
        return {f"{quoted(names)}: {words}": names for words, names in answers.items()}
    if option == "only":
        return {_filter_in_words(each): each for each in answers.values()}
    return answers


def _filter_in_words(only: Mapping[str, str | None]) -> str:
    values = ("anything" if value is None else quoted([value]) for value in only.values())
    return " and ".join(f"{column} is {value}" for column, value in zip(only, values, strict=True))


def _offer(control: w.Dropdown, no_choice: str, answers: Answers) -> None:
    """A choice stays in its list even if the table no longer offers it."""
    value = control.value
    options = ((no_choice, None), *answers.items())
    if value is not None and value not in answers.values():
        options += ((str(value), value),)
    if options != control.options:
        control.options = options
    control.index = [choice for _, choice in options].index(value)
    control.layout.display = None if options[1:] else "none"
