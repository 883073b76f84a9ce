import pytest

from prf_lesson import plot_intervals, plot_spread
from prf_lesson.comparison.gaps import Gap


@pytest.mark.parametrize("series", [1, 2, 3, 4])
def test_every_series_that_is_described_is_drawn(series):
    figure = plot_spread({f"score {k}": [0.5, 0.6, k / 10] for k in range(series)})
    assert len(figure.axes[0].patches) == figure.description.count("95%") == series


def test_scores_that_are_all_perfect_are_drawn():
    (hill,) = plot_spread({"recall": [1, 1, 1]}).axes[0].patches
    assert hill.get_xy()[:, 1].max() == 3


@pytest.mark.parametrize("draws", [{}, {"recall": []}, dict.fromkeys("abcde", (0.5,))])
def test_too_few_or_too_many_series_are_refused(draws):
    with pytest.raises(ValueError, match="one to four names"):
        plot_spread(draws)


@pytest.mark.parametrize(("truth", "missed"), [(0.2, []), (0.05, [2]), (0.35, [1]), (0.9, [1, 2])])
def test_the_intervals_that_miss_are_drawn_apart(truth, missed):
    figure = plot_intervals([Gap(0.1, 0, 0.2, []), Gap(0.3, 0.1, 0.4, [])], truth)
    assert list(figure.axes[0].containers[1].lines[0].get_xdata()) == missed
    assert f"and {len(missed)} do not" in figure.description
