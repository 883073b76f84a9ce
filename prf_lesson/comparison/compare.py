"""Two models on one test set: how large is the gap, and how sure?"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence, Set
from itertools import product

import numpy as np

from ..scores import AVERAGES, SCORE_NAMES, Tally, points
from ..scores.counting import as_list, refuse_reordered
from ..scores.spans import are_tags
from ..scores.sweeps import Sweep
from ..views.explanations import quoted
from ..views.figures import Picture
from ..views.frames import latex_table
from ..views.markup import render, without_mathjax
from . import gap_wording
from .bootstrap import drawn_gaps
from .draws import place
from .gap_figures import plot_gaps
from .gaps import Gap, interval_ends
from .samples import Column, Sample

DRAWS = 2000
FEWEST_DRAWS = 100
MOST_UNSHARED = 3  # with so few labels in all, a model may really never predict a true one
SMALLEST_PART = 1 / 50  # of the items, on the slider that shrinks a test set


class Comparison(Sample):
    """What `compare` returns: a test set, and the draws from it."""

    def __init__(
        self,
        tallies: dict[str, Tally],
        columns: list[Column],
        groups: Column | None = None,
        draws: int = DRAWS,
        seed: int = 0,
    ) -> None:
        super().__init__(tallies, columns, groups)
        self._plain, self._padded = drawn_gaps(self, draws, seed)

    def gap(self, average: str = "macro", score: str = "f1") -> Gap:
        """B's score minus A's, with its 95% confidence interval."""
        average, score = _known(average, score)
        a, b = self.scores(average, score)
        value = float(b - a)
        plain = self._plain[place(average, score)]
        padded = self._padded[place(average, score)]
        if score == "precision" and not self.can_estimate_precision(average):
            return Gap(value, -1.0, 1.0, plain, self.has_enough_groups, has_interval=False)
        unknown = self.absent if average == "macro" else 0
        low, high = interval_ends(value, plain, padded, self.effective_groups, unknown)
        return Gap(value, low, high, plain, self.has_enough_groups)

    def by_class(self, average: str = "macro", score: str = "f1") -> dict[Hashable, float]:
        """Each class's part of the gap, largest first. The parts add up to the gap."""
        average, score = _known(average, score)
        parts: dict[Hashable, float] = defaultdict(float)
        for sign, whole in zip((-1, 1), self.tallies.values(), strict=True):
            tally = whole.for_comparing(average)
            weights = tally.average(average).weights(score)
            total = sum(weights) or 1
            for (name, counts), weight in zip(tally.items(), weights, strict=True):
                parts[name] += sign * weight / total * (counts.score(score) or 0)
        return dict(sorted(parts.items(), key=lambda part: -abs(part[1])))

    def sentence(self, average: str = "macro", score: str = "f1") -> str:
        """What to report about one gap: the verdict, the figures and the method, in paragraphs."""
        average, score = _known(average, score)
        return gap_wording.sentence(self, average, score, self.gap(average, score))

    def warning(self, average: str = "macro", score: str | None = None) -> str:
        """A warning if too few cases lie behind this score's interval (or any score's), or ""."""
        # Precision gets every warning that the other scores get, and one more.
        return gap_wording.warning(self, *_known(average, score or "precision"))

    def plot(self, average: str = "macro", score: str = "f1") -> Picture:
        """Each average's gap with its interval, and the classes that make one of the gaps."""
        average, score = _known(average, score)
        gaps = {f"{name} {SCORE_NAMES[score]}": self.gap(name, score) for name in AVERAGES}
        parts = self.by_class(average, score)
        title = " minus ".join(reversed(self.tallies))
        return plot_gaps(title, gaps, parts, f"{average} {SCORE_NAMES[score]}")

    def latex(self) -> str:
        """The table as a LaTeX tabular."""
        return latex_table(self._rows())

    def _rows(self) -> list[list[str]]:
        rows = [["score %", *self.tallies, "gap", "95% confidence interval"]]
        for average, (score, name) in product(AVERAGES, SCORE_NAMES.items()):
            gap = self.gap(average, score)
            numbers = [points(value) for value in self.scores(average, score)]
            rows.append([f"{average} {name}", *numbers, points(gap.value), gap.interval])
        return rows

    def _repr_html_(self) -> str:
        notes = [self.warning(), gap_wording.on_classes(self, "macro", "f1")]
        method = gap_wording.on_method(self, self.gap())
        return without_mathjax(render("gap", "table", self._rows(), self, notes, method))

    def __repr__(self) -> str:
        return self.sentence()


def _known(average: str, score: str) -> tuple[str, str]:
    """The two names in small letters, so that "Macro" and "F1" are accepted."""
    if str(average).lower() not in AVERAGES:
        raise ValueError(f'average must be "micro", "macro" or "weighted", not {average!r}')
    if str(score).lower() not in SCORE_NAMES:
        raise ValueError(f'score must be "precision", "recall" or "f1", not {score!r}')
    return average.lower(), score.lower()


