"""Move a specimen over the maps of two trained strategies."""

from collections.abc import Mapping
from dataclasses import dataclass

import ipywidgets as w
from markupsafe import Markup
from numpy.typing import ArrayLike

from ..views.markup import as_image, render
from ..widgets.controls import Number, NumberControl
from ..widgets.live import Explorer, bar, view
from .fitted import Place, Scores, Strategy, scores_at, typical_animals
from .species_map import CELLS, FOOT, SPECIMENS, WEIGHT, decisions, maps, position


@dataclass(frozen=True)
class Specimen:
    foot: int
    weight: int


class SpecimenMap(Explorer[Specimen]):
    def __init__(self, typical: Mapping[str, Place], scores: Mapping[Place, Scores]) -> None:
        super().__init__(Specimen(foot=23, weight=13))
        self.names = list(typical)
        self._scores = {place: scores[place] for place in SPECIMENS}
        self._maps, self._description = maps(typical, scores)
        mm = Number("foot, mm", lambda: self.state.foot, lambda n: self.update(foot=n), FOOT)
        g = Number("weight, g", lambda: self.state.weight, lambda n: self.update(weight=n), WEIGHT)
        self.foot = NumberControl(self, mm)
        self.weight = NumberControl(self, g)
        self.controls = [self.foot, self.weight]
        self.marker = view()
        layers = w.Box([w.HTML(self._maps), self.marker], _dom_classes=["prf-layers"])
        self.lay_out(bar(*self.controls), self.message, layers, self.view)
        self.show(self.start)

    def picture(self, still: bool = False) -> Markup:
        tables = decisions(self.names, self._scores[self.state.foot, self.state.weight])
        return as_image(self._maps, self._description) + tables if still else tables

    def show(self, state: Specimen) -> None:
        self.marker.value = render("species_map", "marker", *position(state.foot, state.weight))
        super().show(state)


def specimen_map(
    rest: Strategy, duels: Strategy, measurements: ArrayLike, species: ArrayLike
) -> SpecimenMap:
    """Maps of a fitted OneVsRestClassifier and OneVsOneClassifier on (foot in mm, weight in g).

    Their two-class models need a `decision_function`.
    """
    scores = scores_at(CELLS + SPECIMENS, rest, duels)
    return SpecimenMap(typical_animals(rest, measurements, species), scores)
