"""After a click on a button, that button is still under the pointer."""

import pytest
from playwright.sync_api import expect

from prf_lesson.quiz.attempts import Attempt
from prf_lesson.quiz.progress import CORE_PATH
from prf_lesson.quiz.toml_bank import bank
from tests.quiz.learners import Learner

SET_UP = """
import pandas as pd
from prf_lesson import *
animals = pd.read_csv("../data/rodent_predictions.csv")
table = pd.read_csv("../data/rodent_probabilities.csv", index_col="capture")
slider = explore_threshold(animals.species, table, "Ord's kangaroo rat")
"""
WIDGETS = [
    "explore({'set 1': (12, 9, 3), 'set 2': (50, 23, 9)})",
    "explore_code([[0] * 11, [1] * 11], 'ab')",
    "challenge('threshold-best-f1', 'threshold-recall', on=slider)",
    "ask('two-sets-micro-precision', 'two-clinics', 'matrix-class-precision')",
    "practice('01', '03')",
    "progress()",
    "poll('errors-pooled')",
]
IS_AT = "(button, {x, y}) => button.contains(document.elementFromPoint(x, y))"
BUTTONS = "button:visible:enabled:not(.widget-upload, .prf-bits > :not(:nth-last-child(2)))"


def moves(notebook, button):
    """Click a button twice, slowly. Says whether it left the pointer."""
    button.hover()
    notebook.settle()
    box = button.bounding_box()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for _ in range(2):
        notebook.page.mouse.click(**point)
        notebook.drain()
        notebook.settle()
        if button.is_visible() and not button.evaluate(IS_AT, point):
            return True
    return False


def buttons_that_move(notebook, output):
    buttons = output.locator(BUTTONS).element_handles()
    return [b.inner_text() for b in buttons if b.is_visible() and moves(notebook, b)]


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768)], ids=str)
def test_no_button_moves(lab, tmp_path, size):
    for name in ("pre-names", "two-clinics"):
        other = Learner(tmp_path / name).give((name, "micro")).path
        other.rename(lab.answers.with_name(f"{name}_answers.jsonl"))
    with lab.open(lab.write("buttons.ipynb", SET_UP, *WIDGETS), size=size) as notebook:
        notebook.run_all()
        expect(notebook.output("progress()")).to_contain_text("Bring back two-clinics")
        notebook.settle()
        moved = [b for cell in WIDGETS for b in buttons_that_move(notebook, notebook.output(cell))]
        assert moved == []


def test_a_double_click_reaches_nothing_else_even_if_the_page_scrolls(lab):
    with lab.open(lab.write("scrolls.ipynb", f"{SET_UP}\n{WIDGETS[0]}")) as notebook:
        notebook.run_all()
        explorer, mouse = notebook.output("explore("), notebook.page.mouse
        explorer.get_by_role("button", name="Add a group").click()
        expect(explorer.locator(".prf-group")).to_have_count(3)
        explorer.locator(".noUi-base").first.hover()
        mouse.down(click_count=2)
        mouse.up(click_count=2)
        notebook.drain()
        expect(explorer.get_by_label("set 1 TP")).to_have_value("12")


def test_two_panels_agree_and_leave_room_for_the_link_to_the_next_lesson(lab, tmp_path):
    learner = Learner(tmp_path / "learner")
    for lesson in CORE_PATH:
        for id in [id for id, q in bank().items() if q.lesson == lesson][:4]:
            learner.file.append(Attempt("question", id, "", False))
    lab.answers.write_bytes(learner.path.read_bytes())
    cells = "from prf_lesson import *\nprogress()", "'Next'", "ask('two-clinics')", "progress( )"
    with lab.open(lab.write("panels.ipynb", *cells), size=(1366, 768)) as notebook:
        notebook.run_all()
        first, second = notebook.output("progress()"), notebook.output("progress( )")
        expect(second).to_contain_text("12 (optional)")
        assert first.bounding_box()["height"] < 350

        first.get_by_role("button", name="Start afresh").click()
        expect(first).to_contain_text("A fresh start.")
        expect(second).to_contain_text("No answers yet")
        second.get_by_role("button", name="Bring back earlier").click()
        expect(first).to_contain_text("12 (optional)")
        expect(first).not_to_contain_text("A fresh start.")
        links = [panel.get_by_role("link").get_attribute("href") for panel in (first, second)]
        assert links[0] == links[1]


def test_a_refused_setting_and_a_tick_do_not_move_the_buttons_of_tasks(lab):
    dial = "explore_dial(animals.species, table)"
    tasks = f"challenge('dial-archive', 'dial-survey', 'dial-every-species', on={dial})"
    with lab.open(lab.write("tasks.ipynb", SET_UP, tasks), size=(1024, 768)) as notebook:
        notebook.run_all()
        output = notebook.output(tasks)
        output.get_by_role("spinbutton").fill("0.501")
        assert not moves(notebook, output.get_by_role("button", name="Check task 1"))
        expect(output).to_contain_text("Task 1 at 0.5: done.")


def test_a_double_click_acts_once_even_if_the_kernel_answers_between_its_halves(lab, tmp_path):
    def double_click(output, name):
        output.get_by_role("button", name=name).hover()
        notebook.settle()
        for half in (1, 2):
            notebook.page.mouse.down(click_count=half)
            notebook.page.mouse.up(click_count=half)
            notebook.drain()

    for id in ("pre-names", "two-clinics"):
        other = Learner(tmp_path / id).give((id, "micro")).path
        other.rename(lab.answers.with_name(f"{id}_answers.jsonl"))
    with lab.open(lab.write("once.ipynb", SET_UP, *WIDGETS)) as notebook:
        notebook.run_all()
        balance, code, _, quiz, practice, progress, _ = map(notebook.output, WIDGETS)
        double_click(balance, "Add a group")
        double_click(balance, "Remove")
        expect(balance.locator(".prf-group")).to_have_count(3)
        double_click(code, "Remove the last")
        expect(code.locator(".prf-bits").last.get_by_role("button")).to_have_count(10)
        double_click(quiz, "Next")
        expect(quiz).to_contain_text("Question 2 of 3")

        for id in ("pre-names", "two-clinics"):
            progress.get_by_role("button", name=f"Bring back {id}").click()
        expect(progress).to_contain_text("so far: 2)")
        double_click(progress, "Undo")
        expect(progress).to_contain_text("so far: 1)")

        practice.get_by_role("textbox").fill("1")
        double_click(practice, "Another")
        expect(practice).to_contain_text("Not yet.")
