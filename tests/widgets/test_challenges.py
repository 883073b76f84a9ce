import re

import pytest

from prf_lesson import Tally, challenge
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.challenges import CHALLENGES
from tests.helpers import TWO_SETS, text

SOLUTIONS = {
    "macro-is-lower": [[12, 0, 3], [50, 23, 9]],
    "micro-30-above": [[1, 9, 3], [100, 0, 9]],
    "f1-between": [[12, 60, 0], [20, 0, 60]],
    "two-f1s-apart": [[12, 60, 0], [20, 0, 60]],
    "accuracy-hides": [[95, 0], [5, 0]],
    "largest-pulls-hardest": [[10, 80], [0, 10]],
    "weighted-between": [[50, 40], [0, 10]],
    "equal-sizes": [[10, 0], [8, 2]],
    "survive-one-flip": [
        [1, 0, 0, 0, 1, 1],
        [0, 1, 0, 0, 1, 0],
        [0, 0, 1, 0, 0, 1],
        [0, 0, 0, 1, 0, 0],
    ],
}


def work(box, rows):
    explorer = box.explorer
    if box.challenge.explorer == "code":
        while len(explorer.code[0]) < len(rows[0]):
            explorer.add.click()
    for i, row in enumerate(rows):
        for j, number in enumerate(row):
            if box.challenge.explorer == "counts":
                list(explorer.rows.values())[i][j].slider.value = number
            elif box.challenge.explorer == "matrix":
                explorer.cells[i][j].value = number
            elif explorer.code[i][j] != number:
                explorer.bits[i][j].click()


# tests/curves/test_challenge.py solves the challenge on curves.
@pytest.mark.parametrize(
    "id", [id for id, c in CHALLENGES.items() if c.start and c.explorer != "curves"]
)
def test_unsolved_at_the_start_and_solvable_with_its_own_controls(id):
    box = challenge(id)
    assert text(box.status).startswith("Not solved yet.")
    work(box, SOLUTIONS[id])
    assert text(box.status).startswith(("Claim broken.", "Done."))
    assert [attempt.id for attempt in AnswersFile().read().attempts] == [id]
    assert text(challenge(id).status).startswith("You solved this earlier.")


def test_zero_over_zero_wins_nothing():
    box = challenge("micro-30-above")
    work(box, [[12, 0, 3]])
    work(box, [[0, 0, 3]])
    assert text(box.status).startswith("Not solved yet. A precision is 0/0")


@pytest.mark.parametrize(
    ("id", "just_short", "just_enough"),
    [
        # Both are 50.00, and then micro is 49.90 and macro 49.95.
        ("macro-is-lower", [(1, 1, 0), (500, 500, 0)], [(1, 1, 0), (499, 501, 0)]),
        # Macro is 50. Micro is 79, and then 80.
        ("micro-30-above", [(0, 21, 0), (79, 0, 0)], [(0, 20, 0), (80, 0, 0)]),
        # F1 = precision = recall, and then 50.26 against 50.74 twice.
        ("f1-between", [(1, 1, 1), (1, 1, 1)], [(49, 58, 39), (49, 39, 58)]),
        # 73.26 against 63.49, and then 72.73 against 62.50.
        ("two-f1s-apart", [(100, 115, 0), (100, 0, 115)], [(100, 120, 0), (100, 0, 120)]),
        ("accuracy-hides", [[94, 0], [6, 0]], [[95, 0], [5, 0]]),
        ("accuracy-hides", [[900, 0], [39, 11]], [[900, 0], [40, 10]]),
        ("largest-pulls-hardest", [[15, 5], [0, 10]], [[14, 6], [0, 10]]),
        ("weighted-between", [[40, 5], [10, 10]], [[40, 10], [5, 15]]),
        ("equal-sizes", [[10, 0], [8, 3]], [[10, 0], [8, 2]]),
        ("weighted-between", [[8, 2], [2, 8]], [[50, 40], [0, 10]]),
        ("weighted-between", [[10, 10], [0, 20]], [[50, 40], [0, 10]]),
        ("equal-sizes", [[5, 5], [5, 5]], [[1, 9], [5, 5]]),
        ("equal-sizes", [[9, 1], [1, 9]], [[9, 1], [2, 8]]),
        ("survive-one-flip", [[0, 0, 0], [1, 1, 0], [0, 1, 1]], [[0, 0, 0], [1, 1, 1]]),
    ],
)
def test_each_goal_is_met_exactly_where_its_words_say(id, just_short, just_enough):
    task = CHALLENGES[id]
    state = {
        "counts": lambda rows: Tally(dict(enumerate(rows))),
        "matrix": lambda rows: Tally.from_confusion(rows, "true"),
        "code": list,
    }[task.explorer]
    assert [task.grade(state(rows)).correct for rows in (just_short, just_enough)] == [False, True]


def test_the_challenges_of_02_start_from_the_worked_example():
    assert challenge("macro-is-lower").explorer.tally == TWO_SETS


@pytest.mark.parametrize("id", ["macro-is-lower", "micro-30-above", "f1-between", "two-f1s-apart"])
def test_a_solution_with_three_sets_is_not_explained_as_one_with_two(id):
    first, second = SOLUTIONS[id]
    verdict = CHALLENGES[id].grade(Tally({"a": first, "b": second, "c": first}))
    assert verdict.correct
    assert not re.search(r"two sets|both sets|the other", verdict.message)
