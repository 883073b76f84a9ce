"""Keep every test, and every notebook under nbval, away from a learner's answers file."""

import os
from tempfile import TemporaryDirectory

import pytest


def pytest_configure(config):
    folder = TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    os.environ["PRF_LESSON_ANSWERS"] = f"{folder.name}/answers.jsonl"


@pytest.fixture(autouse=True)
def answers_path(tmp_path_factory, monkeypatch):
    path = tmp_path_factory.mktemp("learner") / "my_answers.jsonl"
    monkeypatch.setenv("PRF_LESSON_ANSWERS", str(path))
    return path
