"""The scores of a fitted OneVsRestClassifier and OneVsOneClassifier, as plain numbers."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier

Place = tuple[float, float]  # an animal's foot and weight
Strategy: TypeAlias = OneVsRestClassifier | OneVsOneClassifier


class Scores(NamedTuple):
    rest: list[float]  # one for each class
    duels: list[float]  # one for each pair of classes


def scores_at(places: Iterable[Place], rest: Strategy, duels: Strategy) -> dict[Place, Scores]:
    """Every two-class model's score for an animal at each place."""
    places = list(places)
    scores = map(Scores, _scores_of(rest, places), _scores_of(duels, places))
    return dict(zip(places, scores, strict=True))


def _scores_of(strategy: Strategy, places: list[Place]) -> list[list[float]]:
    """A row for each place, with a score from each of the strategy's models."""
    animals = np.array(places)
    columns = [model.decision_function(animals) for model in strategy.estimators_]
    rows: list[list[float]] = np.column_stack(columns).tolist()
    return rows


def typical_animals(
    rest: Strategy, measurements: ArrayLike, species: ArrayLike
) -> dict[str, Place]:
    """Each species' median measurements, in the order of the strategy's classes."""
    rows = np.asarray(measurements)
    labels = np.asarray(species)
    return {str(name): tuple(np.median(rows[labels == name], axis=0)) for name in rest.classes_}
