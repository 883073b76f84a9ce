"""Files that the code of each release wrote, with its own widgets. They are never edited."""

import shutil
from pathlib import Path

import pytest

from prf_lesson import ask, class_summary
from prf_lesson.quiz.answers import AnswersFile, Download
from prf_lesson.quiz.attempts import Attempt
from prf_lesson.quiz.progress import progress_of
from tests.helpers import answer, text
from tests.quiz.learners import Learner

FOLDER = Path(__file__).with_name("released_answers")
MICRO = "two-sets-micro-precision"
GIVEN = [
    Attempt("question", "pre-names", "micro", False, "micro"),
    Attempt("question", "pre-choice", "micro", True),
    Attempt("question", MICRO, "62.82", False, "macro-for-micro"),
    Attempt("question", MICRO, "65,96 %", True),
    Attempt("exercise", "precision", "", False, "recall-for-precision"),
    Attempt("exercise", "precision", "", True),
    Attempt("challenge", "macro-is-lower", "", True),
    Attempt("practice", "one-group-f1", "1", False, None, 7),
    Attempt("question", "post-names", "micro", True),
    Attempt("question", "post-choice", "macro", True),
]


def download(name):
    return Download(name, (FOLDER / f"{name}.jsonl").read_bytes())


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_it_opens_whole_and_goes_on_unchanged(release, answers_path):
    answers_path.write_bytes(download(release).content)
    answers = AnswersFile().read()
    assert (answers.attempts, answers.unreadable) == (GIVEN, [])
    assert [topic for topic in progress_of(answers).checks if topic != (None, None)] == [
        (False, None)  # pre-names; the other three check questions are deleted
    ]
    (box,) = ask(MICRO).boxes
    assert text(box.feedback).startswith("Right, on a later try. You answered “65,96 %”")

    answer(box, "65.96")
    assert answers_path.read_bytes().startswith(download(release).content)
    assert AnswersFile().read().attempts == [*GIVEN, Attempt("question", MICRO, "65.96", True)]
    assert AnswersFile().bring_back([download(release)]) == 0
    assert class_summary(answers_path.parent).problems == {}


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_it_is_brought_back_once_and_counts_as_the_same_learner(release, tmp_path):
    learner = Learner(tmp_path / "class").give(("one-group-f1", "45"))
    assert [learner.bring_back(download(release)) for _ in range(2)] == [10, 0]
    assert learner.file.read().attempts[:-1] == GIVEN
    shutil.copy(FOLDER / f"{release}.jsonl", tmp_path / "class")
    assert class_summary(tmp_path).learners == 1
    assert (learner.file.undo_merge()[0], learner.given) == (10, ["45"])


def test_a_download_and_the_file_that_the_release_merged_it_into(tmp_path):
    learner = Learner(tmp_path / "now")
    assert learner.bring_back(download("1.1.0_before_a_break")) == 4
    assert learner.bring_back(download("1.1.0")) == 6
    assert learner.file.read().attempts == GIVEN


@pytest.mark.parametrize("release", ["2.0.0", "3.0.0"])
def test_a_later_file_opens_whole(release, answers_path):
    answers_path.write_bytes(download(release).content)
    answers = AnswersFile().read()
    assert (answers.attempts, answers.unreadable) == ([GIVEN[0], *GIVEN[2:4]], [])


def test_they_are_summed_up_together():
    summary = class_summary(FOLDER)
    assert (summary.learners, summary.duplicates, summary.problems) == (5, 1, {})
    answered = dict(summary.questions[["question", "answered"]].to_numpy())
    assert [answered[id] for id in (MICRO, "precision", "post-names", "post-choice")] == [
        5,
        3,
        3,
        3,
    ]
