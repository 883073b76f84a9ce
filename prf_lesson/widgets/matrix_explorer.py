"""The confusion-matrix explorer."""

from collections.abc import Hashable, Iterable
from itertools import product
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..scores import Tally
from ..scores.counting import read_matrix
from ..views.markup import render
from .controls import NumberBox
from .explorer import BalanceExplorer, Setting, caption
from .live import bar, label, view

EDITABLE_SIZES = range(2, 7)


def role_of(true: int, predicted: int, picked: int) -> str:
    """What a cell of the matrix is for the picked class."""
    if true == picked:
        return "TP" if predicted == picked else "FN"
    return "FP" if predicted == picked else ""


class MatrixExplorer(BalanceExplorer):
    def __init__(self, start: Setting) -> None:
        super().__init__(start, "classes", EDITABLE_SIZES)
        self.names = list(start.rows)
        if self.is_editable:
            self.line = view().add_class("prf-line")
            self.reset = self.reset_button()
            self.lay_out(
                bar(self._grid(), self.line),
                bar(*self._growth_controls("Class"), self.score, self.table, self.reset),
                self.message,
                self.view,
            )
            self.picked.observe(lambda _: self._mark_roles(), "index")
            self._mark_roles()
        self.show(start)

    @property
    def matrix(self) -> list[list[int]]:
        """The matrix as it stands now, truth in rows, growth included."""
        return [list(self.state.grown(name)) for name in self.names]

    @property
    def tally(self) -> Tally:
        """The classes' counts as they stand now."""
        return Tally.from_confusion(self.matrix, "true", self.names)

    def still(self) -> Markup:
        matrix = render("averages", "matrix", self.matrix, self.names) if self.is_editable else ""
        return matrix + super().still()

    def show(self, state: Setting) -> None:
        super().show(state)
        if self.is_editable:
            self.line.value = render("averages", "class_line", self.tally, state.picked_name)

    def _mark_roles(self) -> None:
        for true, predicted in product(range(len(self.names)), repeat=2):
            cell = self.cells[true][predicted]
            role = role_of(true, predicted, self.state.picked)
            with cell.hold_sync():
                cell.description = label(role, cell.number.owner)["description"]
                cell._dom_classes = (f"prf-{role}",) if role else ()

    def _boxes_of(self, true: Hashable) -> list[NumberBox]:
        return [
            NumberBox(self, self._cell(true, column, "", f"true {true}, predicted {predicted}"))
            for column, predicted in enumerate(self.names)
        ]

    def _grid(self) -> w.GridBox:
        self.cells = [self._boxes_of(true) for true in self.names]
        self.controls = [cell for row in self.cells for cell in row]
        children = [w.HTML("<b>true ↓ predicted →</b>")]
        children += [caption(*each).add_class("prf-centred") for each in enumerate(self.names)]
        for index, (name, row) in enumerate(zip(self.names, self.cells, strict=True)):
            children += [caption(index, name), *row]
        columns = f"minmax(80px, 160px) repeat({len(self.names)}, minmax(80px, 122px))"
        return w.GridBox(
            children, layout={"grid_template_columns": columns}, _dom_classes=["prf-matrix"]
        )


def explore_matrix(
    matrix: Any,
    rows: str | None = None,
    labels: Iterable[Hashable] | None = None,
    score: str = "precision",
    weighted: bool = True,
) -> MatrixExplorer:
    """Edit a confusion matrix and watch the averages. The result's `.matrix` has the present cells.

    matrix    A list of rows, an array, a DataFrame, or what `read_results` returns.
              The controls hold 2 to 6 classes.
    rows      What the rows are: "true" or "predicted". Not needed after `read_results`.
    labels    The names of the classes, in the order of the rows.
    score     The score that is shown first: "precision", "recall" or "f1".
    weighted  False removes the third beam, which is the weighted average.

    >>> explorer = explore_matrix([[40, 10], [5, 15]], rows="true", labels=["rat", "mouse"])
    >>> explorer.tally["mouse"].fp
    10
    """
    if isinstance(matrix, Tally):
        if not hasattr(matrix, "matrix"):
            raise ValueError("these are counts, and not a confusion matrix; use explore for them")
        cells, names = read_matrix(matrix.matrix, "true", list(matrix))
    else:
        cells, names = read_matrix(matrix, str(rows), labels)
    named_rows = {name: tuple(row) for name, row in zip(names, cells, strict=True)}
    return MatrixExplorer(Setting(named_rows, score.lower(), weighted))
