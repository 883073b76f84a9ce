"""A learner works 00 to 04 with Shift+Enter, on a small laptop with JupyterLab's own settings."""

import re

import pytest
from playwright.sync_api import expect

from prf_lesson import class_summary
from prf_lesson.quiz.attempts import parse
from prf_lesson.quiz.exercises import EXERCISES
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores import points
from tests.browser.access import check_access
from tests.browser.lab import PANEL, running_lab
from tests.helpers import LESSONS, called_with, core_cells

LAPTOP = (1366, 768)
TYPED_TO_WIN = {"micro-30-above": {"set 1 TP": "0", "set 2 FP": "0"}}
# JupyterLab can lose cells if the mode of an open notebook changes, so it is set beforehand.
OPEN_WITH_EVERY_CELL_DRAWN = """async path => {
  const factory = jupyterapp.docRegistry.getWidgetFactory('Notebook')
  const usual = factory.notebookConfig
  factory.notebookConfig = {...usual, windowingMode: 'none'}
  await jupyterapp.commands.execute('docmanager:open', {path})
  factory.notebookConfig = usual
}"""


@pytest.fixture(scope="module")
def server(browser):
    with running_lab(browser) as running:
        yield running


class Learner:
    def __init__(self, notebook):
        self.notebook, self.page = notebook, notebook.page

    def work_through(self, path):
        self.page.locator(".jp-MarkdownOutput h1").first.click()
        for index, cell in enumerate(core_cells(path)):
            self.shift_enter(leaving=index)
            source = cell["source"]
            if cell["cell_type"] == "markdown":
                continue
            output = self.notebook.cell(index).locator(".jp-Cell-outputArea")
            if name := re.search(r"^check\((\w+)\)", source, re.M):
                self.write(index, name[1], output)
            elif re.search(r"^(ask|explore|challenge|progress)", source, re.M):
                self.sees_whole(output)
                if ids := called_with("ask", source):
                    self.answer_all([bank()[id] for id in ids], output)
                elif ids := called_with("challenge", source):
                    self.win(ids, output)
                else:
                    continue
                self.shift_enter(leaving=index)  # from the control that has the focus

    def shift_enter(self, leaving):
        assert self.page.evaluate(f"{PANEL}.content.activeCellIndex") == leaving
        self.page.keyboard.press("Shift+Enter")
        self.page.wait_for_function(
            f"""{PANEL}.content.activeCellIndex === {leaving + 1}
            && {PANEL}.content.widgets[{leaving}].model.executionState !== 'running'""",
            polling=30,
        )

    def sees_whole(self, output):
        """All of the output is on the screen, without scrolling."""
        widget = output.locator(".prf").first
        expect(widget.get_by_role("button").first).to_be_attached()
        self.notebook.settle()
        box, screen = widget.bounding_box(), self.page.locator(".jp-Notebook").bounding_box()
        above = box["y"] - screen["y"]
        assert 0 <= above <= screen["height"] - box["height"], widget.inner_text()

    def write(self, index, name, output):
        expect(output).to_contain_text("Your turn.")
        solution = EXERCISES[name].solution
        attempts = [
            (f"{solution.splitlines()[0]}\n    while True: pass", "was stopped"),
            (solution.replace("return", "return 100 *"), "percentage"),
            (solution, "Right."),
        ]
        for code, says in attempts:
            self.notebook.cell(index).locator(".cm-content").click()
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(f"{code}\n\n\ncheck({name})")
            self.shift_enter(leaving=index)
            expect(output).to_contain_text(says)

    def answer_all(self, questions, output):
        for number, question in enumerate(questions, start=1):
            if len(questions) > 1:
                expect(output).to_contain_text(f"Question {number} of {len(questions)}")
            if number > 1:
                expect(output.locator("input:visible").first).to_be_focused()
            if question.kind == "numeric":
                self.work_out(question, output)
            else:
                self.choose(question, output)
            if len(questions) > 1:
                output.get_by_role("button", name=re.compile("Next|Finish")).click()
        if len(questions) > 1:
            expect(output).to_contain_text(f"All {len(questions)} answered.")

    def choose(self, question, output):
        right, wrong = (
            output.get_by_role("radio", name=option.text, exact=True)
            for is_right in (True, False)
            for option in [next(o for o in question.shown if (o.key in question.right) == is_right)]
        )
        button, verdict = output.get_by_role("button", name=question.button), verdict_of(output)
        if question.kind == "precheck":
            right.check()
            wrong.check()  # on second thoughts; Next saves it
        elif question.kind == "prediction":
            right.check()
            button.click()
            expect(verdict).to_contain_text("Saved.")
            expect(verdict).not_to_contain_text("wrong")
        else:
            right.check()
            button.click()
            expect(verdict).to_contain_text("Right. You answered")
            if not question.pair:
                wrong.check()
                expect(verdict).to_have_count(0)
                button.click()
                expect(verdict).to_contain_text("Not yet.")
                right.check()
                button.click()
                expect(verdict).to_contain_text("Right.")

    def work_out(self, question, output):
        box, verdict = output.get_by_role("textbox"), verdict_of(output)
        box.fill(points(question.slips[0].value))
        output.get_by_text("Calculate.").locator("visible=true").click()
        box.click()
        box.press("Enter")
        expect(verdict).to_contain_text(
            f"Not yet. You answered “{points(question.slips[0].value)}”"
        )
        box.fill("99")
        expect(verdict).to_have_count(0)
        box.fill(points(question.value))
        output.get_by_role("button", name="Check").click()
        expect(verdict).to_contain_text("Right, on a later try.")
        box.press("Enter")
        expect(output.get_by_role("button", name="Check")).to_be_focused()

    def win(self, ids, output):
        for label, number in TYPED_TO_WIN[ids[0]].items():
            output.get_by_label(label).click()
            output.get_by_label(label).fill(number)
            output.get_by_label(label).press("Enter")
        expect(output).to_contain_text("Done.")
        expect(output.get_by_label(label)).to_be_focused()  # Shift+Enter must work from there

    def save_and_shut_down(self):
        self.notebook.command("docmanager:save")
        self.page.evaluate("() => { jupyterapp.commands.execute('notebook:close-and-shutdown') }")
        self.page.get_by_role("button", name="Ok", exact=True).click()
        expect(self.page.locator(".jp-Notebook")).to_have_count(0)

    def reopen(self, path):
        self.page.evaluate(OPEN_WITH_EVERY_CELL_DRAWN, f"notebooks/{path.name}")
        self.notebook.wait()
        expect(self.page.locator(".jp-MarkdownOutput").first).to_be_visible()


