"""Move a specimen over the maps of two trained strategies."""

from typing import Any

import ipywidgets as w
import numpy as np
from markupsafe import Markup

from ..views.markup import as_image
from ..views.species_map import FOOT, WEIGHT, cell_centres, decisions, maps, specimen_marker
from .live import Live, bar, view
from .numbers import NumberControl


class SpecimenMap(Live):
    def __init__(self, rest: Any, duels: Any, measurements: Any, species: Any) -> None:
        super().__init__()
        self.names = [str(name) for name in rest.classes_]

        def scores(places: list[Any]) -> list[list[list[float]]]:
            return [
                np.column_stack(
                    [m.decision_function(np.array(places)) for m in s.estimators_]
                ).tolist()
                for s in (rest, duels)
            ]

        # Every place that the controls reach is scored now, so that moving only looks up.
        places = [
            (foot, weight)
            for foot in range(FOOT[0], FOOT[1] + 1)
            for weight in range(WEIGHT[0], WEIGHT[1] + 1)
        ]
        self._scores = dict(zip(places, zip(*scores(places), strict=True), strict=True))
        measurements, species = np.asarray(measurements), np.asarray(species)
        typical = [tuple(np.median(measurements[species == k], axis=0)) for k in rest.classes_]
        self._maps, self._description = maps(self.names, typical, *scores(cell_centres()))

        self.foot = NumberControl(self, ("foot, mm", ""), 23, self._redraw, FOOT)
        self.weight = NumberControl(self, ("weight, g", ""), 13, self._redraw, WEIGHT)
        self.marker, self.view = view(), view()
        layers = w.Box([w.HTML(self._maps), self.marker], _dom_classes=["prf-layers"])
        self.lay_out(bar(self.foot, self.weight), self.message, layers, self.view)
        self._redraw()

    def still(self) -> Markup:
        return as_image(self._maps, self._description) + self._decisions()

    def _decisions(self) -> Markup:
        return decisions(self.names, *self._scores[self.foot.number, self.weight.number])

    def _redraw(self) -> None:
        self.view.value = self._decisions()
        self.marker.value = specimen_marker(self.foot.number, self.weight.number)


def specimen_map(rest: Any, duels: Any, measurements: Any, species: Any) -> SpecimenMap:
    """Maps of a fitted OneVsRestClassifier and OneVsOneClassifier on (foot in mm, weight in g).

    Their two-class models need a `decision_function`.
    """
    return SpecimenMap(rest, duels, measurements, species)
