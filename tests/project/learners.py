"""Lesson 11 as a learner fills it in. It runs in this process, and saves its outputs."""

import ast
import json
import re
from contextlib import chdir

from IPython.core.formatters import DisplayFormatter

from tests.helpers import ROOT, cells

CELLS = cells(ROOT / "notebooks/11_project.ipynb")
PROSE = "\n".join(cell["source"] for cell in CELLS if cell["cell_type"] == "markdown")
GUIDE = (ROOT / "docs/marking.md").read_text(encoding="utf-8")
(MORE_MODELS,) = re.findall(r"```python\n(.*?)```", PROSE, re.S)
OWN_DATA, WORDS = re.findall(r"```python\n(.*?)```", GUIDE, re.S)
CODE_FOR = dict(re.findall(r"^\| (\w[\w ]*?)(?: \(.*\))? \| `(.*)` \|$", PROSE, re.M))
(STEP_1,) = [cell["source"] for cell in CELLS if "client_for(" in cell["source"]]
NOT_THE_PROJECT = ("ask(", "picture(", "progress()", "old.")


def ready_for(number):
    return "ready_for = None", f"ready_for = {number}"


def choose(code):
    return f"value = {CODE_FOR['weighted F1']}", f"value = {CODE_FOR.get(code, code)}"


def with_a_deep_tree(number, deciding_number):
    tree = 'models["deep tree"] = DecisionTreeClassifier(max_depth=7, random_state=0)'
    return [
        ("number = 0", f"number = {number}"),
        choose(deciding_number),
        ("rules = {}", f"{tree}\nrules = {{}}"),
        ('pick(models, "small tree")', 'pick(models, "deep tree")'),
        ready_for(number),
    ]


def as_saved(value):
    return {"data": DisplayFormatter().format(value)[0]}


class Learner:
    def __init__(self, folder, *edits, skip=NOT_THE_PROJECT):
        self.folder = folder
        self.cells = [{**cell, "outputs": []} for cell in CELLS]
        self.variables = {}
        folder.mkdir(parents=True, exist_ok=True)
        for old, new in edits:
            self.edit(old, new)
        self._skip = skip
        self.run_all()

    def run_all(self):
        for cell in self.cells:
            is_skipped = any(word in cell["source"] for word in self._skip)
            if cell["cell_type"] == "code" and not is_skipped:
                self.run(cell)

    def __getitem__(self, name):
        return self.variables[name]

    def edit(self, old, new):
        (cell,) = [c for c in self.cells if c["cell_type"] == "code" and old in c["source"]]
        cell["source"] = cell["source"].replace(old, new)
        return cell

    def run(self, cell):
        shown = []
        self.variables["display"] = shown.append
        code = ast.parse(cell["source"].replace("../data", (ROOT / "data").as_posix()))
        last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else None
        with chdir(self.folder):
            exec(compile(code, "cell", "exec"), self.variables)
            if last:
                shown.append(eval(ast.unparse(last), self.variables))
        cell["outputs"] = list(map(as_saved, shown))
        return shown[-1] if shown else None

    def save(self):
        (self.folder / "11_project.ipynb").write_text(json.dumps({"cells": self.cells}))

    def hand_in(self, why="Costs.", trust="The test score.", advice="Check the mice."):
        """Write the answers, save the notebook, and return what `check_report` showed."""
        for name, answer in {"why": why, "trust": trust, "advice": advice}.items():
            cell = self.edit(f'{name} = """\n...', f'{name} = """\n{answer}')
        shown = self.run(cell)
        self.save()
        return shown
