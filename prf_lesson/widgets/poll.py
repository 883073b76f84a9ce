"""A question for the projector: two shows of hands, and then the answer. Nothing is saved."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import ipywidgets as w
from markupsafe import Markup

from ..quiz.questions import Choice, Numeric, Option, Question
from ..quiz.toml_bank import question
from ..scores import percent
from ..views.markup import KEYS, note, render
from ..views.question_view import numbers
from .live import Explorer, bar, label

ROUNDS = ("Alone", "After pairs")
MOST_HANDS = 999
Place = tuple[str, str]  # a round, and an option's letter


@dataclass(frozen=True)
class ShowOfHands:
    typed: Mapping[Place, str] = field(default_factory=dict)
    is_revealed: bool = False

    @property
    def hands(self) -> dict[Place, int]:
        """The counts that could be read. An empty box counts as 0."""
        return {place: int(text) for place, text in self.typed.items() if _is_count(text)}

    @property
    def unreadable(self) -> list[Place]:
        return [place for place, text in self.typed.items() if text.strip() and not _is_count(text)]


def _is_count(text: str) -> bool:
    return re.fullmatch(r"\s*\d{1,9}\s*", text) is not None and int(text) <= MOST_HANDS


def ballot(question: Question) -> list[tuple[Option, bool]]:
    """The options, and whether each is right. A sum's are its answer and its known mistakes."""
    if isinstance(question, Choice):
        return [(option, option.key in question.right) for option in question.shown]
    assert isinstance(question, Numeric)
    right = percent(question.value)
    whys = {percent(slip.value): f"That {slip.message}" for slip in question.slips}
    whys[right] = question.working
    values = sorted(whys, key=lambda value: float(value.rstrip("%")))
    return [(Option(value, value, whys[value]), value == right) for value in values]


class HandsBox(w.Text):
    """Empty text at first. A number box would hold a 0, and the arrow keys would change it."""

    def __init__(self, poll: "Poll", round: str, letter: str) -> None:
        super().__init__(**label(letter, round))
        self._poll = poll
        self._place = (round, letter)
        poll.watch(self, self._write)

    def show(self) -> None:
        self.value = self._poll.state.typed.get(self._place, "")

    def _write(self) -> None:
        typed = self._poll.state.typed
        if self.value != typed.get(self._place, ""):
            self._poll.update(typed={**typed, self._place: self.value})


class Poll(Explorer[ShowOfHands]):
    def __init__(self, question: Question) -> None:
        super().__init__(ShowOfHands())
        self.question = question
        self.options = dict(zip(KEYS, ballot(question), strict=False))
        rounds = []
        for name in ROUNDS:
            boxes = [HandsBox(self, name, letter) for letter in self.options]
            self.controls += boxes
            rounds.append(bar(w.HTML(f"<b>{name}</b>"), *boxes))
        self.reveal = self.button("Reveal", lambda: self.update(is_revealed=True))
        self.reset = self.reset_button()
        self.lay_out(bar(*rounds, self.reveal, self.reset), self.message, self.view)
        self.add_class("prf-large").add_class("prf-poll")
        self.on_change(self._name_unreadable_counts)
        self.show(self.start)

    def picture(self, still: bool = False) -> Markup:
        heading = render("poll", "heading", self.question, numbers(self.question))
        return heading + render("poll", "options", self.options, self.state, ROUNDS)

    def _name_unreadable_counts(self) -> None:
        problems = [
            f"{round} {letter} must be a whole number from 0 to {MOST_HANDS}. It is not counted."
            for round, letter in self.state.unreadable
        ]
        self.message.value = note(" ".join(problems), "wrong")


def poll(id: str) -> Poll:
    """Project a question of the bank, count hands twice, and reveal the answer."""
    return Poll(question(id))
