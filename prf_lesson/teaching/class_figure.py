"""A class's results as one figure to project."""

from collections.abc import Callable
from textwrap import fill

import pandas as pd
from matplotlib.figure import SubFigure

from ..views.figures import INKS, Picture, name_rows

OUTCOMES = {"right": "", "wrong": " wrong", "don't know": " don't know"}  # and their columns' names
FILLS = ["#7cc4f0", "#f5b942", "white"]
NARROWEST_LABELLED = 5  # per cent: a narrower bar has no room for its number
# In inches.
WIDTH = 11
TITLE_HEIGHT = 0.4
CHECKS_MARGIN = 0.9
CHECKS_ROW = 0.3
MISTAKES_MARGIN = 0.7
MISTAKES_ROW = 0.65
# How many mistakes fit on a projector's screen.
MISTAKES_UNDER_CHECKS = 3
MISTAKES_ALONE = 6


def class_figure(
    checks: pd.DataFrame, mistakes: pd.DataFrame, learners: int, is_simulated: bool
) -> Picture:
    """A panel for each table that has rows."""
    commonest = mistakes.head(MISTAKES_UNDER_CHECKS if len(checks) else MISTAKES_ALONE)
    panels: list[tuple[Callable[[SubFigure, pd.DataFrame], str], pd.DataFrame]] = []
    heights = []
    if len(checks):
        panels.append((_checks, checks))
        heights.append(CHECKS_MARGIN + CHECKS_ROW * len(checks))
    if len(commonest):
        panels.append((_mistakes, commonest))
        heights.append(MISTAKES_MARGIN + MISTAKES_ROW * len(commonest))
    figure = Picture(figsize=(WIDTH, TITLE_HEIGHT + sum(heights)), layout="constrained")
    who = "Random answers of simulated learners" if is_simulated else "Learners who handed in"
    title = f"{who}: {learners}"
    if not panels:
        title = "No mistakes, and nobody has done both checks" if learners else "No answers yet"
    figure.description = figure.suptitle(title, fontsize=13).get_text()
    grid = figure.add_gridspec(len(panels) or 1, height_ratios=heights or None)
    for row, (draw, table) in enumerate(panels):
        figure.description += f". {draw(figure.add_subfigure(grid[row]), table)}"
    for axes in figure.axes:
        axes.spines[["top", "right", "bottom"]].set_visible(False)
        axes.tick_params(labelsize=12, left=False, bottom=False, labelbottom=False)
    return figure


def _checks(panel: SubFigure, checks: pd.DataFrame) -> str:
    """A row rests only on the learners who answered its topic both times, and says how many."""
    topics = [
        f"{topic} ({learners} {'learner' if learners == 1 else 'learners'})"
        for topic, learners in zip(checks["topic"], checks["learners"], strict=True)
    ]
    for axes, when in zip(panel.subplots(1, 2, sharey=True), ("before", "after"), strict=True):
        left = pd.Series(0, checks.index)
        for (outcome, suffix), colour in zip(OUTCOMES.items(), FILLS, strict=True):
            shares = checks[f"{when}{suffix} %"]
            bars = axes.barh(checks.index, shares, left=left, fc=colour, ec="#555", label=outcome)
            labels = [str(share) if share >= NARROWEST_LABELLED else "" for share in shares]
            axes.bar_label(bars, labels, label_type="center", fontsize=12)
            left = left + shares
        name_rows(axes, topics, most_letters=60)
        axes.set_title(f"{when.title()}, % of those who did both", loc="left", fontweight="bold")
    panel.legend(*axes.get_legend_handles_labels(), loc="outside lower right", ncols=3, fontsize=12)
    rows = zip(topics, checks["before %"], checks["after %"], strict=True)
    return ". ".join(f"{topic}: {pre}% right before, {post}% after" for topic, pre, post in rows)


def _mistakes(panel: SubFigure, mistakes: pd.DataFrame) -> str:
    axes = panel.subplots()
    bars = axes.barh(mistakes.index, mistakes["learners"], 0.5, color=INKS[0])
    axes.bar_label(bars, padding=3, fontsize=12)
    rows = mistakes[["asked", "in words", "learners"]].replace("`", "", regex=True).to_numpy()
    names = [
        f"{fill(asked, 105, max_lines=2, placeholder=' …')}\n→ {fill(words, 100, max_lines=1)}"
        for asked, words, _ in rows
    ]
    name_rows(axes, names, most_letters=400)
    axes.margins(x=0.2)
    panel.suptitle("Commonest mistakes, and how many made them", fontweight="bold")
    return ". ".join(f"{asked} {words}: {count}" for asked, words, count in rows)
