"""The explorer: each group's counts over the balance."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..scores import SCORE_NAMES, Tally
from ..views.averages import formulas, overview, score_table, weighing
from ..views.explanations import capitalised
from ..views.markup import key, note
from .controls import LARGEST_COUNT, Number, NumberControl
from .in_step import OnceButton
from .live import Explorer, bar, replace_children

MOST_GROUPS = 12
MOST_GROWTH = 100
NEW_GROUP = (5, 5, 5)
Rows = Mapping[Hashable, tuple[int, ...]]


@dataclass(frozen=True)
class Setting:
    rows: Rows  # before growth: each group's TP, FP and FN, or each class's row of a matrix
    score: str
    weighted: bool
    is_brief: bool = False  # under a challenge, which needs the room
    factors: Mapping[Hashable, int] = field(default_factory=dict)
    picked: int = 0
    has_table: bool = False

    def __post_init__(self) -> None:
        if self.score not in SCORE_NAMES:
            raise ValueError(f'score must be "precision", "recall" or "f1", not {self.score!r}')

    @property
    def picked_name(self) -> Hashable:
        return list(self.rows)[self.picked]

    def grown(self, name: Hashable) -> tuple[int, ...]:
        return tuple(number * self.factors.get(name, 1) for number in self.rows[name])


class BalanceExplorer(Explorer[Setting]):
    """What both explorers share: a row of numbers for each group, growing one, and the switches."""

    def __init__(self, start: Setting, noun: str, sizes: range) -> None:
        super().__init__(start)
        scores = [(capitalised(name), value) for value, name in SCORE_NAMES.items()]
        self.score = self._switch("score", w.ToggleButtons(options=scores, value=start.score))
        self.table = self._switch("has_table", w.Checkbox(description="Table", indent=False))
        self.is_editable = len(start.rows) in sizes and all(
            max(row) <= LARGEST_COUNT for row in start.rows.values()
        )
        if not self.is_editable:
            limits = f"{sizes[0]} to {sizes[-1]} {noun} and counts up to {LARGEST_COUNT:,}"
            reason = w.HTML(note(f"the controls hold {limits}.", lead="View only:"))
            self.lay_out(reason, bar(self.score, self.table), self.message, self.view)

    @property
    def tally(self) -> Tally:
        """The counts as they stand now, growth included."""
        return Tally({name: self.state.grown(name) for name in self.state.rows})

    def picture(self, still: bool = False) -> Markup:
        state = self.state
        tally = self.tally
        if still:
            return overview(tally, state.score, state.weighted, still=True)
        html = weighing(tally, state.score, state.weighted, with_reason=not state.is_brief)
        has_room = not (state.is_brief or state.weighted)  # a challenge or a third beam takes it
        if has_room or state.has_table:
            html += formulas(tally, state.score, state.weighted)
        if state.has_table:
            html += score_table(tally, state.weighted)
        return html

    def show(self, state: Setting) -> None:
        super().show(state)
        self.score.value = state.score
        self.table.value = state.has_table
        if self.is_editable:
            self.picked.index = state.picked
            self.factor.show()

    def _switch(self, name: str, control: w.Widget, trait: str = "value") -> w.Widget:
        """Make a control write to one field of the state."""

        def write() -> None:
            value = getattr(control, trait)  # None while a list's options are being replaced
            if value is not None and value != getattr(self.state, name):
                self.update(**{name: value})

        control.observe(self.guarded(write), trait)
        return control

    def _growth_controls(self, title: str) -> list[w.Widget]:
        names = [str(name) for name in self.state.rows]
        self.picked = self._switch("picked", w.Dropdown(description=title, options=names), "index")
        factor = Number(
            "grow ×",
            read=lambda: self.state.factors.get(self.state.picked_name, 1),
            write=lambda n: self.update(factors={**self.state.factors, self.state.picked_name: n}),
            limits=(1, MOST_GROWTH),
        )
        self.factor = NumberControl(self, factor)
        return [self.picked, self.factor]

    def _cell(self, name: Hashable, column: int, title: str, owner: str) -> Number:
        """A number as grown. An edit keeps the whole row as grown, and sets its growth to 1."""

        def write(number: int) -> None:
            row = list(self.state.grown(name))
            row[column] = number
            self.update(
                rows={**self.state.rows, name: tuple(row)},
                factors={**self.state.factors, name: 1},
            )

        return Number(title, lambda: self.state.grown(name)[column], write, owner=owner)


def caption(index: int, name: Hashable) -> w.HTML:
    return w.HTML(Markup("{} {}").format(key(index), str(name)))


class CountsExplorer(BalanceExplorer):
    def __init__(self, start: Setting) -> None:
        super().__init__(start, "groups", range(1, MOST_GROUPS + 1))
        self.rows: dict[Hashable, list[NumberControl]] = {}
        if self.is_editable:
            self._rows_box = w.VBox()
            self.reset = self.reset_button()
            self.add = self.button("Add a group", self._add)
            self.remove = OnceButton("Remove the chosen group", self.guarded(self._remove))
            self.lay_out(
                bar(self.score, self.table, self.reset, self.add, self.remove),
                self._rows_box,  # below the buttons, which would move when a row comes or goes
                bar(*self._growth_controls("Group")),
                self.message,
                self.view,
            )
        self.show(start)

    def show(self, state: Setting) -> None:
        if self.is_editable and list(self.rows) != list(state.rows):
            self.state = state
            self._regroup()
        super().show(state)

    def _regroup(self) -> None:
        self.rows = {name: self._controls_of(name) for name in self.state.rows}
        self.controls = [control for row in self.rows.values() for control in row]
        boxes = [
            w.HBox([caption(i, name).add_class("prf-name"), *row], _dom_classes=["prf-group"])
            for i, (name, row) in enumerate(self.rows.items())
        ]
        replace_children(self._rows_box, boxes)
        self.picked.options = [str(name) for name in self.rows]

    def _controls_of(self, name: Hashable) -> list[NumberControl]:
        return [
            NumberControl(self, self._cell(name, column, title, str(name)))
            for column, title in enumerate(("TP", "FP", "FN"))
        ]

    def _add(self) -> None:
        rows = self.state.rows
        if len(rows) == MOST_GROUPS:
            raise ValueError(f"The explorer holds {MOST_GROUPS} groups. Remove one first.")
        name = next(f"group {n}" for n in count(len(rows) + 1) if f"group {n}" not in rows)
        self.update(rows={**rows, name: NEW_GROUP}, picked=len(rows))

    def _remove(self) -> None:
        state = self.state
        gone = state.picked_name
        if len(state.rows) == 1:
            raise ValueError("The last group cannot be removed: an average needs a group.")
        rows = {name: row for name, row in state.rows.items() if name != gone}
        self.update(rows=rows, factors={**state.factors, gone: 1}, picked=0)


def explore(
    tally: Mapping[Any, Iterable[int]], score: str = "precision", weighted: bool = False
) -> CountsExplorer:
    """Move each group's counts and watch the averages. `.tally` has the present counts.

    tally     A Tally, or {name: (TP, FP, FN)}. The controls hold up to 12 groups.
    score     The score that is shown first: "precision", "recall" or "f1".
    weighted  True adds a third beam, for the weighted average.

    >>> explorer = explore({"set 1": (12, 9, 3), "set 2": (50, 23, 9)}, score="recall")
    >>> explorer.tally["set 1"].tp
    12
    """
    rows = {name: tuple(counts) for name, counts in Tally(tally).items()}
    return CountsExplorer(Setting(rows, score.lower(), weighted))
