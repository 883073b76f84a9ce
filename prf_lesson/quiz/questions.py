"""The kinds of question. Each knows how it is introduced, whether it is marked, and its verdict."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from typing import ClassVar

from ..scores import Tally, percent
from .methods import NEEDS, Method, Slip, slips
from .typed import Fit, Typed, lacks_brackets, read_score

UNSURE = "unsure"
SCENARIOS_LESSON = "04"
# A wrong number is "very close" if only its last digit is a little off, by one point at most.
CLOSE_IN_SLACKS = 3
ONE_POINT = Fraction(1, 100)
UPSIDE_DOWN = "A division is upside down. Swap its two sides: a score is never above 1, or 100%."


@dataclass(frozen=True)
class Verdict:
    """What the kit says to an answer. `mistake` is a short name for a recognised error.

    `is_attempt` is False when there was nothing to grade, so that nothing is held against anyone.
    """

    correct: bool
    mistake: str | None
    message: str
    is_attempt: bool = True


def not_an_attempt(message: str) -> Verdict:
    return Verdict(False, None, message, is_attempt=False)


@dataclass(frozen=True)
class Option:
    key: str
    text: str
    why: str


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: ClassVar[str]  # its name in the bank
    lead: ClassVar[str] = ""  # the words before its text
    button: ClassVar[str] = "Check"
    is_marked: ClassVar[bool] = True  # if not, it takes one answer and does not say if it is right

    id: str
    lesson: str  # the name of its file in the bank
    section: str  # where it is taught: a notebook's number and a heading
    text: str
    tally: Tally | None = None
    matrix: tuple[tuple[int, ...], ...] | None = None  # truth in rows; shown in place of the tally
    pair: str | None = None  # for a post-check question, its pre-check twin
    seed: int | None = None  # set on a practice variant
    needs_notebook: bool = False  # whether it refers to something that only the notebook shows

    @property
    def is_check(self) -> bool:
        """Whether it belongs to the pre-check or the post-check."""
        return self.pair is not None or isinstance(self, Precheck)

    @property
    def counts_under(self) -> str:
        """The number of the lesson that it belongs to in a learner's progress."""
        return SCENARIOS_LESSON if "scenarios" in self.lesson else self.lesson

    def grade(self, answer: str) -> Verdict:
        raise NotImplementedError

    def in_words(self, answer: str) -> str:
        """A stored answer as the learner gave it."""
        return f"“{answer}”"


@dataclass(frozen=True, kw_only=True)
class Choice(Question):
    kind = "single"
    takes_several: ClassVar[bool] = False

    options: tuple[Option, ...]
    right: frozenset[str]

    @property
    def shown(self) -> list[Option]:
        """The options in an order that the author did not pick, the same for every learner."""
        return sorted(self.options, key=lambda o: sha256(f"{self.id} {o.key}".encode()).digest())

    @property
    def offered(self) -> list[Option]:
        """What a learner can pick. In the pre-check and the post-check, nobody has to guess."""
        unsure = Option(UNSURE, "I don't know yet", "It is fine not to know yet.")
        return [*self.shown, unsure] if self.is_check else self.shown

    def in_words(self, answer: str) -> str:
        return " and ".join(f"“{o.text}”" for o in self.offered if o.key in answer.split(","))

    def grade(self, answer: str) -> Verdict:
        """Grade option keys, given as text with commas between."""
        chosen = {key.strip().lower() for key in answer.split(",")} - {""}
        offered = [option.key for option in self.offered]
        if not chosen:
            return not_an_attempt("Choose an answer first.")
        if not chosen <= set(offered) or (len(chosen) > 1 and not self.takes_several):
            return not_an_attempt(f"Choose from: {', '.join(offered)}.")
        if chosen == self.right:
            return Verdict(True, None, " ".join(o.why for o in self.shown if o.key in chosen))
        wrong = [o for o in self.offered if o.key in chosen - self.right]
        if not wrong:
            message = "What you chose is right, but at least one more option is right too."
            return Verdict(False, "incomplete", message)
        reasons = (f"“{o.text}”: {o.why}" if len(chosen) > 1 else o.why for o in wrong)
        return Verdict(False, wrong[0].key, " ".join(reasons))


class Several(Choice):
    kind = "several"
    lead = "Choose all the right answers."
    takes_several = True


class TrueFalse(Choice):
    kind = "truefalse"
    lead = "True or false?"

    @property
    def shown(self) -> list[Option]:
        return sorted(self.options, key=lambda option: option.key != "true")


class Prediction(Choice):
    kind = "prediction"
    lead = "Predict."
    button = "Save"
    is_marked = False


class Precheck(Choice):
    kind = "precheck"
    button = "Save"
    is_marked = False


