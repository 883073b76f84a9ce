"""marks.csv. The kit renews its own columns, and every other cell stays as the teacher left it."""

import csv
import io
from itertools import zip_longest
from pathlib import Path

from ...views.markup import environment
from ..facts import as_points
from .marks import Mark

Row = dict[str | int, str]  # by heading or, where a column has none, by its place

NAME = "learner"  # at first the path, and then the teacher's to change
KEY = "handed in"
FINGERPRINT = "fingerprint"  # of the hand-in that the teacher's cells are about
FACTS = [
    *("number", "client", "deciding number", "test score", "interval low", "interval high"),
    *("baseline", "validation score", "weakest class", "openings", "flags", KEY, "report"),
]
DELIMITERS = ",;\t"  # a spreadsheet may save the file with any of these
FORMULA_STARTS = ("=", "+", "-", "@")
LONGEST_CELL = 30_000  # characters; Excel takes little more
CHANGED = "The hand-in changed after it was marked. Mark it again, and empty its “fingerprint”."
NO_HAND_IN = "This row has no hand-in now. If it has moved, type its path under “handed in”."


class Sheet:
    def __init__(self, file: Path) -> None:
        lines, self._delimiter = _read(file)
        headings = [column[0] for column in zip_longest(*lines, fillvalue="")]
        if repeated := [name for name in headings if name and headings.count(name) > 1]:
            problem = f"has the heading “{repeated[0]}” twice. Rename your own column"
            raise ValueError(f"{file} {problem}. Nothing was changed.")
        self._is_older = FINGERPRINT not in headings
        rubric = environment.get_template("rubric.html").module.ROWS  # type: ignore[attr-defined]
        to_type = [f"mark: {title.lower()}" for title, *_ in rubric]
        needed = [NAME, *to_type, "comment", *FACTS, FINGERPRINT]
        self._columns = [name or place for place, name in enumerate(headings)]
        self._columns += [name for name in needed if name not in headings]
        self._rows = [dict(zip_longest(self._columns, line, fillvalue="")) for line in lines[1:]]

    def renew(self, marks: list[Mark]) -> list[str]:
        """Write the facts and flags, and name the rows that have no hand-in now."""
        if self._is_older:
            for row in self._rows:
                _move_to_its_path(row, marks)
        for mark in marks:
            path = mark.paths[0]
            # A spreadsheet may drop the apostrophe that `_as_text` adds.
            rows = [row for row in self._rows if row[KEY].lstrip("'") == path.lstrip("'")]
            if not rows:
                rows = [dict.fromkeys(self._columns, "") | {NAME: _as_text(path)}]
                self._rows += rows
            for row in rows:
                if not (_is_marked(row) and row[FINGERPRINT]):
                    row[FINGERPRINT] = mark.fingerprint
            if any(row[FINGERPRINT] != mark.fingerprint for row in rows):
                mark.flags.append(CHANGED)
            for row in rows:
                row.update(_cells(mark))

        left_behind = []
        paths = {mark.paths[0].lstrip("'") for mark in marks}
        for row in [row for row in self._rows if row[KEY].lstrip("'") not in paths]:
            if row[KEY] and row[NAME] == row[KEY] and not _is_marked(row):
                self._rows.remove(row)  # the kit wrote all of it
            elif row[KEY] or _is_marked(row):
                row["flags"] = NO_HAND_IN
                left_behind.append(row[NAME] or row[KEY])
        return left_behind

    def as_bytes(self) -> bytes:
        text = io.StringIO()
        writer = csv.DictWriter(text, self._columns, delimiter=self._delimiter)
        writer.writerow({name: name for name in self._columns if isinstance(name, str)})
        writer.writerows(self._rows)
        return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the signature


def _read(file: Path) -> tuple[list[list[str]], str]:
    """An earlier run's rows, with the headings first, and the delimiter."""
    if not file.exists():
        return [], DELIMITERS[0]
    try:
        text = file.read_bytes().decode("utf-8-sig")
        for delimiter in DELIMITERS:
            lines = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
            if lines and KEY in lines[0]:
                return lines, delimiter
        problem = f"has no heading “{KEY}” in its first row. Put that back"
    except (UnicodeDecodeError, csv.Error):
        problem = "is not in the format “CSV UTF-8”. Save it in that format"
    raise ValueError(f"{file} {problem}, or rename the file. Nothing was changed.")


def _is_marked(row: Row) -> bool:
    return any(row[name].strip() for name in row.keys() - {NAME, *FACTS, FINGERPRINT})


def _move_to_its_path(row: Row, marks: list[Mark]) -> None:
    """Release 2.0.0 noted the number, and the name of one of the learner's folders or files."""
    place = row[KEY].lstrip("'")
    place = "".join(place.partition("_assignsubmission_")[:2])  # Moodle starts each name so
    start = f"/{place}" if place.endswith("_assignsubmission_") else f"/{place}/"
    in_place = [mark for mark in marks if any(start in f"/{path}/" for path in mark.paths)]
    found = [mark for mark in in_place if row["number"] in ("", _cells(mark)["number"])]
    unchanged = [mark for mark in found if _is_as_marked(row, mark)]
    if len(unchanged or found) == 1:
        row[KEY] = (unchanged or found)[0].paths[0]
        row[FINGERPRINT] = "" if unchanged else "older"
    elif place:
        row[KEY] += " (not matched)"  # the name alone could be the path of another's notebook


def _is_as_marked(row: Row, mark: Mark) -> bool:
    cells = _cells(mark)
    return all(row[name] in ("", cells[name]) for name in ("report", "openings", "weakest class"))


def _cells(mark: Mark) -> Row:
    words = {KEY: mark.paths[0], "flags": " ".join(mark.flags), "report": mark.words}
    cells: Row = dict.fromkeys(FACTS, "")
    if isinstance(mark.saved.get("number"), int):
        cells["number"] = str(mark.saved["number"])
    if mark.client:
        words["client"] = mark.client.name
        words["deciding number"] = mark.client.number_in_words
    if facts := mark.facts:
        weakest = [f"{name} ({c.tp} of {c.support})" for name, c in facts.weakest.items()]
        words["weakest class"] = ", ".join(weakest)
        cells["test score"] = as_points(facts.test)
        cells["interval low"] = as_points(facts.low)
        cells["interval high"] = as_points(facts.high)
        cells["baseline"] = as_points(facts.baseline)
        cells["validation score"] = as_points(facts.validation)
        cells["openings"] = str(len(facts.openings))
    return cells | {name: _as_text(value) for name, value in words.items()}


def _as_text(words: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula or a number."""
    words = str(words)[:LONGEST_CELL]
    is_number = words and not any(map(str.isalpha, words))
    return f"'{words}" if is_number or words.lstrip().startswith(FORMULA_STARTS) else words
