"""The slider that shrinks a test set, over the intervals of two gaps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from math import ceil

import numpy as np

from ..scores.sweeps import Labels, Sweep
from ..views.sweep_drawings import Drawing
from ..widgets.sweep_explorer import SweepExplorer
from .compare import Comparison, by_size

HEIGHT = 330  # in pixels
HILL_BARS = 61  # an odd number, so that one bar is centred on 0


def explore_gap(
    true: Labels, a: Labels, b: Labels, names: Sequence[object] = ("A", "B")
) -> SweepExplorer:
    """Shrink the test set, and watch the intervals of the gaps in micro and macro F1."""
    shuffles = map(partial(by_size, true, a, b, names), count())
    sweep = next(shuffles)
    explorer = SweepExplorer("items", sweep, gap_drawing(sweep))

    def shuffle() -> None:
        sweep = replace(next(shuffles), setting=explorer.state.setting)
        explorer.draw(sweep, gap_drawing(sweep))

    explorer.row.children += (explorer.button("Pick other items", shuffle),)
    return explorer


def gap_drawing(sweep: Sweep[Comparison]) -> Drawing:
    gaps = {size: [c.gap("micro"), c.gap("macro")] for size, c in sweep.results.items()}
    widest = max(max(-gap.low, gap.high) for pair in gaps.values() for gap in pair)
    reach = max(1, ceil(10 * widest)) / 10
    bars = {
        size: [np.histogram(gap.draws, HILL_BARS, (-reach, reach))[0].tolist() for gap in pair]
        for size, pair in gaps.items()
    }
    return Drawing("gap", HEIGHT, {"gaps": gaps, "bars": bars, "reach": reach})
