"""The error for a file that cannot be scored. It may ask for an option."""

import json
from collections.abc import Iterable, Mapping

Answers = Mapping[str, object]  # each answer in words, with the option's value for it
MOST_ANSWERS_SHOWN = 12
RECIPE = "see the recipes in docs/files.md. Lesson 08 has a link to them."


class ResultsError(ValueError):
    """A file that cannot be scored as it stands. `questions` is {option: {answer: value}}.

    The cause names no option, because a call and lesson 08's page take an answer in different ways.
    """

    def __init__(self, cause: str, /, **questions: Answers) -> None:
        self.cause = cause
        self.questions = questions
        ways = [f"{code} ({meaning})" for code, meaning in self.ways()]
        super().__init__(f"{cause} Add an option: {' or '.join(ways)}." if ways else cause)

    def ways(self) -> list[tuple[str, str]]:
        """The options that can be added, as Python, each with its meaning."""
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
            lines.append("Add one of these options:" if ways[1:] else "Add this option:")
        return lines + [f"    {code},    # {meaning}" for code, meaning in ways]


def _as_python(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | list) else repr(value)


def quoted(names: Iterable[str], most: int = 20) -> str:
    """Names for a message, each cut to a length that can be read."""
    names = list(names)
    shown = ", ".join(repr(name[:60]) if name else "(empty)" for name in names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
