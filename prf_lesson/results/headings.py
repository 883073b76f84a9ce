"""The usual headings of columns, such as y_true and TP, and how to recognise them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

FILLER = re.compile(r"y|labels?|class(es)?|category|values?|tags?|name|the|model|species|idx?")
ROLES = {
    "true": re.compile(
        r"y?true|truth|actuals?|gold(standard)?|groundtruth|gt|obs(erved)?|ref(erence)?|expected"
        r"|real|targets?"
    ),
    "predicted": re.compile(
        r"y?preds?|predict(ed|ions?)?|y?hat|estimated?|guess|output|hyp(othesis)?|system"
    ),
}
PLAIN_NAMES_OF_TRUTH = ("label", "labels", "class", "ytest")
COUNTS = {
    "TP": re.compile(r"(n|num)?(tps?|truepos(itives?)?|hits)(tp)?"),
    "FP": re.compile(r"(n|num)?(fps?|falsepos(itives?)?|falsealarms)(fp)?"),
    "FN": re.compile(r"(n|num)?(fns?|falseneg(atives?)?|misses)(fn)?"),
}
SENTENCE = re.compile(r"sent(ence)?(id|idx|no|number)?")
TOTAL = re.compile(
    r"(grand|row|col|column)?(totals?|sum)(actual|true|predicted)?|overall|all(classes)?"
)
PART = re.compile(
    r"(is|in|data)?(model|method|classifier|algorithm|system|run|seed|epoch|experiment|threshold"
    r"|cutoff|split|set|subset|partition|phase|stage|train|training|test)(name|id|type|set|no)?"
)


def words(heading: str) -> list[str]:
    """The words of "y_pred" or "TrueClass", in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])
    return re.findall(r"[^\W_]+", spaced.lower())


def squashed(heading: str) -> str:
    return "".join(words(heading))


def named(pattern: re.Pattern[str], headings: Iterable[str]) -> list[str]:
    return [heading for heading in headings if pattern.fullmatch(squashed(heading))]


def role(heading: str) -> str | None:
    """Whether a heading says "true" or "predicted"."""
    core = "".join(word for word in words(heading) if not FILLER.fullmatch(word))
    return next((side for side, names in ROLES.items() if names.fullmatch(core)), None)


def usual_columns(side: str, headings: Iterable[str]) -> list[str]:
    plain = PLAIN_NAMES_OF_TRUTH if side == "true" else ()
    return [heading for heading in headings if role(heading) == side or squashed(heading) in plain]


def names_labels(headings: Sequence[str]) -> bool:
    return all(usual_columns(side, headings) for side in ROLES)


def names_counts(headings: Sequence[str]) -> bool:
    return all(named(pattern, headings) for pattern in COUNTS.values())


def are_usual(headings: Sequence[str]) -> bool:
    return names_labels(headings) or names_counts(headings)


def column_names(headings: Sequence[str]) -> list[str]:
    """A different name for each column, also where headings are empty or repeated."""
    times = Counter(headings)
    return [
        heading if heading and times[heading] == 1 else f"{heading} (column {number})".strip()
        for number, heading in enumerate(headings, start=1)
    ]
