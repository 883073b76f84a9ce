"""`prf-lesson mark`, on hand-ins that the notebook made."""

import csv
import json
import re
import shutil
import subprocess
import zipfile
import zlib
from base64 import b64decode, b64encode
from html import unescape
from random import Random

import pytest
from scipy.stats import binomtest
from sklearn import metrics

from prf_lesson.cli import main
from tests.helpers import ROOT, text
from tests.project.learners import OWN_DATA, STEP_1, Learner, choose, ready_for, with_a_deep_tree

HERE = ROOT / "tests/project"
NOTEBOOK = "11_project.ipynb"
GOOD = [
    "We used accuracy, because each wrong label takes you the same time to correct.",
    "We chose among 50 trees on the validation part, so rely on the test score.",
    "The cactus mouse is often missed, so please have a person look at those labels.",
]
PEEK = """for model in models.values():
    parts.open_test(lambda rows: predict(model, my_rule, rows), client, file)
on_validation ="""
TYPED = {"mark: deciding number": "1,5", "comment": "Très bien;\nsee me", "total": "=B2+C2"}


@pytest.fixture(scope="module")
def kinds(tmp_path_factory):
    """Each learner's notebook, as KIND.ipynb, and their own folder."""
    folder = tmp_path_factory.mktemp("kinds")
    Learner(folder / "good", *with_a_deep_tree(17, "accuracy")).hand_in(*GOOD)
    Learner(folder / "wrong average", *with_a_deep_tree(21, "macro F1")).hand_in(advice="...")
    edits = [*with_a_deep_tree(19, "cost per 100 items"), ("on_validation =", PEEK)]
    Learner(folder / "chosen on test", *edits).hand_in()
    Learner(folder / "other", *with_a_deep_tree(20, "macro F1")).hand_in(trust="87% to 88%.")
    for notebook in folder.glob(f"*/{NOTEBOOK}"):
        shutil.copy(notebook, folder / f"{notebook.parent.name}.ipynb")
    return folder


@pytest.fixture
def folder(tmp_path, kinds):
    """With only the good hand-in."""
    put(kinds / "good.ipynb", tmp_path / "in/good.ipynb")
    return tmp_path / "in"


def put(file, place):
    place.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(file, place)


def change(file, old, new):
    content = file.read_text(encoding="utf-8")
    assert old in content
    file.write_text(content.replace(old, new), encoding="utf-8")


def rows_of(sheet, delimiter=","):
    with sheet.open(encoding="utf-8-sig", newline="") as lines:
        return {row["learner"]: row for row in csv.DictReader(lines, delimiter=delimiter)}


