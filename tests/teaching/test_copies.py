"""A copy for a second learner, where the first has worked in the kit's own clone."""

import json
import subprocess
from unittest.mock import patch

import pytest

from prf_lesson.cli import main
from prf_lesson.teaching import course, start


def write(path, words):
    content = json.dumps({"cells": [{"source": words}]}) if path.suffix == ".ipynb" else words
    course.write_whole(path, content.encode())


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = tmp_path / "clone"
    for name in ("notebooks/01_a.ipynb", "data/sets.csv"):
        write(clone / name, "as released")
    for module in (course, start):
        monkeypatch.setattr(module, "kit_folder", lambda: clone)
    monkeypatch.chdir(tmp_path)
    return clone


def work_in(clone):
    for name in ("01_a.ipynb", "Untitled.ipynb", "my_answers.jsonl"):
        write(clone / "notebooks" / name, "the first learner's")


def contents(folder):
    return {path.name: path.read_text() for path in folder.glob("*/*.*")}


def commit(clone):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*who, "commit", "--no-gpg-sign", "-m", "release"]):
        subprocess.run(["git", *command], cwd=clone, check=True, capture_output=True)


def test_the_second_learner_gets_none_of_the_firsts_code(clone, tmp_path):
    released = contents(clone)
    commit(clone)
    work_in(clone)
    course.lay_out(tmp_path / "second")
    assert contents(tmp_path / "second") == released


def test_without_git_it_refuses_and_the_first_learner_can_still_start(clone, tmp_path):
    work_in(clone)
    with pytest.raises(ValueError, match="would contain their code"):
        course.lay_out(tmp_path / "second")
    assert not (tmp_path / "second").exists()
    assert course.lay_out(clone)["added"] == []


def test_a_copy_that_exists_opens_where_no_new_one_can_be_made(clone, tmp_path):
    assert main(["start", "second", "--no-open"]) == 0
    write(tmp_path / "second/notebooks/01_a.ipynb", "the second learner's")
    (tmp_path / "second/data/sets.csv").unlink()
    before = contents(tmp_path / "second")
    work_in(clone)
    with patch("subprocess.run", side_effect=FileNotFoundError), patch("subprocess.Popen") as lab:
        main(["start", "second"])
    assert lab.call_args.kwargs["cwd"].resolve() == tmp_path / "second"
    assert contents(tmp_path / "second") == before


@pytest.mark.parametrize("questions", ["my_questions.toml", "notebooks/my_questions.toml"])
def test_a_new_copy_has_the_teachers_questions_and_names_what_it_lacks(clone, capsys, questions):
    commit(clone)
    work_in(clone)
    write(clone / questions, "# the teacher's")
    write(clone / "data/mine.csv", "oak,elm")
    assert main(["start", "second", "--no-open"]) == 0
    assert (clone.parent / "second" / questions).read_text() == "# the teacher's"
    named = [line.strip() for line in capsys.readouterr().out.splitlines() if line[0] == " "]
    edited = ("data/mine.csv", "notebooks/01_a.ipynb", "notebooks/Untitled.ipynb")
    assert named == [str(clone / name) for name in edited]


def test_in_a_courses_folder_the_questions_and_edits_are_that_courses(clone, monkeypatch, capsys):
    mine = clone.parent / "mine"
    main(["start", "mine", "--no-open"])
    write(mine / "my_questions.toml", "# the teacher's")
    write(mine / "data/sets.csv", "other counts")
    monkeypatch.chdir(mine)
    main(["start", "second", "--no-open"])
    assert (mine / "second/my_questions.toml").read_text() == "# the teacher's"
    assert f"these files:\n  {mine / 'data/sets.csv'}\nIf" in capsys.readouterr().out


def test_a_folders_own_questions_stay_its_only_ones(clone, tmp_path, capsys):
    write(clone / "my_questions.toml", "# the teacher's")
    write(tmp_path / "second/notebooks/my_questions.toml", "# the learner's")
    main(["start", "second", "--no-open"])
    assert [p.read_text() for p in tmp_path.glob("second/**/*.toml")] == ["# the learner's"]
    assert f"  {clone / 'my_questions.toml'}" in capsys.readouterr().out
