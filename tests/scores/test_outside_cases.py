"""Cases from textbooks, libraries and bug reports. Each names its source in cases.json."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from prf_lesson import Counts, Tally

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))


def label_sets(rows):
    return [{i for i, on in enumerate(row) if on} for row in rows]


def figure(case, name):
    given, options = case["input"], case["options"]
    average, _, score = name.rpartition(".")
    if name == "accuracy" and case["kind"] == "labels":
        return Tally.from_labels(given["y_true"], given["y_pred"]).micro().recall
    if case["kind"] == "counts":
        tally = Tally({g["name"]: Counts(g["tp"], g["fp"], g["fn"]) for g in given["groups"]})
    elif case["kind"] == "confusion":
        tally = Tally.from_confusion(given["matrix"], options["rows"], given["classes"])
    elif case["kind"] == "labels":
        tally = Tally.from_labels(given["y_true"], given["y_pred"], options.get("labels"))
    else:
        sets = label_sets(given["y_true"]), label_sets(given["y_pred"])
        labels = options.get("labels", range(len(given["y_true"][0])))
        tally = (
            Tally.per_item(*sets) if average == "samples" else Tally.from_label_sets(*sets, labels)
        )
    if name == "accuracy":
        return tally.micro().recall
    fill = float(options["zero_division"])
    if average.startswith("class."):
        counts = {str(k): c for k, c in tally.items()}[average.removeprefix("class.")]
        scores = Tally({0: counts}).macro(fill)
    else:
        scores = getattr(tally, average.replace("samples", "macro"))(fill)
    if score == "f":
        return scores.f_beta(options["beta"])
    if score == "f_of_means" and (cost := Fraction(options["beta"]) ** 2) != 1:
        p, r = scores.precision, scores.recall  # the package names this only for beta = 1
        return (1 + cost) * p * r / (cost * p + r)
    return getattr(scores, score.replace("f_of", "f1_of"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case_is_exact(case):
    expected = {name: value and Fraction(value) for name, value in case["exact"].items()}
    assert {name: figure(case, name) for name in expected} == expected