def save(folder, *rows, delimiter=","):
    with (folder / "marks.csv").open("w", encoding="utf-8", newline="") as sheet:
        writer = csv.DictWriter(sheet, rows[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


def marked(source):
    assert main(["mark", str(source)]) == 0
    return rows_of(source.with_suffix("") / "marks.csv")


def page(folder):
    return (folder / "marks.html").read_text(encoding="utf-8")


def sections(folder, folds=False):
    html = page(folder) if folds else re.sub("<details>.*?</details>", "", page(folder), flags=re.S)
    found = re.findall(r"<section.*?<h2>(.*?) <small>(.*?)</section>", html, re.S)
    return {name: text(section) for name, section in found}


def not_used(folder):
    listed = re.search('id="not-used-list">(.*?)</ul>', page(folder), re.S)[1]
    return [unescape(path) for path in re.findall("<code>(.*?)</code>", listed)]


def last_opening(kinds, kind):
    (file,) = (kinds / kind).glob("*.json")
    return json.loads(file.read_text())[-1]


def test_five_kinds_of_hand_in(kinds, folder):
    for notebook in kinds.glob("*.ipynb"):
        shutil.copy(notebook, folder)
    copy = put(kinds / "good.ipynb", folder / "copy.ipynb")
    change(copy, '"number": 17', '"number": 26')
    change(copy, "often missed", "seldom found")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    rows = marked(folder)
    assert all(path.read_bytes() == content for path, content in before.items())
    assert {name.removesuffix(".ipynb"): row["flags"] for name, row in rows.items()} == {
        "good": "The words are nearly the same as in copy.ipynb.",
        "copy": "The client is not that of number 26. The predictions are not of the split of "
        "number 26. The words are nearly the same as in good.ipynb.",
        "wrong average": "The deciding number did not fit. No opening of the test part is saved. "
        "Not written: answer 3.",
        "chosen on test": "Several openings of the test part: 2.",
        "other": "",
    }

    saved = last_opening(kinds, "good")
    accuracy = f"{100 * metrics.accuracy_score(saved['test_true'], saved['test_predicted']):.2f}"
    good = rows["good.ipynb"]
    assert (good["number"], good["test score"], good["handed in"]) == ("17", accuracy, "good.ipynb")
    assert [value for name, value in good.items() if name.startswith("mark: ")] == [""] * 6
    section = sections(folder)["good.ipynb"]
    for part in ("The archive says", f"items, is {accuracy}%", "nobody has checked", *GOOD):
        assert part in section
    assert re.search(rf"strength 0.5 small tree .* deep tree {good['validation score']}", section)
    assert "calculates macro F1" in sections(folder)["wrong average.ipynb"]


def test_the_sheet_has_the_score_of_the_last_opening(kinds, folder):
    put(kinds / "chosen on test.ipynb", folder / "twice.ipynb")
    last = last_opening(kinds, "chosen on test")
    costs = last["client"]["cost_table"]
    matrix = metrics.confusion_matrix(
        last["test_true"], last["test_predicted"], labels=costs["index"]
    )
    cost = 100 * (matrix * costs["data"]).sum() / matrix.sum()
    assert marked(folder)["twice.ipynb"]["test score"] == f"{cost:.2f}"


def test_an_opening_after_the_report_is_not_missed(tmp_path):
    learner = Learner(tmp_path, *with_a_deep_tree(17, "accuracy"))
    learner.hand_in()
    learner.run(learner.edit('pick(models, "deep tree")', 'pick(models, "small tree")'))
    learner.run(learner.edit("ready_for = 17", "ready_for = 17"))
    learner.save()
    assert marked(tmp_path)[NOTEBOOK]["openings"] == "2"


def test_facts_of_a_model_that_is_no_longer_chosen_are_flagged(tmp_path):
    learner = Learner(tmp_path, *with_a_deep_tree(17, "accuracy"))
    learner.hand_in()
    learner.edit("ready_for = 17", "ready_for = None")
    learner.edit('pick(models, "deep tree")', 'pick(models, "small tree")')
    learner.run_all()
    learner.save()
    assert repr(learner["report"]).startswith("Not ready to hand in. In step 5, choose")
    assert marked(tmp_path)[NOTEBOOK]["flags"].startswith("The facts are not of the model")

    learner.edit('pick(models, "small tree")', 'pick(models, "deep tree")')
    learner.run_all()
    learner.save()
    assert repr(learner["report"]).startswith("Ready to hand in.")
    row = marked(tmp_path)[NOTEBOOK]
    assert (row["openings"], row["flags"]) == ("1", "")


def test_the_lesson_as_it_was_handed_out_is_named(tmp_path):
    put(ROOT / "notebooks" / NOTEBOOK, tmp_path / NOTEBOOK)
    assert marked(tmp_path)[NOTEBOOK]["flags"].startswith("Project 0 is the example.")


def test_an_error_is_shown_under_its_cell_even_if_that_is_given(folder):
    notebook = json.loads((folder / "good.ipynb").read_text())
    (cell,) = [cell for cell in notebook["cells"] if "def least_cost" in cell["source"]]
    cell["outputs"] = [{"output_type": "error", "ename": "KeyError", "evalue": "no <tree>"}]
    (folder / "good.ipynb").write_text(json.dumps(notebook))
    marked(folder)
    assert re.search("def least_cost.*an error: no <tree>", sections(folder)["good.ipynb"])


def test_openings_are_saved_small_and_an_uneven_record_is_flagged(kinds, folder):
    notebook = folder / "good.ipynb"
    record = (kinds / "good/project_17_predictions.json").read_text()
    (packed,) = set(re.findall('"openings": (".*?")', notebook.read_text()))
    assert zlib.decompress(b64decode(packed)).decode() == record and len(packed) < len(record) / 10
    assert "Damaged" not in marked(folder)["good.ipynb"]["flags"]
    uneven = record.replace('"test_true": [', '"test_true": ["one more", ')
    change(notebook, packed, json.dumps(b64encode(zlib.compress(uneven.encode())).decode()))
    assert "Damaged" in marked(folder)["good.ipynb"]["flags"]


def test_a_courses_own_data_and_the_two_ends_of_the_interval(tmp_path):
    rows = [f"{n % 11},{n % 7},{'ab'[n % 11 + n % 3 > 5]}" for n in range(200)]
    (tmp_path / "my_data.csv").write_text("\n".join(["length,width,kind", *rows]))
    own = OWN_DATA.replace('"macro F1"', '"recall", of="b"')
    recall = choose('metrics.recall_score(true == "b", predicted == "b")')
    learner = Learner(tmp_path, (STEP_1, own), recall, ready_for(1))
    learner.hand_in()
    (saved,) = json.loads((tmp_path / learner["file"]).read_text())
    missed, found = metrics.confusion_matrix(saved["test_true"], saved["test_predicted"])[1]
    exact = binomtest(found, found + missed).proportion_ci()
    row = marked(tmp_path)[NOTEBOOK]
    assert (row["client"], row["flags"]) == ("My lab", "")
    assert row["test score"] == f"{100 * found / (found + missed):.2f}"
    assert row["interval low"] == f"{100 * exact.low:.2f}"
    assert row["interval high"] == f"{100 * exact.high:.2f}"
    assert "has its own data" in sections(tmp_path)[NOTEBOOK]


def test_the_learners_cells_stand_open_and_the_others_are_folded(folder):
    notebook = json.loads((folder / "good.ipynb").read_text())
    notebook["cells"].append({"cell_type": "code", "metadata": {}, "source": "my_own_cell = 1"})
    (folder / "good.ipynb").write_text(json.dumps(notebook).replace("YOUR TURN", "done"))
    marked(folder)
    shown = sections(folder)["good.ipynb"]
    for line in ("number = 17", "value = metrics.acc", 'models["deep tree"]', "model.fit(train"):
        assert line in shown
    assert "my_own_cell" in shown and "def least_cost" not in shown
    assert "def least_cost" in sections(folder, folds=True)["good.ipynb"]


def test_a_file_of_predictions_beside_a_new_notebook_is_not_used(kinds, folder):
    alone = marked(folder)
    (old,) = (kinds / "chosen on test").glob("*.json")
    put(old, folder / "project_17_predictions.json")
    assert marked(folder) == alone and not_used(folder) == ["project_17_predictions.json"]


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    "pattern",
    [
        "{}_12_assignsubmission_file/11_project.ipynb",
        "{}_LATE_12_345_11_project.ipynb",
        "Final project_{}_attempt_2027-01-01_11_project.ipynb",
        "class/project/{}/notebooks/Work.IPYNB",
        "{}/11_project.ipynb.json",
        "{}/11_project.ipynb (1).json",
    ],
)
def test_each_notebook_is_one_row_named_by_its_path(kinds, tmp_path, pattern, zipped):
    paths = {pattern.format("Zoë A"): "17", "late/" + pattern.format("学生"): "20"}
    source = tmp_path / "in"
    for path, kind in zip(paths, ["good", "other"], strict=True):
        put(kinds / f"{kind}.ipynb", source / path)
    if zipped:
        source = tmp_path / shutil.make_archive(tmp_path / "all", "zip", source)
    rows = marked(source)
    assert {name: row["number"] for name, row in rows.items()} == paths
    assert not any(row["flags"] for row in rows.values())


def fill(folder, draw, place, depth):
    """Fill a folder at random. Give the paths of its notebooks, and of all that is not used."""
    folder.mkdir()
    notebooks, others = [], []
    files = [
        "a.ipynb",
        "b.ipynb.json",
        "project_1_predictions.json",
        "x.pdf",
        "cut.zip",
        ".a.ipynb",
    ]
    for name in draw.sample(files, draw.randint(0, 3)):
        (folder / name).write_text('{"cells": []}')
        (notebooks if name[0] in "ab" else others).append(place + name)
    for name in draw.sample(["A", "B & C", "A.zip", ".ipynb_checkpoints"], 2 * bool(depth)):
        inner = folder / (name + "_" * name.endswith(".zip"))
        inside, other = fill(inner, draw, f"{place}{name}/", depth - 1)
        if name.endswith(".zip"):
            shutil.make_archive(folder / "A", "zip", inner)
            shutil.rmtree(inner)
        if name.startswith("."):
            inside, other = [], []
        notebooks += inside
        others += other if inside else [*other, f"{place}{name}/"]
    return notebooks, others


@pytest.mark.parametrize("seed", range(12))
def test_each_file_is_accounted_for(tmp_path, seed):
    notebooks, others = fill(tmp_path / "in", Random(seed), "", depth=3)
    (tmp_path / "in/z.ipynb").write_text("")
    for _ in range(2):
        assert sorted(marked(tmp_path / "in")) == sorted([*notebooks, "z.ipynb"])
        assert sorted(not_used(tmp_path / "in")) == sorted(others)


@pytest.mark.parametrize(
    ("old", "new", "flag", "has_facts"),
    [
        ('{"cells": [', '{"cells', "Damaged", False),
        ('{"cells": [', '{"cells": [7, ', "Damaged", False),
        ('"openings": "', '"openings": "more', "Damaged", False),
        ("prf_lesson.project", "prf_lesson", "not lesson 11", False),
        ('"outputs"', '"o"', "No saved output of step 1, 2, 4, 7. No opening", False),
        ('"text/', '"other/', "number 17 is also in good.ipynb", True),
        (r"labels.\n\"\"\"", r"labels. And more.\n\"\"\"", "newer than its output", True),
        ("often", r"\ud800", "", True),
    ],
)
def test_a_bad_hand_in_is_flagged_and_stops_no_other(folder, old, new, flag, has_facts):
    change(put(folder / "good.ipynb", folder / "bad.ipynb"), old, new)
    rows = marked(folder)
    assert flag in rows["bad.ipynb"]["flags"] and rows["good.ipynb"]["test score"]
    assert bool(rows["bad.ipynb"]["test score"]) == has_facts


def test_names_answers_and_code_stay_text(folder):
    change(folder / "good.ipynb", "We used", "=1+1 <script>")
    change(folder / "good.ipynb", "deep tree", "<img src=x>")
    (folder / "good.ipynb").rename(folder / "=A1&amp;.ipynb")
    rows = marked(folder)
    assert list(rows) == ["'=A1&amp;.ipynb"] == list(marked(folder))
    assert rows["'=A1&amp;.ipynb"]["report"].startswith("'=1+1 <script>")
    assert not re.search("<script|<img", page(folder)) and "=A1&amp;amp;" in page(folder)


def test_the_rubric_is_linked_and_a_teachers_own_is_kept(folder):
    marked(folder)
    assert 'href="rubric.html"' in page(folder)
    change(folder / "rubric.html", "Use of the validation part", "My own row")
    marked(folder)
    assert "My own row" in (folder / "rubric.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_a_second_run_keeps_all_that_the_teacher_typed(folder, kinds, delimiter):
    good = marked(folder)["good.ipynb"] | TYPED | {"learner": "my name for it", "test score": "0"}
    save(folder, good, {"learner": "on paper", **TYPED}, {"learner": "ill"}, delimiter=delimiter)
    put(kinds / "other.ipynb", folder / "a late one.ipynb")
    assert main(["mark", str(folder)]) == 0
    rows = rows_of(folder / "marks.csv", delimiter)
    assert list(rows) == ["my name for it", "on paper", "ill", "a late one.ipynb"]
    good, on_paper, ill, late = rows.values()
    assert good.items() >= TYPED.items() and on_paper.items() >= TYPED.items()
    assert good["test score"] != "0" and late["comment"] == good["flags"] == ill["flags"] == ""


def test_cells_under_no_heading_are_kept(folder):
    (folder / "marks.csv").write_text("learner,,handed in\nA,x,good.ipynb,y,z\nB")
    marked(folder)
    headings, first, _ = (folder / "marks.csv").read_text(encoding="utf-8-sig").splitlines()
    assert headings.startswith("learner,,handed in,,,mark")
    assert first.startswith("A,x,good.ipynb,y,z,")


def test_marks_whose_hand_in_has_gone_are_flagged(folder, kinds, capsys):
    put(kinds / "other.ipynb", folder / "not marked.ipynb")
    good, not_marked = marked(folder).values()
    save(folder, good | TYPED, not_marked)
    (folder / "good.ipynb").rename(folder / "moved.ipynb")
    (folder / "not marked.ipynb").unlink()
    left, moved = marked(folder).values()
    assert left.items() >= TYPED.items() and "no hand-in now" in left["flags"]
    assert "no hand-in now: good.ipynb" in capsys.readouterr().out
    assert "“good.ipynb” of marks.csv has no hand-in now" in text(page(folder))

    save(folder, left | {"handed in": moved["handed in"]})  # as the flag says
    (row,) = marked(folder).values()
    assert row.items() >= TYPED.items() and row["flags"] == ""


def test_a_hand_in_that_changed_after_it_was_marked_stays_flagged(folder):
    notebook = folder / "good.ipynb"
    marked(folder)
    change(notebook, "often", "always")
    (row,) = marked(folder).values()
    save(folder, row | TYPED)
    notebook.write_text(json.dumps(json.loads(notebook.read_text()), indent=1, sort_keys=True))
    assert row["flags"] == marked(folder)["good.ipynb"]["flags"] == ""

    change(notebook, "always", "never")
    for _ in range(2):
        (row,) = marked(folder).values()
        assert row.items() >= TYPED.items() and "changed after it was marked" in row["flags"]
    assert "changed after it was marked" in page(folder)
    save(folder, row | {"fingerprint": ""})
    assert marked(folder)["good.ipynb"]["flags"] == ""


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (b"handed in\r\nZo\xeb", "CSV UTF-8"),
        (b"learner,number\r\ngood.ipynb,2", "no heading “handed in”"),
        (b"learner,number,handed in,number\r\nA,90210,good.ipynb,17", "“number” twice"),
    ],
)
def test_a_sheet_that_cannot_be_read_is_left_alone(folder, capsys, sheet, cause):
    (folder / "marks.csv").write_bytes(sheet)
    assert main(["mark", str(folder)]) == 1
    assert cause in capsys.readouterr().err and (folder / "marks.csv").read_bytes() == sheet


