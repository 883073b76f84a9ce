import asyncio
import base64
import re
from pathlib import Path

import pytest
from filelock import FileLock

from prf_lesson import ask, challenge, check, practice, progress
from prf_lesson.quiz.answers import AnswersFile
from prf_lesson.quiz.attempts import Attempt, parse
from prf_lesson.quiz.progress import progress_of
from prf_lesson.quiz.toml_bank import bank, question
from prf_lesson.scores import points
from tests.helpers import LESSONS, answer, cells, text


def give(**answers):
    for id, given in answers.items():
        answer(ask(id.replace("_", "-")).boxes[0], given)


def right(id):
    return ",".join(sorted(question(id).right))


def download(panel):
    return base64.b64decode(re.search(r'base64,([^"]+)', panel.link.value)[1])


def test_it_says_what_is_missing_and_what_to_revisit(answers_path):
    assert "No answers yet" in text(progress().view)
    give(more_false_alarms="both", perfect_recall="misses", empty_night="nothing")
    shown = text(progress().view)
    assert "01 1 of 3 Write precision (1); Quiz (1) 1 01 One number: F1 Main lessons" in shown
    assert "not started: 00, 02," in shown

    def precision(tp, fp, fn):
        return tp / (tp + fp)

    check(precision)
    give(perfect_recall="false-alarms", miss_to_hit="both", one_group_f1="45")
    assert "01 3 of 3 nothing 3 Main" in text(progress().view)
    assert download(progress()) == answers_path.read_bytes()


def test_read_again_has_the_open_sections_in_the_order_of_the_lessons():
    def read_again():
        return [name for s in progress_of(AnswersFile().read()).lessons for name in s.revisit]

    for q in reversed(bank().values()):
        if q.lesson == "02" and q.is_marked:
            AnswersFile().append(Attempt("question", q.id, "", False))
    markdown = "\n".join(cell["source"] for cell in cells(LESSONS[2]))
    headings = [f"02 {heading}" for heading in re.findall(r"^#+ (.*)", markdown, re.M)]
    listed = [section for section in read_again() if section.startswith("02")]
    assert listed == [heading for heading in headings if heading in listed] != sorted(listed)

    for q in bank().values():
        if q.section == listed[1] and q.lesson == "02":
            AnswersFile().append(Attempt("question", q.id, "", True))
    assert [s for s in read_again() if s.startswith("02")] == [listed[0], *listed[2:]]


def test_scenarios_count_under_04_and_any_answer_finishes_a_check_question():
    give(which_patients=right("which-patients"), post_precision="unsure")
    give(which_photo_tags=right("which-photo-tags"))
    assert re.search(
        r"again 04 2 of \d+ .* What do you know now\? \(5\) 1 01", text(progress().view)
    )


def test_the_precheck_gets_its_score_only_after_the_whole_postcheck():
    first, second, *rest = (id for id, question in bank().items() if question.pair)
    give(pre_names="macro", pre_purposes="macro", **{first: "unsure"})
    give(**{id: right(id) for id in (first, second)})
    assert "2 of 6 answered. Post-check (the end of 04): 2 of 6 answered, 1 right" in text(
        progress().view
    )
    give(**{id: right(id) for id in rest[:2]}, **dict.fromkeys(rest[2:], "unsure"))
    assert "2 of 6 answered, 1 right. Post-check (the end of 04): 6 of 6 answered, 3 right" in text(
        progress().view
    )


def test_start_afresh_unlocks_what_is_open_and_can_be_undone(answers_path):
    AnswersFile().append(Attempt("challenge", "macro-is-lower", "", True))
    (box,), claim, panel = ask("pre-names").boxes, challenge("macro-is-lower"), progress()
    answer(box, "micro")
    first_learner = answers_path.read_bytes()

    panel.afresh.click()
    assert (box.answer, box.inputs[0].disabled, box.feedback.value) == ("", False, "")
    assert text(claim.status).startswith("Not solved yet.")
    assert answers_path.with_name("earlier_answers_1.jsonl").read_bytes() == first_learner
    said = text(panel.said)
    assert "kept in earlier_answers_1" in said and "typed in the notebooks stays" in said
    panel.afresh.click()  # the second of a double click
    assert (text(panel.said), text(panel.message)) == (said, "")
    assert len(list(answers_path.parent.glob("earlier*"))) == 1

    panel.found.children[1].click()
    assert "brought back: 2." in text(panel.said)
    assert (AnswersFile().read().attempts, box.answer) == (parse(first_learner).attempts, "micro")
    assert panel.found.children[1].disabled


