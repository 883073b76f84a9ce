"""What a saved notebook of lesson 11 holds: its cells, and the data in their outputs."""

import json
import re
from base64 import b64decode
from dataclasses import dataclass
from typing import Any
from zlib import decompress

from ..feedback import FOR_MARKING
from .hand_ins import File

GIVEN = "given"  # the tag of the lesson's cells that a teacher need not read


@dataclass(frozen=True)
class Cell:
    source: str
    is_code: bool
    is_given: bool
    outputs: list[dict[str, Any]]  # each by its media types; an error has its "evalue"


def read_cells(file: File) -> list[Cell]:
    cells = []
    for cell in json.loads(file.read_bytes())["cells"]:
        is_given = GIVEN in cell.get("metadata", {}).get("tags", [])
        outputs = [output.get("data", output) for output in cell.get("outputs", [])]
        cells.append(Cell("".join(cell["source"]), cell["cell_type"] == "code", is_given, outputs))
    return cells


def saved_in(cells: list[Cell]) -> dict[str, Any]:
    """What the steps saved. The last value counts, but a record of openings only grows."""
    pieces = [output.get(FOR_MARKING, {}) for cell in cells for output in cell.outputs]
    saved = {name: value for piece in pieces for name, value in piece.items()}
    packed = [piece["openings"] for piece in pieces if "openings" in piece]
    records = [json.loads(decompress(b64decode(text))) for text in packed]
    return saved | {"openings": max(records, key=len, default=[])}


def saved_by_older(cells: list[Cell]) -> dict[str, Any]:
    """Releases 1.2.0 and 2.0.0 saved no data, so their settings are read from the code."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    saved: dict[str, Any] = {}
    if numbers := re.findall(r"^number\s*=\s*(\d+)\s*(?:#.*)?$", code, re.M):
        saved["number"] = int(numbers[-1])
        saved["file"] = f"project_{numbers[-1]}_predictions"
    if names := re.findall(r'^file\s*=\s*"(.*)\.json"', code, re.M):
        saved["file"] = names[-1]
    if "client_for(" in code:
        saved["data"] = "rodents.csv"
    if reports := re.findall(r"""^report\s*=\s*(\w*)("{3}|'{3})(.*?)\2""", code, re.M | re.S):
        prefix, _, typed = reports[-1]
        texts = ["".join(output.get("text/plain", "")) for cell in cells for output in cell.outputs]
        filled_in = [text.partition("The report:\n")[2] for text in texts if prefix]  # an f-string
        saved["answers"] = [max(filled_in, default="") or typed]
    return saved
