"""A text file or a workbook as numbered rows of text, read as a stream."""

import csv
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from charset_normalizer import from_path

from .headings import is_known_header
from .outcome import ResultsError

MOST_BYTES = 200_000_000
HEAD_ROWS = 50
DELIMITERS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}

Row = tuple[int, list[str]]


@dataclass
class Sheet:
    rows: Callable[[], Iterator[Row]]  # from the top each time, empty rows included
    description: str
    delimiter: str = ""

    @cached_property
    def head(self) -> list[Row]:
        """The first rows that are not empty."""
        return list(islice(self.filled(), HEAD_ROWS))

    def filled(self, after: int = 0) -> Iterator[Row]:
        """The rows that are not empty, without spaces round cells or empty cells at the end."""
        for number, cells in self.rows():
            if number > after and (cells := trimmed(cells)):
                yield number, cells

    def above(self, number: int) -> list[str]:
        """A sentence about the rows above a header, if there are any."""
        titles = [" ".join(filter(None, cells)) for n, cells in self.head if n < number]
        return [f"Above the header, and not scored: {' / '.join(titles)!r:.200}."] if titles else []


def trimmed(cells: list[str]) -> list[str]:
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


@contextmanager
def open_sheet(path: Path, name: str | None) -> Iterator[Sheet]:
    if not path.is_file():
        raise ResultsError(f"There is no file at {path.absolute()}.")
    _refuse_large(path.stat().st_size, "The file")
    if not zipfile.is_zipfile(path):
        yield _text_sheet(path)
        return
    from openpyxl import load_workbook

    # Damage shows up as any of a dozen errors from the zip and XML layers, early or late.
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            _refuse_large(
                sum(p.file_size for p in zipfile.ZipFile(file).infolist()), "Unpacked, it"
            )
            with closing(load_workbook(file, read_only=True, data_only=True)) as book:
                yield _book_sheet(book, name)
        except ResultsError:
            raise
        except Exception as error:
            raise ResultsError(
                f"This is a binary file, and not a sound xlsx workbook ({error}). "
                "Save the table as CSV or xlsx."
            ) from error


def _refuse_large(size: int, what: str) -> None:
    if size > MOST_BYTES:
        raise ResultsError(
            f"{what} has {size / 1e6:,.1f} MB; the limit is {MOST_BYTES / 1e6:g} MB."
        )


def _book_sheet(book: Any, name: str | None) -> Sheet:
    def rows(page: Any) -> Iterator[Row]:
        page.reset_dimensions()  # some programs write a wrong size, which would cut rows off
        for number, values in enumerate(page.iter_rows(values_only=True), start=1):
            yield number, ["" if value is None else str(value) for value in values]

    pages = {p.title: Sheet(partial(rows, p), f"the sheet {p.title!r}") for p in book.worksheets}
    filled = [title for title, sheet in pages.items() if sheet.head] or list(pages)[:1]
    if name in pages or (name is None and len(filled) == 1):
        return pages[name or filled[0]]
    raise ResultsError(
        f"The workbook's sheets are {', '.join(map(repr, filled))}.",
        "Say which to read with sheet=.",
        sheet={title: title for title in filled},
    )


def _text_sheet(path: Path) -> Sheet:
    matches = from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
    # Not .best(), which rates short labels as prose and can prefer garbled cp1252 to valid UTF-8.
    match = min(matches, key=lambda found: found.encoding == "cp1252", default=None)
    if match is None or re.search(r"[\x00-\x08]", str(match)[:100_000]):
        raise ResultsError("This is a binary file, not text. Save the table as CSV or xlsx.")
    encoding = match.encoding.replace("utf_8", "utf_8_sig")
    sheets = [
        Sheet(partial(_text_rows, path, encoding, delimiter), f"text with {name}", delimiter)
        for delimiter, name in DELIMITERS.items()
    ]
    return max(sheets, key=partial(_fit, path, encoding))


def _fit(path: Path, encoding: str, sheet: Sheet) -> tuple[bool, bool, int]:
    """How well a delimiter cuts the first lines into a table."""
    with path.open(encoding=encoding) as file:
        lines = [line.strip(" \n")[:100_000] for line in islice(filter(str.strip, file), HEAD_ROWS)]
    rows = [next(csv.reader([x], delimiter=sheet.delimiter, skipinitialspace=True)) for x in lines]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    alike = max(widths.values(), default=0)
    has_header = any(map(is_known_header, rows))
    if sheet.delimiter == " ":  # any title has spaces, so they are the last resort
        return False, False, 2 * alike
    is_table = 2 * widths.total() > len(rows)
    return has_header, is_table, alike * is_table


def _without_frame(line: str) -> str:
    """A line of a printout, less NumPy's brackets round a row of numbers."""
    return line.strip("[] \r\n") if re.fullmatch(r"\s*\[[\[\]\d\s.]+", line) else line.strip()


def _text_rows(path: Path, encoding: str, delimiter: str, strict: bool = False) -> Iterator[Row]:
    with path.open(encoding=encoding, newline="") as file:
        lines = map(_without_frame, file) if delimiter == " " else file
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
        number, quotes_checked = 1, strict
        try:
            for cells in reader:
                if reader.line_num > number and not quotes_checked:
                    # A cell of several lines may be a stray quote that has swallowed rows.
                    quotes_checked = all(_text_rows(path, encoding, delimiter, strict=True))
                yield number, cells
                number = reader.line_num + 1
        except csv.Error as error:
            raise ResultsError(
                f"Row {number} has a stray or unclosed quotation mark, or a huge cell ({error})."
            ) from None