def test_an_upload_that_is_no_answers_file_changes_nothing(answers_path):
    panel = progress()
    file = {"name": "02.ipynb", "type": "", "size": 2, "last_modified": 0, "content": b"{}"}
    panel.upload.button.set_state({"value": [file]})
    assert "holds no answers" in text(panel.message) and not answers_path.exists()


def test_the_download_follows_other_notebooks_until_the_panel_is_closed(answers_path):
    async def a_day():
        panel = progress()
        AnswersFile().append(Attempt("question", "two-clinics", "micro", True))
        await asyncio.sleep(0.6)
        followed = download(panel)
        panel.close()
        AnswersFile().append(Attempt("question", "two-clinics", "macro", False))
        await asyncio.sleep(0.6)
        return followed, download(panel)

    assert asyncio.run(a_day()) == (answers_path.read_bytes().splitlines(keepends=True)[0],) * 2


def test_each_lesson_has_only_its_own_extras_and_sections():
    give(empty_night="nothing", name_the_script="many", plain_f1="false", class_list="64")
    lessons = progress_of(AnswersFile().read()).lessons
    assert [(s.lesson, s.further, s.revisit) for s in lessons] == [
        ("01", 1, []),
        ("02", 0, ["02 Score first: macro"]),
        ("03", 2, []),
    ]


def test_start_afresh_leaves_no_win_and_no_verdict_on_the_page(answers_path):
    claim, deck, panel = challenge("macro-is-lower"), practice("02"), progress()
    next(iter(claim.explorer.rows.values()))[1].slider.value = 0
    assert answer(deck.box, points(deck.box.question.value)).startswith("Right.")
    assert text(claim.status).startswith("Claim broken.")
    panel.afresh.click()
    assert not answers_path.exists() and text(claim.status).startswith("Not solved yet.")
    assert (deck.box.answer, deck.box.feedback.value) == ("", "")


def upload(panel, *contents):
    file = {"name": "my_answers.jsonl", "type": "", "size": 1, "last_modified": 0}
    panel.upload.button.set_state({"value": [file | {"content": content} for content in contents]})


def test_two_downloads_at_once_chosen_again_and_undone(answers_path):
    give(pre_names="micro")
    early = answers_path.read_bytes()
    give(two_clinics="micro")
    late = answers_path.read_bytes()
    panel = progress()
    for _ in range(2):
        panel.afresh.click()
        assert panel.undo.layout.display == "none"
        upload(panel, late, early)
        assert text(panel.said).startswith("Attempts brought back: 2.")
    (box,) = ask("pre-names").boxes
    assert panel.undo.layout.display is None
    panel.undo.click()
    assert text(panel.said).startswith("Attempts removed: 2. They are in earlier_answers_1")
    assert (box.answer, AnswersFile().read().attempts) == ("", [])


def test_the_later_lessons_are_never_listed_as_left_to_do():
    give(pre_names="micro", background_class=right("background-class"))
    shown = text(progress().view)
    assert "05 (optional) 1 of" in shown
    assert "Main lessons not started: 01, 02, 03, 04. Pre-check" in shown
    give(one_group_f1="45", two_clinics="micro", errors_pooled="equal", which_parcels="micro")
    shown = text(progress().view)
    assert "not started" not in shown and "choose any that you need: 06, 07, 08, 09" in shown


def test_start_afresh_with_no_answers_makes_no_file(answers_path):
    panel = progress()
    panel.afresh.click()
    assert "you can begin now" in text(panel.said) and not list(answers_path.parent.iterdir())


def test_undo_takes_out_one_merge(answers_path):
    files = []
    for id in ("pre_names", "two_clinics"):
        give(**{id: "micro"})
        files.append(answers_path.read_bytes())
        answers_path.unlink()
    panel = progress()
    for content in files:
        upload(panel, content)
    panel.undo.click()
    assert [attempt.id for attempt in AnswersFile().read().attempts] == ["pre-names"]


@pytest.mark.parametrize("sizes", [[10_500_000], [6_000_000, 6_000_000]])
def test_too_large_an_upload_is_refused_and_the_next_is_taken(answers_path, sizes):
    give(pre_names="micro")
    good = answers_path.read_bytes()
    answers_path.unlink()
    panel = progress()
    stuck = panel.upload.button
    panel.upload.sizes.files = tuple({"name": "film.mp4", "size": size} for size in sizes)
    assert "Too large to upload: film.mp4" in text(panel.message)
    assert panel.upload.button is not stuck
    upload(panel, good)
    assert (text(panel.message), len(AnswersFile().read().attempts)) == ("", 1)


