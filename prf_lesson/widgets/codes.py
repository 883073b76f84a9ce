"""Edit a code book, flip the models' answers, and decode."""

from collections.abc import Sequence

import ipywidgets as w
from markupsafe import Markup

from ..multiclass import Code, min_distance
from ..views.codes import book_summary, book_table, decoding
from .live import Live, bar, replace_children, view

MOST_MODELS, MOST_CLASSES = 12, 8


class CodeExplorer(Live):
    def __init__(self, code: Code, names: Sequence[str]) -> None:
        min_distance(code)  # refuses what is not a code book
        if len(names) != len(code):
            raise ValueError(
                f"the code book has {len(code)} words, but there are {len(names)} names"
            )
        if len(code) > MOST_CLASSES or not 1 <= len(code[0]) <= MOST_MODELS:
            raise ValueError(
                f"the editor holds {MOST_CLASSES} classes and 1 to {MOST_MODELS} models"
            )
        super().__init__()
        self._start, self.names = code, [str(name) for name in names]
        self._book, self._flips = (w.GridBox(_dom_classes=["prf-bits"]) for _ in range(2))
        self.summary, self.view = view(), view()
        self.true = w.Dropdown(
            description="The animal is a", options=[(name, k) for k, name in enumerate(self.names)]
        )
        self.watch(self.true, self._redraw)
        self.add = self.button("Add a model", self._resize, 1)
        self.remove = self.button("Remove the last", self._resize, -1)
        self.reset = self.button("Reset", self._reset)
        self.lay_out(
            w.HTML("<p><b>Stage 1: encode.</b> Press a bit to change it.</p>"),
            self._book,
            bar(self.add, self.remove, self.reset),
            self.message,
            self.summary,
            w.HTML("<p><b>Stage 2: decode.</b> Press a model to make it answer wrongly.</p>"),
            bar(self.true),
            self._flips,
            self.view,
        )
        self._reset()

    @property
    def answers(self) -> list[int]:
        return [
            bit ^ wrong for bit, wrong in zip(self.code[self.true.value], self._wrong, strict=True)
        ]

    def still(self) -> Markup:
        return book_table(self.code, self.names)

    def _reset(self) -> None:
        self.code = [[int(bit) for bit in word] for word in self._start]
        self._rebuild()

    def _resize(self, change: int) -> None:
        size = len(self.code[0]) + change
        if not 1 <= size <= MOST_MODELS:
            raise ValueError(f"The editor holds 1 to {MOST_MODELS} models.")
        self.code = [[*word, 0][:size] for word in self.code]
        self._rebuild()

    def _rebuild(self) -> None:
        models = range(len(self.code[0]))
        self._wrong = [0 for _ in models]
        self.bits = [
            [self.button("", self._toggle, k, m, tooltip=f"{name}, model {m + 1}") for m in models]
            for k, name in enumerate(self.names)
        ]
        self.flips = [self.button("", self._flip, m, tooltip=f"model {m + 1}") for m in models]
        book = [w.HTML("<b>model</b>")]
        book += [w.HTML(f"<b>{m + 1}</b>", _dom_classes=["prf-centred"]) for m in models]
        for name, row in zip(self.names, self.bits, strict=True):
            book += [w.HTML(Markup.escape(name)), *row]
        for grid, children in [(self._book, book), (self._flips, [w.HTML("model"), *self.flips])]:
            grid.layout.grid_template_columns = f"110px repeat({len(models)}, minmax(36px, 58px))"
            replace_children(grid, children)
        self._redraw()

    def _toggle(self, word: int, model: int) -> None:
        self.code[word][model] ^= 1
        self._redraw()

    def _flip(self, model: int) -> None:
        self._wrong[model] ^= 1
        self._redraw()

    def _redraw(self) -> None:
        self.view.value = decoding(self.code, self.names, self.true.value, self.answers)
        self.summary.value = book_summary(self.code, self.names)
        for buttons, word in zip(self.bits, self.code, strict=True):
            for button, bit in zip(buttons, word, strict=True):
                _show(button, str(bit), bit)
        for number, (button, wrong) in enumerate(
            zip(self.flips, self._wrong, strict=True), start=1
        ):
            _show(button, f"{number} {'✗' if wrong else '✓'}", wrong)
        self.changed()


def _show(button: w.Button, text: str, lit: int) -> None:
    with button.hold_sync():
        button.description, button._dom_classes = text, ("prf-one",) if lit else ()


def explore_code(code: Code, names: Sequence[str]) -> CodeExplorer:
    """Edit a code book bit by bit, and see what it decodes. `.code` has the present book."""
    return CodeExplorer(code, names)
