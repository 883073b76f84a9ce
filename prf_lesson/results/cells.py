"""One cell as a label, or as a count."""

import re
import unicodedata
from decimal import Decimal

from .outcome import ResultsError

MOST_CLASSES = 50_000
DECIMAL = re.compile(r"[-+]?(\d+\.\d*|\.\d+|\d+(?=[eE][-+]))([eE][-+]?\d{1,3})?", re.ASCII)


class TooManyClasses(ResultsError):
    def __init__(self, row: int) -> None:
        super().__init__(
            f"By row {row} there are more than {MOST_CLASSES:,} classes, which is the limit. "
            "Does a column hold ids or free text?"
        )


class Labels:
    """Gives each class one spelling, and remembers the row where it was first met."""

    def __init__(self, ignore_case: bool | None, delimiter: str) -> None:
        self.first_row: dict[str, int] = {}
        self._ignore_case, self._delimiter = ignore_case, delimiter
        self._by_case: dict[str, str] = {}

    def clean(self, cell: str) -> str:
        label = unicodedata.normalize("NFC", cell.strip())
        number = as_decimal(label, self._delimiter)
        return str(int(number)) if number is not None and number == int(number) else label

    def add(self, cell: str, row: int) -> str:
        label = self.clean(cell)
        known = self._by_case.setdefault(label.casefold(), label)
        if known != label and self._ignore_case is None:
            raise ResultsError(
                f"{label!r} in row {row} and {known!r} in row {self.first_row[known]} "
                "differ only in letter case.",
                "Pass ignore_case=True if they are one class, or ignore_case=False if two.",
                ignore_case={"the same class": True, "different classes": False},
            )
        label = known if self._ignore_case or known == label else label
        if "\n" in label:
            raise ResultsError(f"A label in row {row} runs over several lines. Is a quote astray?")
        self.first_row.setdefault(label, row)
        if len(self.first_row) > MOST_CLASSES:
            raise TooManyClasses(row)
        return label


def as_decimal(cell: str, delimiter: str) -> Decimal | None:
    """The value of a number written with a decimal point or an exponent; else None."""
    text = cell if delimiter == "," else cell.replace(",", ".")
    return Decimal(text) if len(text) < 40 and DECIMAL.fullmatch(text) else None


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[.,]?\d[\d.,'\s]*([eE][-+]?\d+)?\s?%?", cell))


def as_count(cell: str, row: int, delimiter: str) -> int:
    if cell.isascii() and cell.isdigit() and len(cell) < 19:
        return int(cell)
    if grouped := re.fullmatch(r"[1-9]\d{0,2}([,.'\s])\d{3}(\1\d{3}){0,4}", cell, re.UNICODE):
        mark, is_repeated = grouped[1], grouped[2]
        if is_repeated or mark not in ",." or mark == delimiter:
            return int(cell.replace(mark, ""))
        if delimiter not in (",", ""):
            raise ResultsError(
                f"In row {row}, {cell!r} may be a decimal or have a thousands separator. "
                "Save the counts as plain digits."
            )
    number = as_decimal(cell, delimiter)
    if number is not None and number >= 0 and number == int(number):
        return int(number)
    if is_number(cell) and not cell.startswith("-") and not cell.isdigit():
        raise ResultsError(
            f"Row {row} has {cell!r}, which is not a whole number. Shares and scores, as in a "
            "normalised matrix, cannot be pooled: save the counts themselves."
        )
    raise ResultsError(f"Row {row} has {cell!r:.60} where a count, 0 or more, should be.")
