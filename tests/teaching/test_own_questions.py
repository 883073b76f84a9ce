"""my_questions.toml, the one place where a course differs from the kit."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from prf_lesson import grade
from prf_lesson.cli import main
from prf_lesson.quiz.toml_bank import BankError, bank, question
from tests.helpers import text

OWN = """
[mine]
kind = "single"
section = "02 The balance"
text = "Which?"
right = "a"
option.a.text = "This"
option.a.why = "Because."
option.b.text = "That"
option.b.why = "Not so."
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(toml, folder="notebooks", encoding="utf-8"):
    Path(folder, "my_questions.toml").write_text(toml, encoding=encoding)


def handout(name):
    assert main(["handouts", "out"]) == 0
    return text(Path("out", name).read_text(encoding="utf-8"))


@pytest.mark.parametrize("lies_in", [".", "notebooks"])
@pytest.mark.parametrize("run_from", [".", "notebooks"])
def test_a_replaced_question_is_replaced_everywhere(monkeypatch, capsys, lies_in, run_from):
    kit = bank()
    write(OWN.replace("mine", "both-sets-double"), lies_in)
    monkeypatch.chdir(run_from)
    assert grade("both-sets-double", "b").message == "Not so."
    assert list(bank()) == list(kit) and question("both-sets-double").lesson == "02"
    for name in ("worksheet.html", "key.html", "questions.gift.txt"):
        assert "Which?" in handout(name) and kit["both-sets-double"].text not in handout(name)
    assert "both-sets-double: on the worksheet; in the Moodle file" in capsys.readouterr().out


def test_handouts_says_when_it_found_no_file(course, capsys):
    handout("key.html")
    assert f"there is no my_questions.toml in {course}" in capsys.readouterr().out


def test_a_replaced_post_check_question_keeps_its_twin():
    write(OWN.replace("mine", "post-which-average"))
    assert question("post-which-average").pair == "pre-names"


def test_every_question_can_be_printed_and_pasted_as_it_is(capsys):
    kit = bank()
    for id in kit:
        assert main(["question", id]) == 0
    printed = capsys.readouterr().out
    assert re.findall(r"^\[(.*)\]$", printed, re.M) == list(kit)
    write(printed)
    assert bank() == kit
    assert main(["question", "two-clinic"]) == 1
    assert "two-clinics" in capsys.readouterr().err


def test_the_worksheet_gains_and_loses_questions():
    elsewhere = OWN.replace("mine", "other").replace("02 The", "Our").replace("Which?", "Why?")
    changes = '[worksheet]\nadd = ["other", "mine", "one-group-f1"]\ndrop = ["perfect-recall"]'
    write(OWN + elsewhere + changes)
    sheet = handout("worksheet.html")
    assert re.search(r"8\. Which\? .* Many classes .* More questions 17\. Why\?", sheet)
    assert question("perfect-recall").text not in sheet
    assert "8. Which? (mine)" in handout("key.html")


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('[worksheet]\nadd = ["two-clinic"]', "closest are two-clinics"),
        ('[worksheet]\ndrop = ["two-clinic"]', "cannot drop 'two-clinic'"),
        ('[worksheet]\nremove = ["perfect-recall"]', "takes add"),
        ('[worksheet]\nadd = "two-clinics"', "takes add"),
        ('worksheet = ["two-clinics"]', "takes add"),
        (OWN.replace('"a"', '"c"'), "question 'mine'"),
    ],
)
def test_a_slip_is_named_and_nothing_is_written(capsys, toml, cause):
    write(toml)
    assert main(["handouts", "out"]) == 1
    assert cause in capsys.readouterr().err and not Path("out").exists()


@pytest.mark.parametrize(
    ("slip", "encoding"), [('"c"', "utf-8"), ('"a', "utf-8"), ('"a"', "utf-16")]
)
def test_the_kits_question_never_stands_in_for_a_malformed_one(slip, encoding):
    write(OWN.replace("mine", "two-clinics").replace('"a"', slip), encoding=encoding)
    with pytest.raises(BankError, match=r"my_questions\.toml"):
        question("two-clinics")
    assert grade("when-they-differ", "equal").correct


def test_an_id_in_both_of_two_files_is_refused():
    write(OWN, ".")
    write(OWN)
    with pytest.raises(BankError, match="already uses this id"):
        question("mine")


@pytest.mark.parametrize(
    "word", ["times", "neq", "rho", "frac{1}{2}", "beta", "alpha", "underline"]
)
@pytest.mark.parametrize("quotes", ['"', '"""'])
@pytest.mark.parametrize("field", ['"Which?"', '"Not so."'])
def test_latex_between_double_quotes_is_told_what_to_write(word, quotes, field):
    write(OWN.replace(field, f"{quotes}$2 \\{word} P${quotes}"))
    with pytest.raises(BankError, match=r"'mine'.*2 × P.*single quotes"):
        question("mine")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (r"'$2 \times P$'", r"$2 \times P$"),
        (r'"$2 \\times P$"', r"$2 \times P$"),
        (r'"One.\nTwo."  # not \times', "One. Two."),
        ('"a\tb"', "a b"),
        (r'"`a = 1\nb = 2`"', "`a = 1\nb = 2`"),
    ],
)
def test_a_backslash_that_loses_nothing_is_accepted(written, read):
    write(OWN.replace('"Which?"', written))
    assert question("mine").text == read


def test_every_question_survives_a_windows_pipe(monkeypatch):
    kit = bank()
    with open("piped", "w", encoding="cp1252") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        assert [main(["question", id]) for id in kit] == [0] * len(kit)
    Path("piped").rename("my_questions.toml")
    assert bank() == kit


@pytest.mark.slow
def test_a_notebook_runs_the_command_with_nothing_on_the_path(course):
    cell = "%run -m prf_lesson question two-clinics\n%run -m prf_lesson question mistyped"
    ipython = [sys.executable, "-m", "IPython", f"--ipython-dir={course}", "-c", cell]
    ran = subprocess.run(ipython, env=os.environ | {"PATH": ""}, capture_output=True, check=True)
    assert b"[two-clinics]" in ran.stdout and b"Traceback" not in ran.stdout
    assert ran.stderr.startswith(b"prf-lesson: there is no question 'mistyped'")


def test_needs_notebook_is_true_or_false():
    write(OWN.replace("[mine]", "[mine]\nneeds_notebook = true"))
    assert question("mine").needs_notebook and not question("two-clinics").needs_notebook
    write(OWN.replace("[mine]", '[mine]\nneeds_notebook = "false"'))
    with pytest.raises(ValueError, match="true or false"):
        question("mine")
