"""Controls for a whole number. They keep none: they `read` it from a state and `write` to it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import ipywidgets as w
from traitlets import CInt

from ..views.explanations import LARGEST_COUNT, accepted
from .live import Live, label

ROOM_TO_DRAG = 1.25  # a slider ends at least this many times above its value


@dataclass(frozen=True)
class Number:
    """One number of an explorer's state. A screen reader hears `owner` before the name."""

    name: str
    read: Callable[[], int]
    write: Callable[[int], None]
    limits: tuple[int, int] = (0, LARGEST_COUNT)
    owner: str = ""


def _on_new_value(control: w.ValueWidget, number: Number, action: Callable[[], None]) -> None:
    """Act when the learner changes a control, and not when it only comes to show its number."""

    def changed(_: object) -> None:
        if control.value != number.read():
            action()

    control.observe(changed, "value")


class NumberBox(w.FloatText):
    """Not an IntText, which turns 2.5 into 2, nor a bounded box, which clamps, both in silence."""

    def __init__(self, live: Live, number: Number) -> None:
        super().__init__(value=number.read(), step=1, **label(number.name, number.owner))
        self.number = number
        _on_new_value(self, number, live.guarded(self._accept))

    def show(self) -> None:
        self.value = self.number.read()

    def _accept(self) -> None:
        number = self.number
        name = f"{number.owner} {number.name}".strip()
        try:
            typed = accepted(float(self.value), name, number.read(), number.limits)
        except ValueError:
            self.show()
            raise
        number.write(typed)


class Slider(w.IntSlider):
    # The kernel need not send each step back to the browser that took it.
    value = CInt(0).tag(sync=True, echo_update=False)


class NumberControl(w.HBox):
    """A named box and a slider for the same number. The slider's range grows to fit the number."""

    def __init__(self, live: Live, number: Number) -> None:
        self.number = number
        self.box = NumberBox(live, number)
        self.slider = Slider(number.read(), min=number.limits[0], max=self._end(), readout=False)
        slide = live.guarded(lambda: number.write(self.slider.value))
        _on_new_value(self.slider, number, slide)
        super().__init__([self.box, self.slider], _dom_classes=["prf-number"])

    def show(self) -> None:
        self.box.show()
        if self.slider.value != self.number.read():
            # In three steps: the browser would clamp a value that arrives with its new range.
            self.slider.max = max(self.slider.max, self._end())
            self.slider.value = self.number.read()
            self.slider.max = self._end()

    def _end(self) -> int:
        """The first of 100, 200, 500, 1000, ... that leaves room to drag, within the limits."""
        value = self.number.read()
        _, highest = self.number.limits
        ends = (step * 10**power for power in count(2) for step in (1, 2, 5))
        round_end = next(end for end in ends if end >= ROOM_TO_DRAG * value)
        return max(value, min(round_end, highest))
