"""compare's intervals hold the true gap, and each step of the method is needed for that."""

import numpy as np
import pytest
from scipy.stats import norm, t

from prf_lesson.comparison.gaps import widening
from tests.comparison import populations
from tests.comparison.populations import NEEDED_BY, PLACEBOS, outcomes, placebo


def lowest_coverage(population, size, test_sets=60):
    """A test set that got no interval has not missed."""
    return 1 - (outcomes(population, size, test_sets, draws=100) == 0).mean(axis=0).max()


@pytest.mark.parametrize("step", NEEDED_BY)
def test_the_intervals_hold_where_they_would_fail_without_a_step(step):
    make, size, removal = NEEDED_BY[step]
    population = make()
    held = lowest_coverage(population, size)
    with removal:
        assert held >= 0.9 > lowest_coverage(population, size)


def test_the_intervals_hold_the_rodents_gaps_over_the_classes_that_they_name():
    assert lowest_coverage(populations.rodents(), 100, test_sets=100) >= 0.9


@pytest.mark.parametrize("groups", [20, 100])
@pytest.mark.parametrize("name", PLACEBOS)
def test_groups_that_mean_nothing_hardly_change_the_width(name, groups):
    """The median, since with 20 groups the width varies by chance, by any method."""
    make, size = PLACEBOS[name]
    typical = np.median(placebo(make(), size, groups, test_sets=15, draws=200), axis=0)
    assert typical.min() >= 0.85 and typical.max() <= 1.3


@pytest.mark.parametrize("groups", [5, 10, 24, 100])
def test_few_groups_widen_an_interval_about_as_students_t_does(groups):
    theirs = t.ppf(0.975, groups - 1) / norm.ppf(0.975) * np.sqrt(groups / (groups - 1))
    assert theirs <= widening(groups) <= 1.06 * theirs