@pytest.mark.parametrize(
    ("name", "cause"), [("none", "no folder"), ("cut.zip", "whole zip"), ("empty", "no notebook")]
)
def test_a_place_with_no_hand_ins(tmp_path, capsys, name, cause):
    (tmp_path / "cut.zip").write_text("PK")
    (tmp_path / "empty").mkdir()
    assert main(["mark", str(tmp_path / name)]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no clone")
def test_git_ignores_the_marks_and_none_of_the_kits_files():
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=ROOT, text=True).split()

    private = ["class.zip", "marks.csv", "class/marks.csv", "notebooks/a/marks.html"]
    assert git("check-ignore", *private) == private
    assert (
        git("ls-files", "--cached", "--ignored", "--exclude-standard") == []
    )  # or no wheel has it


def test_a_hand_in_of_release_1_2_0(tmp_path):
    shutil.copy(HERE / "hand_in_1.2.0.zip", tmp_path / "earlier.zip")
    row = marked(tmp_path)[f"earlier.zip/{NOTEBOOK}"]
    printed_then = {"test score": "73.13", "validation score": "74.14", "baseline": "5.64"}
    assert row.items() >= {**printed_then, "number": "16", "flags": ""}.items()
    (section,) = sections(tmp_path).values()
    for part in ("4 of 26 cactus mice", "deep tree 74.14 73.75", "score: 66.67 to 77.53", "fits"):
        assert part in section
    assert "train_test_split" not in section and not_used(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "openings", "flag"),
    [
        ("project_16_predictions (1).json", lambda old: old + old, "Several openings"),
        ("project_16_predictions (1).json", lambda old: [old[0] | {"data": "x"}], "none is used"),
        ("project_17_predictions.json", lambda old: old + old, ""),
        ("below/project_16_predictions.json", lambda old: old + old, ""),
        ("project_16_predictions.json", lambda old: [7], "Damaged"),
        ("project_16_predictions.json", None, "needs project_16_predictions.json"),
    ],
)
def test_an_older_notebook_takes_the_file_of_its_number_and_folder(tmp_path, name, openings, flag):
    shutil.unpack_archive(HERE / "hand_in_1.2.0.zip", tmp_path)
    (tmp_path / "below").mkdir()
    file = tmp_path / "project_16_predictions.json"
    if openings:
        (tmp_path / name).write_text(json.dumps(openings(json.loads(file.read_text()))))
    else:
        file.unlink()
    row = marked(tmp_path)[NOTEBOOK]
    assert flag in row["flags"] if flag else row["flags"] == ""
    assert row["report"].startswith("1. We used macro F1")


