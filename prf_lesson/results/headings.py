"""What people call their columns, margins and axes."""

import re

FILLER = {"y", "label", "labels", "class", "classes", "category", "value", "values", "tag", "tags"}
FILLER |= {"name", "the", "model", "species", "id", "idx"}
ROLES = {
    "true": {"true", "truth", "actual", "actuals", "gold", "goldstandard", "groundtruth", "gt"}
    | {"obs", "observed", "reference", "ref", "expected", "real", "ytrue", "ytest", "test"}
    | {"target", "targets"},
    "predicted": {"pred", "preds", "predicted", "prediction", "predictions", "predict", "ypred"}
    | {"hat", "yhat", "estimate", "estimated", "guess", "output", "hyp", "hypothesis", "system"},
}
COUNTS = {
    "tp": {"tp", "tps", "truepositive", "truepositives", "truepos", "hits"},
    "fp": {"fp", "fps", "falsepositive", "falsepositives", "falsepos", "falsealarms"},
    "fn": {"fn", "fns", "falsenegative", "falsenegatives", "falseneg", "misses"},
}
NAMES = {"name", "class", "classname", "label", "group", "category", "set", "site", "fold"}
TOTALS = {"total", "totals", "grandtotal", "sum", "rowtotal", "columntotal", "coltotal", "summe"}
TOTAL_WORDS = {"total", "totals", "sum", "all", "overall", "micro", "pooled", "combined", "gesamt"}
SCORES = {"precision", "recall", "f1", "f1score", "fscore", "support", "accuracy", "classerror"}
SCORES |= {"error", "errors"}
SCORES |= {"macro", "macroavg", "macroaverage", "weighted", "weightedavg", "mean", "average"}
FREQUENCIES = {
    "freq",
    "frequency",
    "count",
    "counts",
    "n",
    "size",
    "cnt",
    "total",
    "cases",
    "support",
    "0",
}


def words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:80]).lower())


def squashed(heading: str) -> str:
    return "".join(words(heading))


def may_be_total(name: str) -> bool:
    """Whether a row or column of this name is a total if it adds up like one."""
    key = squashed(name)
    return key in TOTALS | {"", "n", "\N{GREEK SMALL LETTER SIGMA}"} or not TOTAL_WORDS.isdisjoint(
        words(name)
    )


def role(heading: str) -> str | None:
    """Whether a heading says "true" or "predicted"."""
    core = "".join(word for word in words(heading) if word not in FILLER)
    return next((name for name, spellings in ROLES.items() if core in spellings), None)


def label_columns(header: list[str]) -> dict[str, list[int]]:
    """The columns that may hold the truth, and those that may hold the predictions."""
    found = {name: [i for i, cell in enumerate(header) if role(cell) == name] for name in ROLES}
    found["true"] += [i for i, cell in enumerate(header) if squashed(cell) in ("label", "labels")]
    found["true"] = found["true"] or [
        i for i, cell in enumerate(header) if squashed(cell) in ("y", "class", "category")
    ]
    return found


def count_columns(header: list[str]) -> dict[str, list[int]]:
    def kinds(heading: str) -> set[str]:  # "True positives (TP)" may match either way
        return {squashed(part) for part in heading.split("(")}

    return {
        name: [i for i, cell in enumerate(header) if kinds(cell) & spellings]
        for name, spellings in COUNTS.items()
    }


def is_known_header(cells: list[str]) -> bool:
    cells = cells[:500]
    return all(label_columns(cells).values()) or all(count_columns(cells).values())
