"""The record of each time that a learner opened the test part: a JSON list, oldest first."""

import json
import zlib
from base64 import b64encode
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..files import write_whole
from ..views.markup import data_uri, render
from .clients import Client, Labels
from .feedback import Feedback, ProjectError


@dataclass(frozen=True)
class Opening:
    """Two openings are equal if their predictions are. Release 1.2.0 saved only those."""

    validation_true: list[Hashable]
    validation_predicted: list[Hashable]
    test_true: list[Hashable]
    test_predicted: list[Hashable]
    do_nothing: list[Hashable]  # the baseline's predictions for the test part
    client: Client | None = field(default=None, compare=False)
    data: str | None = field(default=None, compare=False)  # the name of the data's file

    def __post_init__(self) -> None:
        validation = [self.validation_true, self.validation_predicted]
        test = [self.test_true, self.test_predicted, self.do_nothing]
        for columns in (validation, test):
            if not all(isinstance(c, list) and 0 < len(c) == len(columns[0]) for c in columns):
                raise ValueError("there must be one prediction for each item")


def as_json(value: Any) -> Any:
    """Openings, a client or anything that holds them, as plain lists and dicts."""
    return json.loads(json.dumps(value, default=_fields))


def _fields(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        return value.to_dict("split")
    if isinstance(value, np.generic):
        return value.item()
    return {name: part for name, part in vars(value).items() if part is not None}


def client_from(cost_table: dict[str, Any] | None = None, **fields: Any) -> Client:
    return Client(**fields, cost_table=pd.DataFrame(**cost_table) if cost_table else None)


def opening_from(client: dict[str, Any] | None = None, **fields: Any) -> Opening:
    return Opening(**fields, client=client_from(**client) if client else None)


def read_openings(file: str | Path) -> list[Opening]:
    if not Path(file).exists():
        return []
    try:
        return [opening_from(**saved) for saved in json.loads(Path(file).read_bytes())]
    except (ValueError, TypeError):
        raise ProjectError(
            f"{file} is not a record of predictions, or it is damaged. "
            "Rename it, open the test part again, and tell your teacher."
        ) from None


def save_opening(
    file: str | Path,
    validation: tuple[Labels, Labels],
    test: tuple[Labels, Labels],
    do_nothing: Labels,
    client: Client | None = None,
    data: str | None = None,
) -> Feedback:
    """Add the predictions to the record, unless they are the same as the last ones.

    `validation` and `test` are each a pair: the true classes and the predicted ones.
    """
    columns = [np.asarray(labels).tolist() for labels in (*validation, *test, do_nothing)]
    opening = replace(Opening(*columns), client=client, data=data)
    openings = read_openings(file)
    if opening in openings[-1:]:
        openings.pop()  # the client may be new
    openings.append(opening)
    write_whole(Path(file), json.dumps(openings, default=_fields).encode())
    return show_openings(file)


def show_openings(file: str | Path) -> Feedback:
    """How many openings of the test part a file records, with a button to download it."""
    openings = read_openings(file)
    if not openings:
        text = f"The file {file} is made when you open the test part."
        return Feedback("info", "No opening is recorded.", text)
    record = Path(file).read_bytes()
    button = render("project", "download", data_uri("application/json", record), Path(file).name)
    saved = {"openings": b64encode(zlib.compress(record)).decode()}  # to keep the notebook small
    if len(openings) == 1:
        return Feedback("info", "One opening is recorded.", f"It is in {file}.", button, saved)
    text = (
        "The predictions changed from one to the next. If you changed nothing, a likely cause is "
        "a model with no `random_state`: set it in step 4. If you changed the model after you saw "
        "a test score, the new score may be too good. In both cases, say what happened in "
        f"answer 2 of step 7. The file {file} keeps every opening."
    )
    return Feedback("wrong", f"{len(openings)} openings are recorded.", text, button, saved)
