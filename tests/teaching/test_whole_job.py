"""A teacher prepares, gives and sums up a class from an installed wheel, as the guide says."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from prf_lesson.quiz.progress import CORE_PATH
from prf_lesson.quiz.questions import Prediction
from prf_lesson.quiz.toml_bank import bank
from tests.helpers import NOTEBOOKS, ROOT, cells, text

# Answers questions in a folder, as a learner there would.
ANSWER = """
import os
from prf_lesson import ask

def answer(folder, **answers):
    os.chdir(folder)
    for id, given in answers.items():
        (box,) = ask(id.replace("_", "-")).boxes
        box.answer = given
        box.check()
"""


class Teacher:
    def __init__(self, home):
        self.site, self.course = home / "site", home / "course"
        self.environment = {k: v for k, v in os.environ.items() if k != "PRF_LESSON_ANSWERS"}
        self.environment |= {"PYTHONPATH": str(self.site), "PYTHONDONTWRITEBYTECODE": "1"}
        self.python("-m", "hatchling", "build", "-t", "wheel", "-d", home, cwd=ROOT)
        install = ["pip", "install", "--no-deps", "--no-index", "--target", self.site]
        self.python("-m", *install, *home.glob("*.whl"), cwd=home)
        self.course.mkdir()

    def python(self, *arguments, cwd=None):
        options = {"cwd": cwd or self.course, "env": self.environment, "encoding": "utf-8"}
        return subprocess.check_output([sys.executable, *arguments], **options)

    def command(self, *arguments):
        return self.python(self.site / "bin/prf-lesson", *arguments)

    def installed(self):
        return {path: path.read_bytes() for path in self.site.rglob("*") if path.is_file()}

    def run(self, name, edit=("", ""), allow_errors=False):
        """Run a notebook after one edit, and return the text of each cell's output."""
        (path,) = self.course.glob(f"notebooks/{name}*.ipynb")
        notebook = nbformat.read(path, 4)
        assert any(re.search(edit[0], cell.source) for cell in notebook.cells)
        for cell in notebook.cells:
            cell.source = re.sub(*edit, cell.source)
        client = NotebookClient(notebook, allow_errors=allow_errors, store_widget_state=False)
        client.execute(cwd=path.parent, env=self.environment)
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        shown = (o.get("data", {}).get("text/html") or o.get("text") or o.evalue for o in outputs)
        return [text(html) for html in shown]


@pytest.mark.slow
def test_the_teachers_whole_job(tmp_path):
    teacher = Teacher(tmp_path)
    course, installed = teacher.course, teacher.installed()
    assert str(teacher.site) in teacher.python("-c", "import prf_lesson as p; print(p.__file__)")
    teacher.command("start", ".", "--no-open")
    laid_out = [*NOTEBOOKS, *ROOT.glob("notebooks/*.md")]
    assert set(os.listdir(course / "notebooks")) == {path.name for path in laid_out}

    # Questions of their own, on paper and in Moodle.
    reworded = teacher.command("question", "errors-pooled").replace("Add up", "Tot up")
    example = re.search(r"```toml(.*?)```", (ROOT / "docs/questions.md").read_text("utf-8"), re.S)
    (course / "notebooks/my_questions.toml").write_text(reworded + example[1], encoding="utf-8")
    assert "two-labs-recall: on the worksheet" in teacher.command("handouts", "handouts")
    sheet = course / "handouts/worksheet.html"
    assert "Tot up" in sheet.read_text("utf-8") and "two labs" in sheet.read_text("utf-8")
    assert "100 images" not in sheet.read_text("utf-8")
    assert "0.5500:" in (course / "handouts/questions.gift.txt").read_text("utf-8")
    sheet.write_bytes(edited := sheet.read_bytes().replace(b"<h1>", b"<h1>Monday: "))
    teacher.command("handouts", "handouts", "--seed", "7")
    assert (course / "handouts/edited_1_worksheet.html").read_bytes() == edited

    # Their own matrix in 03, and a rehearsal at the front.
    (course / "data/mine.csv").write_text(",oak,elm\noak,31,4\nelm,6,9\n")
    own_matrix = (r"(?m)^# (?=mine =|species, matrix)", "from prf_lesson import read_results\n")
    lesson = " ".join(teacher.run("03", own_matrix))
    assert "oak: TP = 31" in lesson and "accuracy 0.8000 50" in lesson and "Tot up" in lesson
    assert "Tot up" in " ".join(teacher.run("teacher_front"))
    assert not list(course.rglob("*answers*"))

    # They try a question, forget to start afresh, and zip the folder for the class.
    teacher.python("-c", ANSWER + "answer('notebooks', two_sets_macro_recall='82.37')")
    zipped = shutil.make_archive(tmp_path / "course", "zip", course)
    work = []
    for n in range(30):
        shutil.unpack_archive(zipped, tmp_path / f"learner{n}")
        answers = {"one_group_f1": f"{n + 1}.25", "pre_names": "unsure" if n < 15 else "micro"}
        answers |= {"errors_pooled": "fp", "two_labs_recall": "71.67"}
        answers |= {"post_which_average": "macro"} if n < 20 else {}
        work.append(f"answer({str(tmp_path / f'learner{n}/notebooks')!r}, **{answers})")
    teacher.python("-c", ANSWER + "\n".join(work))
    (course / "handed_in").mkdir()
    for n in range(30):
        shutil.copy(
            tmp_path / f"learner{n}/notebooks/my_answers.jsonl", course / f"handed_in/kid{n}"
        )

    figure, tables, _, private = teacher.run("teacher_class", ("= None", '= "../handed_in"'))
    assert "handed in: 30" in figure and "only the pre-check: 10" in tables
    assert " 20 0 25 75 100 0 0 " in tables and "The false alarms 30" in tables
    assert "two labs? 71.67% is the micro average" in tables and "macro-recall" not in tables
    assert "kid29" in private and "kid" not in figure + tables

    mistyped = teacher.run("teacher_class", ("= None", '= "../handed"'), allow_errors=True)
    assert ["there is no folder" in output for output in mistyped] == [True, True, False, True]

    # They grade a project, with the commands that the rubric and the guide give.
    rubric = (course / "handouts/rubric.html").read_text("utf-8")
    (mark,) = re.findall(r"<code>\.venv/bin/prf-lesson (.*?)</code>", rubric)
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    (solve,) = re.findall(r"`\.venv/bin/python (handouts/.*?)`", guide)
    assert "solution" not in rubric  # learners may see the rubric
    shutil.unpack_archive(ROOT / "tests/project/hand_in_1.2.0.zip", course / "handed_in/learner")
    assert "Hand-ins: 1. With flags: 0." in teacher.command(*mark.split())
    assert "The archive says" in teacher.python(*solve.split())
    assert teacher.installed() == installed


def test_the_front_of_the_room_follows_the_lessons():
    def code(path):
        return "\n".join(cell["source"] for cell in cells(path) if cell["cell_type"] == "code")

    front = code(ROOT / "notebooks/teacher_front_of_room.ipynb")
    core = [
        id
        for lesson in CORE_PATH
        if lesson <= "04"
        for ids in CORE_PATH[lesson].values()
        for id in ids
    ]
    predictions = [id for id in core if isinstance(bank().get(id), Prediction)]
    votes = re.findall(r'poll\("(.*)"\)', front)
    assert votes and votes == [id for id in predictions if id in votes]
    for name in ("species", "matrix"):
        assert re.search(rf"(?m)^{name} = .*", code(NOTEBOOKS[3]))[0] in front
