"""One-vs-rest and one-vs-one: how two-class models choose a class. Classes are numbered from 0."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations


@dataclass(frozen=True)
class Claims:
    claimants: list[int]
    winner: int


def one_vs_rest(scores: Sequence[float], threshold: float = 0) -> Claims:
    """Each class's model claims the item if its score is above the threshold.

    The highest score wins, whether one model claims the item, several or none.
    Use a threshold of 0.5 when the scores are probabilities.

    >>> one_vs_rest([-2.0, -0.3, -1.1])
    Claims(claimants=[], winner=1)
    """
    classes = range(len(scores))
    claimants = [k for k in classes if scores[k] > threshold]
    return Claims(claimants, winner=max(classes, key=lambda k: scores[k]))


def pairs(classes: int) -> list[tuple[int, int]]:
    """The K(K-1)/2 duels, in scikit-learn's order."""
    return list(combinations(range(classes), 2))


@dataclass(frozen=True)
class Vote:
    duel_winners: list[int]
    votes: list[int]
    confidence: list[float]
    leaders: list[int]
    winner: int

    @property
    def tied(self) -> bool:
        return len(self.leaders) > 1


def one_vs_one(classes: int, scores: Sequence[float], threshold: float = 0) -> Vote:
    """Each duel gives a vote: to its second class if its score is above the threshold.

    Most votes wins. A tie goes to the leader with the best sum of scores, as in scikit-learn.

    >>> vote = one_vs_one(3, [-1.0, 2.0, -0.5])
    >>> vote.votes, vote.tied, vote.confidence, vote.winner
    ([1, 1, 1], True, [-1.0, -0.5, 1.5], 2)
    """
    duels = pairs(classes)
    if len(scores) != len(duels):
        raise ValueError(f"{classes} classes have {len(duels)} duels, not {len(scores)}")
    winners, confidence = [], [0.0] * classes
    for (first, second), score in zip(duels, scores, strict=True):
        winners.append(second if score > threshold else first)
        confidence[first] -= score
        confidence[second] += score
    votes = [winners.count(k) for k in range(classes)]
    leaders = [k for k in range(classes) if votes[k] == max(votes)]
    return Vote(
        winners, votes, confidence, leaders, winner=max(leaders, key=lambda k: confidence[k])
    )
