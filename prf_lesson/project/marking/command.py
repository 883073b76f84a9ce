"""`prf-lesson mark`: from the hand-ins to marks.csv and marks.html."""

from pathlib import Path

from ...files import kit_folder, write_whole
from .hand_ins import find_hand_ins
from .marks import Marker, compare_all
from .outputs import marks_page, marks_sheet


def mark(source: Path) -> None:
    hand_ins = find_hand_ins(source)
    marker = Marker(kit_folder())
    marks = []
    for count, hand_in in enumerate(hand_ins, start=1):
        print(f"{count} of {len(hand_ins)}: {hand_in.learner}", flush=True)
        marks.append(marker.mark(hand_in))
    compare_all(marks)

    folder = source if source.is_dir() else source.with_suffix("")
    sheet = folder / "marks.csv"
    page = folder / "marks.html"
    write_whole(sheet, marks_sheet(marks, sheet))
    write_whole(page, marks_page(marks))
    flagged = sum(1 for each in marks if each.flags)
    print(f"Hand-ins: {len(marks)}. With flags: {flagged}.")
    print(f"Read {page}, and type your marks in {sheet}.")
