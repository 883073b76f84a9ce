from playwright.sync_api import expect

from tests.browser.access import check_access, check_stills

SAVED = """async () => {
    const app = window.jupyterapp;
    const file = await app.serviceManager.contents.get(app.shell.currentWidget.context.path);
    return JSON.stringify(file.content);
}"""


def test_an_upload_a_question_and_the_downloads(lab, tmp_path):
    (tmp_path / "mine.csv").write_text(",=1+1,b\n=1+1,5,1\nb,2,3\n")
    (tmp_path / "large.csv").write_text("true,pred\n" + "a,a\n" * 3_000_000)
    with lab.open("08_your_own_results.ipynb") as notebook:
        check_stills(notebook)
        notebook.run_all()
        desk = notebook.output("score_file(")
        for name, says in {"large.csv": "as the path", "mine.csv": "A question"}.items():
            with notebook.page.expect_file_chooser() as chooser:
                desk.get_by_role("button", name="Upload").press("Space")
            chooser.value.set_files(tmp_path / name)
            expect(desk).to_contain_text(says)
            notebook.wait()  # the large one breaks the connection for a moment
        for answer in ("Every class", "Exactly one", "Neither"):
            desk.get_by_role("radio", name=answer).check()
        rows = desk.get_by_role("combobox")  # of all the lists, only this one is in sight
        expect(rows).to_have_accessible_name("In a matrix")
        for index, counts in enumerate(["5 2 1", "5 1 2"], start=1):
            rows.focus()
            rows.select_option(index=index)
            expect(desk.get_by_role("row", name=f"=1+1 {counts}")).to_be_visible()
            expect(rows).to_be_focused()
        notebook.drain()  # the figure comes after the table
        desk.get_by_text("The confusion matrix").click()
        expect(desk.get_by_alt_text("=1+1: 5, 2. b: 1, 3.")).to_be_visible()
        notebook.command("docmanager:save")
        saved = notebook.page.evaluate(SAVED)
        assert "Your sentence about “mine.csv”" in saved and "On 11 items, macro F1" in saved
        with notebook.page.expect_download() as download:
            desk.get_by_role("link", name="Download the sentence").click()
        assert download.value.path().read_text(encoding="utf-8").startswith("On 11 items, macro F1")
        for link, holds in {"as CSV": "'=1+1,5,1,2,83.33", "as LaTeX": "=1+1 & 5 & 1 & 2"}.items():
            with notebook.page.expect_download() as download:
                desk.get_by_role("link", name=link).click()
            assert holds in download.value.path().read_text(encoding="utf-8")

        desk.get_by_label("Path").fill("../data/sample_results.csv")
        desk.get_by_label("Path").press("Enter")
        expect(desk).to_contain_text("985 items")
        with notebook.page.expect_file_chooser() as chooser:
            desk.get_by_role("button", name="Upload").press("Space")
        chooser.value.set_files(tmp_path / "mine.csv")
        expect(desk).to_contain_text("A question")
        desk.get_by_label("Path").fill("../data/sample_results.csv")
        desk.get_by_label("Path").press("Enter")
        expect(desk).to_contain_text("985 items")
        check_access(notebook)


def test_upload_is_in_sight_and_the_class_and_the_sentence_follow_the_file(lab, tmp_path):
    (tmp_path / "mine.csv").write_text("true,pred,other\n" + "a,a,a\nb,b,a\nb,a,b\nb,b,a\n" * 2)
    with lab.open("08_your_own_results.ipynb") as notebook:
        notebook.cell(0).get_by_role("heading", name="Upload your file").click()
        notebook.page.keyboard.press("Shift+Enter")
        notebook.settle()
        notebook.page.keyboard.press("Shift+Enter")
        desk = notebook.cell(1)
        button = desk.get_by_role("button", name="Upload")
        expect(button).to_be_visible(timeout=60_000)
        notebook.wait()
        notebook.settle()
        expect(button).to_be_in_viewport(ratio=1)

        with notebook.page.expect_file_chooser() as chooser:
            button.press("Space")
        chooser.value.set_files(tmp_path / "mine.csv")
        expect(desk).to_contain_text("8 items")
        for answer in ("Only one class", "Exactly one", "A miss"):
            desk.get_by_role("radio", name=answer).check()
        desk.get_by_label("The class that matters").select_option("b")
        expect(desk).to_contain_text("recall was 66.67%")
        desk.get_by_text("Choices about the file").click()
        desk.get_by_label("Prediction", exact=True).select_option("true")
        expect(desk).to_contain_text("Which column has the true classes?")
        desk.get_by_label("Prediction", exact=True).select_option("other")
        expect(desk).to_contain_text("recall was 33.33%")
        expect(desk.get_by_label("The class that matters")).to_have_value("b")

        notebook.restart()
        expect(desk).to_contain_text("Your sentence about “mine.csv”")
        notebook.run_cell("score_file(")
        expect(desk).to_contain_text("985 items", timeout=60_000)
        expect(desk).not_to_contain_text("mine.csv")


def test_a_fold_stays_as_the_learner_left_it_when_the_page_is_redrawn(lab, tmp_path):
    (tmp_path / "mine.csv").write_text(",a,b\na,5,1\nb,2,3\n")
    cell = f"from prf_lesson import *\nscore_file({str(tmp_path / 'mine.csv')!r})"
    with lab.open(lab.write("folds.ipynb", cell)) as notebook:
        notebook.run_all()
        desk = notebook.output("score_file(")
        as_written, turned = (desk.get_by_alt_text(t) for t in ("a: 5, 1.", "a: 5, 2."))

        def choose_rows(index):
            desk.get_by_role("combobox").select_option(index=index)
            notebook.drain()

        choose_rows(1)
        desk.get_by_text("The confusion matrix").click()
        expect(as_written).to_be_visible()
        choose_rows(2)
        expect(turned).to_be_visible()
        expect(desk.locator("details[open]")).to_have_count(1)

        desk.get_by_text("The scores", exact=True).click()
        desk.get_by_text("The confusion matrix").click()
        choose_rows(1)
        expect(as_written).to_be_attached()
        expect(as_written).to_be_hidden()
        expect(desk.get_by_role("row", name="a 5 2 1")).to_be_visible()
