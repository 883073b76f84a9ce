"""The three parts of a project's data. The test part is never handed out."""

from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from .clients import Client, Labels, check_number
from .feedback import ProjectError
from .openings import save_opening


def split(
    data: pd.DataFrame, label: str, number: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The training, validation and test parts. Saved predictions depend on their exact order."""
    train, rest = train_test_split(data, test_size=0.5, stratify=data[label], random_state=number)
    validation, test = train_test_split(
        rest, test_size=0.5, stratify=rest[label], random_state=number
    )
    return train, validation, test


class ClosedError(ProjectError, AttributeError):
    """As an AttributeError, it does not stop a tool that lists an object's attributes."""


class Parts:
    """Half of a CSV file's rows as `train`, and a quarter as `validation`. The rest stay closed."""

    def __init__(self, path: str | Path, label: str, number: int) -> None:
        check_number(number)
        self.path = Path(path).resolve()
        self._label = label
        self.number = number
        self.train, self.validation, _ = self._split()

    @property
    def test(self) -> NoReturn:
        raise ClosedError("There is no parts.test. Step 6 scores your model on the test part.")

    def _split(self) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        data = pd.read_csv(self.path)
        if self._label not in data:
            columns = ", ".join(map(repr, data))
            raise ValueError(f"{self.path.name} has no column {self._label!r}, only: {columns}")
        if data[self._label].isna().any():
            raise ValueError(
                f"some cells of the column {self._label!r} are empty, or have a word such as NA "
                "or None. Give every row a class with another name."
            )
        return split(data, self._label, self.number)

    def open_test(
        self, predict: Callable[[pd.DataFrame], Labels], client: Client, file: str | Path
    ) -> tuple[pd.Series, pd.Series]:
        """Call `predict(rows)` on the test part, and record that in `file`.

        It returns the true and the predicted classes, and not the rows. So another model can be
        scored only by another opening.
        """

        def true_and_predicted(part: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
            predicted = np.asarray(predict(part.drop(columns=self._label)))
            classes = set(part[self._label]) | set(self.train[self._label])
            if predicted.shape != (len(part),) or not set(predicted) <= classes:
                raise ProjectError("Your function must return one of the classes for each row.")
            return part[self._label], pd.Series(predicted, part.index)

        train, validation, test = self._split()
        tuned = true_and_predicted(validation)
        tested = true_and_predicted(test)
        commonest = train[self._label].value_counts().idxmax()
        save_opening(file, tuned, tested, [commonest] * len(test), client, self.path.name)
        return tested
