"""The kinds of question, and how each judges an answer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from hashlib import sha256

from ..scores import Tally, percent
from .methods import NEEDS, Method, Slip, slips
from .typed import Typed, read_score
from .verdict import Verdict, not_an_attempt

UNSURE = "unsure"


@dataclass(frozen=True)
class Option:
    key: str
    text: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Base:
    id: str
    lesson: str  # where it is asked: the name of its file in the bank
    section: str  # where it is taught: a notebook's number and a heading
    text: str
    tally: Tally | None = None
    matrix: tuple[tuple[int, ...], ...] | None = None  # truth in rows; shown in place of the tally


@dataclass(frozen=True, kw_only=True)
class Choice(Base):
    """Single choice, several choices, true/false, a prediction or a pre-check question."""

    kind: str
    options: tuple[Option, ...]
    right: frozenset[str]
    pair: str | None = None  # for a post-check question, its pre-check twin

    @property
    def shown(self) -> list[Option]:
        """The options in an order that the author did not pick, the same for every learner."""
        if {option.key for option in self.options} == {"true", "false"}:
            return sorted(self.options, key=lambda option: option.key != "true")
        mixed = sorted(self.options, key=lambda o: sha256(f"{self.id} {o.key}".encode()).digest())
        unsure = Option(UNSURE, "I don't know yet", "")
        return [*mixed, unsure] if self.kind == "precheck" else mixed

    def grade(self, answer: str | Iterable[str]) -> Verdict:
        """Judge option keys, given as a list or as text with commas between."""
        keys = answer.split(",") if isinstance(answer, str) else answer
        chosen = {key.strip().lower() for key in keys} - {""}
        options = {option.key: option for option in self.shown}
        if not chosen:
            return not_an_attempt("Choose an answer first.")
        if not chosen <= options.keys() or (len(chosen) > 1 and self.kind != "several"):
            return not_an_attempt(f"Choose from: {', '.join(options)}.")
        if chosen == self.right:
            return Verdict(True, None, " ".join(o.why for o in self.shown if o.key in chosen))
        wrong = [o for o in self.shown if o.key in chosen - self.right]
        if not wrong:
            return Verdict(False, "incomplete", "What you ticked is right, but there is more.")
        if self.kind == "several":
            return Verdict(False, wrong[0].key, " ".join(f"“{o.text}”: {o.why}" for o in wrong))
        return Verdict(False, wrong[0].key, wrong[0].why)


@dataclass(frozen=True, kw_only=True)
class Numeric(Base):
    """A score to work out. The right value and the wrong ones all come from the counts."""

    tally: Tally
    method: Method
    mistakes: tuple[str, ...]
    group: str | None = None  # score this group alone
    seed: int | None = None  # set on a practice variant
    kind = "numeric"

    @property
    def scored(self) -> Tally:
        return self.tally if self.group is None else Tally({self.group: self.tally[self.group]})

    @property
    def value(self) -> Fraction:
        value = self.method.value(self.scored)
        if value is None:
            raise ValueError("these counts make the answer 0/0")
        return value

    @property
    def working(self) -> str:
        return self.method.working(self.scored)

    @property
    def slips(self) -> list[Slip]:
        """The listed mistakes, less any that happen to give the right value."""
        return [s for s in slips(self.method, self.scored, self.mistakes) if s.value != self.value]

    def grade(self, answer: object) -> Verdict:
        readings = read_score(str(answer))
        if not readings:
            return not_an_attempt(
                "That does not read as one score. Type a number such as 41.67, 0.4167 or 5/12."
            )
        for typed in readings:
            if verdict := self._recognise(typed):
                return verdict
        if readings[0].value > 1:
            return Verdict(False, None, "A score cannot be above 100%. Is a division upside down?")
        if abs(readings[0].value - self.value) <= min(3 * readings[0].slack, Fraction(1, 100)):
            return Verdict(False, "rounding", "Very close. Check the rounding of your last digit.")
        return Verdict(False, None, NEEDS[self.method.average or self.method.score])

    def _recognise(self, typed: Typed) -> Verdict | None:
        right = Verdict(True, None, f"{self.working}.")
        more = not_an_attempt("Give more digits, please: with so few, a slip would look the same.")
        if typed.digits < 2:
            # A bare 0 or 1 is an answer, not a rounding of everything near it.
            typed = typed if typed.slack < Fraction(1, 2) else Typed(typed.value, Fraction(0), 1)

        def near(method: Method | None) -> bool:
            values = method.from_rounded_inputs(self.scored) if method else ()
            return any(map(typed.fits, values))

        # An exact value outranks one that is only reached by rounding along the way.
        is_exact, is_near = typed.fits(self.value), near(self.method)
        wrong = [slip for slip in self.slips if typed.fits(slip.value)]
        if not wrong and not is_exact:
            wrong = [slip for slip in self.slips if near(slip.method)]
        if not (wrong or is_exact or is_near):
            return None
        if typed.value == self.value or (not wrong and typed.digits >= 2):
            return right
        is_cut_short = 0 < self.value - typed.value < 2 * typed.slack  # as 82.3 is for 82.37
        if is_exact or ((is_near or is_cut_short) and typed.digits < 4):
            return more
        if typed.digits < 2 and typed.value not in [slip.value for slip in wrong]:
            return more
        slip = min(wrong, key=lambda slip: abs(slip.value - typed.value))
        return Verdict(False, slip.name, f"{percent(slip.value)} {slip.message}")


Question = Choice | Numeric
