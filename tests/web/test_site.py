"""The file that `prf-lesson page` writes, and the Python in it, with no browser."""

import io
import re
import subprocess
import sys
import tomllib
from base64 import b64decode
from itertools import combinations
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prf_lesson import Tally, explore
from prf_lesson.cli import main
from prf_lesson.quiz.toml_bank import kit_bank
from prf_lesson.scores import AVERAGES, SCORE_NAMES
from prf_lesson.views.balance import beams
from prf_lesson.web.examples import FIRST, from_address, to_address
from prf_lesson.web.panels import NARROW, PRACTICE, SCENARIOS, calculation, enlarged, example_parts
from tests.helpers import ROOT, TWO_SETS, text

count = st.sampled_from([0, 1, 2, 10, 11, 500, 1_000_000])
scores = st.sampled_from(list(SCORE_NAMES))


def written(folder, *options):
    assert main(["page", str(folder), *options]) == 0
    return (folder / "index.html").read_text(encoding="utf-8")


def embedded(html):
    return ZipFile(io.BytesIO(b64decode(re.search(r'id="python">([^<]+)', html)[1])))


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    return written(tmp_path_factory.mktemp("site"))


def test_it_is_one_small_file_and_the_same_each_time(html, tmp_path):
    assert written(tmp_path) == html == written(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]
    assert len(html.encode()) < 700_000


def test_it_has_every_figure_of_the_worked_example_before_python_runs(html):
    shown = text(re.search("<main>.*</main>", html, re.S)[0])
    assert "set 1 12 9 3 57.14 80.00 66.67" in shown
    assert "set 2 50 23 9 68.49 84.75 75.76" in shown
    assert "micro 62 32 12 65.96 83.78 73.81 macro 62.82 82.37 71.21" in shown
    assert "F1 of the means is 71.28%" in shown
    assert "from 65.96% to 60.07%" in shown  # 170 / 283
    assert "from 63.33% to 53.33%" in shown and "from 78.00% to 77.32%" in shown  # 75 / 97
    assert html.count("<math") == 4


def test_it_carries_the_licences(html):
    assert html.count("Redistribution and use in source and binary forms") == 2
    assert "Permission is hereby granted" in html


def test_it_holds_no_solution_and_no_other_question(tmp_path, monkeypatch):
    own = 'kind = "truefalse"\nsection = "x"\ntext = "For my exam"\nright = true\n'
    own += 'option.true.why = "a"\noption.false.why = "b"\n'
    (tmp_path / "my_questions.toml").write_text(f"[{SCENARIOS[0]}]\n{own}")
    monkeypatch.chdir(tmp_path)
    html = written(tmp_path)
    archive = embedded(html)
    (bank,) = [name for name in archive.namelist() if name.endswith(".toml")]
    assert list(tomllib.loads(archive.read(bank).decode())) == [*SCENARIOS, *PRACTICE]
    assert not any(kit_bank()[id].is_check for id in SCENARIOS + PRACTICE)
    assert "For my exam" not in html + archive.read(bank).decode()
    assert not re.search("solution|exercises|challenges|project", " ".join(archive.namelist()))


def test_its_python_needs_only_the_standard_library(html, tmp_path):
    embedded(html).extractall(tmp_path)
    code = (
        "from prf_lesson.web.wiring import *\n"
        "print(*map(example_parts, FIRST.values()))\n"
        "print(*(question_parts(calculation(turn, 1), '1') for turn in range(8)))\n"
        "print(*(question_parts(kit_bank()[id], 'macro') for id in SCENARIOS))"
    )
    alone = [sys.executable, "-E", "-S", "-X", "utf8", "-c", code]
    printed = subprocess.check_output(alone, cwd=tmp_path, encoding="utf-8")
    assert "65.96%" in printed and "Macro gives each language the same weight" in printed


def test_the_default_pyodide_is_pinned_and_the_workflow_takes_the_same(html):
    assert 'new URL("https://cdn.jsdelivr.net/npm/pyodide@314.0.8/"' in html
    for name in (".github/workflows/page.yml", "docs/page.md"):
        named = re.findall(r"pyodide@([\d.]*\d)", (ROOT / name).read_text(encoding="utf-8"))
        assert set(named) == {"314.0.8"}


@pytest.mark.parametrize(
    ("given", "used"),
    [("lib", "lib/"), ("lib/", "lib/"), ("lib/pyodide.mjs", "lib/"), ("", "./"), ("/", "/")],
)
def test_a_copy_of_ones_own_replaces_the_cdn(tmp_path, given, used):
    html = written(tmp_path, "--pyodide", given)
    assert f'new URL("{used}"' in html and "jsdelivr" not in html


