import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygiftparser import parser
from pygiftparser.utils import transformSpecials

from prf_lesson import Tally
from prf_lesson.cli import main
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores import SCORE_NAMES, percent
from prf_lesson.teaching.gift import to_gift
from tests.helpers import ROOT, text
from tests.teaching.test_own_questions import OWN

SOLUTION = "project_solution.py"
PAGES = ["worksheet", "key", "summary", "glossary", "rubric"]


def written(folder, *options):
    assert main(["handouts", str(folder), *options]) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def plain(gift):
    return text(transformSpecials(gift))


def as_moodle_marks(read, typed):
    """The first answer within whose tolerance a number lies."""
    fitting = (a for a in read.answers.answers if abs(a.value - typed) <= a.tolerance + 1e-12)
    return next(fitting, None)


def gift_question(id):
    (read,) = parser.parseFile(to_gift([bank()[id]]).splitlines(keepends=True))
    return read


def test_pages_stand_alone_and_only_the_key_has_the_answers(tmp_path):
    files = written(tmp_path)
    assert set(files) == {f"{name}.html" for name in PAGES} | {"questions.gift.txt", SOLUTION}
    assert not any(re.search(r"\b(src|href)=|url\(|<script", page) for page in files.values())
    assert "65.96" not in files["worksheet.html"]
    assert "62 / (62 + 32) = 65.96%" in files["key.html"]
    assert "82.25% is a misprint" in files["key.html"]
    assert "71.28%" in files["summary.html"]
    pages = [page for name, page in files.items() if name.endswith(".html")]
    assert all(".prf table" in page and re.search(r"</html>\s*<!--.*-->$", page) for page in pages)
    assert not any("know yet" in page for page in files.values())
    numbers = [
        re.findall(r"<b>(\d+)\.</b>", files[name]) for name in ("worksheet.html", "key.html")
    ]
    assert numbers == [[str(n) for n in range(1, 17)]] * 2


def test_a_seed_gives_other_numbers_and_the_key_follows(tmp_path):
    files = written(tmp_path / "a", "--seed", "5")
    assert files == written(tmp_path / "b", "--seed", "5")
    assert (
        files["questions.gift.txt"]
        != written(tmp_path / "c/d", "--seed", "6")["questions.gift.txt"]
    )
    assert "(numbers 5)" in files["key.html"] and "65.96:" not in files["questions.gift.txt"]
    table = r"micro precision of these two sets\? TP FP FN set 1 (\d+) (\d+) \d+ set 2 (\d+) (\d+)"
    a, b, c, d = map(int, re.search(table, text(files["worksheet.html"])).groups())
    assert (a, b, c, d) != (12, 9, 50, 23)
    assert f"= {100 * (a + c) / (a + b + c + d):.2f}%" in files["key.html"]


def test_an_independent_parser_reads_the_gift_file_back(tmp_path):
    parsed = parser.parseFile(written(tmp_path)["questions.gift.txt"].splitlines(keepends=True))
    marked = {q.id: q for q in bank().values() if q.is_marked and not q.needs_notebook}
    assert [read.title for read in parsed] == list(marked)
    assert len(parsed) >= 40
    for read, question in zip(parsed, marked.values(), strict=True):
        assert read.valid
        assert plain(read.text).startswith(question.text.replace("`", ""))
        if question.kind == "numeric":
            assert plain(read.generalFeedback) == question.working
            for scale, digits in ((100, 2), (1, 4)):
                assert as_moodle_marks(read, round(scale * question.value, digits)).fraction == 100
                for slip in question.slips:
                    answer = as_moodle_marks(read, round(scale * slip.value, digits))
                    assert answer.fraction == 0
                    assert plain(answer.feedback).startswith(f"{percent(slip.value)} ")
        elif question.kind == "truefalse":
            assert read.answers.answer == ("true" in question.right)
        else:
            assert [
                (plain(a.answer), plain(a.feedback), a.fraction > 0) for a in read.answers.answers
            ] == [(o.text, o.why.replace("`", ""), o.key in question.right) for o in question.shown]


