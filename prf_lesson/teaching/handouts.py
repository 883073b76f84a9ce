"""The pages to print, and the file for Moodle."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path

import mistune
from markupsafe import Markup

from ..files import kit_folder, write_whole
from ..quiz.challenges import TWO_SETS
from ..quiz.questions import Numeric, Question
from ..quiz.toml_bank import OWN_FILE, WORKSHEET, bank, own_files, own_tables, question
from ..quiz.variants import takes_new_counts, variant, variants
from ..scores import Tally
from ..views.balance import balance
from ..views.markup import render, stylesheet
from ..views.question_view import numbers
from .gift import to_gift

# The worksheet's questions. handouts.html sets each under the teaching text of its section.
TASKS = [
    "one-group-recall",
    "one-group-f1",
    "perfect-recall",
    "two-sets-micro-precision",
    "two-sets-macro-recall",
    "two-sets-growth",
    "both-sets-double",
    "two-sets-mean-of-f1s",
    "matrix-class-precision",
    "errors-pooled",
    "matrix-macro-recall",
    "which-report-line",
    "which-patients",
    "which-languages",
    "which-guarantee",
    "which-triage",
]
EXAMPLE = {"set 1": (3, 7, 2), "set 2": (32, 8, 18)}  # not the worked example, which is a task
SOLUTION = Path(__file__).parents[1] / "project/worked_solution.py"  # of lesson 11
MOST_VARIANTS = 100
CHECKSUM_DIGITS = 16
COMMENTS = {".html": b"<!-- %b -->", ".txt": b"// %b", ".py": b"# %b"}


def write_handouts(folder: Path, seed: int | None = None, how_many: int | None = None) -> list[str]:
    """Write the files, and say where the teacher's own questions are and what was written.

    `how_many` is the number of variants of each numeric question, in the file for Moodle.
    """
    questions = {id: _with_other_counts(each, seed) for id, each in bank().items()}
    tasks = [questions[id] for id in _task_ids()]
    for_moodle = [each for each in questions.values() if _goes_to_moodle(each)]
    drawn = {} if how_many is None else _variants(for_moodle, how_many, seed or 0)
    style = stylesheet()
    sheet = {"tasks": tasks, "seed": seed, "style": style, "numbers": numbers}
    files = {
        "worksheet.html": render("handouts", "worksheet", Tally(EXAMPLE), balance, **sheet),
        "key.html": render("handouts", "answer_key", **sheet),
        "summary.html": render("handouts", "summary", Tally(TWO_SETS), balance, style),
        "glossary.html": render("handouts", "glossary", _glossary(), style),
        "rubric.html": render("rubric", "rubric", style),
        "project_solution.py": SOLUTION.read_text(encoding="utf-8"),
        "questions.gift.txt": to_gift(for_moodle, drawn),  # Moodle goes by the ending .txt
    }
    written = [_write(folder / name, str(text)) for name, text in files.items()]
    account = list(_account(tasks))
    if drawn:
        account.append(f"For Moodle, {len(drawn)} numeric questions have {how_many} variants each.")
    if drawn or seed is not None:
        numeric = [each for each in for_moodle if isinstance(each, Numeric)]
        fixed = [each.id for each in numeric if not takes_new_counts(each)]
        account += [f"  {id} keeps its counts, because its text has a number." for id in fixed]
    return [*account, *written]


def _variants(questions: list[Question], how_many: int, seed: int) -> dict[str, list[Numeric]]:
    if not 1 <= how_many <= MOST_VARIANTS:
        raise ValueError(f"--variants takes a number from 1 to {MOST_VARIANTS}")
    numeric = [each for each in questions if isinstance(each, Numeric)]
    return {each.id: variants(each, how_many, seed) for each in numeric if takes_new_counts(each)}


def _with_other_counts(question: Question, seed: int | None) -> Question:
    if seed is None or not isinstance(question, Numeric) or not takes_new_counts(question):
        return question
    return variant(question, seed)


def _goes_to_moodle(question: Question) -> bool:
    return question.is_marked and not question.needs_notebook


def _task_ids() -> list[str]:
    """The kit's tasks that make sense on paper, with what the teacher adds and drops."""
    table = own_tables().get(WORKSHEET, {})
    is_valid = isinstance(table, dict) and table.keys() <= {"add", "drop"}
    if not is_valid or not all(isinstance(ids, list) for ids in table.values()):
        raise ValueError(f'{OWN_FILE}: [{WORKSHEET}] takes add = ["id", ...] and drop = [...]')
    standing = [id for id in TASKS if not question(id).needs_notebook]
    added = [question(str(id)).id for id in table.get("add", [])]
    ids = list(dict.fromkeys(standing + added))
    dropped = table.get("drop", [])
    if unknown := [id for id in dropped if str(id) not in bank()]:
        raise ValueError(f"{OWN_FILE}: cannot drop {unknown[0]!r}; the tasks are {', '.join(ids)}")
    return [id for id in ids if id not in dropped]


def _glossary() -> Markup:
    markdown = (kit_folder() / "notebooks/glossary.md").read_text(encoding="utf-8")
    _title, _, table = markdown.partition("\n")
    return Markup(mistune.html(table))


def _account(tasks: list[Question]) -> Iterator[str]:
    """Lines that say where each of the teacher's own questions went."""
    if own_files():
        yield f"Read {' and '.join(map(str, own_files()))}."
    else:
        yield f"Used the kit's questions: there is no {OWN_FILE} in {Path.cwd()} or its notebooks/."
    on_sheet = {task.id for task in tasks}
    for id in own_tables():
        if id != WORKSHEET:
            yield f"  {id}: {_where(question(id), id in on_sheet)}"
    for task in tasks:
        if task.needs_notebook:
            yield f"  Check {task.id}: you added it to the worksheet, but it needs its notebook."
    changes = own_tables().get(WORKSHEET, {})
    for id in changes.get("drop", []):
        if id not in [*TASKS, *changes.get("add", [])]:
            yield f"  {id} is not a task of the worksheet, so dropping it changed nothing."


def _where(own: Question, is_on_sheet: bool) -> str:
    on_paper = "on the worksheet"
    if not is_on_sheet:
        on_paper = f"not on the worksheet (list it in add, under [{WORKSHEET}])"
    if _goes_to_moodle(own):
        return f"{on_paper}; in the Moodle file"
    reason = "it needs its notebook" if own.needs_notebook else f"a {own.kind} is not marked"
    return f"{on_paper}; not in the Moodle file ({reason})"


def _write(path: Path, text: str) -> str:
    """Write a file. If the teacher has edited the one that is there, keep that as well."""
    report = f"Wrote {path}"
    if path.exists() and _was_edited(path):
        names = (path.with_name(f"edited_{n}_{path.name}") for n in count(1))
        kept = next(name for name in names if not name.exists())
        write_whole(kept, path.read_bytes())
        report += f", and kept your edited copy as {kept.name}"
    write_whole(path, _sealed(text.encode(), path))
    return report


def _sealed(body: bytes, path: Path) -> bytes:
    """A file's content, with its checksum in a comment on the last line."""
    checksum = sha256(body).hexdigest()[:CHECKSUM_DIGITS].encode()
    return body + b"\n" + COMMENTS[path.suffix] % checksum


def _was_edited(path: Path) -> bool:
    content = path.read_bytes()
    body, _, _last_line = content.rpartition(b"\n")
    return content != _sealed(body, path)
