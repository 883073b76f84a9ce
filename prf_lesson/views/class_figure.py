"""A class's results as one figure to project."""

from textwrap import shorten

import pandas as pd
from matplotlib.ticker import MaxNLocator

from .figures import INKS, Picture, name_rows


def class_figure(
    checks: pd.DataFrame, mistakes: pd.DataFrame, learners: int, is_simulated: bool
) -> Picture:
    mistakes = mistakes.head(5)
    figure = Picture(figsize=(9, 6.4), layout="constrained")
    figure.description = (
        " ".join(
            [
                f"{topic}: {pre}% right before, {post}% after."
                for topic, _, pre, post in checks.to_numpy()
            ]
            + [f"{name}: {count} learners." for name, count, _ in mistakes.to_numpy()]
        )
        or "No answers yet."
    )
    if is_simulated:
        figure.suptitle("A simulated class: these answers were drawn at random")
    top, bottom = figure.subplots(2, 1, height_ratios=(6, 5))

    for column, shift, style in [
        ("before %", -0.2, {"facecolor": "white", "hatch": "///", "edgecolor": INKS[1]}),
        ("after %", 0.2, {"facecolor": INKS[0]}),
    ]:
        heights = [row + shift for row in range(len(checks))]
        top.bar_label(
            top.barh(heights, checks[column], 0.38, label=column[:-2], **style), padding=3
        )
    name_rows(top, list(checks["topic"]))
    top.set(xlim=(0, 106), xlabel="% right, of those who answered both")
    top.set_title("Pre-check and post-check", loc="left", fontweight="bold")
    top.legend(loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, frameon=False)

    bottom.bar_label(
        bottom.barh(range(len(mistakes)), mistakes["learners"], 0.6, color=INKS[0]), padding=3
    )
    names = [
        f"{shorten(name, 48, placeholder='…')}\nsee {where}"
        for name, _, where in mistakes.to_numpy()
    ]
    name_rows(bottom, names, most_letters=100)
    bottom.set(xlim=(0, max(learners, 1) * 1.06), xlabel=f"learners, of {learners}")
    bottom.xaxis.set_major_locator(MaxNLocator(integer=True))
    bottom.set_title("Commonest mistakes", loc="left", fontweight="bold")
    for axes in (top, bottom):
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=11)
    return figure
