"""Where each strategy's answers lie on a map of foot length and weight."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import log

from markupsafe import Markup

from ..multiclass import one_vs_one, one_vs_rest, pairs
from .markup import colour, render

FOOT, WEIGHT = (15, 42), (8, 80)  # mm and g; both axes are logarithmic
WIDTH, HEIGHT, CELL = 300, 210, 2  # of one map, in the picture's units

Scores = Sequence[Sequence[float]]


def position(foot: float, weight: float) -> tuple[float, float]:
    x = log(foot / FOOT[0]) / log(FOOT[1] / FOOT[0])
    y = log(weight / WEIGHT[0]) / log(WEIGHT[1] / WEIGHT[0])
    return round(WIDTH * x, 1), round(HEIGHT * (1 - y), 1)


def cell_centres() -> list[tuple[float, float]]:
    """The (foot, weight) at the middle of each cell of a map, row by row from the top."""
    return [
        (
            FOOT[0] * (FOOT[1] / FOOT[0]) ** ((x + CELL / 2) / WIDTH),
            WEIGHT[1] * (WEIGHT[0] / WEIGHT[1]) ** ((y + CELL / 2) / HEIGHT),
        )
        for y in range(0, HEIGHT, CELL)
        for x in range(0, WIDTH, CELL)
    ]


def maps(
    names: Sequence[str],
    typical: Sequence[tuple[float, float]],
    rest_scores: Scores,
    duel_scores: Scores,
) -> tuple[Markup, str]:
    """Both maps and their description, from the models' scores at `cell_centres()`."""
    claims = [one_vs_rest(scores) for scores in rest_scores]
    votes = [one_vs_one(len(names), scores) for scores in duel_scores]
    doubts = {0: "none", 1: ""}
    panels = {
        "One-vs-rest": [
            _regions([colour(c.winner) for c in claims]),
            _regions([doubts.get(len(c.claimants), "several") for c in claims]),
        ],
        "One-vs-one": [
            _regions([colour(v.winner) for v in votes]),
            _regions(["tie" if v.tied else "" for v in votes]),
        ],
    }
    description = (
        "Two maps of foot length against weight, coloured by the species named. "
        f"{_example('No one-vs-rest model claims', [not c.claimants for c in claims])} "
        f"{_example('The one-vs-one vote ties for', [v.tied for v in votes])}"
    )
    spots = [position(*animal) for animal in typical]
    return render("species_map", "maps", panels, spots, position, description), description


def specimen_marker(foot: int, weight: int) -> Markup:
    return render("species_map", "marker", *position(foot, weight))


def decisions(names: Sequence[str], rest: Sequence[float], duels: Sequence[float]) -> Markup:
    """Each model's claim, each duel and the vote, for one specimen."""
    claims, vote = one_vs_rest(rest), one_vs_one(len(names), duels)
    return render("species_map", "decisions", names, rest, claims, pairs(len(names)), vote)


def _regions(kinds: list[str]) -> dict[str, str]:
    """An SVG path for each kind of cell, made of one strip for each run in a row."""
    paths: dict[str, str] = defaultdict(str)
    across = WIDTH // CELL
    for row in range(HEIGHT // CELL):
        x = 0
        for kind, run in groupby(kinds[row * across : (row + 1) * across]):
            length = CELL * len(list(run))
            if kind:
                paths[kind] += f"M{x} {row * CELL}h{length}v{CELL}h-{length}z"
            x += length
    return paths


def _example(lead: str, marked: list[bool]) -> str:
    """A place deep inside the marked region, for those who cannot see the map."""
    places = [(round(f), round(w)) for (f, w), on in zip(cell_centres(), marked, strict=True) if on]
    if not places:
        return f"{lead} no animal here."
    foot, weight = max(sorted(set(places)), key=places.count)
    return f"{lead} an animal of {foot} mm and {weight} g, among others."
