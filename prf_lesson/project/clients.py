"""Who a project is for, and the deciding number that fits their purpose."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations
from numbers import Integral

import pandas as pd

from ..scores import Counts, Tally
from .feedback import ProjectError

Labels = Sequence[Hashable] | pd.Series

HIGHEST_NUMBER = 999  # tests/benchmarks/projects.py solves every project up to here
COST = "cost per 100 items"
# Each deciding number, and what it pays attention to.
DECIDING_NUMBERS = {
    "accuracy": "It counts every item once, and every error the same.",
    "macro F1": "It counts every class once, and both misses and false alarms lower it.",
    "weighted F1": "Each class's weight is its number of real cases, so a rare class has little "
    "effect. A model with more errors can still get a higher weighted F1.",
    "macro recall": "It is the mean of the recalls. So one high recall can hide a low one, "
    "and a class's precision is not part of it.",
    "lowest recall": "It depends only on the class with the lowest recall.",
    COST: "It adds up what the errors cost.",
    "recall": "It is the share of one class's real cases that the model finds.",
    "F-beta": "It combines one class's precision and recall.",
}
OF_ONE_CLASS = ("recall", "F-beta")


@dataclass(frozen=True, repr=False)
class Client:
    """A name, a purpose in words, and the deciding number that fits this purpose.

    >>> clinic = Client("The clinic", "We must find every illness.", "lowest recall")
    >>> clinic.score("lowest recall", ["flu", "flu", "cold"], ["flu", "cold", "cold"])
    50.0
    >>> lab = Client("The lab", "A missed flu is the worst error.", "F-beta", of="flu", beta=2)
    >>> round(lab.score("F-beta", ["flu", "flu", "cold"], ["flu", "cold", "cold"]), 2)
    55.56
    """

    name: str
    purpose: str
    deciding_number: str
    cost_table: pd.DataFrame | None = None  # true classes in rows, predicted ones in columns
    minimum: float | None = None  # for the lowest recall, out of 100
    of: Hashable | None = None  # the class whose recall or F-beta decides
    beta: float | None = None

    def __post_init__(self) -> None:
        if self.deciding_number not in DECIDING_NUMBERS:
            raise ValueError(f"the deciding number must be one of: {', '.join(DECIDING_NUMBERS)}")
        if self.deciding_number == COST and self.cost_table is None:
            raise ValueError(f"a client who decides by {COST} needs cost_table=")
        if (self.deciding_number in OF_ONE_CLASS) != (self.of is not None):
            raise ValueError('"recall" and "F-beta" need their class in of=, and no other does')
        if (self.deciding_number == "F-beta") != (self.beta is not None):
            raise ValueError('"F-beta" needs beta=, and no other deciding number does')

    @property
    def number_in_words(self) -> str:
        """The deciding number, with its class if it has one."""
        name = self.deciding_number if self.beta is None else f"F{self.beta:g}"
        return name if self.of is None else f"{name} of “{self.of}”"

    @property
    def costs(self) -> pd.DataFrame:
        """The client's table of costs, with the true classes in rows."""
        if self.cost_table is None:
            raise ProjectError(f"{self.name} gave no table of costs, so do not use client.costs.")
        return self.cost_table

    def score(self, deciding_number: str, true: Labels, predicted: Labels) -> float:
        """One of the deciding numbers, out of 100."""
        if deciding_number == COST:
            return float(100 * sum(cost_of_each(self.costs, true, predicted)) / len(true))
        tally = Tally.from_labels(true, predicted)
        if deciding_number in OF_ONE_CLASS:
            counts = self.counts_of_its_class(tally)
            share = counts.recall if deciding_number == "recall" else counts.f_beta(self.beta or 0)
            return float(100 * (share or 0))
        shares = {
            "accuracy": tally.micro().recall,
            "macro F1": tally.macro().f1,
            "weighted F1": tally.weighted().f1,
            "macro recall": tally.macro().recall,
            "lowest recall": min(c.recall for c in tally.values() if c.recall is not None),
        }
        return float(100 * (shares[deciding_number] or 0))

    def counts_of_its_class(self, tally: Tally) -> Counts:
        if self.of not in tally:
            classes = ", ".join(map(repr, tally))
            raise ValueError(f"of={self.of!r} is not a class. The classes are: {classes}")
        return tally[self.of]

    def __repr__(self) -> str:
        return f"{self.name} says: “{self.purpose}”"


def cost_of_each(costs: pd.DataFrame, true: Labels, predicted: Labels) -> list[float]:
    cost_of = costs.to_dict("index")
    return [cost_of[t][p] for t, p in zip(true, predicted, strict=True)]


FIELD_GUIDE = Client(
    "The field guide",
    "We publish one page about each species, and every page is equally important to us. "
    "A page is worse if animals of its species are missing from it. It is also worse if it "
    "includes animals of another species. We want the pages to be as good as possible on average.",
    "macro F1",
)
ARCHIVE = Client(
    "The archive",
    "We store a label for every animal. Each wrong label takes the same time to correct, "
    "whatever the species. We want to spend as little time on corrections as possible.",
    "accuracy",
)
RESERVE_MINIMUM = 30
RESERVE = Client(
    "The nature reserve",
    f"For every species, the model must find at least {RESERVE_MINIMUM}% of the animals, and "
    "more is better. We judge a model by the species for which it finds the smallest share. "
    "Good results for the other species do not change our judgement.",
    "lowest recall",
    minimum=RESERVE_MINIMUM,
)

# The agency protects three of the five rarest species.
RARE_SPECIES = 5
PROTECTED_SPECIES = 3
# What its errors cost.
MISSED_PROTECTED = 10
FALSELY_PROTECTED = 2
OTHER_ERROR = 1


def _agency(species: pd.Series, which: int) -> Client:
    commonest_first = list(species.value_counts().index)
    choices = list(combinations(commonest_first[-RARE_SPECIES:], PROTECTED_SPECIES))
    protected = list(choices[which % len(choices)])

    costs = pd.DataFrame(OTHER_ERROR, index=commonest_first, columns=commonest_first)
    costs.loc[:, protected] = FALSELY_PROTECTED
    costs.loc[protected, :] = MISSED_PROTECTED
    for name in commonest_first:
        costs.loc[name, name] = 0

    first, second, third = protected
    purpose = (
        f"Three species are protected: the {first}, the {second} and the {third}. "
        f"Any wrong label for a protected animal costs us {MISSED_PROTECTED}. If another animal "
        f"gets the label of a protected species, that costs {FALSELY_PROTECTED}. Every other "
        f"error costs {OTHER_ERROR}. We want to pay as little as possible. "
        "Our table is in `client.costs`."
    )
    return Client("The land agency", purpose, COST, costs)


def check_number(number: int) -> None:
    if not isinstance(number, Integral) or not 0 <= number <= HIGHEST_NUMBER:
        raise ProjectError(
            f"The project number must be a whole number from 0 to {HIGHEST_NUMBER}, "
            f"with no quotation marks, not {number!r}."
        )


def client_for(number: int, species: pd.Series) -> Client:
    """The client of a project number. Any four numbers in a row give the four kinds."""
    check_number(number)
    without_costs = [FIELD_GUIDE, ARCHIVE, RESERVE]
    which, kind = divmod(number, len(without_costs) + 1)
    return without_costs[kind] if kind < len(without_costs) else _agency(species, which)
