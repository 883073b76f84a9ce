"""What every live widget shares: a still picture when saved, visible errors, and tidying up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakSet

import ipywidgets as w
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from ..saving import KIT_WIDGET
from ..views.markup import key_handler, note, render, stylesheet, without_mathjax

# By notebook cell: which run of the cell made widgets last, and those widgets.
_made_by: dict[str, tuple[str, list["Live"]]] = {}
open_widgets: WeakSet["Live"] = WeakSet()
State = TypeVar("State")


class Live(w.VBox):
    def __init__(self) -> None:
        super().__init__(_dom_classes=["prf"])
        self.message = w.HTML()
        self._listeners: list[Callable[[], None]] = []
        self._replace_last_run()
        open_widgets.add(self)

    def lay_out(self, *children: w.Widget) -> None:
        self.children = (w.HTML(stylesheet() + key_handler()), *children)

    def still(self) -> Markup:
        """What a saved notebook shows in place of the widget, and what nbval compares."""
        raise NotImplementedError

    def restore(self) -> None:
        """Show what the answers file holds, if this widget shows any of it."""

    def guarded(self, action: Callable[[], None]) -> Callable[..., None]:
        """`action` as a callback whose failure the learner can see."""

        def callback(*_: object) -> None:
            self.message.value = ""
            try:
                action()
            except ValueError as error:
                self.message.value = note(str(error), "wrong")
            except Exception as error:
                problem = f"{type(error).__name__}: {error}. Run the cell again."
                self.message.value = note(problem, "wrong", "Something went wrong.")

        return callback

    def watch(self, control: w.Widget, action: Callable[[], None]) -> None:
        control.observe(self.guarded(action), "value")

    def button(
        self, label: str, action: Callable[..., None], *arguments: Any, **traits: Any
    ) -> w.Button:
        button = w.Button(description=label, **traits)
        button.on_click(self.guarded(partial(action, *arguments)))
        return button

    def on_change(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def changed(self) -> None:
        for listener in self._listeners:
            listener()

    def close(self) -> None:
        if self.comm is not None:  # None once closed, and when __init__ refused its arguments
            open_widgets.discard(self)
            super().close()
            discard(*self.children, self.message, self.layout)

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        still = without_mathjax(render("parts", "still", self.still()))
        return {**super()._repr_mimebundle_(**kwargs), "text/html": still}

    def __repr__(self) -> str:
        return f"<{type(self).__name__}{KIT_WIDGET}"

    def _replace_last_run(self) -> None:
        """Close what this cell made the last time it ran, which nothing shows any more."""
        request = getattr(get_ipython(), "parent_header", None) or {}
        if not (cell := request.get("metadata", {}).get("cellId")):
            return
        run = request["header"]["msg_id"]
        last_run, widgets = _made_by.get(cell, (run, []))
        while last_run != run and widgets:
            widgets.pop().close()
        _made_by[cell] = (run, [*widgets, self])


class Explorer(Live, Generic[State]):
    """One frozen `state`. The controls write to it, and all that is shown is drawn from it."""

    def __init__(self, start: State) -> None:
        super().__init__()
        self.start = start
        self.state = start
        self.view = view()
        self.controls: list[Any] = []  # each has a show(), which reads the state

    def picture(self, still: bool = False) -> Markup:
        raise NotImplementedError

    def still(self) -> Markup:
        return self.picture(still=True)

    def update(self, **changes: Any) -> None:
        self.show(replace(self.state, **changes))  # type: ignore[type-var]

    def show(self, state: State) -> None:
        self.state = state
        self.view.value = self.picture()  # first, so that it does not queue behind the controls
        for control in self.controls:
            control.show()
        self.changed()

    def go_to_start(self) -> None:
        self.show(self.start)

    def reset_button(self) -> w.Button:
        return self.button("Reset", self.go_to_start)


def discard(*widgets: w.Widget) -> None:
    """Close widgets with all that is inside them. ipywidgets closes only the outermost."""
    for widget in widgets:
        parts = [getattr(widget, name, None) for name in ("layout", "style")]
        widget.close()
        discard(*getattr(widget, "children", ()), *filter(None, parts))


def replace_children(box: w.Box, children: list[w.Widget]) -> None:
    old = box.children
    box.children = children
    discard(*(child for child in old if child not in children))


def view() -> w.HTML:
    """A place for markup that is redrawn often."""
    return w.HTML(_dom_classes=["prf-view"])


def bar(*children: w.Widget) -> w.HBox:
    return w.HBox(children, _dom_classes=["prf-bar"])


def label(shown: str, unseen: str = "") -> dict[str, Any]:
    """Traits that name a control with text as typed. A screen reader hears `unseen` first."""
    html = Markup('<span class="tex2jax_ignore mathjax_ignore">{}{}</span>').format(
        Markup('<span class="prf-unseen">{} </span>').format(unseen) if unseen else "", shown
    )
    return {"description": str(html), "description_allow_html": True}
