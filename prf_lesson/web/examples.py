"""The two examples that a reader can change, and how the page's address keeps them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self
from urllib.parse import parse_qsl

from ..scores import SCORE_NAMES, Counts, Tally, percent
from ..views.explanations import LARGEST_COUNT, accepted

COLUMNS = ("TP", "FP", "FN")
ANIMALS: dict[str, tuple[int, ...]] = {
    "cat": (54, 5, 1, 0, 1, 0),
    "dog": (7, 21, 2, 0, 0, 1),
    "fox": (2, 5, 3, 1, 0, 0),
    "owl": (1, 0, 0, 12, 2, 0),
    "hen": (0, 0, 1, 3, 5, 0),
    "rat": (2, 1, 0, 0, 0, 2),
}


@dataclass(frozen=True)
class Example:
    id: str  # "sets" or "matrix"
    rows: dict[str, tuple[int, ...]]  # before growth: a set's TP, FP and FN, or a matrix's row
    score: str
    size: int  # how many rows are shown; the others keep their counts
    factors: dict[str, int]

    @cached_property
    def counts(self) -> dict[str, tuple[int, ...]]:
        """The numbers that the reader sees in the boxes."""
        width = self.size if self.id == "matrix" else len(COLUMNS)
        return {name: self.grown(name)[:width] for name in list(self.rows)[: self.size]}

    @property
    def tally(self) -> Tally:
        counts = self.counts
        if self.id == "sets":
            return Tally(counts)
        classes = Tally.from_confusion(list(counts.values()), "true", list(counts))
        return Tally(classes, is_listed=True)

    def grown(self, name: str) -> tuple[int, ...]:
        return tuple(count * self.factors.get(name, 1) for count in self.rows[name])

    def label(self, name: str, column: int) -> str:
        if self.id == "matrix":
            return f"true {name}, predicted {list(self.rows)[column]}"
        return f"{name} {COLUMNS[column]}"

    @cached_property
    def values(self) -> dict[str, object]:
        """What each control shows, by its name."""
        values: dict[str, object] = {"score": self.score}
        for name, counts in self.counts.items():
            values |= {f"{name}/{column}": count for column, count in enumerate(counts)}
            if self.id == "sets":
                values[f"{name}/grow"] = values[f"{name}/times"] = self.factors.get(name, 1)
                values[f"{name}/score"] = percent(Counts(*counts).score(self.score))
        return values if self.id == "sets" else {**values, "size": self.size}

    def edited(self, control: str, text: str) -> Self:
        """The example after a control gets a new value. A bad value raises ValueError."""
        match control.split("/"):
            case ["score"] if text in SCORE_NAMES:
                return replace(self, score=text)
            case ["size"] if 2 <= int(text) <= len(self.rows):
                return replace(self, size=int(text))
            case [name, "grow"]:
                for index, count in enumerate(self.rows[name]):
                    self._checked(float(text) * count, name, index)
                return replace(self, factors={**self.factors, name: int(text)})
            case [name, column]:  # the row stays as it has grown, and its factor becomes 1
                row = list(self.grown(name))
                row[int(column)] = self._checked(float(text), name, int(column))
                rows = {**self.rows, name: tuple(row)}
                return replace(self, rows=rows, factors={**self.factors, name: 1})
        raise ValueError(f"{control} cannot be {text!r}")

    def _checked(self, count: float, name: str, column: int) -> int:
        present = self.grown(name)[column]
        return accepted(count, self.label(name, column), present, (0, LARGEST_COUNT))


FIRST = {
    "sets": Example("sets", {"set 1": (12, 9, 3), "set 2": (50, 23, 9)}, "precision", 2, {}),
    "matrix": Example("matrix", ANIMALS, "recall", 3, {}),
}


def to_address(examples: list[Example]) -> str:
    """What follows the "#". The score is last, so that an address which is cut short is noticed."""
    parts = []
    for example in examples:
        if example != FIRST[example.id]:
            rows = ";".join(",".join(map(str, row)) for row in example.counts.values())
            parts.append(f"{example.id}={rows};{example.score}")
    return "&".join(parts)


def from_address(address: str) -> dict[str, Example]:
    """Both examples, as if the address were typed in. A damaged one raises ValueError."""
    examples = dict(FIRST)
    for id, text in parse_qsl(address, keep_blank_values=True):
        if id not in FIRST:
            raise ValueError(f"there is no example {id!r}")
        *rows, score = text.split(";")
        example = FIRST[id].edited("score", score).edited("size", str(len(rows)))
        for (name, boxes), row in zip(example.counts.items(), rows, strict=True):
            for column, count in zip(range(len(boxes)), row.split(","), strict=True):
                example = example.edited(f"{name}/{column}", count)
        examples[id] = example
    return examples
