"""From every kind of control, Shift+Enter goes to the next cell and runs nothing again."""

import pytest
from playwright.sync_api import expect

from prf_lesson.quiz.attempts import parse
from tests.browser.lab import PANEL

SET_UP = """
import pandas as pd
from prf_lesson import *
animals = pd.read_csv("../data/rodent_predictions.csv")
table = pd.read_csv("../data/rodent_probabilities.csv", index_col="capture")
slider = explore_threshold(animals.species, table, "Ord's kangaroo rat")
"""
BALANCE = "explore({'set 1': (12, 9, 3), 'set 2': (50, 23, 9)})"
CLAIM = "challenge('macro-is-lower')"
TASKS = "challenge('threshold-best-f1', on=slider)"
CODE = "explore_code([[0, 0, 1], [1, 1, 0]], 'ab')"
POLL = "poll('errors-pooled')"
QUIZ = "ask('two-clinics', 'what-raises-f1')"
PREDICTION = "ask('two-sets-growth')"
TYPED = "ask('two-sets-micro-precision')"
FOLD = "reveal('the answer')"
HINT = "def precision(tp, fp, fn): ...\ncheck(precision)"
CHOOSER = "chooser()"
PROGRESS = "progress()"
LAST = "explore_counts((1, 2, 3))"
CELLS = [SET_UP, BALANCE, CLAIM, TASKS, CODE, POLL, QUIZ, PREDICTION, TYPED, FOLD, HINT, CHOOSER]
CELLS += [PROGRESS, LAST]
ACTIVE = f"{PANEL}.content.activeCellIndex"
RUNS = f"{PANEL}.content.widgets.map(cell => cell.model.executionCount).filter(Boolean)"


@pytest.fixture(scope="module", params=["lab", "notebook"])
def notebook(server, request):
    server.answers.unlink(missing_ok=True)
    with server.open(server.write("keys.ipynb", *CELLS), request.param) as opened:
        opened.run_all()
        expect(opened.output(LAST).get_by_role("button")).to_be_attached()
        opened.settle()
        yield opened


def goes_on(notebook, source):
    page = notebook.page
    runs = page.evaluate(RUNS)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{ACTIVE} === {CELLS.index(source) + 1}", timeout=10_000)
    notebook.drain()
    notebook.settle()
    assert page.evaluate(RUNS) == runs
    expect(notebook.cell(CELLS.index(source) + 1)).to_be_focused()


def type_30(output):
    output.get_by_label("set 1 TP").click()
    output.get_by_label("set 1 TP").fill("30")


def drag(output):
    output.locator(".noUi-handle").nth(1).drag_to(output.locator(".noUi-base").nth(1))


def click(role, name=None):
    return lambda output: output.get_by_role(role, name=name).first.click()


def open_fold(output):
    output.locator("summary:visible").first.click()


def choose_in_menu(output):
    output.get_by_role("combobox").focus()
    output.get_by_role("combobox").select_option(index=1)


USES = {
    "number box": (BALANCE, type_30),
    "slider": (BALANCE, drag),
    "slider by keyboard": (BALANCE, lambda output: output.get_by_role("slider").first.focus()),
    "button": (BALANCE, click("button", "Add a group")),
    "switch": (BALANCE, click("button", "Recall")),
    "tick box": (BALANCE, click("checkbox")),
    "menu": (BALANCE, choose_in_menu),
    "picture": (BALANCE, lambda output: output.locator(".prf-balance").click()),
    "hint of a challenge": (CLAIM, open_fold),
    "check task": (TASKS, click("button", "Check task")),
    "bit": (CODE, lambda output: output.locator(".prf-bits button").first.click()),
    "count of hands": (POLL, lambda output: output.get_by_role("textbox").first.fill("7")),
    "reveal in a poll": (POLL, click("button", "Reveal")),
    "next": (QUIZ, click("button", "Next")),
    "empty answer": (TYPED, click("textbox")),
    "fold": (FOLD, open_fold),
    "hint of an exercise": (HINT, open_fold),
    "option": (CHOOSER, click("radio")),
    "upload": (PROGRESS, lambda output: output.get_by_role("button", name="Bring").first.focus()),
}


