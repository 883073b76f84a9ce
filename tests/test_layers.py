"""The package's layout is what docs/development.md says."""

import ast
import re
import subprocess
import sys
from collections import Counter

from tests.helpers import ROOT

PACKAGE = ROOT / "prf_lesson"
MODULES = [path for path in PACKAGE.rglob("*.py") if not path.name.startswith("__")]
LISTS_OF_TASKS = {"quiz/challenges.py", "quiz/exercises.py", "widgets/challenge_box.py"}


def rows_of_the_manual():
    page = (ROOT / "docs/development.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d) \| (.*) \|$", page, re.M)
    return {part: int(row) for row, parts in rows for part in re.findall(r"`(\w+)`", parts)}


def parts_imported_by(path):
    folders = path.relative_to(PACKAGE).parts[:-1]
    source = path.read_text(encoding="utf-8")
    source = re.sub(r"^if TYPE_CHECKING:\n(    .*\n)+", "", source, flags=re.M)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level > len(folders):
            yield (node.module or node.names[0].name).split(".")[0]


def test_each_part_imports_only_from_the_rows_above_it():
    rows = rows_of_the_manual()
    upward = set()
    for path in PACKAGE.rglob("*.py"):
        name = path.relative_to(PACKAGE)
        part = name.with_suffix("").parts[0]
        if not part.startswith("__"):
            assert part in rows
            others = set(parts_imported_by(path)) - {part}
            upward |= {(name.as_posix(), used) for used in others if rows[used] >= rows[part]}
    assert {name for name, _ in upward} == LISTS_OF_TASKS
    assert {used for _, used in upward} == {"multiclass", "curves"}


def test_no_two_modules_or_templates_share_a_name():
    names = Counter(path.name for path in [*MODULES, *PACKAGE.glob("*/templates/*")])
    assert [name for name, times in names.items() if times > 1] == []


def test_the_balance_and_the_quiz_load_no_large_library():
    code = "import sys; from prf_lesson import ask, explore; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "ipywidgets" in loaded
    assert not {"pandas", "matplotlib", "sklearn"} & set(loaded)