def compare(
    true: Column,
    a: Column,
    b: Column,
    names: Sequence[object] = ("A", "B"),
    labels: Column | None = None,
    draws: int = DRAWS,
    seed: int = 0,
    groups: Column | None = None,
) -> Comparison:
    """Score two models on the same items, with a 95% interval for each gap, B minus A.

    true    Each item's true class: a list, an array or a Series.
    a, b    Each model's predicted classes, for the same items in the same order.
    names   The names of the two models.
    labels  The classes to score, each of which must occur in `true`, `a` or `b`. By default,
            macro is over the classes that are in `true`.
    draws   How many times the bootstrap draws a test set: 100 or more.
    seed    The same seed gives the same draws, and so the same intervals.
    groups  Each item's group, such as its patient or its document. Whole groups are then drawn.

    >>> result = compare([0, 0, 1, 1] * 50, a=[0, 0, 0, 1] * 50, b=[0, 0, 1, 1] * 50)
    >>> gap = result.gap("micro", "f1")
    >>> gap.value, gap.is_clear
    (0.25, True)
    """
    if not isinstance(draws, int | np.integer) or draws < FEWEST_DRAWS:
        raise ValueError(f"draws must be a whole number, {FEWEST_DRAWS} or more, not {draws!r:.60}")
    refuse_reordered(true=true, a=a, b=b, groups=groups)
    columns: list[Column] = [as_list(true, "true"), as_list(a, "a"), as_list(b, "b")]
    tallies = _tallies(columns, _checked_names(names))
    if labels is None:
        _refuse_unlike_labels(tallies)
    else:
        tallies = _tallies(columns, list(tallies), _as_in_test_set(labels, tallies))
    return Comparison(tallies, columns, groups, draws, seed)


def by_size(
    true: Column, a: Column, b: Column, names: Sequence[object], seed: int
) -> Sweep[Comparison]:
    """The comparison on more and more of the items, taken in a shuffled order."""
    whole = compare(true, a, b, names)
    columns = [list(true), list(a), list(b)]
    order = np.random.default_rng(seed).permutation(whole.items)
    round_numbers = (step * 10**power for power in range(9) for step in (10, 15, 20, 30, 50, 70))
    results: dict[float, Comparison] = {}
    for size in round_numbers:
        if SMALLEST_PART * whole.items <= size < whole.items:
            part: list[Column] = [[column[item] for item in order[:size]] for column in columns]
            results[size] = Comparison(_tallies(part, list(whole.tallies)), part)
    results[whole.items] = whole
    return Sweep(results, whole.items)


def _tallies(
    columns: list[Column], names: list[str], labels: Column | None = None
) -> dict[str, Tally]:
    true, *models = columns
    tallies = {}
    for name, predicted in zip(names, models, strict=True):
        try:
            tallies[name] = Tally.from_labels(true, predicted, labels)
        except ValueError as error:
            raise ValueError(f"scoring {name}: {error}") from None
    return tallies


def _checked_names(names: Sequence[object]) -> list[str]:
    is_list = isinstance(names, Collection) and not isinstance(names, str)
    if is_list and len(names) > 2:
        raise ValueError(
            f"compare takes two models, and then their two names, but names has {len(names):,} "
            "values. For three models or more, use table({name: Tally.from_labels(true, "
            "predicted), ...}), or compare them two at a time"
        )
    if not is_list or len(set(map(str, names))) != 2:
        raise ValueError(f"names must be two different names, not {names!r:.60}")
    return [str(name) for name in names]


def _as_in_test_set(labels: Column, tallies: dict[str, Tally]) -> list[Hashable]:
    """A file's classes are text, so the listed label 0 also means the class "0"."""
    found = {str(name): name for tally in tallies.values() for name in tally}
    given = sorted(labels) if isinstance(labels, Set) else as_list(labels, "labels")
    classes = [found.get(str(label), label) for label in given]
    if unknown := sorted(set(classes) - set(found.values()), key=str):
        raise ValueError(
            f"labels= lists {quoted(unknown)}, which no item has as its true or predicted class. "
            f"Correct that, or remove it. The items have {quoted(list(found))}"
        )
    return classes


def _refuse_unlike_labels(tallies: dict[str, Tally]) -> None:
    """Refuse a model whose labels are spelt differently from the truth, and tags like B-PER."""
    for name, tally in tallies.items():
        shares_a_label = any(counts.support and counts.predictions for counts in tally.values())
        if not shares_a_label and len(tally) > MOST_UNSHARED:
            raise ValueError(
                f"{name} shares no label with the true classes. Spell both the same way"
            )
        real = [label for label, counts in tally.items() if counts.support]
        if are_tags(real):
            raise ValueError(
                f"labels such as {real[0]!r} are tags, and compare would score each word by "
                "itself. Papers score whole entities: for that, use Tally.from_spans. To compare "
                "words, list the tags to score in labels=, and give each word's sentence in groups="
            )
