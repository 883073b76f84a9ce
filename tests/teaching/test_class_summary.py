from zipfile import ZipFile

import pytest

from prf_lesson import class_summary, simulate_class
from prf_lesson.quiz.answers import Attempt, to_line
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import text

MICRO = "two-sets-micro-precision"


def hand_in(path, file_id, *answers, tail=b""):
    lines = []
    for id, answer in answers:
        verdict = bank()[id].grade(answer)
        lines.append(
            to_line(Attempt("question", id, answer, verdict.correct, verdict.mistake), file_id)
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(lines) + tail)


def test_a_folder_as_a_platform_leaves_it(tmp_path):
    first = [("pre-names", "micro"), (MICRO, "62.82"), (MICRO, "65.96"), ("post-names", "micro")]
    hand_in(tmp_path / "learner_one/early.txt", "1", *first[:2])
    hand_in(tmp_path / "learner_one/my_answers (1).jsonl", "1", *first)
    hand_in(tmp_path / "learner_two", "2", ("pre-names", "macro"), (MICRO, "0.63"), tail=b'{"ver')
    hand_in(tmp_path / "a/b/learner_three.json", "3", (MICRO, "62/94"))
    (tmp_path / "learner_four.pdf").write_bytes(b"%PDF\xff\x00\n[1]\n")

    summary = class_summary(tmp_path)
    assert (summary.learners, summary.duplicates) == (3, 1)
    assert {path.name for path in summary.problems} == {"learner_two", "learner_four.pdf"}
    assert summary.questions.iloc[0].tolist() == [MICRO, 3, 1, 33, "02 Pool first: micro"]
    assert summary.mistakes.to_numpy().tolist() == [["macro-for-micro", 2, "02 Pool first: micro"]]
    assert summary.checks.to_numpy().tolist() == [["02 Pool first: micro", 1, 0, 100]]
    shown = text(summary._repr_html_() + summary.figure._repr_html_())
    assert "holds no answers" in shown and "learner_" not in shown


def test_zipped_and_joined_files_are_reported(tmp_path):
    hand_in(tmp_path / "one", "1", (MICRO, "65.96"))
    hand_in(tmp_path / "two", "2", (MICRO, "65.96"), tail=(tmp_path / "one").read_bytes())
    with ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(tmp_path / "two")
    zipped, joined = class_summary(tmp_path).problems.values()
    assert "unpack" in zipped and "joined" in joined


def test_an_empty_and_a_missing_folder(tmp_path):
    assert "No answers yet" in class_summary(tmp_path).figure._repr_html_()
    with pytest.raises(ValueError, match="no folder"):
        class_summary(tmp_path / "absent")


def test_the_simulated_class(tmp_path):
    summary = class_summary(simulate_class(tmp_path))
    assert (summary.learners, len(summary.checks), summary.problems) == (30, 6, {})
    assert "Simulated" in summary._repr_html_() and "simulated" in summary.figure.get_suptitle()
