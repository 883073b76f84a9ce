"""A model's counts at each setting of a threshold, or of the dial."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import Counts, Tally
from .counting import refuse_reordered

Result = TypeVar("Result")
Labels = Collection[Hashable]  # a list, an array or a Series
THRESHOLDS = [step / 100 for step in range(101)]
TURNS = [step / 20 for step in range(26)]
DIAL_SCORES: dict[str, Callable[[Tally], Fraction]] = {
    "micro F1": lambda tally: tally.micro().f1 or Fraction(0),
    "macro F1": lambda tally: tally.macro().f1 or Fraction(0),
    "macro recall": lambda tally: tally.macro().recall or Fraction(0),
}


@dataclass(frozen=True)
class Sweep(Generic[Result]):
    """The result at every setting of a slider, and the setting that it stands at."""

    results: dict[float, Result]
    setting: float

    @property
    def now(self) -> Result:
        return self.results[self.setting]

    def best(self, measure: Callable[[Result], Fraction | int]) -> list[float]:
        """The settings at which a measure is highest."""
        values = {setting: measure(result) for setting, result in self.results.items()}
        return [setting for setting, value in values.items() if value == max(values.values())]


def by_threshold(
    true: Labels, probabilities: ArrayLike, positive: Hashable, classes: Labels | None
) -> Sweep[Counts]:
    """One class's counts when every item whose probability reaches the threshold is predicted."""
    if np.ndim(probabilities) == 1:
        refuse_reordered(true=true, probabilities=probabilities)
        own_name = getattr(probabilities, "name", None)
        if isinstance(own_name, str) and own_name != positive and own_name in set(true):
            raise ValueError(f"the probabilities are those of {own_name!r}, not of {positive!r}")
        probabilities = np.reshape(probabilities, (-1, 1))
        classes = [positive]
    sizes, table, columns = _checked(true, probabilities, classes)
    for names, where in ((sizes, "true"), (columns, "the probabilities")):
        if positive not in names:
            raise ValueError(f"{positive!r} is not a class of {where}: {list(names)!r:.200}")
    is_real = np.array([label == positive for label in true])
    column = table[:, columns.index(positive)]

    def counts(predicted: NDArray[np.bool_]) -> Counts:
        tp = (predicted & is_real).sum()
        return Counts(tp, predicted.sum() - tp, is_real.sum() - tp)

    return Sweep({threshold: counts(column >= threshold) for threshold in THRESHOLDS}, 0.5)


def by_dial(true: Labels, probabilities: ArrayLike, classes: Labels | None) -> Sweep[Tally]:
    """The tally when each probability is divided by its class's size to the power of the turn."""
    sizes, table, columns = _checked(true, probabilities, classes)
    if unknown := [name for name in sizes if name not in columns]:
        raise ValueError(f"{unknown[0]!r} is in true, but the columns are {columns!r:.200}")
    rarest = min(sizes.values())  # the size given to a class with no real case
    size = np.array([sizes.get(name, rarest) for name in columns])
    names = np.array(columns, dtype=object)

    def tally(turn: float) -> Tally:
        winners = (table / size**turn).argmax(axis=1)
        return Tally.from_labels(true, names[winners])

    return Sweep({turn: tally(turn) for turn in TURNS}, 0.0)


def _column_classes(probabilities: ArrayLike, classes: Labels | None) -> list[Hashable]:
    """The class of each column. A DataFrame that names its classes is read by those names."""
    own = list(getattr(probabilities, "columns", []))
    if classes is None:
        if not own:
            raise ValueError("say which class each column is for, with classes=model.classes_")
        return own
    given: list[Hashable] = np.array(classes, object).tolist()
    by_text = {str(name): name for name in given}
    is_unnamed = own == list(range(len(own)))  # pandas numbers columns that have no names
    shared = [name for name in own if str(name) in by_text]
    if is_unnamed and own != given and set(own) == set(given):
        raise ValueError(
            f"the columns are {own!r:.200}, but classes= is {given!r:.200}. If those numbers are "
            "the classes, leave out classes=. If not, pass probabilities.to_numpy()"
        )
    if is_unnamed or not shared:
        return given
    if not len(shared) == len(own) == len(given):
        raise ValueError(
            f"the columns are {own!r:.200}, but classes= is {given!r:.200}. "
            "Keep only the classes' columns, and leave out classes="
        )
    return [by_text[str(name)] for name in own]


def _checked(
    true: Labels, probabilities: ArrayLike, classes: Labels | None
) -> tuple[dict[Hashable, int], NDArray[np.float64], list[Hashable]]:
    """Each true class's size, the probabilities as an array, and the class of each column."""
    sizes = {name: counts.support for name, counts in Tally.from_labels(true, true).items()}
    refuse_reordered(true=true, probabilities=probabilities)
    classes = _column_classes(probabilities, classes)
    if len(set(classes)) < len(classes):
        raise ValueError(f"two columns are for the same class: {classes!r:.200}")
    if (shape := np.shape(probabilities)) != (len(true), len(classes)):
        raise ValueError(
            f"the probabilities need a row for each of the {len(true):,} items and a column for "
            f"each of the {len(classes):,} classes, but their shape is {shape}"
        )
    try:
        table = np.asarray(probabilities, float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the probabilities must all be numbers: {error}") from None
    for row, column in np.argwhere(~((table >= 0) & (table <= 1))):
        raise ValueError(
            f"row {row} has {table[row, column]:g} for {classes[column]!r}, which is no "
            "probability. Give what predict_proba returns, and no other columns"
        )
    return sizes, table, classes