@dataclass(frozen=True, kw_only=True)
class Numeric(Question):
    """A score to work out. The right value and the wrong ones all come from the counts."""

    kind = "numeric"
    lead = "Calculate."

    tally: Tally
    method: Method
    mistakes: tuple[str, ...]
    group: str | None = None  # score this group alone

    @cached_property
    def scored(self) -> Tally:
        return self.tally if self.group is None else Tally({self.group: self.tally[self.group]})

    @cached_property
    def value(self) -> Fraction:
        value = self.method.value(self.scored)
        if value is None:
            raise ValueError("these counts make the answer 0/0")
        return value

    @property
    def working(self) -> str:
        return self.method.working(self.scored)

    @cached_property
    def slips(self) -> list[Slip]:
        """The listed mistakes, less any that happen to give the right value."""
        return [s for s in slips(self.method, self.scored, self.mistakes) if s.value != self.value]

    @cached_property
    def _from_rounded_steps(self) -> set[Fraction | None]:
        return self.method.from_rounded_steps(self.scored)

    def grade(self, answer: object) -> Verdict:
        if not str(answer).strip():
            return not_an_attempt("Type your answer in the box first.")
        readings = read_score(str(answer))
        if not readings:
            return not_an_attempt(
                "That is not one number of 0 or more. Type a number such as 41.67 or 0.4167, "
                "or a calculation such as 5/(5+7)."
            )
        if "/" in str(answer) and self._is_right_and_upside_down(readings):
            return not_an_attempt("Type the result of your calculation, with a % sign.")
        for typed in readings:
            if verdict := self._recognise(typed):
                return verdict
        if lacks_brackets(str(answer)):
            return not_an_attempt(
                "Some brackets are missing. Division is done before addition, so put brackets "
                "around the numbers that you add: write (1+3)/2 for a mean, and not 1+3/2. "
                "Write 1/(1+3) to divide by a total, and not 1/1+3."
            )
        if self._is_upside_down(readings[0]):
            return Verdict(False, "upside-down", UPSIDE_DOWN)
        advice = NEEDS[self.method.average or self.method.score]
        # 90/62 is more likely a share of 1.45 than 1.45%, unless the right score is small too.
        is_large_share = "/" in str(answer) and 1 < readings[-1].value < 10 * self.value
        if readings[0].value > 1 or is_large_share:
            message = "A score cannot be above 100%. Is a division upside down, or missing?"
            return Verdict(False, None, f"{message} {advice}")
        close_enough = min(CLOSE_IN_SLACKS * readings[0].slack, ONE_POINT)
        if abs(readings[0].value - self.value) <= close_enough:
            return Verdict(False, "rounding", "Very close. Round only once, after the last step.")
        return Verdict(False, None, advice)

    def _is_right_and_upside_down(self, readings: list[Typed]) -> bool:
        """30/3 can mean 10%, but it is also 3/30 upside down."""
        values = {typed.value for typed in readings}
        return 0 < self.value < 1 and values == {self.value, 1 / self.value}

    def _is_upside_down(self, typed: Typed) -> bool:
        """Whether it is the right method or a known mistake, with a division turned over."""
        scores = (self.value, *self._from_rounded_steps, *(slip.value for slip in self.slips))
        scales = (1, 100)  # 94/62 is 1.52, and so was read as 1.52%
        fits = (typed.fit(1 / score / scale, ()) for score in scores if score for scale in scales)
        return any(fit and typed.is_enough_for(fit) for fit in fits)

    def _recognise(self, typed: Typed) -> Verdict | None:
        """The verdict, if the number comes from the right method or from a known mistake."""
        fit = typed.fit(self.value, self._from_rounded_steps)
        fits = {slip: typed.fit(slip.value, slip.from_rounded_steps) for slip in self.slips}
        slip = max(fits, key=lambda s: (fits[s], -abs(s.value - typed.value)), default=None)
        rival = fits[slip] if slip else Fit.NONE
        if not (fit or rival):
            return None
        is_sure = typed.is_enough_for(fit)
        if is_sure and (not rival or (fit >= Fit.ROUNDED and fit > rival)):
            return Verdict(True, None, f"{self.working}. {REMARKS.get(fit, '')}".strip())
        if slip and not fit and typed.is_enough_for(rival):
            return Verdict(False, slip.name, f"{percent(slip.value)} {slip.message}")
        return not_an_attempt(
            "Give more digits, please, and round only at the end: "
            "with so few digits, a wrong method could give the same number."
        )


REMARKS = {
    Fit.STEPS: "Yours differs a little because you rounded before the last step.",
    Fit.CUT: "You left out the last digits. Round up if the next digit is 5 or more.",
}
KINDS: dict[str, type[Question]] = {
    kind.kind: kind for kind in (Numeric, Choice, Several, TrueFalse, Prediction, Precheck)
}
