"""The glossary: its order, the links to it, and how JupyterLab opens it."""

import re
import shutil

import pytest
from jupyterlab.commands import get_app_dir
from jupyterlab_server.settings_utils import get_settings

from tests.helpers import LESSONS, ROOT, cells

GLOSSARY = (ROOT / "notebooks/glossary.md").read_text(encoding="utf-8")
TERMS = re.findall(r"^\| \*\*(.+?)\*\*", GLOSSARY, re.M)


def test_the_terms_are_in_alphabetical_order_and_each_stands_once():
    assert len(TERMS) == len(GLOSSARY.partition("|---|\n")[2].splitlines())
    assert sorted(set(TERMS), key=lambda term: term.lower().replace("-", "")) == TERMS


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_links_to_the_glossary_from_its_first_cell(lesson):
    assert "](glossary.md)" in cells(lesson)[0]["source"]


def test_jupyterlab_takes_our_settings_and_so_opens_markdown_rendered(tmp_path):
    shutil.copytree(ROOT / "lab-settings", tmp_path / "overrides.d")
    schemas = f"{get_app_dir()}/schemas"
    plugin = "@jupyterlab/docmanager-extension:plugin"
    settings, _ = get_settings(str(tmp_path), schemas, str(tmp_path / "user"), plugin)
    viewers = settings["schema"]["properties"]["defaultViewers"]["default"]
    assert viewers["markdown"] == "Markdown Preview"
