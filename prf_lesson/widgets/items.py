"""One group's three counts over a picture of its items."""

from collections.abc import Iterable

from markupsafe import Markup

from ..scores import Counts
from ..views.items import MOST, items_view
from .live import Live, bar, view
from .numbers import NumberControl


class ItemsExplorer(Live):
    def __init__(self, counts: Counts, f1: bool) -> None:
        if max(counts) > MOST:
            raise ValueError(f"the picture holds {MOST} items of a kind; use explore for {counts}")
        super().__init__()
        self._start, self._f1 = counts, f1
        self.controls = [
            NumberControl(self, (name, ""), number, self._redraw, (0, MOST))
            for name, number in zip(("TP", "FP", "FN"), counts, strict=True)
        ]
        self.view = view()
        self.reset = self.button("Reset", self._reset)
        tp, fp, fn = self.controls
        self.lay_out(bar(fn, tp, fp, self.reset), self.message, self.view)  # in the picture's order
        self._redraw()

    @property
    def counts(self) -> Counts:
        return Counts(*(control.number for control in self.controls))

    def still(self) -> Markup:
        return items_view(self.counts, self._f1, still=True)

    def _redraw(self) -> None:
        self.view.value = items_view(self.counts, self._f1)

    def _reset(self) -> None:
        for control, number in zip(self.controls, self._start, strict=True):
            control.set(number)
        self._redraw()


def explore_counts(counts: Iterable[int], f1: bool = True) -> ItemsExplorer:
    """Move one group's TP, FP and FN over a picture of the items."""
    return ItemsExplorer(Counts(*counts), f1)