def with_the_sheet_of_2_0_0(folder):
    return rows_of(put(HERE / "marks_2.0.0.csv", folder / "marks.csv"))


def test_a_hand_in_and_a_sheet_of_release_3_0_0(tmp_path):
    shutil.unpack_archive(HERE / "marked_3.0.0.zip", tmp_path)
    (row,) = marked(tmp_path).values()
    assert (row["mark: deciding number"], row["comment"], row["flags"]) == ("2", "Well argued.", "")
    assert row["test score"] == "88.46"  # scikit-learn's accuracy of the saved predictions
    assert row["report"].startswith("Each error costs the same.")


def test_hand_ins_and_a_sheet_of_release_2_0_0(tmp_path):
    source = put(HERE / "hand_ins_2.0.0.zip", tmp_path / "class.zip")
    then = with_the_sheet_of_2_0_0(tmp_path / "class")
    del then["Learner B_102"]["interval low"], then["Learner B_102"]["interval high"]  # of a cost
    for _ in range(2):
        rows = marked(source)
        assert list(rows) == list(then)
        for name, row in rows.items():
            path = f"{name}_assignsubmission_file/{NOTEBOOK}"
            assert row.items() >= (then[name] | {"handed in": path}).items()
    _, second = sections(tmp_path / "class").values()
    assert "costs 21.04 per 100" in second and "interval is 17.04 to 27.80" in second


