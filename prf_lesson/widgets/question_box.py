"""One question with its controls and its verdict."""

from collections.abc import Callable
from weakref import WeakSet

import ipywidgets as w

from ..quiz.answers import AnswersFile
from ..quiz.attempts import Attempt
from ..quiz.questions import Choice, Question
from ..quiz.typed import result_of
from ..views.markup import note, render
from ..views.question_view import feedback, prompt
from .in_step import Answering, Line, Radio, Tick, Wait
from .live import Live, bar, label

# By question, seed and start: an answer that was never handed in, kept while its cell runs again.
_drafts: dict[tuple[str, int | None, bytes], str] = {}
_open_boxes: WeakSet["QuestionBox"] = WeakSet()
FROM_BEFORE = "This answer was chosen before Start afresh was pressed. Give your own answer."


def _inputs_for(question: Question) -> list[Answering]:
    if not isinstance(question, Choice):
        return [Line(description="Your answer")]
    if question.takes_several:
        return [Tick(value=False, indent=False, **label(o.text)) for o in question.offered]
    return [Radio(options=[(o.text, o.key) for o in question.offered], value=None)]


class QuestionBox(w.VBox):
    """One question. It comes back as the answers file left it."""

    def __init__(self, live: Live, question: Question) -> None:
        self.question = question
        self.feedback = w.HTML()
        self.inputs = _inputs_for(question)
        self.submit = live.button(question.button, self.hand_in)
        self._live = live
        self._file = AnswersFile()
        self._kind = "question" if question.seed is None else "practice"
        self._wait = Wait(self.inputs)
        self._has_verdict = False
        self._locked_on = ""  # the answer, once it cannot be changed
        self._start = self._file.start  # to which fresh start the answer on show belongs
        if isinstance(self.inputs[0], Line):
            self.inputs[0].on_enter(self.hand_in)
            controls = [bar(*self.inputs, self.submit)]
        else:
            controls = [*self.inputs, bar(self.submit)]
        for control in self.inputs:
            control.observe(lambda _: self._changed(), "value")
        super().__init__([w.HTML(prompt(question)), *controls, self.feedback])
        self.add_class("prf-answer")
        _open_boxes.add(self)
        self.restore()
        draft = _drafts.pop((question.id, question.seed, self._start), "")
        if draft and not self._locked_on:
            self.answer = draft
            advice = f"Press {question.button} to save this answer."
            self.feedback.value = note(advice, "wrong", "Not saved yet.")

    @property
    def attempts(self) -> list[Attempt]:
        return self._file.known().at(self._kind, self.question.id, self.question.seed)

    @property
    def saved(self) -> Attempt | None:
        """The attempt to show: the latest, or the first where only one answer is taken."""
        # An option may have been removed since.
        usable = [a for a in self.attempts if self.question.grade(a.answer).is_attempt]
        if not usable:
            return None
        return usable[-1] if self.question.is_marked else usable[0]

    @property
    def is_waiting(self) -> bool:
        """Whether it holds an answer that was never handed in."""
        return bool(self.answer) and not self._has_verdict

    @property
    def answer(self) -> str:
        if isinstance(self.question, Choice) and self.question.takes_several:
            ticks = zip(self.question.offered, self.inputs, strict=True)
            return ",".join(sorted(option.key for option, box in ticks if box.value))
        return str(self.inputs[0].value or "").strip()

    @answer.setter
    def answer(self, answer: str) -> None:
        if not isinstance(self.question, Choice):
            self.inputs[0].value = answer
        elif self.question.takes_several:
            for option, box in zip(self.question.offered, self.inputs, strict=True):
                box.value = option.key in answer.split(",")
        else:
            self.inputs[0].value = answer or None

    def when_in_step(self, action: Callable[[], None]) -> None:
        """Act once the kernel has the answer that the learner saw when they pressed a button."""
        self._wait.then(self._live.guarded(action))

    def take_focus(self) -> None:
        """Go to the first option, unless the answer is fixed and the options are disabled."""
        if not self._locked_on:
            self.inputs[0].focus()

    def hand_in(self) -> None:
        self.when_in_step(self.check)

    def check(self) -> None:
        question = self.question
        if self.answer and self._start != self._file.start:
            self.restore()
            self.feedback.value += note(FROM_BEFORE, "wrong", "Not saved.")
            return
        if not question.is_marked and self.saved:  # here, or meanwhile in another notebook
            self.restore()
            return
        verdict = question.grade(self.answer)
        warning = ""
        if verdict.is_attempt:
            kept = result_of(self.answer)  # not the working, which may be anything
            attempt = Attempt(
                self._kind, question.id, kept, verdict.correct, verdict.mistake, question.seed
            )
            warning = self._file.append(attempt)
            self._update_other_boxes()
        self._show_verdict(warning)
        if verdict.correct and isinstance(self.inputs[0], Line):
            self.submit.focus()  # a text box keeps JupyterLab's keys to itself

    def close(self) -> None:
        if self.comm is not None and self.is_waiting:
            _drafts[self.question.id, self.question.seed, self._start] = self.answer
        _open_boxes.discard(self)
        super().close()

    def restore(self) -> None:
        saved = self.saved
        self._start = self._file.start
        self._lock("")
        self.answer = saved.answer if saved else ""
        self._say(None)
        _, warning = self._file.at_hand()
        if saved:
            self._show_verdict(warning)
        else:
            self.feedback.value = note(warning, "wrong")

    def _update_other_boxes(self) -> None:
        """The same question may be on show twice, or its cell may have run again meanwhile."""
        for box in list(_open_boxes):
            is_same = box.question == self.question and box._file.path == self._file.path
            if box is not self and is_same and not box.is_waiting:
                box.restore()

    def _changed(self) -> None:
        if self._locked_on:  # the learner changed the answer before the lock reached the browser
            self.answer = self._locked_on
        else:
            self._start = self._file.start
            self._say(None)

    def _show_verdict(self, warning: str = "") -> None:
        missed_first = any(not attempt.correct for attempt in self.attempts[:1])
        html = feedback(self.question, self.answer, missed_first)
        self._say(render("questions", "judged", self.answer, html + note(warning, "wrong")))
        if not self.question.is_marked:
            self._lock(self.answer)

    def _say(self, verdict: str | None) -> None:
        self._has_verdict = verdict is not None
        self.feedback.value = verdict or ""

    def _lock(self, answer: str) -> None:
        """Fix the answer, or with "" set it free."""
        self._locked_on = answer
        # Never the button: it has the focus, and the keyboard would lose its place.
        for control in self.inputs:
            control.disabled = bool(answer)
