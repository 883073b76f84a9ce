import subprocess
import sys

from prf_lesson.quiz.answers import AnswersFile, Attempt

FIRST = Attempt("question", "two-clinics", "macro", False, "macro")
SECOND = Attempt("question", "two-clinics", "micro", True)

# Version 1 as released. Every later release must read these lines, whole.
VERSION_1 = b"""\
{"version": 1, "file": "9f2c41d07be35a68", "kind": "question", "id": "two-clinics", "answer": "macro", "correct": false, "mistake": "macro", "seed": null}
{"version": 1, "file": "9f2c41d07be35a68", "kind": "practice", "id": "one-group-f1", "answer": "45 %", "correct": true, "mistake": null, "seed": 7}
{"version": 1, "file": "9f2c41d07be35a68", "kind": "exercise", "id": "precision", "answer": "", "correct": true, "mistake": null, "seed": null}
{"version": 1, "file": "9f2c41d07be35a68", "kind": "challenge", "id": "f1-between", "answer": "", "correct": true, "mistake": null, "seed": null}
"""  # noqa: E501


def test_version_1_opens_and_is_what_gets_written(answers_path):
    answers_path.write_bytes(b"\xef\xbb\xbf" + VERSION_1.replace(b"\n", b"\r\n"))
    assert AnswersFile().read().attempts == [
        FIRST,
        Attempt("practice", "one-group-f1", "45 %", True, None, 7),
        Attempt("exercise", "precision", "", True),
        Attempt("challenge", "f1-between", "", True),
    ]
    AnswersFile().append(FIRST)
    assert answers_path.read_bytes().splitlines()[-1] == VERSION_1.splitlines()[0]


def test_a_torn_line_costs_only_itself(answers_path):
    AnswersFile().append(FIRST)
    torn = answers_path.read_bytes() + b'{"version": 1, "fi\xc3'
    answers_path.write_bytes(torn)
    AnswersFile().append(SECOND)
    answers = AnswersFile().read()
    assert (answers.attempts, answers.unreadable) == ([FIRST, SECOND], 1)
    assert answers_path.read_bytes().startswith(torn)


def test_writers_at_once_lose_nothing_and_share_one_id(answers_path):
    code = (
        "import sys; from prf_lesson.quiz.answers import *\n"
        "for n in range(40): AnswersFile().append(Attempt('question', sys.argv[1], str(n), True))"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    answers = AnswersFile().read()
    assert len(set(answers.attempts)) == answers_path.read_text().count(answers.id) == 160


def test_what_cannot_be_saved_is_kept_and_saved_later(tmp_path, monkeypatch):
    blocked = tmp_path / "folder"
    blocked.write_text("a file where the folder should be, which stops even root")
    monkeypatch.setenv("PRF_LESSON_ANSWERS", str(blocked / "answers.jsonl"))
    assert "Cannot save" in AnswersFile().append(FIRST)
    assert AnswersFile().read().attempts == [FIRST]
    blocked.unlink()
    assert AnswersFile().append(SECOND) == ""
    assert len((blocked / "answers.jsonl").read_text().splitlines()) == 2


def test_the_default_is_beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.delenv("PRF_LESSON_ANSWERS")
    monkeypatch.chdir(tmp_path)
    AnswersFile().append(FIRST)
    assert (tmp_path / "my_answers.jsonl").exists()
