"""Delimited text and Markdown as a Sheet."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from io import BytesIO, TextIOWrapper
from itertools import islice

import pandas as pd

from .errors import ResultsError
from .headings import are_usual
from .options import Options
from .sheet import MOST_CELLS, TOP_ROWS, Sheet, of_rows, refuse_large

DELIMITERS = {"tabs": "\t", "semicolons": ";", "commas": ",", "bars": "|", "spaces": " "}
MARKDOWN_RULE = re.compile(r"(?=.*-)(?=.*\|)[-:| ]+\s*")
QUOTED_CELL = re.compile(rb'(?<![^,;|\s\0])"[^"]*+(?:""[^"]*+)*+"')
HEAD_LINES = 50
LONGEST_CELL = 10**8  # characters


@contextmanager
def _long_cells() -> Iterator[None]:
    """The csv module has one limit for the whole process, so the user's own is put back."""
    users_limit = csv.field_size_limit(LONGEST_CELL)
    try:
        yield
    finally:
        csv.field_size_limit(users_limit)


@dataclass(frozen=True)
class Text:
    content: bytes
    encoding: str

    def lines(self) -> TextIOWrapper:
        encoding = "utf-8-sig" if self.encoding == "utf-8" else self.encoding
        return TextIOWrapper(BytesIO(self.content), encoding)

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not empty."""
        return list(islice(filter(str.strip, self.lines()), HEAD_LINES))

    @property
    def line_end(self) -> bytes:
        return b"\n" if b"\n" in self.content else b"\r"

    @cached_property
    def line_count(self) -> int:
        return self.content.count(self.line_end) + (not self.content.endswith(self.line_end))

    def count(self, marks: bytes, quotes: re.Pattern[bytes], limit: int) -> int:
        """How many marks are outside quotes. Within the limit, the quick count of all will do."""
        total = sum(map(self.content.count, marks))
        if total <= limit:
            return total
        parts = quotes.finditer(self.content)
        return total - sum(part[0].count(mark) for part in parts for mark in marks)

    @property
    def is_markdown(self) -> bool:
        """Whether it has the rule under a table's header, and not inside a quoted cell."""
        quotes = 0
        for line in self.head:
            if MARKDOWN_RULE.fullmatch(line) and quotes % 2 == 0:
                return True
            quotes += 0 if line.startswith("|") else line.count('"')
        return False


def markdown(text: Text) -> Sheet:
    refuse_large("Markdown", size=len(text.content))
    return of_rows(map(_markdown_cells, text.lines()), f"a Markdown table in {text.encoding}")


def _markdown_cells(line: str) -> list[str]:
    """A row's cells, without bold type, code marks or the backslashes that escape."""
    if MARKDOWN_RULE.fullmatch(line):
        return []
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"^(\*\*|`)|(\*\*|`)$|\\(?=[|_*])", "", cell.strip()) for cell in cells]


@_long_cells()
def delimited(text: Text, options: Options) -> Sheet:
    mark = options.delimiter or max(DELIMITERS.values(), key=partial(_like_a_table, text.head))
    refuse_large("text", size=len(text.content), lines=text.line_count)
    refuse_large("text", cells=text.count(mark.encode(), QUOTED_CELL, MOST_CELLS["text"]))
    reader = csv.reader(text.lines(), delimiter=mark, skipinitialspace=True)
    top = dict(enumerate(islice(reader, TOP_ROWS), start=1))
    width = max([1, *map(len, top.values())])
    rows = text.count(text.line_end, QUOTED_CELL, MOST_CELLS["text"] // width)
    refuse_large("text", cells=rows * width, columns=width)
    if mark in " \t" and _lacks_a_corner(list(top.values())):
        top[1] = ["", *top[1]]
    below = partial(_rows_below, text, mark, top, options.last_row)
    return Sheet(f"text in {text.encoding}, with {mark!r} between cells", top, below, mark)


def _like_a_table(lines: list[str], mark: str) -> tuple[bool, float]:
    """Whether this delimiter gives usual headings, and how many rows it gives the same width."""
    if mark == " ":
        return False, 0.5  # any title has spaces, so they only beat a mark that splits nothing
    rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    splits_most_rows = widths and widths.total() >= len(rows) / 2
    return any(map(are_usual, rows[:5])), max(widths.values()) if splits_most_rows else 0


def _lacks_a_corner(rows: list[list[str]]) -> bool:
    """R and pandas print no heading over the rows' names."""
    body = [cells for cells in rows[1:] if cells]
    are_longer = all(len(cells) == len(rows[0]) + 1 and cells[-1] for cells in body)
    return are_longer and 0 < len(body) == len({cells[0] for cells in body})


@_long_cells()
def _rows_below(
    text: Text, mark: str, top: dict[int, list[str]], last_row: int | None, header: int
) -> pd.DataFrame:
    width = max(map(len, top.values())) + 1  # the spare column catches a cell too many
    lines = text.lines()
    for _ in islice(csv.reader(lines, delimiter=mark, skipinitialspace=True), max(header, 0)):
        pass
    try:
        frame = pd.read_csv(
            lines,
            sep=mark,
            names=range(width),
            nrows=last_row and max(last_row - header, 0),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        _refuse_broken_rows(text, mark, width, last_row)
        raise ResultsError(f"The rows cannot be split into cells: {error}") from None
    if b'"' in text.content and header + len(frame) < text.line_count:
        _refuse_broken_rows(text, mark, width, last_row)
    return frame.set_axis(range(header + 1, header + 1 + len(frame)))


def _refuse_broken_rows(text: Text, mark: str, width: int, last_row: int | None) -> None:
    """A quote that is only a character opens a cell, which then swallows the next rows."""
    reader = csv.reader(text.lines(), delimiter=mark, skipinitialspace=True, strict=mark != " ")
    row = 0
    try:
        for row, cells in enumerate(islice(reader, last_row), start=1):
            if len(cells) > width:
                raise ResultsError(f"Row {row} has more cells than the header. Correct that row.")
            if reader.line_num > row and mark in " \t":
                row -= 1
                raise csv.Error
    except csv.Error:
        raise ResultsError(
            f"Row {row + 1} has a quote that may join the next rows to it. Correct it, or give a "
            "DataFrame from pd.read_csv. There, quoting=3 makes a quote an ordinary character."
        ) from None
