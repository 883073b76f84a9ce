"""What a newcomer reads first: the README's example, and the help behind Shift-Tab."""

import inspect
import re

import pytest

import prf_lesson
from tests.helpers import ROOT

MOST_USED = ["explore", "explore_matrix", "table", "plot", "ask", "compare", "read_results"]


def test_the_readmes_example_prints_what_its_comments_say(capsys):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.S)
    exec(example, {})
    worked_example = ["57.14%", "68.49%", "65.96%", "62.82%"]
    assert capsys.readouterr().out.split() == worked_example
    assert re.findall(r"# (\S+%)", example) == worked_example


@pytest.mark.parametrize("name", MOST_USED)
def test_the_help_lists_every_parameter_and_has_an_example(name):
    function = getattr(prf_lesson, name)
    help_text = inspect.getdoc(function)
    listed = re.findall(r"^(\w+(?:, \w+)?)  ", help_text, re.M)
    assert ", ".join(listed).split(", ") == list(inspect.signature(function).parameters)
    assert ">>> " in help_text