@pytest.mark.parametrize(
    ("pattern", "place"),
    [
        ("{}_assignsubmission_file_{}", "{}_assignsubmission_file_notes.pdf"),
        ("all/{}/notebooks/{}", "{}"),
        ("{}_{}", "{}_11_project.ipynb"),
    ],
)
def test_a_sheet_of_2_0_0_in_other_layouts_and_with_a_changed_hand_in(tmp_path, pattern, place):
    with zipfile.ZipFile(HERE / "hand_ins_2.0.0.zip") as old:
        for path in filter(lambda path: not path.endswith("/"), old.namelist()):
            file = tmp_path / pattern.format(*path.split("_assignsubmission_file/"))
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(old.read(path).replace(b"far lower", b"much lower"))
    then = with_the_sheet_of_2_0_0(tmp_path)
    save(tmp_path, *(row | {"handed in": place.format(name)} for name, row in then.items()))
    rows = marked(tmp_path)
    assert list(rows) == list(then)
    for name, row in rows.items():
        assert row["handed in"] == pattern.format(name, NOTEBOOK)
        assert row["comment"] == then[name]["comment"]
        assert ("changed after" in row["flags"]) == (name == "Learner A_101")


def test_a_row_of_2_0_0_that_fits_two_notebooks_is_given_to_neither(tmp_path):
    for group in ("class", "late"):
        shutil.unpack_archive(HERE / "hand_ins_2.0.0.zip", tmp_path / group)
    then = with_the_sheet_of_2_0_0(tmp_path)
    rows = marked(tmp_path)
    assert len(rows) == 6
    for name, row in then.items():
        assert rows[name]["comment"] == row["comment"] and "no hand-in" in rows[name]["flags"]


