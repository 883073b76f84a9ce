"""A fixed control for each option of the reader. Only the learner, or a new file, changes one."""

from collections.abc import Callable, Mapping

import ipywidgets as w

from ..views.markup import render
from ..widgets.live import bar
from .checks import AS_WRITTEN, SEPARATORS
from .errors import Answers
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
MORE: dict[str, Answers] = {  # the answers that are offered for any file
    "sheet": {},
    "encoding": ENCODINGS,
    "delimiter": DELIMITERS,
    "header": {"missing": False} | {f"row {row}": row for row in range(1, 21)},
    "shape": SHAPES,
    "rows": ROWS,
    "count": {"one item": ""},
    "label_separator": {f"{name} separate labels": mark for name, mark in SEPARATORS.items()}
    | {"there is one class": ""},
    "tags": TAGS,
    "ignore_case": ALIKE,
    "leave_out": {},
    "as_written": AS_WRITTEN,
}
FILTERS = 3
MOST_VALUES = 500
ANYTHING = object()


class FileChoices(w.VBox):
    def __init__(self, changed: Callable[..., None]) -> None:
        self._changed = changed
        self._is_drawing = False  # True while the page, and not the learner, changes the lists
        self._asked: dict[str, Answers] = {}  # the latest answers that the reader offered
        self.lists = {
            option: w.Dropdown(description=_title(option))
            for option in ("true", "predicted", *MORE)
        }
        self.last_row = w.Text(description=_title("last_row"), continuous_update=False)
        self.filters = [
            (w.Dropdown(description=words), w.Dropdown(description="is"))
            for words in [_title("only"), *["and"] * (FILTERS - 1)]
        ]
        self._filter_bars = [bar(*pair) for pair in self.filters]
        more = w.VBox([*(self.lists[option] for option in MORE), self.last_row])
        self.more = w.Accordion([more], titles=["More choices about the file"])
        self.more.add_class("prf-more")
        columns = bar(self.lists["true"], self.lists["predicted"])
        super().__init__([columns, *self._filter_bars, self.more])
        self._dropdowns = [*self.lists.values(), *(c for pair in self.filters for c in pair)]
        for control in [*self._dropdowns, self.last_row]:
            control.observe(self._chosen, "value")

    @property
    def options(self) -> dict[str, object]:
        options = {option: control.value for option, control in self.lists.items()}
        if typed := self.last_row.value.strip():
            options["last_row"] = int(typed) if typed.isdecimal() else typed
        only = {
            column.value: None if value.value is ANYTHING else value.value
            for column, value in self.filters
            if column.value is not None and value.value is not None
        }
        return options | {"only": only or None}

    def clear(self) -> None:
        self._is_drawing = True
        self._asked = {}
        self.last_row.value = ""
        for control in self._dropdowns:
            control.value = None
        self._is_drawing = False

    def show(
        self, table: Table | None, questions: Mapping[str, Answers], strays: list[str]
    ) -> None:
        """Fill the lists for this table, and mark the controls that answer the questions."""
        self._is_drawing = True
        if strays:
            self._asked["leave_out"] = {"count these items as misses": strays}
        self._asked |= questions
        columns = {column: column for column in table.columns} if table else {}
        answers = {**MORE, "true": columns, "predicted": columns}
        answers["count"] = {**MORE["count"], **{f"as many items as {c} says": c for c in columns}}
        answers["sheet"] = self._asked.get("sheet", {})
        answers["leave_out"] = {
            f"{', '.join(names)}: {words}": names  # type: ignore[arg-type]
            for words, names in self._asked.get("leave_out", {}).items()
            if names
        }
        for option, control in self.lists.items():
            _offer(control, "automatic", answers[option])
        self._show_filters(table, columns)
        self._is_drawing = False
        marked = {**self.lists, "last_row": self.last_row, "only": self._free_filter()}
        for control in [*self._dropdowns, self.last_row]:
            is_asked = any(marked[option] is control for option in questions)
            (control.add_class if is_asked else control.remove_class)("prf-needs-answer")
        if questions.keys() & {*MORE, "last_row"}:
            self.more.selected_index = 0

    def _show_filters(self, table: Table | None, columns: Answers) -> None:
        """A further filter comes into sight when the one before it is in use."""
        is_in_sight = True
        for (column, value), row in zip(self.filters, self._filter_bars, strict=True):
            _offer(column, "(no column)", columns)
            values = table.text(column.value).unique() if table and column.value in columns else []
            listed = {cell or "(empty)": cell for cell in values[:MOST_VALUES]}
            _offer(value, "(not chosen)", {**listed, "(anything)": ANYTHING})
            row.layout.display = None if is_in_sight or column.value is not None else "none"
            is_in_sight = column.value is not None

    def _free_filter(self) -> w.Dropdown | None:
        """The first list of the filters that still needs a choice."""
        return next((c for pair in self.filters for c in pair if c.value is None), None)

    def _chosen(self, _: object) -> None:
        if not self._is_drawing:
            self._changed()


def _title(option: str) -> str:
    return render("own_results", "title", option)


def _offer(control: w.Dropdown, no_choice: str, answers: Answers) -> None:
    """A choice stays in its list even if the table no longer offers it."""
    value = control.value
    options = ((no_choice, None), *answers.items())
    if value is not None and value not in answers.values():
        options += ((str(value), value),)
    if options != control.options:
        control.options = options
    control.index = [choice for _, choice in options].index(value)