def test_in_moodle_every_cell_is_padded_and_several_answers_are_announced(tmp_path):
    parsed = parser.parseFile(written(tmp_path)["questions.gift.txt"].splitlines(keepends=True))
    cells = [
        c for read in parsed for c in re.findall(r"<t[dh]\b.*?>", transformSpecials(read.text))
    ]
    assert len(cells) > 100 and all("padding:" in cell for cell in cells)
    announced = {read.title for read in parsed if "all the right answers" in read.text}
    assert announced == {read.title for read in parsed if bank()[read.title].kind == "several"}
    assert announced


POINTS_AWAY = re.compile(
    r"\b(^above|(table|picture|matrix|plot) (above|below)|look at|(?<!“)our|notebook|slider"
    r"|this lesson|the lesson|lesson \d|this run|the dial|the (plain|balanced) model)",
    re.I,
)


def test_no_exported_or_printed_question_points_at_its_notebook(tmp_path):
    files = written(tmp_path)
    ids = re.findall(r"^::(.*?)::", files["questions.gift.txt"], re.M)
    ids += re.findall(r"<small>\((.*?)\)</small>", files["key.html"])
    assert not {"ship-for-records", "ship-for-survey"} & set(ids)
    for question in (bank()[id] for id in ids):
        options = getattr(question, "options", ())
        for words in [question.text, *(o.text for o in options), *(o.why for o in options)]:
            assert not POINTS_AWAY.search(words), (question.id, words)


@pytest.mark.parametrize(
    ("old", "new", "on_sheet", "in_moodle"),
    [
        ("", "", False, True),
        ("[mine]", '[worksheet]\nadd = ["mine"]\n[mine]', True, True),
        ("[mine]", "[perfect-recall]", True, True),
        ("[mine]", '[worksheet]\ndrop = ["perfect-recall"]\n[perfect-recall]', False, True),
        ("[mine]", "[perfect-recall]\nneeds_notebook = true", False, False),
        ("single", "prediction", False, False),
    ],
)
def test_it_says_where_each_own_question_is(
    tmp_path, monkeypatch, capsys, old, new, on_sheet, in_moodle
):
    monkeypatch.chdir(tmp_path)
    Path("my_questions.toml").write_text(OWN.replace(old, new).replace("Which?", "Zebra?"))
    files = written(tmp_path / "out")
    said = capsys.readouterr().out
    assert ("Zebra?" in files["worksheet.html"]) == (": on the worksheet" in said) == on_sheet
    assert ("Zebra?" in files["questions.gift.txt"]) == ("; in the Moodle" in said) == in_moodle


