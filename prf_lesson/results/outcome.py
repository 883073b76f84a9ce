"""What reading a file ends in: results, or an error that may be a question."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from ..scores import Counts, Tally
from ..scores.counting import of_item

LabelSets = tuple[tuple[str, ...], tuple[str, ...]]


class ResultsError(ValueError):
    """A file that cannot be scored as it stands.

    Where an option would settle it, `questions` maps that option to {answer in words: value},
    and the message is the `cause` followed by how to pass the option.
    """

    def __init__(self, cause: str, fix: str = "", **questions: dict[str, Any]) -> None:
        super().__init__(f"{cause} {fix}".strip())
        self.cause, self.questions = cause, questions


class Results(Tally):
    """A Tally with text keys. `how` tells, in sentences, how its file was read."""

    def __init__(
        self,
        groups: Mapping[Any, Counts],
        how: list[str],
        label_sets: Counter[LabelSets] | None = None,
    ) -> None:
        super().__init__(groups)
        self.how, self._label_sets = tuple(how), label_sets

    def by_item(self) -> Tally:
        """A group for each item, in no particular order, for the per-item average."""
        if self._label_sets is None:
            raise ValueError("The per-item average needs a file with several labels per item.")
        items: list[Counts] = []
        for (true, predicted), times in self._label_sets.items():
            items += [of_item(set(true), set(predicted))] * times
        return Tally(dict(enumerate(items)))
