"""The facts of each hand-in, and its flags. A flag is a reason to look, and no verdict."""

import json
from dataclasses import dataclass, field
from hashlib import sha256
from posixpath import dirname
from typing import Any

import pandas as pd

from ...files import kit_folder
from ..clients import Client, client_for
from ..facts import Facts, facts_of, unwritten
from ..openings import Opening, client_from, opening_from
from ..parts import split
from .hand_ins import File
from .notebook import Cell, read_cells, saved_by_older, saved_in

DATA = "rodents.csv"
RUN = 15  # letters in a row
FEWEST_RUNS = 60  # a shorter report is like any other
NEARLY_THE_SAME = 0.5  # the share of the shorter report's runs that the other one has too


@dataclass
class Mark:
    paths: list[str]  # of the notebook, and then of an older notebook's predictions
    cells: list[Cell] = field(default_factory=list)
    is_older: bool = False
    saved: dict[str, Any] = field(default_factory=dict)
    client: Client | None = None
    facts: Facts | None = None
    flags: list[str] = field(default_factory=list)

    @property
    def words(self) -> str:
        return " ".join(" ".join(self.saved.get("answers", [])).split())

    @property
    def fingerprint(self) -> str:
        """It changes with the cells' text or the saved data, but not with saving alone."""
        content = json.dumps([[cell.source for cell in self.cells], self.saved], sort_keys=True)
        return "v" + sha256(content.encode()).hexdigest()[:8]  # with a letter, it stays text


def mark_of(path: str, files: dict[str, File]) -> Mark:
    mark = Mark([path])
    try:
        mark.cells = read_cells(files[path])
        _fill_in(mark, files)
    except Exception as error:  # whatever is in one hand-in, the others are marked
        mark.flags.append(f"Damaged: the facts could not be calculated ({error!r:.200}).")
    return mark


def _fill_in(mark: Mark, files: dict[str, File]) -> None:
    if not any("prf_lesson.project" in cell.source for cell in mark.cells):
        mark.cells = []
        mark.flags.append("This notebook is not lesson 11.")
        return
    mark.saved = saved_in(mark.cells)
    mark.is_older = "number" not in mark.saved and not any(cell.is_given for cell in mark.cells)
    if mark.is_older:
        mark.saved = saved_by_older(mark.cells) | mark.saved  # it may have run with this release
        mark.saved["openings"] = mark.saved["openings"] or _older_record(mark, files)
    else:
        mark.flags += _flags_of_steps(mark)

    openings = [opening_from(**saved) for saved in mark.saved["openings"]]
    if "client" in mark.saved:
        mark.client = client_from(**mark.saved["client"])
    elif openings:
        mark.client = openings[-1].client
    if mark.saved.get("data") == DATA and "number" in mark.saved:
        _check_against_number(mark, openings)
    if mark.client is None:
        mark.flags.append("The client is not saved, so there are no facts.")
    if len(openings) > 1:
        mark.flags.append(f"Several openings of the test part: {len(openings)}.")
    if openings and mark.client:
        mark.facts = facts_of(openings, mark.client)


def _flags_of_steps(mark: Mark) -> list[str]:
    steps = {"number": "1", "fits": "2", "tried": "4", "answers": "7"}
    flags = []
    if missing := [step for name, step in steps.items() if name not in mark.saved]:
        flags.append(f"No saved output of step {', '.join(missing)}.")
    if mark.saved.get("number") == 0:
        flags.append("Project 0 is the example. The learner may not have run the notebook.")
    if mark.saved.get("untested"):
        flags.append("The facts are not of the model and rule that the code now chooses.")
    if mark.saved.get("fits") is False:
        flags.append("The deciding number did not fit.")
    if not mark.saved["openings"]:
        flags.append("No opening of the test part is saved.")
    answers = mark.saved.get("answers", [])
    if numbers := unwritten(answers):
        flags.append(f"Not written: answer {', '.join(map(str, numbers))}.")
    code = "".join(cell.source for cell in mark.cells)
    if not all(f'"{answer}"' in code for answer in answers):
        flags.append("The answers in the code of step 7 may be newer than its output. Read both.")
    return flags


def _older_record(mark: Mark, files: dict[str, File]) -> Any:
    """From the file of its number in its folder. An earlier download is the start of a later."""
    name = mark.saved.get("file", "project_NUMBER_predictions")
    beside = [path for path in files if dirname(path) == dirname(mark.paths[0])]
    paths = [path for path in beside if name in path.split("/")[-1] and path.endswith(".json")]
    records = {path: json.loads(files[path].read_bytes()) for path in paths}
    if not records:
        mark.flags.append(f"This older notebook opened no test part, or needs {name}.json.")
        return []
    longest = max(records, key=lambda path: len(records[path]))
    if any(record != records[longest][: len(record)] for record in records.values()):
        mark.flags.append(f"These files differ, so none is used: {', '.join(records)}.")
        return []
    mark.paths.append(longest)
    return records[longest]


def _check_against_number(mark: Mark, openings: list[Opening]) -> None:
    """With the kit's own data, the number decides the client and the split."""
    number = mark.saved["number"]
    animals = pd.read_csv(kit_folder() / "data" / DATA)
    its_client = client_for(number, animals.species)
    mark.client = mark.client or its_client  # release 1.2.0 saved none
    if mark.client.purpose != its_client.purpose:
        mark.flags.append(f"The client is not that of number {number}.")
    _, validation, test = split(animals, "species", number)
    expected = list(validation.species), list(test.species)
    if any((each.validation_true, each.test_true) != expected for each in openings):
        mark.flags.append(f"The predictions are not of the split of number {number}.")


def compare_all(marks: list[Mark]) -> None:
    """Flag each hand-in that shares its number, or most of its words, with another."""
    numbers = {mark.paths[0]: mark.saved.get("number") for mark in marks}
    runs = {mark.paths[0]: _runs(mark.words) for mark in marks}
    for mark, path in zip(marks, runs, strict=True):
        others = [other for other in runs if other != path]
        by_number = [other for other in others if numbers[other] == numbers[path]]
        if by_number and numbers[path] is not None:
            mark.flags.append(f"Project number {numbers[path]} is also in {_some(by_number)}.")
        if by_words := [other for other in others if _alike(runs[other], runs[path])]:
            mark.flags.append(f"The words are nearly the same as in {_some(by_words)}.")


def _alike(runs: set[str], other_runs: set[str]) -> bool:
    shorter = min(len(runs), len(other_runs))
    return shorter >= FEWEST_RUNS and len(runs & other_runs) >= NEARLY_THE_SAME * shorter


def _runs(text: str) -> set[str]:
    """Every run of letters. Figures are left out, as a learner who copies will change them."""
    letters = "".join(filter(str.isalpha, text.casefold()))
    return {letters[start : start + RUN] for start in range(len(letters) - RUN + 1)}


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:3]) + (f" and {len(paths[3:])} more" if paths[3:] else "")
