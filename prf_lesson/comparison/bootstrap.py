"""The paired bootstrap: two models' scores on the same draws from one test set.

A plain draw can only repeat what the test set holds. If a class has two predictions, both right,
no plain draw doubts its precision. So there are also *padded* draws, with one imaginary item
added to each class. That item pulls a large gap towards 0, so an interval needs both sets.

A *unit* is what a draw takes or leaves: an item, or a whole group of items.
"""

import numpy as np
from scipy.sparse import csr_array, hstack

from .draws import DIGITS, Mask, Numbers, averages
from .samples import Codes, Sample

CELLS_AT_ONCE = 200_000
COUNTS = 5  # for each class: its real cases, A's predictions and hits, B's predictions and hits


def drawn_gaps(sample: Sample, draws: int, seed: int) -> Numbers:
    """B's score minus A's, by set of draws (plain, then padded), average, score and draw.

    Swapping the two models changes the sign of each, and nothing else.
    """
    units, copies = _units(sample, sample.labels)
    swapped, swapped_copies = _units(sample, sample.labels[[0, 2, 1]])
    given_order = _sort_key(units, copies)
    other_order = _sort_key(swapped, swapped_copies)
    if other_order < given_order:
        gaps = -_draw(sample, swapped, swapped_copies, draws, seed)
    else:
        gaps = _draw(sample, units, copies, draws, seed)
    if other_order == given_order:  # exchanging A and B changes nothing: mirror the draws
        half = draws // 2
        gaps[..., -half:] = -gaps[..., :half]
        gaps[..., half:-half] = 0  # the middle one of an odd number
    return gaps


def _sort_key(units: csr_array, copies: Codes) -> list[bytes]:
    """A value that identifies a test set, whatever the order of its items, on any machine."""
    parts = units.indptr, units.indices, units.data, copies
    return [part.astype(">i8").tobytes() for part in parts]


def _units(sample: Sample, labels: Codes) -> tuple[csr_array, Codes]:
    """Each distinct unit's counts, and how many such units the test set has."""
    if sample.groups is not None:
        units = _counts(labels, sample.groups, sample.codes)
        return units, np.ones(units.shape[0], int)
    # Items with the same three labels are interchangeable, so a draw only needs how many it took.
    shape = (sample.codes,) * 3
    kinds, copies = np.unique(np.ravel_multi_index(tuple(labels), shape), return_counts=True)
    distinct = np.array(np.unravel_index(kinds, shape))
    return _counts(distinct, np.arange(len(kinds)), sample.codes), copies


def _counts(labels: Codes, unit_of_item: Codes, classes: int) -> csr_array:
    """A row for each unit, and a column for each count of each class."""
    true, a, b = labels
    every = np.full(len(true), True)
    shape = unit_of_item.max() + 1, classes

    def count(column: Codes, kept: Mask) -> csr_array:
        return csr_array((np.ones(kept.sum()), (unit_of_item[kept], column[kept])), shape)

    of_a = count(a, every), count(a, a == true)
    of_b = count(b, every), count(b, b == true)
    return hstack([count(true, every), *of_a, *of_b], format="csr")


def _draw(sample: Sample, units: csr_array, copies: Codes, draws: int, seed: int) -> Numbers:
    """The plain and the padded gaps, made a batch at a time to save memory."""
    random = np.random.default_rng(seed)
    batch = max(1, CELLS_AT_ONCE // max(units.shape))
    batches = []
    for done in range(0, draws, batch):
        size = min(batch, draws - done)
        taken = random.multinomial(copies.sum(), copies / copies.sum(), size)
        plain = taken @ units
        # The Bayesian bootstrap gives each unit a random weight, which is 1 on average.
        weights = random.standard_gamma(copies, (size, len(copies)))
        padded = weights @ units + _imaginary(sample.codes, size, random)
        batches.append([_gaps(plain, sample.is_listed), _gaps(padded, sample.is_listed)])
    return np.concatenate(batches, axis=-1).round(DIGITS)


def _imaginary(codes: int, draws: int, random: np.random.Generator) -> Numbers:
    """The imaginary items' counts. Where a model is wrong, it has a miss and a false alarm."""
    quarters = random.standard_gamma(1 / 4, (4, draws, codes))
    quarters[..., -1] = 0  # the labels that are no class get none
    both_right, only_a, only_b, _ = quarters
    whole = quarters.sum(axis=0)
    return np.hstack([whole, whole, both_right + only_a, whole, both_right + only_b])


def _gaps(counts: Numbers, is_listed: bool) -> Numbers:
    """B minus A, by average, score and draw, from a row of counts for each draw."""
    by_class = counts.reshape(len(counts), COUNTS, -1).swapaxes(0, 1)
    if is_listed:
        by_class = by_class[..., :-1]  # then micro, too, is over the listed classes alone
    real, predicted_a, hits_a, predicted_b, hits_b = by_class
    in_macro = (real > 0) | is_listed
    of_a = averages(hits_a, predicted_a, real, in_macro)
    of_b = averages(hits_b, predicted_b, real, in_macro)
    return of_b - of_a
