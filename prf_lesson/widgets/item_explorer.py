"""One group's three counts over a picture of its items."""

from collections.abc import Iterable

from markupsafe import Markup

from ..scores import Counts
from ..views.item_picture import MOST_ITEMS, items_view
from .controls import Number, NumberControl
from .live import Explorer, bar


class ItemsExplorer(Explorer[Counts]):
    def __init__(self, counts: Counts, f1: bool) -> None:
        if max(counts) > MOST_ITEMS:
            raise ValueError(f"the picture holds {MOST_ITEMS} of a kind; use explore for {counts}")
        super().__init__(counts)
        self._f1 = f1
        self.reset = self.reset_button()
        self.controls = [self._control(name) for name in ("fn", "tp", "fp")]  # as in the picture
        self.lay_out(bar(*self.controls, self.reset), self.message, self.view)
        self.show(counts)

    @property
    def counts(self) -> Counts:
        return self.state

    def picture(self, still: bool = False) -> Markup:
        return items_view(self.state, self._f1, still)

    def _control(self, name: str) -> NumberControl:
        number = Number(
            name.upper(),
            read=lambda: getattr(self.state, name),
            write=lambda count: self.update(**{name: count}),
            limits=(0, MOST_ITEMS),
        )
        return NumberControl(self, number)


def explore_counts(counts: Iterable[int], f1: bool = True) -> ItemsExplorer:
    """Move one group's TP, FP and FN over a picture of the items."""
    return ItemsExplorer(Counts(*counts), f1)