@pytest.mark.parametrize("was_saved", [False, True])
@pytest.mark.parametrize("id", ["pre-names", "two-clinics"])
@pytest.mark.parametrize("button", ["submit", "next"])
def test_a_question_open_in_another_notebook_saves_no_old_answer(id, was_saved, button):
    give(perfect_recall="misses")
    quiz = ask(id, "pre-growth")
    box = quiz.boxes[0]
    box.answer = "micro"
    if was_saved:
        box.submit.click()
    AnswersFile().set_aside()  # as another kernel does it: this page is told nothing
    (box.submit if button == "submit" else quiz.next).click()
    assert AnswersFile().read().attempts == []
    if button == "submit" or not was_saved:
        assert (box.answer, quiz.page) == ("", 0) and "Not saved." in text(box.feedback)
        answer(box, "macro")
        assert [attempt.answer for attempt in AnswersFile().read().attempts] == ["macro"]


def test_after_a_fresh_start_elsewhere_a_new_choice_is_saved_and_an_old_draft_is_not():
    give(perfect_recall="misses")
    (box,), closed = ask("two-clinics").boxes, ask("pre-names")
    box.answer = closed.boxes[0].answer = "micro"
    AnswersFile().set_aside()
    closed.close()
    assert ask("pre-names").boxes[0].answer == ""
    answer(box, "macro")
    assert [attempt.answer for attempt in AnswersFile().read().attempts] == ["macro"]


def files_beside(path):
    files = (file for file in path.parent.iterdir() if file.suffix != ".lock")
    return {file.name: file.read_text() for file in files}


def refuse_to_read(monkeypatch, refused):
    """As file permissions do, which would not stop a test that runs as root."""
    read_bytes = Path.read_bytes

    def read(path):
        if path == refused:
            raise PermissionError(13, "Permission denied")
        return read_bytes(path)

    monkeypatch.setattr(Path, "read_bytes", read)


@pytest.fixture
def buttons(answers_path):
    """A panel, and a way to press each of its buttons, all of which have something to do."""
    contents = []
    for id in ("pre_names", "two_clinics", "pre_growth"):
        give(**{id: "micro"})
        contents.append(AnswersFile().set_aside().read_bytes())
    panel = progress()
    upload(panel, contents[0])
    presses = [panel.afresh.click, panel.undo.click, lambda: upload(panel, contents[1])]
    return panel, [*presses, lambda: panel.found.children[-1].click()]


@pytest.mark.parametrize("button", range(4))
def test_an_unreadable_file_is_never_changed(answers_path, monkeypatch, buttons, button):
    panel, presses = buttons
    before = files_beside(answers_path)
    refuse_to_read(monkeypatch, answers_path)
    presses[button]()
    assert text(panel.message).startswith("Cannot read my_answers.jsonl (Permission denied)")
    assert (text(panel.said), files_beside(answers_path)) == ("", before)


@pytest.mark.parametrize("button", range(4))
def test_in_a_read_only_folder_each_button_says_so(answers_path, monkeypatch, buttons, button):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    panel, presses = buttons
    before = files_beside(answers_path)
    monkeypatch.setattr(FileLock, "acquire", refuse)
    presses[button]()
    assert text(panel.message).startswith("Cannot save in the folder of my_answers.jsonl")
    assert (text(panel.said), files_beside(answers_path)) == ("", before)


def test_a_lesson_goes_on_while_its_file_is_unreadable_and_loses_nothing(answers_path, monkeypatch):
    give(pre_names="micro")
    before = files_beside(answers_path)
    with monkeypatch.context() as patch:
        refuse_to_read(patch, answers_path)
        assert text(progress().view).startswith("Cannot read")
        assert "No answers yet" not in text(progress().view)
        assert text(practice().box.feedback).startswith("Cannot read")
        assert text(challenge("macro-is-lower").status).startswith("Not solved yet.")
        assert re.match("Right.*Cannot read", answer(ask("two-clinics").boxes[0], "micro"))
        assert len(parse(download(progress())).attempts) == 1
        assert files_beside(answers_path) == before
    give(pre_growth="micro")
    ids = [attempt.id for attempt in parse(answers_path.read_bytes()).attempts]
    assert ids == ["pre-names", "two-clinics", "pre-growth"]


def test_an_unreadable_file_beside_is_offered_and_says_so(answers_path, monkeypatch):
    give(pre_names="micro")
    refuse_to_read(monkeypatch, AnswersFile().set_aside())
    panel = progress()
    panel.found.children[1].click()
    assert text(panel.message).startswith("Cannot read earlier_answers_1.jsonl")