@pytest.mark.parametrize("control", USES)
def test_it_goes_on_from(notebook, control):
    source, use = USES[control]
    use(notebook.output(source))
    notebook.drain()
    goes_on(notebook, source)
    if use is open_fold:
        expect(notebook.output(source).locator("details[open]")).to_have_count(1)


def test_the_counts_stay_after_typing_and_dragging(notebook):
    balance = notebook.output(BALANCE)
    click("button", "Reset")(balance)
    expect(balance.get_by_label("set 1 FP")).to_have_value("9")
    type_30(balance)
    drag(balance)
    goes_on(notebook, BALANCE)
    expect(balance.get_by_label("set 1 FP")).to_have_value("50")
    expect(balance.locator(".noUi-handle").first).to_have_attribute("aria-valuenow", "30.0")


def test_a_typed_answer_is_checked_first_and_the_next_press_goes_on(notebook):
    output = notebook.output(TYPED)
    for typed, says in [("94/62", "upside down"), ("half", "not one number"), ("62/94", "Right")]:
        output.get_by_role("textbox").click()
        output.get_by_role("textbox").fill(typed)
        notebook.page.keyboard.press("Shift+Enter")
        expect(output.get_by_role("status")).to_contain_text(says)
        assert notebook.page.evaluate(ACTIVE) == CELLS.index(TYPED)
        notebook.drain()
        goes_on(notebook, TYPED)


def test_a_chosen_option_is_saved_on_the_way_and_a_download_keeps_the_page(notebook, server):
    click("radio")(notebook.output(PREDICTION))
    goes_on(notebook, PREDICTION)
    expect(notebook.output(PREDICTION)).to_contain_text("Saved.")
    assert len(parse(server.answers.read_bytes()).at("question", "two-sets-growth")) == 1

    with notebook.page.expect_download():
        click("link", "Download my answers")(notebook.output(PROGRESS))
    goes_on(notebook, PROGRESS)


def test_after_the_last_cell_it_adds_a_cell_as_jupyter_does(notebook):
    box = notebook.output(LAST).get_by_label("TP", exact=True)
    box.click()
    box.fill("30")
    goes_on(notebook, LAST)
    expect(notebook.output(LAST).locator(".noUi-handle").nth(1)).to_have_attribute(
        "aria-valuenow", "30.0"
    )


def runs_again(notebook, index):
    count = f"{PANEL}.content.widgets[{index}].model.executionCount"
    before = notebook.page.evaluate(count)
    notebook.page.keyboard.press("Shift+Enter")
    notebook.page.wait_for_function(f"![null, {before}].includes({count})", timeout=20_000)
    notebook.wait()


def test_from_its_code_a_cell_runs_again(notebook):
    code = notebook.cell(1).locator(".cm-content")
    code.click()
    drag(notebook.output(BALANCE))
    expect(code).not_to_be_focused()
    goes_on(notebook, BALANCE)
    code.click()
    runs_again(notebook, 1)


def test_a_cell_that_needs_running_is_run_from_its_output(lab):
    cells = f"from prf_lesson import *\n{BALANCE}", f"from prf_lesson import *\n{FOLD}", "1"
    with lab.open(lab.write("needs_running.ipynb", *cells)) as notebook:
        notebook.run_all()
        fold = notebook.output(FOLD)
        notebook.settle()
        open_fold(fold)
        runs_again(notebook, 1)  # nothing shows that this is not a saved fold

        notebook.cell(1).locator(".cm-content").click()
        notebook.page.keyboard.type(" ")
        open_fold(fold)
        runs_again(notebook, 1)  # its code was edited

        notebook.restart()
        open_fold(fold)
        runs_again(notebook, 1)
        notebook.output(BALANCE).get_by_label("set 1 TP").click()
        runs_again(notebook, 0)