def verdict_of(output):
    return output.get_by_role("status")


def test_a_learners_day(lab, tmp_path):
    for path in LESSONS[:5]:
        with lab.open(path.name, size=LAPTOP) as notebook:
            learner = Learner(notebook)
            expect(notebook.output("ask(")).to_contain_text("run the cells above it")
            learner.work_through(path)
            learner.save_and_shut_down()
            saved = (lab.folder / "notebooks" / path.name).read_text(encoding="utf-8")
            assert "widget-view" not in saved

            learner.reopen(path)
            first = notebook.output("ask(")
            expect(first).to_contain_text("run the cells above it")
            assert "model not found" not in notebook.page.locator(".jp-Notebook").text_content()
            before = lab.answers.read_bytes()
            notebook.run_all()
            expect(notebook.output("ask(")).to_contain_text(re.compile("answered"))
            after = lab.answers.read_bytes()
            assert after.startswith(before)
            added = parse(after.removeprefix(before)).attempts
            assert {attempt.kind for attempt in added} <= {"exercise"}  # checked again

            if path == LESSONS[4]:
                progress = notebook.output("progress()")
                expect(progress).to_contain_text("6 of 6 answered, 6 right at the first try")
                expect(progress.get_by_role("cell", name="nothing", exact=True)).to_have_count(5)
                with notebook.page.expect_download() as download:
                    progress.get_by_role("link").press("Enter")
                download.value.save_as(tmp_path / download.value.suggested_filename)
            check_access(notebook)

    assert (tmp_path / "my_answers.jsonl").read_bytes() == lab.answers.read_bytes()
    checks = class_summary(tmp_path).checks
    assert checks[["before %", "after %"]].to_numpy().tolist() == [[0, 100]] * 6


def test_run_all_on_the_projector_does_not_show_the_summary(lab):
    with lab.open("teacher_front_of_room.ipynb", size=(1920, 1080)) as notebook:
        page = notebook.page
        back = page.get_by_role("link", name="go to the first screen")
        expect(back).to_be_attached(timeout=90_000)  # before that, Run All may not scroll at all
        notebook.settle()
        notebook.run_all()
        expect(back).to_be_in_viewport()
        for line in ("Micro is accuracy if", "can be the mean of the F1s", "To choose, ask:"):
            expect(page.locator("p", has_text=line)).not_to_be_in_viewport()
        back.click()
        expect(page.locator(".jp-Notebook h1")).to_be_in_viewport()
