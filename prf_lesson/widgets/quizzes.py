"""Questions to answer, one at a time: a fixed few, or ever new ones for practice."""

from collections.abc import Sequence

import ipywidgets as w
from markupsafe import Markup

from ..quiz.answers import AnswersFile
from ..quiz.questions import Numeric, Question
from ..quiz.toml_bank import question, usable_bank
from ..quiz.variants import variant
from ..views.markup import fold, render
from ..views.question_view import still_question
from .in_step import OnceButton
from .live import Live, bar, replace_children
from .question_box import QuestionBox


class Quiz(Live):
    """Several questions take turns in one place, and a last page sums them up."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__()
        self.boxes = [QuestionBox(self, question) for question in questions]
        self.heading = w.HTML()
        self.end = w.HTML()
        self.back = self.button("Back", self._go_back)
        self.next = OnceButton("Next", self.guarded(self._press_next))
        self._pages = [*self.boxes, self.end]
        turns = bar(self.back, self.next, self.heading).add_class("prf-turns")
        if len(self.boxes) == 1:
            turns.layout.display = "none"
        frame = w.VBox([*self._pages, turns]).add_class("prf-question")
        self.lay_out(frame, self.message)
        self._open_first_unanswered()

    def still(self) -> Markup:
        if len(self.boxes) == 1:
            return still_question(self.boxes[0].question)
        first, *rest = (still_question(b.question, f"{n}.") for n, b in enumerate(self.boxes, 1))
        return first + fold(f"More questions: {len(rest)}", *rest)

    def restore(self) -> None:
        for box in self.boxes:
            box.restore()
        self._open_first_unanswered()

    def _open_first_unanswered(self) -> None:
        still_open = [n for n, box in enumerate(self.boxes) if box.is_waiting or not box.attempts]
        last_page = len(self.boxes) if len(self.boxes) > 1 else 0
        self._open(still_open[0] if still_open else last_page)

    def _press_next(self) -> None:
        if self.page < len(self.boxes):
            box = self.boxes[self.page]
            box.when_in_step(lambda: self._go_on_from(box))

    def _go_on_from(self, box: QuestionBox) -> None:
        self.next.ask()
        if box.is_waiting:
            box.check()
            if box.question.is_marked or not box.answer:
                return  # so that the verdict, or why the answer was not saved, can be read
        if box is self._pages[self.page]:  # unless Back was pressed meanwhile
            self._turn_to(self.page + 1)
            if self.page < len(self.boxes):
                self.boxes[self.page].take_focus()

    def _go_back(self) -> None:
        self._turn_to(max(self.page - 1, 0))

    def _turn_to(self, page: int) -> None:
        self._open(page)
        # A button that is disabled drops the focus.
        if self.back.disabled:
            self.next.focus()
        elif self.next.disabled:
            self.back.focus()

    def _open(self, page: int) -> None:
        self.page = page
        count = len(self.boxes)
        self.heading.value = render("questions", "place", page + 1, count)
        if page == count:
            outcomes = [(box.question, box.saved) for box in self.boxes]
            self.end.value = render("questions", "end", outcomes)
        for number, widget in enumerate(self._pages):
            widget.layout.display = None if number == page else "none"
        self.back.disabled = page == 0
        self.next.disabled = page == count
        self.next.description = "Finish" if page >= count - 1 else "Next"


class Practice(Live):
    def __init__(self, pool: Sequence[Numeric], seed: int) -> None:
        super().__init__()
        self._pool = pool
        self._slot = w.VBox().add_class("prf-question")
        self.another = OnceButton("Another", self.guarded(self._press_another))
        self.lay_out(self._slot, bar(self.another).add_class("prf-turns"), self.message)
        self._deal(seed)

    def still(self) -> Markup:
        return still_question(self.box.question)

    def restore(self) -> None:
        self.box.restore()

    def _press_another(self) -> None:
        self.box.when_in_step(self._go_on)

    def _go_on(self) -> None:
        self.another.ask()
        if self.box.is_waiting:
            self.box.check()
        else:
            self._deal(self._seed + 1)
            self.box.take_focus()

    def _deal(self, seed: int) -> None:
        self._seed = seed
        self.box = QuestionBox(self, variant(self._pool[seed % len(self._pool)], seed))
        replace_children(self._slot, [self.box])


def ask(*ids: str) -> Quiz:
    """Ask questions one at a time. Each answer is saved in my_answers.jsonl.

    ids  The id of each question, from the kit's bank or from a teacher's my_questions.toml.

    To see the questions, make the call the last line of a cell.

    >>> quiz = ask("two-sets-micro-precision", "two-sets-macro-recall")
    """
    if not ids:
        raise ValueError('name at least one question, as in ask("two-sets-micro-precision")')
    return Quiz([question(id) for id in ids])


def practice(*lessons: str, seed: int | None = None) -> Practice:
    """The numeric questions of some lessons ("01", "02"; by default all) with ever new counts.

    It carries on after the last variant answered, or starts at `seed`.
    """
    numeric = [q for q in usable_bank().values() if isinstance(q, Numeric)]
    pool = [q for q in numeric if not lessons or q.lesson in lessons]
    if not pool:
        known = ", ".join(sorted({repr(q.lesson) for q in numeric}))
        raise ValueError(f"{lessons} has no numeric questions; these lessons do: {known}")
    if seed is None:
        seed = 1 + max((a.seed or 0 for a in AnswersFile().known().attempts), default=0)
    return Practice(pool, seed)


def scenarios(skip: int = 0) -> Quiz:
    """The "which average?" scenarios after the first `skip`, one at a time."""
    pool = [q for q in usable_bank().values() if q.lesson == "scenarios"]
    if not pool[skip:]:
        raise ValueError(f"there are only {len(pool)} scenarios, so skip={skip} leaves none")
    return Quiz(pool[skip:])
