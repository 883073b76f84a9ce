"""The balance: each group is a weight at its score, and the average is where the beam balances."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt

from markupsafe import Markup

from ..scores import SCORE_NAMES, Tally, percent
from .markup import KEYS, as_image, colour, render

# Sizes are in pixels.
OVERHANG = 24  # how far left of the beam a disc may reach
LEAST_RADIUS = 2.5
RADIUS_FOR_A_KEY = 8.5  # a smaller disc has its letter above it
LETTER_WIDTH = 5.8  # in a disc's label, on average
CAPITAL_WIDTH = 10.5
DISC_GAP = 3
MERGE_WITHIN = 10  # about two points on the beam

LEAST_MASS = 1e-9  # so that discs with no weight still have a centre
MICRO_RULES = {
    "precision": "each prediction counts once",
    "recall": "each real case counts once",
    "f1": "the weight is 2TP + FP + FN",
}


@dataclass(frozen=True)
class Layout:
    """The picture's sizes. The defaults are those of a notebook."""

    width: int = 724
    left: int = 200  # where the beam begins
    length: int = 490  # of the beam
    full_radius: int = 26  # of a disc that has all the weight
    most_labelled: int = 4  # more discs than this leave no room to write their weights
    ticks: range = range(0, 101, 25)  # in percent; the beam runs from the first to the last
    has_titles_above: bool = False

    def spot(self, score: Fraction | None) -> float:
        low, high = self.ticks[0] / 100, self.ticks[-1] / 100
        return self.left + self.length * (float(score or 0) - low) / (high - low)


WIDE = Layout()


@dataclass
class Disc:
    key: str
    colour: str
    spot: float  # its score's place on the beam
    share: float
    full_radius: int
    x: float = 0  # where it is drawn, once it has made room for its neighbours
    remark: str = ""

    @cached_property
    def radius(self) -> float:
        return max(self.full_radius * sqrt(self.share), LEAST_RADIUS)

    @property
    def holds_key(self) -> bool:
        return self.radius >= RADIUS_FOR_A_KEY

    @cached_property
    def label(self) -> str:
        """The text above the disc."""
        if self.holds_key or not self.key:
            return self.remark
        return f"{self.key}: {self.remark}" if self.remark else self.key

    @cached_property
    def width(self) -> float:
        label_width = max(LETTER_WIDTH * len(self.label), CAPITAL_WIDTH) if self.label else 0
        return max(2 * self.radius, label_width) + DISC_GAP


@dataclass
class Beam:
    title: str
    rule: str
    value: Fraction | None
    pivot: float
    discs: list[Disc]

    @property
    def description(self) -> str:
        if self.value is None:
            return f"{self.title}, {self.rule}: undefined."
        return f"{self.title}, {self.rule}: the beam balances at {percent(self.value)}."


def beams(tally: Tally, score: str, averages: tuple[str, ...], layout: Layout) -> list[Beam]:
    scores = [group.score(score) for group in tally.values()]
    rules = {
        "micro": MICRO_RULES[score],
        "macro": "each group counts once",
        "weighted": "the weight is TP + FN",
    }
    return [
        Beam(
            f"{average.title()} {SCORE_NAMES[score]}",
            rules[average],
            tally.average(average).shown(score),
            layout.spot(tally.average(average).score(score)),
            _discs(scores, tally.average(average).weights(score), layout),
        )
        for average in averages
    ]


def balance(
    tally: Tally, score: str, averages: tuple[str, ...], still: bool = False, layout: Layout = WIDE
) -> Markup:
    drawn = beams(tally, score, averages, layout)
    description = " ".join(beam.description for beam in drawn)
    svg = render("balance", "picture", drawn, description, layout)
    return as_image(svg, description) if still else svg


def _discs(scores: list[Fraction | None], weights: list[int], layout: Layout) -> list[Disc]:
    if len(scores) > len(KEYS):
        return _merged_discs(scores, weights, layout)
    total = sum(weights) or 1
    discs = []
    for index, (score, weight) in enumerate(zip(scores, weights, strict=True)):
        remarks = ["0/0"] if score is None else []
        if len(scores) <= layout.most_labelled:
            remarks.append(f"weight {weight:,}")
        spot, share, remark = layout.spot(score), weight / total, ", ".join(remarks)
        discs.append(
            Disc(KEYS[index], colour(index), spot, share, layout.full_radius, remark=remark)
        )
    _spread(sorted(discs, key=lambda disc: disc.spot), layout)
    return discs


def _merged_discs(scores: list[Fraction | None], weights: list[int], layout: Layout) -> list[Disc]:
    """For too many groups to tell apart: those with nearly the same score share a disc."""
    merged: Counter[int] = Counter()
    for score, weight in zip(scores, weights, strict=True):
        merged[round(layout.spot(score) / MERGE_WITHIN) * MERGE_WITHIN] += weight
    total = sum(weights) or 1
    radius = layout.full_radius
    return [Disc("", colour(0), x, weight / total, radius, x) for x, weight in merged.most_common()]


def _spread(discs: list[Disc], layout: Layout) -> None:
    """Set touching discs side by side, keeping their centre of mass where the edges allow."""
    clusters: list[list[Disc]] = []
    for disc in discs:
        cluster = _place([disc], layout)
        while clusters and _touch(clusters[-1][-1], cluster[0]):
            cluster = _place(clusters.pop() + cluster, layout)
        clusters.append(cluster)


def _touch(left: Disc, right: Disc) -> bool:
    return left.x + left.width / 2 > right.x - right.width / 2


def _place(cluster: list[Disc], layout: Layout) -> list[Disc]:
    """Line the discs up from 0, and then move the whole line to where its scores are."""
    line_width = 0.0
    for disc in cluster:
        disc.x = line_width + disc.width / 2
        line_width += disc.width

    masses = [disc.share + LEAST_MASS for disc in cluster]
    distances = [disc.spot - disc.x for disc in cluster]
    wanted_shift = sum(m * d for m, d in zip(masses, distances, strict=True)) / sum(masses)
    shift = min(max(wanted_shift, layout.left - OVERHANG), layout.width - line_width)
    for disc in cluster:
        disc.x += shift
    return cluster
