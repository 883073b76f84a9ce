"""Joins the page's forms to Python. It runs in the browser, where `Any` is one of its objects."""

import asyncio
import random
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from ..quiz.questions import Question
from ..quiz.toml_bank import kit_bank
from ..views.explanations import capitalised
from .examples import FIRST, Example, from_address, to_address
from .panels import SCENARIOS, calculation, example_parts, question_parts

SECONDS_OF_REST = 0.2  # browsers refuse to change the address at every step of a drag
SHARED = "Your link has its own counts. Scroll down to see them in the boxes."
DAMAGED = "The address is damaged, so this is the worked example."


class Form:
    def __init__(self, form: Any) -> None:
        # Each call to the browser takes time, so an element is looked up only once.
        self.find = cache(form.querySelector)
        self.control = cache(form.elements.namedItem)
        self.parts: Mapping[str, str] = {}

    def fill(self, parts: Mapping[str, str]) -> None:
        for place, html in parts.items() - self.parts.items():
            self.find(f".{place}").innerHTML = str(html)
        self.parts = parts


class ExampleForm(Form):
    def __init__(self, form: Any, after_edit: Callable[[], None]) -> None:
        super().__init__(form)
        self.after_edit = after_edit
        self.shown = self.before_edit = FIRST[form.id]
        self.in_use = ""  # the name of the control that is being changed
        form.oninput = self.edit
        form.onchange = self.end_edit
        form.onreset = self.reset
        for box in form.querySelectorAll("[type=number]"):
            box.onfocus = lambda event: event.target.select()  # so that typing replaces the count

    def edit(self, event: Any) -> None:
        """Each key starts from the example before the edit, so that "2.5" does not leave a 2."""
        target = event.target
        control, text = target.name, target.value
        if control != self.in_use:
            self.in_use, self.before_edit = control, self.shown
        try:
            self.show(self.before_edit.edited(control, text) if text else self.before_edit, control)
        except ValueError as error:
            self.show(self.before_edit, control, capitalised(str(error)))
        self.after_edit()

    def end_edit(self, event: Any) -> None:
        """A box that is empty, or holds a refused count, gets its number back."""
        control, self.in_use = event.target.name, ""
        self.control(control).value = self.shown.values[control]

    def reset(self, event: Any) -> None:
        event.preventDefault()
        self.show(FIRST[self.shown.id])
        self.after_edit()

    def show(self, example: Example, in_use: str = "", message: str = "") -> None:
        for control, value in example.values.items() - self.shown.values.items():
            if control != in_use:
                self.control(control).value = value
        self.shown, self.in_use = example, in_use
        self.fill(example_parts(example, message))


class QuestionForm(Form):
    """A scenario, whose buttons are its options, or a calculation, which has a box."""

    def __init__(self, form: Any, question: Question) -> None:
        super().__init__(form)
        self.question, self.turn = question, 0
        form.onsubmit = self.check
        form.onreset = self.deal

    def check(self, event: Any) -> None:
        event.preventDefault()
        control = self.find("input") or event.submitter
        self.fill(question_parts(self.question, control.value))

    def deal(self, _: Any) -> None:
        self.turn += 1
        self.question = calculation(self.turn, random.getrandbits(32))
        self.fill(question_parts(self.question))


class Page:
    def __init__(self, window: Any) -> None:
        self.window, self.find = window, window.document.getElementById
        self.forms = {id: ExampleForm(self.find(id), self.keep_address) for id in FIRST}
        self.timer: asyncio.TimerHandle | None = None
        for id in SCENARIOS:
            QuestionForm(self.find(id), kit_bank()[id])
        QuestionForm(self.find("calculation"), calculation(0, 0))
        self.say("")
        self.read_address()
        window.onhashchange = self.read_address
        window.onclick = lambda _: self.say("")
        for control in window.document.querySelectorAll("[disabled]"):
            control.disabled = False

    def say(self, status: str) -> None:
        self.find("status").textContent = status

    def read_address(self, _: Any = None) -> None:
        address = self.window.location.hash.removeprefix("#")
        if self.find(address):  # a link to a section must not lose the counts
            self.keep_address()
            return
        try:
            examples = from_address(address)
            self.say(SHARED if address else "")
        except ValueError:
            examples = FIRST
            self.say(DAMAGED)
        for id, form in self.forms.items():
            form.show(examples[id])

    def keep_address(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = asyncio.get_event_loop().call_later(SECONDS_OF_REST, self.write_address)

    def write_address(self) -> None:
        address = to_address([form.shown for form in self.forms.values()])
        self.window.history.replaceState(None, "", f"#{address}")
        self.say("")
