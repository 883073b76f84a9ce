"""Controls for a whole number, which refuse a bad value out loud."""

from collections.abc import Callable

import ipywidgets as w
from traitlets import CInt

from .live import Live, label

MOST = 1_000_000


class NumberBox(w.FloatText):
    """Not an IntText, which turns 2.5 into 2, nor a bounded box, which clamps, both in silence."""

    def __init__(
        self,
        owner: Live,
        names: tuple[str, str],
        number: int,
        changed: Callable[[], None],
        limits: tuple[int, int] = (0, MOST),
    ) -> None:
        super().__init__(value=number, step=1, **label(*names))
        self.number, self.limits, self._changed = number, limits, changed
        self._title = " ".join(filter(None, reversed(names)))
        accept = owner.guarded(self._accept)
        self.observe(lambda _: self.value != self.number and accept(), "value")

    def set(self, number: int) -> None:
        """Show another number, without counting that as the learner's change."""
        self.number = number
        self.value = number

    def _accept(self) -> None:
        typed, (low, high) = float(self.value), self.limits
        if not (low <= typed <= high and typed.is_integer()):
            self.value = self.number
            raise ValueError(
                f"{self._title} must be a whole number from {low} to {high:,}, "
                f"not {typed:.15g}. It stays {self.number:,}."
            )
        self.number = int(typed)
        self._changed()


class Slider(w.IntSlider):
    # The kernel need not send each step back to the browser that took it.
    value = CInt(0).tag(sync=True, echo_update=False)


class NumberControl(w.HBox):
    """A named box and a slider for the same number. The slider's range grows to fit the box."""

    def __init__(
        self,
        owner: Live,
        names: tuple[str, str],
        number: int,
        changed: Callable[[], None],
        limits: tuple[int, int] = (0, MOST),
    ) -> None:
        self._changed = changed
        self.box = NumberBox(owner, names, number, self._typed, limits)
        self.slider = Slider(number, min=limits[0], max=self._reach(number), readout=False)
        slid = owner.guarded(self._slid)
        self._is_setting = False
        self.slider.observe(lambda _: self._is_setting or slid(), "value")
        super().__init__([self.box, self.slider], _dom_classes=["prf-number"])

    @property
    def number(self) -> int:
        return self.box.number

    def set(self, number: int) -> None:
        """Show another number, without counting that as the learner's change."""
        self.box.set(number)
        self._is_setting = True
        # In separate steps: the browser would clamp a value that arrives along with its new range.
        self.slider.max = max(self.slider.max, self._reach(number))
        self.slider.value = number
        self.slider.max = self._reach(number)
        self._is_setting = False

    def _reach(self, number: int) -> int:
        ends = (step * 10**power for power in range(2, 7) for step in (1, 2, 5))
        return min(next(end for end in ends if end >= 1.25 * number), self.box.limits[1])

    def _typed(self) -> None:
        self.set(self.number)
        self._changed()

    def _slid(self) -> None:
        self.box.number = self.slider.value
        try:
            self._changed()  # first, so that the picture does not queue behind the box
        finally:
            self.box.value = self.number
