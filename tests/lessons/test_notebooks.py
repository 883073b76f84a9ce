"""The saved notebooks as documents. nbval runs them."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from prf_lesson.quiz.challenges import CHALLENGES
from prf_lesson.quiz.exercises import EXERCISES
from prf_lesson.quiz.progress import CORE_PATH
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import LESSONS, NOTEBOOKS, ROOT, called_with, cells, core_cells, core_tasks, text

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def sources(path, kind):
    return "\n".join(cell["source"] for cell in cells(path) if cell["cell_type"] == kind)


def checked_output(path):
    outputs = [output for cell in cells(path) for output in cell.get("outputs", [])]
    parts = [part for o in outputs for part in [o.get("text", ""), *o.get("data", {}).values()]]
    return text(" ".join("".join(part) for part in parts))


def unsupported_figures(prose, output):
    """Decimals, percentages and numbers of three digits or more that the output lacks."""
    prose = re.sub(r"\]\([^)]*\)|`[^`]*`", " ", prose)
    figures = re.findall(r"\d+\.\d+|\d+(?=%)|\d[\d,]+\d", prose)
    numbers = {
        float(n) for n in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", "", output))
    }
    return [figure for figure in figures if float(figure.replace(",", "")) not in numbers]


@each_notebook
def test_figures_in_the_prose_stand_in_the_checked_output(path):
    assert unsupported_figures(sources(path, "markdown"), checked_output(path)) == []


def test_a_wrong_figure_in_the_prose_would_be_caught():
    assert unsupported_figures("65.96%, not 65.97% or 83%", checked_output(LESSONS[2])) == [
        "65.97",
        "83",
    ]


@each_notebook
def test_saved_state_opens_well_and_hides_nothing_from_nbval(path):
    raw = path.read_text(encoding="utf-8")
    assert not re.search(
        r"jupyter\.widget|VBox\(|nbval.(skip|ignore)|\"stderr\"|\"ename\"", raw, re.I
    )
    assert all(cell["execution_count"] for cell in cells(path) if cell["cell_type"] == "code")
    for link in re.findall(r"\]\(([^)]+)\)", sources(path, "markdown")):
        assert link.startswith("https://") or (path.parent / link.partition("#")[0]).exists()


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_asks_all_its_questions_and_lists_its_core_path(path):
    code = sources(path, "code")
    own = {id for id, question in bank().items() if question.lesson == path.name[:2]}
    assert own <= set(called_with("ask", code))
    assert CORE_PATH[path.name[:2]] == core_tasks(path)
    reading = sources(path, "markdown").partition("### Further reading")[2]
    assert 1 <= reading.count("](https://") <= 3


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_the_main_path_and_the_whole_lesson_each_end_with_the_download(path):
    for part in core_cells(path), cells(path):
        *_, last = (cell["source"] for cell in part if cell["cell_type"] == "code")
        assert last.endswith("progress()")


@each_notebook
def test_results_are_tables_or_sentences_and_not_python_values(path):
    assert not re.search(r"\{'|Tally\(\{|Counts\(|Fraction\(|np\.", checked_output(path))


def test_a_released_id_that_is_still_used_has_the_same_right_answer():
    released = json.loads((ROOT / "tests/quiz/released_questions.json").read_text())
    assert set(released["challenges"]) <= set(CHALLENGES)
    assert set(released["exercises"]) <= set(EXERCISES)
    assert len(released["keys"].keys() & bank().keys()) > 50
    for id in released["keys"].keys() & bank().keys():
        question, stored = bank()[id], released["keys"][id]
        if question.kind == "numeric":
            assert str(question.value) == stored
        else:
            assert {o.key: o.key in question.right for o in question.options} == stored


def test_every_challenge_is_set_and_every_section_is_a_heading():
    assert {id for p in LESSONS for id in called_with("challenge", sources(p, "code"))} == set(
        CHALLENGES
    )
    headings = {
        f"{path.name[:2]} {heading}"
        for path in LESSONS
        for heading in re.findall(r"^#+ (.*)", sources(path, "markdown"), re.M)
    }
    items = [*bank().values(), *EXERCISES.values(), *CHALLENGES.values()]
    assert {item.section for item in items} - headings == set()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "right", "wrong", "shown"),
    [
        (
            "notebooks/02_micro_and_macro.ipynb",
            "micro_p = tp / (tp + fp)",
            "micro_p = tp / (tp + fn)",
            "reveal(",
        ),
        (
            "prf_lesson/scores/counts.py",
            "ratio(self.tp, self.tp + self.fp)",
            "ratio(self.tp, 100)",
            "explore(tally)",
        ),
    ],
)
def test_nbval_fails_lesson_02_when_a_formula_is_wrong(tmp_path, file, right, wrong, shown):
    for folder in ("notebooks", "data", "prf_lesson"):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    source = (tmp_path / file).read_text(encoding="utf-8")
    assert right in source
    (tmp_path / file).write_text(source.replace(right, wrong), encoding="utf-8")
    run = subprocess.run(
        [
            sys.executable,
            "-m",
            "pytest",
            "--nbval",
            "--nbval-current-env",
            f"notebooks/{LESSONS[2].name}",
        ],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert "Cell outputs differ" in run.stdout and shown in run.stdout
