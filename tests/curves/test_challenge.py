"""Lesson 10's challenge: its curves, its goal and its sliders."""

from itertools import product

import numpy as np
import pytest
from sklearn.metrics import auc, roc_auc_score

from prf_lesson import challenge
from prf_lesson.curves.rankings import rankings
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.challenges import CHALLENGES
from prf_lesson.quiz.progress import progress_of
from tests.helpers import text

TASK = "perfect-classes-poor-micro"


def test_the_three_curves_are_scikit_learns_with_ties_too():
    real = np.array([[1, 0], [1, 0], [1, 0], [0, 1]])
    for of_a in product((0, 50, 70), repeat=4):
        table = np.array([[p, 100 - p] for p in of_a])
        expected = [
            *roc_auc_score(real, table, average=None),
            roc_auc_score(real, table, average="micro"),
        ]
        for ranking, area in zip(rankings(of_a).values(), expected, strict=True):
            assert ranking.auc == pytest.approx(area)
            assert auc(*np.array(ranking.roc_points, float).T) == pytest.approx(area)


def test_the_challenge_is_solved_with_its_sliders_saved_and_counted():
    box = challenge(TASK)
    assert not AnswersFile().read().attempts
    for control, probability in zip(box.explorer.controls, (45, 40, 35, 10), strict=True):
        control.slider.value = probability
    assert "micro AUC is 43.75%" in text(box.status)
    assert "class B: AUC 100.00%" in text(box.explorer.view)
    (standing,) = progress_of(AnswersFile().read()).lessons
    assert (standing.lesson, standing.done, standing.further) == ("10", 0, 1)


@pytest.mark.parametrize(
    ("of_a", "wins"),
    [
        ((49, 49, 49, 48), True),
        ((50, 50, 50, 48), False),  # micro is 71.88
        ((60, 30, 20, 10), False),  # micro is exactly 50
        ((40, 30, 20, 20), False),  # a tie spoils both classes
        ((10, 10, 10, 90), False),  # micro is 0, but so are the classes
    ],
)
def test_the_goal_is_met_exactly_where_its_words_say(of_a, wins):
    assert CHALLENGES[TASK].grade(of_a).correct is wins
