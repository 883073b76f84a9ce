import pytest

from prf_lesson import challenge
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.challenges import CHALLENGES
from tests.helpers import text

SOLUTIONS = {
    "macro-is-lower": [[12, 0, 3], [50, 23, 9]],
    "micro-30-above": [[1, 9, 3], [100, 0, 9]],
    "f1-between": [[12, 60, 0], [20, 0, 60]],
    "two-f1s-apart": [[12, 60, 0], [20, 0, 60]],
    "accuracy-hides": [[400, 0], [18, 2]],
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
                list(explorer.rows.values())[i].controls[j].slider.value = number
            elif box.challenge.explorer == "matrix":
                explorer.cells[i][j].value = number
            elif explorer.code[i][j] != number:
                explorer.bits[i][j].click()


@pytest.mark.parametrize("id", CHALLENGES)
def test_unsolved_at_the_start_and_solvable_with_its_own_controls(id):
    box = challenge(id)
    assert text(box.status).startswith("Not there yet.")
    work(box, SOLUTIONS[id])
    assert text(box.status).startswith(("Claim broken.", "Done."))
    assert [attempt.id for attempt in AnswersFile().read().attempts] == [id]
    assert text(challenge(id).status).startswith("You solved this earlier.")


def test_zero_over_zero_wins_nothing():
    box = challenge("micro-30-above")
    work(box, [[12, 0, 3]])
    work(box, [[0, 0, 3]])
    assert text(box.status).startswith("Not there yet. A score is 0/0")
