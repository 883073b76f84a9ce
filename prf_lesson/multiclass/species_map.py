"""Where each strategy's answers lie on a map of foot length and weight."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import compress, count, groupby, product
from math import log

from markupsafe import Markup

from ..views.markup import colour, render
from .fitted import Place, Scores
from .rules import Claims, one_vs_one, one_vs_rest, pairs

# The two axes, both logarithmic.
FOOT = (15, 42)  # mm
WEIGHT = (8, 80)  # g
# One map is drawn as square cells. Sizes are in pixels.
WIDTH = 300
HEIGHT = 210
CELL = 2


def position(foot: float, weight: float) -> tuple[float, float]:
    """Where an animal is on a map, from the top left corner."""
    across = log(foot / FOOT[0]) / log(FOOT[1] / FOOT[0])
    up = log(weight / WEIGHT[0]) / log(WEIGHT[1] / WEIGHT[0])
    return round(WIDTH * across, 1), round(HEIGHT * (1 - up), 1)


def _animal_at(x: float, y: float) -> Place:
    """The opposite of `position`."""
    foot = FOOT[0] * (FOOT[1] / FOOT[0]) ** (x / WIDTH)
    weight = WEIGHT[1] * (WEIGHT[0] / WEIGHT[1]) ** (y / HEIGHT)
    return foot, weight


# Every animal that the sliders can make.
SPECIMENS = list(product(range(FOOT[0], FOOT[1] + 1), range(WEIGHT[0], WEIGHT[1] + 1)))
# The animal at the middle of each cell, row by row from the top.
CELLS = [
    _animal_at(x + CELL / 2, y + CELL / 2)
    for y, x in product(range(0, HEIGHT, CELL), range(0, WIDTH, CELL))
]


def maps(typical: Mapping[str, Place], scores: Mapping[Place, Scores]) -> tuple[Markup, str]:
    """Both maps and their description, from the models' scores at `CELLS`."""
    claims = [one_vs_rest(scores[cell].rest) for cell in CELLS]
    votes = [one_vs_one(len(typical), scores[cell].duels) for cell in CELLS]
    doubts = [_doubt(claim) for claim in claims]
    ties = ["tie" if vote.tied else "" for vote in votes]
    panels = {
        "One-vs-rest": (_regions([colour(claim.winner) for claim in claims]), _regions(doubts)),
        "One-vs-one": (_regions([colour(vote.winner) for vote in votes]), _regions(ties)),
    }
    description = (
        "Two maps of foot length against weight, coloured by the predicted species. "
        f"No one-vs-rest model claims {_example([not claim.claimants for claim in claims])}. "
        f"The one-vs-one vote ties for {_example([vote.tied for vote in votes])}."
    )
    svg = render("species_map", "maps", panels, typical, position, description, WIDTH, HEIGHT)
    return svg, description


def _doubt(claims: Claims) -> str:
    """The name of the pattern that is drawn over a cell, unless exactly one model claims it."""
    if not claims.claimants:
        return "none"
    return "several" if len(claims.claimants) > 1 else ""


def decisions(names: Sequence[str], scores: Scores) -> Markup:
    """Each model's claim, each duel and the vote, for one specimen."""
    claims = one_vs_rest(scores.rest)
    vote = one_vs_one(len(names), scores.duels)
    sums = [vote.confidence[k] for k in vote.leaders]
    score_format = _telling_apart({0, *scores.rest})  # a claim is a score above 0
    left = render("species_map", "claims", names, scores.rest, claims, score_format)
    right = render("species_map", "duels", vote, pairs(len(names)), sums, _telling_apart({*sums}))
    return Markup('<div class="prf-halves">{}{}</div>').format(left, right)


def _telling_apart(numbers: set[float]) -> str:
    """A format with just enough decimals that no two of these numbers look the same."""
    decimals = next(d for d in count(1) if len({round(n, d) for n in numbers}) == len(numbers))
    return f"%+.{decimals}f"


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


def _example(marked: list[bool]) -> str:
    """An animal deep inside the marked region, for those who cannot see the map."""
    cells = Counter((round(foot), round(weight)) for foot, weight in compress(CELLS, marked))
    if not cells:
        return "no animal here"
    foot, weight = max(sorted(cells), key=cells.__getitem__)
    return f"an animal of {foot} mm and {weight} g, among others"
