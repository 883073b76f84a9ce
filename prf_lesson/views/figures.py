"""The still figures, drawn by matplotlib."""

import io
import re
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from math import isnan, nan
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..scores import SCORE_NAMES, Tally, percent
from ..scores.tally import named_tallies
from .explanations import listed
from .markup import as_image, printable

INKS = ["#0b62a4", "#b35300", "#1b7a5a", "#7a4fa3"]
MARKERS = "oDs^"
MOST_NAMED = 26


class Picture(Figure):
    """A figure that shows itself in a notebook with its description as the alternative text."""

    description = ""

    def _repr_html_(self) -> str:
        buffer = io.StringIO()
        with rc_context({"svg.fonttype": "none"}):
            self.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
        return str(as_image(_repeatable(buffer.getvalue()), self.description))

    def __repr__(self) -> str:
        return f"<Figure: {self.description}>"


def _repeatable(svg: str) -> str:
    """The same text on every run and machine, so that nbval can compare the picture."""
    ids: dict[str, str] = {}
    svg = re.sub(
        r'(?<=[#"])[hmp][0-9a-f]{10}\b', lambda m: ids.setdefault(m[0], f"id{len(ids)}"), svg
    )
    return re.sub(r"<[^>]+>", lambda tag: re.sub(r"-?\d+\.\d{2,}", _rounded, tag[0]), svg)


def _rounded(number: re.Match[str]) -> str:
    return f"{float(number[0]) + 1e-4:.2f}"


def picture(
    description: str, height: float, columns: int = 1, **shared: Any
) -> tuple[Picture, Any]:
    """An empty figure in the kit's style, and its row of axes."""
    figure = Picture(figsize=(9, height), layout="constrained")
    figure.description = description
    row = figure.subplots(1, columns, squeeze=False, **shared)[0]
    for axes in row:
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=11)
        axes.set_axisbelow(True)
    return figure, row


def shortened(text: str, most_letters: int) -> str:
    return text if len(text) <= most_letters else f"{text[: most_letters - 1]}…"


def name_rows(axes: Axes, names: Sequence[object], most_letters: int = 40) -> None:
    labels = [shortened(printable(str(name)), most_letters) for name in names]
    axes.set_yticks(range(len(labels)), labels, parse_math=False)
    axes.set_ylim(len(labels) - 0.4, -0.6)


def plot(tally: Tally) -> Picture:
    """Draw each group's precision, recall and F1, with lines at the micro and macro averages.

    tally  A Tally. Up to 26 groups are named bars. More groups are dots, by their size.

    The result is a matplotlib figure, so `.savefig("scores.png")` saves it.

    >>> plot(Tally({"set 1": (12, 9, 3), "set 2": (50, 23, 9)}))  # doctest: +ELLIPSIS
    <Figure: Scores of set 1 and set 2. micro: precision 65.96%, ...>
    """
    named = len(tally) <= MOST_NAMED
    averages = tally.micro(), tally.macro()
    description = f"Scores of {listed(list(tally))}." + "".join(
        f" {average.name}: "
        + ", ".join(f"{name} {percent(average.shown(s))}" for s, name in SCORE_NAMES.items())
        + "."
        for average in averages
    )
    figure, row = picture(description, 1.9 + 0.32 * len(tally) if named else 4.5, 3, sharey=True)
    heights = range(len(tally)) if named else [group.support for group in tally.values()]
    for axes, (score, name) in zip(row, SCORE_NAMES.items(), strict=True):
        values = [out_of_100(group.score(score)) for group in tally.values()]
        if named:
            axes.barh(heights, values, height=0.6, color="#a9d5f2")
            name_rows(axes, list(tally))
            for height in (h for h, value in enumerate(values) if value != value):
                axes.text(1, height, "undefined", va="center", style="italic")
        else:
            axes.plot(values, heights, "o", color="#555", alpha=0.35, markersize=4)
            axes.set_yscale("symlog", linthresh=1)
            row[0].set_ylabel("real cases in the class")
        for average, ink, style in zip(averages, INKS, ("-", "--"), strict=False):
            value = average.shown(score)
            label = f"{average.name} {percent(value)}"
            axes.axvline(out_of_100(value), color=ink, linestyle=style, label=label)
        undefined = len([value for value in values if isnan(value)])
        remark = f" ({undefined:,} undefined)" if undefined else ""
        axes.set(xlim=(-2, 102), xlabel=f"{name} %{remark}")
        axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), frameon=False)
    return figure


def plot_models(models: Mapping[str, Tally]) -> Picture:
    """Up to four models' recall and precision for each class, commonest class first."""
    first, *_ = named_tallies(models).values()
    if len(models) > len(INKS) or any(tally.keys() != first.keys() for tally in models.values()):
        raise ValueError("give up to four tallies with the same classes; labels= can set them")
    names = sorted(first, key=lambda name: -first[name].support)
    description = " ".join(_scores_in_words(name, models) for name in names)
    figure, row = picture(description, 1.3 + 0.34 * len(names), 2, sharey=True)
    for axes, score in zip(row, ("recall", "precision"), strict=True):
        _draw_models(axes, score, names, models)
    name_rows(row[0], [f"{name} ({first[name].support:,})" for name in names])
    legend = figure.legend(
        *row[0].get_legend_handles_labels(),
        loc="outside upper center",
        ncols=4,
        frameon=False,
        fontsize=12,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _scores_in_words(name: Hashable, models: Mapping[str, Tally]) -> str:
    parts = [
        f"{model} recall {percent(tally[name].recall)}, precision {percent(tally[name].precision)}"
        for model, tally in models.items()
    ]
    return f"{name}: {'; '.join(parts)}."


def _draw_models(
    axes: Axes, score: str, names: list[Hashable], models: Mapping[str, Tally]
) -> None:
    """One score: a row for each class, with a line that joins the models' marks."""
    for height, name in enumerate(names):
        values = {model: out_of_100(tally[name].score(score)) for model, tally in models.items()}
        axes.plot(list(values.values()), [height] * len(values), color="#999", linewidth=2)
        if undefined := [model for model, value in values.items() if isnan(value)]:
            never = printable(f"never predicted by {listed(undefined)}")
            remark = never if score == "precision" else "no real cases"
            is_right_half_taken = any(value > 50 for value in values.values())
            x, side = (-2, "left") if is_right_half_taken else (102, "right")
            axes.text(x, height, remark, ha=side, va="center", style="italic", parse_math=False)
    for (model, tally), ink, marker in zip(models.items(), INKS, MARKERS, strict=False):
        marks = [out_of_100(tally[name].score(score)) for name in names]
        fill = ink if marker == "o" else "none"
        label = printable(str(model))
        axes.plot(marks, range(len(names)), marker, color=ink, mfc=fill, mew=2, ms=8, label=label)
    axes.set_xlim(-4, 104)
    axes.set_xlabel(f"{score} %", fontsize=12)
    axes.grid(axis="y", color="#eee")


def out_of_100(score: Fraction | None) -> float:
    """A score as matplotlib draws it. It draws no mark for NaN."""
    return nan if score is None else float(100 * score)
