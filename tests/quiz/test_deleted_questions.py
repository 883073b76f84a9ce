"""Answers to questions that the kit no longer has."""

import base64
import re

import pytest

from prf_lesson import ask, class_summary, progress
from prf_lesson.quiz.answers import AnswersFile, Download
from prf_lesson.quiz.attempts import Attempt
from tests.helpers import answer, text
from tests.quiz.learners import Learner

OLD = [
    Attempt("question", "pre-choice", "micro", True),
    Attempt("question", "post-weights", "macro", False, "macro"),
    Attempt("practice", "no-such-sum", "45", True, seed=3),
    Attempt("exercise", "no_such_function", "", False, "exception"),
    Attempt("challenge", "no-such-claim", "", True),
]


def test_the_error_gives_the_upgrade_step():
    with pytest.raises(ValueError, match=r"no question 'pre-choice'.*take the new notebooks"):
        ask("pre-choice")


def test_they_are_kept_downloaded_merged_and_summed_up(answers_path, tmp_path):
    for attempt in OLD:
        AnswersFile().append(attempt)
    answer(ask("pre-names").boxes[0], "micro")
    given = [*OLD, Attempt("question", "pre-names", "micro", False, "micro")]
    panel = progress()
    assert "00 1 of 6" in text(panel.view) and "attempts so far: 6" in text(panel.link)

    downloaded = base64.b64decode(re.search(r'base64,([^"]+)', panel.link.value)[1])
    elsewhere = Learner(tmp_path / "elsewhere")
    assert elsewhere.bring_back(Download("mine.jsonl", downloaded)) == 6
    assert elsewhere.file.read().attempts == given

    summary = class_summary(answers_path.parent)
    assert (summary.learners, summary.problems) == (1, {})
    assert "not in this bank" in text(summary._repr_html_())
    assert "Learners" in text(summary.figure._repr_html_())
