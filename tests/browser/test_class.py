"""A learner goes through the whole class by keyboard, and the teacher reads the file."""

from playwright.sync_api import expect

from prf_lesson import class_summary
from prf_lesson.quiz.exercises import EXERCISES
from prf_lesson.quiz.toml_bank import bank
from prf_lesson.scores import points
from tests.helpers import LESSONS, called_with, cells


def core_questions(path):
    ids = []
    for cell in cells(path):
        if "## Going further" in cell["source"]:
            break
        ids += called_with("ask", cell["source"])
    return [bank()[id] for id in ids]


def box_of(notebook, question):
    boxes = notebook.output(f'"{question.id}"').locator(".prf-question")
    return boxes.filter(has_text=question.text.replace("`", ""))


def answer(box, question, rightly):
    if question.kind == "numeric":
        box.get_by_label("Your answer").fill(
            points(question.value if rightly else question.slips[0].value)
        )
        box.get_by_label("Your answer").press("Enter")
    else:
        option = next(o for o in question.options if (o.key in question.right) == rightly)
        box.get_by_label(option.text, exact=True).press("Space")
        box.get_by_role("button").press("Space")


def work_through(notebook, questions):
    for question in questions:
        box = box_of(notebook, question)
        if question.kind in ("precheck", "prediction"):
            answer(box, question, rightly=False)
            expect(box).to_contain_text("Noted." if question.kind == "precheck" else "Committed.")
            continue
        if not question.id.startswith("post-"):
            answer(box, question, rightly=False)
            expect(box).to_contain_text("Not yet.")
        answer(box, question, rightly=True)
        expect(box).to_contain_text("Right")


def exercise_challenge_and_restart(notebook, questions):
    wrong = EXERCISES["macro_precision"].solution.replace("macro", "micro")
    for source, says in [
        (wrong, "is the macro average"),
        (EXERCISES["micro_precision"].solution, "Right."),
    ]:
        output = notebook.run_cell("check(micro_precision)", f"{source}\ncheck(micro_precision)")
        expect(output).to_contain_text(says)
    challenge = notebook.output("macro-is-lower")
    challenge.get_by_label("set 1 FP").fill("0")
    challenge.get_by_label("set 1 FP").press("Enter")
    expect(challenge).to_contain_text("Claim broken.")

    notebook.restart()
    notebook.run_all()
    expect(challenge).to_contain_text("You solved this earlier.")
    for question in questions:
        says = "Committed." if question.kind == "prediction" else "Right, on a later try."
        expect(box_of(notebook, question)).to_contain_text(says)


def test_a_whole_class(lab, tmp_path):
    for path in LESSONS[:5]:
        with lab.open(path.name) as notebook:
            notebook.run_all()
            work_through(notebook, core_questions(path))
            if path == LESSONS[2]:
                exercise_challenge_and_restart(notebook, core_questions(path))
            if path == LESSONS[4]:
                progress = notebook.output("progress()")
                attempts = len(lab.answers.read_bytes().splitlines())
                expect(progress).to_contain_text(f"so far: {attempts})")
                with notebook.page.expect_download() as download:
                    progress.get_by_role("link").press("Enter")
                download.value.save_as(tmp_path / download.value.suggested_filename)

    assert (tmp_path / "my_answers.jsonl").read_bytes() == lab.answers.read_bytes()
    summary = class_summary(tmp_path)
    assert summary.checks[["before %", "after %"]].to_numpy().tolist() == [[0, 100]] * 6
    assert "macro-for-micro" in set(summary.mistakes["mistake"])


def test_an_upload_a_question_and_the_csv(lab, tmp_path):
    (tmp_path / "mine.csv").write_text(",=1+1,b\n=1+1,5,1\nb,2,3\n")
    (tmp_path / "large.csv").write_text("true,pred\n" + "a,a\n" * 3_000_000)
    with lab.open(LESSONS[8].name) as notebook:
        notebook.run_all()
        desk = notebook.output("score_file(")
        for name, says in {
            "large.csv": "type its name as the path",
            "mine.csv": "A question",
        }.items():
            with notebook.page.expect_file_chooser() as chooser:
                desk.get_by_role("button", name="Upload").press("Space")
            chooser.value.set_files(tmp_path / name)
            expect(desk).to_contain_text(says)
            notebook.page.wait_for_timeout(3000)  # the large one breaks the connection for a moment
        desk.get_by_label("The rows of the matrix are").select_option(index=0)
        with notebook.page.expect_download() as download:
            desk.get_by_role("link", name="Download the table").click()
        assert "'=1+1,5,2,1,71.43,83.33" in download.value.path().read_text(encoding="utf-8")
