"""The error for a file that cannot be scored. It may ask for an option."""

import json
from collections.abc import Iterable, Mapping

Answers = Mapping[str, object]  # each answer in words, with the option's value for it
MOST_ANSWERS_SHOWN = 12


class ResultsError(ValueError):
    """A file that cannot be scored as it stands. `questions` is {option: {answer: value}}."""

    def __init__(self, cause: str, /, **questions: Answers) -> None:
        self.cause = cause
        self.questions = questions
        ways = [f"{code} ({meaning})" for code, meaning in self.ways()]
        super().__init__(f"{cause} Add to the call: {' or '.join(ways)}." if ways else cause)

    def ways(self) -> list[tuple[str, str]]:
        """What can be added to the call, as Python, each with its meaning."""
        if columns := [option for option in self.questions if option in ("true", "predicted")]:
            return [(", ".join(f'{option}="..."' for option in columns), "a column's name")]
        ways = [
            (f"{option}={_as_python(value)}", words)
            for option, answers in self.questions.items()
            for words, value in answers.items()
            if value is not None
        ]
        return ways[:MOST_ANSWERS_SHOWN]

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows in place of a traceback through the kit."""
        lines = [f"ResultsError: {self.cause}"]
        if ways := self.ways():
            lines.append("Add one of these to the call:" if ways[1:] else "Add this to the call:")
        return lines + [f"    {code}    # {meaning}" for code, meaning in ways]


def _as_python(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | list) else repr(value)


def quoted(names: Iterable[str], most: int = 20) -> str:
    """Names for a message, each cut to a length that can be read."""
    names = list(names)
    shown = ", ".join(repr(name[:60]) if name else "(empty)" for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
