"""`prf-lesson mark`: from the hand-ins to marks.csv and marks.html."""

from pathlib import Path

from ...files import write_whole
from ...views.markup import render, stylesheet
from .hand_ins import find_files, is_notebook
from .mark_sheet import Sheet
from .marks import compare_all, mark_of

WRITTEN = ("marks.csv", "marks.html", "rubric.html")


def mark(source: Path) -> None:
    files = find_files(source)
    folder = source if source.is_dir() else source.with_suffix("")
    sheet_file, page_file, rubric_file = (folder / name for name in WRITTEN)
    sheet = Sheet(sheet_file)
    marks = [mark_of(path, files) for path in files if is_notebook(path)]
    compare_all(marks)
    left_behind = sheet.renew(marks)
    used = {*WRITTEN, *(path for each in marks for path in each.paths)}
    not_used = [path for path in files if path not in used]

    page = render("marking_page", "page", marks, left_behind, not_used)
    write_whole(sheet_file, sheet.as_bytes())
    write_whole(page_file, page.encode(errors="replace"))
    if not rubric_file.exists():  # the teacher may have changed it
        write_whole(rubric_file, render("rubric", "rubric", stylesheet()).encode())
    flagged = sum(1 for each in marks if each.flags)
    print(f"Hand-ins: {len(marks)}. With flags: {flagged}. Not used: {len(not_used)}.")
    if left_behind:
        print(f"Rows of the sheet with no hand-in now: {', '.join(left_behind)}.")
    print(f"Read {page_file}, and type your marks in {sheet_file}.")
