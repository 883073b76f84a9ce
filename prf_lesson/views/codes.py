"""A code book's distance, and how it decodes a row of answers."""

from collections.abc import Sequence

from markupsafe import Markup

from ..multiclass import Code, Word, decode, faults, hamming, min_distance, pairs
from .markup import note, render


def book_table(code: Code, names: Sequence[str]) -> Markup:
    return render("codes", "book", code, names)


def book_summary(code: Code, names: Sequence[str]) -> Markup:
    distance = min_distance(code)
    a, b = min(pairs(len(code)), key=lambda pair: hamming(code[pair[0]], code[pair[1]]))
    summary = render("codes", "summary", distance, names[a], names[b])
    problems = "; ".join(faults(code, names))
    splits = [tuple(bit ^ column[0] for bit in column) for column in zip(*code, strict=True)]
    twins = [(i + 1, j + 1) for i, j in pairs(len(splits)) if splits[i] == splits[j]]
    if problems:
        return summary + note(f"{problems}.", "wrong", "Faulty code book:")
    if twins:
        return summary + note(
            "Models {} and {} learn the same split, so in practice they err together.".format(
                *twins[0]
            )
        )
    return summary


def decoding(code: Code, names: Sequence[str], true: int, answers: Word) -> Markup:
    nearest = decode(code, answers)
    if len(nearest) > 1:
        outcome = note(
            f"{', '.join(names[k] for k in nearest)} are equally near.", "wrong", "A tie:"
        )
    elif nearest == [true]:
        outcome = note(f"{names[true]}.", "right", "Decoded rightly:")
    else:
        outcome = note(
            f"{names[nearest[0]]}, but it is {names[true]}.", "wrong", "Decoded wrongly:"
        )
    distances = [hamming(word, answers) for word in code]
    return render("codes", "decoding", code, names, answers, distances, nearest) + outcome
