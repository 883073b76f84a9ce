"""compare's intervals hold the true gap, and each step of the method is needed for that."""

import numpy as np
import pytest
from scipy.stats import norm, t

from prf_lesson.comparison.gaps import widening
from tests.comparison import populations
from tests.comparison.populations import NEEDED_BY, outcomes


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


@pytest.mark.parametrize("groups", [5, 10, 24, 100])
def test_few_groups_widen_an_interval_about_as_students_t_does(groups):
    theirs = t.ppf(0.975, groups - 1) / norm.ppf(0.975) * np.sqrt(groups / (groups - 1))
    assert theirs <= widening(groups) <= 1.06 * theirs
