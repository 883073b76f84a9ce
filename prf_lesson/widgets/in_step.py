"""Controls that keep the kernel in step with what the learner sees, even on a slow line.

The browser sends a click at once. But it holds a control's new value back until the kernel has
dealt with the value before it. So a click on Check can overtake the last change of the answer.
"""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython
from traitlets import Int


def has_browser() -> bool:
    return hasattr(get_ipython(), "kernel")


class Answering(w.DOMWidget):
    """A control whose browser answers the kernel, behind all that it has still to send.

    The kernel raises `asked`, and the browser copies that number to `heard`.
    """

    asked = Int().tag(sync=True)
    heard = Int().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self._link = w.jsdlink((self, "asked"), (self, "heard"))

    @property
    def is_in_step(self) -> bool:
        return self.heard == self.asked

    def ask(self) -> None:
        if has_browser():
            self.asked += 1

    def close(self) -> None:
        if self.comm is not None:
            self._link.close()
        super().close()


class Radio(Answering, w.RadioButtons):
    pass


class Tick(Answering, w.Checkbox):
    pass


class Line(Answering, w.Text):
    def on_enter(self, action: Callable[[], None]) -> None:
        def receive(_: w.Widget, content: dict[str, object], __: object) -> None:
            if content.get("event") == "submit":
                action()

        self.on_msg(receive)


class Wait:
    """Holds an action back until some controls have sent their latest values."""

    def __init__(self, controls: Sequence[Answering]) -> None:
        self._controls = controls
        self.action: Callable[[], None] | None = None
        for control in controls:
            control.observe(lambda _: self._go_on(), "heard")

    def then(self, action: Callable[[], None]) -> None:
        """An action that is still waiting is replaced, so two presses act once."""
        self.action = action
        for control in self._controls:
            control.ask()
        self._go_on()

    def _go_on(self) -> None:
        if self.action and all(control.is_in_step for control in self._controls):
            action = self.action
            self.action = None
            action()


class OnceButton(Answering, w.Button):
    """A button that takes a double click as one click, since keys.js drops the second half.

    Clicks are also ignored until the browser has shown what the last one did. An action that takes
    effect only later calls `ask` then.
    """

    def __init__(self, description: str, action: Callable[[], None]) -> None:
        super().__init__(description=description, _dom_classes=["prf-once"])
        self._action = action
        self.on_click(lambda _: self._press())

    def _press(self) -> None:
        if self.is_in_step:
            self._action()
        self.ask()  # also after an ignored click, in case the line lost the reply
