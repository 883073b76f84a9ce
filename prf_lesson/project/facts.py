"""The figures that follow from a project's saved predictions. project.html words them."""

from dataclasses import dataclass

from ..scores import Counts, Tally, points
from ..views.frames import ScoreTable, table
from .clients import COST, Client
from .feedback import ProjectError
from .intervals import interval
from .openings import Opening


@dataclass(frozen=True)
class Facts:
    """Scores are the client's deciding number, out of 100, at the last opening."""

    client: Client
    tally: Tally  # of the test part
    each_class: ScoreTable  # the same, as a table
    test: float
    low: float
    high: float
    baseline: float
    validation: float
    openings: list[float | None]  # the test score of each, if it has one

    @property
    def weakest(self) -> dict[str, Counts]:
        """The classes that share the lowest recall."""
        lowest = min(counts.recall for counts in self.tally.values() if counts.recall is not None)
        return {str(name): counts for name, counts in self.tally.items() if counts.recall == lowest}

    def shown(self, score: float) -> str:
        return as_points(score) + ("" if self.client.deciding_number == COST else "%")


def facts_of(openings: list[Opening], client: Client) -> Facts:
    name = client.deciding_number
    last = openings[-1]
    test_scores = [_test_score(opening, client) for opening in openings]
    if test_scores[-1] is None:
        raise ProjectError("The last predictions cannot be scored for this client. Run step 6.")
    low, high = interval(client, last.test_true, last.test_predicted)
    tally = Tally.from_labels(last.test_true, last.test_predicted)
    return Facts(
        client=client,
        tally=tally,
        each_class=table(tally, weighted=False),
        test=test_scores[-1],
        low=low,
        high=high,
        baseline=client.score(name, last.test_true, last.do_nothing),
        validation=client.score(name, last.validation_true, last.validation_predicted),
        openings=test_scores,
    )


def _test_score(opening: Opening, client: Client) -> float | None:
    try:
        return client.score(client.deciding_number, opening.test_true, opening.test_predicted)
    except (KeyError, TypeError, ValueError):  # the predictions are not this client's classes
        return None


def unwritten(answers: list[str]) -> list[int]:
    """The numbers of the answers that have no letter."""
    return [n for n, answer in enumerate(answers, start=1) if not any(map(str.isalpha, answer))]


def as_points(score: float) -> str:
    """A score out of 100, with two decimals."""
    return points(score / 100)
