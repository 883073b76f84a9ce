"""Edit a code book, flip the models' answers, and decode."""

from collections.abc import Sequence
from dataclasses import dataclass

import ipywidgets as w
from markupsafe import Markup, escape

from ..views.markup import render
from ..widgets.in_step import OnceButton
from ..widgets.live import Explorer, bar, replace_children, view
from .code_books import Code, decode, hamming, min_distance
from .code_view import book_summary, decoding

MOST_MODELS = 12
MOST_CLASSES = 8


@dataclass(frozen=True)
class Trial:
    code: list[list[int]]
    true: int = 0  # the animal's class
    wrong: frozenset[int] = frozenset()  # the models that answer wrongly

    @property
    def answers(self) -> list[int]:
        return [1 - bit if m in self.wrong else bit for m, bit in enumerate(self.code[self.true])]


class CodeExplorer(Explorer[Trial]):
    def __init__(self, code: Code, names: Sequence[str]) -> None:
        min_distance(code)  # refuses what is not a code book
        if len(names) != len(code):
            raise ValueError(f"the code book has {len(code)} words, but {len(names)} names")
        if len(code) > MOST_CLASSES or not 1 <= len(code[0]) <= MOST_MODELS:
            raise ValueError(f"the editor holds {MOST_CLASSES} classes, 1 to {MOST_MODELS} models")
        super().__init__(Trial([[int(bit) for bit in word] for word in code]))
        self.names = [str(name) for name in names]
        self.flips: list[w.Button] = []
        self._book = w.GridBox(_dom_classes=["prf-bits"])
        self._answers = w.GridBox(_dom_classes=["prf-bits"])
        self.summary = view()
        self.reset = self.reset_button()
        self.true = w.Dropdown(
            description="True class", options=[(name, k) for k, name in enumerate(self.names)]
        )
        self.watch(self.true, lambda: self.update(true=self.true.value))
        self.add = self.button("Add a model", self._add_model)
        self.remove = OnceButton("Remove the last", self.guarded(self._remove_model))
        encode = w.HTML("<b>Stage 1: encode.</b> Press a bit to change it.")
        flip = w.HTML("<b>Stage 2: decode.</b> Press an answer to make it wrong.")
        stage_1 = [bar(encode, self.add, self.remove, self.reset), self._book]
        stage_2 = [bar(flip, self.true), self._answers, self.message, self.view]
        self.lay_out(*stage_1, *stage_2, self.summary)
        self.show(self.start)

    @property
    def code(self) -> list[list[int]]:
        return [list(word) for word in self.state.code]

    def picture(self, still: bool = False) -> Markup:
        if still:
            return render("codes", "book", self.code, self.names)
        return decoding(self.code, self.names, self.state.true, self.state.answers)

    def _add_model(self) -> None:
        self._resize([[*word, 0] for word in self.code])

    def _remove_model(self) -> None:
        self._resize([word[:-1] for word in self.code])

    def _resize(self, code: list[list[int]]) -> None:
        if not 1 <= len(code[0]) <= MOST_MODELS:
            raise ValueError(f"The editor holds 1 to {MOST_MODELS} models.")
        self.update(code=code, wrong=frozenset())

    def _toggle(self, word: int, model: int) -> None:
        code = self.code
        code[word][model] = 1 - code[word][model]
        self.update(code=code)

    def _flip(self, model: int) -> None:
        """Make a right model wrong, or a wrong one right."""
        self.update(wrong=self.state.wrong ^ {model})

    def _make_grids(self, models: range) -> None:
        self.bits = [
            [self.button("", self._toggle, k, m, tooltip=f"{name}, model {m + 1}") for m in models]
            for k, name in enumerate(self.names)
        ]
        self.flips = [self.button("", self._flip, m, tooltip=f"model {m + 1}") for m in models]
        self.distances = [w.HTML() for _ in self.names]
        numbers = [w.HTML(f"<b>{m + 1}</b>", _dom_classes=["prf-centred"]) for m in models]
        book = [w.HTML("<b>model</b>"), *numbers, w.HTML("<b>distance to answers</b>")]
        for name, bits, distance in zip(self.names, self.bits, self.distances, strict=True):
            book += [w.HTML(escape(name)), *bits, distance]
        answers = [w.HTML("<b>answers</b>"), *self.flips, w.HTML("[ ] marks a difference")]
        columns = f"112px repeat({len(models)}, minmax(0, 48px)) minmax(90px, 180px)"
        for grid, children in [(self._book, book), (self._answers, answers)]:
            grid.layout.grid_template_columns = columns
            replace_children(grid, children)

    def show(self, state: Trial) -> None:
        answers = state.answers
        if len(answers) != len(self.flips):
            self._make_grids(range(len(answers)))
        nearest = decode(state.code, answers)
        for k, word in enumerate(state.code):
            for button, bit, answer in zip(self.bits[k], word, answers, strict=True):
                _draw(button, bit, f"{bit}" if bit == answer else f"[{bit}]")
            steps = hamming(word, answers)
            self.distances[k].value = f"<b>{steps}, nearest</b>" if k in nearest else f"{steps}"
        for m, (button, bit) in enumerate(zip(self.flips, answers, strict=True)):
            _draw(button, bit, f"{bit} ✗" if m in state.wrong else f"{bit}")
        self.summary.value = book_summary(state.code, self.names)
        super().show(state)
        self.true.value = state.true


def _draw(button: w.Button, bit: int, text: str) -> None:
    with button.hold_sync():
        button.description = text
        button._dom_classes = ("prf-one",) if bit else ()


def explore_code(code: Code, names: Sequence[str]) -> CodeExplorer:
    """Edit a code book bit by bit, and see what it decodes. `.code` has the present book."""
    return CodeExplorer(code, names)
