"""The teacher's notebook on a projector."""

from playwright.sync_api import expect

from tests.browser.access import check_access, check_stills
from tests.browser.lab import PANEL

# For each step, from its heading to the end of the cell after it: is it all on screen?
# JupyterLab scrolls by whole pixels, so a part of one pixel of the cell's margin may be left over.
ON_SCREEN = """() => {
  const panel = document.querySelector('.jp-Notebook .jp-WindowedPanel-outer')
  const screen = panel.getBoundingClientRect()
  const cells = [...document.querySelectorAll('.jp-Notebook .jp-Cell')]
  return Object.fromEntries(cells.flatMap((cell, index) => {
    const heading = cell.querySelector('h2')
    return heading ? [[heading.textContent, heading.getBoundingClientRect().top >= screen.top
      && cells[index + 1].getBoundingClientRect().bottom < screen.bottom + 1]] : []
  }))
}"""


def test_the_down_arrow_brings_each_step_wholly_on_screen(lab):
    with lab.open("teacher_front_of_room.ipynb", size=(1280, 720)) as notebook:
        page = notebook.page
        page.evaluate("jupyterapp.shell.collapseLeft()")
        check_stills(notebook)
        notebook.run_all()
        expect(page.get_by_role("heading", name="The last screen")).to_be_attached()
        notebook.settle()
        expect(page.locator("p", has_text="Micro pools the counts")).not_to_be_in_viewport()
        for poll in page.locator(".prf-poll").all():
            boxes = poll.get_by_role("textbox")
            boxes.first.focus()
            for hands in range(11, 11 + boxes.count()):
                page.keyboard.type(str(hands))
                page.keyboard.press("Tab")
            expect(poll).to_contain_text(f"{hands} after pairs")
            expect(poll).not_to_contain_text("✓")
            page.keyboard.press("Space")
            expect(poll).to_contain_text("✓")

        page.locator(".jp-Notebook h1").click()
        steps, seen = page.evaluate(ON_SCREEN), set()
        for _ in range(page.locator(".jp-Cell").count()):
            page.keyboard.press("ArrowDown")
            notebook.settle()
            seen |= {step for step, is_whole in page.evaluate(ON_SCREEN).items() if is_whole}
        del steps["The last screen¶"]  # it is taller than the screen, to keep the summary off it
        assert len(steps) > 15 and steps.keys() - seen == set()
        check_access(notebook)
    assert not lab.answers.exists()


def test_a_count_is_what_was_typed_wherever_the_click_and_whatever_the_arrows(lab):
    name = lab.write("vote.ipynb", "from prf_lesson import poll\npoll('errors-pooled')", "1")
    with lab.open(name) as notebook:
        notebook.run_all()
        page, poll = notebook.page, notebook.output("poll(")
        box = poll.get_by_role("textbox").first
        box.click(position={"x": 3, "y": 10})
        for key in ("5", "ArrowDown", "ArrowDown", "ArrowUp"):
            page.keyboard.press(key)
        poll.get_by_role("button", name="Reveal").click()
        expect(poll).to_contain_text("✓")
        expect(poll).to_contain_text("5 alone")
        expect(box).to_have_value("5")
        page.keyboard.press("ArrowDown")
        page.wait_for_function(f"{PANEL}.content.activeCellIndex === 1")


def test_on_a_large_screen_a_vote_keeps_the_next_step_out_of_sight(lab):
    cells = "from prf_lesson import poll\npoll('errors-pooled')", "\n\n\nprint('the', 'answer')"
    with lab.open(lab.write("large_screen.ipynb", *cells), size=(1920, 1080)) as notebook:
        notebook.run_all()
        answer = notebook.output("print(")
        expect(answer).to_contain_text("the answer")
        notebook.settle()
        notebook.cell(0).evaluate("cell => cell.scrollIntoView()")
        expect(notebook.output("poll(").get_by_text("They are equal")).to_be_in_viewport()
        expect(answer).not_to_be_in_viewport()
