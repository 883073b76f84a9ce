"""compare: its speed against a scikit-learn loop, its memory, and how often its intervals hold."""

import subprocess
import sys
from dataclasses import replace
from functools import partial
from time import process_time
from timeit import repeat

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from prf_lesson import compare
from prf_lesson.scores import AVERAGES
from tests.comparison import populations
from tests.comparison.populations import (
    NEEDED_BY,
    PLACEBOS,
    all_listed,
    falling,
    grouped,
    made_up,
    seldom_predicted,
)
from tests.helpers import ROOT

DRAWS = 2000
TEST_SETS = 400
DRAWS_FOR_COVERAGE = 400  # fewer than the default, to keep the run to a few minutes
FEWEST_INTERVALS = 100  # a score with fewer in a setting is pooled with the others of that kind
POPULATIONS = {  # how to make each, and the sizes of its test sets, in items or in groups
    "rodents": (populations.rodents, [50, 100, 300, 1000, 4922]),
    "tuned rodents": (partial(populations.rodents, "rodent_tuned.csv"), [100, 1000]),
    "2 even classes": (partial(made_up, [1, 1], 0.8, 0.85), [20, 200]),
    "2 classes, 98 to 2": (partial(made_up, [98, 2], [0.99, 0.3], 0.9), [30, 150, 500]),
    "5 classes, one seldom predicted": (partial(seldom_predicted, [1] * 5, 1), [100, 500]),
    "10 classes, five seldom predicted": (
        partial(seldom_predicted, [4] * 5 + [1] * 5, 5, wrongly=0),
        [1000, 10_000],
    ),
    "50 uneven classes, 35 seldom predicted": (partial(seldom_predicted, falling(50), 35), [500]),
    "4 classes, and answers off the list": (
        partial(populations.off_the_list, falling(4)),
        [100, 1000],
    ),
    "2 classes, nearly perfect": (partial(made_up, [1, 1], 0.999, 0.99), [100, 1000]),
    "10 classes, nearly perfect": (partial(made_up, falling(10), 0.995, 0.98), [100, 1000]),
    "3 classes, a gap of 94 points": (partial(made_up, [1, 1, 1], 0.05, 0.99), [30]),
    "30 uneven classes": (
        partial(made_up, falling(30), np.linspace(0.9, 0.2, 30), 0.7),
        [100, 300],
    ),
    "40 even classes, a gap of 49": (partial(made_up, [1] * 40, 0.5, 0.99), [130, 400]),
    "40 uneven classes, a gap of 40": (partial(made_up, falling(40), 0.5, 0.9), [100]),
    "100 even classes, a gap of 55": (partial(made_up, [1] * 100, 0.05, 0.6), [600]),
    "listed: 40 uneven classes": (lambda: all_listed(made_up(falling(40), 0.5, 0.9)), [100, 300]),
    "listed: rodents": (lambda: all_listed(populations.rodents()), [100]),
    "listed: one rare class": (
        lambda: replace(made_up([98, 2], [0.99, 0.3], 0.9), listed=[1]),
        [150, 500],
    ),
    "groups: tuned rodents by plot": (
        partial(populations.rodents, "rodent_tuned.csv", True),
        [10, 24],
    ),
    "groups: even": (partial(grouped, [3, 2, 1], 0.7, 0.8), [3, 5, 10, 30]),
    "groups: uneven": (partial(grouped, [3, 2, 1], 0.7, 0.8, uneven=1), [10, 30]),
    "groups: a few are 50 times as large": (populations.a_few_large_groups, [20, 30]),
    "groups: one class in each": (partial(grouped, [6, 3, 1], 0.7, 0.9, 0.5, True), [10, 30, 100]),
    "groups: errors in a few, 2 classes": (partial(grouped, [1, 1], 0.99, 0.95), [10, 20, 30]),
    "groups: errors in fewer, 2 classes": (partial(grouped, [1, 1], 0.995, 0.95), [10, 20]),
    "groups: errors in a few, 10 classes": (partial(grouped, [1] * 10, 0.99, 0.95), [10, 20, 30]),
}
LIMITS = {  # populations with a kind of group that a test set often lacks
    "a few very large groups reverse the gap": (populations.worse_in_large_groups, [15, 40, 150]),
    "one model fails in one group in 40": (populations.a_rare_kind_of_group, [20, 40, 150]),
    "errors in very few groups": (partial(grouped, [1, 1], 0.999, 0.97), [10, 20, 40]),
}
MILLION = """
import time
import numpy as np
from prf_lesson import compare
draw, items = np.random.default_rng(0), 1_000_000
true = draw.integers(100, size=items)
a, b = (np.where(draw.random(items) < p, true, draw.integers(100, size=items)) for p in (0.8, 0.81))
start = time.process_time()
compare(true, a, b).sentence()
peak = next(int(x.split()[1]) for x in open('/proc/self/status') if x.startswith('VmHWM'))
print(f"{time.process_time() - start:.1f} s, {peak * 1024 / 1e6:.0f} MB for the whole process")
"""


