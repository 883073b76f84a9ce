"""The confusion-matrix explorer."""

from collections.abc import Hashable
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..scores import Tally
from ..scores.counting import read_matrix
from ..views.averages import class_line, matrix_table
from ..views.markup import key
from .explorer import BalanceExplorer
from .live import bar, label, view
from .numbers import MOST, NumberBox

MOST_CLASSES = 6


class MatrixExplorer(BalanceExplorer):
    def __init__(self, matrix: list[list[int]], names: list[Hashable], score: str) -> None:
        self._start, self.names = matrix, names
        self.cells: list[list[NumberBox]] = []
        super().__init__(score, weighted=True)
        if not 2 <= len(names) <= MOST_CLASSES:
            self._without_controls(
                f"the controls hold 2 to {MOST_CLASSES} classes, and this has {len(names):,}."
            )
        elif max(map(max, matrix)) > MOST:
            self._without_controls(
                f"the controls hold counts up to {MOST:,}, and this has larger ones."
            )
        else:
            self.line = view()
            self.reset = self.button("Reset", self._reset)
            self.lay_out(
                self._grid(),
                bar(*self._growth_controls("Class"), self.score, self.reset),
                self.line,
                self.message,
                self.view,
            )
            self._offer(names)
            self.redraw()

    @property
    def matrix(self) -> list[list[int]]:
        """The matrix as it stands now, truth in rows, growth included."""
        return [
            [cell.number * self._factors.get(name, 1) for cell in row]
            for name, row in zip(self.names, self.cells, strict=False)
        ] or self._start

    @property
    def tally(self) -> Tally:
        """The classes' counts as they stand now."""
        return Tally.from_confusion(self.matrix, "true", self.names)

    def redraw(self) -> None:
        super().redraw()
        if self.cells:
            self.line.value = class_line(self.tally, self.picked.value)

    def still(self) -> Markup:
        matrix = matrix_table(self.matrix, self.names) if self.cells else Markup()
        return matrix + super().still()

    def _grid(self) -> w.GridBox:
        self.cells = [
            [NumberBox(self, ("", self._where(i, j)), n, self.redraw) for j, n in enumerate(row)]
            for i, row in enumerate(self._start)
        ]
        self._row_names = [w.HTML() for _ in self.names]
        children = [w.HTML("<b>true ↓ predicted →</b>")]
        for index, name in enumerate(self.names):
            heading = Markup("{} {}").format(key(index), str(name))
            children.append(w.HTML(heading, _dom_classes=["prf-centred"]))
        for caption, row in zip(self._row_names, self.cells, strict=True):
            children += [caption, *row]
        columns = f"minmax(80px, 160px) repeat({len(self.names)}, minmax(80px, 130px))"
        return w.GridBox(
            children, layout={"grid_template_columns": columns}, _dom_classes=["prf-matrix"]
        )

    def _captions(self) -> dict[Hashable, w.HTML]:
        return dict(zip(self.names, self._row_names, strict=True))

    def _where(self, row: int, column: int) -> str:
        return f"true {self.names[row]}, predicted {self.names[column]}"

    def _pick(self) -> None:
        super()._pick()
        k = self.names.index(self.picked.value)
        roles = {(True, True): "TP", (True, False): "FN", (False, True): "FP"}
        for i, row in enumerate(self.cells):
            for j, cell in enumerate(row):
                role = roles.get((i == k, j == k), "")
                with cell.hold_sync():
                    cell.description = label(role, self._where(i, j))["description"]
                    cell._dom_classes = [f"prf-{role}"] if role else []
        self.line.value = class_line(self.tally, self.picked.value)

    def _reset(self) -> None:
        self._factors.clear()
        for cells, numbers in zip(self.cells, self._start, strict=True):
            for cell, number in zip(cells, numbers, strict=True):
                cell.set(number)
        self.score.value = self._first_score
        self._pick()
        self._relabel()
        self.redraw()


def explore_matrix(
    matrix: Any, rows: str, labels: Any = None, score: str = "precision"
) -> MatrixExplorer:
    """Edit a confusion matrix whose `rows` are "true" or "predicted", and watch the averages."""
    return MatrixExplorer(*read_matrix(matrix, rows, labels), score)
