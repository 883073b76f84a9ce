"""A file or a DataFrame as a Sheet. The format is told from the content, and not from the name."""

import codecs
import json
import re
import warnings
from dataclasses import replace
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import chardet
import pandas as pd

from .errors import RECIPE, ResultsError, quoted
from .labels import JSON_AS_TEXT, as_text
from .options import Options
from .sheet import MOST_CELLS, Sheet, of_frame, of_rows, refuse_large
from .text import Text, delimited, markdown

Source = str | PathLike[str] | bytes | pd.DataFrame | pd.Series
# On a few short labels, chardet cannot tell one Latin encoding from another. So it gets only one.
OLD_ENCODINGS = ["cp1252", "cp1251", "cp932", "gb18030"]
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", *OLD_ENCODINGS]
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*\[\s*\d+,')
JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')
UNCALCULATED = re.compile(rb'<c r="(\w+)"(?: s="\d+"| t="n")*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def load(source: Source, options: Options) -> Sheet:
    if isinstance(source, pd.DataFrame | pd.Series):
        return of_frame(source, "a DataFrame, whose header counts as row 1", header=1)
    if not isinstance(source, str | PathLike | bytes):
        raise TypeError(f"Give a file's path or a DataFrame, not a {type(source).__name__}.")
    content = source if isinstance(source, bytes) else _content(Path(source).expanduser())
    if content.startswith(b"PK\3\4"):
        return _workbook(content, options.sheet)
    text = Text(content, _encoding(content, options.encoding))
    if JSON_START.match("".join(text.head)):
        sheet = _json(text)
    elif text.is_markdown and options.delimiter in (None, "|"):
        sheet = markdown(text)
    else:
        sheet = delimited(text, options)
    return replace(sheet, encoding=text.encoding)


def _content(path: Path) -> bytes:
    try:
        refuse_large("text", size=path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise ResultsError(
            f"There is no file to read at {path.absolute()} ({error.strerror}). "
            "In Jupyter, drag the file into the notebook's folder, and then give only its name."
        ) from None


def _encoding(content: bytes, given: str | None) -> str:
    if given:
        return codecs.lookup(given).name
    enough = 10_000 if content.isascii() else len(content)
    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=enough)["encoding"]
    if found is None:
        raise ResultsError("This is no text file. If it is an old .xls, save it as xlsx or CSV.")
    return codecs.lookup(found).name


def _json(text: Text) -> Sheet:
    """The keys are row 0, so that the first record is row 1."""
    values = text.count(b",[{", JSON_STRING, MOST_CELLS["JSON"])
    refuse_large("JSON", size=len(text.content), cells=values)
    first_lines = [line.strip() for line in text.head[:2]]
    is_lines = len(first_lines) > 1 and all(line[0] + line[-1] == "{}" for line in first_lines)
    try:
        if is_lines:
            data = [_record(line, row) for row, line in enumerate(text.lines(), start=1)]
        else:
            data = _record(text.lines().read(), 1)
        inner = data.values() if isinstance(data, dict) else data
        keys = {key for record in inner if isinstance(record, dict) for key in record}
        columns = len(data if isinstance(data, dict) else keys)
        refuse_large("JSON", cells=len(data) * len(keys), columns=columns)
        frame = pd.DataFrame(data, dtype=object)
    except (ResultsError, UnicodeError):
        raise
    except (ValueError, TypeError, AttributeError) as error:
        raise ResultsError(
            f"This JSON is not one table ({error}). Save a list of records, or a list of values "
            f"for each column. For other JSON, {RECIPE}"
        ) from None
    layout = "" if isinstance(data, list) else ", with its outer keys as the columns"
    return of_frame(frame, f"JSON in {text.encoding}{layout}", header=0)


def _record(text: str, first_line: int) -> Any:
    try:
        return JSON_AS_TEXT.decode(text.strip() or "{}")
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise ResultsError(f"The JSON is broken in line {line}: {error.msg}.") from None


def _workbook(content: bytes, title: str | None) -> Sheet:
    from openpyxl import load_workbook

    try:
        _refuse_unfit(ZipFile(BytesIO(content)))
        with warnings.catch_warnings(action="ignore"):  # about styles that openpyxl lacks
            book: Any = load_workbook(BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs write a wrong size, which cuts rows off
            titles = [sheet.title for sheet in book.worksheets if any(map(any, sheet.values))]
            if title not in titles and (title is not None or len(titles) != 1):
                raise ResultsError(
                    f"Which sheet has the table? These are not empty: {quoted(titles) or 'none'}.",
                    sheet={f"the sheet {name}": name for name in titles},
                )
            sheet = book[title or titles[0]]
            rows = (list(map(as_text, row)) for row in sheet.values)
            return of_rows(rows, f"the sheet {sheet.title!r}")
    except ResultsError:
        raise
    except Exception as error:  # damage shows as any of a dozen errors from the layers below
        raise ResultsError(
            f"This is a packed file, such as .ods or .zip, that cannot be read as xlsx ({error}). "
            "Save the table as xlsx or CSV."
        ) from None


def _refuse_unfit(archive: ZipFile) -> None:
    """A formula that was never calculated would be read as an empty cell."""
    refuse_large("a workbook, once unpacked,", sum(part.file_size for part in archive.infolist()))
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and (cell := UNCALCULATED.search(archive.read(name))):
            raise ResultsError(
                f"The cell {cell[1].decode()} has a formula with no stored value. "
                "Open the workbook in a spreadsheet program, and save it again."
            )