def test_an_older_notebook_that_ran_with_this_release_needs_no_other_file(tmp_path):
    with zipfile.ZipFile(HERE / "hand_ins_2.0.0.zip") as old:
        saved = json.loads(old.read(f"Learner A_101_assignsubmission_file/{NOTEBOOK}"))
    learner = Learner(tmp_path / "work")
    learner.cells = [cell | {"source": "".join(cell["source"])} for cell in saved["cells"]]
    learner.run_all()
    learner.save()
    put(learner.folder / NOTEBOOK, tmp_path / "in" / NOTEBOOK)
    row = marked(tmp_path / "in")[NOTEBOOK]
    assert (row["test score"], row["flags"], row["report"][:10]) == ("87.73", "", "1. We used")


def test_a_row_of_2_0_0_is_not_given_to_a_notebook_of_another_number(kinds, tmp_path):
    """Loose files shared one row, which named the first of them and showed any of them."""
    put(kinds / "other.ipynb", tmp_path / NOTEBOOK)
    row = with_the_sheet_of_2_0_0(tmp_path)["Learner A_101"]
    save(tmp_path, row | {"learner": "no name", "handed in": NOTEBOOK})
    for _ in range(2):
        old, new = marked(tmp_path).values()
        assert old["comment"] and "no hand-in" in old["flags"] and not new["comment"]
