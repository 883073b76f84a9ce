"""The threshold and the dial: one slider over results that were calculated beforehand."""

from collections.abc import Hashable
from typing import Any

import ipywidgets as w
from markupsafe import Markup
from numpy.typing import ArrayLike

from ..scores.sweeps import Labels, Sweep, by_dial, by_threshold
from ..views.sweep_drawings import Drawing, dial_drawing, threshold_drawing
from .controls import Slider
from .live import Explorer, label, view


class SweepExplorer(Explorer[Sweep[Any]]):
    """`.state.now` is the result shown, and `.state.results` has the one for every setting."""

    def __init__(self, name: str, sweep: Sweep[Any], drawing: Drawing) -> None:
        super().__init__(sweep)
        self.kind = drawing.template
        self.backdrop = view()
        self._settings = list(sweep.results)
        step = self._settings.index(sweep.setting)
        self.slider = Slider(step, max=len(self._settings) - 1, readout=False)
        arrow_step = min(1, *filter(None, self._settings))
        self.box = w.FloatText(sweep.setting, step=arrow_step, **label(name))
        classes = ["prf-number", "prf-sweep", f"prf-{self.kind}"]
        self.row = w.HBox([self.slider, self.box], _dom_classes=classes)
        layers = w.Box([self.backdrop, self.view], _dom_classes=["prf-layers"])
        self.lay_out(self.row, self.message, layers)
        self.watch(self.slider, self._slid)
        self.watch(self.box, self._typed)
        self.draw(sweep, drawing)

    def draw(self, sweep: Sweep[Any], drawing: Drawing) -> None:
        self.drawing = drawing
        self.backdrop.value = drawing.svg(sweep, "backdrop")
        self.show(sweep)

    def picture(self, still: bool = False) -> Markup:
        return self.drawing.still(self.state) if still else self.drawing.svg(self.state, "marks")

    def _slid(self) -> None:
        self.update(setting=self._settings[self.slider.value])
        self.box.value = self.state.setting

    def _typed(self) -> None:
        typed = self.box.value
        change = typed - self.state.setting
        # An arrow key adds or takes one step, but the next setting may be much further away.
        is_arrow_key = abs(change) == self.box.step
        if is_arrow_key:
            self.slider.value += 1 if change > 0 else -1
        else:
            distances = [abs(setting - typed) for setting in self._settings]
            self.slider.value = distances.index(min(distances))
        self.box.value = nearest = self.state.setting
        if typed != nearest and not is_arrow_key:
            raise ValueError(f"There is no setting {typed:,.15g}. The nearest is {nearest:,}.")


def explore_threshold(
    true: Labels, probabilities: ArrayLike, positive: Hashable, classes: Labels | None = None
) -> SweepExplorer:
    """Drag a threshold along the probability of the class `positive`.

    Give a DataFrame with a column for each class, or `model.predict_proba(X)` with
    `classes=model.classes_`, or just that class's column.
    """
    sweep = by_threshold(true, probabilities, positive, classes)
    return SweepExplorer("threshold", sweep, threshold_drawing(sweep, positive))


def explore_dial(
    true: Labels, probabilities: ArrayLike, classes: Labels | None = None
) -> SweepExplorer:
    """Divide each probability by its class's share to the power of the dial; the largest wins.

    Give a DataFrame with a column for each class, or `model.predict_proba(X)` with
    `classes=model.classes_`.
    """
    sweep = by_dial(true, probabilities, classes)
    return SweepExplorer("dial", sweep, dial_drawing(sweep))