def rodents():
    animals = pd.read_csv(ROOT / "data/rodent_predictions.csv")
    return animals.species, animals.plain, animals.balanced


def as_integers(columns):
    return np.unique(np.array(columns, str), return_inverse=True)[1].reshape(3, -1)


def speed():
    """The loop gets integer labels, its fastest case. compare gets the text."""
    columns = rodents()
    ours = min(
        repeat(
            lambda: compare(*columns, draws=DRAWS).latex(), timer=process_time, number=1, repeat=5
        )
    )
    codes, draw, start = as_integers(columns), np.random.default_rng(0), process_time()
    for _ in range(DRAWS):
        true, *models = codes[:, draw.integers(codes.shape[1], size=codes.shape[1])]
        for average in AVERAGES:
            for predicted in models:
                f1_score(true, predicted, average=average)
    theirs = process_time() - start
    print(f"{DRAWS:,} draws: {ours:.3f} s, scikit-learn {theirs:.1f} s: {theirs / ours:.0f} x")


def outcomes(population, size):
    return populations.outcomes(population, size, TEST_SETS, DRAWS_FOR_COVERAGE)


def coverage(held):
    """By score, the percentage of the intervals that held; nan if there were too few of them."""
    given = np.isfinite(held).sum(axis=0)
    return 100 * np.nansum(held, axis=0) / np.where(given < FEWEST_INTERVALS, np.nan, given)


def coverages():
    """Draw test sets from populations whose gaps are known, and count the intervals that hold."""
    print(f"of the 95% intervals from {TEST_SETS} test sets, these held the true gap (%):")
    print(f"{'':47}{'micro':12}{'macro':12}{'weighted':12}")
    print(f"{'population':39}{'size':>6}{'   P   R  F1' * 3} lowest  macro P had an interval")
    short = []
    seldom_given = []
    for name, (make, sizes) in POPULATIONS.items():
        population = make()
        for size in sizes:
            held = outcomes(population, size)
            shares = coverage(held)
            seldom_given.extend(held[:, np.isnan(shares)].flat)
            row = "".join(f"{share:4.0f}" for share in shares).replace("nan", "  -")
            given = np.isfinite(held[:, 3]).mean()
            print(f"{name:39}{size:6,}{row}{np.nanmin(shares):7.1f}{given:6.0%}", flush=True)
            if np.nanmin(shares) < 90:
                short.append(f"{name}, {size}")
    pooled = f"{np.nanmean(seldom_given):.0%} of {np.isfinite(seldom_given).sum():,}"
    print(f"the scores marked -, pooled: {pooled}")
    print("below 90%:", "; ".join(short) or "none")


def steps():
    for step, (make, size, removal) in NEEDED_BY.items():
        with removal:
            print(f"without {step}: {np.nanmin(coverage(outcomes(make(), size))):.0f}%")


def limit():
    """The interval cannot allow for a kind of group that the test set lacks."""
    for name, (make, sizes) in LIMITS.items():
        population = make()
        for size in sizes:
            print(f"{name}, {size} groups: {np.nanmin(coverage(outcomes(population, size))):.0f}%")


def placebos():
    print("the width with groups that mean nothing, over that with none (the worst of three F1s):")
    for name, (make, size) in PLACEBOS.items():
        for groups in (20, 100):
            ratios = populations.placebo(make(), size, groups, 100, DRAWS)
            median, high = np.quantile(ratios, (0.5, 0.9), axis=0).max(axis=1)
            print(f"{name}, {groups} groups: median {median:.2f}, 9 in 10 under {high:.2f}")


def width():
    gap = compare(*rodents()).gap()
    low, high = np.quantile(gap.draws, (0.025, 0.975))
    growth = (gap.high - gap.low) / (high - low) - 1
    print(f"all the rodents, macro F1: {gap.interval}, {growth:.0%} wider than the plain draws")


if __name__ == "__main__":
    speed()
    million = subprocess.check_output([sys.executable, "-c", MILLION], text=True)
    print("a million items in 100 classes:", million, end="")
    width()
    placebos()
    coverages()
    steps()
    limit()