def test_the_options_stay_text(tmp_path, capsys):
    odd = 'https://example.org/"</script><b id=odd>'
    html = written(tmp_path, "--pyodide", odd, "--repository", odd)
    assert "<b id=odd>" not in html and '<a href="https://example.org/&#34;' in html
    assert main(["page", str(tmp_path), "--repository", "example.org"]) == 1
    assert "must start with https://" in capsys.readouterr().err


def test_another_page_is_never_replaced(tmp_path, capsys):
    (tmp_path / "index.html").write_text("My course")
    assert main(["page", str(tmp_path)]) == 1
    assert "is another page" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "My course"


@given(st.data(), st.sampled_from(list(FIRST)), st.integers(2, 6), scores)
def test_an_address_brings_back_what_was_typed(data, id, size, score):
    example = FIRST[id].edited("score", score).edited("size", str(size if id == "matrix" else 2))
    typed = {name: tuple(data.draw(count) for _ in row) for name, row in example.counts.items()}
    for name, row in typed.items():
        for column, number in enumerate(row):
            example = example.edited(f"{name}/{column}", str(number))
    back = from_address(to_address([example]))[id]
    assert (back.counts, back.score) == (typed, score)


def test_an_address_that_is_cut_short_is_noticed():
    address = "matrix=10,2,3;4,50,6;7,8,90;f1"
    assert from_address(address.replace(";", "%3B"))["matrix"].counts["fox"] == (7, 8, 90)
    for length in range(1, len(address)):
        with pytest.raises(ValueError):
            from_address(address[:length])


@pytest.mark.parametrize(
    "address",
    [
        *(f"sets={bad},9,3;50,23,9;f1" for bad in ("-1", "2.5", "1000001", "nan", "", "1,2")),
        "sets=1,2,3;f1",
        "sets=1,2,3;1,2,3;1,2,3;f1",
        "sets=1,2,3;1,2,3;f2",
        "matrix=1,2,3;1,2,3;f1",
        "matrix=" + "1,1,1,1,1,1,1;" * 7 + "f1",
        "other=1,2;3,4;f1",
    ],
)
def test_a_damaged_address_is_refused(address):
    with pytest.raises(ValueError):
        from_address(address)


@pytest.mark.parametrize("typed", ["-3", "2.5", "1e9"])
def test_a_bad_count_gets_the_explorers_message(typed):
    explorer = explore(TWO_SETS)
    explorer.rows["set 1"][0].box.value = float(typed)
    with pytest.raises(ValueError, match="set 1 TP must be a whole number") as refusal:
        FIRST["sets"].edited("set 1/0", typed)
    assert str(refusal.value).lower() in text(explorer.message).lower()


def test_growth_can_be_undone_and_stops_at_the_largest_count():
    grown = FIRST["sets"].edited("set 1/grow", "10")
    assert grown.counts["set 1"] == (120, 90, 30)
    assert grown.edited("set 1/grow", "1").counts["set 1"] == (12, 9, 3)
    assert grown.edited("set 1/2", "7").counts["set 1"] == (120, 90, 7)
    with pytest.raises(ValueError, match="not 1200000"):
        FIRST["sets"].edited("set 2/1", "600000").edited("set 2/grow", "2")


def test_a_smaller_matrix_loses_no_count():
    small = FIRST["matrix"].edited("fox/2", "99").edited("size", "2").edited("cat/0", "7")
    assert small.edited("size", "3").counts == {
        "cat": (7, 5, 1),
        "dog": (7, 21, 2),
        "fox": (2, 5, 99),
    }


@given(st.lists(st.tuples(count, count, count), min_size=2, max_size=6), scores)
def test_the_narrow_balance_holds_every_disc_and_balances(rows, score):
    tally = Tally(dict(enumerate(rows)))
    layout = enlarged(tally, score) if len(rows) == 2 else NARROW
    assert 0 <= layout.ticks[0] < layout.ticks[-1] <= 100
    for beam in beams(tally, score, AVERAGES, layout):
        for disc in beam.discs:
            assert layout.left - 1e-6 < disc.spot < layout.left + layout.length + 1e-6
            assert disc.width / 2 - 1e-6 < disc.x < layout.width - disc.width / 2 + 1e-6
        for a, b in combinations(beam.discs, 2):
            assert abs(a.x - b.x) >= (a.width + b.width) / 2 - 1e-6
        if beam.value is not None:
            assert sum(d.share * d.spot for d in beam.discs) == pytest.approx(beam.pivot)


def test_a_triangle_of_the_matrix_moves_left_when_its_average_falls():
    def triangles(example):
        return map(float, re.findall(r"M([\d.]+) 2l9", example_parts(example)["picture"]))

    before, after = triangles(FIRST["matrix"]), triangles(FIRST["matrix"].edited("fox/2", "0"))
    assert [new < old for old, new in zip(before, after, strict=True)] == [True] * 3


def test_every_calculation_gets_new_counts():
    for turn in range(len(PRACTICE)):
        assert calculation(turn, 1).tally != calculation(turn, 2).tally
