import re
from pathlib import Path

import pytest
from pygiftparser import parser
from pygiftparser.utils import transformSpecials

from prf_lesson.cli import main
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.teaching.gift import to_gift
from tests.helpers import text
from tests.quiz.test_bank import OWN


def written(folder, *options):
    assert main(["handouts", str(folder), *options]) == 0
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def plain(gift):
    return text(transformSpecials(gift))


def test_pages_stand_alone_and_only_the_key_has_the_answers(tmp_path):
    files = written(tmp_path)
    assert set(files) == {"worksheet.html", "key.html", "summary.html", "questions.gift"}
    assert not any(re.search(r"\b(src|href)=|url\(|<script", page) for page in files.values())
    assert "65.96" not in files["worksheet.html"]
    assert "62 / (62 + 32) = 65.96%" in files["key.html"]
    assert "82.25% is a misprint" in files["key.html"]
    assert "71.28%" in files["summary.html"]


def test_a_seed_gives_other_numbers_and_the_key_follows(tmp_path):
    files = written(tmp_path / "a", "--seed", "5")
    assert files == written(tmp_path / "b", "--seed", "5")
    table = r"micro precision of these two sets\? TP FP FN set 1 (\d+) (\d+) \d+ set 2 (\d+) (\d+)"
    a, b, c, d = map(int, re.search(table, text(files["worksheet.html"])).groups())
    assert (a, b, c, d) != (12, 9, 50, 23)
    assert f"= {100 * (a + c) / (a + b + c + d):.2f}%" in files["key.html"]


def test_an_independent_parser_reads_the_gift_file_back(tmp_path):
    parsed = parser.parseFile(written(tmp_path)["questions.gift"].splitlines(keepends=True))
    marked = {id: q for id, q in bank().items() if q.kind not in ("prediction", "precheck")}
    assert [read.title for read in parsed] == list(marked)
    assert len(parsed) >= 40
    for read, question in zip(parsed, marked.values(), strict=True):
        assert read.valid
        assert plain(read.text).startswith(question.text.replace("`", ""))
        if question.kind == "numeric":
            right, *wrong = read.answers.answers
            assert right.value == pytest.approx(100 * float(question.value), abs=0.0051)
            assert [a.fraction for a in (right, *wrong)] == [100] + [0] * len(question.slips)
            assert all(abs(a.value - right.value) > right.tolerance and a.feedback for a in wrong)
        elif question.kind == "truefalse":
            assert read.answers.answer == ("true" in question.right)
        else:
            assert [
                (plain(a.answer), plain(a.feedback), a.fraction > 0) for a in read.answers.answers
            ] == [(o.text, o.why.replace("`", ""), o.key in question.right) for o in question.shown]


def test_special_characters_survive(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    awkward = "%50% = ~b #c :: <i> -> & d"
    Path("my_questions.toml").write_text(
        re.sub(r"Which\?|This|Because\.", awkward, OWN.replace("Which?", "{Which?}"))
    )
    (read,) = parser.parseFile(to_gift([bank()["mine"]]).splitlines(keepends=True))
    (right,) = [answer for answer in read.answers.answers if answer.fraction == 100]
    assert plain(read.text) == f"{{{awkward}}}"
    assert plain(right.answer) == plain(right.feedback) == awkward