def test_a_task_that_an_earlier_worksheet_had_can_still_be_dropped(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    without = written(tmp_path / "a")
    Path("my_questions.toml").write_text('[worksheet]\ndrop = ["which-digits"]')
    assert written(tmp_path / "b") == without
    assert "which-digits is not a task of the worksheet" in capsys.readouterr().out


def test_the_printed_glossary_has_every_row_of_the_linked_one(tmp_path):
    source = (ROOT / "notebooks/glossary.md").read_text(encoding="utf-8")
    printed = text(written(tmp_path)["glossary.html"].replace("strong>", "b>"))
    rows = [row for row in source.splitlines() if row.startswith("| **")]
    assert len(rows) > 25
    for row in rows:
        assert " ".join(re.sub(r"[*`|]", "", row).split()) in printed


def test_special_characters_survive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    awkward = "%50% = ~b #c :: <i> -> & d"
    Path("my_questions.toml").write_text(
        re.sub(r"Which\?|This|Because\.", awkward, OWN.replace("Which?", "{Which?}"))
    )
    read = gift_question("mine")
    (right,) = [answer for answer in read.answers.answers if answer.fraction == 100]
    assert plain(read.text) == f"{{{awkward}}}"
    assert plain(right.answer) == plain(right.feedback) == awkward


@pytest.mark.parametrize(
    ("id", "typed", "mark"),
    [
        *(("two-sets-micro-precision", typed, 100) for typed in (65.96, 0.6596, 66, 0.66, 65.957)),
        *(("two-sets-micro-precision", typed, 0) for typed in (62.82, 0.6282)),
        *(("two-sets-micro-precision", typed, None) for typed in (66.02, 0.6602, 6.596)),
        ("two-sets-macro-recall", 82.38, 100),
        ("two-sets-mean-of-f1s", 71.24, 100),
        ("two-sets-mean-of-f1s", 71.25, 0),  # nearer to the other macro F1, 71.28
    ],
)
def test_what_moodle_makes_of_a_number(id, typed, mark):
    assert getattr(as_moodle_marks(gift_question(id), typed), "fraction", None) == mark


def test_gift_categories_weights_and_true_or_false(tmp_path):
    gift = written(tmp_path)["questions.gift.txt"]
    categories = re.findall(r"^\$CATEGORY: prf_lesson/(.*)", gift, re.M)
    assert categories[:2] == ["01", "02"] and len(categories) == len(set(categories))
    weights = [a.fraction for a in gift_question("what-raises-f1").answers.answers]
    assert sorted(set(weights)) == [-100, 50]
    assert "</tr> <tr>" in gift and "\n<" not in gift  # a blank line would end the question
    false = gift_question("undefined-f1").answers
    whys = {option.key: option.why for option in bank()["undefined-f1"].options}
    assert (plain(false.feedbackWrong), plain(false.feedbackCorrect)) == (
        whys["true"],
        whys["false"],
    )


def test_three_right_options_get_a_weight_that_moodle_knows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = OWN.replace("single", "several").replace('"a"', '["a", "b", "c"]')
    Path("my_questions.toml").write_text(own + 'option.c = { text = "Too", why = "Yes." }')
    assert to_gift([bank()["mine"]]).count("~%33.33333%") == 3


def test_code_in_a_question_keeps_its_lines(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = "What  is\nprinted?\n```python\nfor x in {1}:\n\n    // x\n    print('\\n')\n```"
    own = OWN.replace('"Which?"', f"'''{code}'''") + '[worksheet]\nadd = ["mine"]'
    Path("my_questions.toml").write_text(own, newline="\r\n")
    files = written(tmp_path / "out")
    assert "What is printed? <code" in files["worksheet.html"]
    assert 'pre-wrap">for x in {1}:\n\n    // x\n    print(' in files["worksheet.html"]
    assert r"for x in \{1\}\:<br><br>    // x<br>    print(" in files["questions.gift.txt"]
    assert gift_question("mine").valid


@pytest.mark.parametrize("name", ["worksheet.html", "questions.gift.txt", SOLUTION])
def test_no_hand_edit_is_lost_and_nothing_else_is_hoarded(tmp_path, capsys, name):
    first = written(tmp_path)
    assert set(written(tmp_path, "--seed", "1")) == set(first)
    edits = [
        first[name].replace("macro", "MACRO"),
        first[name] + "A note.",
        first[name] + "\nMore",
    ]
    for edit in edits:
        (tmp_path / name).write_text(edit, encoding="utf-8")
        files = written(tmp_path)
    assert files == first | {f"edited_{n}_{name}": edit for n, edit in enumerate(edits, start=1)}
    assert f"kept your edited copy as edited_3_{name}" in capsys.readouterr().out


@given(st.lists(st.tuples(*[st.integers(1, 60)] * 3), min_size=2, max_size=4))
def test_the_rules_on_the_handouts(groups):
    tally = Tally(dict(enumerate(groups)))
    for group in tally.values():
        low, high = sorted((group.precision, group.recall))
        assert low <= group.f1 <= min(high, 2 * low)
    tp, fp, fn = groups[0]
    alike_in_score = [(k * tp, k * fp, k * fn) for k, _, _ in groups]
    alike_in_weight = [(tp, 100 - tp, 90 - tp) for tp, _, _ in groups]
    for alike in (alike_in_score, alike_in_weight):
        tally = Tally(dict(enumerate(alike)))
        assert all(tally.micro().score(s) == tally.macro().score(s) for s in SCORE_NAMES)


def test_the_f1_of_the_means_is_the_exception_that_the_summary_names(tmp_path):
    tally = Tally({"a": (10, 30, 0), "b": (10, 0, 30)})
    assert (tally.micro().f1, tally.macro().f1_of_means) == (Fraction(2, 5), Fraction(5, 8))
    assert "but not for the F1 of the means" in written(tmp_path)["summary.html"]
