"""The explorer: each group's counts over the balance."""

from collections.abc import Hashable, Mapping
from itertools import count
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from ..scores import SCORE_NAMES, Counts, Tally
from ..views.averages import overview
from ..views.markup import key, note
from .live import Live, bar, replace_children, view
from .numbers import MOST, NumberControl

MOST_GROUPS = 12
NEW_GROUP = Counts(5, 5, 5)


class BalanceExplorer(Live):
    """The part that both explorers share: the score switch, growing a group, and the view."""

    def __init__(self, score: str, weighted: bool) -> None:
        if (score := score.lower()) not in SCORE_NAMES:
            raise ValueError(f'score must be "precision", "recall" or "f1", not {score!r}')
        super().__init__()
        self._first_score, self._weighted = score, weighted
        self._factors: dict[Hashable, int] = {}
        self.view = view()
        options = [(name[0].upper() + name[1:], value) for value, name in SCORE_NAMES.items()]
        self.score = w.ToggleButtons(options=options, value=score)
        self.watch(self.score, self.redraw)

    @property
    def tally(self) -> Tally:
        """The counts as they stand now, growth included."""
        raise NotImplementedError

    def redraw(self) -> None:
        self.view.value = overview(self.tally, self.score.value, self._weighted)
        self.changed()

    def still(self) -> Markup:
        return overview(self.tally, self.score.value, self._weighted, still=True)

    def _without_controls(self, reason: str) -> None:
        self.lay_out(w.HTML(note(reason, lead="View only:")), self.score, self.message, self.view)
        self.redraw()

    def _growth_controls(self, title: str) -> list[w.Widget]:
        self.picked = w.Dropdown(description=title)
        self.factor = NumberControl(self, ("grow ×", ""), 1, self._grow, (1, 100))
        self.watch(self.picked, self._pick)
        return [self.picked, self.factor]

    def _offer(self, names: list[Hashable]) -> None:
        before = self.picked.value
        self.picked.options = [(str(name), name) for name in names]
        self.picked.value = before if before in names else names[0]
        self._pick()
        self._relabel()

    def _pick(self) -> None:
        self.factor.set(self._factors.get(self.picked.value, 1))

    def _grow(self) -> None:
        self._factors[self.picked.value] = self.factor.number
        self.redraw()
        self._relabel()

    def _captions(self) -> dict[Hashable, w.HTML]:
        raise NotImplementedError

    def _relabel(self) -> None:
        for index, (name, caption) in enumerate(self._captions().items()):
            factor = self._factors.get(name, 1)
            grown = Markup(" <b>×&nbsp;{}</b>").format(factor) if factor > 1 else ""
            caption.value = Markup("{} {}{}").format(key(index), str(name), grown)


class GroupRow(w.HBox):
    def __init__(self, owner: "Explorer", name: Hashable, counts: Counts) -> None:
        self.caption = w.HTML(_dom_classes=["prf-name"])
        self.controls = [
            NumberControl(owner, (kind, str(name)), number, owner.redraw)
            for kind, number in zip(("TP", "FP", "FN"), counts, strict=True)
        ]
        super().__init__([self.caption, *self.controls], _dom_classes=["prf-group"])

    @property
    def counts(self) -> Counts:
        return Counts(*(control.number for control in self.controls))


class Explorer(BalanceExplorer):
    def __init__(self, tally: Tally, score: str, weighted: bool) -> None:
        super().__init__(score, weighted)
        self._start = tally
        self.rows: dict[Hashable, GroupRow] = {}
        if len(tally) > MOST_GROUPS:
            self._without_controls(
                f"the controls hold {MOST_GROUPS} groups, and this has {len(tally):,}."
            )
        elif any(number > MOST for counts in tally.values() for number in counts):
            self._without_controls(
                f"the controls hold counts up to {MOST:,}, and this has larger ones."
            )
        else:
            self._rows_box = w.VBox()
            self.add = self.button("Add a group", self._add)
            self.remove = self.button("Remove", self._remove, tooltip="Remove the chosen group")
            self.reset = self.button("Reset", self._reset)
            self.lay_out(
                self._rows_box,
                bar(*self._growth_controls("Group"), self.remove, self.add),
                bar(self.score, self.reset),
                self.message,
                self.view,
            )
            self._reset()

    @property
    def tally(self) -> Tally:
        """The counts as they stand now, growth included."""
        grown = {name: row.counts * self._factors.get(name, 1) for name, row in self.rows.items()}
        return Tally(grown) if grown else self._start

    def _captions(self) -> dict[Hashable, w.HTML]:
        return {name: row.caption for name, row in self.rows.items()}

    def _reset(self) -> None:
        self._factors.clear()
        self.rows = {name: GroupRow(self, name, counts) for name, counts in self._start.items()}
        self.score.value = self._first_score
        self._regroup()

    def _add(self) -> None:
        if len(self.rows) == MOST_GROUPS:
            raise ValueError(f"The explorer holds {MOST_GROUPS} groups. Remove one first.")
        name = next(
            f"group {n}" for n in count(len(self.rows) + 1) if f"group {n}" not in self.rows
        )
        self.rows[name] = GroupRow(self, name, NEW_GROUP)
        self._regroup()
        self.picked.value = name

    def _remove(self) -> None:
        if len(self.rows) == 1:
            raise ValueError("The last group stays: there would be nothing to average.")
        del self.rows[self.picked.value]
        self._factors.pop(self.picked.value, None)
        self._regroup()

    def _regroup(self) -> None:
        replace_children(self._rows_box, list(self.rows.values()))
        self._offer(list(self.rows))
        self.redraw()


def explore(tally: Mapping[Any, Any], score: str = "precision", weighted: bool = False) -> Explorer:
    """Move each group's counts and watch the averages. `.tally` has the present counts."""
    return Explorer(Tally(tally), score, weighted)
