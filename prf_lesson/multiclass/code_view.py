"""A code book's distance, and how it decodes a row of answers."""

from collections.abc import Sequence

from markupsafe import Markup

from ..views.explanations import listed
from ..views.markup import note, render
from .code_books import Code, Word, decode, faults, hamming
from .rules import pairs


def book_summary(code: Code, names: Sequence[str]) -> Markup:
    distance, a, b = min((hamming(code[a], code[b]), a, b) for a, b in pairs(len(code)))
    summary = render("codes", "summary", distance, names[a], names[b])
    if problems := faults(code, names):
        return summary + note(f"{problems[0]}.", "wrong", "Faulty code book:")
    columns = list(zip(*code, strict=True))
    for i, j in pairs(len(columns)):
        is_same_split = hamming(columns[i], columns[j]) in (0, len(code))  # equal, or opposite
        if is_same_split:
            return summary + note(
                f"Models {i + 1} and {j + 1} learn the same split, "
                "so they will probably make the same errors."
            )
    return summary


def decoding(code: Code, names: Sequence[str], true: int, answers: Word) -> Markup:
    nearest = decode(code, answers)
    owners = listed([names[k] for k in nearest], most=len(names))
    if len(nearest) > 1:
        return note(f"the words of {owners} are equally near.", "wrong", "A tie:")
    found = f"the nearest word belongs to {owners}"
    if nearest == [true]:
        return note(f"{found}.", "info", "Decoded correctly:")
    return note(f"{found}, but the true class is {names[true]}.", "wrong", "Decoded wrongly:")
